/* Gives each stopped wedge's wall to the beams between its sides. */
#ifndef SEGCAST_KERNEL_VIEW_SCAN_ASSIGN_H
#define SEGCAST_KERNEL_VIEW_SCAN_ASSIGN_H

#include "engine/scan.h"
#include "kernel/sight/wedge/columns.h"

/* The bearing of a direction from a unit vector, to within 2^-21 turns. The arctangent is the
 * series of Abramowitz and Stegun, 4.4.49. */
SC_INLINE vf bearing_from(vf zero_x, vf zero_y, vf dx, vf dy) {
    static const float terms[] = {-0.0161657367F, 0.0429096138F, -0.0752896400F, 0.1065626393F,
                                  -0.1420889944F, 0.1999355085F, -0.3333314528F, 1};
    const vf zero = vf_splat(0);
    dx = vf_mul(dx, vf_splat(0x1p60F)), dy = vf_mul(dy, vf_splat(0x1p60F)); /* clear of underflow */
    const vf x = vf_fma(zero_x, dx, vf_mul(zero_y, dy));
    const vf y = vf_sub(vf_mul(zero_x, dy), vf_mul(zero_y, dx));
    const vf ratio = vf_div(vf_min(vf_abs(x), vf_abs(y)),
                            vf_max(vf_max(vf_abs(x), vf_abs(y)), vf_splat(FLT_MIN)));
    const vf square = vf_mul(ratio, ratio);
    vf sum = vf_splat(0.0028662257F);
    SC_UNROLL
    for (size_t i = 0; i < sizeof terms / sizeof *terms; i++) {
        sum = vf_fma(sum, square, vf_splat(terms[i]));
    }
    vf turns = vf_mul(sum, vf_mul(ratio, vf_splat(0.15915494F)));
    turns = vf_select(vf_lt(vf_abs(x), vf_abs(y)), vf_sub(vf_splat(0.25F), turns), turns);
    turns = vf_select(vf_lt(x, zero), vf_sub(vf_splat(0.5F), turns), turns);
    return vf_select(vf_lt(y, zero), vf_sub(vf_splat(1), turns), turns);
}

static void find_beam_bearings(const sc_fan *fan, float *bearings) {
    for (size_t i = 0; i < fan->count; i += V_LANES) {
        vf_store(bearings + i, bearing_from(vf_splat(fan->x[0]), vf_splat(fan->y[0]),
                                            vf_load(fan->x + i), vf_load(fan->y + i)));
    }
    bearings[0] = 0;
}

/* The number of beams up to each bearing. */
SC_INLINE vi count_beams(const sc_beam_walls *walls, vf bearing, vf beams_per_turn) {
    if (!walls->bearings) {
        const vf count = vf_fma(bearing, beams_per_turn, vf_splat(1 - walls->first));
        return vf_truncate(vf_min(vf_max(count, vf_splat(0)), vf_splat((float)walls->count)));
    }
    uint32_t probes[V_LANES];
    vi below = vi_splat(0);
    for (size_t left = walls->count; left > 1; left -= left / 2) {
        const vi middle = vi_add(below, vi_splat((uint32_t)(left / 2)));
        vi_store(probes, middle);
        below = vi_select(vf_le(vf_gather(walls->bearings, probes), bearing), middle, below);
    }
    vi_store(probes, below);
    return vi_sub(below, vf_le(vf_gather(walls->bearings, probes), bearing));
}

SC_INLINE void fill_beams(const sc_beam_walls *walls, const uint32_t *observers,
                          const uint32_t *segments, vi first, vi end, lane_mask lanes) {
    uint32_t firsts[V_LANES], counts[V_LANES];
    vi_store(firsts, first);
    vi_store(counts, vi_sub(end, first));
    for (lanes &= vi_bits(vi_gt(end, first)); lanes != 0; lanes &= lanes - 1) {
        const uint32_t lane = sc_lowest_bit(lanes);
        const vi wall = vi_splat(segments[lane]);
        uint32_t *to = walls->rows + observers[lane] * walls->pitch + firsts[lane];
        uint32_t left = counts[lane];
        for (; left > V_LANES; left -= V_LANES, to += V_LANES) {
            vi_store(to, wall);
        }
        vi_store(to, vi_select(vi_gt(vi_splat(left), vi_counting(0)), wall, vi_load(to)));
    }
}

/* A wedge is at most half a turn. So if its sides seem more than that apart, either it goes round
 * through the zero, or it is a sliver there whose sides the error has swapped. */
static void assign_beams(void *context, const sc_wedges *wedges, const uint32_t *segments) {
    _Static_assert(sizeof(sc_dial) == sizeof(sc_line), "a dial is read as a line");
    const sc_beam_walls *walls = context;
    const vf turn = vf_splat(1);
    for (size_t i = 0; i < wedges->count; i += V_LANES) {
        const v_wedge wedge = load_wedges(wedges, i);
        const uint32_t *observers = wedges->observer + i;
        const vf_line eye = gather_eyes(walls->walk, observers);
        const vf_line dial = vf_gather_lines((const void *)walls->dials, observers);
        const vf right = bearing_from(dial.ax, dial.ay, vf_sub(wedge.right_x, eye.ax),
                                      vf_sub(wedge.right_y, eye.ay));
        const vf left = bearing_from(dial.ax, dial.ay, vf_sub(wedge.left_x, eye.ax),
                                     vf_sub(wedge.left_y, eye.ay));
        const vf width = vf_sub(left, right);
        const vi wraps = vf_lt(width, vf_splat(-0.25F));
        const vi clear = vi_eq(vi_and(wedge.link, vi_splat(SC_LINK_CLUTTERED)), vi_splat(0));
        const lane_mask lanes =
            vi_bits(vi_and(clear, vf_lt(width, vf_splat(0.75F)))) & v_live(wedges->count - i);
        const vf from = vf_add(right, dial.bx), to = vf_sub(left, dial.bx);
        fill_beams(walls, observers, segments + i, count_beams(walls, from, dial.by),
                   count_beams(walls, vf_select(wraps, vf_add(to, turn), to), dial.by), lanes);
        if (vi_bits(wraps) & lanes) {
            fill_beams(walls, observers, segments + i,
                       count_beams(walls, vf_sub(from, turn), dial.by),
                       count_beams(walls, to, dial.by), vi_bits(wraps) & lanes);
        }
    }
}

#endif
