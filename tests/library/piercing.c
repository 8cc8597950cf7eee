/* Layers that are reported and passed. */
#include "support/flight.h"
#include "support/generate.h"

enum { STEEL = 1, FLESH = 2 };

/* Circles at x = 1, 2, 3 and so on, with ids from 100, before a wall. */
static world queue_of(size_t bodies) {
    world made = world_with_room(bodies + 4, 0);
    for (size_t i = 0; i < bodies; i++) {
        wall *body = add_circle(&made, (double)i + 1, 0, 0.25);
        body->layers = FLESH;
        body->id = 100 + (uint32_t)i;
    }
    add_wall(&made, (double)bodies + 1, -9, (double)bodies + 1, 9)->layers = STEEL;
    return made;
}

static bullet make_dart(double x, double dx, uint32_t pierces) {
    bullet dart = make_bullet(x, 0, dx, 0);
    dart.pierce_mask = FLESH;
    dart.pierces_left = pierces;
    return dart;
}

static void pierces_are_reported_in_order_until_they_run_out(void **state) {
    (void)state;
    world subject = queue_of(3);
    for (uint32_t left = 0; left < 5; left++) {
        frame after = fly_one(&subject, make_dart(0, 3.5, left), NULL);
        if (left < 3) {
            expect_state(&after, left + 0.75, 0, 0, 0, 0, SEGCAST_BULLET_STOPPED);
        } else {
            expect_state(&after, 3.5, 0, 3.5, 0, 0, 0);
        }
        const uint32_t pierced = left < 3 ? left : 3;
        assert_int_equal(after.impact_count, pierced + (left < 3));
        assert_int_equal(after.bullets->pierces_left, left - pierced);
        assert_int_equal(after.bullets->ignore2, pierced ? 99 + pierced : SEGCAST_NONE);
        for (size_t i = 0; i < after.impact_count; i++) {
            const contact *met = &after.contacts[i];
            assert_true(met->id == 100 + i && met->nx == -1 && met->safe_x < met->x);
            EXPECT_NEAR(met->t, ((double)i + 0.75) / 3.5, 1e-6);
            EXPECT_NEAR(met->safe_x, met->x, 1e-5);
        }
    }
}

static void a_collidable_is_reported_once_between_bounces(void **state) {
    (void)state;
    world subject = queue_of(4);
    subject.walls[2].id = 100;
    subject.walls[1].id = subject.walls[3].id = SEGCAST_NONE;
    frame after = fly_one(&subject, make_dart(0, 10, SEGCAST_UNLIMITED), NULL);
    expect_state(&after, 0, 0, -10, 0, 1, 0);
    const uint32_t segments[] = {0, 1, 3, 4, 3, 2, 1};
    assert_int_equal(after.impact_count, COUNT_OF(segments));
    for (size_t i = 0; i < COUNT_OF(segments); i++) {
        assert_int_equal(after.contacts[i].segment, segments[i]);
    }
    assert_true(after.bullets->ignore2 == 100 && after.bullets->pierces_left == SEGCAST_UNLIMITED);
}

static void the_solid_part_of_a_pierced_collidable_still_counts(void **state) {
    (void)state;
    world subject = queue_of(1);
    subject.walls[1].id = 100;
    frame after = fly_one(&subject, make_dart(0, 2.5, 1), NULL);
    expect_state(&after, 1.5, 0, -2.5, 0, 1, 0);
}

/* The impacts of a dart that is flown for so many frames, while the walls move. */
static size_t impacts_over(world subject, bullet *dart, int frames, bool feeds_back) {
    size_t impacts = 0;
    const size_t mark = memory_mark();
    subject.walls = temporary_copy(subject.walls, subject.wall_count, sizeof(wall));
    for (int step = 0; step < frames && dart->flags == 0; step++) {
        const frame after = fly_one(&subject, *dart, NULL);
        impacts += after.impact_count;
        *dart = *after.bullets;
        dart->ignore2 = feeds_back ? dart->ignore2 : SEGCAST_NONE;
        advance_walls(&subject);
    }
    release_to(mark);
    return impacts;
}

static void make_flesh(world *subject, bool ids) {
    for (wall *each = subject->walls; each < subject->walls + subject->wall_count; each++) {
        each->layers = FLESH;
        each->id = ids ? each->id : SEGCAST_NONE;
    }
}

/* From (-2, y) to (6, y + 8 slope), at speeds that end frames on the boundaries and off them. With
 * one pierce fewer than there are passages, the dart stops. */
