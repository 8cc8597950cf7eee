/* What is solid in seeded worlds, against oracles that know shapes and tiles, and not faces. */
#include "engine/solid.h"
#include "support/estates.h"
#include "support/generate.h"
#include "support/neighbors.h"
#include "support/random.h"

enum { PROBES = 150 };

/* ---- Polygons -------------------------------------------------------------------------------- */

/* On the lattice of halves, where many lie on edges and corners. */
static uint8_t *add_judged_probes(estate *land, size_t *solid) {
    uint8_t *wanted = temporary(PROBES, 1);
    world *subject = &land->subject;
    while (subject->ray_count < PROBES) {
        ray *probe = add_probe(subject, random_int(-8, 2 * ESTATE_SIDE + 8) / 2.0,
                               random_int(-8, 2 * ESTATE_SIDE + 8) / 2.0, 0);
        if (one_in(3)) {
            const wall *some = &subject->walls[random_below(subject->wall_count)];
            probe->x = one_in(2) ? some->ax : (some->ax + some->bx) / 2;
            probe->y = one_in(2) ? some->ay : (some->ay + some->by) / 2;
        }
        probe->mask = one_in(2) ? SEGCAST_ALL_LAYERS : (uint32_t)random_int(0, 7);
        probe->ignore = one_in(4) ? (uint32_t)random_below(land->count) : SEGCAST_NONE;
        const verdict truth = judge_point(land, probe, probe->x, probe->y, NULL);
        wanted[subject->ray_count - 1] = truth == VERDICT_SOLID;
        subject->ray_count -= truth == VERDICT_UNSURE;
        *solid += truth == VERDICT_SOLID;
    }
    return wanted;
}

static void polygons_holes_and_rooms(void **state) {
    (void)state;
    size_t rounds = scaled(60), solid = 0, mark = memory_mark();
    for (size_t round = 0; round < rounds; round++) {
        estate *land = generate_estate(PROBES);
        const uint8_t *wanted = add_judged_probes(land, &solid);
        for (size_t i = 0; i < WHOLE_HOLDINGS; i++) {
            const caster asker = hold_whole(&land->subject, i);
            expect_inside(&asker, &land->subject, wanted);
        }
        expect_inside(&(caster){.scene = scene_of_plots(land)}, &land->subject, wanted);
        release_to(mark);
    }
    assert_in_range(solid, rounds * PROBES / 10, rounds * PROBES * 9 / 10);
}

static bool plots_share_a_corner(const world *subject) {
    bool shared = false;
    const wall *end = subject->walls + subject->wall_count;
    for (const wall *first = subject->walls; first < end; first++) {
        for (const wall *second = subject->walls; second < first; second++) {
            shared |= first->id != second->id && first->ax == second->ax && first->ay == second->ay;
        }
    }
    return shared;
}

/* Some outlines keep their order, or all faces are mixed. */
static void disorder(estate *land) {
    wall *walls = land->subject.walls;
    if (one_in(4)) {
        shuffle_faces(walls, land->subject.wall_count);
        return;
    }
    for (const plot *next = land->plots; next < land->plots + land->count; next++) {
        const size_t split = next->hole_first ? next->hole.count : next->shell.count;
        disorder_outline(walls + next->first_wall, split);
        disorder_outline(walls + next->first_wall + split, next->wall_count - split);
    }
}

static void shuffled_faces(void **state) {
    (void)state;
    size_t solid = 0, mark = memory_mark();
    for (size_t round = 0; round < scaled(90); release_to(mark)) {
        estate *land = generate_estate(PROBES);
        const bool nameless = !plots_share_a_corner(&land->subject);
        for (size_t i = 0; nameless && i < land->count; i++) {
            land->plots[i].id = MOST_PLOTS;
        }
        for (size_t i = 0; nameless && i < land->subject.wall_count; i++) {
            land->subject.walls[i].id = SEGCAST_NONE;
        }
        disorder(land);
        const uint8_t *wanted = add_judged_probes(land, &solid);
        const caster whole = hold_whole(&land->subject, round++ % WHOLE_HOLDINGS);
        expect_inside(&whole, &land->subject, wanted);
    }
    assert_true(solid > 0);
}

/* Adds a box, and its turn to each cell in it. */
static void add_turns(world *to, int (*turns)[ESTATE_SIDE], const int box[4], int solid) {
    const float left = (float)box[0], low = (float)box[1];
    const float right = (float)box[2], high = (float)box[3];
    disorder_outline(add_made_path(to, (float[]){left, low, right, low, right, high, left, high}, 4,
                                   solid > 0 ? SEGCAST_SOLID_INSIDE : SEGCAST_SOLID_OUTSIDE),
                     4);
    for (int y = box[1]; y < box[3]; y++) {
        for (int x = box[0]; x < box[2]; x++) {
            turns[y][x] += solid;
        }
    }
}

