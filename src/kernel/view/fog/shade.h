/* Takes the shadows of occluders out of a patch's centres, and out of the stretches of walls. */
#ifndef SEGCAST_KERNEL_VIEW_FOG_SHADE_H
#define SEGCAST_KERNEL_VIEW_FOG_SHADE_H

#include "kernel/view/fog/paint.h"

SC_INLINE v_way load_ways(const float (*columns)[SC_SHAPE_ROOM], size_t i) {
    return (v_way){vf_load(columns[0] + i), vf_load(columns[1] + i)};
}

SC_INLINE v_way select_ways(vm mask, v_way yes, v_way no) {
    return (v_way){vf_select(mask, yes.x, no.x), vf_select(mask, yes.y, no.y)};
}

/* What a disc's radius is changed by: more than all the errors of its shadow. */
SC_INLINE vf disc_error(const sc_fog_frame *frame, v_way centre, vf radius) {
    return vf_fma(vf_add(vf_add(vf_abs(centre.x), vf_abs(centre.y)), radius), vf_splat(0x1p-20F),
                  vf_splat(frame->gap));
}

/* A disc hides itself, and what lies between its tangents behind the chord that joins them. A 64th
 * of the radius allows for the chords of an outline. */
SC_INLINE void store_shadows(const sc_fog_frame *frame, const sc_fog_occluders *from, size_t i,
                             size_t rule, sc_fog_shapes (*shadows)[2]) {
    const v_way a = load_ways(from->a, i), b = load_ways(from->b, i),
                along = load_ways(from->along, i);
    const vi flags = vi_load(from->flags + i);
    const vm is_disc = has_fog_flag(flags, SC_IS_DISC);
    const vf zero = vf_splat(0), own = vf_load(from->radius + i), error = disc_error(frame, a, own);
    const vf radius = rule == SC_SURE ? vf_max(vf_sub(own, error), zero) : vf_add(own, error);
    const vf sag = rule == SC_SURE ? vf_mul(own, vf_splat(0x1p-6F)) : zero;
    const vf distance2 = vf_fma(a.x, a.x, vf_mul(a.y, a.y));
    const vf tangent2 = vf_abs(vf_sub(distance2, vf_mul(radius, radius))),
             tangent = vf_sqrt(tangent2);
    const vf share = vf_div(vf_fma(sag, vf_add(tangent, radius), tangent2), distance2);
    const v_way ahead = {vf_mul(a.x, tangent), vf_mul(a.y, tangent)},
                aside = {vf_mul(a.y, radius), vf_mul(a.x, radius)};
    const v_angle angle = {
        select_ways(is_disc, (v_way){vf_add(ahead.x, aside.x), vf_sub(ahead.y, aside.y)}, a),
        select_ways(is_disc, (v_way){vf_sub(ahead.x, aside.x), vf_add(ahead.y, aside.y)}, b)};
    const v_figure figure = {
        angle_by_rule(angle, rule),
        select_ways(is_disc, (v_way){vf_mul(a.x, share), vf_mul(a.y, share)}, a),
        (v_way){vf_select(is_disc, a.y, vf_negated(along.x)),
                vf_negated(vf_select(is_disc, a.x, along.y))},
        vm_not(has_fog_flag(flags, SC_IS_CONE)),
        vm_not(has_fog_flag(flags, SC_SURELY_HIDES)),
        vf_only(is_disc, radius)};
    const vf core = vf_sub(radius, sag);
    const vm is_round = vm_and(is_disc, vf_lt(zero, core));
    const vf radius2 = vf_select(rule == SC_SURE ? vm_and_not(is_round, figure.is_empty) : is_round,
                                 vf_mul(core, core), vf_splat(-1));
    SC_UNROLL
    for (size_t axis = 0; axis < 2; axis++) {
        sc_fog_shapes *shapes = &shadows[axis][rule];
        store_figure(frame, figure, axis, rule, shapes, i);
        vf_store(shapes->centre[0] + i,
                 vf_mul(axis == 0 ? a.x : a.y, vf_splat(frame->axis[axis].scale)));
        vf_store(shapes->centre[1] + i, axis == 0 ? a.y : a.x);
        vf_store(shapes->radius2 + i, radius2);
    }
}

