/* Fills a patch of cells, with a row of bits in each lane. */
#ifndef SEGCAST_KERNEL_VIEW_FOG_FILL_H
#define SEGCAST_KERNEL_VIEW_FOG_FILL_H

#include "kernel/view/fog/planes.h"

/* The centres of a patch's rows from `row` on, from the eye. */
SC_INLINE vf patch_rows(const sc_fog_frame *frame, const sc_fog_patch *patch, int32_t row) {
    return vf_add(vf_from_int(vi_counting((uint32_t)(patch->first[1] + row))),
                  vf_splat(0.5F - frame->axis[1].eye_cell));
}

/* Turns an x from the eye into one from the patch's left side. */
SC_INLINE vf patch_shift(const sc_fog_frame *frame, const sc_fog_patch *patch) {
    return vf_splat(frame->axis[0].eye_cell - (float)patch->first[0]);
}

SC_INLINE vi centres_in_range(const sc_fog_frame *frame, vf y, vf shift, float range) {
    y = vf_mul(y, vf_splat((float)frame->axis[1].pitch));
    const vf room = vf_sub(vf_splat(range * range), vf_mul(y, y));
    const vf half = vf_mul(vf_sqrt(vf_max(room, vf_splat(0))), vf_splat(frame->axis[0].scale));
    return centres_in((v_span){vf_sub(shift, half), vf_add(shift, half)});
}

/* The bits of the wedges from `first` on, up to 32, whose boxes meet a box. */
SC_INLINE uint32_t wedges_near(const sc_fog_light *light, size_t first, sc_box box) {
    uint32_t near = 0;
    for (size_t i = first; i < sc_minz(first + 32, light->count); i += V_LANES) {
        const vm meets = vm_and(light_meets(light, i, 0, box.low_x, box.high_x),
                                light_meets(light, i, 1, box.low_y, box.high_y));
        near |= (vm_bits(meets) & v_live(light->count - i)) << (i - first);
    }
    return near;
}

static void fill_centres(const sc_fog_frame *frame, const sc_fog_light *light,
                         sc_fog_patch *patch) {
    const vf shift = patch_shift(frame, patch);
    const float left = (float)patch->first[0], ranges[2] = {frame->centre_range, frame->range[1]};
    for (int32_t row = 0; row < patch->count[1]; row += V_LANES) {
        const vf y = patch_rows(frame, patch, row);
        const float bottom = (float)(patch->first[1] + row);
        const sc_box box = {left, bottom + 0.5F, left + SC_PATCH_SIDE, bottom + (V_LANES - 0.5F)};
        vi found[2] = {vi_splat(0), vi_splat(0)};
        for (size_t first = 0; first < light->count; first += 32) {
            for (uint32_t near = wedges_near(light, first, box); near != 0; near &= near - 1) {
                const size_t i = first + sc_lowest_bit(near);
                const size_t at[3] = {i, i + SC_FOG_STOPS, i + (size_t)2 * SC_FOG_STOPS};
                SC_UNROLL
                for (size_t rule = SC_SURE; rule <= SC_MAYBE; rule++) {
                    found[rule] = vi_or(
                        found[rule], centres_in(span_within(&light->planes, at, rule, y, shift)));
                }
            }
        }
        SC_UNROLL
        for (size_t rule = SC_SURE; rule <= SC_MAYBE; rule++) {
            vi_store(patch->centres[rule] + row,
                     vi_and(found[rule], centres_in_range(frame, y, shift, ranges[rule])));
        }
    }
}

/* Adds each stretch's columns to its rows. */
SC_INLINE void paint_stretches(const sc_stretches *list, const sc_fog_patch *patch,
                               uint32_t *cells) {
    enum { BLOCKS = SC_PATCH_ROWS / V_LANES };
    uint32_t bits[2][SC_FOG_STRETCHES + SC_PAD];
    for (size_t i = 0; i < list->count; i += V_LANES) {
        SC_UNROLL
        for (size_t a = 0; a < 2; a++) {
            const float first = (float)patch->first[a];
            const v_span span = {vf_sub(vf_load(list->low[a] + i), vf_splat(first + 0.5F)),
                                 vf_sub(vf_load(list->high[a] + i), vf_splat(first - 0.5F))};
            vi_store(bits[a] + i, centres_in(span));
        }
    }
    vi found[BLOCKS], own[BLOCKS];
    SC_UNROLL
    for (size_t block = 0; block < BLOCKS; block++) {
        const vi from = bits_from(vf_from_int(vi_counting(block * V_LANES)));
        own[block] = vi_sub(vi_splat(0), from);
        found[block] = vi_load(cells + block * V_LANES);
    }
    for (size_t i = 0; i < list->count; i++) {
        const vi columns = vi_splat(bits[0][i]), rows = vi_splat(bits[1][i]);
        SC_UNROLL
        for (size_t block = 0; block < BLOCKS; block++) {
            const vm holds = vi_eq(vi_and(rows, own[block]), own[block]);
            found[block] = vi_or(found[block], vi_only(holds, columns));
        }
    }
    SC_UNROLL
    for (size_t block = 0; block < BLOCKS; block++) {
        vi_store(cells + block * V_LANES, found[block]);
    }
}

static uint64_t paint_patch(const sc_fog_light *light, sc_fog_patch *patch) {
    for (size_t rule = SC_SURE; rule <= (light->walls_differ ? SC_MAYBE : SC_SURE); rule++) {
        paint_stretches(&light->walls[rule], patch, patch->walls[rule]);
    }
    const vi none = vi_splat(0), columns = vi_splat(~(UINT32_MAX << patch->count[0]));
    uint32_t dark = 0, settled = 0;
    for (int32_t row = 0; row < patch->count[1]; row += V_LANES) {
        const vi solid = vi_load(patch->solid + row);
        const vi lit =
            vi_and(columns, vi_or(vi_and_not(vi_load(patch->centres[SC_SURE] + row), solid),
                                  vi_and(vi_load(patch->walls[SC_SURE] + row), solid)));
        const vi maybe = vi_or(vi_load(patch->centres[SC_MAYBE] + row),
                               vi_and(vi_load(patch->walls[SC_MAYBE] + row), solid));
        const vi unsure = vi_and_not(vi_and(maybe, columns), lit);
        vi_store(patch->lit + row, lit);
        vi_store(patch->unsure + row, unsure);
        dark |= vm_bits(vi_eq(lit, none)) << row;
        settled |= vm_bits(vi_eq(unsure, none)) << row;
    }
    const uint32_t rows = ~(UINT32_MAX << patch->count[1]);
    return (rows & ~dark) | (uint64_t)(rows & ~settled) << 32;
}

static void read_tile_rows(const unsigned char *bytes, size_t pitch, size_t rows, uint32_t *bits) {
    for (size_t row = 0; row < rows; row++) {
        bits[row] = v_nonzero_bytes(bytes + row * pitch);
    }
}

#endif
