# Read by find_package(segcast). Defines segcast::segcast.
include("${CMAKE_CURRENT_LIST_DIR}/segcast-targets.cmake")
