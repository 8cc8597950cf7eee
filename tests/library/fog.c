/* Fog by wedges against the reference, and its free cells against sight, in every kind of world. */
#include "support/fogs.h"
#include "support/lattices.h"
#include "support/views.h"

static const uint32_t *stone_and_glass(void) {
    uint32_t *layers = temporary(256, sizeof *layers);
    for (size_t i = 0; i < 256; i++) {
        layers[i] = i <= 2 ? 1 : 3;
    }
    return layers;
}

/* On a centre, a corner or an edge; a few floats from one; or anywhere, also outside the grid. */
static float random_place(float origin, float pitch, size_t tiles, int kind) {
    const double cell = kind == 3
                            ? random_real(-2, (double)tiles + 2)
                            : (double)random_below(tiles) + (kind == 0 || one_in(2) ? 0.5 : 0);
    return jittered((float)(origin + cell * pitch), kind == 2 ? 2 : 0);
}

static crowd observers_in(const segcast_tiles *cells, size_t count) {
    crowd observers = crowd_with_room(count);
    while (observers.count < count) {
        const int kind = one_in(3) ? 0 : random_int(0, 3);
        const float x = random_place(cells->origin_x, cells->tile_width, cells->width, kind);
        add_agent(&observers, x,
                  random_place(cells->origin_y, cells->tile_height, cells->height, kind))
            ->mask = one_in(2) ? 2 : 3;
    }
    give_views(&observers, 14);
    for (size_t i = 0; i < count; i++) {
        observers.agents[i].range *= cells->tile_width * (one_in(4) ? 0.5F : 1);
        observers.agents[i].fov = one_in(2) ? 360 : observers.agents[i].fov;
    }
    return observers;
}

static void add_doors_and_bodies(world *subject, const segcast_tiles *cells, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const int kind = random_int(1, 3);
        const float x = random_place(cells->origin_x, cells->tile_width, cells->width, kind),
                    y = random_place(cells->origin_y, cells->tile_height, cells->height, kind);
        wall *made = add_wall_from(subject, x, y, one_in(3) ? 0 : 2.0 * cells->tile_width);
        made->by = one_in(4) ? made->ay : made->by;
        made->radius = one_in(2) ? 0 : (float)random_int(1, 4) / 4 * cells->tile_width;
        made->one_sided = one_in(5);
    }
}

static void tile_maps(void **state) {
    (void)state;
    static const float pitches[] = {1, 1, 1, 16, 0.1F, 0.3F}, origins[] = {0, 0, -7, 0.7F, 5000};
    size_t lit = 0;
    for (size_t round = 0; round < scaled(150); round++) {
        uint8_t *solid;
        const size_t side = one_in(12) ? 44 : 16;
        segcast_tiles cells =
            random_tiles(side + random_below(4), side, side / 4 + random_below(side), &solid);
        cells.tile_width = pitches[random_below(COUNT_OF(pitches))];
        cells.tile_height = cells.tile_width * (one_in(4) ? 1.5F : 1);
        cells.origin_x = origins[random_below(COUNT_OF(origins))], cells.origin_y = -cells.origin_x;
        cells.unmerged = one_in(5), cells.solid_outside = one_in(2);
        cells.material_layers = one_in(2) ? stone_and_glass() : NULL;
        world subject = walls_of_tiles(&cells, 6);
        for (size_t i = 0, all = one_in(5), plain = one_in(4); i < subject.wall_count; i++) {
            subject.walls[i].one_sided = (uint8_t)all;
            subject.walls[i].solid = (int8_t)(plain ? 0 : subject.walls[i].solid);
        }
        add_doors_and_bodies(&subject, &cells, one_in(2) ? 0 : 6);
        const crowd observers = observers_in(&cells, one_in(8) ? 3 : 1);
        if (one_in(5)) {
            cells.window.column = 3, cells.window.row = 5;
            cells.window.width = 11, cells.window.height = (uint32_t)side - 5;
        }
        for (size_t i = 0; round % 4 == 0 && i < cells.width * cells.height; i++) {
            solid[i] |= (uint8_t)one_in(2); /* Marked solid, with no walls of its own. */
        }
        cells.solid = one_in(10) ? NULL : solid;
        segcast_query_options options = random_options();
        options.skip_leaving = one_in(4);
        lit += count_lit(expect_fog(&subject, &observers, &cells, &options), fog_size(&cells));
        release_to(0);
    }
    assert_true(lit > scaled(2000));
}

