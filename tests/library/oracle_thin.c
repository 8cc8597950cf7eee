/* The reference and the predicates against exact rationals. */
#include "support/agreement.h"
#include "support/generate.h"
#include "support/oracle.h"

#include <float.h>

/* The point may be taken a float step from the rounded t, and is then rounded itself. */
static bool near_coordinate(float got, float wanted, float t, double start, double end) {
    double slack = fabs(end - start) * (1.5 * t * FLT_EPSILON + FLT_MIN) + fabs(start) * 1e-15;
    return fabs((double)got - wanted) <= slack + fabsf(wanted) * FLT_EPSILON + FLT_MIN;
}

static bool matches(const ray *subject, const contact *got, const contact *wanted) {
    return same_contact(got, wanted, COLUMNS_T_AND_SEGMENT) && got->id == wanted->id &&
           near_coordinate(got->x, wanted->x, got->t, subject->x, subject->end_x) &&
           near_coordinate(got->y, wanted->y, got->t, subject->y, subject->end_y) &&
           near_coordinate(got->z, wanted->z, got->t, subject->z, subject->end_z) &&
           got->nz == wanted->nz && fabsf(got->nx - wanted->nx) <= FLT_EPSILON &&
           fabsf(got->ny - wanted->ny) <= FLT_EPSILON;
}

/* Returns the number of contacts. *grazes counts those at the very top or bottom. */
static size_t check_caster(const caster *asker, const world *subject, size_t *grazes) {
    const segcast_query_options *options = &asker->options;
    contact_list list = ask_everything(asker, subject).all;
    contact *wanted = temporary(subject->wall_count, sizeof *wanted);
    for (size_t i = 0; i < subject->ray_count; i++) {
        const contact *got = list.contacts + list.offsets[i];
        size_t ours = list.offsets[i + 1] - list.offsets[i];
        size_t theirs = oracle_contacts(subject, &subject->rays[i], options, wanted);
        for (size_t k = 0; k < ours || k < theirs; k++) {
            if (k >= ours || k >= theirs || !matches(&subject->rays[i], &got[k], &wanted[k])) {
                fail_on_ray(asker, subject, i, k < ours ? &got[k] : NULL,
                            k < theirs ? &wanted[k] : NULL, "the oracle differs");
            }
            const wall *met = &subject->walls[wanted[k].segment];
            *grazes += wanted[k].z == met->top || wanted[k].z == met->bottom;
        }
    }
    return list.count;
}

static size_t check_reference(const world *subject, const segcast_query_options *options) {
    const caster reference = make_reference(subject, options);
    size_t grazes = 0;
    return check_caster(&reference, subject, &grazes);
}

/* Moves a wall's top to within rounding of where a ray crosses it. */
static void graze_top(const ray *path, wall *target) {
    const double dx = (double)path->end_x - path->x, dy = (double)path->end_y - path->y;
    const double sx = (double)target->bx - target->ax, sy = (double)target->by - target->ay;
    const double t = (((double)target->ax - path->x) * sy - ((double)target->ay - path->y) * sx) /
                     (dx * sy - dy * sx);
    if (t > 0 && t < 1 && fabsf(path->z) + fabsf(path->end_z) < SEGCAST_MAX_COORDINATE / 2) {
        target->top = jittered((float)(path->z + t * ((double)path->end_z - path->z)), 1);
        target->bottom = fminf(target->bottom, target->top);
    }
}

