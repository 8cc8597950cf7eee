# The extension module. pip comes here by way of pyproject.toml.
cmake_minimum_required(VERSION 3.21)
project(segcast_python LANGUAGES C CXX)

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module
  ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

set(BUILD_SHARED_LIBS OFF)
add_subdirectory(.. segcast EXCLUDE_FROM_ALL)

# nanobind ignores STABLE_ABI before Python 3.12, and on a free-threaded Python.
nanobind_add_module(_native STABLE_ABI FREE_THREADED NOMINSIZE NB_SUPPRESS_WARNINGS
  native/casts.cpp native/geometry.cpp native/isovists.cpp native/module.cpp native/scenes.cpp
  native/sight.cpp native/worlds.cpp ../tools/pool/pool.c)
segcast_configure_target(_native)
set_target_properties(_native PROPERTIES CXX_STANDARD 17 C_VISIBILITY_PRESET hidden)
target_include_directories(_native PRIVATE ../tools)
target_link_libraries(_native PRIVATE segcast::segcast Threads::Threads)
if(NOT WIN32)
  set_source_files_properties(../tools/pool/pool.c PROPERTIES
    COMPILE_DEFINITIONS "_XOPEN_SOURCE=700;_DARWIN_C_SOURCE")
endif()

install(TARGETS _native LIBRARY DESTINATION segcast)
