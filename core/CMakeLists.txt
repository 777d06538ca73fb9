goldlight_library(goldlight_core FOLDERS math image scene raster gbuffer rays
                  PUBLIC glm::glm fmt::fmt PkgConfig::Highway TBB::tbb PRIVATE embree)
target_include_directories(goldlight_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_definitions(goldlight_core PUBLIC GLM_FORCE_SILENT_WARNINGS)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS GOLDLIGHT_VERSION="${PROJECT_VERSION}")
# Kernels are compiled for these instruction sets alone.
target_compile_definitions(goldlight_core PUBLIC
                           "HWY_DISABLED_TARGETS=(~(HWY_SCALAR|HWY_EMU128|HWY_SSE4|HWY_AVX2|HWY_AVX3|HWY_NEON))")
set_source_files_properties(rays/ray_scene.cpp PROPERTIES COMPILE_DEFINITIONS GOLDLIGHT_EMBREE=${EMBREE_VERSION_MAJOR})
