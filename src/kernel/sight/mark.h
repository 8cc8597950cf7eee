/* Marks the targets that stand in a wedge, within the triangle that it has entered. */
#ifndef SEGCAST_KERNEL_SIGHT_MARK_H
#define SEGCAST_KERNEL_SIGHT_MARK_H

#include "kernel/sight/targets.h"
#include "kernel/sight/wedge/walk.h"

/* With e = 2^-24, a unit direction is off by 2 e on each axis, and a target's offset by e. So their
 * cross product is off by less than 6 e of the offset's taxicab length. The floor covers underflow.
 */
#define MARK_ERROR 0x1p-21F
#define MARK_FLOOR 0x1p-120F

/* Each waiting wedge is tested against one group after another. These columns borrow the walk's
 * spare memory while that goes on. */
typedef struct mark_tests {
    /* By waiting wedge. Its own columns then hold its bounds as directions whose taxicab length is
     * at most 1, and its triangle in place of its link. */
    float x[SC_MARK_ROOM], y[SC_MARK_ROOM], reach2[SC_MARK_ROOM];
    /* By test, beside the spans: its wedge; and where its observer's marks start, below the bits of
     * the marks that it may make. */
    uint32_t wedge[SC_MARK_ROOM], row[SC_MARK_ROOM];
    uint32_t found[SC_MARK_ROOM];
} mark_tests;

SC_INLINE sc_wedges waiting_wedges(sc_mark_queue *queue) {
    return wedges_in(queue->wedges, SC_MARK_ROOM, 0, queue->count);
}

SC_INLINE void store_direction(float *to_x, float *to_y, vf x, vf y) {
    const vf scale = vf_div(vf_splat(1), vf_max(vf_add(vf_abs(x), vf_abs(y)), vf_splat(FLT_MIN)));
    vf_store(to_x, vf_mul(x, scale));
    vf_store(to_y, vf_mul(y, scale));
}

SC_INLINE void start_tests(mark_tests *to, const sc_marks *marks, const sc_wedges *wedges) {
    _Static_assert(SC_LINK_CLUTTERED == 1U << 30, "a shift below assumes it");
    const vi pitch = vi_splat((uint32_t)marks->pitch);
    for (size_t i = 0; i < wedges->count; i += V_LANES) {
        const v_wedge wedge = load_wedges(wedges, i);
        const vf_line eye = gather_eyes(marks->walk, wedges->observer + i);
        store_direction(wedges->right_x + i, wedges->right_y + i, vf_sub(wedge.right_x, eye.ax),
                        vf_sub(wedge.right_y, eye.ay));
        store_direction(wedges->left_x + i, wedges->left_y + i, vf_sub(wedge.left_x, eye.ax),
                        vf_sub(wedge.left_y, eye.ay));
        vi_store(wedges->link + i, vi_shr(vi_and(wedge.link, vi_splat(SC_LINK_ENTRY)), 2));
        vf_store(to->x + i, eye.ax);
        vf_store(to->y + i, eye.ay);
        vf_store(to->reach2 + i, eye.bx);
        const vm cluttered = vi_negative(vi_shl(wedge.link, 1));
        const vi allowed = vi_xor(vi_splat(0xFFFF0000U),
                                  vi_only(cluttered, vi_splat(UINT32_MAX << (16 + SC_MARK_CLEAR))));
        vi_store(to->wedge + i, vi_counting(i));
        vi_store(to->row + i, vi_or(vi_dot16(wedge.observer, pitch), allowed));
    }
}

/* An eye's reach is above its range by less than 2^-17 of the square, and by 2^-100. */
SC_INLINE vm surely_in_range(vf distance2, vf reach2) {
    return vf_lt(vf_fma(distance2, vf_splat(1 + 0x1p-16F), vf_splat(0x1p-98F)), reach2);
}

typedef enum mark_kind { MARK_UNRANGED, MARK_RANGED, MARK_BODIES } mark_kind;

/* The mark of the group at `place` by one wedge, clutter aside. A point in the closed wedge is on
 * the inner side of both its bounds, or on one; a body has such a point only if its centre is
 * within reach of both. */
