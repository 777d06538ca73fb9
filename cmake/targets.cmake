# The language level and warnings of everything that this project compiles.
function(goldlight_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON
                                             COMPILE_WARNING_AS_ERROR ${GOLDLIGHT_WARNINGS_AS_ERRORS})
  # Without contraction to FMA, every instruction set rounds alike.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -fno-semantic-interposition
                                           -Wall -Wextra -Wshadow -Wno-missing-field-initializers -Wno-psabi)
endfunction()

# goldlight_sources(OUT DIR...): the .cpp files of the given folders.
function(goldlight_sources out)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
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
