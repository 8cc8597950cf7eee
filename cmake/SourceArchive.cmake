# Run by CPack. A source archive, which alone has the script, gets the library as two files too.
set(top "${CPACK_TEMPORARY_DIRECTORY}")
if(EXISTS "${top}/tools/amalgamate.sh")
  execute_process(COMMAND "${top}/tools/amalgamate.sh" "${top}/amalgamation" COMMAND_ERROR_IS_FATAL ANY)
endif()
