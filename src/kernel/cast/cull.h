/* Rays against a box, in the world's own floats. It never says no wrongly. */
#ifndef SEGCAST_KERNEL_CAST_CULL_H
#define SEGCAST_KERNEL_CAST_CULL_H

#include "engine/wave.h"
#include "index/walker.h"
#include "kernel/vector.h"

/* A path's box grown by `pad`, as a line from its low corner to its high one. */
SC_INLINE vf_line padded_box(vf_line path, vf pad) {
    return (vf_line){vf_sub(vf_min(path.ax, path.bx), pad), vf_sub(vf_min(path.ay, path.by), pad),
                     vf_add(vf_max(path.ax, path.bx), pad), vf_add(vf_max(path.ay, path.by), pad)};
}

/* Rounding keeps order, so it cannot part boxes that meet. */
SC_INLINE vm meets_box(vf_line boxes, sc_box box) {
    return vm_and(
        vm_and(vf_le(boxes.ax, vf_splat(box.high_x)), vf_le(vf_splat(box.low_x), boxes.bx)),
        vm_and(vf_le(boxes.ay, vf_splat(box.high_y)), vf_le(vf_splat(box.low_y), boxes.by)));
}

/* A radius, plus the error of the round formula at the scale of a path and of `magnitude`. */
SC_INLINE vf reach_of(vf_line path, vf radius, float magnitude) {
    vf size =
        vf_max(vf_max(vf_abs(path.ax), vf_abs(path.ay)), vf_max(vf_abs(path.bx), vf_abs(path.by)));
    vf error =
        vf_fma(size, vf_splat(SC_ROUND_ERROR), vf_splat(magnitude * SC_ROUND_ERROR + SC_T_FLOOR));
    return vf_fma(radius, vf_splat(1 + 0x1p-20F), error);
}

/* The boxes must meet, and the path's line must pass the centre c within the half sizes h:
 * |d x (c - p0)| <= |dx| hy + |dy| hx. Growing h by 2^-20 of the coordinates covers the rounding.
 */
SC_INLINE vm may_reach_box(vf_line path, vf radius, sc_box box) {
    float magnitude = sc_box_magnitude(box);
    vf pad = reach_of(path, radius, magnitude);
    vm nearby = meets_box(padded_box(path, pad), box);

    vf size = vf_add(vf_add(vf_abs(path.ax), vf_abs(path.ay)), vf_splat(2 * magnitude));
    pad = vf_fma(size, vf_splat(0x1p-20F), pad);
    vf dx = vf_sub(path.bx, path.ax), dy = vf_sub(path.by, path.ay);
    vf wx = vf_sub(vf_splat((box.low_x + box.high_x) / 2), path.ax);
    vf wy = vf_sub(vf_splat((box.low_y + box.high_y) / 2), path.ay);
    vf room = vf_fma(vf_abs(dx), vf_add(vf_splat((box.high_y - box.low_y) / 2), pad),
                     vf_splat(SC_T_FLOOR));
    room = vf_fma(vf_abs(dy), vf_add(vf_splat((box.high_x - box.low_x) / 2), pad), room);
    return vm_and(nearby, vf_le(vf_abs(vf_sub(vf_mul(dx, wy), vf_mul(dy, wx))), room));
}

SC_INLINE lane_mask slots_reaching(const sc_wave *wave, const uint32_t *slots, sc_box box) {
    return vm_bits(
        may_reach_box(vf_gather_lines(wave->path, slots),
                      wave->max_radius > 0 ? vf_gather(wave->radius, slots) : vf_splat(0), box));
}

/* Lists all of a wave's slots. A whole vector can be read from anywhere in the list, because it is
 * padded with slot 0. */
SC_INLINE void list_slots(const sc_wave *wave, uint32_t *slots) {
    const size_t count = wave->count;
    for (size_t i = 0; i < count; i += V_LANES) {
        vi_store(slots + i, vi_counting(i));
    }
    vi_store(slots + count, vi_splat(0));
}

/* The layers that any of a filtered wave's rays heeds. */
SC_INLINE uint32_t union_of_masks(const sc_wave *wave) {
    const uint32_t *masks = wave->mask;
    uint32_t layers = 0;
    for (size_t slot = 0; slot < wave->count; slot++) {
        layers |= masks[slot];
    }
    return layers;
}

/* Lists, as list_slots does, the slots whose masks share a bit with `layers`. Returns their number.
 */
SC_INLINE size_t list_slots_in_layers(const sc_wave *wave, uint32_t layers, uint32_t *slots) {
    const size_t count = wave->count;
    const uint32_t *masks = wave->mask;
    size_t found = 0;
    for (size_t i = 0; i < count; i += V_LANES) {
        lane_mask lanes =
            ~vm_bits(vi_eq(vi_and(vi_load(masks + i), vi_splat(layers)), vi_splat(0))) &
            v_live(count - i);
        if (lanes != 0) {
            found = vi_append(slots, found, vi_counting(i), lanes);
        }
    }
    vi_store(slots + found, vi_splat(0));
    return found;
}

/* Moves the slots whose rays may reach a box to the front, and returns their number. `others`
 * is room for the rest and a vector more. */
static SC_NOINLINE size_t cull(const sc_wave *wave, uint32_t *slots, size_t count, sc_box box,
                               uint32_t *others) {
    size_t kept = 0, dropped = 0;
    for (size_t i = 0; i < count; i += V_LANES) {
        lane_mask used = v_live(count - i), lanes = slots_reaching(wave, slots + i, box) & used;
        vi these = vi_load(slots + i);
        vi_store_packed(others + dropped, these, used & ~lanes);
        dropped += v_count(used & ~lanes);
        if (used == V_ALL) {
            kept = vi_append(slots, kept, these, lanes);
            continue;
        }
        for (; lanes != 0; lanes &= lanes - 1) { /* The slots after `count` are the caller's. */
            slots[kept++] = slots[i + sc_lowest_bit(lanes)];
        }
    }
    memcpy(slots + kept, others, dropped * sizeof *slots);
    return kept;
}

#endif
