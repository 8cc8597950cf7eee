# A static library from one folder. The command, the benchmark and the tests share them.
function(segcast_tool_library target folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  add_library(${target} STATIC EXCLUDE_FROM_ALL ${sources})
  segcast_configure_target(${target})
  target_include_directories(${target} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${target} PUBLIC segcast::segcast $<$<BOOL:${UNIX}>:m>)
endfunction()

if(NOT WIN32)
  add_compile_definitions(_XOPEN_SOURCE=700 _DARWIN_C_SOURCE)
endif()

segcast_tool_library(segcast_io io)

segcast_tool_library(segcast_worlds worlds)
target_link_libraries(segcast_worlds PUBLIC segcast_io)

if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  segcast_tool_library(segcast_pool pool)
  target_link_libraries(segcast_pool PUBLIC Threads::Threads)
endif()

if(SEGCAST_BUILD_TOOLS AND NOT EMSCRIPTEN)
  segcast_tool_library(segcast_commands cli)
  target_link_libraries(segcast_commands PUBLIC segcast_worlds segcast_pool)

  add_executable(segcast_cli cli/main.c)
  segcast_configure_target(segcast_cli)
  target_link_libraries(segcast_cli PRIVATE segcast_commands)
  set_target_properties(segcast_cli PROPERTIES OUTPUT_NAME segcast PDB_NAME segcast_cli)
endif()
