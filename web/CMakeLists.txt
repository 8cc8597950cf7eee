# The library as one WebAssembly module with no JavaScript glue. build.sh runs this.
cmake_minimum_required(VERSION 3.21)
project(segcast_web LANGUAGES C)
add_subdirectory(.. segcast)

set(exports scene_create scene_destroy scene_set_moving scene_set_enabled scene_set_layers
  closest blocked all fly sight_scratch_size sight_matrix sight_lists sight_nearest sight_any
  status_message backend_chosen backend_name version_string)
list(TRANSFORM exports PREPEND _segcast_)
list(JOIN exports "," exports)

add_executable(segcast_web no_environment.c)
segcast_configure_target(segcast_web)
set_target_properties(segcast_web PROPERTIES OUTPUT_NAME segcast SUFFIX .wasm)
target_link_libraries(segcast_web PRIVATE segcast::segcast)
target_link_options(segcast_web PRIVATE --no-entry -sSTANDALONE_WASM=1 -sALLOW_MEMORY_GROWTH=1
  "-sEXPORTED_FUNCTIONS=_malloc,_free,${exports}")
