/* Rays and sight among plain walls with heights, beside Embree on the same upright quads. */
#include "candidates/peer_cast.h"
#include "cases/cases.h"
#include "cases/fixture.h"
#include "cases/pairs.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const float doom_eye = 41, highest_block = 16, steepest = 0.125F;

static uint32_t block_of(uint32_t *parent, uint32_t corner) {
    while (parent[corner] != corner) {
        corner = parent[corner] = parent[parent[corner]];
    }
    return corner;
}

/* In a level of cells, walls that join are one block, and have one random height. */
static void raise_blocks(fixture *set) {
    scope *memory = &set->open->memory;
    segcast_segments *walls = &set->walls;
    const uint32_t pitch = (uint32_t)set->place->bounds.high_x + 1;
    uint32_t *parent = scope_sequence(memory, 0, pitch * ((size_t)set->place->bounds.high_y + 1));
    uint32_t *corner = scope_wholes(memory, walls->count);
    for (size_t i = 0; i < walls->count; i++) {
        corner[i] = (uint32_t)walls->ay[i] * pitch + (uint32_t)walls->ax[i];
        const uint32_t other = (uint32_t)walls->by[i] * pitch + (uint32_t)walls->bx[i];
        parent[block_of(parent, corner[i])] = block_of(parent, other);
    }
    float *top = scope_floats(memory, walls->count);
    for (size_t i = 0; i < walls->count; i++) {
        world_random random = {block_of(parent, corner[i])};
        top[i] = world_random_between(&random, 1, highest_block);
    }
    walls->top = top;
}

/* A stand-in for a WAD has no steps or lintels. */
static void add_heights(fixture *set, const recipe *level, map_role role) {
    io_report report = {0};
    if (role == CITY_GRID) {
        raise_blocks(set);
    } else if (level->make == NULL) {
        world_free(set->place);
        if (!world_load_with(level->path, &(io_options){.heights = true}, set->place, &report)) {
            fail(EXIT_FAILURE, "%s", report.error);
        }
        set->place->length = level->length;
        set->walls = io_segments(&set->place->level.walls);
        set->walls.solid = NULL;
    }
}

/* Among blocks, an eye is at any height up to half the highest. */
static float *eyes_at(const fixture *set, map_role role, size_t count, const float *x,
                      const float *y, uint64_t seed) {
    float *z = scope_floats(&set->open->memory, count);
    io_report report = {0};
    if (!world_floors(set->place, count, x, y, z, &report)) {
        fail(EXIT_FAILURE, "%s", report.error);
    }
    world_random random = {seed};
    for (size_t i = 0; i < count; i++) {
        z[i] += role == CITY_GRID ? world_random_between(&random, 1, highest_block / 2) : doom_eye;
    }
    return z;
}

/* Embree's quads end just beyond the heights that any ray has. */
static void against_embree(const fixture *set, own_cast *ours) {
    const segcast_rays *rays = &ours->rays;
    float low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < rays->count; i++) {
        const float end = rays->dz != NULL ? rays->z[i] + rays->dz[i] : rays->end_z[i];
        low = fminf(low, fminf(rays->z[i], end) - 1);
        high = fmaxf(high, fmaxf(rays->z[i], end) + 1);
    }
    peer_world same = {.walls = set->walls};
    float *bottom = scope_floats(&set->open->memory, same.walls.count),
          *top = scope_floats(&set->open->memory, same.walls.count);
    for (size_t i = 0; i < same.walls.count; i++) {
        bottom[i] = fminf(fmaxf(same.walls.bottom ? same.walls.bottom[i] : low, low), high);
        top[i] = fminf(fmaxf(same.walls.top ? same.walls.top[i] : high, low), high);
    }
    same.walls.bottom = bottom;
    same.walls.top = top;
    peer_cast_add(set->open, "embree", &same, ours);
}

static void measure_rays(const fixture *set, map_role role, const load *kind) {
    own_cast *ours = fixture_cast(set, kind);
    segcast_rays *rays = &ours->rays;
    rays->z = eyes_at(set, role, rays->count, rays->x, rays->y, 1);
    if (rays->dx == NULL) {
        rays->end_z = eyes_at(set, role, rays->count, rays->end_x, rays->end_y, 2);
    } else {
        float *dz = scope_floats(&set->open->memory, rays->count);
        world_random random = {3};
        for (size_t i = 0; i < rays->count; i++) {
            dz[i] = world_random_between(&random, -steepest, steepest) *
                    hypotf(rays->dx[i], rays->dy[i]);
        }
        rays->dz = dz;
    }
    own_add(set->open, "segcast", ours);
    against_embree(set, ours);
}

static void measure_crowd(const fixture *set, map_role role) {
    segcast_agents crowd = fixture_crowd(set, CROWD_SIZE, INFINITY);
    crowd.z = eyes_at(set, role, crowd.count, crowd.x, crowd.y, 1);
    own_matrix *matrix =
        own_matrix_make(set->open, own_scene(set->open, &set->walls), &crowd, NULL);
    own_cast *pairs = pairs_add_matrix(set->open, matrix);
    cell_record(set->open, "pairs", (double)pairs->rays.count);
    own_add(set->open, "batch", pairs);
    against_embree(set, pairs);
}

void run_heights(result_table *results) {
    static const map_role roles[] = {SMALL_GAME_MAP, LARGE_GAME_MAP, CITY_GRID};
    const bool is_crowd = results->work->parameter != 0;
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        const recipe level = recipe_map(results->chosen, roles[i]);
        for (size_t kind = is_crowd ? WORLD_SIGHT : 0; kind < LOAD_COUNT; kind++) {
            fixture set;
            if (!fixture_open(&set, results, &level, standard_loads[kind].name)) {
                continue;
            }
            add_heights(&set, &level, roles[i]);
            if (is_crowd) {
                measure_crowd(&set, roles[i]);
            } else {
                measure_rays(&set, roles[i], &standard_loads[kind]);
            }
            cell_close(set.open);
        }
    }
}
