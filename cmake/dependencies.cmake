find_package(PkgConfig REQUIRED)
# OpenImageIO's own CMake package also demands its tools and OpenCV's headers.
pkg_check_modules(OpenImageIO REQUIRED IMPORTED_TARGET OpenImageIO)
pkg_check_modules(Highway REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(Deflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(Webp REQUIRED IMPORTED_TARGET libwebp)
pkg_check_modules(Yaml REQUIRED IMPORTED_TARGET yaml-cpp)
find_package(CLI11 REQUIRED)
find_package(embree REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)
find_package(ZLIB REQUIRED)
# conda-forge's draco.pc has broken paths, and Draco's CMake package differs from release to release.
find_path(DRACO_INCLUDE_DIR draco/compression/decode.h REQUIRED)
find_library(DRACO_LIBRARY draco REQUIRED)
# Part of glibc, but a library of its own elsewhere.
find_package(Iconv REQUIRED)