static void expect_passages(const world *subject, double y, double slope, float radius,
                            uint32_t passages) {
    static const int frame_counts[] = {1, 7, 32};
    for (size_t i = 0; i < 2 * COUNT_OF(frame_counts); i++) {
        const int frames = frame_counts[i / 2];
        bullet dart = make_dart(-2, 8.0 / frames, passages);
        dart.y = (float)y, dart.dy = (float)(slope * dart.dx), dart.radius = radius;
        bullet blunt = dart;
        assert_int_equal(impacts_over(*subject, &dart, frames, i % 2), passages);
        assert_true(dart.flags == 0 && dart.pierces_left == 0 && dart.x > 5.99F);
        if (passages > 0) {
            blunt.pierces_left--;
            assert_int_equal(impacts_over(*subject, &blunt, frames, i % 2), passages);
            assert_int_equal(blunt.flags, SEGCAST_BULLET_STOPPED);
        }
    }
}

static void each_body_is_pierced_once_though_they_overlap(void **state) {
    (void)state;
    for (int kind = 0; kind < 8; kind++) {
        world subject = world_with_room(2, 0);
        add_circle(&subject, 1, 0, 1)->move_x = kind & 1 ? -0.03125F : 0;
        make_flesh(&subject, kind & 2);
        expect_passages(&subject, 0, 0, kind & 4 ? 0.25F : 0, 1);
        add_circle(&subject, 2, 0, 1);
        make_flesh(&subject, kind & 2);
        expect_passages(&subject, 0, 0, kind & 4 ? 0.25F : 0, 2);
    }
}

static void the_overlapping_parts_of_one_body_are_pierced_once(void **state) {
    (void)state;
    world subject = world_with_room(3, 0);
    for (int part = 0; part < 3; part++) {
        add_circle(&subject, 1 + part, 0.25, 0.75)->id = 7;
    }
    make_flesh(&subject, true);
    expect_passages(&subject, 0, 0, 0, 1);
}

static void one_pierce_passes_a_pane(void **state) {
    (void)state;
    for (int kind = 0; kind < 12; kind++) {
        world subject = world_with_room(4, 0);
        add_solid_box(&subject, 1, 0, 2, 1, -INFINITY, INFINITY);
        make_flesh(&subject, kind & 1);
        for (size_t side = 0; side < 4; side++) {
            subject.walls[side].move_x = kind & 2 ? -0.03125F : 0;
        }
        const float radius = 0.375F * (float)(kind >> 2);
        expect_passages(&subject, 0.5, 0, radius, 1);
        if (!(kind & 2)) {
            expect_passages(&subject, -3, 1, radius, 1); /* by way of two corners */
        }
    }
}

static void tiles_side_by_side_are_one_pane_unless_they_have_ids(void **state) {
    (void)state;
    for (int kind = 0; kind < 4; kind++) {
        world subject = world_with_room(12, 0);
        add_solid_box(&subject, 0, -1, 1, 1, -INFINITY, INFINITY);
        add_solid_box(&subject, 1, -1, 2, 1, -INFINITY, INFINITY);
        add_solid_box(&subject, 3, -1, 4, 1, -INFINITY, INFINITY);
        make_flesh(&subject, kind & 1);
        expect_passages(&subject, 0, 0, kind & 2 ? 0.25F : 0, kind & 1 ? 3 : 2);
    }
}

static void a_plain_wall_is_pierced_once_at_a_joint_or_a_frames_end(void **state) {
    (void)state;
    world subject = one_wall(1, -1, 1, 0);
    add_wall(&subject, 1, 0, 2, 1);
    make_flesh(&subject, false);
    expect_passages(&subject, 0, 0, 0, 1);
    expect_passages(&subject, -0.5, 0, 0, 1);
    expect_passages(&subject, 0, 0, 0.25F, 1);
}

static void ignore2_spans_the_frames_in_an_outline_of_plain_walls(void **state) {
    (void)state;
    world subject = world_with_room(4, 0);
    add_box(&subject, 1, -1, 2, 1);
    for (size_t side = 0; side < 4; side++) {
        subject.walls[side].id = 7;
    }
    make_flesh(&subject, true);
    bullet dart = make_dart(0, 0.1, 1);
    assert_int_equal(impacts_over(subject, &dart, 30, true), 1);
    assert_true(dart.flags == 0 && dart.ignore2 == 7);
}

static void a_body_is_pierced_again_on_the_way_back(void **state) {
    (void)state;
    const world subject = queue_of(1);
    for (int feeds_back = 0; feeds_back < 2; feeds_back++) {
        bullet dart = make_dart(0, 0.15, 5);
        assert_int_equal(impacts_over(subject, &dart, 26, feeds_back), 3);
        assert_true(dart.pierces_left == 3 && dart.x < 0.5F);
    }
}

