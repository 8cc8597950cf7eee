# The same-bits test. It is part of the test suite, and also a project of its own that needs no test
# framework, for checking a new compiler or target: cmake -S tests/bits -B build/bits
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.21)
  project(segcast_bits LANGUAGES C)
  enable_testing()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}") # a DLL goes beside the program
  if(EMSCRIPTEN)
    include(../../cmake/EmscriptenClang.cmake)
  endif()
  if("portable" IN_LIST SEGCAST_BITS_REQUIRE)
    set(SEGCAST_PORTABLE ON CACHE BOOL "")
  endif()
  add_subdirectory(../.. segcast)
endif()

set(SEGCAST_BITS_REQUIRE "" CACHE STRING "Back ends that the same-bits test must be able to run")

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(segcast_bits ${sources})
segcast_configure_target(segcast_bits)
target_link_libraries(segcast_bits PRIVATE segcast::segcast)
if(EMSCRIPTEN)
  # The stack is as small as newer Emscriptens make it.
  target_link_options(segcast_bits PRIVATE -sTOTAL_STACK=65536 -sSTACK_OVERFLOW_CHECK=2
    -sSINGLE_FILE=1 -sEXIT_RUNTIME=1 -sALLOW_MEMORY_GROWTH=1)
endif()
add_test(NAME same_bits COMMAND segcast_bits ${SEGCAST_BITS_REQUIRE})
