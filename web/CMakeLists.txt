# The library as WebAssembly modules with no JavaScript glue. build.sh runs this.
cmake_minimum_required(VERSION 3.21)
project(segcast_web LANGUAGES C)

# Debug builds soonest with a little optimisation and no forced inlining.
set(CMAKE_C_FLAGS_DEBUG "-O1 -DSC_SANITIZED")

include(../cmake/EmscriptenClang.cmake)
add_subdirectory(.. segcast)
set_target_properties(segcast PROPERTIES POSITION_INDEPENDENT_CODE OFF)

# add_module(NAME EXPORTS [SOURCE...]) makes NAME.wasm.
function(add_module name exports)
  set(target ${name}_wasm)
  add_executable(${target} no_environment.c one_ray.c ${ARGN})
  segcast_configure_target(${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} SUFFIX .wasm)
  target_include_directories(${target} PRIVATE ../src)
  target_link_libraries(${target} PRIVATE segcast::segcast)
  list(JOIN exports "," exports)
  # The stack has room to spare for an unoptimised build.
  target_link_options(${target} PRIVATE --no-entry -sSTANDALONE_WASM=1 -sALLOW_MEMORY_GROWTH=1
    -sTOTAL_STACK=256KB -sEXPORTED_FUNCTIONS=${exports})
endfunction()

# Every call of the header; those for one ray, as one_ray.c wraps them.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS exports.json)
file(READ exports.json text)
string(REGEX MATCHALL "_[a-z0-9_]+" exports "${text}")
add_module(segcast "${exports}")

# Without the calls that src/scene.ts adds to src/ray-scene.ts.
list(FILTER exports EXCLUDE REGEX "^_segcast_(fly|sight|exposure|view|scan|fog|nearest|overlaps|inside)")
add_module(rays "${exports}" no_mesh.c)

# The module has its own copy of what casts need, compiled for size. The kernels and the tile maker,
# which would be slower so, come from the library.
if(CMAKE_BUILD_TYPE STREQUAL "Release")
  file(GLOB_RECURSE small CONFIGURE_DEPENDS ../src/exact/*.c ../src/index/*.c ../src/engine/*.c
    ../src/scalar/*.c ../src/scene/*.c ../src/query/cast/*.c)
  list(FILTER small EXCLUDE REGEX "/src/(index/mesh/|scene/mesh[.]c|scene/makers/(grid|tiles)[.]c)")
  target_sources(rays_wasm PRIVATE ${small})
  target_compile_options(rays_wasm PRIVATE -Os)
  target_link_options(rays_wasm PRIVATE -Os)
endif()
