/* The shapes that a batch can take: layouts, bad rays, long lists and single rays. */
#include "support/agreement.h"
#include "support/generate.h"

static void expect_in_every_layout(const world *subject, const segcast_query_options *options) {
    caster reference = make_reference(subject, options);
    answers wanted = ask_everything(&reference, subject);
    size_t mark = memory_mark();
    for (int way = 0; way < HOLDING_COUNT * LAYOUT_COUNT; way++) {
        caster asker = make_caster(subject, (holding)(way % HOLDING_COUNT),
                                   (column_layout)(way / HOLDING_COUNT), options);
        for (size_t i = 0; i < backend_count(); i++) {
            asker.options.backend = backend_at(i);
            expect_answers(&asker, subject, &wanted);
        }
        release_to(mark);
    }
}

static void strided_misaligned_and_fenced_columns(void **state) {
    (void)state;
    static const size_t counts[] = {0, 1, 3, 7, 8, 9, 17, 261};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        world subject = generate_world(WORLD_LATTICE, counts[(i + 3) % COUNT_OF(counts)], counts[i],
                                       i % 3 ? WITH_EVERYTHING : 0);
        expect_in_every_layout(&subject, NULL);
    }
}

/* Just below, at and above: where 16 lanes take over, a part of a wave, and a long wave. */
static void batches_of_a_wave_or_more(void **state) {
    (void)state;
    static const size_t counts[] = {31, 32, 33, 47, 511, 513, 2047, 2048, 2049, 2100};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        const size_t mark = memory_mark();
        const world subject =
            generate_world(WORLD_LATTICE, i % 2 ? 3 : 9, counts[i], i % 3 ? WITH_EVERYTHING : 0);
        expect_agreement(&subject, NULL);
        release_to(mark);
    }
}

/* Gives every row the first row's value in one field. */
static void make_constant(void *rows, size_t count, size_t row_size, size_t offset, size_t size) {
    for (size_t i = 1; i < count; i++) {
        memcpy((char *)rows + i * row_size + offset, (char *)rows + offset, size);
    }
}

static void each_column_constant(void **state) {
    (void)state;
    for (size_t offset = 0; offset < 16 * sizeof(float); offset += sizeof(float)) {
        size_t mark = memory_mark(), within = offset % (8 * sizeof(float));
        world subject = generate_world(WORLD_RANDOM, 19, 35, WITH_EVERYTHING);
        if (offset == within) {
            make_constant(subject.rays, subject.ray_count, sizeof(ray), within, sizeof(float));
        } else {
            make_constant(subject.walls, subject.wall_count, sizeof(wall), within, sizeof(float));
        }
        expect_in_every_layout(&subject, NULL);
        release_to(mark);
    }
}

static void spoil(ray *subject) {
    static const float faults[] = {NAN,  INFINITY, -INFINITY, 0x1.000002p40F, -0x1.000002p40F,
                                   3e38F};
    float *fields[] = {&subject->x, &subject->y, &subject->end_x, &subject->end_y,
                       &subject->radius};
    size_t field = random_below(COUNT_OF(fields));
    *fields[field] = field == 4 && one_in(2) ? -1e-30F : faults[random_below(COUNT_OF(faults))];
}

static void bad_rays_do_not_disturb_the_others(void **state) {
    (void)state;
    const contact invalid = {.segment = SEGCAST_INVALID, .id = SEGCAST_NONE};
    for (size_t round = 0; round < scaled(24); round++) {
        size_t mark = memory_mark(), rarity = 1 + round % 4 * 30;
        world subject =
            generate_world(WORLD_RANDOM, round % 5 * 6, 1 + random_below(600), random_features());
        segcast_query_options options = random_options();
        caster reference = make_reference(&subject, &options);
        contact *wanted = cast_closest(&reference, &subject);
        for (size_t i = 0; i < subject.ray_count; i++) {
            if (one_in(rarity)) {
                spoil(&subject.rays[i]);
                wanted[i] = invalid;
            }
        }
        expect_closest(&reference, &subject, wanted);
        contact_list list = cast_all(&reference, &subject);
        for (size_t i = 0; i < subject.ray_count; i++) {
            assert_true(!is_bad_ray(&subject.rays[i]) ||
                        list.offsets[i + 1] == list.offsets[i] + 1);
        }
        expect_agreement(&subject, &options);
        release_to(mark);
    }
}

