/* Batch predicates, in float with an error bound. Unsure lanes go to the reference. */
#ifndef SEGCAST_KERNEL_CAST_PREDICATES_H
#define SEGCAST_KERNEL_CAST_PREDICATES_H

#include "engine/predicates.h"
#include "kernel/vector.h"

typedef struct v_sides {
    vm front, behind; /* a lane in neither is unsure */
} v_sides;

/* Each product carries three roundings of 2^-24; the constant covers underflow. */
SC_INLINE v_sides sides_of(vf_line line, vf x, vf y) {
    vf left = vf_mul(vf_sub(x, line.ax), vf_sub(line.by, line.ay));
    vf right = vf_mul(vf_sub(y, line.ay), vf_sub(line.bx, line.ax));
    vf error = vf_fma(vf_add(vf_abs(left), vf_abs(right)), vf_splat(0x1p-21F), vf_splat(0x1p-120F));
    return (v_sides){vf_lt(error, vf_sub(left, right)), vf_lt(error, vf_sub(right, left))};
}

typedef struct truth {
    vm yes, no;
} truth;

SC_INLINE truth straddles(vf_line line, vf_line segment) {
    v_sides a = sides_of(line, segment.ax, segment.ay), b = sides_of(line, segment.bx, segment.by);
    return (truth){vm_or(vm_and(a.front, b.behind), vm_and(a.behind, b.front)),
                   vm_or(vm_and(a.front, b.front), vm_and(a.behind, b.behind))};
}

SC_INLINE vf_line strip_lines(const sc_line_columns *lines, size_t i) {
    return (vf_line){vf_load(lines->value[0] + i), vf_load(lines->value[1] + i),
                     vf_load(lines->value[2] + i), vf_load(lines->value[3] + i)};
}

static void decide_strip(sc_predicates *strip) {
    for (size_t i = 0; i < strip->count; i += V_LANES) {
        vf_line first = strip_lines(&strip->first, i), second = strip_lines(&strip->second, i);
        vi answer;
        vm sure;
        if (strip->kind == SC_SIDE) {
            v_sides side = sides_of(first, second.ax, second.ay);
            answer = vi_sub(vi_of_mask(side.behind), vi_of_mask(side.front));
            sure = vm_or(side.front, side.behind);
        } else {
            truth meets = straddles(first, second);
            if (strip->kind == SC_SEGMENTS_MEET) {
                truth other = straddles(second, first);
                meets = (truth){vm_and(meets.yes, other.yes), vm_or(meets.no, other.no)};
            }
            answer = vi_only(meets.yes, vi_splat(1));
            sure = vm_or(meets.yes, meets.no);
        }
        vi_store(strip->answer + i, answer);
        for (lane_mask unsure = ~vm_bits(sure) & v_live(strip->count - i); unsure != 0;
             unsure &= unsure - 1) {
            sc_decide_exactly(strip, i + sc_lowest_bit(unsure));
        }
    }
}

const sc_predicate_kernels SC_KERNELS(BACKEND, PREDICATE) = {decide_strip};

#endif