/* Two keeps that touch, each of islands in courtyards, with crates that touch and overlap them. */
static void shuffled_courtyards(void **state) {
    (void)state;
    size_t mark = memory_mark();
    for (size_t round = 0; round < scaled(300); round++) {
        world subject = world_with_room(80, PROBES);
        int turns[ESTATE_SIDE][ESTATE_SIDE] = {{0}};
        const int rooms = one_in(2);
        if (rooms) {
            add_turns(&subject, turns, (int[]){1, 1, 40, 22}, -1);
        }
        for (int left = 2; left < 30; left += 18) {
            for (int depth = 0, most = random_int(1, 4); depth < most; depth++) {
                const int in = 2 * depth;
                add_turns(&subject, turns, (int[]){left + in, 2 + in, left + 18 - in, 20 - in},
                          depth % 2 ? -1 : 1);
            }
        }
        for (int crates = random_int(0, 4); crates > 0; crates--) {
            const int x = random_int(0, 38), y = random_int(0, 20), side = random_int(1, 4);
            add_turns(&subject, turns, (int[]){x, y, x + side, y + side}, 1);
        }
        uint8_t wanted[PROBES];
        for (size_t i = 0; i < PROBES; i++) {
            const int x = random_int(0, 42), y = random_int(0, 24);
            add_probe(&subject, x + 0.5, y + 0.5, 0);
            wanted[i] = turns[y][x] + rooms > 0;
        }
        const caster whole = hold_whole(&subject, round % 6 < WHOLE_HOLDINGS ? round % 6 : 0);
        expect_inside(&whole, &subject, wanted);
        release_to(mark);
    }
}

static bool add_density(void *sum, const sc_holder *holder) {
    *(double *)sum += holder->segment.prism.density;
    return true;
}

/* The oracle takes 2^-12 for the small step from a point on a wall. */
static void density_beside_points_of_a_ray(void **state) {
    (void)state;
    size_t dense = 0, mark = memory_mark();
    for (size_t round = 0; round < scaled(60); round++) {
        const estate *land = generate_estate(1);
        const caster asker = hold_whole(&land->subject, round % WHOLE_HOLDINGS);
        sc_world held = {0};
        EXPECT_OK(sc_world_of_scene(&held, asker.scene, &asker.options));
        for (size_t i = 0; i < PROBES; i++) {
            const wall *some = &land->subject.walls[random_below(land->subject.wall_count)];
            const float x = one_in(2) ? some->ax : (some->ax + some->bx) / 2;
            const float y = one_in(2) ? some->ay : (some->ay + some->by) / 2;
            const float dx = (float)random_int(-3, 3),
                        dy = (float)(dx == 0 ? 1 : random_int(-3, 3));
            const int side = one_in(2) ? SC_LEFT : SC_RIGHT;
            sc_site site = sc_site_at(x, y, SEGCAST_ALL_LAYERS, SEGCAST_NONE, SEGCAST_NONE);
            const sc_ratio third = {{1, {1}}, {1, {3}}};
            if (one_in(2)) {
                site.path = (sc_line){x - dy, y - dx, x + 2 * dy, y + 2 * dx};
                site.t = &third;
            }
            double wanted = 0;
            judge_point(land,
                        &(ray){.mask = site.mask, .ignore = SEGCAST_NONE, .ignore2 = SEGCAST_NONE},
                        x + (dx + side * 0x1p-12 * dy) * 0x1p-12,
                        y + (dy - side * 0x1p-12 * dx) * 0x1p-12, &wanted);
            const sc_line heading = {0, 0, dx, dy};
            double density = 0;
            sc_visit_each_solid(&held, &site, heading, side, add_density, &density);
            EXPECT_NEAR(density, wanted, 0);
            assert_int_equal(sc_solid_beside(&held, &site, heading, side), wanted > 0);
            dense += wanted > 3;
        }
        release_to(mark);
    }
    assert_true(dense > 0);
}