/* The back ends take turns. SEGCAST_TEST_SCALE=450 makes over 10^8 pairs. */
static void contacts_with_heights(void **state) {
    (void)state;
    enum { WALLS = 40, RAYS = 80 };
    const size_t rounds = WORLD_KIND_COUNT * scaled(10), mark = memory_mark();
    size_t contacts = 0, grazes = 0;
    oracle_pairs_worked_out = 0;
    for (size_t round = 0; round < rounds; round++) {
        world subject = generate_world((world_kind)(round % WORLD_KIND_COUNT), WALLS, RAYS,
                                       (random_features() & WITH_THIN_FEATURES) | WITH_HEIGHTS);
        for (size_t i = 0; round % 3 == 0 && i < (size_t)WALLS * 8; i++) {
            graze_top(&subject.rays[random_below(RAYS)], &subject.walls[i % WALLS]);
        }
        segcast_query_options options = random_options();
        options.backend = backend_at(random_below(backend_count()));
        const caster asker =
            make_caster(&subject, (holding)random_below(HOLDING_COUNT), LAYOUT_PACKED, &options);
        contacts += check_caster(&asker, &subject, &grazes);
        release_to(mark);
    }
    print_message("%lu pairs, %lu of them in rationals; %lu contacts, %lu at a top or bottom\n",
                  (unsigned long)(rounds * WALLS * RAYS), (unsigned long)oracle_pairs_worked_out,
                  (unsigned long)contacts, (unsigned long)grazes);
    assert_true(contacts > rounds * 10 && grazes > rounds);
}

static void contacts_in_every_kind_of_world(void **state) {
    (void)state;
    size_t rounds = WORLD_KIND_COUNT * scaled(30), contacts = 0, mark = memory_mark();
    for (size_t round = 0; round < rounds; round++) {
        world subject = generate_world((world_kind)(round % WORLD_KIND_COUNT), 20, 40,
                                       random_features() & WITH_THIN_FEATURES);
        segcast_query_options options = random_options();
        contacts += check_reference(&subject, &options);
        release_to(mark);
    }
    assert_true(contacts > rounds * 10);
}

/* Walls that end at, pass through or are the point (0, 0), and rays that do the same. */
static void ties_at_one_point(void **state) {
    (void)state;
    const segcast_query_options options = {0};
    for (size_t round = 0; round < scaled(30); round++) {
        world subject = world_with_room(24, 24);
        int reach = round % 2 ? 2 : 1 << 22, base = round % 4 == 0 ? reach - 3 : -reach;
        for (size_t i = 0; i < 48; i++) {
            double x = random_int(base, reach), y = random_int(base, reach);
            double before = random_int(0, 2), after = -random_int(0, 2), way = one_in(2) ? 1 : -1;
            x *= way;
            y *= way;
            if (i % 2) {
                add_wall(&subject, before * x, before * y, after * x, after * y);
            } else {
                add_ray(&subject, before * x, before * y, after * x, after * y);
            }
        }
        assert_int_equal(check_reference(&subject, &options), 24 * 24);
        expect_agreement(&subject, NULL);
    }
}

/* Here t = (2^24 + x) / 2^25 lies halfway between two floats, or off that by less than a double
 * can tell. */
static void t_on_and_beside_a_rounding_boundary(void **state) {
    (void)state;
    const segcast_query_options options = {0};
    world subject = world_with_room(60, 2);
    while (subject.wall_count < 60) {
        double x = 2 * random_int(0, 1000) + 1, below = -ldexp(1, -random_int(20, 140));
        add_wall(&subject, x, below, x + random_int(-1, 1), 1);
    }
    add_ray(&subject, -16777216, 0, 16777216, 0);
    add_ray(&subject, 16777216, 0, -16777216, 0);
    assert_int_equal(check_reference(&subject, &options), 120);
    for (size_t first = 0; first < 60; first += 3) {
        world few = {subject.walls + first, subject.rays, 1, 2};
        expect_agreement(&few, NULL);
    }
}

/* A multiple of (x, y), or a point so near the origin that subtracting it rounds even a double. */
static void point_on_line(double x, double y, double point[2]) {
    double multiple = one_in(3) ? 0 : random_int(-15, 15);
    point[0] = x * (multiple != 0 ? multiple : ldexp(random_real(-1, 1), -48));
    point[1] = y * (multiple != 0 ? multiple : ldexp(random_real(-1, 1), -48));
}