/* Walls of three heights, seen level or from above and below. */
static void tile_maps_with_heights(void **state) {
    (void)state;
    float *top = temporary(256, sizeof *top);
    for (size_t i = 0; i < 256; i++) {
        top[i] = i <= 2 ? 1 : (i <= 16 ? 2 : INFINITY);
    }
    size_t lit = 0;
    for (size_t round = 0, mark = memory_mark(); round < scaled(60); round++) {
        uint8_t *solid;
        segcast_tiles cells = random_tiles(14, 12, 3 + random_below(9), &solid);
        cells.material_top = top, cells.tile_width = cells.tile_height = 1;
        world subject = walls_of_tiles(&cells, 4);
        add_doors_and_bodies(&subject, &cells, one_in(2) ? 0 : 4);
        subject.walls[subject.wall_count - 1].top = subject.walls[subject.wall_count - 1].solid
                                                        ? subject.walls[subject.wall_count - 1].top
                                                        : 1.5F;
        const crowd observers = observers_in(&cells, one_in(4) ? 2 : 1);
        for (size_t i = 0; i < observers.count; i++) {
            observers.agents[i].has_z = true, observers.agents[i].z = (float)random_int(1, 6) / 2;
        }
        float *z = temporary(cells.width * cells.height, sizeof *z);
        for (size_t i = 0, rough = one_in(2); i < cells.width * cells.height; i++) {
            z[i] = rough ? (float)random_int(0, 4) / 2 : 0.5F;
        }
        cells.z = one_in(2) ? z : NULL;
        cells.material_top = one_in(2) ? top : NULL;
        lit += count_lit(expect_fog(&subject, &observers, &cells, NULL), fog_size(&cells));
        release_to(mark);
    }
    assert_true(lit > scaled(600));
}

/* Walls run through centres and along the edges of shadows, and eyes stand on faces. */
static void solids_on_lattices(void **state) {
    (void)state;
    size_t lit = 0;
    for (size_t round = 0; round < scaled(240); round++) {
        const world subject = lattice_world(round, round % 3 == 0);
        crowd observers = lattice_crowd(1, round % 3 == 0);
        if (one_in(3)) {
            give_views(&observers, 9);
        }
        uint8_t *solid;
        segcast_tiles cells = random_tiles(11, 11, 2, &solid);
        cells.origin_x = cells.origin_y = one_in(2) ? -1 : -0.5F;
        lit += count_lit(expect_fog(&subject, &observers, &cells, NULL), fog_size(&cells));
        release_to(0);
    }
    assert_true(lit > scaled(2400));
}

/* A grid about as large as the walls, or as the first of them. */
static void lay_over(segcast_tiles *cells, const world *subject, size_t walls) {
    double low[2] = {INFINITY, INFINITY}, size = 0;
    for (const wall *each = subject->walls; each < subject->walls + walls; each++) {
        low[0] = fmin(low[0], fminf(each->ax, each->bx));
        low[1] = fmin(low[1], fminf(each->ay, each->by));
    }
    for (const wall *each = subject->walls; each < subject->walls + walls; each++) {
        size = fmax(size,
                    fmax(fmaxf(each->ax, each->bx) - low[0], fmaxf(each->ay, each->by) - low[1]));
    }
    const double most = SEGCAST_MAX_COORDINATE;
    const double pitch = fmin(fmax(ldexp(1, ilogb(size + 0x1p-140) - 3), 0x1p-149), most / 16);
    cells->tile_width = (float)pitch;
    cells->origin_x = (float)fmin(low[0], most * (1 - 0x1p-20) - 16 * pitch);
    cells->origin_y = (float)fmin(low[1], most * (1 - 0x1p-20) - 16 * pitch);
}