SC_INLINE void set_stretch(sc_stretches *list, size_t i, const float *low, const float *high) {
    for (size_t rule = SC_SURE; rule <= SC_MAYBE; rule++) {
        list->low[rule][i] = low[rule];
        list->high[rule][i] = high[rule];
    }
}

/* Keeps what is left of a stretch on either side of a shadow, whose ends are given by rule. Sure
 * ends may be a margin beyond the true ones, or within them. Without room for both sides, one is no
 * longer sure. */
SC_INLINE void split_stretch(sc_stretches *list, size_t i, const float *from, const float *to,
                             float margin) {
    const float low[2] = {list->low[0][i], list->low[1][i]},
                high[2] = {list->high[0][i], list->high[1][i]};
    if (to[SC_MAYBE] < low[SC_MAYBE] - margin || high[SC_MAYBE] + margin < from[SC_MAYBE]) {
        return;
    }
    const bool before = from[SC_MAYBE] - low[SC_SURE] >= 3 * margin,
               after = high[SC_SURE] - to[SC_MAYBE] >= 3 * margin;
    float hidden[2] = {from[SC_SURE] + margin, to[SC_SURE] - margin};
    if (SC_RARELY(hidden[0] > hidden[1])) {
        hidden[0] = hidden[1] = before ? (after ? from[SC_MAYBE] : SC_FOG_FAR) : -SC_FOG_FAR;
    }
    const float first_low[2] = {before ? low[SC_SURE] : SC_FOG_FAR, low[SC_MAYBE]};
    float first_high[2] = {before ? sc_minf(high[SC_SURE], from[SC_MAYBE] - margin) : -SC_FOG_FAR,
                           sc_minf(high[SC_MAYBE], hidden[0])};
    const bool has_first = low[SC_MAYBE] <= hidden[0], has_second = hidden[1] <= high[SC_MAYBE];
    const float second_low[2] = {after ? sc_maxf(low[SC_SURE], to[SC_MAYBE] + margin) : SC_FOG_FAR,
                                 has_second ? sc_maxf(low[SC_MAYBE], hidden[1]) : SC_FOG_FAR},
                second_high[2] = {after ? high[SC_SURE] : -SC_FOG_FAR, high[SC_MAYBE]};
    const size_t added = list->count;
    if (SC_RARELY(added == SC_FOG_STRETCHES) && has_second) {
        first_high[SC_MAYBE] = high[SC_MAYBE];
    }
    set_stretch(list, added, second_low, second_high);
    list->across[added] = list->across[i];
    list->flags[added] = list->flags[i];
    list->count += has_first & has_second & (added < SC_FOG_STRETCHES);
    set_stretch(list, i, has_first ? first_low : second_low, has_first ? first_high : second_high);
}

/* The bits of the shadows that may fall on a stretch. */
SC_INLINE uint64_t shadows_near(const sc_fog_shapes *outer, size_t count, v_rows at, v_span own,
                                vf slack) {
    uint64_t near = 0;
    for (size_t k = 0; k < count; k += V_LANES) {
        const v_span shared = span_overlap(span_overlap(own, side_span(outer, k, MANY_SHAPES, at)),
                                           front_span(outer, outer->bound, k, MANY_SHAPES, at.y));
        near |= (uint64_t)vm_bits(vf_le(shared.low, vf_add(shared.high, slack))) << k;
    }
    return near;
}

