# The library as one WebAssembly module with no JavaScript glue. build.sh runs this.
cmake_minimum_required(VERSION 3.21)
project(segcast_web LANGUAGES C)

# emcc takes longer to start than most files take to compile, so call its Clang with its flags.
execute_process(COMMAND em-config LLVM_ROOT OUTPUT_VARIABLE llvm OUTPUT_STRIP_TRAILING_WHITESPACE)
execute_process(COMMAND ${CMAKE_C_COMPILER} --cflags -msimd128 OUTPUT_VARIABLE emcc_flags
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "^[0-9]+" major "${CMAKE_C_COMPILER_VERSION}")
find_program(SEGCAST_EMCC_CLANG NAMES clang-${major} clang PATHS ${llvm}
  NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
if(SEGCAST_EMCC_CLANG)
  string(REPLACE "<CMAKE_C_COMPILER>" "\"${SEGCAST_EMCC_CLANG}\" ${emcc_flags}"
    CMAKE_C_COMPILE_OBJECT "${CMAKE_C_COMPILE_OBJECT}")
endif()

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
