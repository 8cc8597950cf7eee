/* Every back end, flat and indexed, against the reference, bit for bit. */
#include "support/agreement.h"
#include "support/generate.h"

static const size_t vector_counts[] = {0,  1,  2,  3,  4,  5,  7,  8,  9,
                                       15, 16, 17, 31, 32, 33, 63, 64, 65};
static const size_t block_counts[] = {127, 128, 129, 255,  256,  257,
                                      511, 512, 513, 1023, 1024, 1025};

/* Returns how many rays hit. */
static size_t compare(world_kind kind, size_t walls, size_t rays, unsigned features) {
    size_t mark = memory_mark();
    world subject = generate_world(kind, walls, rays, features);
    segcast_query_options options = random_options();
    if (one_in(4) && (features & WITH_HEIGHTS)) {
        options.with_motion = 1;
        options.skip_leaving = one_in(2);
        for (size_t i = 0; i < walls; i += 2) {
            subject.walls[i].move_x = subject.walls[i].ax / 2 - subject.walls[i].bx / 2;
            subject.walls[i].move_y = subject.walls[random_below(walls)].radius;
        }
    }
    size_t hits = expect_agreement(&subject, &options);
    release_to(mark);
    return hits;
}

/* Goes through every combination of features, each as often as it goes without any. */
static void compare_kind(world_kind kind) {
    const size_t rays = 100;
    size_t rounds = 2 * scaled(16), hits = 0;
    for (size_t round = 0; round < rounds; round++) {
        unsigned features = round % 2 ? ~(unsigned)(round / 2) & WITH_EVERYTHING : 0;
        features |= round % 3 == 1 ? WITH_HEIGHTS : 0;
        hits += compare(kind, 4 + random_below(kind == WORLD_WILD ? 30 : 120), rays, features);
    }
    assert_in_range(hits, rounds * rays / 20, rounds * rays - 1);
}

#define KIND_TEST(name, kind)                                                                      \
    static void name(void **state) {                                                               \
        (void)state;                                                                               \
        compare_kind(kind);                                                                        \
    }

KIND_TEST(random_worlds, WORLD_RANDOM)
KIND_TEST(lattice_worlds, WORLD_LATTICE)
KIND_TEST(nearly_degenerate_worlds, WORLD_NEAR)
KIND_TEST(tiny_worlds, WORLD_TINY)
KIND_TEST(huge_worlds, WORLD_HUGE)
KIND_TEST(far_worlds, WORLD_FAR)
KIND_TEST(wild_worlds, WORLD_WILD)

static void counts_round_the_vector_widths(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(vector_counts); i++) {
        for (size_t round = 0; round < scaled(4); round++) {
            size_t other = vector_counts[random_below(COUNT_OF(vector_counts))];
            compare(random_kind(), vector_counts[i], other, random_features());
            compare(random_kind(), other, vector_counts[i], random_features());
        }
    }
}

static void counts_round_the_block_sizes(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(block_counts); i++) {
        compare((world_kind)random_below(WORLD_TINY), block_counts[i], 40, random_features());
        compare((world_kind)random_below(WORLD_TINY), 20, block_counts[i], random_features());
    }
}

static void the_size_of_a_batch_does_not_matter(void **state) {
    (void)state;
    static const size_t batches[] = {1, 2, 16, 0};
    for (size_t round = 0; round < 2 * scaled(1); round++) {
        size_t mark = memory_mark();
        world subject = generate_world((world_kind)((round + 1) % WORLD_WILD), 40, 4200,
                                       round % 2 ? 0 : WITH_EVERYTHING);
        caster reference = make_reference(&subject, NULL);
        answers wanted = ask_everything(&reference, &subject);
        caster_set set = every_caster(&subject, NULL);
        for (size_t i = 0; i < set.count * COUNT_OF(batches); i++) {
            caster *asker = &set.each[i / COUNT_OF(batches)];
            asker->batch = batches[i % COUNT_OF(batches)];
            bool whole = asker->batch == 0 && asker->options.backend != SEGCAST_BACKEND_SCALAR;
            world part = with_rays(&subject, 0, whole ? subject.ray_count : 200);
            expect_answers(asker, &part, &wanted);
        }
        release_to(mark);
    }
}

static void each_column_alone(void **state) {
    (void)state;
    world subject = generate_world(WORLD_NEAR, 30, 70, WITH_EVERYTHING | WITH_HEIGHTS);
    caster reference = make_reference(&subject, NULL);
    answers wanted = ask_everything(&reference, &subject);
    caster_set set = every_caster(&subject, NULL);
    for (size_t i = 0; i < set.count; i++) {
        for (unsigned column = 0; column < COLUMN_COUNT; column++) {
            set.each[i].columns = 1U << column;
            expect_answers(&set.each[i], &subject, &wanted);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(random_worlds),
        TEST(lattice_worlds),
        TEST(nearly_degenerate_worlds),
        TEST(tiny_worlds),
        TEST(huge_worlds),
        TEST(far_worlds),
        TEST(wild_worlds),
        TEST(counts_round_the_vector_widths),
        TEST(counts_round_the_block_sizes),
        TEST(the_size_of_a_batch_does_not_matter),
        TEST(each_column_alone),
    };
    return RUN_TESTS(tests);
}
