# Shared, with everything but goldlight::api hidden, so that its users need none of our libraries' headers or packages.
add_library(goldlight_api SHARED goldlight.cpp)
add_library(goldlight::goldlight ALIAS goldlight_api)
goldlight_compile_options(goldlight_api)
target_include_directories(goldlight_api PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(goldlight_api PRIVATE goldlight_suite)
target_link_options(goldlight_api PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(goldlight_api PROPERTIES OUTPUT_NAME goldlight EXPORT_NAME goldlight VERSION ${PROJECT_VERSION}
                                               SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
# The header asks less of its users than the code does.
set_target_properties(goldlight_api PROPERTIES INTERFACE_COMPILE_FEATURES cxx_std_17)
