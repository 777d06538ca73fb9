include("${CMAKE_CURRENT_LIST_DIR}/goldlight-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/goldlight-add-tests.cmake")
