/* Flat segments. A few hundred at a time are packed as a grid of one leaf, so that
 * they go through the same broad and narrow phases as a scene's. */
#ifndef SEGCAST_KERNEL_RAY_FLAT_H
#define SEGCAST_KERNEL_RAY_FLAT_H

#include "kernel/ray/broad_phase.h"
#include "kernel/ray/clip.h"
#include "kernel/ray/solo_flat.h"

enum {
    FLAT_LEAF = 256,
    FLAT_FEW = 4 /* so few segments are quicker to tell apart by their boxes */
};

typedef struct flat_leaf {
    SC_ALIGNED sc_block blocks[FLAT_LEAF / SC_BLOCK];
    uint32_t members[FLAT_LEAF], reach[FLAT_LEAF];
    FLAT_ARRAYS(FLAT_LEAF) arrays;
    sc_set set;
} flat_leaf;

/* A frame in which the segments span one leaf, and every radius is within the filter's reach. */
static sc_frame frame_leaf(const flat_leaf *leaf, size_t lanes, float ray_radius) {
    vf_line bounds = {vf_splat(INFINITY), vf_splat(INFINITY), vf_splat(-INFINITY),
                      vf_splat(-INFINITY)};
    vf radii = vf_splat(0);
    for (size_t i = 0; i < lanes; i += V_LANES) {
        vf_capsule shapes = gather_bounds(&leaf->set, leaf->members + i);
        vf_line own = padded_box(shapes.line, vf_splat(0));
        bounds = (vf_line){vf_min(bounds.ax, own.ax), vf_min(bounds.ay, own.ay),
                           vf_max(bounds.bx, own.bx), vf_max(bounds.by, own.by)};
        radii = vf_max(radii, shapes.radius);
    }
    sc_line boxes[V_LANES];
    vf_store_lines(boxes, bounds);
    sc_box box = sc_empty_box();
    for (size_t lane = 0; lane < V_LANES; lane++) {
        box = sc_box_union(box, sc_line_box(boxes[lane]));
    }
    float radius = vf_greatest(radii);
    box = sc_box_around(box, radius);
    double side = sc_maxd((double)box.high_x - box.low_x, (double)box.high_y - box.low_y);
    return sc_frame_make(
        box, sc_maxd(side / (SC_REGION - 1), (double)sc_maxf(radius, ray_radius) / SC_MAX_REACH));
}

/* Spare lanes repeat the last segment. */
static sc_grid pack_leaf(flat_leaf *leaf, float ray_radius) {
    const sc_set *set = &leaf->set;
    uint32_t block_count = (set->count + SC_BLOCK - 1) / SC_BLOCK;
    size_t lanes = (size_t)block_count * SC_BLOCK;
    for (size_t i = 0; i < lanes; i += V_LANES) {
        vi_store(leaf->members + i, members_from(set, i));
    }
    sc_grid grid = {.frame = frame_leaf(leaf, lanes, ray_radius),
                    .block_count = block_count,
                    .blocks = leaf->blocks,
                    .members = leaf->members,
                    .reach = set->round ? leaf->reach : NULL};
    vf low_x = vf_splat(grid.frame.box.low_x), low_y = vf_splat(grid.frame.box.low_y);
    vf half_scale = vf_splat(grid.frame.scale / 2), inset = vf_splat(SC_INSET);
    for (size_t i = 0; i < lanes; i += V_LANES) {
        vf_capsule shapes = gather_bounds(set, leaf->members + i);
        vf_line line = shapes.line;
        vi middle = pack_steps(
            vf_fma(vf_add(vf_sub(line.ax, low_x), vf_sub(line.bx, low_x)), half_scale, inset),
            vf_fma(vf_add(vf_sub(line.ay, low_y), vf_sub(line.by, low_y)), half_scale, inset));
        vi normal = pack_steps(vf_mul(vf_sub(line.by, line.ay), half_scale),
                               vf_mul(vf_sub(line.ax, line.bx), half_scale));
        vi_store(leaf->blocks[i / SC_BLOCK].middle + i % SC_BLOCK, middle);
        vi_store(leaf->blocks[i / SC_BLOCK].normal + i % SC_BLOCK,
                 vi_sub(normal, vi_eq(normal, vi_splat(0))));
        vi_store(leaf->reach + i, pack_reach(vf_mul(shapes.radius, vf_splat(grid.frame.scale))));
    }
    return grid;
}

