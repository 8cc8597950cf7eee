/* The town as chunks: what a change costs, and what queries pay. Every scene has its mesh. */
#include "candidates/build.h"
#include "candidates/matrix.h"
#include "cases/cases.h"
#include "cases/chunked.h"

#include <math.h>

/* 26 by 26 blocks are ten times as many as the window's. */
enum { LARGE_SIDE = 26, RUN_REPLACEMENTS = 64, EDITS = 10000 };

/* Each block goes to and fro between its walls before and after an edit. */
typedef struct replacements {
    chunked_town loaded;
    segcast_segments *walls[2];
    size_t done;
} replacements;

static void run_replacements(void *state) {
    replacements *edits = state;
    size_t blocks = edits->loaded.side * edits->loaded.side;
    for (size_t i = 0; i < RUN_REPLACEMENTS; i++, edits->done++) {
        size_t block = edits->done % blocks;
        require(segcast_scene_replace_chunk(edits->loaded.scene, edits->loaded.handle[block],
                                            &edits->walls[(edits->done / blocks + 1) % 2][block],
                                            NULL));
    }
}

static void add_replacements(cell *open, const char *name, size_t side) {
    scope *memory = &open->memory;
    town *place = fixture_town(memory, side);
    replacements *edits = scope_allocate(memory, 1, sizeof *edits);
    edits->loaded = chunked_make(memory, place, 0, side);
    world_random random = {17};
    for (size_t version = 0; version < 2; version++) {
        edits->walls[version] = scope_allocate(memory, side * side, sizeof(segcast_segments));
        for (size_t block = 0; block < side * side; block++) {
            edits->walls[version][block] =
                chunked_block_walls(memory, place, block % side, block / side);
            chunked_edit(place, block % side, block / side, &random);
        }
    }
    comparison_add(&open->timing, &(candidate){.name = name,
                                               .items = 1,
                                               .repeats = RUN_REPLACEMENTS,
                                               .state = edits,
                                               .run = run_replacements});
}

void run_chunks_replace(result_table *results) {
    cell *open = cell_open(results, "town", "replace");
    if (open != NULL) {
        const segcast_segments walls = chunked_all_walls(
            &open->memory, fixture_town(&open->memory, TOWN_WINDOW_BLOCKS), TOWN_WINDOW_BLOCKS);
        add_replacements(open, "segcast", TOWN_WINDOW_BLOCKS);
        add_replacements(open, "larger", LARGE_SIDE);
        own_add_build(open, "whole", &walls, SEGCAST_MESH_ON);
        cell_close(open);
    }
}

/* Two scenes of the same walls. They are made when the first row needs them. */
typedef struct scene_pair {
    void (*make)(struct scene_pair *scenes);
    scope memory;
    const segcast_scene *subject, *baseline;
} scene_pair;

static void make_chunked_and_whole(scene_pair *scenes) {
    town *place = fixture_town(&scenes->memory, TOWN_WINDOW_BLOCKS);
    const segcast_segments walls = chunked_all_walls(&scenes->memory, place, TOWN_WINDOW_BLOCKS);
    scenes->subject = chunked_make(&scenes->memory, place, 0, TOWN_WINDOW_BLOCKS).scene;
    scenes->baseline = own_scene_in(&scenes->memory, &walls, SEGCAST_MESH_ON);
}

static void make_aged_and_fresh(scene_pair *scenes) {
    const chunked_town aged = chunked_age(&scenes->memory, EDITS);
    scenes->subject = aged.scene;
    scenes->baseline = chunked_make(&scenes->memory, aged.place, 0, TOWN_WINDOW_BLOCKS).scene;
}

static bool open_row(fixture *set, result_table *results, scene_pair *scenes, const char *name) {
    const recipe level = recipe_town();
    if (!fixture_open(set, results, &level, name)) {
        return false;
    }
    if (scenes->subject == NULL) {
        scenes->make(scenes);
    }
    cell_record(set->open, "memory",
                (double)own_bytes(scenes->subject) / (double)own_bytes(scenes->baseline));
    return true;
}

static void compare_casts(const fixture *set, const scene_pair *scenes, const load *kind) {
    const segcast_rays rays = fixture_rays(set, kind->kind, STANDARD_RAYS);
    own_cast *baseline = own_cast_make(set->open, scenes->baseline, &rays, kind->asked);
    own_cast *subject = own_cast_twin(set->open, baseline);
    subject->scene = scenes->subject;
    subject->is_renumbered = true;
    own_add(set->open, "segcast", subject);
    own_add(set->open, "baseline", baseline);
}

static void compare_crowds(const fixture *set, const scene_pair *scenes, float range) {
    const segcast_agents crowd = fixture_crowd(set, CROWD_SIZE, range);
    own_matrix *baseline = own_matrix_make(set->open, scenes->baseline, &crowd, NULL);
    own_matrix *subject = own_matrix_twin(set->open, baseline);
    subject->scene = scenes->subject;
    own_matrix_add(set->open, "segcast", subject);
    own_matrix_add(set->open, "baseline", baseline);
}

void run_chunks_queries(result_table *results) {
    scene_pair scenes = {.make = results->work->parameter != 0 ? make_aged_and_fresh
                                                               : make_chunked_and_whole};
    fixture set;
    for (const load *kind = standard_loads; kind < standard_loads + LOAD_COUNT; kind++) {
        if (open_row(&set, results, &scenes, kind->name)) {
            compare_casts(&set, &scenes, kind);
            cell_close(set.open);
        }
    }
    for (int has_range = 0; has_range < 2; has_range++) {
        if (open_row(&set, results, &scenes, has_range ? "crowd-range" : "crowd-all")) {
            compare_crowds(&set, &scenes, has_range ? set.place->length / 2 : INFINITY);
            cell_close(set.open);
        }
    }
    scope_close(&scenes.memory);
}
