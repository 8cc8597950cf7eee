/* Only the speed depends on a crowd's order, so rounding does no harm here. */
#include "query/sight/crowd.h"

enum {
    CURVE_BITS = 15, /* on each axis */
    MAX_RADIX = 64,
    FEW = 8,      /* share a group, in any order */
    MAX_ZOOMS = 1 /* onto agents that share a cell of the curve */
};

static uint32_t spread_bits(uint32_t value) {
    value = (value | value << 8) & 0x00FF00FFU;
    value = (value | value << 4) & 0x0F0F0F0FU;
    value = (value | value << 2) & 0x33333333U;
    return (value | value << 1) & 0x55555555U;
}

/* How far along a Hilbert curve the cell x | y << 16 lies. It has no branch, so that compilers turn
 * a loop over it into vector code. */
static inline uint32_t along_curve(uint32_t cell) {
    uint16_t x = (uint16_t)cell, y = (uint16_t)(cell >> 16), high = 0, low = 0;
    _Static_assert(CURVE_BITS % 5 == 0, "the loops below are unrolled in fives");
    SC_UNROLL
    for (int outer = CURVE_BITS - 5; outer >= 0; outer -= 5) {
        SC_UNROLL
        for (int inner = 4; inner >= 0; inner--) {
            const uint16_t bit = (uint16_t)(1U << (outer + inner));
            const uint16_t right = x & bit ? UINT16_MAX : 0, below = y & bit ? 0 : UINT16_MAX;
            const uint16_t change = (uint16_t)(((x ^ y) ^ right) & below);
            high |= x & bit;
            low |= (x ^ y) & bit;
            x ^= change;
            y ^= change;
        }
    }
    return spread_bits(high) << 1 | spread_bits(low);
}

/* Returns false if all the agents stand on one spot. */
static bool find_keys(const segcast_agents *agents, const uint32_t *order, uint32_t *keys,
                      size_t count) {
    const sc_column x = SC_COLUMN(agents, x), y = SC_COLUMN(agents, y);
    sc_box box = sc_empty_box();
    for (size_t i = 0; i < count; i++) {
        const float at_x = sc_get_float(x, order[i]), at_y = sc_get_float(y, order[i]);
        box = sc_box_union(box, (sc_box){at_x, at_y, at_x, at_y});
    }
    const float side = sc_maxf(box.high_x - box.low_x, box.high_y - box.low_y);
    if (side < 0x1p-100F) {
        return false;
    }
    const float scale = ((1 << CURVE_BITS) - 1) / side;
    for (size_t i = 0; i < count; i++) {
        keys[i] = (uint32_t)(int32_t)((sc_get_float(x, order[i]) - box.low_x) * scale) |
                  (uint32_t)(int32_t)((sc_get_float(y, order[i]) - box.low_y) * scale) << 16;
    }
    for (size_t i = 0; i < count; i++) {
        keys[i] = along_curve(keys[i]);
    }
    return true;
}

static void swap_agents(uint32_t *order, uint32_t *keys, size_t first, size_t second) {
    const uint32_t agent = order[first], key = keys[first];
    order[first] = order[second], keys[first] = keys[second];
    order[second] = agent, keys[second] = key;
}

/* One pass of a radix sort in place. Each swap puts one agent in its bucket for good, and the next
 * swap does not wait for it. */
static SC_NOINLINE void distribute(uint32_t *order, uint32_t *keys, size_t count, int shift,
                                   uint32_t radix, uint32_t *ends) {
    uint32_t next[MAX_RADIX];
    memset(ends, 0, radix * sizeof *ends);
    for (size_t i = 0; i < count; i++) {
        ends[keys[i] >> shift & (radix - 1)]++;
    }
    for (uint32_t digit = 0, total = 0; digit < radix; digit++) {
        next[digit] = total;
        ends[digit] = total += ends[digit];
    }
    for (size_t placed = 0; placed < count;) {
        for (size_t digit = 0; digit < radix; digit++) {
            const size_t first = next[digit], end = ends[digit];
            for (size_t i = first; i < end; i++) {
                swap_agents(order, keys, i, next[keys[i] >> shift & (radix - 1)]++);
            }
            placed += end - first;
        }
    }
}

