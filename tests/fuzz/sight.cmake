segcast_add_fuzzer(sight RUNS 100 SOURCES puzzle.c)
