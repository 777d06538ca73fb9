cmake_minimum_required(VERSION 3.25)
project(goldlight VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "A CPU reference renderer for deferred lighting")

option(GOLDLIGHT_TESTS "Build the tests, the benchmarks and the examples" ${PROJECT_IS_TOP_LEVEL})
option(GOLDLIGHT_FUZZERS "Build libFuzzer's programs; the fuzz preset sets the flags that they need" OFF)
option(GOLDLIGHT_WARNINGS_AS_ERRORS "Fail the build on a warning" OFF)

include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

# Each folder may use only those above it.
add_subdirectory(core)
add_subdirectory(core/io)
add_subdirectory(shadows)
add_subdirectory(lighting)
add_subdirectory(golden/compare)
add_subdirectory(golden/validate)
add_subdirectory(golden/suite)
add_subdirectory(cli)

if(GOLDLIGHT_TESTS)
  enable_testing()
  add_subdirectory(examples/opengl)
  add_subdirectory(tests)
endif()
