/* Marks the targets that stand in a wedge, within the triangle that it has entered. */
#ifndef SEGCAST_KERNEL_SIGHT_MARK_H
#define SEGCAST_KERNEL_SIGHT_MARK_H

#include "kernel/sight/targets.h"
#include "kernel/wedge/walk.h"

/* With e = 2^-24, a unit direction is off by 2 e on each axis, and a target's offset by e. So their
 * cross product is off by less than 6 e of the offset's taxicab length. The floor covers underflow.
 */
#define MARK_ERROR 0x1p-21F
#define MARK_FLOOR 0x1p-120F

/* The bounds of a pass's wedges, as directions whose taxicab length is at most 1. */
enum { RIGHT_X, RIGHT_Y, LEFT_X, LEFT_Y, DIRECTION_COLUMNS };

SC_INLINE void store_direction(uint32_t *to_x, uint32_t *to_y, vf x, vf y) {
    const vf scale = vf_div(vf_splat(1), vf_max(vf_add(vf_abs(x), vf_abs(y)), vf_splat(FLT_MIN)));
    vf_store(to_x, vf_mul(x, scale));
    vf_store(to_y, vf_mul(y, scale));
}

/* Uses the walk's `step` columns, which are free during a visit. */
SC_INLINE void find_directions(sc_walk *walk, const sc_wedges *wedges) {
    _Static_assert(DIRECTION_COLUMNS <= sizeof walk->step / sizeof *walk->step, "too few columns");
    for (size_t i = 0; i < wedges->count; i += V_LANES) {
        const v_wedge wedge = load_wedges(wedges, i);
        const vf_line eye = gather_eyes(walk, wedges->observer + i);
        store_direction(walk->step[RIGHT_X] + i, walk->step[RIGHT_Y] + i,
                        vf_sub(wedge.right_x, eye.ax), vf_sub(wedge.right_y, eye.ay));
        store_direction(walk->step[LEFT_X] + i, walk->step[LEFT_Y] + i,
                        vf_sub(wedge.left_x, eye.ax), vf_sub(wedge.left_y, eye.ay));
    }
}

SC_INLINE vf splat_direction(const sc_walk *walk, size_t column, size_t at) {
    return vi_as_float(vi_splat(walk->step[column][at]));
}

/* An eye's reach is above its range by less than 2^-17 of the square, and by 2^-100. */
SC_INLINE vi surely_in_range(vf distance2, vf reach2) {
    return vf_lt(vf_fma(distance2, vf_splat(1 + 0x1p-16F), vf_splat(0x1p-98F)), reach2);
}

typedef enum mark_kind { MARK_UNRANGED, MARK_RANGED, MARK_BODIES } mark_kind;

/* The mark of one group by one wedge. A point in the closed wedge is on the inner side of both its
 * bounds, or on one; a body has such a point only if its centre is within reach of both. */
SC_INLINE uint32_t mark_of(const sc_target_block *block, size_t group, const sc_walk *walk,
                           const sc_wedges *wedges, size_t at, mark_kind kind) {
    const sc_eye *eye = &walk->eyes[wedges->observer[at]];
    const uint32_t link = wedges->link[at];
    uint32_t maybe = 0, inside = 0;
    SC_UNROLL
    for (size_t lane = 0; lane < SC_GROUP; lane += V_LANES) {
        const size_t place = group * SC_GROUP + lane;
        const vf x = vf_load(block->x + place), y = vf_load(block->y + place);
        const vf dx = vf_sub(x, vf_splat(eye->x)), dy = vf_sub(y, vf_splat(eye->y));
        const vf depth = vf_min(vf_sub(vf_mul(splat_direction(walk, RIGHT_X, at), dy),
                                       vf_mul(splat_direction(walk, RIGHT_Y, at), dx)),
                                vf_sub(vf_mul(splat_direction(walk, LEFT_Y, at), dx),
                                       vf_mul(splat_direction(walk, LEFT_X, at), dy)));
        const vf error =
            vf_fma(vf_add(vf_abs(dx), vf_abs(dy)), vf_splat(MARK_ERROR), vf_splat(MARK_FLOOR));
        vf most = vf_add(depth, error);
        if (kind == MARK_BODIES) {
            most = vf_add(most, side_point_reach(x, y, vf_load(block->radius + place)));
        }
        vi may = vi_eq(vi_load(block->triangle + place), vi_splat(sc_link_triangle(link)));
        vi sure = vf_lt(error, depth);
        may = vi_and(may, vf_le(vf_splat(0), most));
        if (kind == MARK_RANGED) {
            const vf distance2 = vf_fma(dx, dx, vf_mul(dy, dy)), reach2 = vf_splat(eye->reach2);
            may = vi_and(may, vf_le(distance2, reach2));
            sure = vi_and(sure, surely_in_range(distance2, reach2));
        }
        maybe |= vi_bits(may) << lane;
        inside |= vi_bits(sure) << lane;
    }
    return maybe | (link & SC_LINK_CLUTTERED ? 0 : (inside & maybe) << SC_MARK_CLEAR);
}

/* A test is a wedge's index, a group, and the last group of that wedge's bucket. */
enum { TEST_GROUP = 10, TEST_LAST = 20, TEST_FIELD = (1 << TEST_GROUP) - 1 };

_Static_assert((int)SC_WALK_PASS <= TEST_FIELD && (int)SC_BLOCK_GROUPS <= TEST_FIELD,
               "a field of a test overflows");

