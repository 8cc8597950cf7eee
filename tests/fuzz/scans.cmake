segcast_add_fuzzer(scans RUNS 300 SOURCES puzzle.c)
