# The library's tests. Environment variables steer the seeded ones:
#   SEGCAST_TEST_SCALE  multiplies the number of random rounds (default 1; try 0.2, or 50)
#   SEGCAST_TEST_SEED   chooses other inputs (default 1)
#   SEGCAST_TEST_SKIP   leaves out the fastest back end, by name. Some inputs depend on how many there
#                       are, so this repeats those of a CPU without it. The dispatch tests then fail.
add_subdirectory(support)
add_subdirectory(library)

if(SEGCAST_BUILD_TOOLS AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/cli/CMakeLists.txt)
  add_subdirectory(cli)
endif()
if(SEGCAST_BUILD_FUZZERS)
  add_subdirectory(fuzz)
endif()
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND CMAKE_C_COMPILER_ID STREQUAL "GNU"
    AND NOT BUILD_SHARED_LIBS AND NOT SEGCAST_TWO_FILES)
  add_subdirectory(avx512)
endif()