/* Lists the first test of each wedge whose bucket has targets. */
SC_INLINE size_t list_tests(const sc_target_block *block, const sc_wedges *wedges,
                            uint32_t *tests) {
    _Static_assert(SC_GROUP == 1 << 3, "the shifts below divide by it");
    uint8_t occupied[SC_WALK_PASS / V_LANES];
    for (size_t i = 0; i < wedges->count; i += V_LANES) {
        uint32_t buckets[V_LANES];
        vi_store(buckets,
                 vi_and(vi_shr(vi_load(wedges->link + i), 2), vi_splat(block->bucket_mask)));
        const vi both = vi_gather(block->starts, buckets, sizeof *block->starts);
        const vi low = vi_and(both, vi_splat(0xFFFF)), high = vi_shr(both, 16);
        const vi first = sc_first_byte(1) == 1 ? low : high,
                 end = sc_first_byte(1) == 1 ? high : low;
        const vi last = vi_shr(vi_sub(end, vi_splat(1)), 3);
        vi_store(tests + i, vi_or(vi_or(vi_counting(i), vi_shl(vi_shr(first, 3), TEST_GROUP)),
                                  vi_shl(last, TEST_LAST)));
        occupied[i / V_LANES] = (uint8_t)(vi_bits(vi_gt(end, first)) & v_live(wedges->count - i));
    }
    size_t count = 0;
    for (size_t i = 0; i < wedges->count; i += V_LANES) {
        vi_store(tests + count, vi_pack(vi_load(tests + i), v_packing_of(occupied[i / V_LANES])));
        count += sc_lane_counts[occupied[i / V_LANES]];
    }
    return count;
}

/* Moves each test on to its next group, and drops those that have none. */
SC_INLINE size_t advance_tests(uint32_t *tests, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i += V_LANES) {
        const vi test = vi_load(tests + i);
        const vi group = vi_and(vi_shr(test, TEST_GROUP), vi_splat(TEST_FIELD));
        const uint32_t lanes = vi_bits(vi_gt(vi_shr(test, TEST_LAST), group)) & v_live(count - i);
        vi_store(tests + kept,
                 vi_pack(vi_add(test, vi_splat(1 << TEST_GROUP)), v_packing_of(lanes)));
        kept += sc_lane_counts[lanes];
    }
    return kept;
}

/* A round takes every listed wedge through one group. Marks are found in one loop and stored in
 * another, since some CPUs hold back every load until all earlier stores have their addresses. */
SC_INLINE void mark_in_wedges(sc_marks *marks, const sc_wedges *shared, mark_kind kind) {
    enum { TOGETHER = 4 };
    const sc_target_block block = *marks->block;
    const sc_wedges wedges = *shared;
    const sc_walk *walk = marks->walk;
    uint32_t tests[SC_WALK_PASS + SC_PAD];
    size_t count = list_tests(&block, &wedges, tests);
    if (count > 0) {
        find_directions(marks->walk, &wedges);
    }
    for (; count > 0; count = advance_tests(tests, count)) {
        uint32_t found[SC_WALK_PASS + TOGETHER];
        for (size_t i = 0; i < count; i++) {
            const uint32_t at = tests[i] & TEST_FIELD, group = tests[i] >> TEST_GROUP & TEST_FIELD;
            found[i] = mark_of(&block, group, walk, &wedges, at, kind) | group << 16 |
                       wedges.observer[at] << 26;
        }
        memset(found + count, 0, TOGETHER * sizeof *found);
        for (size_t first = 0; first < count; first += TOGETHER) {
            uint32_t words[TOGETHER];
            SC_UNROLL
            for (size_t i = 0; i < TOGETHER; i++) {
                words[i] = found[first + i];
            }
            SC_UNROLL
            for (size_t i = 0; i < TOGETHER; i++) {
                sc_mark(marks, words[i] >> 26, words[i] >> 16 & TEST_FIELD, words[i] & 0xFFFFU);
            }
        }
    }
}

static void mark_unranged(void *marks, const sc_wedges *wedges) {
    mark_in_wedges(marks, wedges, MARK_UNRANGED);
}

static void mark_ranged(void *marks, const sc_wedges *wedges) {
    mark_in_wedges(marks, wedges, MARK_RANGED);
}

static void mark_bodies(void *marks, const sc_wedges *wedges) {
    mark_in_wedges(marks, wedges, MARK_BODIES);
}

/* A triangle is convex, so an observer has a clear way to all of its own. */
static void mark_own_triangle(sc_marks *marks, size_t observer) {
    const sc_target_block *block = marks->block;
    const uint32_t triangle = marks->walk->start[observer];
    const bool cluttered = marks->walk->mesh->triangles[triangle].flags & SC_LINK_CLUTTERED;
    const uint16_t *run = block->starts + (triangle & block->bucket_mask);
    for (size_t group = run[0] / SC_GROUP; group * SC_GROUP < run[1]; group++) {
        uint32_t here = 0;
        for (size_t lane = 0; lane < SC_GROUP; lane += V_LANES) {
            const vi triangles = vi_load(block->triangle + group * SC_GROUP + lane);
            here |= vi_bits(vi_eq(triangles, vi_splat(triangle))) << lane;
        }
        sc_mark(marks, observer, group, here | (cluttered ? 0 : here << SC_MARK_CLEAR));
    }
}

static void mark_targets(sc_walk *walk, sc_marks *marks) {
    for (size_t observer = 0; observer < walk->observer_count; observer++) {
        mark_own_triangle(marks, observer);
    }
    walk->visit = walk->ranged ? mark_ranged : mark_unranged;
    walk->visit = marks->block->radius ? mark_bodies : walk->visit;
    walk_wedges(walk);
}

#endif
