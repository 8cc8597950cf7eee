/* Promises that hold for every input: no leaks, symmetry, safe points and the same bits. */
#include "bits/flush.h"
#include "support/agreement.h"
#include "support/generate.h"

/* Rays start inside closed rooms, aim at a corner and go as far again. */
static void no_ray_leaves_a_closed_room(void **state) {
    (void)state;
    size_t mark = memory_mark();
    for (size_t room = 0; room < scaled(1000); room++) {
        world subject = world_with_room(12, 1000);
        double x = random_real(-1000, 1000), y = random_real(-1000, 1000);
        add_star_room(&subject, x, y, 100, 12);
        while (subject.ray_count < 1000) {
            double start_x = x + random_real(-15, 15), start_y = y + random_real(-15, 15);
            add_ray_at_corner(&subject, start_x, start_y, 2);
        }
        caster asker = make_caster(&subject, (holding)(room % HOLDING_COUNT), LAYOUT_PACKED, NULL);
        asker.options.backend = backend_at(room / HOLDING_COUNT % backend_count());
        asker.columns = COLUMNS_T_AND_SEGMENT;
        const contact *closest = cast_closest(&asker, &subject);
        const uint8_t *blocked = cast_blocked(&asker, &subject);
        for (size_t i = 0; i < subject.ray_count; i++) {
            bool escaped = !blocked[i] || closest[i].segment == SEGCAST_NONE;
            if (escaped && !is_inside(&subject, subject.rays[i].end_x, subject.rays[i].end_y)) {
                fail_on_ray(&asker, &subject, i, &closest[i], NULL, "a ray escaped");
            }
        }
        release_to(mark);
    }
}

typedef void (*world_check)(world *subject);

/* Runs a check on worlds of every kind, with some of the `allowed` features. */
static void for_worlds(size_t rounds, unsigned allowed, world_check check) {
    size_t mark = memory_mark();
    for (size_t round = 0; round < WORLD_KIND_COUNT * scaled(rounds); round++) {
        world subject = generate_world((world_kind)(round % WORLD_KIND_COUNT), 1 + random_below(16),
                                       150, random_features() & allowed);
        check(&subject);
        release_to(mark);
    }
}

static caster any_caster(const world *subject) {
    const segcast_query_options options = {.backend = backend_at(random_below(backend_count()))};
    return make_caster(subject, (holding)random_below(HOLDING_COUNT), LAYOUT_PACKED, &options);
}

static void check_symmetry(world *subject) {
    caster asker = any_caster(subject);
    const uint8_t *forwards = cast_blocked(&asker, subject);
    for (ray *each = subject->rays; each < subject->rays + subject->ray_count; each++) {
        const ray old = *each;
        each->x = old.end_x;
        each->y = old.end_y;
        each->end_x = old.x;
        each->end_y = old.y;
    }
    expect_blocked(&asker, subject, forwards);
}

static void blocked_is_symmetric(void **state) {
    (void)state;
    for_worlds(60, WITH_FILTERS | WITH_RADII, check_symmetry);
}

static void check_thickening(world *subject) {
    caster asker = any_caster(subject);
    const contact *thin = cast_closest(&asker, subject);
    for (size_t i = 0; i < subject->ray_count; i++) {
        subject->rays[i].radius = ldexpf(1, -random_int(20, 149));
    }
    const contact *thick = cast_closest(&asker, subject);
    for (size_t i = 0; i < subject->ray_count; i++) {
        if (thin[i].segment != SEGCAST_NONE && thick[i].segment == SEGCAST_NONE) {
            fail_on_ray(&asker, subject, i, &thick[i], &thin[i], "a radius lost a contact");
        }
    }
}

static void a_radius_never_loses_a_thin_contact(void **state) {
    (void)state;
    for_worlds(30, WITH_THIN_FEATURES, check_thickening);
}

static void check_safe_points(world *subject) {
    caster asker = any_caster(subject);
    asker.options.skip_start = one_in(3);
    const contact *first = cast_closest(&asker, subject);
    for (size_t i = 0; i < subject->ray_count; i++) {
        if (first[i].segment != SEGCAST_NONE) {
            subject->rays[i].end_x = first[i].safe_x;
            subject->rays[i].end_y = first[i].safe_y;
        }
    }
    const uint8_t *blocked = cast_blocked(&asker, subject);
    for (size_t i = 0; i < subject->ray_count; i++) {
        const ray *way = &subject->rays[i];
        if (blocked[i] && !(way->end_x == way->x && way->end_y == way->y)) {
            fail_on_ray(&asker, subject, i, &first[i], NULL, "the way to a safe point is blocked");
        }
    }
}