SC_INLINE uint32_t mark_of(const sc_target_block *block, size_t place, const sc_wedges *wedges,
                           const mark_tests *tests, size_t at, mark_kind kind) {
    uint32_t maybe = 0, inside = 0;
    SC_UNROLL
    for (size_t lane = 0; lane < SC_GROUP; lane += V_LANES, place += V_LANES) {
        const vf x = vf_load(block->x + place), y = vf_load(block->y + place);
        const vf dx = vf_sub(x, vf_splat(tests->x[at])), dy = vf_sub(y, vf_splat(tests->y[at]));
        const vf depth = vf_min(vf_sub(vf_mul(vf_splat(wedges->right_x[at]), dy),
                                       vf_mul(vf_splat(wedges->right_y[at]), dx)),
                                vf_sub(vf_mul(vf_splat(wedges->left_y[at]), dx),
                                       vf_mul(vf_splat(wedges->left_x[at]), dy)));
        const vf error =
            vf_fma(vf_add(vf_abs(dx), vf_abs(dy)), vf_splat(MARK_ERROR), vf_splat(MARK_FLOOR));
        vf most = vf_add(depth, error);
        if (kind == MARK_BODIES) {
            most = vf_add(most, body_reach(x, y, vf_load(block->radius + place)));
        }
        vm may = vi_eq(vi_load(block->triangle + place), vi_splat(wedges->link[at]));
        vm sure = vf_lt(error, depth);
        may = vm_and(may, vf_le(vf_splat(0), most));
        if (kind == MARK_RANGED) {
            const vf distance2 = vf_fma(dx, dx, vf_mul(dy, dy)),
                     reach2 = vf_splat(tests->reach2[at]);
            may = vm_and(may, vf_le(distance2, reach2));
            sure = vm_and(sure, surely_in_range(distance2, reach2));
        }
        maybe |= vm_bits(may) << lane;
        inside |= vm_bits(sure) << lane;
    }
    return maybe | inside << SC_MARK_CLEAR;
}

SC_INLINE uint32_t unfinished_spans(vi span) {
    return vm_bits(vi_gt(vi_shr(span, 16), vi_and(span, vi_splat(0xFFFF))));
}

/* Moves each test on to its next group, and drops those that have none. Turns `found` into a list
 * of the marks that are not 0, each above its index, and returns their number. */
SC_INLINE size_t advance_tests(mark_tests *tests, sc_mark_queue *queue) {
    _Static_assert(SC_GROUP == 1 << 3, "a shift below assumes it");
    const size_t count = queue->count;
    size_t kept = 0, marks = 0;
    for (size_t i = 0; i < count; i += V_LANES) {
        const vi span = vi_load(queue->span + i), row = vi_load(tests->row + i);
        const vi both = vi_load(tests->found + i), maybe = vi_and(both, vi_splat(UINT8_MAX));
        const vi mark = vi_and(both, vi_or(maybe, vi_shl(maybe, SC_MARK_CLEAR)));
        const vi index = vi_add(row, vi_shr(vi_and(span, vi_splat(0xFFFF)), 3));
        const vi next = vi_add(span, vi_splat(SC_GROUP)), wedge = vi_load(tests->wedge + i);
        const uint32_t used = v_live(count - i), going = unfinished_spans(next) & used;
        const uint32_t marked = vm_bits(vi_gt(maybe, vi_splat(0))) & used;
        marks = vi_append(tests->found, marks,
                          vi_and(index, vi_or(vi_shl(mark, 16), vi_splat(0xFFFF))), marked);
        const v_packing by = v_packing_of(going);
        vi_store(tests->wedge + kept, vi_pack(wedge, by));
        vi_store(tests->row + kept, vi_pack(row, by));
        vi_store(queue->span + kept, vi_pack(next, by));
        kept += v_count(going);
    }
    queue->count = kept;
    return marks;
}

/* Empties the queue. A round takes every wedge that is left through one group. */
SC_INLINE void mark_in_rounds(sc_marks *marks, mark_kind kind) {
    _Static_assert(sizeof(mark_tests) <= sizeof marks->walk->spare, "the tests do not fit");
    const sc_target_block block = *marks->block;
    sc_mark_queue *queue = marks->queue;
    const sc_wedges wedges = waiting_wedges(queue);
    mark_tests *tests = (void *)&marks->walk->spare;
    pad_wedges(&wedges);
    start_tests(tests, marks, &wedges);
    while (queue->count > 0) {
        for (size_t i = 0, count = queue->count; i < count; i++) {
            tests->found[i] =
                mark_of(&block, queue->span[i] & 0xFFFFU, &wedges, tests, tests->wedge[i], kind);
        }
        for (size_t i = 0, count = advance_tests(tests, queue); i < count; i++) {
            const uint32_t word = tests->found[i], index = word & 0xFFFFU;
            marks->rows[index] |= (uint16_t)(word >> 16);
            marks->marked[index / 32] |= 1U << index % 32;
        }
    }
}

