file(GLOB polygon_seeds seeds/polygons/*)
segcast_add_fuzzer(polygons RUNS 300 SOURCES puzzle.c ../support/polygon_rules.c
  SEEDS ${polygon_seeds})
