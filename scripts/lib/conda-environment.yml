# conda-forge's newer compiler and libraries, for scripts/test-conda.
channels: [conda-forge]
dependencies:
  - cxx-compiler
  - cmake
  - ninja
  - pkg-config
  - cli11
  - draco
  - embree >=4
  - fmt
  - glm
  - gmock
  - gtest
  - libdeflate
  - libhwy
  - libjpeg-turbo
  - libpng
  - libwebp
  - nlohmann_json
  - openexr
  - openimageio
  - tbb-devel
  - yaml-cpp
  - zlib
