cmake_minimum_required(VERSION 3.25)
project(goldlight VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "A CPU reference renderer for deferred lighting")

option(GOLDLIGHT_TESTS "Build the tests, the benchmarks and the examples" ${PROJECT_IS_TOP_LEVEL})
option(GOLDLIGHT_OPENGL_EXAMPLE "With the tests, build the OpenGL renderer, which needs EGL and tinygltf" ON)
option(GOLDLIGHT_FUZZERS "Build libFuzzer's programs; the fuzz preset sets the flags that they need" OFF)
option(GOLDLIGHT_WARNINGS_AS_ERRORS "Fail the build on a warning" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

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
add_subdirectory(api)

include(packaging/goldlight-add-tests.cmake)
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(packaging)
endif()

if(GOLDLIGHT_TESTS)
  enable_testing()
  if(GOLDLIGHT_OPENGL_EXAMPLE)
    add_subdirectory(examples/opengl)
  endif()
  add_subdirectory(tests)
endif()
