# Each NAME.c here is a program and a test. It must exit with 0, or where there is a pattern
# output_of_NAME, its whole output must match that.

# The two monsters behind the door are hurt only once it is open.
set(some "[1-9][0-9]*")
set(output_of_bullets
  "door opens: wounds ${some} 0 0[\r\n]+"
  "at the end: wounds ${some} ${some} ${some}[\r\n]+")

set(output_of_crowd
  "guard 0 sees thief 0 and holds fire[\r\n]+"
  "guard 0 sees thief 1 and shoots[\r\n]+"
  "guard 1 sees thief 0 and shoots[\r\n]+"
  "guard 1 sees thief 1 and shoots[\r\n]+")

file(GLOB programs CONFIGURE_DEPENDS *.c)
foreach(program IN LISTS programs)
  cmake_path(GET program STEM name)
  add_executable(example_${name} ${program})
  segcast_configure_target(example_${name})
  target_link_libraries(example_${name} PRIVATE segcast::segcast $<$<BOOL:${UNIX}>:m>)
  add_test(NAME example.${name} COMMAND example_${name})
  if(DEFINED output_of_${name})
    string(CONCAT pattern ${output_of_${name}})
    set_tests_properties(example.${name} PROPERTIES PASS_REGULAR_EXPRESSION "^${pattern}$")
  endif()
endforeach()

add_subdirectory(game)
