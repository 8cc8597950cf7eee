/* Points and normals. For thin segments that cross the ray, this is exact/surface.c operation for
 * operation, with no FMA. describe_round.h does the same for round contacts, and the rest are left
 * to that file. */
#ifndef SEGCAST_KERNEL_CAST_DESCRIBE_H
#define SEGCAST_KERNEL_CAST_DESCRIBE_H

#include "kernel/cast/describe_round.h"

/* Contacts to describe. */
typedef struct contact_list {
    size_t count;
    uint32_t slot[SC_WAVE + SC_PAD];
    uint32_t line[SC_WAVE + SC_PAD]; /* an index in `lines` */
    const sc_line *lines;
    sc_line copies[SC_WAVE];
    round_list round;
} contact_list;

_Static_assert(sizeof(contact_list) <= SC_KERNEL_BYTES, "it lies in the wave's working memory");

SC_INLINE vf_line miss_surfaces(vf_line path) {
    const uint32_t subnormal = sc_float_bits(FLT_MIN) - 1;
    return (vf_line){flush(path.bx, subnormal), flush(path.by, subnormal), vf_splat(0),
                     vf_splat(0)};
}

SC_INLINE void store_surfaces(sc_surfaces *surfaces, size_t slot, vf_line values) {
    vf_store(surfaces->x + slot, values.ax);
    vf_store(surfaces->y + slot, values.ay);
    vf_store(surfaces->nx + slot, values.bx);
    vf_store(surfaces->ny + slot, values.by);
}

SC_INLINE vm is_contact(vi segment) {
    return vi_gt(segment, vi_splat(SEGCAST_NONE));
}

/* The numbers of the segments that need no sorting by kind: thin walls, met by thin rays. */
typedef struct plain_walls {
    uint32_t first, count;
    const sc_line *lines;
} plain_walls;

SC_INLINE vm is_plain(vi segment, plain_walls walls) {
    const vi member = vi_sub(segment, vi_splat(walls.first));
    return vm_and(is_contact(member), vi_gt(vi_splat(walls.count), member));
}

/* Lists those of the first `count` rays' contacts that are plain, with their places in the set, or
 * the others, with their numbers. Returns whether it has left any out. */
SC_INLINE bool list_contacts(const sc_wave *wave, size_t count, plain_walls walls, bool plain,
                             contact_list *found) {
    const uint32_t *segments = wave->segment;
    size_t hits = 0;
    vm left_out = vm_splat(false);
    for (size_t i = 0; i < count; i += V_LANES) {
        const vi segment = vi_load(segments + i);
        const vm own = is_plain(segment, walls), others = vm_and_not(is_contact(segment), own);
        const lane_mask lanes = vm_bits(plain ? own : others);
        left_out = vm_or(left_out, plain ? others : own);
        vi_store_packed(found->slot + hits, vi_counting(i), lanes);
        hits =
            vi_append(found->line, hits, vi_sub(segment, vi_splat(plain ? walls.first : 0)), lanes);
    }
    found->count = hits;
    return vm_bits(left_out) != 0;
}

/* Moves the round contacts and those with movers to their own list, and keeps the thin ones with
 * copies of their lines. */
static void sort_contacts(const sc_world *world, const sc_wave *wave, contact_list *found) {
    uint32_t thin = 0;
    for (size_t i = 0; i < found->count; i++) {
        uint32_t slot = found->slot[i];
        sc_segment segment = sc_world_segment(world, found->line[i]);
        const round_extent extent = {segment.radius, sc_wave_radius(wave, slot),
                                     world->with_motion ? segment.move_x : 0,
                                     world->with_motion ? segment.move_y : 0};
        if (extent.radius > 0 || extent.ray_radius > 0 || extent.move_x != 0 ||
            extent.move_y != 0) {
            round_list_add(&found->round, slot, segment.line, extent);
        } else {
            found->slot[thin] = slot;
            found->line[thin] = thin;
            found->copies[thin++] = segment.line;
        }
    }
    found->count = thin;
    found->lines = found->copies;
}

/* The point as `a` and the normal as `b`. *right receives the bits of the lanes that are right. */
SC_INLINE vd_line describe_crossings(vd_line path, vd_line line, vd t, lane_mask *right) {
    pair_vectors v = vectors_of(path, line);
    vd first = vd_mul(v.dx, v.sy), second = vd_mul(v.dy, v.sx), under = vd_sub(first, second);
    vdm sure = vd_lt(vd_mul(vd_abs(first), vd_splat(0x1p-49)), vd_abs(under));
    vd fine_t = vd_div(vd_cross(v.wx, v.wy, v.sx, v.sy), under);
    *right =
        vdm_bits(vdm_and(sure, vd_le(vd_abs(vd_sub(fine_t, t)), vd_mul(t, vd_splat(0x1p-23)))));
    vd scale = vd_xor(vd_div(vd_splat(1), vd_sqrt(vd_dot(v.sx, v.sy, v.sx, v.sy))), vd_sign(under));
    return (vd_line){vd_add(path.ax, vd_mul(fine_t, v.dx)), vd_add(path.ay, vd_mul(fine_t, v.dy)),
                     vd_mul(vd_sub(vd_splat(0), v.sy), scale), vd_mul(v.sx, scale)};
}