static void the_way_to_a_safe_point_is_clear(void **state) {
    (void)state;
    for_worlds(40, WITH_EVERYTHING, check_safe_points);
}

static void safe_points_are_a_few_float_steps_short(void **state) {
    (void)state;
    world subject = world_with_room(12, 2000);
    add_star_room(&subject, 1500, 1500, 100, 12);
    while (subject.ray_count < 2000) {
        add_ray_from(&subject, 1500, 1500, 200)->radius = one_in(2) ? 3 : 0;
    }
    caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
    const contact *first = cast_closest(&asker, &subject);
    const double step = ldexp(1, -13);
    size_t close = 0;
    for (size_t i = 0; i < subject.ray_count; i++) {
        double gap = hypotf(first[i].safe_x - first[i].x, first[i].safe_y - first[i].y);
        assert_true(first[i].segment < 12 && gap < 1024 * step);
        assert_true(is_inside(&subject, first[i].safe_x, first[i].safe_y));
        close += gap <= 16 * step;
    }
    assert_true(close > subject.ray_count * 9 / 10);
}

static void check_deltas(world *subject) {
    for (ray *each = subject->rays; each < subject->rays + subject->ray_count; each++) {
        each->dx = jittered(each->end_x - each->x, 1);
        each->dy = each->end_y - each->y;
        each->end_x = each->x + each->dx;
        each->end_y = each->y + each->dy;
    }
    caster asker = any_caster(subject);
    answers by_ends = ask_everything(&asker, subject);
    asker.deltas = true;
    expect_answers(&asker, subject, &by_ends);
}

static void deltas_give_what_their_sums_give(void **state) {
    (void)state;
    for_worlds(10, WITH_EVERYTHING, check_deltas);
}

static void check_shuffling(world *subject) {
    caster asker = any_caster(subject);
    contact *wanted = cast_closest(&asker, subject);
    for (size_t i = 1; i < subject->ray_count; i++) {
        size_t other = random_below(i + 1);
        const ray moved = subject->rays[i];
        const contact answer = wanted[i];
        subject->rays[i] = subject->rays[other];
        subject->rays[other] = moved;
        wanted[i] = wanted[other];
        wanted[other] = answer;
    }
    expect_closest(&asker, subject, wanted);
}

static void the_order_of_a_batch_does_not_matter(void **state) {
    (void)state;
    for_worlds(10, WITH_EVERYTHING, check_shuffling);
}

#if CAN_FLUSH
/* Walls and rays both begin with five floats: two points and a radius. */
static void drop_tiny_values(void *record) {
    float values[5];
    memcpy(values, record, sizeof values);
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        values[i] = fabsf(values[i]) > 0x1p-100F ? values[i] : 0;
    }
    memcpy(record, values, sizeof values);
}

static void check_flushing(world *subject) {
    if (one_in(2)) {
        transform_world(subject, ldexp(1, -random_int(55, 99)), 0, 0);
    }
    for (size_t i = 0; i < subject->wall_count; i++) {
        drop_tiny_values(&subject->walls[i]);
    }
    for (size_t i = 0; i < subject->ray_count; i++) {
        drop_tiny_values(&subject->rays[i]);
    }
    caster reference = make_reference(subject, NULL);
    answers wanted = ask_everything(&reference, subject);
    set_flush_to_zero(1);
    assert_true(is_flushing());
    caster_set set = every_caster(subject, NULL);
    for (size_t i = 0; i < set.count; i++) {
        expect_answers(&set.each[i], subject, &wanted);
    }
    set_flush_to_zero(0);
}

static void flush_to_zero_changes_nothing(void **state) {
    (void)state;
    for_worlds(5, WITH_EVERYTHING, check_flushing);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(no_ray_leaves_a_closed_room),
        TEST(blocked_is_symmetric),
        TEST(a_radius_never_loses_a_thin_contact),
        TEST(the_way_to_a_safe_point_is_clear),
        TEST(safe_points_are_a_few_float_steps_short),
        TEST(deltas_give_what_their_sums_give),
        TEST(the_order_of_a_batch_does_not_matter),
#if CAN_FLUSH
        TEST(flush_to_zero_changes_nothing),
#endif
    };
    return RUN_TESTS(tests);
}
