goldlight_library(goldlight_io FOLDERS yaml scene gltf obj
                  PUBLIC goldlight_core PRIVATE PkgConfig::OpenImageIO PkgConfig::Webp PkgConfig::Yaml PkgConfig::Draco
                  nlohmann_json::nlohmann_json)