/* Rounding keeps order, so it does not matter that the clamps come after it here. */
SC_INLINE vf_line describe_vector(vf_line path, vf_line line, vf t, lane_mask *wrong) {
    const uint32_t least = sc_float_bits(FLT_MIN);
    lane_mask low_right, high_right;
    vd_line low = describe_crossings(half_of(path, 0), half_of(line, 0), vd_half(t, 0), &low_right);
    vd_line high =
        describe_crossings(half_of(path, 1), half_of(line, 1), vd_half(t, 1), &high_right);
    *wrong = (low_right | high_right << VD_LANES) ^ V_ALL;
    vf x =
        clamp_between(clamp_between(vf_join(low.ax, high.ax), path.ax, path.bx), line.ax, line.bx);
    vf y =
        clamp_between(clamp_between(vf_join(low.ay, high.ay), path.ay, path.by), line.ay, line.by);
    return (vf_line){flush(x, least), flush(y, least), flush(vf_join(low.bx, high.bx), least),
                     flush(vf_join(low.by, high.by), least)};
}

/* Puts the listed contacts in among the misses. */
static void describe_listed(const sc_world *world, const sc_wave *wave, contact_list *found,
                            sc_surfaces *surfaces) {
    if (found->count > 0) {
        vi_store(found->slot + found->count, vi_splat(found->slot[found->count - 1]));
        vi_store(found->line + found->count, vi_splat(found->line[found->count - 1]));
    }
    for (size_t i = 0; i < found->count; i += V_LANES) {
        const uint32_t *slots = found->slot + i;
        lane_mask wrong;
        vf_line values = describe_vector(vf_gather_lines(wave->path, slots),
                                         vf_gather_lines(found->lines, found->line + i),
                                         vf_gather(wave->t, slots), &wrong);
        scatter_surfaces(world, wave, slots, values, wrong, surfaces);
    }
}

/* When most rays hit, it is quicker to describe every lane, a miss against the first wall, and
 * choose.
 */
static void describe_in_place(const sc_world *world, const sc_wave *wave, size_t count,
                              plain_walls walls, uint32_t *numbers, sc_surfaces *surfaces) {
    for (size_t i = 0; i < count; i += V_LANES) {
        vi segment = vi_load(wave->segment + i);
        vi_store(numbers + i,
                 vi_only(is_plain(segment, walls), vi_sub(segment, vi_splat(walls.first))));
    }
    for (size_t i = 0; i < count; i += V_LANES) {
        vm hit = is_plain(vi_load(wave->segment + i), walls);
        lane_mask wrong;
        vf_line path = vf_load_lines(wave->path + i), missed = miss_surfaces(path);
        vf_line met = describe_vector(path, vf_gather_lines(walls.lines, numbers + i),
                                      vf_load(wave->t + i), &wrong);
        store_surfaces(
            surfaces, i,
            (vf_line){vf_select(hit, met.ax, missed.ax), vf_select(hit, met.ay, missed.ay),
                      vf_select(hit, met.bx, missed.bx), vf_select(hit, met.by, missed.by)});
        for (wrong &= vm_bits(hit); SC_RARELY(wrong != 0); wrong &= wrong - 1) {
            sc_wave_describe(world, wave, i + sc_lowest_bit(wrong), surfaces);
        }
    }
}

static void describe_in_plan(const sc_world *world, const sc_wave *wave, sc_surfaces *surfaces) {
    const size_t count = wave->count / V_LANES * V_LANES;
    for (size_t slot = count; slot < wave->count; slot++) {
        sc_wave_describe(world, wave, slot, surfaces);
    }
    if (count == 0) {
        return;
    }
    contact_list *found = wave->work;
    const sc_set *set = sc_world_walls(world);
    plain_walls walls = {0, 0, NULL};
    if (set && !set->round && wave->max_radius == 0) {
        walls = (plain_walls){set->first, set->count, set->lines};
    }
    const bool others = list_contacts(wave, count, walls, true, found);
    if (walls.lines && found->count > count / 2) {
        describe_in_place(world, wave, count, walls, found->line, surfaces);
    } else {
        for (size_t i = 0; i < count; i += V_LANES) {
            store_surfaces(surfaces, i, miss_surfaces(vf_load_lines(wave->path + i)));
        }
        if (walls.lines) {
            found->lines = walls.lines;
            describe_listed(world, wave, found, surfaces);
        }
    }
    if (others) {
        list_contacts(wave, count, walls, false, found);
        found->round.count = 0;
        sort_contacts(world, wave, found);
        describe_round(world, wave, &found->round, surfaces);
        describe_listed(world, wave, found, surfaces);
    }
}

static void describe_wave(const sc_world *world, const sc_wave *wave, sc_surfaces *surfaces) {
    describe_in_plan(world, wave, surfaces);
    if (wave->has_z) {
        sc_wave_describe_heights(world, wave, surfaces);
    }
}

#endif
