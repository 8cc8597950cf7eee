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
