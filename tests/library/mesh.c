/* The mesh by itself: its invariants on hard input, through edits, and when memory runs out. */
#include "engine/kernels.h" /* first, because its parameters shadow the tests' types */

#include "support/generate.h"
#include "support/harness.h"
#include "support/mesh_bed.h"

#include "index/mesh/mesher.h"

static void expect_no_fault(const char *fault) {
    if (fault) {
        fail_msg("does not hold: %s", fault);
    }
}

static mesh_segment thin(double ax, double ay, double bx, double by) {
    return (mesh_segment){{(float)ax, (float)ay, (float)bx, (float)by}, 0};
}

static mesh_segment *random_segments(world_kind kind, size_t count, unsigned features) {
    world made = generate_world(kind, count, 0, features);
    mesh_segment *segments = temporary(count, sizeof *segments);
    for (size_t i = 0; i < count; i++) {
        const wall *from = &made.walls[i];
        segments[i] = (mesh_segment){{from->ax, from->ay, from->bx, from->by}, from->radius};
    }
    return segments;
}

static void open_built(mesh_bed *bed, const mesh_segment *still, size_t count, size_t chunks,
                       size_t chunk_room) {
    bed_open(bed, still, count, chunks, chunk_room);
    assert_true(bed_build(bed, SIZE_MAX));
    assert_non_null(bed->mesh);
}

static void expect_kernels_to_locate(const sc_mesh *mesh, sc_line line) {
    enum { COUNT = 67 };
    float x[COUNT], y[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        const float share = (float)(i % 5) / 4, aside = (float)random_int(-2, 2) / 3;
        x[i] = line.ax / 2 + (line.bx - line.ax) / 2 * share + (i % 2 ? line.ax / 2 : aside);
        y[i] = line.ay / 2 + (line.by - line.ay) / 2 * share + (i % 2 ? line.ay / 2 : aside);
    }
    for (size_t k = 0; k < backend_count(); k++) {
        sc_location places[COUNT];
        if (backend_at(k) == SEGCAST_BACKEND_SCALAR) {
            continue;
        }
        sc_wedge_family[backend_at(k)]->locate(mesh, x, y, COUNT, places);
        for (size_t i = 0; i < COUNT; i++) {
            const sc_location wanted = sc_mesh_locate(mesh, x[i], y[i]);
            assert_true(places[i].triangle == wanted.triangle &&
                        places[i].on_wall == wanted.on_wall && places[i].on_edge == wanted.on_edge);
        }
    }
}

/* The invariants, and location at, on, beside and far from some of the segments. */
static void expect_sound(const mesh_bed *bed, const mesh_segment *segments, size_t count) {
    expect_no_fault(mesh_fault(bed->mesh, bed->present, true));
    for (size_t i = 0; i < count && i < 8; i++) {
        sc_line line = segments[random_below(count)].line;
        const float points[5][2] = {{line.ax, line.ay},
                                    {(line.ax + line.bx) / 2, (line.ay + line.by) / 2},
                                    {jittered(line.bx, 2), jittered(line.by, 2)},
                                    {line.ax, line.by},
                                    {one_in(2) ? 0x1p40F : -0x1p40F, line.ay}};
        for (size_t k = 0; k < COUNT_OF(points); k++) {
            expect_no_fault(location_fault(bed->mesh, bed->present, points[k][0], points[k][1]));
        }
        if (i == 0) {
            expect_kernels_to_locate(bed->mesh, line);
        }
    }
}

static void replace(mesh_bed *bed, size_t chunk, const mesh_segment *segments, size_t count) {
    assert_true(bed_replace(bed, chunk, segments, count));
    expect_sound(bed, segments, count);
}

