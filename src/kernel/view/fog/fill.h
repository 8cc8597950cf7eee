/* Draws shapes on the centres of a patch, with a row of bits in each lane. */
#ifndef SEGCAST_KERNEL_VIEW_FOG_FILL_H
#define SEGCAST_KERNEL_VIEW_FOG_FILL_H

#include "kernel/view/fog/shapes.h"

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

/* How far each rule moves the low end of a span and the high one, in margins. */
typedef const float fog_nudges[2][2];

static fog_nudges fog_by_rule = {{1, -1}, {-1, 1}};

/* The centres of a vector of rows that are in any of some shapes, by rule. */
SC_INLINE void draw_shapes(const sc_fog_frame *frame, const sc_fog_shapes *shapes, size_t count,
                           fog_drawing drawing, fog_nudges nudges, const sc_fog_patch *patch,
                           size_t row, vi *found) {
    uint32_t near[SC_SHAPE_ROOM];
    count = list_shapes_near(frame, &shapes[SC_MAYBE], count, patch, row, near);
    const float shift = patch_shift(frame, patch, 0);
    const vf y = vf_load(patch->y + row);
    const v_rows at = {y, vf_max(vf_abs(y), vf_splat(frame->hair)), patch->y[row] < 0};
    v_span shifts[2];
    SC_UNROLL
    for (size_t rule = SC_SURE; rule <= SC_MAYBE; rule++) {
        shifts[rule] = (v_span){vf_splat(shift + nudges[rule][0] * frame->margin),
                                vf_splat(shift + nudges[rule][1] * frame->margin)};
        found[rule] = vi_splat(0);
    }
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

/* Leaves only those of a vector of rows' centres that are in the light, or not in the shadows. */
SC_INLINE void keep_centres(sc_fog_patch *patch, size_t row, const vi *found, bool are_shadows) {
    SC_UNROLL
    for (size_t rule = SC_SURE; rule <= SC_MAYBE; rule++) {
        const vi before = vi_load(patch->centres[rule] + row);
        vi_store(patch->centres[rule] + row,
                 are_shadows ? vi_and_not(before, found[!rule]) : vi_and(before, found[rule]));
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

/* A centre on a side is seen if there is light on either hand of it. So it is in any wedge that it
 * touches, and dark only if shadows cover it when moved one way and also when moved the other. */
static void fill_centres(const sc_fog_frame *shared, const sc_fog_light *light,
                         sc_fog_patch *patch) {
    static fog_nudges closed = {{-1, 1}, {-1, 1}}, either_way = {{1, 1}, {-1, -1}};
    const sc_fog_frame frame = *shared;
    const float(*nudges)[2] =
        light->has_exact_ties ? (light->are_shadows ? either_way : closed) : fog_by_rule;
    for (size_t row = 0; row < SC_PATCH_ROWS; row += V_LANES) {
        open_rows(&frame, patch, row);
    }
    for (size_t row = 0; row < (size_t)patch->count[1]; row += V_LANES) {
        vi found[2];
        if (light->is_aligned) {
            draw_shapes(&frame, light->shapes, light->count, DRAW_ALIGNED, nudges, patch, row,
                        found);
        } else {
            draw_shapes(&frame, light->shapes, light->count, DRAW_STRAIGHT, nudges, patch, row,
                        found);
        }
        if (light->has_exact_ties) {
            found[0] = found[1] = vi_and(found[0], found[1]);
        }
        keep_centres(patch, row, found, light->are_shadows);
    }
}

#endif
