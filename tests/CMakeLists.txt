# The library's tests. Two environment variables steer the seeded ones:
#   SEGCAST_TEST_SCALE  multiplies the number of random rounds (default 1; try 0.2, or 50)
#   SEGCAST_TEST_SEED   chooses other inputs (default 1)
add_subdirectory(support)
add_subdirectory(library)

if(SEGCAST_BUILD_TOOLS AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/cli/CMakeLists.txt)
  add_subdirectory(cli)
endif()
if(SEGCAST_BUILD_FUZZERS)
  add_subdirectory(fuzz)
endif()
