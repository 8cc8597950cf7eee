# The library as one WebAssembly module with no JavaScript glue. build.sh runs this.
cmake_minimum_required(VERSION 3.21)
project(segcast_web LANGUAGES C)

include(../cmake/EmscriptenClang.cmake)
add_subdirectory(.. segcast)

# The module exports every call of the header; those for one ray, as one_ray.c wraps them.
set(header ${CMAKE_CURRENT_SOURCE_DIR}/../include/segcast/segcast.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} declarations)
string(REGEX MATCHALL "\nSEGCAST_API [^(]+" exports "${declarations}")
list(TRANSFORM exports REPLACE "^.*[ *\n](segcast_[a-z0-9_]+)$" "_\\1")
list(TRANSFORM exports REPLACE "_one$" "_one_at")
list(JOIN exports "," exports)

add_executable(segcast_web no_environment.c one_ray.c)
segcast_configure_target(segcast_web)
set_target_properties(segcast_web PROPERTIES OUTPUT_NAME segcast SUFFIX .wasm)
target_link_libraries(segcast_web PRIVATE segcast::segcast)
# Queries get no workspace, and so work on the stack. Newer Emscriptens give only 64 KiB unasked.
target_link_options(segcast_web PRIVATE --no-entry -sSTANDALONE_WASM=1 -sALLOW_MEMORY_GROWTH=1
  -sTOTAL_STACK=1MB "-sEXPORTED_FUNCTIONS=_malloc,_free,${exports}")