/* Panes, bodies and plain walls on a lattice, which touch and overlap. */
static world glass_house(bool ids, bool heights, float motion) {
    world made = world_with_room(40, 0);
    for (int thing = 0; thing < 10; thing++) {
        const int x = random_int(0, 6), y = random_int(0, 6), low = random_int(0, 2);
        wall *first = made.walls + made.wall_count;
        if (one_in(2)) {
            add_solid_box(&made, x, y, x + random_int(1, 2), y + random_int(1, 2), 0, 0);
        } else if (one_in(3)) {
            add_wall(&made, x, y, x + random_int(-2, 2), y + 2);
        } else {
            add_circle(&made, x, y, random_int(1, 4) / 4.0);
        }
        const int high = low + random_int(1, 2);
        for (wall *each = first; each < made.walls + made.wall_count; each++) {
            each->bottom = heights ? (float)low : -INFINITY;
            each->top = heights ? (float)high : INFINITY;
            each->move_x = motion;
        }
    }
    make_flesh(&made, ids);
    return made;
}

/* Every sum is exact, so the dart takes one course at any speed. */
static uint32_t pierces_in(world subject, bullet dart, int frames) {
    const size_t mark = memory_mark();
    const segcast_bullets before = bullet_columns(&dart, 1);
    segcast_flight after = flight_columns(&dart);
    after.ignore2 = NULL;
    subject.walls = temporary_copy(subject.walls, subject.wall_count, sizeof(wall));
    for (size_t i = 0; i < subject.wall_count; i++) {
        subject.walls[i].move_x /= (float)frames;
    }
    dart.dx /= (float)frames, dart.dy /= (float)frames, dart.dz /= (float)frames;
    const segcast_scene *empty = temporary_scene(&(segcast_segments){0});
    for (int step = 0; step < frames; step++) {
        const segcast_segments walls = lay_walls(&subject, 0, subject.wall_count, LAYOUT_PACKED);
        EXPECT_OK(segcast_fly(empty, &before, &after, NULL, NULL,
                              &(segcast_query_options){.extra = &walls}));
        advance_walls(&subject);
        assert_int_equal(dart.flags, 0);
    }
    release_to(mark);
    return 99 - dart.pierces_left;
}

static void the_number_of_pierces_does_not_depend_on_the_speed(void **state) {
    (void)state;
    size_t total = 0;
    const size_t rounds = 32 + scaled(400);
    for (size_t round = 0, mark = memory_mark(); round < rounds; round++, release_to(mark)) {
        const world subject = glass_house(round & 1, round & 2, round & 4 ? 2.0F : 0);
        const double dx = random_int(1, 2), dy = random_int(-2, 2), dz = random_int(-1, 1) / 2.0;
        bullet dart = make_dart(random_int(0, 14) / 2.0 - 16 * dx, 32 * dx, 99);
        dart.y = (float)(random_int(0, 14) / 2.0 - 16 * dy), dart.dy = (float)(32 * dy);
        dart = round & 2 ? with_z(dart, random_int(1, 6) / 2.0 - 16 * dz, 32 * dz) : dart;
        /* Only for a thin dart among still walls in plan is every tie exact. */
        dart.y += round & 14 ? 0x1p-6F : 0;
        dart.x += round & 14 && one_in(2) ? 0x1p-8F : 0;
        dart.radius = round & 8 ? 0.25F : 0;
        const uint32_t fast = pierces_in(subject, dart, 1), slow = pierces_in(subject, dart, 128);
        if (fast != slow) {
            for (uint32_t number = 0; number < subject.wall_count; number++) {
                print_wall(&subject, number);
            }
            print_bullet("dart", &dart);
            fail_msg("round %u: %u pierces in one frame, and %u in many", (unsigned)round, fast,
                     slow);
        }
        total += fast;
    }
    assert_true(total > rounds / 2);
}

static void touching_the_rim_of_a_mover_is_no_pierce(void **state) {
    (void)state;
    world subject = world_with_room(4, 0);
    add_solid_box(&subject, 3, 3, 4, 4, 0, 0);
    for (size_t side = 0; side < 4; side++) {
        subject.walls[side].bottom = 1;
        subject.walls[side].top = 3;
        subject.walls[side].move_x = 2;
    }
    make_flesh(&subject, false);
    bullet dart = with_z(make_dart(-28, 64, 99), -5, 16);
    dart.y = 3.5F;
    assert_int_equal(pierces_in(subject, dart, 1), 0);
    assert_int_equal(pierces_in(subject, dart, 128), 0);
    dart.z -= 0x1p-10F;
    assert_int_equal(pierces_in(subject, dart, 1), 1);
}

