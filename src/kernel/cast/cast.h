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
    } step;
    SC_ALIGNED unsigned char by_slot[];
} cast_memory;

/* The columns by slot. SLOTS are those that may meet the index or node. SPARE is for those that may
 * not, and then for those that are not clear in the grid. */
enum { BY_SLOT_SLOTS, BY_SLOT_SPARE, BY_SLOT_BIAS, BY_SLOT_COLUMNS };

#define CAST_BYTES(capacity)                                                                       \
    (sizeof(cast_memory) + BY_SLOT_COLUMNS * SC_WAVE_COLUMN((capacity) + 1))

_Static_assert(CAST_BYTES(SC_WAVE) <= SC_KERNEL_BYTES &&
                   CAST_BYTES(SC_LONG_WAVE) <= SC_WORK_BYTES(SC_LONG_WAVE),
               "it lies in the wave's working memory");

SC_INLINE void *by_slot(const sc_wave *wave, size_t column) {
    return ((cast_memory *)wave->work)->by_slot + column * SC_WAVE_COLUMN(wave->count + 1);
}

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
        count = drop_clear(wave, grid, slots, count, by_slot(wave, BY_SLOT_SPARE));
        slots = by_slot(wave, BY_SLOT_SPARE);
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
        cast_alone(cast, grid, slots[i], 0);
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
        size_t reaching = cull(cast->wave, slots, count, nodes[children[i]].grid.frame.box,
                               by_slot(cast->wave, BY_SLOT_SPARE));
        if (reaching > 0) {
            cast_node(cast, nodes, children[i], slots, reaching);
        }
    }
}

static SC_NOINLINE void cast_together(const sc_world *world, sc_wave *wave) {
    cast_memory *memory = wave->work;
    caster *cast = &CASTER(world, wave, memory->pairs);
    uint32_t *slots = by_slot(wave, BY_SLOT_SLOTS);
    memory->active.bias = by_slot(wave, BY_SLOT_BIAS);
    const uint32_t heeded = wave->filtered ? union_of_masks(wave) : SEGCAST_ALL_LAYERS;
    for (uint32_t i = 0; (wave->scope & SC_IN_FLAT) && i < world->flat_count; i++) {
        list_slots(wave, slots);
        cast_flat(cast, &world->flat[i], &memory->active, &memory->step.leaf, slots);
    }
    for (uint32_t i = 0; world->scene && i < world->scene->index_count; i++) {
        const sc_index *index = &world->scene->indexes[i];
        if (!sc_index_counts(index, wave->scope, heeded, wave->absorbing)) {
            continue;
        }
        size_t count = wave->count;
        const uint32_t layers = sc_index_layers(index, wave->absorbing);
        if (wave->filtered && (heeded & ~layers) != 0) {
            count = list_slots_in_layers(wave, layers, slots);
        } else {
            list_slots(wave, slots);
        }
        cast->set = index->set;
        cast_node(cast, index->bvh.nodes, 0, slots, count);
    }
    if (wave->has_z) {
        sc_try_caps_from_start(world, wave);
    }
}

#endif