static void hard_worlds(void **state) {
    (void)state;
    size_t lit = 0;
    for (size_t round = 0; round < scaled(105); round++) {
        const world subject = generate_world((world_kind)(round % WORLD_KIND_COUNT),
                                             1 + random_below(one_in(2) ? 6 : 20), 1,
                                             random_features() | (one_in(4) ? WITH_HEIGHTS : 0));
        uint8_t *solid;
        segcast_tiles cells = random_tiles(13, 13, 2, &solid);
        lay_over(&cells, &subject, one_in(4) ? 1 : subject.wall_count);
        const crowd observers = observers_at_heights(&subject);
        const segcast_query_options options = random_options();
        lit += count_lit(expect_fog(&subject, &observers, &cells, &options), fog_size(&cells));
        release_to(0);
    }
    assert_true(lit > scaled(500));
}

/* More stretches than the light has room for, and more pieces than an outline has. */
static void a_crowd_of_posts(void **state) {
    (void)state;
    uint8_t *solid;
    const segcast_tiles cells = random_tiles(6, 2, 0, &solid);
    solid[5] = solid[11] = 1;
    world subject = walls_of_tiles(&cells, 700);
    for (int i = 0; i < 700; i++) {
        const double x = 3 + i / 700.0, y = 0.3 + i * 37 % 700 / 1000.0;
        add_wall(&subject, x, y, x, y + 0.0001)->radius = i % 7 == 0 ? 0.00001F : 0;
    }
    crowd observers = crowd_with_room(1);
    add_agent(&observers, 0.4, 0.6);
    const uint64_t *bits = expect_fog(&subject, &observers, &cells, NULL);
    assert_true(is_lit(bits, 5) && is_lit(bits, 11));
}

/* From a ray's far end these are all in one place, so they stop rays that pass far to their side.
 */
static void specks_beside_the_eye(void **state) {
    (void)state;
    const segcast_tiles cells = {.width = 8, .height = 8, .origin_x = -4, .origin_y = -3};
    for (size_t round = 0; round < 8; round++) {
        world subject = world_with_room(1, 0);
        add_wall_from(&subject, random_real(-9, 9) * 1e-20, random_real(-9, 9) * 1e-20, 2e-20)
            ->radius = 1e-20F;
        crowd observers = crowd_with_room(1);
        add_agent(&observers, 0, 0);
        expect_fog(&subject, &observers, &cells, NULL);
    }
}

/* The line of the capsule's side passes through the origin, and so within a rounding of the eye. An
 * outline that has the side lights the cells along it. */
static void a_capsule_is_seen_along_its_side(void **state) {
    (void)state;
    size_t lit = 0;
    for (int step = -8; step <= 8; step++) {
        uint8_t *solid;
        const segcast_tiles cells = random_tiles(12, 12, 1, &solid);
        world subject = world_with_room(1, 0);
        add_wall(&subject, 2.875, 4.25, 8.875, 12.25)->radius = 0.25F;
        crowd observers = crowd_with_room(1);
        add_agent(&observers, step * 0x1.8p-54, 0);
        lit += is_lit(expect_fog(&subject, &observers, &cells, NULL), 5 * 12 + 3);
        release_to(0);
    }
    assert_in_range(lit, 1, 8);
}

/* With the index taken away no sight line meets a wall, so only wedges can hide a free cell. Half
 * of the observers are on centres, where many other centres are on the edges of shadows. */
static void most_cells_are_decided_by_wedges(void **state) {
    (void)state;
    uint8_t *solid;
    const segcast_tiles cells = random_tiles(70, 70, 9, &solid);
    const world subject = walls_of_tiles(&cells, 0);
    stage where = open_stage(&subject, STAGE_STATIC, NULL);
    crowd observers = crowd_with_room(20);
    while (observers.count < 20) {
        const double x = random_real(0, 70), y = random_real(0, 70);
        const bool centred = observers.count % 2;
        add_agent(&observers, centred ? floor(x) + 0.5 : x, centred ? floor(y) + 0.5 : y)->range =
            12;
    }
    const uint64_t *wanted = fog_of(&where, &observers, &cells, false);
    assert_in_range(count_lit(wanted, fog_size(&cells)), 1000, 4000);
    for (size_t way = 0; way + 1 < backend_count(); way++) {
        size_t index = 0, wrong = 0;
        where.options.backend = backend_at(way);
        swap_static_index(where.scene, &index);
        const uint64_t *got = fog_of(&where, &observers, &cells, false);
        swap_static_index(where.scene, &index);
        for (size_t i = 0; i < fog_size(&cells); i++) {
            wrong += is_lit(got, i) != is_lit(wanted, i);
        }
        assert_in_range(wrong, 0, 10);
        const fog_methods used = count_fog_methods(&where, &observers, &cells);
        assert_in_range(used.outlines, 0, 2);
        assert_int_equal(used.shadows, observers.count);
    }
    close_stage(&where);
}

