goldlight_library(goldlight_io FOLDERS yaml scene gltf obj
                  PUBLIC goldlight_core PRIVATE PkgConfig::OpenImageIO PkgConfig::Webp PkgConfig::Yaml Iconv::Iconv ${DRACO_LIBRARY}
                  nlohmann_json::nlohmann_json)
target_include_directories(goldlight_io SYSTEM PRIVATE ${DRACO_INCLUDE_DIR})