/* Cuts a stretch by some shadows. Each part that is split off gets those that are left. */
SC_INLINE void cut_stretch(const sc_fog_frame *frame, const sc_fog_occluders *occluders,
                           sc_stretches *list, size_t i, uint64_t *near) {
    const size_t axis = list->flags[i] & SC_UPRIGHT;
    const v_rows at = row_at(frame, list->across[i]);
    for (uint64_t left = near[i]; left != 0;) {
        const size_t k = sc_lowest_bit64(left);
        float from[2], to[2];
        SC_UNROLL
        for (size_t rule = SC_SURE; rule <= SC_MAYBE; rule++) {
            const v_span span = round_shape_span(&occluders->shadows[axis][rule], k, ONE_SHAPE, at,
                                                 frame->axis[axis].scale);
            from[rule] = vf_first(span.low);
            to[rule] = vf_first(span.high);
        }
        near[list->count] = left &= left - 1;
        split_stretch(list, i, from, to, frame->margin);
    }
}

SC_INLINE void cut_stretches(const sc_fog_frame *frame, const sc_fog_occluders *occluders,
                             sc_stretches *list) {
    _Static_assert(SC_FOG_OCCLUDERS == 64, "a word has a bit for each");
    const size_t count = occluders->count, whole = list->count;
    uint64_t near[SC_STRETCH_ROOM];
    uint32_t shaded[SC_STRETCH_ROOM];
    size_t shaded_count = 0;
    for (size_t i = 0; i < whole; i++) {
        const v_span own = {vf_splat(list->low[SC_MAYBE][i]), vf_splat(list->high[SC_MAYBE][i])};
        near[i] = shadows_near(&occluders->shadows[list->flags[i] & SC_UPRIGHT][SC_MAYBE], count,
                               row_at(frame, list->across[i]), own, vf_splat(2 * frame->margin)) &
                  UINT64_MAX >> (64 - count);
    }
    for (size_t i = 0; i < whole; i++) {
        shaded[shaded_count] = (uint32_t)i;
        shaded_count += near[i] != 0;
    }
    for (size_t k = 0; k < shaded_count + list->count - whole; k++) {
        cut_stretch(frame, occluders, list, k < shaded_count ? shaded[k] : k - shaded_count + whole,
                    near);
    }
}

/* A box round the part of an occluder that is in a box. Both are from the eye, in the world. */
static sc_box occluder_within(const sc_fog_occluders *from, size_t i, sc_box box) {
    const double low[2] = {box.low_x, box.low_y}, high[2] = {box.high_x, box.high_y},
                 radius = from->radius[i];
    double part[2][2], enters = 0, leaves = 1, size = radius;
    for (size_t k = 0; k < 2; k++) {
        size += fabsf(from->a[k][i]) + fabsf(from->b[k][i]);
    }
    const double error = size * 0x1p-22;
    for (size_t k = 0; k < 2; k++) {
        const double a = from->a[k][i], along = from->b[k][i] - a;
        const double before = low[k] - error - a, after = high[k] + error - a;
        if (along != 0) {
            enters = sc_maxd(enters, (along > 0 ? before : after) / along);
            leaves = sc_mind(leaves, (along > 0 ? after : before) / along);
        }
        const double apart = sc_maxd(sc_maxd(before, -after), 0);
        part[!k][0] = part[!k][1] = sqrt(sc_maxd(radius * radius - apart * apart, 0)) + error;
    }
    for (size_t k = 0; k < 2; k++) {
        const double a = from->a[k][i], along = from->b[k][i] - a;
        part[k][0] = a + (along > 0 ? enters : leaves) * along - part[k][0];
        part[k][1] = a + (along > 0 ? leaves : enters) * along + part[k][1];
    }
    return sc_box_overlap(
        box, (sc_box){(float)part[0][0], (float)part[1][0], (float)part[0][1], (float)part[1][1]});
}

