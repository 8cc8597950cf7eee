/* Reads a vector of the caller's segments, for all the fans that are to meet them. */
#ifndef SEGCAST_KERNEL_VIEW_SCAN_SEGMENTS_H
#define SEGCAST_KERNEL_VIEW_SCAN_SEGMENTS_H

#include "kernel/view/scan/keys.h"

typedef struct fan_segments {
    vf_line line;
    vf radius, bottom, top;
    vf extent; /* from its start on either axis, with some to spare */
    vi id, layers;
    vd x[2], y[2], sx[2], sy[2], length[2];
    lane_mask round, points, one_sided;
} fan_segments;

static SC_NOINLINE vi gather_lanes(sc_column column, const uint32_t *at) {
    return vi_gather(column.base, at, column.step);
}

SC_INLINE vi word_lanes_or(sc_column column, const uint32_t *at, uint32_t otherwise) {
    if (!column.base) {
        return vi_splat(otherwise);
    }
    return column.step == sizeof(uint32_t) && at[V_LANES - 1] == at[0] + V_LANES - 1
               ? vi_load(column.base + at[0] * sizeof(uint32_t))
               : gather_lanes(column, at);
}

SC_INLINE vf float_lanes_or(sc_column column, const uint32_t *at, float otherwise) {
    return vi_as_float(word_lanes_or(column, at, sc_float_bits(otherwise)));
}

/* Spare lanes and seams are in no layer. */
SC_INLINE void read_fan_segments(fan_segments *to, const segcast_segments *given, size_t first) {
    uint32_t at[V_LANES];
    lane_mask live = v_live(given->count - first);
    vi_store(at, vi_select(vm_of_bits(live), vi_counting(first), vi_splat((uint32_t)first)));
    to->one_sided = 0;
    for (size_t lane = 0; (given->one_sided || given->solid) && lane < V_LANES; lane++) {
        const uint32_t flags = sc_read_flags(given, at[lane]);
        to->one_sided |= (lane_mask)((flags & SC_ONE_SIDED) != 0) << lane;
        live &= ~((lane_mask)((flags & SC_OFF) != 0) << lane);
    }
    const vf_line line = to->line = (vf_line){
        float_lanes_or(SC_COLUMN(given, ax), at, 0), float_lanes_or(SC_COLUMN(given, ay), at, 0),
        float_lanes_or(SC_COLUMN(given, bx), at, 0), float_lanes_or(SC_COLUMN(given, by), at, 0)};
    to->radius = float_lanes_or(SC_COLUMN(given, radius), at, 0);
    to->bottom = float_lanes_or(SC_COLUMN(given, bottom), at, -INFINITY);
    to->top = float_lanes_or(SC_COLUMN(given, top), at, INFINITY);
    to->id = word_lanes_or(SC_COLUMN(given, id), at, SEGCAST_NONE);
    to->layers =
        vi_only(vm_of_bits(live), word_lanes_or(SC_COLUMN(given, layers), at, SEGCAST_ALL_LAYERS));
    const vf side = vf_max(vf_abs(vf_sub(line.bx, line.ax)), vf_abs(vf_sub(line.by, line.ay)));
    to->extent = vf_mul(vf_add(side, to->radius), vf_splat(1 + 0x1p-18F));
    to->round = vm_bits(vf_lt(vf_splat(0), to->radius));
    to->points = vm_bits(vm_and(vf_eq(line.ax, line.bx), vf_eq(line.ay, line.by)));
    SC_UNROLL
    for (size_t half = 0; half < 2; half++) {
        to->x[half] = vd_half(line.ax, half), to->y[half] = vd_half(line.ay, half);
        to->sx[half] = vd_sub(vd_half(line.bx, half), to->x[half]);
        to->sy[half] = vd_sub(vd_half(line.by, half), to->y[half]);
        to->length[half] = rough_length(to->sx[half], to->sy[half]);
    }
}

#endif
