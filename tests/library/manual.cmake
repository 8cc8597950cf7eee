# The manual's code is built as it stands.

function(segcast_read_page page)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${page})
  file(READ ${PROJECT_SOURCE_DIR}/${page} text)
  string(REPLACE "\r" "" text "${text}")
  set(rest "${text}" PARENT_SCOPE)
endfunction()

# Sets `block` to the next one in `language`, and drops all up to its end from `rest`.
function(segcast_take_block language)
  string(FIND "${rest}" "```${language}\n" start)
  if(start EQUAL -1)
    message(FATAL_ERROR "The manual lacks a ${language} block that the tests expect")
  endif()
  string(LENGTH "```${language}\n" fence)
  math(EXPR start "${start} + ${fence}")
  string(SUBSTRING "${rest}" ${start} -1 text)
  string(FIND "${text}" "```" length)
  string(SUBSTRING "${text}" 0 ${length} found)
  string(SUBSTRING "${text}" ${length} -1 text)
  set(block "${found}" PARENT_SCOPE)
  set(rest "${text}" PARENT_SCOPE)
endfunction()

# recipes.c includes every C block of that page.
segcast_read_page(docs/recipes.md)
set(snippets "")
while(rest MATCHES "```c\n")
  segcast_take_block(c)
  string(APPEND snippets "${block}\n")
endwhile()
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/recipes.inc "${snippets}")
target_include_directories(test_recipes PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# The README's first C block must print the text block that follows it.
segcast_read_page(README.md)
segcast_take_block(c)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/readme.c "${block}")
segcast_take_block(text)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/readme.txt "${block}")

add_executable(readme_program ${CMAKE_CURRENT_BINARY_DIR}/readme.c)
segcast_configure_target(readme_program)
target_link_libraries(readme_program PRIVATE segcast::segcast)
add_test(NAME library.readme COMMAND ${CMAKE_COMMAND}
  "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}" -DPROGRAM=$<TARGET_FILE:readme_program>
  -DEXPECTED=${CMAKE_CURRENT_BINARY_DIR}/readme.txt
  -P ${PROJECT_SOURCE_DIR}/tests/support/expect_output.cmake)
