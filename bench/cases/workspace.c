/* Queries that work in the caller's memory, beside the same on the stack. */
#include "candidates/matrix.h"
#include "cases/cases.h"
#include "cases/fixture.h"

static void give_workspace(cell *open, segcast_query_options *options) {
    options->workspace_size = segcast_workspace_size(1);
    options->workspace = scope_allocate(&open->memory, options->workspace_size, 1);
}

static void compare_casts(const fixture *set, own_cast *without) {
    own_cast *with = own_cast_twin(set->open, without);
    give_workspace(set->open, &with->options);
    own_add(set->open, "segcast", without);
    own_add(set->open, "workspace", with);
}

static void compare_crowds(const fixture *set, size_t count) {
    const segcast_agents crowd = fixture_crowd(set, count, set->place->length / 2);
    own_matrix *without =
        own_matrix_make(set->open, own_scene(set->open, &set->walls), &crowd, NULL);
    own_matrix *with = own_matrix_twin(set->open, without);
    give_workspace(set->open, &with->options);
    own_matrix_add(set->open, "segcast", without);
    own_matrix_add(set->open, "workspace", with);
}

void run_workspace(result_table *results) {
    recipe_list levels;
    recipe_list_maps(results->chosen, &levels);
    fixture_each(results, &levels, compare_casts);
    fixture_each_map(results, "crowd-range", compare_crowds, CROWD_SIZE);
}