/* Doors and bodies cast their shadows in the kernels too. */
static void most_shadows_need_no_exact_test(void **state) {
    (void)state;
    uint8_t *solid;
    const segcast_tiles cells = random_tiles(70, 70, 12, &solid);
    world subject = walls_of_tiles(&cells, 200);
    crowd observers = crowd_with_room(20);
    for (const size_t walls = subject.wall_count; subject.wall_count < walls + 200;) {
        const size_t tile = random_below((size_t)70 * 70), column = tile % 70, row = tile / 70;
        const double x = (double)column + random_real(0.3, 0.7),
                     y = (double)row + random_real(0.3, 0.7);
        if (!solid[tile] && observers.count < 20) {
            add_agent(&observers, x, y)->range = 12;
        } else if (!solid[tile]) {
            add_wall(&subject, x, y, x, y)->radius = 0.1F;
        }
    }
    stage where = open_stage(&subject, STAGE_STATIC, NULL);
    assert_in_range(count_fog_methods(&where, &observers, &cells).outlines, 0, 2);
    close_stage(&where);
}

/* Observers are too far apart to light each other's cells. Among much glass, a batch of them
 * has more stops than there is room for, and dozens of bodies shade each. */
static void batches_agree_with_a_scene_that_has_no_mesh(void **state) {
    (void)state;
    enum { APART = 30, EACH_WAY = 6, SIDE = APART * EACH_WAY, BODIES = 3000 };
    for (size_t round = 0; round < scaled(2); round++) {
        uint8_t *solid;
        segcast_tiles cells = random_tiles(SIDE, SIDE, round % 2 ? 60 : 5, &solid);
        uint32_t *layers = temporary(256, sizeof *layers);
        for (size_t i = 0; i < 256; i++) {
            layers[i] = i == 1 ? 3 : 1;
        }
        cells.material_layers = layers;
        world subject = walls_of_tiles(&cells, BODIES);
        for (size_t i = 0; i < BODIES; i++) {
            const double x = random_real(0, SIDE), y = random_real(0, SIDE);
            add_wall(&subject, x, y, x, y)->radius = (float)random_real(0.02, 0.3);
        }
        crowd observers = crowd_with_room((size_t)EACH_WAY * EACH_WAY);
        for (size_t i = 0; i < (size_t)EACH_WAY * EACH_WAY; i++) {
            const size_t column = i % EACH_WAY * APART, row = i / EACH_WAY * APART;
            const double off = APART / 2.0 + (i % 2 ? 0.5 : random_real(0, 1));
            agent *eye = add_agent(&observers, (double)column + off, (double)row + off);
            eye->range = 14, eye->mask = 2;
        }
        stage plain = open_stage(&subject, STAGE_NO_MESH, NULL),
              where = open_stage(&subject, STAGE_STATIC, NULL);
        const uint64_t *wanted = fog_of(&plain, &observers, &cells, false);
        assert_memory_equal(fog_of(&where, &observers, &cells, false), wanted,
                            fog_size(&cells) / 8);
        const size_t shadows = count_fog_methods(&where, &observers, &cells).shadows;
        assert_in_range(shadows, round % 2 ? observers.count / 2 : 0,
                        round % 2 ? observers.count : observers.count / 2);
        close_stage(&plain);
        close_stage(&where);
        release_to(0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(tile_maps),
                                       TEST(tile_maps_with_heights),
                                       TEST(solids_on_lattices),
                                       TEST(hard_worlds),
                                       TEST(a_crowd_of_posts),
                                       TEST(specks_beside_the_eye),
                                       TEST(a_capsule_is_seen_along_its_side),
                                       TEST(most_cells_are_decided_by_wedges),
                                       TEST(most_shadows_need_no_exact_test),
                                       TEST(batches_agree_with_a_scene_that_has_no_mesh)};
    return RUN_TESTS(tests);
}