static void it_is_the_sum_that_must_be_in_range(void **state) {
    (void)state;
    const float most = SEGCAST_MAX_COORDINATE;
    world subject = world_with_room(1, 16);
    add_wall(&subject, 0, -1, 0, 1);
    while (subject.ray_count < 15) { /* Fewer would not be loaded as vectors. */
        add_ray(&subject, -most, 0, most, 0)->dx = 2 * most;
    }
    add_ray(&subject, most, 0, 2 * most, 0)->dx = most;
    caster_set set = every_caster(&subject, NULL);
    for (size_t i = 0; i < set.count; i++) {
        set.each[i].deltas = true;
        for (set.each[i].batch = 1; set.each[i].batch <= 8; set.each[i].batch *= 8) {
            const contact *got = cast_closest(&set.each[i], &subject);
            assert_true(got[0].segment == 0 && got[0].t == 0.5F);
            assert_int_equal(got[15].segment, SEGCAST_INVALID);
        }
    }
}

/* Posts at x = 1 to `count`, numbered out of order, in collidables of three. */
static world long_fence(size_t count) {
    world made = world_with_room(count, 4);
    for (size_t i = 0; i < count; i++) {
        size_t place = i * 997 % count;
        add_wall(&made, (double)place + 1, -1, (double)place + 1, 1)->id =
            (uint32_t)(place % (count / 3));
    }
    add_ray(&made, 0, 0, 4096, 0);
    add_ray(&made, 0, 5, 4096, 5);
    add_ray(&made, 4096, 0.5, 0, -0.5);
    add_ray(&made, 0, 1.25, 2000, 1.25)->radius = 0.5F;
    return made;
}

static void rays_with_thousands_of_contacts(void **state) {
    (void)state;
    static const uint32_t ways[][3] = {/* cap, one per collidable, contacts */
                                       {0, 0, 2400},  {0, 1, 800}, {2100, 0, 2100},
                                       {700, 1, 700}, {1, 1, 1},   {UINT32_MAX, 0, 2400}};
    world subject = long_fence(2400);
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const segcast_query_options options = {.max_per_ray = ways[i][0],
                                               .one_per_collidable = ways[i][1]};
        caster reference = make_reference(&subject, &options);
        contact_list list = cast_all(&reference, &subject);
        assert_int_equal(list.offsets[1], ways[i][2]);
        for (size_t k = 0; k < list.offsets[1]; k++) {
            assert_true(list.contacts[k].t == (float)(k + 1) / 4096);
        }
        expect_agreement(&subject, &options);
    }
}

/* The first contacts come late. At the wider spacings the ids outgrow the table that remembers
 * them. */
static void collidables_far_apart_in_a_long_list(void **state) {
    (void)state;
    enum { POSTS = 19000, KINDS = 16000 };
    static const uint32_t spacings[] = {1, 29, 65521, 1 << 18};
    for (size_t i = 0; i < COUNT_OF(spacings); i++) {
        /* With a workspace, the table of ids cannot grow. */
        segcast_query_options once = {.one_per_collidable = 1};
        once.workspace_size = i % 2 ? segcast_workspace_size(1) : 0;
        once.workspace = i % 2 ? temporary(once.workspace_size, 1) : NULL;
        world subject = world_with_room(POSTS, 1);
        for (uint32_t post = 0; post < POSTS; post++) {
            add_wall(&subject, post, -1, post, 1)->id = post * 7 % KINDS * spacings[i];
        }
        add_ray(&subject, -1, 0, POSTS, 0);
        const caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, &once);
        const contact_list list = cast_all(&asker, &subject);
        assert_int_equal(list.count, KINDS);
        assert_int_equal(list.contacts[KINDS - 1].segment, KINDS - 1);
    }
}

