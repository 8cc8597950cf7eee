/* Draws shapes on the centres of a patch, with a row of bits in each lane. */
#ifndef SEGCAST_KERNEL_VIEW_FOG_FILL_H
#define SEGCAST_KERNEL_VIEW_FOG_FILL_H

#include "kernel/view/fog/shapes.h"

enum { FOG_BLOCKS = SC_PATCH_ROWS / V_LANES };

/* Adding this rounds a place from 0 to 32 to a whole number n, and leaves the sign and exponent of
 * -2^n in the lowest nine bits. That integer has the bits from n on. */
#define FOG_PLACE (0x1p23F + 256 + 127)

SC_INLINE vi rounded_place(vf place) {
    return vf_bits_of(vf_add(place, vf_splat(FOG_PLACE)));
}

/* From one rounded place up to another. */
SC_INLINE vi bits_between(vi from, vi to) {
    return vi_and_not(vf_truncate(vi_as_float(vi_shl(from, 23))),
                      vf_truncate(vi_as_float(vi_shl(to, 23))));
}

/* Turns a position from the eye into one from the patch's side. */
SC_INLINE float patch_shift(const sc_fog_frame *frame, const sc_fog_patch *patch, size_t axis) {
    return frame->axis[axis].eye_cell - (float)patch->first[axis];
}

SC_INLINE v_span span_in_patch(v_span span, float shift) {
    return (v_span){vf_clamped(span.low, -shift, SC_PATCH_COLUMNS - shift),
                    vf_clamped(span.high, -shift, SC_PATCH_COLUMNS - shift)};
}

/* The bits of the centres in such a span, once each end is shifted. */
SC_INLINE vi centres_in(v_span span, v_span shifts) {
    return bits_between(rounded_place(vf_add(span.low, shifts.low)),
                        rounded_place(vf_add(span.high, shifts.high)));
}

/* The sum of the grid's origin and so many cells, as scene/makers/grid.h rounds it. */
SC_INLINE vf grid_position(const sc_fog_frame *frame, size_t a, vf cells) {
    const sc_fog_axis *axis = &frame->axis[a];
    if (frame->is_regular) {
        return vf_fma(cells, vf_splat(axis->pitch), vf_splat(axis->corner));
    }
    vd sums[2];
    SC_UNROLL
    for (size_t half = 0; half < 2; half++) {
        const vd number = vd_add(vd_half(cells, half), vd_splat(axis->first));
        sums[half] = vd_add(vd_splat(axis->origin), vd_mul(number, vd_splat(axis->pitch)));
    }
    return vf_join(sums[0], sums[1]);
}

/* Lists the shapes that may fall on a centre which may be seen, in a vector of rows. */
SC_INLINE size_t list_shapes_near(const sc_fog_frame *frame, const sc_fog_shapes *shapes,
                                  size_t count, const sc_fog_patch *patch, size_t row,
                                  uint32_t *near) {
    uint32_t columns = 0;
    for (size_t lane = 0; lane < V_LANES; lane++) {
        columns |= patch->centres[SC_MAYBE][row + lane];
    }
    if (columns == 0) {
        return 0;
    }
    /* Rounding to float may carry to the next bit, which does no harm. */
    const uint32_t highest = (sc_float_bits((float)(int32_t)columns) >> 23) - 127;
    const float centre = 0.5F - patch_shift(frame, patch, 0);
    const v_span span = {vf_splat(centre + (float)sc_lowest_bit(columns)),
                         vf_splat(centre + (float)highest)};
    const v_rows from = row_at(frame, patch->y[row]);
    v_rows to = row_at(frame, patch->y[row + V_LANES - 1]);
    to.below = from.below;
    size_t found = 0;
    for (size_t i = 0; i < count; i += V_LANES) {
        found =
            vi_append(near, found, vi_counting(i),
                      shapes_meet(shapes, i, from, to, span, frame->margin) & v_live(count - i));
    }
    return found;
}

typedef enum fog_drawing { DRAW_ALIGNED, DRAW_STRAIGHT, DRAW_ROUND } fog_drawing;

/* The centres of a vector of rows that are in any of the listed shapes, by rule. */
SC_INLINE void draw_rows(const sc_fog_frame *frame, const sc_fog_shapes *shapes,
                         const uint32_t *near, size_t count, fog_drawing drawing, float shift,
                         const v_span *shifts, const float *heights, vi *found) {
    const vf y = vf_load(heights);
    const v_rows at = {y, vf_max(vf_abs(y), vf_splat(frame->hair)), heights[0] < 0};
    found[SC_SURE] = found[SC_MAYBE] = vi_splat(0);
    for (const uint32_t *i = near; i < near + count; i++) {
        SC_UNROLL
        for (size_t rule = SC_SURE; rule <= SC_MAYBE; rule++) {
            const sc_fog_shapes *own = &shapes[drawing == DRAW_ALIGNED ? SC_MAYBE : rule];
            const v_span span = drawing == DRAW_ROUND
                                    ? round_shape_span(own, *i, ONE_SHAPE, at, frame->axis[0].scale)
                                    : shape_span(own, *i, ONE_SHAPE, at);
            found[rule] = vi_or(found[rule], centres_in(span_in_patch(span, shift), shifts[rule]));
        }
    }
}

