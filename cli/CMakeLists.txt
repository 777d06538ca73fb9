goldlight_sources(sources .)
add_executable(goldlight ${sources})
goldlight_compile_options(goldlight)
# Nothing here runs per pixel, and CLI11 and the JSON library take long to optimise.
target_compile_options(goldlight PRIVATE $<$<CONFIG:Release>:-O2>)
target_link_libraries(goldlight PRIVATE goldlight_suite CLI11::CLI11 nlohmann_json::nlohmann_json PkgConfig::Deflate
                                        ZLIB::ZLIB)
target_link_options(goldlight PRIVATE LINKER:--export-dynamic-symbol=uncompress,--export-dynamic-symbol=compress2)
set_target_properties(goldlight PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} EXPORT_NAME cli)
add_executable(goldlight::cli ALIAS goldlight)
