/* Takes shadows out of the light: out of a patch's centres, and out of the stretches of walls. All
 * that may be in a shadow's outer planes is taken from the sure answers, and what is surely in its
 * inner planes from the others. */
#ifndef SEGCAST_KERNEL_VIEW_FOG_SHADE_H
#define SEGCAST_KERNEL_VIEW_FOG_SHADE_H

#include "kernel/view/fog/fill.h"

enum { RIGHT_SIDE, LEFT_SIDE, OUTER_FRONT, INNER_FRONT, SHADOW_PLANES };

/* Each plane comes twice: the second time with the axes swapped, for upright stretches. */
SC_INLINE size_t shadow_plane(size_t k, bool mirrored, size_t shadow) {
    return SC_SHADOW_PLANES + (mirrored ? SHADOW_PLANES + k : k) * SC_FOG_SHADOWS + shadow;
}

SC_INLINE void store_shadow_planes(const sc_fog_frame *frame, const sc_fog_shadows *shadows,
                                   size_t i, sc_half_planes *planes) {
    const vf zero = vf_splat(0);
    SC_UNROLL
    for (size_t j = 0; j < (size_t)2 * SHADOW_PLANES; j++) {
        const size_t k = j % SHADOW_PLANES, mirrored = j / SHADOW_PLANES;
        const float(*way)[SC_FOG_SHADOWS] = k < OUTER_FRONT ? shadows->sides[k] : shadows->along;
        const float(*point)[SC_FOG_SHADOWS] = shadows->fronts[k == INNER_FRONT];
        const vf dy = vf_load(way[!mirrored] + i);
        const v_half_plane plane =
            left_of(frame->margin, k < OUTER_FRONT ? zero : vf_load(point[mirrored] + i),
                    k < OUTER_FRONT ? zero : vf_load(point[!mirrored] + i),
                    vf_div(vf_load(way[mirrored] + i), dy),
                    (k == LEFT_SIDE) != mirrored ? vf_negated(dy) : dy);
        const size_t at = shadow_plane(k, mirrored, i);
        store_half_planes(planes, at, plane, vm_splat(false), vm_splat(true));
        if (k == INNER_FRONT) {
            float *low = planes->low[SC_SURE] + at;
            vf_store(low, vf_select(vi_negative(vi_load(shadows->has_inner + i)), vf_load(low),
                                    vf_splat(SC_FOG_FAR)));
        }
    }
}

/* The rows that each shadow may fall on: from its segment's to where its sides leave the range. */
SC_INLINE v_span shadow_rows(const sc_fog_frame *frame, const sc_fog_shadows *shadows, size_t i) {
    const sc_fog_axis *x = &frame->axis[0], *y = &frame->axis[1];
    vf way[2][2];
    SC_UNROLL
    for (size_t k = 0; k < 2; k++) {
        way[k][0] = vf_mul(vf_load(shadows->sides[k][0] + i), vf_splat(y->scale / x->scale));
        way[k][1] = vf_load(shadows->sides[k][1] + i);
    }
    const v_span share = extent_of_angle(way[0], way[1], 1);
    const vf range = vf_splat(frame->range[SC_MAYBE] * y->scale);
    return (v_span){vf_min(vf_fma(share.low, range, vf_splat(y->eye_cell - 0.25F)),
                           vf_load(shadows->rows[0] + i)),
                    vf_max(vf_fma(share.high, range, vf_splat(y->eye_cell + 0.25F)),
                           vf_load(shadows->rows[1] + i))};
}

SC_INLINE void shade_centres(const sc_fog_frame *frame, const sc_half_planes *planes,
                             const v_span *rows, size_t count, sc_fog_patch *patch) {
    const vf shift = patch_shift(frame, patch);
    for (int32_t row = 0; row < patch->count[1]; row += V_LANES) {
        const vf y = patch_rows(frame, patch, row);
        const float bottom = (float)(patch->first[1] + row);
        uint32_t near = 0;
        for (size_t i = 0; i < count; i += V_LANES) {
            const v_span own = rows[i / V_LANES];
            const vm meets = vm_and(vf_le(own.low, vf_splat(bottom + (V_LANES - 0.5F))),
                                    vf_le(vf_splat(bottom + 0.5F), own.high));
            near |= (vm_bits(meets) & v_live(count - i)) << i;
        }
        vi sure = vi_load(patch->centres[SC_SURE] + row),
           maybe = vi_load(patch->centres[SC_MAYBE] + row);
        for (; near != 0; near &= near - 1) {
            const size_t i = sc_lowest_bit(near);
            size_t at[3] = {shadow_plane(RIGHT_SIDE, false, i), shadow_plane(LEFT_SIDE, false, i),
                            shadow_plane(OUTER_FRONT, false, i)};
            sure = vi_and_not(sure, centres_in(span_within(planes, at, SC_MAYBE, y, shift)));
            at[2] = shadow_plane(INNER_FRONT, false, i);
            maybe = vi_and_not(maybe, centres_in(span_within(planes, at, SC_SURE, y, shift)));
        }
        vi_store(patch->centres[SC_SURE] + row, sure);
        vi_store(patch->centres[SC_MAYBE] + row, maybe);
    }
}

