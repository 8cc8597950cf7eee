segcast_add_fuzzer(scans RUNS 100 SOURCES puzzle.c)