/* Probes lie a few floats from faces, at any scale and place. Moving faces have no raster. */
static void the_raster_changes_no_answer(void **state) {
    (void)state;
    size_t rounds = scaled(40), read = 0, mark = memory_mark();
    for (size_t round = 0; round < rounds; round++) {
        world *subject = &generate_estate(PROBES)->subject;
        const double scale = ldexp(random_real(1, 2), random_int(-20, 12));
        transform_world(subject, scale, one_in(2) ? 0 : scale * random_real(-1e6, 1e6), 0);
        while (subject->ray_count < PROBES) {
            const wall *some = &subject->walls[random_below(subject->wall_count)];
            const double along = one_in(4) ? 0 : random_real(0, 1),
                         off = scale * ldexp(1, random_int(-24, 6));
            add_probe(subject, some->ax + along * (some->bx - some->ax) + random_real(-off, off),
                      some->ay + along * (some->by - some->ay) + random_real(-off, off), 0)
                ->mask = (uint32_t)random_int(1, 7);
        }
        const caster still = hold_whole(subject, 0), moving = hold_whole(subject, 1);
        expect_inside(&still, subject, find_inside(&moving, subject));
        sc_world held = {0};
        EXPECT_OK(sc_world_of_scene(&held, still.scene, NULL));
        const sc_solid_raster *raster = sc_world_raster(&held);
        for (size_t i = 0; raster && i < PROBES; i++) {
            read += sc_raster_cell(raster, subject->rays[i].x, subject->rays[i].y) != SC_MIXED;
        }
        release_to(mark);
    }
    assert_true(read > rounds * PROBES / 20);
}

/* ---- Tiles ----------------------------------------------------------------------------------- */

enum { SIDE = 12, TILES = SIDE * SIDE, WALL_ROOM = 12 * TILES, MATERIALS = 6 };

/* From empty to full, in blocks of one to three tiles. */
static segcast_tiles random_tiles(void) {
    uint32_t *layers = temporary(MATERIALS, sizeof *layers);
    float *top = temporary(MATERIALS, sizeof *top),
          *density = temporary(MATERIALS, sizeof *density);
    uint8_t *solid = temporary(TILES, 1);
    const bool layered = one_in(2), varied = one_in(2);
    for (size_t i = 1; i < MATERIALS; i++) {
        layers[i] = layered ? (uint32_t)random_int(1, 7) : SEGCAST_ALL_LAYERS;
        top[i] = varied && one_in(2) ? (float)random_int(1, 2) : INFINITY;
        density[i] = varied && one_in(3) ? 5 : 1;
    }
    const size_t kinds = 1 + random_below(MATERIALS - 1), block = 1 + random_below(3);
    const size_t share = random_below(12);
    for (size_t i = 0; i < TILES; i++) {
        const size_t corner = i / SIDE / block * block * SIDE + i % SIDE / block * block;
        const size_t fresh = random_below(10) < share ? 1 + random_below(kinds) : 0;
        solid[i] = corner < i ? solid[corner] : (uint8_t)fresh;
    }
    return (segcast_tiles){SIDE,
                           SIDE,
                           solid,
                           .unmerged = one_in(4),
                           .solid_outside = one_in(2),
                           .material_layers = layers,
                           .material_top = top,
                           .material_density = density};
}

static uint32_t layers_at(const segcast_tiles *tiles, double x, double y) {
    const bool within = x >= 0 && x < SIDE && y >= 0 && y < SIDE;
    return within ? tiles->material_layers[tiles->solid[(size_t)y * SIDE + (size_t)x]]
                  : (tiles->solid_outside ? SEGCAST_ALL_LAYERS : 0);
}

/* At centres, corners and middles of edges, strictly within a square. */
static uint8_t *add_tile_probes(world *subject, const segcast_tiles *tiles, int low, int high) {
    uint8_t *wanted = temporary(PROBES, 1);
    for (size_t i = 0; i < PROBES; i++) {
        const double x = random_int(2 * low + 1, 2 * high - 1) / 2.0;
        const double y = random_int(2 * low + 1, 2 * high - 1) / 2.0;
        const uint32_t mask = one_in(2) ? SEGCAST_ALL_LAYERS : (uint32_t)random_int(1, 15);
        add_probe(subject, x, y, 0)->mask = mask;
        wanted[i] = ((layers_at(tiles, x - 0.1, y - 0.1) | layers_at(tiles, x + 0.1, y - 0.1) |
                      layers_at(tiles, x - 0.1, y + 0.1) | layers_at(tiles, x + 0.1, y + 0.1)) &
                     mask) != 0;
    }
    return wanted;
}

typedef struct block_search {
    size_t count;
    sc_holder last;
} block_search;

static bool note_holder(void *user, const sc_holder *holder) {
    block_search *search = user;
    search->count++;
    search->last = *holder;
    return true;
}