static void a_bullet_waits_after_as_many_pierces_as_legs(void **state) {
    (void)state;
    world subject = queue_of(300);
    const uint32_t caps[] = {1, 16, SEGCAST_MAX_LEGS};
    for (size_t i = 0; i < COUNT_OF(caps); i++) {
        const segcast_query_options options = {.max_legs = caps[i]};
        const bullet dart = make_dart(0, 300.5, SEGCAST_UNLIMITED), darts[] = {dart, dart, dart};
        caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, &options);
        frame after = fly_frame(&asker, darts, COUNT_OF(darts));
        expect_state(&after, caps[i] + 0.75, 0, 300.5, 0, 0, SEGCAST_BULLET_CAPPED);
        assert_int_equal(after.impact_count, 3 * caps[i]);
        assert_int_equal(fly_frame(&asker, after.bullets, 1).contacts->id, 100 + caps[i]);
    }
}

static void piercing_does_not_change_a_course(void **state) {
    (void)state;
    size_t pierces = 0;
    for (size_t round = 0; round < scaled(20); round++) {
        world subject = generate_world(WORLD_RANDOM, 30, 100, round % 2 ? WITH_RADII : 0);
        for (size_t i = 0; i < subject.wall_count; i++) {
            subject.walls[i].layers = i % 3 ? STEEL : FLESH;
        }
        bullet *darts = bullets_along_rays(&subject, false);
        bullet *ghosts = bullets_along_rays(&subject, false);
        for (size_t i = 0; i < subject.ray_count; i++) {
            darts[i].pierce_mask = FLESH;
            ghosts[i].mask = STEEL;
        }
        frame got = fly_everywhere(&subject, darts, subject.ray_count, NULL);
        frame wanted = fly_everywhere(&subject, ghosts, subject.ray_count, NULL);
        for (size_t i = 0; i < subject.ray_count; i++) {
            assert_memory_equal(&got.bullets[i], &wanted.bullets[i], offsetof(bullet, radius));
        }
        pierces += got.impact_count - wanted.impact_count;
    }
    assert_true(pierces > scaled(20) * 5);
}

static void the_piercing_outputs_refuse_bad_strides(void **state) {
    (void)state;
    world subject = queue_of(1);
    caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
    bullet dart = make_dart(0, 3, 1);
    const segcast_bullets before = bullet_columns(&dart, 1);
    for (int column = 0; column < 2; column++) {
        segcast_flight after = flight_columns(&dart);
        *(column ? &after.stride.ignore2 : &after.stride.pierces_left) = SEGCAST_CONSTANT;
        EXPECT_STATUS(segcast_fly(asker.scene, &before, &after, NULL, NULL, NULL),
                      SEGCAST_BAD_STRIDE);
    }
}

/* So many, and so busy, that neither the notes on their first legs nor a batch's impacts fit. */
static void a_great_crowd_of_darts_is_counted_exactly(void **state) {
    (void)state;
    const size_t count = 66000;
    world subject = queue_of(6);
    bullet *darts = temporary(count, sizeof *darts);
    size_t wanted = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t reach = i % 9000 < 1000 ? 6 : i % 16 == 0;
        darts[i] = make_dart(0, (double)reach + 0.5, SEGCAST_UNLIMITED);
        wanted += reach;
    }
    caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
    frame after = fly_frame(&asker, darts, count);
    assert_int_equal(after.impact_count, wanted);
    for (size_t i = 0, at = 0; i < count; i++) {
        assert_true(after.bullets[i].x == darts[i].dx);
        for (uint32_t k = 0; k < (uint32_t)darts[i].dx; k++, at++) {
            assert_true(after.arrivals[at].bullet == i && after.contacts[at].segment == k);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(pierces_are_reported_in_order_until_they_run_out),
        TEST(a_collidable_is_reported_once_between_bounces),
        TEST(the_solid_part_of_a_pierced_collidable_still_counts),
        TEST(each_body_is_pierced_once_though_they_overlap),
        TEST(the_overlapping_parts_of_one_body_are_pierced_once),
        TEST(one_pierce_passes_a_pane),
        TEST(tiles_side_by_side_are_one_pane_unless_they_have_ids),
        TEST(a_plain_wall_is_pierced_once_at_a_joint_or_a_frames_end),
        TEST(ignore2_spans_the_frames_in_an_outline_of_plain_walls),
        TEST(a_body_is_pierced_again_on_the_way_back),
        TEST(the_number_of_pierces_does_not_depend_on_the_speed),
        TEST(touching_the_rim_of_a_mover_is_no_pierce),
        TEST(a_bullet_waits_after_as_many_pierces_as_legs),
        TEST(piercing_does_not_change_a_course),
        TEST(the_piercing_outputs_refuse_bad_strides),
        TEST(a_great_crowd_of_darts_is_counted_exactly),
    };
    return RUN_TESTS(tests);
}
