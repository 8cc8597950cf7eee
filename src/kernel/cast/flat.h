/* Flat segments. A few hundred at a time are packed as a grid of one leaf, so that
 * they go through the same broad and narrow phases as a scene's. */
#ifndef SEGCAST_KERNEL_CAST_FLAT_H
#define SEGCAST_KERNEL_CAST_FLAT_H

#include "kernel/cast/broad_phase.h"
#include "kernel/cast/clip.h"
#include "kernel/cast/flat_set.h"
#include "kernel/cast/reach.h"

enum {
    FLAT_LEAF = 256,
    FLAT_FEW = 4 /* so few segments are quicker to tell apart by their boxes */
};

typedef struct flat_leaf {
    union {
        SC_ALIGNED sc_block blocks[FLAT_LEAF / SC_BLOCK];
        stored_lane_mask reaching[FLAT_FEW][SC_LONG_WAVE / V_LANES];
    };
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

/* Without motion this is a loop that compilers turn into vector code. */
SC_INLINE void pack_blocks(flat_leaf *leaf, sc_frame frame, size_t block_count, bool moves) {
    for (size_t block = 0; block < block_count; block++) {
        for (size_t lane = 0, i = block * SC_BLOCK; lane < SC_BLOCK; lane++, i++) {
            const sc_line line =
                sc_frame_line(&frame, moves ? sc_set_bound(&leaf->set, leaf->members[i]).line
                                            : leaf->arrays.lines[i]);
            leaf->blocks[block].middle[lane] = sc_pack_middle(line);
            leaf->blocks[block].normal[lane] = sc_pack_normal(line);
        }
    }
    for (size_t i = 0; leaf->set.round && i < block_count * SC_BLOCK; i++) {
        leaf->reach[i] =
            sc_pack_reach(sc_set_bound(&leaf->set, leaf->members[i]).radius * frame.scale);
    }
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
    for (size_t i = set->count; i < lanes; i++) {
        leaf->arrays.lines[i] = leaf->arrays.lines[i - 1];
    }
    if (set->moves) {
        pack_blocks(leaf, grid.frame, block_count, true);
    } else {
        pack_blocks(leaf, grid.frame, block_count, false);
    }
    return grid;
}

SC_INLINE void filter_blocks(caster *cast, const sc_grid *grid, active_rays *active, size_t first,
                             size_t end, bool round) {
    const sc_wave *wave = cast->wave;
    for (size_t i = 0; i < active->count; i += V_LANES) {
        vf_walker rays = active_get(active, i);
        vf radius = wave->max_radius > 0 ? vf_gather(wave->radius, active->slot + i) : vf_splat(0);
        vi reach = pack_reach(vf_mul(radius, vf_splat(grid->frame.scale)));
        keep_probe(active, i, probe_of(rays, rays.end, reach, round));
    }
    for (size_t block = first; block < end; block++) {
        broad_phase(cast, grid, active, false, block, round);
    }
}

/* Rays are cut short after 1, 2, 4, 8... blocks, which leaves each round about one new contact. */
static SC_NOINLINE void cast_leaf(caster *cast, const sc_grid *grid, active_rays *active) {
    const sc_wave *wave = cast->wave;
    bool round = cast->set->round || wave->max_radius > 0;
    for (size_t first = 0, end = 1; first < grid->block_count && active->count > 0;
         first = end, end *= 2) {
        active_pad(active);
        if (round) {
            filter_blocks(cast, grid, active, first, sc_minz(end, grid->block_count), true);
        } else {
            filter_blocks(cast, grid, active, first, sc_minz(end, grid->block_count), false);
        }
        narrow_phase(cast);
        if (end < grid->block_count) {
            compact(wave, active);
        }
    }
}

/* Queues the rays whose bits are set against one segment. */
SC_INLINE void queue_rays(caster *cast, const stored_lane_mask *bits, uint32_t member) {
    const size_t count = cast->wave->count;
    uint32_t *slots = cast->slot, *members = cast->member;
    size_t pairs = cast->pair_count;
    for (size_t i = 0; i < count; i += V_LANES) {
        if (SC_RARELY(pairs + V_LANES > MAX_PAIRS)) {
            cast->pair_count = pairs;
            narrow_phase(cast);
            pairs = 0;
        }
        lane_mask lanes = bits[i / V_LANES] & v_live(count - i);
        vi_store_packed(slots + pairs, vi_counting(i), lanes);
        vi_store(members + pairs, vi_splat(member));
        pairs += v_count(lanes);
    }
    cast->pair_count = pairs;
}

/* Each box allows for its own share of the round formula's error. `segments` is the set's count. */
SC_INLINE void queue_by_boxes(caster *cast, flat_leaf *leaf, uint32_t segments) {
    const sc_wave *wave = cast->wave;
    const size_t count = wave->count;
    const sc_line *paths = wave->path;
    sc_box boxes[FLAT_FEW];
    for (uint32_t member = 0; member < segments; member++) {
        sc_capsule bound = sc_set_bound(cast->set, member);
        sc_box box = sc_line_box(bound.line);
        float reach = bound.radius + wave->max_radius;
        boxes[member] = sc_box_around(box, reach * (1 + 0x1p-20F));
    }
    for (size_t i = 0; i < count; i += V_LANES) {
        vf_line path = vf_load_lines(paths + i);
        vf length = vf_max(vf_abs(vf_sub(path.bx, path.ax)), vf_abs(vf_sub(path.by, path.ay)));
        vf_line reach = padded_box(path, vf_mul(length, vf_splat(SC_ROUND_ERROR)));
        for (uint32_t member = 0; member < segments; member++) {
            leaf->reaching[member][i / V_LANES] =
                (stored_lane_mask)vm_bits(meets_box(reach, boxes[member]));
        }
    }
    for (uint32_t member = 0; member < segments; member++) {
        queue_rays(cast, leaf->reaching[member], member);
    }
}

static SC_NOINLINE void queue_few(caster *cast, flat_leaf *leaf) {
    if (cast->set->count == 1) {
        queue_by_boxes(cast, leaf, 1);
    } else {
        queue_by_boxes(cast, leaf, cast->set->count);
    }
}

/* `slots` lists all of the wave's. */
static SC_NOINLINE void cast_flat(caster *cast, const sc_flat *flat, active_rays *active,
                                  flat_leaf *leaf, const uint32_t *slots) {
    const size_t count = cast->wave->count;
    cast->set = &leaf->set;
    memset(cast->wave->path + count, 0, -count % V_LANES * sizeof(sc_line));
    for (size_t first = 0; first < flat->segments->count; first += FLAT_LEAF) {
        read_flat(&leaf->set, FLAT_SET(leaf->arrays), flat, first, FLAT_LEAF);
        if (leaf->set.count <= FLAT_FEW) {
            queue_few(cast, leaf);
        } else {
            sc_grid grid = pack_leaf(leaf, cast->wave->max_radius);
            for (size_t started = 0; started < count;) {
                active_clear(active);
                started += clip_rays(cast, &grid, active, slots + started, count - started);
                cast_leaf(cast, &grid, active);
            }
        }
        narrow_phase(cast);
    }
}

#endif
