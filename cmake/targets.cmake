# The language level and warnings of everything that this project compiles.
function(goldlight_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON
                                             COMPILE_WARNING_AS_ERROR ${GOLDLIGHT_WARNINGS_AS_ERRORS})
  # Without contraction to FMA, every instruction set rounds alike.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -fno-semantic-interposition
                                           -Wall -Wextra -Wshadow -Wno-missing-field-initializers -Wno-psabi)
  # Inside a project that names no build type, rendering should still be quick.
  target_compile_options(${target} PRIVATE $<$<CONFIG:>:-O2>)
endfunction()

# goldlight_sources(OUT DIR...): the .cpp files of the given folders.
function(goldlight_sources out)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  # Highway includes a kernel's file once for each target, so it can't join a unity build.
  foreach(source IN LISTS sources)
    file(STRINGS ${source} includes_itself REGEX "hwy/foreach_target.h" LIMIT_COUNT 1)
    if(includes_itself)
      set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
  endforeach()
  set(${out} ${sources} PARENT_SCOPE)
endfunction()

# goldlight_library(NAME [FOLDERS sub...] [PUBLIC lib...] [PRIVATE lib...]): this folder as a library.
function(goldlight_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;PUBLIC;PRIVATE")
  goldlight_sources(sources . ${arg_FOLDERS})
  if(NOT sources)
    add_library(${name} INTERFACE)
    target_link_libraries(${name} INTERFACE ${arg_PUBLIC})
    return()
  endif()
  add_library(${name} STATIC ${sources})
  goldlight_compile_options(${name})
  target_link_libraries(${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()
