# The frame is a library, because the benchmark plays it too.
add_library(segcast_game STATIC bodies.c bullets.c cover.c game.c level.c senses.c world.c)
segcast_configure_target(segcast_game)
target_include_directories(segcast_game INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(segcast_game PUBLIC segcast_worlds)

if(NOT SEGCAST_BUILD_TESTS OR NOT TARGET segcast_pool)
  return()
endif()

add_executable(example_game draw.c main.c)
segcast_configure_target(example_game)
target_link_libraries(example_game PRIVATE segcast_game segcast_pool)
if(NOT WIN32)
  target_compile_definitions(example_game PRIVATE _XOPEN_SOURCE=700 _DARWIN_C_SOURCE)
endif()

# Twelve frames stream in a column of eight blocks. Every part must find something, no body may be
# inside a wall, and nothing may follow that line, as a complaint about the picture would.
set(some "[1-9][0-9]*")
set(totals
  "in all: 72 chunks loaded, ${some} tiles changed, ${some} wounds, ${some} odd hits[\r\n]+")
set(cover "cover: ${some} targets half hidden, ${some} behind smoke[\r\n]+")
string(CONCAT outcome
  "at the end: ${some} bodies aiming, 0 in walls, ${some} tiles seen, "
  "${some} vertices of light, ${some} near echoes[\r\n]+$")
add_test(NAME example.game COMMAND example_game 12 frame.svg)
set_tests_properties(example.game PROPERTIES PASS_REGULAR_EXPRESSION "${totals}${outcome}")
add_test(NAME example.game.cover COMMAND example_game --cover 12 cover.svg)
set_tests_properties(example.game.cover PROPERTIES
  PASS_REGULAR_EXPRESSION "${totals}${cover}${outcome}")

if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT BUILD_SHARED_LIBS)
  add_executable(example_game_warm warm.c)
  segcast_configure_target(example_game_warm)
  target_link_libraries(example_game_warm PRIVATE segcast_game)
  target_link_options(example_game_warm PRIVATE LINKER:--wrap=malloc,--wrap=realloc,--wrap=calloc)
  add_test(NAME example.game.warm COMMAND example_game_warm)
endif()