static void thousands_of_contacts_at_one_t(void **state) {
    (void)state;
    const segcast_query_options once = {.one_per_collidable = 1};
    world subject = world_with_room(2100, 1);
    for (uint32_t i = 0; i < 2100; i++) {
        add_wall(&subject, 0, 0, i % 7, 1)->id = i % 1500;
    }
    add_ray(&subject, -1, 0, 1, 0);
    caster reference = make_reference(&subject, &once);
    contact_list list = cast_all(&reference, &subject);
    assert_int_equal(list.count, 1500);
    for (uint32_t k = 0; k < 300; k++) {
        assert_int_equal(list.contacts[k].segment, 7 * k);
    }
    caster asker = make_caster(&subject, HELD_SPLIT, LAYOUT_PACKED, &once);
    expect_all(&asker, &subject, &list);
}

static void check_short_buffer(const caster *asker, const world *subject, const contact_list *whole,
                               size_t capacity) {
    size_t count = 0, *offsets = temporary(subject->ray_count + 1, sizeof *offsets);
    segcast_rays rays = lay_rays(subject->rays, subject->ray_count, false, LAYOUT_PACKED);
    segcast_contacts room = {capacity, offsets, temporary_fenced(capacity * sizeof(uint32_t)),
                             .hits = lay_hits(capacity, COLUMNS_PLAIN, LAYOUT_FENCED)};
    EXPECT_STATUS(asker->scene
                      ? segcast_all(asker->scene, &rays, &room, &count, &asker->options)
                      : segcast_flat_all(&asker->flat, &rays, &room, &count, &asker->options),
                  SEGCAST_NO_ROOM);
    assert_int_equal(count, whole->count);
    assert_memory_equal(offsets, whole->offsets, (subject->ray_count + 1) * sizeof *offsets);
    assert_memory_equal(gather_hits(&room.hits, capacity), whole->contacts,
                        capacity * sizeof(contact));
}

static void a_short_buffer_gets_what_fits(void **state) {
    (void)state;
    world subject = generate_world(WORLD_LATTICE, 30, 600, 0);
    caster_set set = every_caster(&subject, NULL);
    contact_list whole = cast_all(set.each, &subject);
    for (size_t i = 0; i < set.count; i++) {
        check_short_buffer(&set.each[i], &subject, &whole, 0);
        check_short_buffer(&set.each[i], &subject, &whole, random_below(whole.count));
        check_short_buffer(&set.each[i], &subject, &whole, whole.count - 1);
    }
}

static void check_one_ray(const caster *asker, const ray *one, const contact *wanted) {
    segcast_hit hit;
    uint8_t blocked = UNWRITTEN;
    memset(&hit, UNWRITTEN, sizeof hit);
    segcast_status status = is_bad_ray(one) ? SEGCAST_BAD_RAY : SEGCAST_OK;
#define ONE_RAY(function, walls, result)                                                           \
    EXPECT_STATUS(function(walls, one->x, one->y, one->end_x, one->end_y, one->mask, one->ignore,  \
                           result, &asker->options),                                               \
                  status)
    if (asker->scene) {
        ONE_RAY(segcast_closest_one, asker->scene, &hit);
        ONE_RAY(segcast_blocked_one, asker->scene, &blocked);
    } else {
        ONE_RAY(segcast_flat_closest_one, &asker->flat, &hit);
        ONE_RAY(segcast_flat_blocked_one, &asker->flat, &blocked);
    }
    const segcast_hit same = {wanted->t, wanted->segment, wanted->id, wanted->x,
                              wanted->y, wanted->nx,      wanted->ny};
    assert_memory_equal(&hit, &same, sizeof hit);
    assert_int_equal(blocked, wanted->segment != SEGCAST_NONE);
}