static void small_cases_have_the_expected_shape(void **state) {
    (void)state;
    const struct {
        size_t count, vertices, loose;
        mesh_segment segments[3];
    } cases[] = {
        {0, 0, 0, {thin(0, 0, 0, 0)}},
        {2, 1, 0, {thin(0, -0.0, -0.0, 0), thin(-0.0, -0.0, 0, 0)}},
        {2, 2, 0, {thin(0, 0, 4, 2), thin(4, 2, -0.0, 0)}},                /* doubled */
        {2, 4, 0, {thin(0, 0, 4, 2), thin(2, 1, 6, 3)}},                   /* overlapping */
        {3, 5, 0, {thin(0, 0, 4, 0), thin(1, 0, 1, 5), thin(3, 0, 3, 0)}}, /* on a wall */
        {2, 4, 1, {thin(0, 0, 2, 2), thin(0, 2, 2, 0)}},                   /* crossing */
        {3, 5, 0, {thin(0, 0, 2, 2), thin(0, 2, 2, 0), thin(1, 1, 1, 1)}}, /* at a vertex */
        {2, 3, 0, {thin(0, 0, 0x1p-149, 0), thin(0x1p40, -0x1p40, 0, 0)}},
        {2, 2, 1, {thin(0, 0, 1, 0), {{5, 5, 6, 6}, 1}}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        mesh_bed bed;
        open_built(&bed, cases[i].segments, cases[i].count, 0, 0);
        expect_sound(&bed, cases[i].segments, cases[i].count);
        assert_int_equal(mesh_count(bed.mesh).triangles, 2 * cases[i].vertices + 2);
        assert_int_equal(mesh_count(bed.mesh).loose, cases[i].loose);
        assert_true(bed_close(&bed));
    }
}

static void any_segments_can_be_built(void **state) {
    (void)state;
    for (size_t round = 0; round < scaled(140); round++) {
        size_t mark = memory_mark(), count = 1 + random_below(one_in(8) ? 300 : 40);
        mesh_segment *segments = random_segments((world_kind)(round % WORLD_KIND_COUNT), count,
                                                 one_in(3) ? WITH_ROUND_WALLS : 0);
        mesh_bed bed;
        open_built(&bed, segments, count, 0, 0);
        expect_sound(&bed, segments, count);
        assert_true(bed_close(&bed));
        release_to(mark);
    }
}

typedef enum arrangement {
    LATTICE,
    PARALLEL,
    SLANTED,
    RAGGED,
    SPOKES,
    RING,
    FIRST_WITH_LOOSE,
    DIAGONALS = FIRST_WITH_LOOSE,
    THROUGH_A_POINT,
    NESTED,
    REPEATED,
    ARRANGEMENT_COUNT
} arrangement;

static mesh_segment arranged(arrangement kind, size_t index, size_t count) {
    double i = (double)index, n = (double)count, x = cos(i * TURN / n), y = sin(i * TURN / n);
    size_t row = index / 64, column = index / 2 % 32;
    double length = random_real(1, 9);
    switch (kind) {
    case LATTICE:
        return thin((double)column, (double)row, (double)(column + index % 2),
                    (double)(row + 1 - index % 2));
    case PARALLEL:
        return thin(0, i, n, i);
    case SLANTED:
        return thin(i, 0, i + n, n);
    case RAGGED:
        return thin(length * n / 9, i, random_real(0, n), i);
    case SPOKES:
        return thin(0, 0, length * x, length * y);
    case RING:
        return thin(x, y, cos((i + 1) * TURN / n), sin((i + 1) * TURN / n));
    case DIAGONALS:
        return thin(0, length * n / 9, n, random_real(0, n));
    case THROUGH_A_POINT:
        return thin(i, n - i, -i, i - n);
    case NESTED:
        return thin(-i, 0, i, 0);
    default:
        return thin(1, 2, 3, 4);
    }
}

/* An edit that ran out of effort would leave walls loose, or the mesh rough. */
static void awkward_arrangements_fit_in_the_effort(void **state) {
    (void)state;
    enum { COUNT = 1000 };
    mesh_segment *segments = temporary(COUNT, sizeof *segments);
    for (size_t kind = 0; kind < ARRANGEMENT_COUNT; kind++) {
        for (size_t i = 0; i < COUNT; i++) {
            segments[i] = arranged((arrangement)kind, i, COUNT);
        }
        for (size_t still = 0; still <= COUNT; still += COUNT) {
            mesh_bed bed;
            open_built(&bed, segments, still, 1, COUNT);
            replace(&bed, 0, segments, COUNT - still);
            assert_int_equal(mesh_count(bed.mesh).loose > 0, kind >= FIRST_WITH_LOOSE);
            assert_in_range(sc_mesh_bytes(bed.mesh), 1, 400 * COUNT);
            replace(&bed, 0, segments, 0);
            assert_true(still > 0 || mesh_count(bed.mesh).triangles == 2);
            assert_false(((const sc_mesher *)bed.mesh)->tally.rough);
            assert_true(bed_close(&bed));
        }
    }
}

/* Taking the vertices out in sorted order needs a quadratic number of flips. */
static void rows_of_vertices_are_removed_with_few_flips(void **state) {
    (void)state;
    enum { COUNT = 8000 };
    mesh_segment *segments = temporary(COUNT, sizeof *segments);
    for (size_t i = 0; i < COUNT; i++) {
        segments[i] = arranged(PARALLEL, i, COUNT);
    }
    mesh_bed bed;
    open_built(&bed, NULL, 0, 1, COUNT);
    assert_true(bed_replace(&bed, 0, segments, COUNT) && bed_replace(&bed, 0, segments, 0));
    assert_false(((const sc_mesher *)bed.mesh)->tally.rough);
    assert_true(bed_close(&bed));
}

/* The edges between the rows cross every long wall. */
static void long_walls_between_two_rows_take_few_flips(void **state) {
    (void)state;
    enum { ROW = 4000, COUNT = 3 * ROW };
    mesh_segment *segments = temporary(COUNT, sizeof *segments);
    for (size_t i = 0; i < ROW; i++) {
        const float at = (float)i;
        segments[3 * i] = (mesh_segment){{at, -1, at + 0.5F, -1}, 0};
        segments[3 * i + 1] = (mesh_segment){{at, ROW, at + 0.5F, ROW}, 0};
        segments[3 * i + 2] = (mesh_segment){{-1, at, ROW, at}, 0};
    }
    mesh_bed bed;
    open_built(&bed, segments, COUNT, 1, 1);
    assert_true(((const sc_mesher *)bed.mesh)->effort > (int64_t)420 * COUNT); /* of 512 for each */
    assert_true(bed_close(&bed));
}

enum { CHUNKS = 4, CHUNK_ROOM = 16, POOL = 96 };

/* Chunks are windows of one pool of segments, so they overlap, repeat and cross each other. */
static void random_edits_keep_the_invariants(void **state) {
    (void)state;
    for (size_t round = 0; round < scaled(42); round++) {
        size_t mark = memory_mark();
        mesh_segment *pool = random_segments((world_kind)(round % WORLD_KIND_COUNT), POOL,
                                             one_in(2) ? WITH_ROUND_WALLS : 0);
        mesh_bed bed;
        size_t still = one_in(2) ? 0 : random_below(20);
        open_built(&bed, pool, still, CHUNKS, CHUNK_ROOM);
        for (size_t edit = 0; edit < 16; edit++) {
            size_t count = one_in(4) ? 0 : random_below(CHUNK_ROOM + 1);
            const mesh_segment *segments = pool + random_below(POOL - CHUNK_ROOM);
            replace(&bed, random_below(CHUNKS), segments, count);
        }
        for (size_t chunk = 0; chunk < CHUNKS; chunk++) {
            replace(&bed, chunk, pool, 0);
        }
        mesh_census left = mesh_count(bed.mesh);
        assert_true(still > 0 || (left.triangles == 2 && left.cluttered == 0));
        assert_true(still > 0 || isinf(bed.mesh->longest_path));
        assert_true(bed_close(&bed));
        release_to(mark);
    }
}

static void a_crossing_segment_becomes_a_wall_when_the_other_goes(void **state) {
    (void)state;
    const mesh_segment first = thin(0, 0, 2, 2), second = thin(0, 2, 2, 0);
    mesh_bed bed;
    open_built(&bed, NULL, 0, 2, 1);
    replace(&bed, 0, &first, 1);
    replace(&bed, 1, &second, 1);
    assert_int_equal(bed.chunks.flags[1], SC_LOOSE);
    replace(&bed, 0, &first, 0);
    assert_int_equal(bed.chunks.flags[1], 0);
    assert_int_equal(mesh_count(bed.mesh).cluttered, 0);
    assert_true(bed_close(&bed));
}

static void clutter_is_tight_and_returns_to_tight(void **state) {
    (void)state;
    enum { COUNT = 512, LARGE = 16 };
    mesh_segment *segments = temporary(COUNT, sizeof *segments), large[LARGE];
    for (size_t i = 0; i < COUNT; i++) {
        segments[i] = arranged(LATTICE, i, COUNT);
    }
    for (size_t i = 0; i < LARGE; i++) {
        large[i] = (mesh_segment){{16, 4, 16, 4}, 12};
    }
    const mesh_segment in_one_tile = {{5.5F, 5.5F, 5.5F, 5.5F}, 0.49F};
    mesh_bed bed;
    open_built(&bed, segments, COUNT, 2, LARGE);
    replace(&bed, 0, &in_one_tile, 1);
    assert_int_equal(mesh_count(bed.mesh).cluttered, 2);
    assert_true(bed.mesh->longest_path > 1e9F && isfinite(bed.mesh->longest_path));
    replace(&bed, 1, large, LARGE);
    assert_int_equal(mesh_count(bed.mesh).cluttered, mesh_count(bed.mesh).triangles);
    replace(&bed, 1, large, 0);
    assert_int_equal(mesh_count(bed.mesh).cluttered, 2);
    assert_true(bed_close(&bed));
}

/* Short walls and a few circles, in one square of a map that is 6 squares deep. */
static void scatter(mesh_segment *segments, size_t count, size_t square) {
    size_t column = square / 6, row = square % 6;
    for (size_t i = 0; i < count; i++) {
        double x = 40 * ((double)column + random_real(0, 1));
        double y = 40 * ((double)row + random_real(0, 1)), angle = random_real(0, TURN);
        segments[i] = thin(x, y, x + 4 * cos(angle), y + 4 * sin(angle));
        segments[i].radius = one_in(40) ? 0.5F : 0;
    }
}

/* The share of the raster's cells whose hints hold their centres. */
static double good_hints(const sc_mesh *mesh) {
    const sc_mesher *mesher = (const sc_mesher *)mesh;
    const sc_hints *hints = &mesher->hints;
    size_t good = 0;
    for (size_t row = 0; row < hints->rows; row++) {
        for (size_t column = 0; column < hints->columns; column++) {
            float x = (float)(hints->box.low_x + ((double)column + 0.5) / hints->scale_x);
            float y = (float)(hints->box.low_y + ((double)row + 0.5) / hints->scale_y);
            uint32_t first = 4 * hints->cells[row * hints->columns + column];
            bool holds = !sc_is_free(mesher, first / 4);
            for (uint32_t entry = first; entry < first + 3; entry++) {
                holds &= sc_orientation(sc_vertex_at(mesher, entry),
                                        sc_vertex_at(mesher, sc_next_entry(entry)),
                                        (sc_point){x, y}) >= 0;
            }
            good += holds;
        }
    }
    return (double)good / hints->rows / hints->columns;
}

static void a_streamed_mesh_stays_like_a_fresh_one(void **state) {
    (void)state;
    enum { SQUARES = 36, EACH = 20, COUNT = SQUARES * EACH };
    mesh_segment *segments = temporary(COUNT, sizeof *segments);
    mesh_bed aged, fresh;
    open_built(&aged, NULL, 0, SQUARES, EACH);
    size_t loaded = 0;
    for (size_t edit = 0; edit < SQUARES + scaled(1000); edit++) {
        bool moves_on = loaded < SQUARES || one_in(10);
        size_t square = moves_on ? loaded++ : loaded - 1 - random_below(SQUARES);
        mesh_segment *chunk = segments + square % SQUARES * EACH;
        scatter(chunk, EACH, square);
        assert_true(bed_replace(&aged, square % SQUARES, chunk, EACH));
    }
    expect_sound(&aged, segments, COUNT);
    open_built(&fresh, segments, COUNT, 0, 0);
    mesh_census after = mesh_count(aged.mesh), wanted = mesh_count(fresh.mesh);
    assert_int_equal(after.triangles, wanted.triangles);
    assert_in_range(after.loose, 1, wanted.loose * 6 / 5);
    assert_in_range(after.cluttered, 1, wanted.cluttered * 6 / 5);
    assert_in_range(sc_mesh_bytes(aged.mesh), 1, sc_mesh_bytes(fresh.mesh) * 6 / 5);
    assert_in_range(sc_mesh_bytes(fresh.mesh), 1, 320 * COUNT);
    assert_true(good_hints(aged.mesh) > 0.99 && good_hints(fresh.mesh) > 0.99);
    assert_true(((const sc_mesher *)aged.mesh)->hints.box.high_x >
                ((const sc_mesher *)fresh.mesh)->hints.box.high_x - 60);
    for (size_t chunk = 1; chunk < SQUARES; chunk++) {
        assert_true(bed_replace(&aged, chunk, segments, 0));
    }
    expect_sound(&aged, segments, EACH);
    assert_in_range(sc_mesh_bytes(aged.mesh), 1, sc_mesh_bytes(fresh.mesh) / 10);
    assert_true(bed_close(&aged) && bed_close(&fresh));
}

static void expect_no_mesh(const mesh_bed *bed) {
    assert_null(bed->mesh);
    assert_int_equal(bed->held, 0);
    for (size_t i = 0; i < bed->still.count; i++) {
        assert_int_equal(bed->still.flags[i], 0);
    }
}

static void a_mesh_over_its_budget_is_not_kept(void **state) {
    (void)state;
    mesh_bed bed;
    open_built(&bed, random_segments(WORLD_RANDOM, POOL, WITH_ROUND_WALLS), POOL, 0, 0);
    size_t bytes = sc_mesh_bytes(bed.mesh);
    sc_mesh_destroy(bed.mesh);
    assert_true(bed_build(&bed, 0));
    expect_no_mesh(&bed);
    assert_true(bed_build(&bed, bytes - 1));
    expect_no_mesh(&bed);
    assert_true(bed_build(&bed, bytes));
    assert_int_equal(sc_mesh_bytes(bed.mesh), bytes);
    assert_true(bed_close(&bed));
}

static void build_through_refusals(mesh_bed *bed) {
    for (size_t turn = 1;; turn++) {
        bed->refuse_in = turn;
        if (bed_build(bed, SIZE_MAX)) {
            assert_true(turn > 5);
            return;
        }
        expect_no_mesh(bed);
    }
}

/* Room that a failed try gained is kept, so the next would skip an allocation: each turn is tried
 * twice. Returns how many failed. */
static size_t replace_through_refusals(mesh_bed *bed, size_t chunk, const mesh_segment *segments,
                                       size_t count) {
    uint64_t before = bed_digest(bed);
    for (size_t tries = 0;; tries++) {
        bed->refuse_in = 1 + tries / 2;
        if (bed_replace(bed, chunk, segments, count)) {
            expect_sound(bed, segments, count);
            return tries;
        }
        assert_true(bed_digest(bed) == before);
        expect_no_fault(mesh_fault(bed->mesh, bed->present, false));
    }
}

static void each_allocation_can_fail(void **state) {
    (void)state;
    for (size_t round = 0; round < scaled(4); round++) {
        world_kind kind = round % 2 ? WORLD_RANDOM : WORLD_LATTICE;
        mesh_segment *pool = random_segments(kind, POOL, WITH_ROUND_WALLS);
        mesh_bed bed;
        bed_open(&bed, pool, CHUNK_ROOM, 2, POOL / 2);
        build_through_refusals(&bed);
        assert_true(replace_through_refusals(&bed, 0, pool + 8, POOL / 2) > 10);
        assert_true(replace_through_refusals(&bed, 1, pool + POOL / 2, POOL / 2) > 10);
        assert_true(replace_through_refusals(&bed, 0, pool + 30, POOL / 2) > 10);
        assert_true(replace_through_refusals(&bed, 1, pool, 0) > 10);
        assert_true(bed_close(&bed));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(small_cases_have_the_expected_shape),
        TEST(any_segments_can_be_built),
        TEST(awkward_arrangements_fit_in_the_effort),
        TEST(rows_of_vertices_are_removed_with_few_flips),
        TEST(long_walls_between_two_rows_take_few_flips),
        TEST(random_edits_keep_the_invariants),
        TEST(a_crossing_segment_becomes_a_wall_when_the_other_goes),
        TEST(clutter_is_tight_and_returns_to_tight),
        TEST(a_streamed_mesh_stays_like_a_fresh_one),
        TEST(a_mesh_over_its_budget_is_not_kept),
        TEST(each_allocation_can_fail),
    };
    return RUN_TESTS(tests);
}