/* The keys agree above their lowest `bits`. Fewer agents get a smaller digit. */
static void sort_by_keys(const segcast_agents *agents, uint32_t *order, uint32_t *keys,
                         size_t count, int bits, int zooms) {
    if (bits > 0) {
        int digit_bits = count > (size_t)FEW * 16 ? 6 : 4;
        digit_bits = digit_bits < bits ? digit_bits : bits;
        uint32_t ends[MAX_RADIX];
        distribute(order, keys, count, bits - digit_bits, 1U << digit_bits, ends);
        for (size_t digit = 0, first = 0; digit < 1U << digit_bits; first = ends[digit++]) {
            if (ends[digit] - first > (size_t)2 * FEW) {
                sort_by_keys(agents, order + first, keys + first, ends[digit] - first,
                             bits - digit_bits, zooms);
            }
        }
    } else if (zooms <= MAX_ZOOMS && find_keys(agents, order, keys, count)) {
        sort_by_keys(agents, order, keys, count, 2 * CURVE_BITS, zooms + 1);
    }
}

sc_crowd sc_sort_crowd(const segcast_agents *agents, size_t first, size_t end, bool all_good,
                       uint32_t *order, uint32_t *keys) {
    size_t count = 0;
    for (size_t agent = first; agent < end; agent++) {
        order[count] = (uint32_t)agent;
        count += all_good || sc_agent_is_good(agents, agent);
    }
    if (count > SC_CROWD_LEAF) {
        sort_by_keys(agents, order, keys, count, 0, 0);
    }
    return (sc_crowd){.agents = agents, .count = count, .order = order};
}

void sc_box_crowd(sc_crowd *crowd, sc_box *room, uint32_t *layers) {
    const segcast_agents agents = *crowd->agents;
    size_t count = 0;
    for (size_t first = 0; first < crowd->count; first += SC_CROWD_LEAF) {
        sc_box box = sc_empty_box();
        for (size_t rank = first; rank < sc_minz(first + SC_CROWD_LEAF, crowd->count); rank++) {
            box = sc_box_union(box, sc_target_box(sc_read_target(&agents, crowd->order[rank])));
        }
        room[count++] = box;
    }
    crowd->layers = layers ? memset(layers, 0, count * sizeof *layers) : NULL;
    for (size_t rank = 0; layers && rank < crowd->count; rank++) {
        layers[rank / SC_CROWD_LEAF] |= sc_target_layers(&agents, crowd->order[rank]);
    }
    crowd->boxes[0] = room;
    for (crowd->levels = 1; count > 1; count = ((count - 1) >> SC_CROWD_FAN_BITS) + 1) {
        sc_box *above = crowd->boxes[crowd->levels++] = room + count;
        for (size_t i = 0; i < count; i++) {
            sc_box *parent = &above[i >> SC_CROWD_FAN_BITS];
            *parent = i % (1 << SC_CROWD_FAN_BITS) == 0 ? room[i] : sc_box_union(*parent, room[i]);
        }
        room = above;
    }
}

/* A box above the leaves is tested when the search comes to its first leaf. */
size_t sc_next_crowd_leaf(const sc_crowd *crowd, size_t rank, sc_box box) {
    size_t leaf = (rank + SC_CROWD_LEAF - 1) / SC_CROWD_LEAF;
    while (leaf * SC_CROWD_LEAF < crowd->count) {
        size_t skipped = 0;
        for (size_t level = 0, span = 1; level < crowd->levels && (leaf & (span - 1)) == 0;
             level++, span <<= SC_CROWD_FAN_BITS) {
            if (sc_boxes_meet(crowd->boxes[level][leaf >> level * SC_CROWD_FAN_BITS], box)) {
                break;
            }
            skipped = span;
        }
        if (skipped == 0) {
            return leaf * SC_CROWD_LEAF;
        }
        leaf += skipped;
    }
    return crowd->count;
}

/* A float's bits rise nearly as its logarithm does. */
float sc_crowd_leaf_size(const sc_crowd *crowd) {
    uint64_t sum = 0, count = 0;
    for (size_t leaf = 0; leaf * SC_CROWD_LEAF < crowd->count; leaf++) {
        const sc_box box = crowd->boxes[0][leaf];
        const float side = sc_maxf(box.high_x - box.low_x, box.high_y - box.low_y);
        sum += side > 0 ? sc_float_bits(side) : 0;
        count += side > 0;
    }
    return count > 0 ? sc_bits_float((uint32_t)(sum / count)) : 0;
}
