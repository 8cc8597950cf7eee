/* A wave against a world: flat segments, then each grid of the scene that its rays may reach. */
#ifndef SEGCAST_KERNEL_RAY_CAST_H
#define SEGCAST_KERNEL_RAY_CAST_H

#include "kernel/ray/flat.h"
#include "kernel/ray/sweep.h"

/* Moves the rays that have no radius to the front, and returns their number. */
static size_t thin_first(const sc_wave *wave, uint32_t *slots, size_t count) {
    size_t thin = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = slots[i];
        if (wave->radius[slot] == 0) {
            slots[i] = slots[thin];
            slots[thin++] = slot;
        }
    }
    return thin;
}

SC_INLINE void cast_grid(caster *cast, const sc_grid *grid, uint32_t *slots, size_t count) {
    if (cast->wave->max_radius > 0) {
        size_t thin = thin_first(cast->wave, slots, count);
        sweep(cast, grid, slots + thin, count - thin);
        count = thin;
    }
    if (count >= SC_FEW) {
        walk(cast, grid, slots, count);
    } else {
        for (size_t i = 0; i < count; i++) {
            walk_solo(cast, grid, slots[i]);
        }
    }
}

/* Reorders the slots, but keeps them all. */
static void cast_node(caster *cast, const sc_node *nodes, uint32_t node, uint32_t *slots,
                      size_t count) {
    if (nodes[node].second == 0) {
        cast_grid(cast, &nodes[node].grid, slots, count);
        return;
    }
    const uint32_t children[2] = {node + 1, nodes[node].second};
    for (size_t i = 0; i < 2; i++) {
        size_t reaching = cull(cast->wave, slots, count, nodes[children[i]].grid.frame.box);
        if (reaching > 0) {
            cast_node(cast, nodes, children[i], slots, reaching);
        }
    }
}

static SC_NOINLINE void cast_world(caster *cast) {
    const sc_world *world = cast->world;
    const uint32_t scope = cast->wave->scope;
    for (uint32_t i = 0; (scope & SC_IN_FLAT) && i < world->flat_count; i++) {
        cast_flat(cast, &world->flat[i]);
    }
    if (world->scene) {
        SC_ALIGNED uint32_t slots[SC_WAVE + SC_PAD];
        list_slots(cast->wave, slots);
        for (uint32_t i = 0; i < world->scene->index_count; i++) {
            const sc_index *index = &world->scene->indexes[i];
            if (index->bvh.count > 0 && (index->kind & scope)) {
                cast->set = index->set;
                cast_node(cast, index->bvh.nodes, 0, slots, cast->wave->count);
            }
        }
    }
}

static void cast_wave(const sc_world *world, sc_wave *wave) {
    caster cast;
    cast.world = world;
    cast.wave = wave;
    cast.pair_count = 0;
    const segcast_scene *scene = world->scene;
    if (wave->count == 1 && wave->max_radius == 0 && sc_world_only_set(world) &&
        scene->indexes[0].bvh.count == 1 && (wave->scope & SC_IN_STILL)) {
        cast.set = &scene->still;
        walk_solo(&cast, &scene->indexes[0].bvh.nodes->grid, 0);
    } else if (wave->count > 0) {
        cast_world(&cast);
    }
}

#endif
