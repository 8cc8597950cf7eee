file(GLOB mesh_seeds seeds/mesh/*)
segcast_add_fuzzer(mesh RUNS 300 SOURCES ../support/mesh_bed.c ../support/mesh_check.c
  SEEDS ${mesh_seeds})