static void one_ray_calls_match_the_batch(void **state) {
    (void)state;
    for (int kind = 0; kind < WORLD_KIND_COUNT; kind++) {
        world subject = generate_world((world_kind)kind, 20, 60,
                                       kind % 2 ? WITH_THIN_FEATURES | WITH_ROUND_WALLS : 0);
        for (size_t i = 0; i < subject.ray_count; i++) {
            subject.rays[i].ignore2 = SEGCAST_NONE;
        }
        subject.rays[7].end_y = NAN;
        segcast_query_options options = random_options();
        caster reference = make_reference(&subject, &options);
        const contact *wanted = cast_closest(&reference, &subject);
        caster_set set = every_caster(&subject, &options);
        for (size_t i = 0; i < set.count * subject.ray_count; i++) {
            check_one_ray(&set.each[i % set.count], &subject.rays[i / set.count],
                          &wanted[i / set.count]);
        }
    }
}

static void cast_one_matches_the_batch(void **state) {
    (void)state;
    for (int kind = 0; kind < WORLD_KIND_COUNT; kind++) {
        world subject = generate_world((world_kind)kind, 60, 80, WITH_EVERYTHING);
        subject.rays[7].radius = -1;
        segcast_query_options options = random_options();
        options.skip_leaving = one_in(2);
        caster reference = make_reference(&subject, &options);
        const contact *wanted = cast_closest(&reference, &subject);
        caster_set set = every_caster(&subject, &options);
        for (size_t i = 0; i < set.count * subject.ray_count; i++) {
            const caster *asker = &set.each[i % set.count];
            const ray *one = &subject.rays[i / set.count];
            segcast_hit hit;
            float safe[2];
            if (!asker->scene) {
                continue;
            }
            EXPECT_STATUS(segcast_cast_one(asker->scene, one->x, one->y, one->end_x, one->end_y,
                                           one->radius, one->mask, one->ignore, one->ignore2, &hit,
                                           safe, &asker->options),
                          is_bad_ray(one) ? SEGCAST_BAD_RAY : SEGCAST_OK);
            const contact got = {hit.t,   hit.segment, hit.id, hit.x, hit.y, hit.nx, hit.ny,
                                 safe[0], safe[1],     0,      0,     0,     0};
            if (!same_contact(&got, &wanted[i / set.count], COLUMNS_ALL)) {
                fail_on_ray(asker, &subject, i / set.count, &got, &wanted[i / set.count],
                            "cast_one differs");
            }
        }
    }
}

static void flat_queries_take_extra_segments_too(void **state) {
    (void)state;
    world subject = generate_world(WORLD_LATTICE, 300, 100, WITH_ONE_SIDED | WITH_ROUND_WALLS);
    caster asker = make_reference(&subject, NULL);
    answers wanted = ask_everything(&asker, &subject);
    segcast_segments extra = lay_walls(&subject, 21, 279, LAYOUT_FENCED);
    asker.flat = lay_walls(&subject, 0, 21, LAYOUT_FENCED);
    asker.options.extra = &extra;
    for (size_t i = 0; i < backend_count(); i++) {
        asker.options.backend = backend_at(i);
        expect_answers(&asker, &subject, &wanted);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(strided_misaligned_and_fenced_columns),
        TEST(batches_of_a_wave_or_more),
        TEST(each_column_constant),
        TEST(bad_rays_do_not_disturb_the_others),
        TEST(it_is_the_sum_that_must_be_in_range),
        TEST(rays_with_thousands_of_contacts),
        TEST(thousands_of_contacts_at_one_t),
        TEST(collidables_far_apart_in_a_long_list),
        TEST(cast_one_matches_the_batch),
        TEST(a_short_buffer_gets_what_fits),
        TEST(one_ray_calls_match_the_batch),
        TEST(flat_queries_take_extra_segments_too),
    };
    return RUN_TESTS(tests);
}
