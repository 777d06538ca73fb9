# This folder also builds alone: cmake -S examples/opengl -B build-opengl
cmake_minimum_required(VERSION 3.25)
project(goldlight_opengl LANGUAGES CXX)

find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)
find_library(TINYGLTF_LIBRARY tinygltf REQUIRED)
pkg_check_modules(Stb REQUIRED IMPORTED_TARGET stb)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(goldlight-opengl ${sources})
target_compile_features(goldlight-opengl PRIVATE cxx_std_20)
target_compile_options(goldlight-opengl PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
target_compile_definitions(goldlight-opengl PRIVATE SHADER_DIR="${CMAKE_CURRENT_SOURCE_DIR}/shaders"
                                                    GLM_FORCE_SILENT_WARNINGS)
target_link_libraries(goldlight-opengl PRIVATE OpenGL::OpenGL OpenGL::EGL glm::glm nlohmann_json::nlohmann_json
                                               PNG::PNG Threads::Threads PkgConfig::Stb ${TINYGLTF_LIBRARY})
set_target_properties(goldlight-opengl PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}
                                                  COMPILE_WARNING_AS_ERROR "${GOLDLIGHT_WARNINGS_AS_ERRORS}")
