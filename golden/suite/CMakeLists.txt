goldlight_library(goldlight_suite FOLDERS results report
                  PUBLIC goldlight_validate PRIVATE nlohmann_json::nlohmann_json ZLIB::ZLIB)
# Text and bookkeeping, of which the JSON library takes long to optimise.
target_compile_options(goldlight_suite PRIVATE $<$<CONFIG:Release>:-O2>)

# The report's page, with its style and scripts written into it, as one string literal.
set(page_files page.html style.css planes.js viewer.js page.js)
list(TRANSFORM page_files PREPEND report/ OUTPUT_VARIABLE page_paths)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_paths})
file(READ report/page.html page)
foreach(name IN LISTS page_files)
  file(READ report/${name} text)
  string(REPLACE "/* ${name} */" "${text}" page "${page}")
endforeach()
file(CONFIGURE OUTPUT generated/report_page.inc CONTENT "R\"page(@page@)page\"\n" @ONLY)
target_include_directories(goldlight_suite PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
