# Builds NAME.c, and runs it as a test whose whole output must match the pattern.
function(segcast_example name)
  string(CONCAT pattern ${ARGN})
  add_executable(example_${name} ${name}.c)
  segcast_configure_target(example_${name})
  target_link_libraries(example_${name} PRIVATE segcast::segcast)
  add_test(NAME example.${name} COMMAND example_${name})
  set_tests_properties(example.${name} PROPERTIES PASS_REGULAR_EXPRESSION "^${pattern}$")
endfunction()

# The two monsters behind the door are hurt only once it is open.
set(some "[1-9][0-9]*")
segcast_example(bullets
  "door opens: wounds ${some} 0 0[\r\n]+"
  "at the end: wounds ${some} ${some} ${some}[\r\n]+")

segcast_example(crowd
  "guard 0 sees thief 0 and holds fire[\r\n]+"
  "guard 0 sees thief 1 and shoots[\r\n]+"
  "guard 1 sees thief 0 and shoots[\r\n]+"
  "guard 1 sees thief 1 and shoots[\r\n]+")
