#include "query/view/fog/fog.h" /* first, because its parameters shadow the tests' types */

#include "support/fogs.h"

segcast_tiles random_tiles(size_t width, size_t height, size_t rarity, uint8_t **solid) {
    *solid = temporary_fenced(width * height);
    for (size_t i = 0; i < width * height; i++) {
        (*solid)[i] = rarity > 0 && one_in(rarity) ? (uint8_t)(1U << random_below(8)) : 0;
    }
    return (segcast_tiles){.width = width, .height = height, .solid = *solid};
}

world walls_of_tiles(const segcast_tiles *tiles, size_t more) {
    size_t count = 0;
    segcast_segments_from_tiles(tiles, NULL, &count);
    world subject = world_with_room(count + more + 1, 0);
    wall *walls = subject.walls;
    const uint32_t step = sizeof *walls;
    const segcast_segment_buffer buffer = {
        .capacity = count,
        .ax = &walls->ax,
        .ay = &walls->ay,
        .bx = &walls->bx,
        .by = &walls->by,
        .layers = &walls->layers,
        .solid = &walls->solid,
        .bottom = &walls->bottom,
        .top = &walls->top,
        .stride = {step, step, step, step, step, step, step, step, step, step}};
    for (size_t i = 0; i < count; i++) {
        add_wall(&subject, 0, 0, 0, 0)->id = SEGCAST_NONE;
    }
    EXPECT_OK(segcast_segments_from_tiles(tiles, &buffer, &count));
    subject.wall_count = count;
    return subject;
}

size_t fog_size(const segcast_tiles *cells) {
    return cells->window.width ? (size_t)cells->window.width * cells->window.height
                               : cells->width * cells->height;
}

size_t count_lit(const uint64_t *bits, size_t count) {
    size_t lit = 0;
    for (size_t i = 0; i < count; i++) {
        lit += is_lit(bits, i);
    }
    return lit;
}

uint64_t *fog_of(const stage *where, const crowd *observers, const segcast_tiles *cells,
                 bool always_walks) {
    const size_t bytes = (fog_size(cells) + 63) / 64 * sizeof(uint64_t);
    const segcast_agents agents = lay_agents(observers, (column_layout)random_below(LAYOUT_COUNT));
    uint64_t *bits = memset(temporary_fenced(bytes), UNWRITTEN, bytes);
    if (always_walks) {
        sc_fog fog;
        EXPECT_OK(sc_fog_open(&fog, where->scene, &agents, cells, bits, &where->options));
        fog.always_walks = true;
        fog.never_shadows = one_in(3);
        EXPECT_OK(sc_fog_run(&fog));
    } else {
        EXPECT_OK(segcast_fog(where->scene, &agents, cells, bits, &where->options));
    }
    return bits;
}

fog_methods count_fog_methods(const stage *where, const crowd *observers,
                              const segcast_tiles *cells) {
    const segcast_agents agents = lay_agents(observers, LAYOUT_PACKED);
    uint64_t *bits = temporary((fog_size(cells) + 63) / 64, sizeof *bits);
    sc_fog_tally tally = {0};
    sc_fog fog;
    EXPECT_OK(sc_fog_open(&fog, where->scene, &agents, cells, bits, &where->options));
    fog.tally = &tally;
    EXPECT_OK(sc_fog_run(&fog));
    return (fog_methods){tally.outlines, tally.shadows};
}

static float centre_of(float origin, float pitch, size_t tile) {
    const float centre = (float)(origin + ((double)tile + 0.5) * pitch);
    return fabsf(centre) < FLT_MIN ? 0 : centre;
}

static size_t tile_of(const segcast_tiles *cells, size_t bit) {
    const size_t width = cells->window.width ? cells->window.width : cells->width;
    return (cells->window.row + bit / width) * cells->width + cells->window.column + bit % width;
}

static void expect_free_cells(const stage *where, const crowd *observers,
                              const segcast_tiles *cells, const uint64_t *bits) {
    const size_t count = fog_size(cells),
                 width = cells->window.width ? cells->window.width : cells->width;
    const float tile_width = cells->tile_width != 0 ? cells->tile_width : 1;
    const float tile_height = cells->tile_height != 0 ? cells->tile_height : tile_width;
    float *x = temporary(count, sizeof *x), *y = temporary(count, sizeof *y);
    float *z = observers->agents->has_z ? temporary(count, sizeof *z) : NULL;
    for (size_t i = 0; i < count; i++) {
        x[i] = centre_of(cells->origin_x, tile_width, cells->window.column + i % width);
        y[i] = centre_of(cells->origin_y, tile_height, cells->window.row + i / width);
    }
    const segcast_agents centres = {.count = count, .x = x, .y = y, .z = z};
    uint64_t *seen = temporary((count + 63) / 64, sizeof *seen);
    segcast_query_options options = where->options;
    options.accumulate = 1;
    for (agent *eye = observers->agents; eye < observers->agents + observers->count; eye++) {
        for (size_t i = 0; z && i < count; i++) {
            z[i] = cells->z ? cells->z[tile_of(cells, i)] : eye->z;
        }
        const segcast_agents one = lay_agents(&(crowd){eye, 1}, LAYOUT_PACKED);
        EXPECT_OK(segcast_sight_any(where->scene, &one, &centres, seen, &options));
    }
    for (size_t i = 0; i < (count + 63) / 64 * 64; i++) {
        if ((i >= count || !cells->solid || !cells->solid[tile_of(cells, i)]) &&
            is_lit(bits, i) != is_lit(seen, i)) {
            fail_msg("free cell %zu, %zu is %d, from %.9g %.9g", i % width, i / width,
                     is_lit(bits, i), observers->agents->x, observers->agents->y);
        }
    }
}

uint64_t *expect_fog(const world *subject, const crowd *observers, const segcast_tiles *cells,
                     const segcast_query_options *options) {
    stage where = open_stage(subject, STAGE_STATIC, options);
    where.options.backend = SEGCAST_BACKEND_SCALAR;
    uint64_t *wanted = fog_of(&where, observers, cells, false);
    const size_t mark = memory_mark();
    where.options.backend = backend_at(0);
    expect_free_cells(&where, observers, cells, wanted);
    for (int kind = 0; kind < STAGE_COUNT; kind++) {
        where = kind == STAGE_STATIC ? where : open_stage(subject, (stage_kind)kind, options);
        for (size_t way = 0; way < (kind == STAGE_NO_MESH ? 1 : backend_count()); way++) {
            const bool by_estimate = backend_at(way) == SEGCAST_BACKEND_SCALAR;
            where.options.backend = backend_at(by_estimate ? 0 : way);
            const uint64_t *got = fog_of(&where, observers, cells, !by_estimate);
            for (size_t i = 0; i < (fog_size(cells) + 63) / 64 * 64; i++) {
                if (is_lit(got, i) != is_lit(wanted, i)) {
                    const agent *first = observers->agents;
                    for (uint32_t k = 0; k < subject->wall_count && k < 40; k++) {
                        print_wall(subject, k);
                    }
                    print_error("grid at %.9g %.9g, of %.9g\n", cells->origin_x, cells->origin_y,
                                cells->tile_width);
                    fail_msg("stage %d, %s: bit %zu of a grid %zu wide is %d, from %.9g %.9g range "
                             "%.9g cone %g along %g %g",
                             kind, segcast_backend_name(where.options.backend), i, cells->width,
                             is_lit(got, i), first->x, first->y, first->range, first->fov,
                             first->facing_x, first->facing_y);
                }
            }
        }
        close_stage(&where);
        release_to(mark);
    }
    return wanted;
}
