goldlight_library(goldlight_io PUBLIC goldlight_core PRIVATE PkgConfig::OpenImageIO PkgConfig::Yaml)
