# Runs PROGRAM, through EMULATOR if there is one. It must succeed and print the file EXPECTED.
execute_process(COMMAND ${EMULATOR} ${PROGRAM} OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
file(READ ${EXPECTED} expected)
string(REPLACE "\r" "" printed "${printed}")
string(REPLACE "\r" "" expected "${expected}")
if(NOT printed STREQUAL expected)
  message(FATAL_ERROR "The program printed:\n${printed}\ninstead of:\n${expected}")
endif()