/* Leaves only those of a patch's centres that are in some light, or in none of some shadows.
 *
 * A centre on a side is seen if there is light on either hand of it. So with exact ties it is in
 * any wedge that it touches, and dark only if shadows cover it whichever way they are nudged. */
SC_INLINE void draw_shapes(const sc_fog_frame *frame, const sc_fog_shapes *shapes, size_t count,
                           fog_drawing drawing, bool are_shadows, bool has_exact_ties,
                           sc_fog_patch *patch) {
    /* In margins: for each rule, how far the low end of a span moves, and the high one. */
    static const float by_rule[2][2] = {{1, -1}, {-1, 1}}, closed[2][2] = {{-1, 1}, {-1, 1}},
                       either_way[2][2] = {{1, 1}, {-1, -1}};
    const float(*nudges)[2] = has_exact_ties ? (are_shadows ? either_way : closed) : by_rule;
    const float shift = patch_shift(frame, patch, 0);
    v_span shifts[2];
    for (size_t rule = SC_SURE; rule <= SC_MAYBE; rule++) {
        shifts[rule] = (v_span){vf_splat(shift + nudges[rule][0] * frame->margin),
                                vf_splat(shift + nudges[rule][1] * frame->margin)};
    }
    uint32_t near[FOG_BLOCKS][SC_SHAPE_ROOM];
    size_t counts[FOG_BLOCKS];
    for (size_t block = 0; block < FOG_BLOCKS; block++) {
        counts[block] =
            list_shapes_near(frame, &shapes[SC_MAYBE], count, patch, block * V_LANES, near[block]);
    }
    for (size_t block = 0; block < FOG_BLOCKS; block++) {
        const size_t row = block * V_LANES;
        vi found[2];
        draw_rows(frame, shapes, near[block], counts[block], drawing, shift, shifts, patch->y + row,
                  found);
        if (has_exact_ties) {
            found[0] = found[1] = vi_and(found[0], found[1]);
        }
        SC_UNROLL
        for (size_t rule = SC_SURE; rule <= SC_MAYBE; rule++) {
            const vi before = vi_load(patch->centres[rule] + row);
            vi_store(patch->centres[rule] + row,
                     are_shadows ? vi_and_not(before, found[!rule]) : vi_and(before, found[rule]));
        }
    }
}

/* Sets a vector of rows, with all their centres that are in range. */
SC_INLINE void open_rows(const sc_fog_frame *frame, sc_fog_patch *patch, size_t row) {
    const vi number = vi_counting((uint32_t)patch->first[1] + (uint32_t)row);
    const vf y = vf_sub(grid_position(frame, 1, vf_add(vf_from_int(number), vf_splat(0.5F))),
                        vf_splat(frame->axis[1].eye));
    const vm exists =
        vm_and_not(vi_gt(vi_splat((uint32_t)(patch->first[1] + patch->count[1])), number),
                   vi_negative(number));
    const vi cells = vi_only(exists, vi_splat(~(UINT32_MAX << patch->count[0])));
    const float shift = patch_shift(frame, patch, 0);
    vf_store(patch->y + row, y);
    vi_store(patch->walls + row, vi_splat(0));
    SC_UNROLL
    for (size_t rule = SC_SURE; rule <= SC_MAYBE; rule++) {
        const float range = rule == SC_SURE ? frame->centre_range : frame->range[SC_MAYBE];
        const vf room = vf_max(vf_sub(vf_splat(range * range), vf_mul(y, y)), vf_splat(0));
        const vf half = vf_mul(vf_sqrt(room), vf_splat(frame->axis[0].scale));
        const v_span span = span_in_patch((v_span){vf_negated(half), half}, shift);
        vi_store(patch->centres[rule] + row,
                 vi_and(cells, centres_in(span, (v_span){vf_splat(shift), vf_splat(shift)})));
    }
}

static void fill_centres(const sc_fog_frame *shared, const sc_fog_light *light,
                         sc_fog_patch *patch) {
    const sc_fog_frame frame = *shared;
    for (size_t row = 0; row < SC_PATCH_ROWS; row += V_LANES) {
        open_rows(&frame, patch, row);
    }
    if (light->is_aligned) {
        draw_shapes(&frame, light->shapes, light->count, DRAW_ALIGNED, light->are_shadows,
                    light->has_exact_ties, patch);
    } else {
        draw_shapes(&frame, light->shapes, light->count, DRAW_STRAIGHT, light->are_shadows, false,
                    patch);
    }
}

#endif
