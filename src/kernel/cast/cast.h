/* A wave against a world: flat segments, then each grid of the scene that its rays may reach. */
#ifndef SEGCAST_KERNEL_CAST_CAST_H
#define SEGCAST_KERNEL_CAST_CAST_H

#include "kernel/cast/flat.h"
#include "kernel/cast/sweep.h"

/* What the kernels keep in a wave's working memory while they cast. */
typedef struct cast_memory {
    active_rays active;
    SC_ALIGNED PAIR_COLUMNS(MAX_PAIRS) pairs;
    union {
        cursors cursor;
        flat_leaf leaf;
        uint32_t others[SC_WAVE + SC_PAD];
    } step;
    SC_ALIGNED uint32_t slots[SC_WAVE + SC_PAD]; /* those that may meet the index or node */
    uint32_t walking[SC_WAVE + SC_PAD]; /* of those, the ones that are not clear in the grid */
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
    if (count >= CLEARANCE_LEAST && grid->clearance) {
        count = drop_clear(wave, grid, slots, count, memory->walking);
        slots = memory->walking;
    }
    if (count >= SC_FEW && wave->max_radius > 0) {
        size_t thin = thin_first(wave, slots, count);
        sweep(cast, grid, &memory->active, &memory->step.cursor, slots + thin, count - thin);
        count = thin;
    }
    if (count >= SC_FEW) {
        walk(cast, grid, &memory->active, slots, count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        cast_grid_solo(cast, grid, slots[i]);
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

SC_INLINE bool is_in_scope(const sc_wave *wave, const sc_index *index, uint32_t mask) {
    return index->bvh.count > 0 && (index->kind & wave->scope) && (index->layers & mask);
}

static SC_NOINLINE void cast_together(const sc_world *world, sc_wave *wave) {
    cast_memory *memory = wave->work;
    caster *cast = &CASTER(world, wave, memory->pairs);
    uint32_t *slots = memory->slots;
    const uint32_t heeded = wave->filtered ? union_of_masks(wave) : SEGCAST_ALL_LAYERS;
    for (uint32_t i = 0; (wave->scope & SC_IN_FLAT) && i < world->flat_count; i++) {
        list_slots(wave, slots);
        cast_flat(cast, &world->flat[i], &memory->active, &memory->step.leaf, slots);
    }
    for (uint32_t i = 0; world->scene && i < world->scene->index_count; i++) {
        const sc_index *index = &world->scene->indexes[i];
        if (!is_in_scope(wave, index, heeded)) {
            continue;
        }
        size_t count = wave->count;
        if (wave->filtered && (heeded & ~index->layers) != 0) {
            count = list_slots_in_layers(wave, index->layers, slots);
        } else {
            list_slots(wave, slots);
        }
        cast->set = index->set;
        cast_node(cast, index->bvh.nodes, 0, slots, count, memory->step.others);
    }
}

/* One ray through a tree, in the nodes' own order, which needs no stack. */
static SC_NOINLINE void cast_tree_solo(caster *cast, const sc_bvh *tree, uint32_t slot) {
    const sc_wave *wave = cast->wave;
    const sc_node *nodes = tree->nodes;
    for (uint32_t node = 0; node < tree->count; node++) {
        if (vm_bits(may_reach_box(vf_splat_line(wave->path + slot),
                                  vf_splat(sc_wave_radius(wave, slot)),
                                  nodes[node].grid.frame.box)) == 0) {
            while (nodes[node].second != 0) {
                node = nodes[node].second;
            }
        } else if (nodes[node].second == 0) {
            cast_grid_solo(cast, &nodes[node].grid, slot);
        }
    }
}

/* For the `lone` ray of a wave, the commonest walk is inlined. */
SC_INLINE void cast_scene_solo(caster *cast, const segcast_scene *scene, uint32_t slot, bool lone) {
    const sc_wave *wave = cast->wave;
    const uint32_t mask = wave->filtered ? wave->mask[slot] : SEGCAST_ALL_LAYERS;
    for (const sc_index *index = scene->indexes, *end = index + scene->index_count; index < end;
         index++) {
        if (is_in_scope(wave, index, mask)) {
            cast->set = index->set;
            const sc_grid *grid = &index->bvh.nodes->grid;
            if (lone && index->bvh.count == 1 && !grid->reach && wave->max_radius == 0 &&
                wave->t[0] >= 0) {
                start_walk(cast, grid, 0, false);
            } else if (index->bvh.count == 1) {
                cast_grid_solo(cast, grid, slot);
            } else {
                cast_tree_solo(cast, &index->bvh, slot);
            }
        }
    }
}

static SC_NOINLINE void cast_one_by_one(caster *cast) {
    const sc_world *world = cast->world;
    const sc_wave *wave = cast->wave;
    for (uint32_t i = 0; (wave->scope & SC_IN_FLAT) && i < world->flat_count; i++) {
        cast_flat_solo(cast, &world->flat[i]);
    }
    for (uint32_t slot = 0; world->scene && slot < wave->count; slot++) {
        cast_scene_solo(cast, world->scene, slot, false);
    }
}

/* The pairs are few, to keep the stack of one-ray calls small. */
typedef PAIR_COLUMNS(3 * SC_BLOCK) few_pairs;

static SC_NOINLINE void cast_with_heights(const sc_world *world, sc_wave *wave) {
    if (wave->count >= SC_FEW) {
        cast_together(world, wave);
    } else {
        few_pairs pairs;
        cast_one_by_one(&CASTER(world, wave, pairs));
    }
    sc_try_caps_from_start(world, wave);
}

static void cast_wave(const sc_world *world, sc_wave *wave) {
    if (wave->has_z) {
        cast_with_heights(world, wave);
        return;
    }
    if (wave->count >= SC_FEW) {
        cast_together(world, wave);
        return;
    }
    few_pairs pairs;
    caster cast = CASTER(world, wave, pairs);
    if (wave->count == 1 && world->flat_count == 0) {
        cast_scene_solo(&cast, world->scene, 0, true);
    } else {
        cast_one_by_one(&cast);
    }
}

#endif
