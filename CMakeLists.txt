cmake_minimum_required(VERSION 3.21)

include(cmake/Version.cmake)
project(segcast VERSION ${SEGCAST_HEADER_VERSION} LANGUAGES C
  DESCRIPTION "Exact batch ray casts against 2D line segments")

option(SEGCAST_BUILD_TESTS "Build the tests and the examples" ${PROJECT_IS_TOP_LEVEL})
option(SEGCAST_BUILD_TOOLS "Build the segcast command" ${PROJECT_IS_TOP_LEVEL})
option(SEGCAST_BUILD_BENCH "Build the benchmark" OFF)
option(SEGCAST_INSTALL "Add install rules" ${PROJECT_IS_TOP_LEVEL})
option(SEGCAST_STRICT "Turn on strict warnings, as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Compile.cmake)
include(cmake/Simde.cmake)

if(SEGCAST_BUILD_TESTS)
  enable_testing()
endif()

function(segcast_add_part part)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${part}/CMakeLists.txt)
    add_subdirectory(${part} ${ARGN})
  endif()
endfunction()

add_subdirectory(src)
include(cmake/Library.cmake)

if(SEGCAST_BUILD_TOOLS)
  segcast_add_part(tools)
elseif(SEGCAST_BUILD_TESTS OR SEGCAST_BUILD_BENCH)
  segcast_add_part(tools EXCLUDE_FROM_ALL) # for its readers and generated levels
endif()
if(SEGCAST_BUILD_TESTS)
  segcast_add_part(tests)
  segcast_add_part(tests/bits)
  segcast_add_part(examples)
endif()
if(SEGCAST_BUILD_BENCH)
  segcast_add_part(bench)
endif()
if(SEGCAST_INSTALL)
  include(cmake/Install.cmake)
endif()
