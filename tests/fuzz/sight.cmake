segcast_add_fuzzer(sight RUNS 300 SOURCES puzzle.c)
