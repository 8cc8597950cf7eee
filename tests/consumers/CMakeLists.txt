# Somebody else's project, in C and C++. .ci/steps/packaging.sh and subproject.sh copy it out of the
# checkout. It fetches segcast if SEGCAST_GIT_URL is set, and otherwise finds it installed.
cmake_minimum_required(VERSION 3.21)
project(consumers LANGUAGES C CXX)
enable_testing()

if(SEGCAST_GIT_URL)
  include(subproject.cmake)
else()
  find_package(segcast 2.0 REQUIRED)
endif()

set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 11)
foreach(language c cpp)
  add_executable(consumer_${language} consumer.${language})
  target_link_libraries(consumer_${language} PRIVATE segcast::segcast)
  target_compile_options(consumer_${language} PRIVATE -Wall -Wextra -Wpedantic -Werror)
  add_test(NAME ${language} COMMAND consumer_${language})
endforeach()