/* Keeps what is left of a stretch on either side of a span, if that is at least so long. Without
 * room for both, a sure stretch loses one side and any other stays whole. */
SC_INLINE void split_stretch(sc_stretches *list, size_t i, float from, float to, float least) {
    const size_t axis = list->upright[i] & 1;
    const float low = list->low[axis][i], high = list->high[axis][i];
    from = sc_minf(from, high), to = sc_maxf(to, low);
    const bool before = from - low >= least, after = high - to >= least;
    if (SC_RARELY(before & after)) {
        if (list->count < SC_FOG_STRETCHES) {
            const size_t added = list->count++;
            list->low[axis][added] = to;
            list->high[axis][added] = high;
            list->low[1 - axis][added] = list->low[1 - axis][i];
            list->high[1 - axis][added] = list->high[1 - axis][i];
            list->upright[added] = list->upright[i];
        } else if (least <= 0) {
            return;
        }
    }
    list->low[axis][i] = before ? low : (after ? to : SC_FOG_FAR);
    list->high[axis][i] = before ? from : (after ? high : -SC_FOG_FAR);
}

/* Where the shadows from `first` on fall on a line: that at `across`, from the eye. */
SC_INLINE v_span shadows_on_line(const sc_half_planes *planes, size_t first, size_t rule, vf across,
                                 vf shift) {
    v_span span = {shift, shift};
    SC_UNROLL
    for (size_t k = 0; k < 3; k++) {
        const size_t at = first + (k == 2 && rule == SC_MAYBE ? INNER_FRONT : k) * SC_FOG_SHADOWS;
        const vf x = vf_fma(vf_load(planes->slope + at), across, shift);
        const vf low = vf_add(x, vf_load(planes->low[!rule] + at)),
                 high = vf_add(x, vf_load(planes->high[!rule] + at));
        span.low = k == 0 ? low : vf_max(span.low, low);
        span.high = k == 0 ? high : vf_min(span.high, high);
    }
    return span;
}

/* The ends of a sure stretch may be a margin beyond the true ones, or within them. A part that is
 * split off comes later in the list, and meets the shadows then. */
SC_INLINE void cut_stretches(const sc_fog_frame *frame, sc_fog_light *light, size_t count,
                             size_t rule) {
    sc_stretches *list = &light->walls[rule];
    const float slack = rule == SC_SURE ? 2 * frame->margin : -frame->margin / 2;
    for (size_t i = 0; i < list->count; i++) {
        const size_t axis = list->upright[i] & 1;
        const float *low = &list->low[axis][i], *high = &list->high[axis][i];
        const vf across = vf_splat((list->low[!axis][i] + list->high[!axis][i]) / 2 -
                                   frame->axis[!axis].eye_cell),
                 shift = vf_splat(frame->axis[axis].eye_cell);
        const vf from = vf_splat(*low - slack), to = vf_splat(*high + slack);
        float lows[SC_FOG_SHADOWS], highs[SC_FOG_SHADOWS];
        uint32_t found = 0;
        for (size_t k = 0; k < count; k += V_LANES) {
            const v_span span =
                shadows_on_line(&light->planes, shadow_plane(0, axis, k), rule, across, shift);
            vf_store(lows + k, span.low);
            vf_store(highs + k, span.high);
            found |= vm_bits(vm_and(vf_le(span.low, vf_min(span.high, to)), vf_le(from, span.high)))
                     << k;
        }
        for (found &= UINT32_MAX >> (32 - count); found != 0; found &= found - 1) {
            const size_t k = sc_lowest_bit(found);
            if (lows[k] <= *high + slack && *low - slack <= highs[k]) {
                split_stretch(list, i, lows[k], highs[k], sc_maxf(slack, 0));
            }
            light->walls_differ = true;
        }
    }
}

static void shade_light(const sc_fog_frame *frame, const sc_fog_shadows *shadows,
                        sc_fog_light *light, sc_fog_patch *patch) {
    _Static_assert(SC_FOG_SHADOWS == 32, "a word has a bit for each");
    v_span rows[SC_FOG_SHADOWS / V_LANES];
    for (size_t i = 0; i < shadows->count; i += V_LANES) {
        store_shadow_planes(frame, shadows, i, &light->planes);
        rows[i / V_LANES] = shadow_rows(frame, shadows, i);
    }
    shade_centres(frame, &light->planes, rows, shadows->count, patch);
    cut_stretches(frame, light, shadows->count, SC_SURE);
    cut_stretches(frame, light, shadows->count, SC_MAYBE);
}

#endif
