/* Takes probes down the indexes' trees, and past the flat segments. The list of slots is reordered
 * in place, so that those which reach a box come first. */
#ifndef SEGCAST_KERNEL_NEAR_CULL_H
#define SEGCAST_KERNEL_NEAR_CULL_H

#include "index/clearance.h"
#include "kernel/near/guess.h"

enum { NEAR_SAMPLE = 32 };

/* The lanes whose circles' boxes meet a box. Rounding to nearest cannot part the two. */
SC_INLINE lane_mask near_meets(vf_line circle, sc_box box) {
    vm across = vm_and(vf_le(vf_sub(circle.ax, circle.bx), vf_splat(box.high_x)),
                       vf_le(vf_splat(box.low_x), vf_add(circle.ax, circle.bx)));
    vm along = vm_and(vf_le(vf_sub(circle.ay, circle.bx), vf_splat(box.high_y)),
                      vf_le(vf_splat(box.low_y), vf_add(circle.ay, circle.bx)));
    return vm_bits(vm_and(across, along));
}

/* On one axis: the clearance's cell at the low side of each circle, and the way from there to the
 * high side. */
SC_INLINE vi near_footprint(const sc_grid *grid, vf centre, vf reach, float low, uint32_t cells,
                            vf *side) {
    const vf scale = vf_splat(sc_clearance_scale(grid));
    centre =
        vf_fma(vf_sub(centre, vf_splat(low)), scale, vf_splat(SC_INSET * (float)grid->fineness));
    reach = vf_mul(reach, scale);
    const vf from = vf_sub(centre, reach), last = vf_splat((float)(cells * grid->fineness - 1));
    const vi cell = vf_truncate(vf_min(vf_max(from, vf_splat(0)), last));
    *side = vf_sub(vf_add(centre, reach), vf_min(from, vf_from_int(cell)));
    return cell;
}

/* The lanes whose circles fit an empty square of the clearance, as in kernel/cast/clearance.h. */
SC_INLINE lane_mask near_clear(vf_line circle, const sc_grid *grid) {
    vf across, down;
    const vi x =
        near_footprint(grid, circle.ax, circle.bx, grid->frame.box.low_x, grid->width, &across);
    const vi y =
        near_footprint(grid, circle.ay, circle.bx, grid->frame.box.low_y, grid->height, &down);
    uint32_t cells[V_LANES];
    vi_store(cells, vi_dot16(vi_or(x, vi_shl(y, 16)),
                             vi_splat(sc_corner(1, grid->width * grid->fineness))));
    const vi words = vi_gather(grid->clearance, cells, 1);
    const vi room = sc_first_byte(1) == 1 ? vi_and(words, vi_splat(0xFF)) : vi_shr(words, 24);
    return vm_bits(vf_lt(vf_max(across, down), vf_from_int(room)));
}

/* Of the first `count` slots, moves to the front those that may reach a node's segments and, unless
 * `layers` is 0, have one of those in their masks. Returns how many. It stops asking the clearance
 * when fewer than one in eight is clear. */
static SC_NOINLINE size_t near_partition(near_search *search, size_t count, const sc_node *node,
                                         uint32_t layers) {
    const sc_grid grid = node->grid; /* A copy, which the stores below cannot alias. */
    const sc_box box = near_padded(grid.frame.box);
    uint32_t *slots = search->slots, *others = search->walk.at;
    stored_lane_mask front[SC_PROBE_ROOM / V_LANES], back[SC_PROBE_ROOM / V_LANES];
    size_t front_count = 0;
    for (size_t i = 0; i < count; i += V_LANES) {
        const vf_line circle = vf_gather_lines(search->circle, slots + i);
        lane_mask live = v_live(count - i), chosen = near_meets(circle, box) & live;
        if (grid.clearance && (i < NEAR_SAMPLE || (i - front_count) * 8 >= i)) {
            chosen &= ~near_clear(circle, &grid);
        }
        if (layers != 0) {
            vi masks = vi_gather(search->wave->mask, slots + i, sizeof(uint32_t));
            chosen &= ~vm_bits(vi_eq(vi_and(masks, vi_splat(layers)), vi_splat(0)));
        }
        front[i / V_LANES] = (stored_lane_mask)chosen;
        back[i / V_LANES] = (stored_lane_mask)(live & ~chosen);
        front_count += v_count(chosen);
    }
    if (front_count > 0 && front_count < count) {
        near_compact(others, slots, front, count);
        near_compact(others + front_count, slots, back, count);
        memcpy(slots, others, count * sizeof *slots);
    }
    return front_count;
}

/* The first `count` slots reach the node. */
static void near_search_node(near_search *search, const sc_index *index, uint32_t number,
                             size_t count) {
    const sc_node *nodes = index->bvh.nodes;
    if (nodes[number].second == 0) {
        if (search->searched && !nodes[number].grid.reach) {
            near_guess_reach(search, &nodes[number].grid, count);
        }
        near_search_grid(search, index->set, &nodes[number].grid, count);
        return;
    }
    const uint32_t children[2] = {number + 1, nodes[number].second};
    for (size_t i = 0; i < 2; i++) {
        size_t reaching = near_partition(search, count, &nodes[children[i]], 0);
        if (reaching > 0) {
            near_search_node(search, index, children[i], reaching);
        }
    }
}

SC_INLINE bool near_wants_index(const sc_probe_wave *wave, const sc_index *index) {
    return index->bvh.count > 0 && (index->layers & wave->any_mask) != 0;
}

/* These two pair the first `count` slots, of which there is at least one. */

static void near_search_indexes(near_search *search, size_t count) {
    const segcast_scene *scene = search->world->scene;
    near_pad(search->slots, count);
    for (const sc_index *index = scene->indexes; index < scene->indexes + scene->index_count;
         index++) {
        if (near_wants_index(search->wave, index)) {
            uint32_t layers = index->layers & search->wave->every_mask ? 0 : index->layers;
            size_t reaching = near_partition(search, count, index->bvh.nodes, layers);
            if (reaching > 0) {
                near_search_node(search, index, 0, reaching);
            }
        }
    }
}

static void near_search_flat(near_search *search, size_t count) {
    const sc_world *world = search->world;
    near_pairs *pairs = &search->pairs;
    near_pad(search->slots, count);
    for (uint32_t number = near_first_flat(world); number < world->count; number++) {
        sc_segment segment = sc_world_flat_segment(world, number);
        sc_box box = sc_box_around(sc_line_box(segment.line), segment.radius);
        box = near_padded(box);
        for (size_t i = 0; i < count; i += V_LANES) {
            lane_mask chosen = near_meets(vf_gather_lines(search->circle, search->slots + i), box) &
                               v_live(count - i);
            size_t at = near_make_room(search);
            vi_store(pairs->number + at, vi_splat(number));
            pairs->count = vi_append(pairs->slot, at, vi_load(search->slots + i), chosen);
        }
    }
}

#endif