/* An occluder is itself a wall, which may be seen in a solid cell that it touches. */
static SC_NOINLINE bool may_show_in(const sc_fog_frame *frame, const sc_fog_occluders *occluders,
                                    size_t i, const sc_fog_light *light, int32_t column,
                                    int32_t row) {
    const sc_box cell = {(float)column, (float)row, (float)(column + 1), (float)(row + 1)};
    const sc_box part = occluder_within(occluders, i, sc_fog_box(frame, cell));
    return part.low_x <= part.high_x && part.low_y <= part.high_y &&
           light_reaches(frame, light, part) &&
           !shapes_hold(frame, &occluders->shadows[0][SC_SURE], occluders->count, part);
}

SC_INLINE void doubt_occluders(const sc_fog_frame *frame, const sc_fog_occluders *occluders,
                               size_t i, const sc_fog_light *light, sc_fog_patch *patch) {
    const vf own = vf_load(occluders->radius + i);
    const vf radius = vf_fma(own, vf_splat(1 + 0x1p-19F), vf_splat(2 * frame->gap));

    v_span box[2];
    SC_UNROLL
    for (size_t a = 0; a < 2; a++) {
        const vf from = vf_load(occluders->a[a] + i), to = vf_load(occluders->b[a] + i);
        const vf scale = vf_splat(frame->axis[a].scale);
        box[a] = (v_span){vf_mul(vf_sub(vf_min(from, to), radius), scale),
                          vf_mul(vf_add(vf_max(from, to), radius), scale)};
    }
    const v_cells cells = cells_holding(frame, patch, box);
    uint32_t columns[V_LANES], first[V_LANES], last[V_LANES];
    const vm is_live = vi_gt(vi_splat((uint32_t)occluders->count), vi_counting(i));
    const vm is_out = vm_or(vm_or(vm_not(is_live), vi_eq(cells.columns, vi_splat(0))),
                            has_fog_flag(vi_load(occluders->flags + i), SC_IS_CONE));
    vi_store(columns, cells.columns);
    vi_store(first, vi_unless(is_out, cells.first));
    vi_store(last, vi_unless(is_out, vi_add(cells.first, vi_sub(cells.rows, vi_splat(1)))));
    const vi solid = vi_or(vi_gather(patch->solid, first, sizeof(uint32_t)),
                           vi_gather(patch->solid, last, sizeof(uint32_t)));
    const vm is_clear =
        vm_and(vi_eq(vi_and(solid, cells.columns), vi_splat(0)), vi_gt(vi_splat(3), cells.rows));
    lane_mask left = V_ALL ^ vm_bits(vm_or(is_out, is_clear));
    for (; left != 0; left &= left - 1) {
        const uint32_t k = sc_lowest_bit(left);
        for (uint32_t row = first[k]; row <= last[k]; row++) {
            uint32_t unknown = columns[k] & patch->solid[row] & ~patch->walls[row];
            for (; unknown != 0; unknown &= unknown - 1) {
                const uint32_t column = sc_lowest_bit(unknown);
                const bool shows =
                    may_show_in(frame, occluders, i + k, light, patch->first[0] + (int32_t)column,
                                patch->first[1] + (int32_t)row);
                patch->walls[row] |= (uint32_t)shows << column;
            }
        }
    }
}

static void shade_light(const sc_fog_frame *shared, sc_fog_occluders *occluders,
                        sc_fog_light *light, sc_fog_patch *patch) {
    const sc_fog_frame frame = *shared;
    const size_t count = occluders->count;
    for (size_t i = 0; i < count; i += V_LANES) {
        store_shadows(&frame, occluders, i, SC_SURE, occluders->shadows);
        store_shadows(&frame, occluders, i, SC_MAYBE, occluders->shadows);
    }
    draw_shapes(&frame, occluders->shadows[0], count, DRAW_ROUND, true, false, patch);
    cut_stretches(&frame, occluders, &light->stretches);
    for (size_t i = 0; frame.has_solids && i < count; i += V_LANES) {
        doubt_occluders(shared, occluders, i, light, patch);
    }
}

#endif
