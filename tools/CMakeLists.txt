# A static library from one folder. The command, the benchmark and the tests share them.
function(segcast_tool_library target folder)
  list(TRANSFORM ARGN PREPEND ${folder}/)
  add_library(${target} STATIC EXCLUDE_FROM_ALL ${ARGN})
  segcast_configure_target(${target})
  target_include_directories(${target} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${target} PUBLIC segcast::segcast $<$<BOOL:${UNIX}>:m>)
endfunction()

if(NOT WIN32)
  add_compile_definitions(_XOPEN_SOURCE=700 _DARWIN_C_SOURCE)
endif()

segcast_tool_library(segcast_io io
  cell.c csv.c foreign.c grid.c header.c level.c lines.c marks.c number.c print.c record.c
  remark.c report.c schemas.c source.c table.c text.c wad.c)

segcast_tool_library(segcast_worlds worlds
  city.c dungeon.c loads.c open_space.c random.c soup.c town.c town_world.c world.c)
target_link_libraries(segcast_worlds PUBLIC segcast_io)

if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  segcast_tool_library(segcast_pool pool clock.c pool.c)
  target_link_libraries(segcast_pool PUBLIC Threads::Threads)
endif()

if(SEGCAST_BUILD_TOOLS AND NOT EMSCRIPTEN)
  segcast_tool_library(segcast_commands cli
    answers.c arguments.c backends.c batches.c bench.c canvas.c cast.c cells.c check.c commands.c
    compare.c convert.c cpu.c draw.c escape.c fly.c fog.c generate.c help.c ids.c info.c layers.c
    measure.c movers.c near.c output.c progress.c replace.c reproduce.c scan.c session.c sight.c
    sightings.c view.c views.c vision.c workload.c)
  target_link_libraries(segcast_commands PUBLIC segcast_worlds segcast_pool)

  add_executable(segcast_cli cli/main.c)
  segcast_configure_target(segcast_cli)
  target_link_libraries(segcast_cli PRIVATE segcast_commands)
  set_target_properties(segcast_cli PROPERTIES OUTPUT_NAME segcast PDB_NAME segcast_cli)
endif()
