# A project that uses goldlight: its library in a test of its own, and a suite as CTest tests.
cmake_minimum_required(VERSION 3.25)
project(my_engine LANGUAGES CXX)

set(GOLDLIGHT_GIT "" CACHE STRING "Build goldlight from this git URL, in place of finding an installed one")
set(GOLDLIGHT_GIT_TAG HEAD CACHE STRING "The commit, tag or branch to build")
if(GOLDLIGHT_GIT)
  include(FetchContent)
  FetchContent_Declare(goldlight GIT_REPOSITORY ${GOLDLIGHT_GIT} GIT_TAG ${GOLDLIGHT_GIT_TAG})
  FetchContent_MakeAvailable(goldlight)
else()
  find_package(goldlight 0.1 REQUIRED)
endif()

enable_testing()

add_executable(lighting_test lighting_test.cpp)
target_link_libraries(lighting_test PRIVATE goldlight::goldlight)
add_test(NAME lighting COMMAND lighting_test ${CMAKE_CURRENT_SOURCE_DIR}/floor.yaml)

# The cases against their goldens, and then as a renderer draws them.
goldlight_add_tests(SUITE suite.yaml)
add_executable(tiny_renderer tiny_renderer.cpp)
target_compile_features(tiny_renderer PRIVATE cxx_std_17)
goldlight_add_tests(SUITE suite.yaml PREFIX renderer. RENDERER $<TARGET_FILE:tiny_renderer> {out})
