find_package(GTest REQUIRED)

# Tests spend their time in the libraries, so theirs is better saved on compiling.
add_compile_options(-O1)

goldlight_sources(support_sources support)
add_library(goldlight_test_support STATIC ${support_sources})
goldlight_compile_options(goldlight_test_support)
target_link_libraries(goldlight_test_support PUBLIC goldlight_core GTest::gmock GTest::gtest_main)
target_compile_definitions(goldlight_test_support PRIVATE GOLDLIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                          GOLDLIGHT_BINARY_DIR="${PROJECT_BINARY_DIR}")

# goldlight_test(FOLDER LIBRARY...): one program and one CTest test per folder, since OpenImageIO is slow to start.
# Folders under shared/ read the public test data beside the checkout, and carry the label "shared".
function(goldlight_test folder)
  goldlight_sources(sources ${folder})
  if(NOT sources)
    return()
  endif()
  string(REPLACE "/" "_" name "test_${folder}")
  add_executable(${name} ${sources})
  goldlight_compile_options(${name})
  target_link_libraries(${name} PRIVATE goldlight_test_support nlohmann_json::nlohmann_json ${ARGN})
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
  if(folder MATCHES "^shared/")
    set_tests_properties(${name} PROPERTIES LABELS shared)
  endif()
endfunction()

goldlight_test(core goldlight_core)
goldlight_test(scene goldlight_io)
goldlight_test(io goldlight_io)
goldlight_test(lighting goldlight_lighting goldlight_io)
goldlight_test(compare goldlight_compare)
goldlight_test(validate goldlight_validate)
goldlight_test(suite goldlight_suite)
goldlight_test(cli goldlight_io)
goldlight_test(examples goldlight_validate)
goldlight_test(shared/images goldlight_compare)
goldlight_test(shared/models goldlight_validate)
goldlight_test(shared/renderers goldlight_validate)
goldlight_test(shared/captures goldlight_validate)
add_subdirectory(fuzz)
