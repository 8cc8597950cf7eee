/* The standard loads on tile maps, beside a walk through the tiles themselves. */
#include "candidates/peer_cast.h"
#include "cases/cases.h"
#include "cases/fixture.h"

static void against_grid_walk(const fixture *set, own_cast *batch) {
    set->open->line->is_extra = false;
    own_add(set->open, "segcast", batch);
    own_add_singly(set->open, "single", batch);
    peer_cast_add(set->open, "grid", &(peer_world){.tiles = fixture_tiles(set)}, batch);
}

void run_tiles(result_table *results) {
    recipe_list levels = {.count = 2};
    levels.item[0] = recipe_town();
    levels.item[1] = recipe_map(results->chosen, CITY_GRID);
    fixture_each(results, &levels, against_grid_walk);
}
