goldlight_library(goldlight_io FOLDERS yaml scene gltf glb obj images
                  PUBLIC goldlight_core
                  PRIVATE PkgConfig::ImageLibraries PkgConfig::Yaml Iconv::Iconv ${DRACO_LIBRARY} nlohmann_json::nlohmann_json
                          ${CMAKE_DL_LIBS})
target_include_directories(goldlight_io SYSTEM PRIVATE ${DRACO_INCLUDE_DIR})

# Loaded by name, so its folder goes into the run-time path of whatever uses goldlight_io.
add_library(goldlight_formats MODULE other_formats/module.cpp)
goldlight_compile_options(goldlight_formats)
target_include_directories(goldlight_formats PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(goldlight_formats PRIVATE fmt::fmt PkgConfig::OpenImageIO PkgConfig::Webp)
set_target_properties(goldlight_formats PROPERTIES OUTPUT_NAME goldlight-formats-${PROJECT_VERSION} CXX_VISIBILITY_PRESET hidden
                                                   LIBRARY_OUTPUT_DIRECTORY $<1:${CMAKE_CURRENT_BINARY_DIR}>)
# CPack warns of a library without one.
target_link_options(goldlight_formats PRIVATE LINKER:-soname,$<TARGET_FILE_NAME:goldlight_formats>)
add_dependencies(goldlight_io goldlight_formats)
target_link_directories(goldlight_io INTERFACE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(goldlight_io PRIVATE GOLDLIGHT_FORMATS_MODULE="$<TARGET_FILE_NAME:goldlight_formats>")
