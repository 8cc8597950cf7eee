/* The wavefront for rays with a radius. A ray goes in short pieces, and visits the leaves under
 * each piece's box, row by row. A contact has a point within both radii, and the leaf that holds
 * that point holds the segment. */
#ifndef SEGCAST_KERNEL_CAST_SWEEP_H
#define SEGCAST_KERNEL_CAST_SWEEP_H

#include "kernel/cast/walk.h"

/* Columns beside the active rays'. A cursor starts from zeros. */
enum {
    CURSOR_X,
    CURSOR_Y,
    CURSOR_RISE,
    CURSOR_COLUMNS
}; /* SC_MAX_SIDE - rise is where the next row is */

typedef struct cursors {
    SC_ALIGNED float column[CURSOR_COLUMNS][ACTIVE_ROOM];
    /* This step's pieces. */
    float radius[ACTIVE_ROOM], until[ACTIVE_ROOM], high_x[ACTIVE_ROOM], high_y[ACTIVE_ROOM];
} cursors;

/* Finds each ray's piece, and the cell that its cursor has reached unless it is amid a chain. A box
 * only shrinks while its leaves are visited. */
SC_INLINE void find_pieces(const sc_wave *wave, const sc_grid *grid, active_rays *active,
                           cursors *cursor) {
    const vi pitch = vi_splat(sc_corner(1, grid->width)), width = vi_splat(grid->width),
             height = vi_splat(grid->height);
    const size_t count = active->count;
    for (size_t i = 0; i < count; i += V_LANES) {
        vf_walker rays = active_get(active, i);
        vf radius = vf_mul(vf_gather(wave->radius, active->slot + i), vf_splat(grid->frame.scale));
        vf stride =
            vf_div(vf_max(vf_add(radius, radius), vf_splat(PIECE_CELLS)), longer_delta(rays));
        vf until = vf_add(rays.t, stride), stop = vf_min(until, rays.end);
        vf_line box =
            padded_box((vf_line){vf_fma(rays.dx, rays.t, rays.x), vf_fma(rays.dy, rays.t, rays.y),
                                 vf_fma(rays.dx, stop, rays.x), vf_fma(rays.dy, stop, rays.y)},
                       radius);
        vf x = clamp_cell(vf_max(box.ax, vf_load(cursor->column[CURSOR_X] + i)), width);
        vf y = clamp_cell(vf_max(box.ay, vf_load(cursor->column[CURSOR_Y] + i)), height);
        vi cell = cell_number(vf_truncate(x), vf_truncate(y), pitch);
        vi chain = vi_load(active->cell + i);
        vi_store(active->cell + i, vi_select(vi_eq(chain, vi_splat(0)), cell, chain));
        vf_store(cursor->radius + i, radius);
        vf_store(cursor->until + i, until);
        vf_store(cursor->high_x + i, clamp_cell(box.bx, width));
        vf_store(cursor->high_y + i, clamp_cell(box.by, height));
    }
}

/* Aims the probes, and moves each cursor on: to the next block, leaf, row or piece. */
SC_INLINE void advance_cursors(const sc_grid *grid, active_rays *active, cursors *cursor) {
    const vf top = vf_splat(SC_MAX_SIDE), zero = vf_splat(0);
    const vi next_block = vi_splat(grid->width * grid->height + 1);
    const size_t count = active->count;
    for (size_t i = 0; i < count; i += V_LANES) {
        vf_walker rays = active_get(active, i);
        vi high = vi_load(active->half + i);
        vm stays = vi_negative(high);
        vf radius = vf_load(cursor->radius + i), until = vf_load(cursor->until + i);
        probe piece = probe_of(rays, vf_min(until, rays.end), pack_reach(radius), true);
        keep_probe(active, i, piece);

        vf x = vf_from_int(vi_and(high, vi_splat(0xFFFF)));
        vf above = vf_from_int(vi_shr(vi_and_not(high, vi_splat(SC_CHAINED)), 16));
        vf rise = vf_max(vf_load(cursor->column[CURSOR_RISE] + i), vf_sub(top, above));
        vm row_done = vm_and_not(vf_lt(vf_load(cursor->high_x + i), x), stays);
        vm box_done = vm_and(row_done, vf_lt(vf_load(cursor->high_y + i), vf_sub(top, rise)));
        vf y = vf_select(row_done, vf_sub(top, rise), vf_load(cursor->column[CURSOR_Y] + i));
        vf_store(cursor->column[CURSOR_X] + i, vf_select(row_done, zero, x));
        vf_store(cursor->column[CURSOR_Y] + i, vf_select(box_done, zero, y));
        vf_store(cursor->column[CURSOR_RISE] + i, vf_select(row_done, zero, rise));
        vf_store(active->t + i, vf_select(box_done, until, rays.t));
        vi_store(active->cell + i, vi_only(stays, vi_add(vi_load(active->block + i), next_block)));
    }
}

static SC_NOINLINE void sweep(caster *cast, const sc_grid *grid, active_rays *active,
                              cursors *cursor, const uint32_t *slots, size_t count) {
    active_clear(active);
    for (size_t started = 0;;) {
        if (started < count) {
            const size_t old = active->count;
            started += clip_rays(cast, grid, active, slots + started, count - started);
            const size_t bytes = (active->count - old + V_LANES) * sizeof(float);
            memset(active->cell + old, 0, bytes);
            for (size_t column = 0; column < CURSOR_COLUMNS; column++) {
                memset(cursor->column[column] + old, 0, bytes);
            }
        }
        if (active->count == 0) {
            break;
        }
        active_pad(active);
        find_pieces(cast->wave, grid, active, cursor);
        look_up(grid, active);
        advance_cursors(grid, active, cursor);
        filter_own_round(cast, grid, active);
        narrow_phase(cast);
        compact_with(cast->wave, active, cursor->column, CURSOR_COLUMNS);
    }
}

#endif