SC_INLINE void scan_blocks(caster *cast, const sc_grid *grid, active_rays *live, size_t first,
                           size_t end, bool round) {
    const sc_wave *wave = cast->wave;
    for (size_t i = 0; i < live->count; i += V_LANES) {
        vf_walker rays = active_get(live, i);
        vf radius = wave->max_radius > 0 ? vf_gather(wave->radius, live->slot + i) : vf_splat(0);
        vi reach = pack_reach(vf_mul(radius, vf_splat(grid->frame.scale)));
        keep_probe(live, i, probe_of(rays, rays.end, reach, round));
    }
    for (size_t block = first; block < end; block++) {
        broad_phase(cast, grid, live, false, block, round);
    }
}

/* Rays are cut short after 1, 2, 4, 8... blocks, which leaves each round about one new contact. */
static SC_NOINLINE void scan_leaf(caster *cast, const sc_grid *grid, active_rays *live) {
    const sc_wave *wave = cast->wave;
    bool round = cast->set->round || wave->max_radius > 0;
    for (size_t first = 0, end = 1; first < grid->block_count && live->count > 0;
         first = end, end *= 2) {
        active_pad(live);
        if (round) {
            scan_blocks(cast, grid, live, first, sc_minz(end, grid->block_count), true);
        } else {
            scan_blocks(cast, grid, live, first, sc_minz(end, grid->block_count), false);
        }
        narrow_phase(cast);
        if (end < grid->block_count) {
            compact(wave, live);
        }
    }
}

/* Queues the rays whose bits are set against one segment. */
SC_INLINE void queue_rays(caster *cast, const stored_lane_mask *bits, uint32_t member) {
    const size_t count = cast->wave->count;
    size_t pairs = cast->pair_count;
    for (size_t i = 0; i < count; i += V_LANES) {
        if (SC_RARELY(pairs + V_LANES > MAX_PAIRS)) {
            cast->pair_count = pairs;
            narrow_phase(cast);
            pairs = 0;
        }
        lane_mask lanes = bits[i / V_LANES] & v_live(count - i);
        vi_store(cast->slot + pairs, vi_pack(vi_counting(i), v_packing_of(lanes)));
        vi_store(cast->member + pairs, vi_splat(member));
        pairs += sc_lane_counts[lanes];
    }
    cast->pair_count = pairs;
}

/* Each box allows for its own share of the round formula's error. `segments` is the set's count. */
SC_INLINE void scan_boxes(caster *cast, uint32_t segments) {
    const sc_wave *wave = cast->wave;
    const size_t count = wave->count;
    sc_box boxes[FLAT_FEW];
    for (uint32_t member = 0; member < segments; member++) {
        sc_capsule bound = sc_set_bound(cast->set, member);
        sc_box box = sc_line_box(bound.line);
        float reach = bound.radius + wave->max_radius;
        boxes[member] = sc_box_around(box, reach * (1 + 0x1p-20F));
    }
    stored_lane_mask reaching[FLAT_FEW][SC_WAVE / V_LANES];
    for (size_t i = 0; i < count; i += V_LANES) {
        vf_line path = vf_gather_lines(wave->path + i, v_ramp);
        vf length = vf_max(vf_abs(vf_sub(path.bx, path.ax)), vf_abs(vf_sub(path.by, path.ay)));
        vf_line reach = padded_box(path, vf_mul(length, vf_splat(SC_ROUND_ERROR)));
        for (uint32_t member = 0; member < segments; member++) {
            reaching[member][i / V_LANES] =
                (stored_lane_mask)vi_bits(meets_box(reach, boxes[member]));
        }
    }
    for (uint32_t member = 0; member < segments; member++) {
        queue_rays(cast, reaching[member], member);
    }
}

static SC_NOINLINE void scan_few(caster *cast) {
    if (cast->set->count == 1) {
        scan_boxes(cast, 1);
    } else {
        scan_boxes(cast, cast->set->count);
    }
}

/* `slots` lists all of the wave's. */
static SC_NOINLINE void cast_flat(caster *cast, const sc_flat *flat, active_rays *live,
                                  flat_leaf *leaf, const uint32_t *slots) {
    const size_t count = cast->wave->count;
    cast->set = &leaf->set;
    memset(cast->wave->path + count, 0, V_LANES * sizeof(sc_line));
    for (size_t first = 0; first < flat->segments->count; first += FLAT_LEAF) {
        read_flat(&leaf->set, FLAT_SET(leaf->arrays), flat, first, FLAT_LEAF);
        if (leaf->set.count <= FLAT_FEW) {
            scan_few(cast);
        } else {
            sc_grid grid = pack_leaf(leaf, cast->wave->max_radius);
            for (size_t started = 0; started < count;) {
                active_clear(live);
                started += clip_rays(cast, &grid, live, slots + started, count - started);
                scan_leaf(cast, &grid, live);
            }
        }
        narrow_phase(cast);
    }
}

#endif
