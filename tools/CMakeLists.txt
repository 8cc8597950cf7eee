# A static library from the folder of that name. The command, the benchmark and the tests share them.
function(segcast_tool_library name)
  list(TRANSFORM ARGN PREPEND ${name}/)
  add_library(segcast_${name} STATIC EXCLUDE_FROM_ALL ${ARGN})
  segcast_configure_target(segcast_${name})
  target_include_directories(segcast_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(segcast_${name} PUBLIC segcast::segcast $<$<BOOL:${UNIX}>:m>)
endfunction()

if(WIN32)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
else()
  add_compile_definitions(_XOPEN_SOURCE=700 _DARWIN_C_SOURCE)
endif()

segcast_tool_library(io
  cell.c csv.c grid.c header.c level.c lines.c number.c print.c record.c report.c schemas.c
  source.c table.c text.c wad.c)

segcast_tool_library(worlds city.c dungeon.c loads.c random.c soup.c world.c)
target_link_libraries(segcast_worlds PUBLIC segcast_io)

if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  segcast_tool_library(pool clock.c pool.c)
  target_link_libraries(segcast_pool PRIVATE Threads::Threads)
endif()
