/* The workloads. Each function fills one table; catalogue.c gives its columns. */
#ifndef BENCH_CASES_H
#define BENCH_CASES_H

#include "harness/table.h"

extern const workload workloads[];
extern const size_t workload_count;

/* suite.c */
void run_standard(result_table *results);
void run_moved(result_table *results);
void run_small(result_table *results); /* the parameter is the batch */
void run_threads(result_table *results);
/* heights.c */
void run_heights(result_table *results); /* the parameter is 1 for a crowd */
/* absorption.c */
void run_absorption(result_table *results);
/* options.c */
void run_options(result_table *results);
/* flat.c */
void run_flat(result_table *results); /* the parameter is the number of segments */
void run_swarm(result_table *results);
/* frame.c */
void run_frame(result_table *results); /* the parameter is 1 for ricochets */
/* sight.c */
void run_crowd(result_table *results); /* the parameter is 1 for a limited range */
void run_teams(result_table *results);
void run_sight_small(result_table *results);
void run_sight_soups(result_table *results);
void run_sight_threads(result_table *results);
/* exposure.c */
void run_exposure(result_table *results);
/* army.c */
void run_army(result_table *results);
void run_squads(result_table *results);
/* agents.c */
void run_agents(result_table *results); /* the parameter is the larger crowd */
/* tiles.c */
void run_tiles(result_table *results);
/* workspace.c */
void run_workspace(result_table *results);
/* polygons.c */
void run_polygons(result_table *results);
/* scans.c */
void run_scans(result_table *results); /* the parameter is the number of beams */
/* worlds.c */
void run_worlds(result_table *results);
/* fog.c */
void run_fog(result_table *results);
/* proximity.c */
void run_proximity(result_table *results);
/* solids.c */
void run_solids(result_table *results);
/* chunks.c */
void run_chunks_replace(result_table *results);
void run_chunks_queries(result_table *results); /* the parameter is 1 for a scene long in use */
/* game.c */
void run_game(result_table *results);
/* masked.c */
void run_masked(result_table *results);
/* cliffs.c */
void run_cliffs(result_table *results);
/* hard.c */
void run_hard(result_table *results);
/* build.c */
void run_build(result_table *results);
void run_scale(result_table *results);
void run_memory(result_table *results); /* the parameter is 1 for soups */
/* leaks.c */
void run_leaks(result_table *results);

#endif
