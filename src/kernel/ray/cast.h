/* A wave against a world: flat segments, then each grid of the scene that its rays may reach. */
#ifndef SEGCAST_KERNEL_RAY_CAST_H
#define SEGCAST_KERNEL_RAY_CAST_H

#include "kernel/ray/flat.h"
#include "kernel/ray/sweep.h"

/* What the kernels keep in a wave's working memory while they cast. */
typedef struct cast_memory {
    active_rays live;
    union {
        scans scan;
        flat_leaf leaf;
        uint32_t others[SC_WAVE + SC_PAD];
    } step;
    SC_ALIGNED uint32_t slots[SC_WAVE + SC_PAD];
} cast_memory;

_Static_assert(sizeof(cast_memory) <= SC_KERNEL_BYTES, "it lies in the wave's working memory");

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

static SC_NOINLINE void cast_grid(caster *cast, const sc_grid *grid, uint32_t *slots,
                                  size_t count) {
    const sc_wave *wave = cast->wave;
    cast_memory *memory = wave->work;
    if (count >= SC_FEW && wave->max_radius > 0) {
        size_t thin = thin_first(wave, slots, count);
        sweep(cast, grid, &memory->live, &memory->step.scan, slots + thin, count - thin);
        count = thin;
    }
    if (count >= SC_FEW) {
        walk(cast, grid, &memory->live, slots, count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (sc_wave_radius(wave, slots[i]) > 0) {
            sweep_solo(cast, grid, slots[i]);
        } else {
            walk_solo(cast, grid, slots[i]);
        }
    }
}

/* Reorders the slots, but keeps them all. */
static void cast_node(caster *cast, const sc_node *nodes, uint32_t node, uint32_t *slots,
                      size_t count, uint32_t *others) {
    if (nodes[node].second == 0) {
        cast_grid(cast, &nodes[node].grid, slots, count);
        return;
    }
    const uint32_t children[2] = {node + 1, nodes[node].second};
    for (size_t i = 0; i < 2; i++) {
        size_t reaching = cull(cast->wave, slots, count, nodes[children[i]].grid.frame.box, others);
        if (reaching > 0) {
            cast_node(cast, nodes, children[i], slots, reaching, others);
        }
    }
}

static SC_NOINLINE void cast_world(caster *cast) {
    const sc_world *world = cast->world;
    const sc_wave *wave = cast->wave;
    cast_memory *memory = wave->work;
    const bool few = wave->count < SC_FEW;
    uint32_t few_slots[2][SC_FEW + V_LANES];
    uint32_t *slots = few ? few_slots[0] : memory->slots,
             *others = few ? few_slots[1] : memory->step.others;
    list_slots(wave, slots);
    for (uint32_t i = 0; (wave->scope & SC_IN_FLAT) && i < world->flat_count; i++) {
        if (few) {
            cast_flat_solo(cast, &world->flat[i]);
        } else {
            cast_flat(cast, &world->flat[i], &memory->live, &memory->step.leaf, slots);
        }
    }
    for (uint32_t i = 0; world->scene && i < world->scene->index_count; i++) {
        const sc_index *index = &world->scene->indexes[i];
        if (index->bvh.count > 0 && (index->kind & wave->scope)) {
            cast->set = index->set;
            cast_node(cast, index->bvh.nodes, 0, slots, wave->count, others);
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
