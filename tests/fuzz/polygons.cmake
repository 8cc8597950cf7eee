segcast_add_fuzzer(polygons RUNS 300 SOURCES puzzle.c ../support/polygon_rules.c)