static SC_NOINLINE void mark_waiting(sc_marks *marks) {
    if (marks->block->radius) {
        mark_in_rounds(marks, MARK_BODIES);
    } else if (marks->walk->ranged) {
        mark_in_rounds(marks, MARK_RANGED);
    } else {
        mark_in_rounds(marks, MARK_UNRANGED);
    }
}

/* Queues the wedges whose buckets have targets. */
static void queue_occupied(void *context, const sc_wedges *shared) {
    sc_marks *marks = context;
    const sc_wedges wedges = *shared;
    sc_mark_queue *queue = marks->queue;
    if (queue->count + wedges.count + SC_PAD > SC_MARK_ROOM) {
        mark_waiting(marks);
    }
    const uint16_t *starts = marks->block->starts;
    const vi bucket_mask = vi_splat(marks->block->bucket_mask);
    uint32_t *spans = marks->walk->spare.step[0];
    for (size_t i = 0; i < wedges.count; i += V_LANES) {
        uint32_t buckets[V_LANES];
        vi_store(buckets, vi_and(vi_shr(vi_load(wedges.link + i), 2), bucket_mask));
        const vi both = vi_gather(starts, buckets, sizeof *starts);
        vi_store(spans + i,
                 sc_first_byte(1) == 1 ? both : vi_or(vi_shl(both, 16), vi_shr(both, 16)));
    }
    sc_wedges waiting = waiting_wedges(queue);
    for (size_t i = 0; i < wedges.count; i += V_LANES) {
        const vi span = vi_load(spans + i);
        const uint32_t lanes = unfinished_spans(span) & v_live(wedges.count - i);
        vi_store_packed(queue->span + waiting.count, vi_and_not(span, vi_splat(SC_GROUP - 1)),
                        lanes);
        append_wedges(&waiting, load_wedges(&wedges, i), lanes);
    }
    queue->count = waiting.count;
}

/* A triangle is convex, so an observer has a clear way to all of one that holds it. */
static void mark_own_triangle(sc_marks *marks, size_t observer, uint32_t triangle) {
    const sc_target_block *block = marks->block;
    const bool cluttered = marks->walk->cluttered >> observer & 1;
    const uint16_t *run = block->starts + (triangle & block->bucket_mask);
    for (size_t group = run[0] / SC_GROUP; group * SC_GROUP < run[1]; group++) {
        uint32_t here = 0;
        for (size_t lane = 0; lane < SC_GROUP; lane += V_LANES) {
            const vi triangles = vi_load(block->triangle + group * SC_GROUP + lane);
            here |= vm_bits(vi_eq(triangles, vi_splat(triangle))) << lane;
        }
        sc_mark(marks, observer, group, here | (cluttered ? 0 : here << SC_MARK_CLEAR));
    }
}

static SC_NOINLINE void mark_fan(sc_marks *marks, size_t observer) {
    const sc_walk *walk = marks->walk;
    const sc_eye *eye = &walk->eyes[observer];
    uint32_t fan[SC_FAN];
    const size_t count = sc_triangles_at(walk->mesh, walk->start[observer], eye->x, eye->y, fan);
    for (size_t i = 0; i < count; i++) {
        mark_own_triangle(marks, observer, fan[i]);
    }
}

static void mark_targets(sc_walk *walk, sc_marks *marks) {
    for (size_t observer = 0; observer < walk->observer_count; observer++) {
        if (SC_RARELY(walk->on_wall >> observer & 1)) {
            mark_fan(marks, observer);
        } else {
            mark_own_triangle(marks, observer, walk->start[observer]);
        }
    }
    marks->queue->count = 0;
    walk->visit = queue_occupied;
    walk_wedges(walk);
    mark_waiting(marks);
}

#endif