/* Each tile is in one solid, which has its material's top and density, and a face to its right. */
static void expect_materials(const caster *asker, const segcast_tiles *tiles) {
    sc_world held = {0};
    EXPECT_OK(sc_world_of_scene(&held, asker->scene, &asker->options));
    for (size_t tile = random_below(5); tile < TILES; tile += 5) {
        const uint8_t material = tiles->solid[tile];
        const size_t row = tile / SIDE;
        sc_site site = sc_site_at((float)(tile % SIDE) + 0.5F, (float)row + 0.5F,
                                  SEGCAST_ALL_LAYERS, SEGCAST_NONE, SEGCAST_NONE);
        site.low_z = site.high_z = 1.5F;
        block_search found = {0};
        sc_visit_holders(&held, &site, (sc_line){0}, SC_LEFT, note_holder, &found);
        assert_int_equal(found.count, material != 0 && tiles->material_top[material] > 1.5F);
        double density = 0;
        sc_visit_each_solid(&held, &site, (sc_line){0}, SC_LEFT, add_density, &density);
        EXPECT_NEAR(density, found.count > 0 ? tiles->material_density[material] : 0, 0);
        if (found.count > 0) {
            assert_true(found.last.segment.prism.top == tiles->material_top[material] &&
                        found.last.segment.prism.density == tiles->material_density[material]);
            assert_int_equal(found.last.layers, tiles->material_layers[material]);
            assert_true(tiles->solid_outside || tiles->unmerged ||
                        found.last.segment.line.ax > site.path.ax);
        }
    }
}

static void whole_tile_maps(void **state) {
    (void)state;
    size_t mark = memory_mark();
    for (size_t round = 0; round < scaled(80); round++) {
        const segcast_tiles tiles = random_tiles();
        world subject = world_with_room(WALL_ROOM, PROBES);
        add_made_tiles(&subject, WALL_ROOM, &tiles);
        const uint8_t *wanted = add_tile_probes(&subject, &tiles, -2, SIDE + 2);
        const caster asker = hold_whole(&subject, round % 10 < WHOLE_HOLDINGS ? round % 10 : 0);
        expect_inside(&asker, &subject, wanted);
        expect_materials(&asker, &tiles);
        release_to(mark);
    }
}

/* All of a map's windows, or only those in its middle; as chunks, and all in one call. */
static void windows_of_tile_maps(void **state) {
    (void)state;
    size_t mark = memory_mark();
    for (size_t round = 0; round < scaled(80); round++) {
        segcast_tiles tiles = random_tiles();
        const uint32_t side = (uint32_t)random_int(2, 4), margin = one_in(2) ? side : 0;
        world subject = world_with_room(WALL_ROOM, PROBES);
        const caster chunked = {.scene =
                                    temporary_scene(&(segcast_segments){.solid = &(int8_t){0}})};
        tiles.window.width = tiles.window.height = side;
        for (tiles.window.row = margin; tiles.window.row < SIDE - margin;
             tiles.window.row += side) {
            for (tiles.window.column = margin; tiles.window.column < SIDE - margin;
                 tiles.window.column += side) {
                const size_t first = subject.wall_count;
                add_made_tiles(&subject, WALL_ROOM - first, &tiles);
                add_walls_as_chunk(chunked.scene, &subject, first, subject.wall_count - first);
            }
        }
        const int low = margin > 0 ? (int)margin : -2;
        const uint8_t *wanted = add_tile_probes(&subject, &tiles, low, SIDE - low);
        const caster joined = hold_whole(&subject, 0);
        expect_inside(&chunked, &subject, wanted);
        expect_inside(&joined, &subject, wanted);
        if (margin == 0) {
            expect_materials(&chunked, &tiles);
        }
        release_to(mark);
    }
}

/* The tree with its loose ends and corrections must give what the plain sum of angles gives. */
static void gaps_are_judged_alike_with_an_index(void **state) {
    (void)state;
    size_t mark = memory_mark();
    for (size_t round = 0; round < scaled(60); round++) {
        segcast_tiles tiles = random_tiles();
        tiles.unmerged = tiles.solid_outside = 0;
        tiles.material_top = tiles.material_density = NULL;
        world subject = world_with_room(WALL_ROOM, PROBES);
        add_made_tiles(&subject, WALL_ROOM, &tiles);
        if (subject.wall_count == 0) {
            continue;
        }
        subject.walls[random_below(subject.wall_count)].solid = 0;
        subject.walls[random_below(subject.wall_count)].id = 7;
        add_tile_probes(&subject, &tiles, -2, SIDE + 2);
        for (size_t i = 0; i < PROBES; i += 2) {
            subject.rays[i].ignore = 7;
        }
        const caster indexed = hold_whole(&subject, 0), plain = hold_whole(&subject, 1);
        const uint32_t off = (uint32_t)random_below(subject.wall_count);
        EXPECT_OK(segcast_scene_set_enabled(indexed.scene, off, 0));
        EXPECT_OK(segcast_scene_set_enabled(plain.scene, off, 0));
        expect_inside(&indexed, &subject, find_inside(&plain, &subject));
        release_to(mark);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(polygons_holes_and_rooms),     TEST(shuffled_faces),
        TEST(shuffled_courtyards),          TEST(density_beside_points_of_a_ray),
        TEST(the_raster_changes_no_answer), TEST(whole_tile_maps),
        TEST(windows_of_tile_maps),         TEST(gaps_are_judged_alike_with_an_index),
    };
    return RUN_TESTS(tests);
}
