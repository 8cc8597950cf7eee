file(GLOB polygon_seeds seeds/polygons/*)
segcast_add_fuzzer(polygons RUNS 100 SOURCES puzzle.c ../support/polygon_rules.c
  SEEDS ${polygon_seeds})
