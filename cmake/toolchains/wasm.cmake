# WebAssembly with the Emscripten whose em-config is on the PATH. Tests run under Node.
# This stands in for emcmake, which in Emscripten 3.1.6 passes a flag that Node 20 rejects.
execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE emscripten_root
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(CMAKE_CROSSCOMPILING_EMULATOR node)
include("${emscripten_root}/cmake/Modules/Platform/Emscripten.cmake")
