# One program from NAME.c, run as the test library.NAME. Further arguments are libraries.
function(segcast_library_test name)
  add_executable(test_${name} ${name}.c)
  segcast_configure_target(test_${name})
  target_link_libraries(test_${name} PRIVATE segcast_test_support ${ARGN})
  add_test(NAME library.${name} COMMAND test_${name})
endfunction()

foreach(name allocation backends basics batches cases dispatch forest guarantees index motion
    refusals ricochets rules shapes sight soak)
  segcast_library_test(${name})
endforeach()

target_include_directories(test_forest PRIVATE ${PROJECT_SOURCE_DIR}/src)

if(TARGET segcast_test_oracle)
  foreach(name oracle_round oracle_thin oracle_view)
    segcast_library_test(${name} segcast_test_oracle)
  endforeach()
endif()

if(TARGET segcast_pool)
  segcast_library_test(threads segcast_pool)
  set_tests_properties(library.threads PROPERTIES LABELS threads)
endif()

# No CPU runs both sse2 and neon, so one of the two is always refused.
foreach(forced scalar sse2 neon nonsense)
  add_test(NAME library.dispatch.${forced} COMMAND test_dispatch)
  set_tests_properties(library.dispatch.${forced} PROPERTIES ENVIRONMENT SEGCAST_BACKEND=${forced})
endforeach()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT BUILD_SHARED_LIBS)
  target_compile_definitions(test_allocation PRIVATE WRAP_MALLOC)
  target_link_options(test_allocation PRIVATE LINKER:--wrap=malloc)
endif()

include(readme.cmake)
