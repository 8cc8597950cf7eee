set(support ${PROJECT_SOURCE_DIR}/tests/support)
segcast_add_fuzzer(edits RUNS 100
  SOURCES ${support}/edits.c ${support}/edits_answers.c ${support}/edits_record.c
          ${support}/mesh_check.c ${support}/random.c)
