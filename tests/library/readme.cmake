# The README's first C block is built as it stands, and must print the text block that follows it.
set(readme ${PROJECT_SOURCE_DIR}/README.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${readme})
file(READ ${readme} rest)

# Writes the next block in `language` to `path`, and drops all up to its end from `rest`.
function(segcast_take_block language path)
  string(REPLACE "\r" "" text "${rest}")
  string(FIND "${text}" "```${language}\n" start)
  if(start EQUAL -1)
    message(FATAL_ERROR "README.md lacks a ${language} block that the tests expect")
  endif()
  string(LENGTH "```${language}\n" fence)
  math(EXPR start "${start} + ${fence}")
  string(SUBSTRING "${text}" ${start} -1 text)
  string(FIND "${text}" "```" length)
  string(SUBSTRING "${text}" 0 ${length} block)
  string(SUBSTRING "${text}" ${length} -1 text)
  file(WRITE ${path} "${block}")
  set(rest "${text}" PARENT_SCOPE)
endfunction()

segcast_take_block(c ${CMAKE_CURRENT_BINARY_DIR}/readme.c)
segcast_take_block(text ${CMAKE_CURRENT_BINARY_DIR}/readme.txt)

add_executable(readme_program ${CMAKE_CURRENT_BINARY_DIR}/readme.c)
segcast_configure_target(readme_program)
target_link_libraries(readme_program PRIVATE segcast::segcast)
add_test(NAME library.readme COMMAND ${CMAKE_COMMAND}
  "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}" -DPROGRAM=$<TARGET_FILE:readme_program>
  -DEXPECTED=${CMAKE_CURRENT_BINARY_DIR}/readme.txt
  -P ${PROJECT_SOURCE_DIR}/tests/support/expect_output.cmake)
