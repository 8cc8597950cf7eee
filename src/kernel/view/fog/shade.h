/* Takes a shadow out of the light: out of a patch's centres, and out of the stretches of walls. */
#ifndef SEGCAST_KERNEL_VIEW_FOG_SHADE_H
#define SEGCAST_KERNEL_VIEW_FOG_SHADE_H

#include "kernel/view/fog/fill.h"

/* The part of a shadow that takes from the answers of one rule: all that may be in its outer planes
 * from the sure ones, and what is surely in its inner planes from the others. */
SC_INLINE v_span shadow_span(const sc_fog_light *light, size_t rule, size_t first, vf y, vf shift) {
    first += SC_SHADOW_PLANES;
    const size_t at[3] = {first + SC_RIGHT_SIDE_PLANE, first + SC_LEFT_SIDE_PLANE,
                          first + (rule == SC_SURE ? SC_OUTER_FRONT : SC_INNER_FRONT)};
    return span_within(&light->planes, at, rule == SC_SURE ? SC_MAYBE : SC_SURE, y, shift);
}

/* Keeps what is left of a stretch on either side of a span, if that is at least so long. Without
 * room for both, a sure stretch loses one side and any other stays whole. */
SC_INLINE void split_stretch(sc_stretches *list, size_t i, float from, float to, float least) {
    const size_t axis = list->upright[i] & 1;
    const float low = list->low[axis][i], high = list->high[axis][i];
    from = sc_minf(from, high), to = sc_maxf(to, low);
    const bool before = from - low >= least, after = high - to >= least;
    if (before && after && list->count < SC_FOG_STRETCHES) {
        const size_t added = list->count++;
        list->low[axis][added] = to;
        list->high[axis][added] = high;
        list->low[1 - axis][added] = list->low[1 - axis][i];
        list->high[1 - axis][added] = list->high[1 - axis][i];
        list->upright[added] = list->upright[i];
    } else if (before && after && least <= 0) {
        return;
    }
    list->low[axis][i] = before ? low : (after ? to : SC_FOG_FAR);
    list->high[axis][i] = before ? from : (after ? high : -SC_FOG_FAR);
}

/* The ends of a sure stretch may be a margin beyond the true ones, or within them. */
SC_INLINE void cut_stretches(const sc_fog_frame *frame, sc_fog_light *light, size_t rule) {
    sc_stretches *list = &light->walls[rule];
    const float slack = rule == SC_SURE ? 2 * frame->margin : -2 * frame->margin;
    const vf eye[2] = {vf_splat(frame->axis[0].eye_cell), vf_splat(frame->axis[1].eye_cell)};
    for (size_t i = 0, count = list->count; i < count; i += V_LANES) {
        const vi upright = vi_load(list->upright + i);
        v_span own[2], hidden[2];
        SC_UNROLL
        for (size_t a = 0; a < 2; a++) {
            own[a] = (v_span){vf_load(list->low[a] + i), vf_load(list->high[a] + i)};
            const vf middle = vf_mul(vf_add(own[a].low, own[a].high), vf_splat(0.5F));
            hidden[1 - a] = shadow_span(light, rule, a == 0 ? SC_MIRRORED : 0,
                                        vf_sub(middle, eye[a]), eye[1 - a]);
        }
        const vf from = vf_select(upright, hidden[1].low, hidden[0].low),
                 to = vf_select(upright, hidden[1].high, hidden[0].high);
        const vf low = vf_sub(vf_select(upright, own[1].low, own[0].low), vf_splat(slack)),
                 high = vf_add(vf_select(upright, own[1].high, own[0].high), vf_splat(slack));
        const vi meets = vi_and(vf_le(from, to), vi_and(vf_le(from, high), vf_le(low, to)));
        lane_mask lanes = vi_bits(meets) & v_live(count - i);
        if (lanes != 0) {
            float froms[V_LANES], tos[V_LANES];
            vf_store(froms, from);
            vf_store(tos, to);
            for (; lanes != 0; lanes &= lanes - 1) {
                const size_t lane = sc_lowest_bit(lanes);
                split_stretch(list, i + lane, froms[lane], tos[lane], sc_maxf(slack, 0));
            }
            light->walls_differ = true;
        }
    }
}

static void shade_light(const sc_fog_frame *frame, const sc_fog_shadow *shadow, sc_fog_light *light,
                        sc_fog_patch *patch) {
    for (size_t i = 0; i < (size_t)2 * SC_MIRRORED; i += V_LANES) {
        const vf dy = vf_load(shadow->dy + i);
        const v_half_plane plane =
            left_of(frame->margin, vf_load(shadow->x + i), vf_load(shadow->y + i),
                    vf_div(vf_load(shadow->dx + i), dy), dy);
        store_half_planes(&light->planes, SC_SHADOW_PLANES + i, plane, vi_splat(0),
                          vi_splat(UINT32_MAX));
    }
    const vf shift = patch_shift(frame, patch);
    SC_UNROLL
    for (size_t rule = SC_SURE; rule <= SC_MAYBE; rule++) {
        if (rule == SC_MAYBE && !shadow->has_inner) {
            return;
        }
        for (int32_t row = 0; row < patch->count[1]; row += V_LANES) {
            const float bottom = (float)(patch->first[1] + row);
            if (bottom <= shadow->high_y && bottom + V_LANES >= shadow->low_y) {
                const v_span span =
                    shadow_span(light, rule, 0, patch_rows(frame, patch, row), shift);
                uint32_t *centres = patch->centres[rule] + row;
                vi_store(centres, vi_and_not(vi_load(centres), centres_in(span)));
            }
        }
        cut_stretches(frame, light, rule);
    }
}

#endif
