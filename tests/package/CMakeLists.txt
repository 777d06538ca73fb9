# The project as its users get it: installed, and fetched into another project. An instrumented library would need
# its users to be instrumented too.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  foreach(way installed fetched)
    add_test(NAME package_${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${way}.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
    set_tests_properties(package_${way} PROPERTIES LABELS package SKIP_RETURN_CODE 77 ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
  endforeach()
  # The longest, so it starts first.
  set_tests_properties(package_fetched PROPERTIES COST 1000)
endif()
