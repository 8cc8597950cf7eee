cmake_minimum_required(VERSION 3.21)

include(cmake/Version.cmake)
project(segcast VERSION ${SEGCAST_HEADER_VERSION} LANGUAGES C
  DESCRIPTION "Exact batch ray casts against 2D line segments")

option(SEGCAST_BUILD_TESTS "Build the tests and the examples" ${PROJECT_IS_TOP_LEVEL})
option(SEGCAST_BUILD_TOOLS "Build the segcast command" ${PROJECT_IS_TOP_LEVEL})
option(SEGCAST_BUILD_BENCH "Build the benchmark" OFF)
option(SEGCAST_BUILD_FUZZERS "Build the libFuzzer targets (Clang only)" OFF)
option(SEGCAST_PORTABLE "Build the portable back end even where there is a faster one"
  ${SEGCAST_BUILD_TESTS})
option(SEGCAST_TWO_FILES "Build the library from what tools/amalgamate.sh writes, to test that" OFF)
option(SEGCAST_INSTALL "Add install rules" ${PROJECT_IS_TOP_LEVEL})
option(SEGCAST_STRICT "Turn on strict warnings, as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Compile.cmake)

add_subdirectory(src)
include(cmake/Library.cmake)

if(SEGCAST_BUILD_TOOLS)
  add_subdirectory(tools)
elseif(SEGCAST_BUILD_TESTS OR SEGCAST_BUILD_BENCH)
  add_subdirectory(tools EXCLUDE_FROM_ALL) # for its readers and generated levels
endif()
if(SEGCAST_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(tests/bits)
  add_subdirectory(examples)
endif()
if(SEGCAST_BUILD_BENCH)
  add_subdirectory(bench)
endif()
if(SEGCAST_INSTALL)
  include(cmake/Install.cmake)
endif()
