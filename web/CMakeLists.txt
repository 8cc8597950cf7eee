# The library as one WebAssembly module with no JavaScript glue. build.sh runs this.
cmake_minimum_required(VERSION 3.21)
project(segcast_web LANGUAGES C)

# Debug builds soonest with a little optimisation and no forced inlining.
set(CMAKE_C_FLAGS_DEBUG "-O1 -DSC_SANITIZED")

include(../cmake/EmscriptenClang.cmake)
add_subdirectory(.. segcast)

# Every call of the header; those for one ray, as one_ray.c wraps them.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.json)

add_executable(segcast_web no_environment.c one_ray.c)
segcast_configure_target(segcast_web)
set_target_properties(segcast_web PROPERTIES OUTPUT_NAME segcast SUFFIX .wasm LINK_DEPENDS ${exports})
target_link_libraries(segcast_web PRIVATE segcast::segcast)
# The stack has room to spare for an unoptimised build.
target_link_options(segcast_web PRIVATE --no-entry -sSTANDALONE_WASM=1 -sALLOW_MEMORY_GROWTH=1
  -sTOTAL_STACK=256KB "-sEXPORTED_FUNCTIONS=@${exports}")