/* Here a cross product in doubles is often not zero, and yet has the wrong sign. */
static void all_but_collinear(void **state) {
    (void)state;
    const segcast_query_options options = {0};
    for (size_t round = 0; round < scaled(20); round++) {
        world subject = world_with_room(20, 20);
        double x = random_int(1, 1000), y = random_int(1, 1000), a[2], b[2];
        for (size_t i = 0; i < 40; i++) {
            point_on_line(x, y, a);
            point_on_line(x, y, b);
            if (i % 2) {
                add_wall(&subject, a[0], a[1], b[0], b[1]);
            } else {
                add_ray(&subject, a[0], a[1], b[0], b[1]);
            }
        }
        assert_in_range(check_reference(&subject, &options), 1, 399);
        expect_agreement(&subject, NULL);
    }
}

typedef struct verdicts {
    int8_t side;
    uint8_t crosses, meet;
} verdicts;

static void check_singly(const wall *a, const wall *b, const verdicts *wanted) {
    assert_int_equal(segcast_side(a->ax, a->ay, a->bx, a->by, b->ax, b->ay), wanted->side);
    assert_int_equal(segcast_line_crosses(a->ax, a->ay, a->bx, a->by, b->ax, b->ay, b->bx, b->by),
                     wanted->crosses);
    assert_int_equal(segcast_segments_meet(a->ax, a->ay, a->bx, a->by, b->ax, b->ay, b->bx, b->by),
                     wanted->meet);
}

/* The world's first `count` walls against its next `count`. */
static void check_batches(const world *pairs, size_t count, const verdicts *wanted,
                          segcast_backend backend) {
    column_layout layout = (column_layout)random_below(LAYOUT_COUNT);
    segcast_segments a = lay_walls(pairs, 0, count, layout);
    segcast_segments b = lay_walls(pairs, count, count, layout);
    segcast_points points = {count, b.ax, b.ay, .stride = {b.stride.ax, b.stride.ay}};
    verdicts *got = temporary(count + 1, sizeof *got);
    segcast_query_options options = {.backend = backend};
    void *column = lay_output(layout, FIELD(got, side, count), &options.result_stride);

    EXPECT_OK(segcast_side_batch(&a, &points, column, &options));
    gather_output(FIELD(got, side, count), column, options.result_stride);
    EXPECT_OK(segcast_line_crosses_batch(&a, &b, column, &options));
    gather_output(FIELD(got, crosses, count), column, options.result_stride);
    EXPECT_OK(segcast_segments_meet_batch(&a, &b, column, &options));
    gather_output(FIELD(got, meet, count), column, options.result_stride);
    assert_memory_equal(got, wanted, count * sizeof *got);
}

static void predicates(void **state) {
    (void)state;
    size_t mark = memory_mark();
    for (size_t round = 0; round < WORLD_KIND_COUNT * scaled(40); round++) {
        size_t count = round % 3 ? round % 35 : 250 + round % 20;
        world source =
            generate_world((world_kind)(round % WORLD_KIND_COUNT), 1 + random_below(4), count, 0);
        world pairs = world_with_room(2 * count, 0);
        for (size_t i = 0; i < count; i++) {
            pairs.walls[pairs.wall_count++] = source.walls[random_below(source.wall_count)];
        }
        verdicts *wanted = temporary(count + 1, sizeof *wanted);
        for (size_t i = 0; i < count; i++) {
            const ray *other = &source.rays[i];
            const wall *a = &pairs.walls[i];
            const wall *b = add_wall(&pairs, other->x, other->y, other->end_x, other->end_y);
            wanted[i] = (verdicts){(int8_t)oracle_side(a, b->ax, b->ay), oracle_line_crosses(a, b),
                                   oracle_meet(a, b)};
            check_singly(a, b, &wanted[i]);
        }
        for (size_t i = 0; i < backend_count(); i++) {
            check_batches(&pairs, count, wanted, backend_at(i));
        }
        release_to(mark);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(contacts_in_every_kind_of_world),
        TEST(contacts_with_heights),
        TEST(ties_at_one_point),
        TEST(t_on_and_beside_a_rounding_boundary),
        TEST(all_but_collinear),
        TEST(predicates),
    };
    return RUN_TESTS(tests);
}
