# The frame is a library, because the benchmark plays it too.
add_library(segcast_game STATIC bodies.c bullets.c game.c level.c senses.c world.c)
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
string(CONCAT outcome
  "in all: 72 chunks loaded, ${some} tiles changed, ${some} wounds, ${some} odd hits[\r\n]+"
  "at the end: ${some} bodies aiming, 0 in walls, ${some} tiles seen, "
  "${some} vertices of light, ${some} near echoes[\r\n]+$")
add_test(NAME example.game COMMAND example_game 12 frame.svg)
set_tests_properties(example.game PROPERTIES PASS_REGULAR_EXPRESSION "${outcome}")
