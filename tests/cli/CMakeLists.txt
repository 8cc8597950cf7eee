add_library(segcast_sample_wad STATIC sample_wad.c)
segcast_configure_target(segcast_sample_wad)

add_executable(write_wad write_wad.c)
segcast_configure_target(write_wad)
target_link_libraries(write_wad PRIVATE segcast_sample_wad)

foreach(name csv levels numbers worlds)
  add_executable(tools_${name} ${name}.c)
  segcast_configure_target(tools_${name})
  target_link_libraries(tools_${name} PRIVATE segcast_test_support segcast_sample_wad segcast_pool)
  add_test(NAME tools_${name} COMMAND tools_${name})
endforeach()

# The command itself is tested from a POSIX shell.
if(CMAKE_CROSSCOMPILING OR NOT UNIX)
  return()
endif()

# These two files take the place of their namesakes in segcast_commands.
set(cli ${PROJECT_SOURCE_DIR}/tools/cli)
set_source_files_properties(${cli}/answers.c ${cli}/workload.c PROPERTIES
  COMPILE_DEFINITIONS "segcast_closest=faulty_closest;segcast_all=faulty_all;segcast_view=faulty_view")
add_executable(segcast_faulty faulty.c ${cli}/main.c ${cli}/answers.c ${cli}/workload.c)
segcast_configure_target(segcast_faulty)
target_link_libraries(segcast_faulty PRIVATE segcast_commands)

foreach(name cast check_and_bench far heights levels manual movers near older_files sight_and_fly
    solids usage views writing)
  add_test(NAME command_${name} COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh
    $<TARGET_FILE_DIR:segcast_cli> $<TARGET_FILE_DIR:segcast_faulty>)
endforeach()
