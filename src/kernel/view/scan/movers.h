/* A broad phase for the rays of one sensor against loose segments and the moving set. The rays are
 * already as short as the walls make them, and neighbours point the same way, so a box round each
 * bundle of them is small. */
#ifndef SEGCAST_KERNEL_VIEW_SCAN_MOVERS_H
#define SEGCAST_KERNEL_VIEW_SCAN_MOVERS_H

#include "engine/gather.h"
#include "engine/scan.h"
#include "kernel/cast/narrow_phase.h"

enum { BUNDLE_RAYS = 32, MOST_BUNDLES = SC_WAVE / BUNDLE_RAYS, RECENT_MOVERS = 256 };

/* Everything is from the eye. */
typedef struct ray_bundles {
    SC_ALIGNED float way_x[SC_WAVE + SC_PAD]; /* of unit length */
    float way_y[SC_WAVE + SC_PAD], length[SC_WAVE + SC_PAD];
    float box[4][MOST_BUNDLES + SC_PAD]; /* by less low x, less low y, high x and high y */
    uint32_t recent[RECENT_MOVERS];      /* segments that have come, by their low bits */
    PAIR_COLUMNS(MAX_PAIRS) pairs;
    caster cast;
    sc_beam_run run;
    size_t bundles, movers_left;
    float slack; /* covers the error of a round contact, which grows with the whole ray's length */
} ray_bundles;

_Static_assert(sizeof(ray_bundles) <= SC_KERNEL_BYTES, "it lies in the wave's working memory");

/* Returns a box round all the rays. Dividing by the range keeps squares clear of underflow. */
SC_INLINE sc_box make_bundles(ray_bundles *made, const sc_wave *wave, sc_beam_run run) {
    const float range = run.sensor->observer.range;
    const vf shrink = vf_splat(1 / range), grow = vf_splat(range * (1 + 0x1p-18F));
    const vf zero = vf_splat(0);
    float all[4] = {0, 0, 0, 0};
    made->bundles = 0;
    for (size_t first = 0; first < run.count; first += BUNDLE_RAYS, made->bundles++) {
        vf box[4] = {zero, zero, zero, zero};
        for (size_t i = first; i < sc_minz(first + BUNDLE_RAYS, run.count); i += V_LANES) {
            const vm live = vi_gt(vi_splat((uint32_t)run.count), vi_counting(i));
            const vf_line path = {
                vf_splat(run.sensor->observer.x), vf_splat(run.sensor->observer.y),
                vf_load(run.end_x + run.slot + i), vf_load(run.end_y + run.slot + i)};
            const vf x = vf_select(live, vf_mul(vf_sub(path.bx, path.ax), shrink), vf_splat(1)),
                     y = vf_select(live, vf_mul(vf_sub(path.by, path.ay), shrink), zero);
            const vf size = vf_sqrt(vf_fma(x, x, vf_mul(y, y))),
                     inverse = vf_div(vf_splat(1), size);
            const vf reach = vf_select(live, vf_mul(vf_load(wave->t + run.slot + i), grow), zero);
            vf_store(made->way_x + i, vf_mul(x, inverse));
            vf_store(made->way_y + i, vf_mul(y, inverse));
            vf_store(made->length + i, vf_mul(size, reach));
            const vf end_x = vf_mul(x, reach), end_y = vf_mul(y, reach);
            box[0] = vf_max(box[0], vf_sub(zero, end_x));
            box[1] = vf_max(box[1], vf_sub(zero, end_y));
            box[2] = vf_max(box[2], end_x);
            box[3] = vf_max(box[3], end_y);
        }
        for (size_t k = 0; k < 4; k++) {
            made->box[k][made->bundles] = vf_greatest(box[k]);
            all[k] = sc_maxf(all[k], made->box[k][made->bundles]);
        }
    }
    const float x = run.sensor->observer.x, y = run.sensor->observer.y;
    return sc_box_around((sc_box){x - all[0], y - all[1], x + all[2], y + all[3]}, made->slack);
}

