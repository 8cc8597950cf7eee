/* Rays one at a time against a world. */
#ifndef SEGCAST_KERNEL_CAST_SOLO_CAST_H
#define SEGCAST_KERNEL_CAST_SOLO_CAST_H

#include "index/clearance.h"
#include "kernel/cast/solo.h"
#include "kernel/cast/solo_flat.h"

/* Whether a grid's clearance shows at a glance that a ray meets nothing there. */
SC_INLINE bool is_clear_in(const sc_grid *grid, sc_line path, float radius) {
    const float length = sc_maxf(fabsf(path.bx - path.ax), fabsf(path.by - path.ay));
    return length * sc_clearance_scale(grid) <= SC_SHORT_CELLS && grid->clearance &&
           sc_clearance_clears(grid, path, radius);
}

SC_INLINE void walk_solo(soloist *solo, const sc_grid *grid, float from) {
    (grid->reach ? walk_solo_round : walk_solo_thin)(solo, grid, from);
}

static SC_NOINLINE void cast_slot(const sc_world *world, sc_wave *wave, uint32_t slot,
                                  const sc_set *set, const sc_grid *grid, float from) {
    const float radius = sc_wave_radius(wave, slot);
    if (wave->t[slot] < 0 || is_clear_in(grid, wave->path[slot], radius)) {
        return;
    }
    few_pairs pairs;
    caster cast = CASTER(world, wave, pairs);
    cast.set = set;
    if (SC_RARELY(!grid->raster)) {
        take_whole_grid(&cast, grid, slot);
    } else if (radius > 0) {
        sweep_solo(&cast, grid, slot);
    } else {
        const sc_ray whole = sc_wave_ray(world, wave, slot);
        sc_lone_ray ray = {whole.path, whole.mask,    whole.ignore,       whole.ignore2,
                           wave->goal, wave->t[slot], wave->segment[slot]};
        const bool plain = wave->goal != SC_EVERY && !heights_matter(&cast);
        soloist solo = {&ray, world, set, wave->filtered, plain, slot, &cast, NULL};
        walk_solo(&solo, grid, sc_maxf(from, sc_t_below(wave->from)));
        wave->t[slot] = ray.t;
        wave->segment[slot] = ray.segment;
    }
}

/* The first leaf of a tree from `node` on that a ray may reach, or the tree's count. The nodes' own
 * order needs no stack. */
static SC_NOINLINE uint32_t next_grid(const sc_bvh *tree, uint32_t node, const sc_line *path,
                                      float radius) {
    const sc_node *nodes = tree->nodes;
    for (; node < tree->count; node++) {
        if (vm_bits(may_reach_box(vf_splat_line(path), vf_splat(radius),
                                  nodes[node].grid.frame.box)) == 0) {
            while (nodes[node].second != 0) {
                node = nodes[node].second;
            }
        } else if (nodes[node].second == 0) {
            break;
        }
    }
    return node;
}

/* A tree of one grid needs no test. */
SC_INLINE bool find_grid(const sc_bvh *tree, uint32_t *node, const sc_line *path, float radius) {
    *node = tree->count > 1 ? next_grid(tree, *node, path, radius) : *node;
    return *node < tree->count;
}

static void cast_lone(const sc_world *world, sc_lone_ray *ray) {
    solo_room room;
    soloist solo = {ray,  world, NULL, (ray->mask & ray->ignore & ray->ignore2) != UINT32_MAX,
                    true, 0,     NULL, &room};
    const segcast_scene *scene = world->scene;
    for (const sc_index *index = scene->indexes, *end = index + scene->index_count; index < end;
         index++) {
        if (!sc_index_counts(index, SC_IN_ALL, ray->mask, false)) {
            continue;
        }
        solo.set = index->set;
        for (uint32_t node = 0; find_grid(&index->bvh, &node, &ray->path, 0); node++) {
            const sc_grid *grid = &index->bvh.nodes[node].grid;
            if (ray->t >= 0 && !is_clear_in(grid, ray->path, 0)) {
                walk_solo(&solo, grid, 0);
            }
        }
    }
}

static SC_NOINLINE void cast_one_by_one(const sc_world *world, sc_wave *wave) {
    for (uint32_t i = 0; (wave->scope & SC_IN_FLAT) && i < world->flat_count; i++) {
        cast_flat_solo(world, wave, &world->flat[i]);
    }
    for (uint32_t i = 0; world->scene && i < world->scene->index_count; i++) {
        const sc_index *index = &world->scene->indexes[i];
        for (uint32_t slot = 0; slot < wave->count; slot++) {
            if (!sc_index_counts(index, wave->scope,
                                 wave->filtered ? wave->mask[slot] : SEGCAST_ALL_LAYERS,
                                 wave->absorbing)) {
                continue;
            }
            for (uint32_t node = 0;
                 find_grid(&index->bvh, &node, wave->path + slot, sc_wave_radius(wave, slot));
                 node++) {
                cast_slot(world, wave, slot, index->set, &index->bvh.nodes[node].grid, 0);
            }
        }
    }
    if (wave->has_z) {
        sc_try_caps_from_start(world, wave);
    }
}

#endif
