/* Gives each stopped wedge's wall, as a target, to the beams between its sides. */
#ifndef SEGCAST_KERNEL_VIEW_SCAN_ASSIGN_H
#define SEGCAST_KERNEL_VIEW_SCAN_ASSIGN_H

#include "engine/scan.h"
#include "kernel/sight/wedge/columns.h"
#include "kernel/view/polygon/vertex.h"
#include "kernel/view/scan/keys.h"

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

static void find_beam_bearings(const sc_fan *fan, size_t zero, float *bearings) {
    for (size_t i = 0; i < fan->count; i += V_LANES) {
        vf_store(bearings + i, bearing_from(vf_splat(fan->x[zero]), vf_splat(fan->y[zero]),
                                            vf_load(fan->x + i), vf_load(fan->y + i)));
    }
    bearings[zero] = 0;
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
    return vi_sub(below, vi_of_mask(vf_le(vf_gather(walls->bearings, probes), bearing)));
}

/* The lines of some wedges' walls, as targets. */
typedef struct wedge_targets {
    double terms[2][V_LANES];
    const uint32_t *observers, *segments;
} wedge_targets;

/* A wedge's edge lies along its wall. Returns the lanes whose keys are precise, and those that have
 * no wall. */
SC_INLINE lane_mask find_wedge_targets(const sc_mesh *mesh, vi link, vf_line eye, vm has_wall,
                                       wedge_targets *found) {
    uint32_t rights[V_LANES], lefts[V_LANES];
    vi_store(rights, vi_only(has_wall, next_entries(link)));
    vi_store(lefts, vi_only(has_wall, previous_entries(link)));
    const vf_line right = vf_gather_lines((const void *)mesh->triangles, rights),
                  left = vf_gather_lines((const void *)mesh->triangles, lefts);
    lane_mask precise = ~vm_bits(has_wall);
    SC_UNROLL
    for (size_t half = 0; half < 2; half++) {
        const vd_offset w = vd_offset_of(eye.ax, eye.ay, right.ax, right.ay, half),
                        s = vd_offset_of(right.ax, right.ay, left.ax, left.ay, half);
        const key_scale scale = key_scale_of(w.x, w.y, s.x, s.y, rough_length(s.x, s.y));
        store_doubles(found->terms[0] + half * VD_LANES, vd_mul(s.y, scale.inverse));
        store_doubles(found->terms[1] + half * VD_LANES, vd_mul(s.x, scale.inverse));
        precise |= vdm_bits(scale.precise) << half * VD_LANES;
    }
    return precise;
}

/* Beams for whose targets there is no room stay unknown. */
SC_INLINE void fill_beams(const sc_beam_walls *walls, const wedge_targets *found, vi first, vi end,
                          lane_mask lanes) {
    sc_beam_targets *targets = walls->targets;
    size_t count = targets->count;
    uint32_t firsts[V_LANES], counts[V_LANES];
    vi_store(firsts, first);
    vi_store(counts, vi_sub(end, first));
    lanes = count + V_LANES <= SC_BEAM_TARGETS ? lanes & vm_bits(vi_gt(end, first)) : 0;
    for (; lanes != 0; lanes &= lanes - 1) {
        const uint32_t lane = sc_lowest_bit(lanes), wall = found->segments[lane];
        targets->terms[count][0] = found->terms[0][lane];
        targets->terms[count][1] = found->terms[1][lane];
        targets->wall[count] = wall;
        const vi target = vi_splat(wall == SEGCAST_NONE ? SC_NO_TARGET : (uint32_t)count);
        count += wall != SEGCAST_NONE;
        uint32_t *to = walls->rows + found->observers[lane] * walls->pitch + firsts[lane];
        uint32_t left = counts[lane];
        for (; left > V_LANES; left -= V_LANES, to += V_LANES) {
            vi_store(to, target);
        }
        vi_store(to, vi_select(vi_gt(vi_splat(left), vi_counting(0)), target, vi_load(to)));
    }
    targets->count = count;
}

/* A wedge is at most half a turn. So if its sides seem more than that apart, either it goes round
 * through the zero, or it is a sliver there whose sides the error has swapped. */
static void assign_beams(const sc_beam_walls *walls, const sc_wedges *wedges,
                         const uint32_t *segments) {
    _Static_assert(sizeof(sc_dial) == sizeof(sc_line), "a dial is read as a line");
    const vf turn = vf_splat(1);
    for (size_t i = 0; i < wedges->count; i += V_LANES) {
        const v_wedge wedge = load_wedges(wedges, i);
        const vm live = vi_gt(vi_splat((uint32_t)wedges->count), vi_counting(i));
        uint32_t observers[V_LANES]; /* The walk may have fewer lanes, and pad only those. */
        vi_store(observers, vi_only(live, vi_load(wedges->observer + i)));
        const vf_line eye = gather_eyes(walls->walk, observers);
        const vf_line dial = vf_gather_lines((const void *)walls->dials, observers);
        const vf right = bearing_from(dial.ax, dial.ay, vf_sub(wedge.right_x, eye.ax),
                                      vf_sub(wedge.right_y, eye.ay));
        const vf left = bearing_from(dial.ax, dial.ay, vf_sub(wedge.left_x, eye.ax),
                                     vf_sub(wedge.left_y, eye.ay));
        const vf width = vf_sub(left, right);
        const vm wraps = vf_lt(width, vf_splat(-0.25F));
        const vm clear = vi_eq(vi_and(wedge.link, vi_splat(walls->passed)), vi_splat(0));
        const vm has_wall = vm_and(live, vi_gt(vi_load(segments + i), vi_splat(SEGCAST_NONE)));
        wedge_targets found;
        found.observers = observers;
        found.segments = segments + i;
        const lane_mask lanes =
            vm_bits(vm_and(vm_and(live, clear), vf_lt(width, vf_splat(0.75F)))) &
            find_wedge_targets(walls->walk->mesh, wedge.link, eye, has_wall, &found);
        const vf from = vf_add(right, dial.bx), to = vf_sub(left, dial.bx);
        fill_beams(walls, &found, count_beams(walls, from, dial.by),
                   count_beams(walls, vf_select(wraps, vf_add(to, turn), to), dial.by), lanes);
        if (vm_bits(wraps) & lanes) {
            fill_beams(walls, &found, count_beams(walls, vf_sub(from, turn), dial.by),
                       count_beams(walls, to, dial.by), vm_bits(wraps) & lanes);
        }
    }
}

#endif