/* The separating-axis test, across each ray and along it. */
SC_INLINE void pair_with_bundle(ray_bundles *rays, size_t bundle, sc_line core, float radius,
                                uint32_t member) {
    const vf ax = vf_splat(core.ax), ay = vf_splat(core.ay), bx = vf_splat(core.bx),
             by = vf_splat(core.by), reach = vf_splat(radius), back = vf_splat(-radius);
    caster *cast = &rays->cast;
    const size_t end = sc_minz((bundle + 1) * BUNDLE_RAYS, rays->run.count);
    if (cast->pair_count + BUNDLE_RAYS > cast->most_pairs) {
        narrow_phase(cast);
    }
    for (size_t i = bundle * BUNDLE_RAYS; i < end; i += V_LANES) {
        const vf x = vf_load(rays->way_x + i), y = vf_load(rays->way_y + i);
        const vf side_a = vf_sub(vf_mul(x, ay), vf_mul(y, ax)),
                 side_b = vf_sub(vf_mul(x, by), vf_mul(y, bx));
        const vf along_a = vf_fma(x, ax, vf_mul(y, ay)), along_b = vf_fma(x, bx, vf_mul(y, by));
        const vf least = vf_max(vf_min(side_a, side_b),
                                vf_sub(vf_min(along_a, along_b), vf_load(rays->length + i)));
        const vf most = vf_min(vf_max(side_a, side_b), vf_max(along_a, along_b));
        const lane_mask lanes =
            vm_bits(vm_and(vf_le(least, reach), vf_le(back, most))) & v_live(end - i);
        vi_store_packed(cast->slot + cast->pair_count, vi_counting(rays->run.slot + i), lanes);
        vi_store(cast->member + cast->pair_count, vi_splat(member));
        cast->pair_count += v_count(lanes);
    }
}

static void pair_with_segment(ray_bundles *rays, const sc_segment *segment) {
    const sc_observer *eye = &rays->run.sensor->observer;
    if (!sc_counts(eye->mask, eye->id, SEGCAST_NONE, segment->layers, segment->id,
                   segment->flags)) {
        return;
    }
    const sc_line line = segment->line,
                  core = {line.ax - eye->x, line.ay - eye->y, line.bx - eye->x, line.by - eye->y};
    const float radius = segment->radius + rays->slack +
                         (segment->radius + sc_box_magnitude(sc_line_box(core))) * 0x1p-18F;
    const sc_box box = sc_box_grown(sc_line_box(core), radius);
    const float least[4] = {-box.high_x, -box.high_y, box.low_x, box.low_y};
    for (size_t first = 0; first < rays->bundles; first += V_LANES) {
        lane_mask lanes = v_live(rays->bundles - first);
        SC_UNROLL
        for (size_t k = 0; k < 4; k++) {
            lanes &= vm_bits(vf_le(vf_splat(least[k]), vf_load(rays->box[k] + first)));
        }
        for (; lanes != 0; lanes &= lanes - 1) {
            pair_with_bundle(rays, first + sc_lowest_bit(lanes), core, radius,
                             segment->number - rays->cast.set->first);
        }
    }
}

static bool pair_with_mover(void *context, const sc_segment *segment) {
    ray_bundles *rays = context;
    if (rays->recent[segment->number % RECENT_MOVERS] == segment->number) {
        return true;
    }
    rays->recent[segment->number % RECENT_MOVERS] = segment->number;
    pair_with_segment(rays, segment);
    return --rays->movers_left > 0;
}

SC_INLINE void turn_to_set(caster *cast, const sc_set *set) {
    if (cast->set != set) {
        narrow_phase(cast);
        cast->set = set;
    }
}

static bool meet_others(const sc_world *world, sc_wave *wave, sc_beam_run run,
                        const uint32_t *loose, size_t loose_count) {
    ray_bundles *rays = wave->work;
    rays->cast = CASTER(world, wave, rays->pairs);
    rays->run = run;
    rays->movers_left = run.count;
    rays->slack = run.sensor->observer.range * 0x1p-44F + 0x1p-100F;
    memset(rays->box, 0, sizeof rays->box);
    const sc_region region = {make_bundles(rays, wave, run), SC_IN_MOVING,
                              run.sensor->observer.mask};
    for (size_t i = 0; i < loose_count; i++) {
        const sc_segment segment = sc_world_segment(world, loose[i]);
        turn_to_set(&rays->cast, sc_world_set(world, loose[i]));
        pair_with_segment(rays, &segment);
    }
    bool finished = true;
    if (world->scene->moving.count > 0) {
        turn_to_set(&rays->cast, &world->scene->moving);
        memset(rays->recent, 0xFF, sizeof rays->recent);
        finished = sc_gather(world, &region, pair_with_mover, rays);
    }
    narrow_phase(&rays->cast);
    return finished;
}

#endif
