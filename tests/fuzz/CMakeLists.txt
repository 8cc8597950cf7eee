if(NOT CMAKE_C_COMPILER_ID STREQUAL "Clang" OR NOT SEGCAST_BUILD_TOOLS)
  message(FATAL_ERROR "SEGCAST_BUILD_FUZZERS needs Clang, and SEGCAST_BUILD_TOOLS")
endif()

# The fuzzers steer by the coverage of the code under test.
foreach(target segcast segcast_io)
  target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  target_link_options(${target} PUBLIC -fsanitize=fuzzer-no-link)
endforeach()
# Tracing comparisons helps to guess keywords. In geometry it only costs time.
target_compile_options(segcast PRIVATE -fno-sanitize-coverage=trace-cmp)

# Builds fuzz_NAME. Its test is a seeded run from the SEEDS, which adds nothing to them.
function(segcast_add_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "RUNS" "SOURCES;SEEDS")
  add_executable(fuzz_${name} fuzz_${name}.c ${arg_SOURCES})
  segcast_configure_target(fuzz_${name})
  target_compile_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(fuzz_${name} PRIVATE segcast_worlds)
  if(arg_SEEDS)
    list(JOIN arg_SEEDS "," seeds)
    set(seed_option "-seed_inputs=${seeds}")
  endif()
  add_test(NAME fuzz_${name}
    COMMAND fuzz_${name} -seed=1 -runs=${arg_RUNS} -max_len=1024 -len_control=0 -verbosity=0
            ${seed_option})
  set_tests_properties(fuzz_${name} PROPERTIES LABELS fuzz)
endfunction()

file(GLOB csv_seeds seeds/csv/*)
file(GLOB map_seeds seeds/map/*)
set(wad_seed ${CMAKE_CURRENT_BINARY_DIR}/seeds/wad/sample.wad)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/seeds/wad)
add_custom_command(OUTPUT ${wad_seed} COMMAND write_wad ${wad_seed} DEPENDS write_wad)

segcast_add_fuzzer(csv RUNS 4000 SOURCES outcome.c SEEDS ${csv_seeds})
segcast_add_fuzzer(map RUNS 4000 SOURCES outcome.c SEEDS ${map_seeds})
segcast_add_fuzzer(wad RUNS 4000 SOURCES outcome.c ${wad_seed} SEEDS ${wad_seed})
segcast_add_fuzzer(backends RUNS 100 SOURCES puzzle.c)

# Each of these adds one more.
file(GLOB fuzzers CONFIGURE_DEPENDS *.cmake)
foreach(fuzzer ${fuzzers})
  include(${fuzzer})
endforeach()
