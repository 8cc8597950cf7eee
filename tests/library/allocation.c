/* What a scene takes from its allocator, and when. */
#include "support/agreement.h"
#include "support/crowd.h"
#include "support/edits.h"
#include "support/flight.h"
#include "support/generate.h"
#include "support/ledger.h"

#include <stdlib.h>

static segcast_status create_counted(const world *subject, size_t count, ledger *book,
                                     segcast_scene **scene) {
    segcast_segments walls = lay_walls(subject, 0, count, LAYOUT_PACKED);
    segcast_scene_options options = {.allocator = ledger_allocator(book)};
    return segcast_scene_create(&walls, &options, scene);
}

static void expect_like_reference(segcast_scene *scene, const world *subject) {
    const caster asker = {.scene = scene, .columns = COLUMNS_ALL};
    caster reference = make_reference(subject, NULL);
    expect_closest(&asker, subject, cast_closest(&reference, subject));
}

/* A dense clump in a wide world, so that the index has more than one level. */
static world clumped_world(size_t walls) {
    world made = generate_world(WORLD_RANDOM, walls, 20, WITH_EVERYTHING);
    for (size_t i = 0; i < walls; i += 50) {
        made.walls[i].ax *= 1e5F;
        made.walls[i].ay *= 1e5F;
    }
    return made;
}

static void each_allocation_of_a_build_fails_in_turn(void **state) {
    (void)state;
    static const size_t sizes[] = {0, 5, 1500};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        world subject = clumped_world(sizes[i]);
        for (size_t failing = 1;; failing++) {
            ledger book = {.failing_call = failing};
            segcast_scene *scene = (segcast_scene *)&subject;
            segcast_status status = create_counted(&subject, sizes[i], &book, &scene);
            if (status == SEGCAST_OK) {
                expect_like_reference(scene, &subject);
                expect_accounted_and_destroy(scene, &book);
            } else {
                EXPECT_STATUS(status, SEGCAST_NO_MEMORY);
                assert_true(scene == NULL && book.blocks == 0 && book.calls >= failing);
            }
            if (book.calls < failing) {
                assert_true(failing > 1);
                break;
            }
        }
    }
}

static void each_allocation_of_an_update_fails_in_turn(void **state) {
    (void)state;
    world after = clumped_world(700), before = after;
    before.wall_count = 60;
    segcast_segments few = lay_walls(&after, 50, 10, LAYOUT_PACKED);
    segcast_segments many = lay_walls(&after, 50, 650, LAYOUT_PACKED);
    size_t failures = 0;
    for (segcast_status status = SEGCAST_NO_MEMORY; status != SEGCAST_OK;) {
        ledger book = {0};
        segcast_scene *scene = NULL;
        EXPECT_OK(create_counted(&after, 50, &book, &scene));
        EXPECT_OK(segcast_scene_set_moving(scene, &few, NULL));
        size_t held = book.bytes;
        book.failing_call = book.calls + failures + 1;
        status = segcast_scene_set_moving(scene, &many, NULL);
        if (status != SEGCAST_OK) {
            EXPECT_STATUS(status, SEGCAST_NO_MEMORY);
            assert_int_equal(book.bytes, held);
            expect_like_reference(scene, &before);
            EXPECT_OK(segcast_scene_set_moving(scene, &many, NULL));
            failures++;
        }
        expect_like_reference(scene, &after);
        expect_accounted_and_destroy(scene, &book);
    }
    assert_true(failures > 0);
}

/* The whole sequence is run again for each, since a failed change may leave room for the next. */
static void each_allocation_of_a_sequence_fails_in_turn(void **state) {
    (void)state;
    enum { EDITS = 9 };
    static edited_scene edited;
    const size_t step = scaled(5) < 5 ? 7 : 1; /* A reduced run skips some. */
    size_t refusals = 0;
    for (uint8_t sequence = 0; sequence < 3; sequence++) {
        uint8_t choices[EDITS][EDIT_BYTES];
        for (size_t i = 0; i < sizeof choices; i++) {
            choices[i / EDIT_BYTES][i % EDIT_BYTES] = (uint8_t)random_word();
        }
        choices[0][0] = sequence; /* Each option for the mesh. */
        for (size_t failing = 1, calls = 1; failing <= calls; failing += step) {
            ledger book = {0};
            EXPECT_OK(edits_begin(&edited, choices[0], ledger_allocator(&book)));
            const size_t start = book.calls;
            book.failing_call = start + failing;
            for (size_t i = 1; i < EDITS && book.calls < book.failing_call; i++) {
                segcast_status status = edits_apply(&edited, choices[i]);
                if (status != SEGCAST_OK) {
                    EXPECT_STATUS(status, SEGCAST_NO_MEMORY);
                    EXPECT_NO_FAULT(record_fault(&edited));
                    EXPECT_NO_FAULT(answer_fault(&edited, SEGCAST_BACKEND_AUTO));
                    EXPECT_OK(edits_apply(&edited, choices[i]));
                    refusals++;
                }
            }
            EXPECT_NO_FAULT(record_fault(&edited));
            calls = book.calls - start + (book.calls >= book.failing_call);
            expect_accounted_and_destroy(edited.scene, &book);
        }
    }
    assert_in_range(refusals, 40 / step, SIZE_MAX);
}

#ifdef WRAP_MALLOC
/* The linker sends here the calls to malloc that the library makes behind its allocator's back. */
static size_t plain_calls;
void *real_malloc(size_t size) __asm__("__real_malloc");
void *counted_malloc(size_t size) __asm__("__wrap_malloc");

void *counted_malloc(size_t size) {
    plain_calls++;
    return real_malloc(size);
}

static void the_default_allocator_is_malloc(void **state) {
    (void)state;
    size_t before = plain_calls;
    temporary_scene(&(segcast_segments){0});
    assert_true(plain_calls > before);
}
#else
static const size_t plain_calls = 0;
#endif

static void ask_every_query(segcast_scene *scene, const world *subject) {
    crowd agents = crowd_on_rays(subject, false);
    for (size_t i = 0; i < backend_count(); i++) {
        const caster asker = {.scene = scene, .options.backend = backend_at(i), .columns = 0x1FF};
        ask_everything(&asker, subject);
        fly_frame(&asker, bullets_along_rays(subject, true), subject->ray_count);
        sightings wanted = sight_by_pairs(&asker, &agents, &agents);
        expect_sight(&asker, MEMORY_POOLED, &wanted);
    }
}

static void warm_queries_and_updates_allocate_nothing(void **state) {
    (void)state;
    world subject = generate_world(WORLD_RANDOM, 500, 12, 0);
    segcast_segments moving = lay_walls(&subject, 100, 400, LAYOUT_PACKED);
    ledger book = {0};
    segcast_scene *scene = NULL;
    EXPECT_OK(create_counted(&subject, 100, &book, &scene));
    EXPECT_OK(segcast_scene_set_moving(scene, &moving, NULL));
    ask_every_query(scene, &subject);
    size_t warm = book.calls + plain_calls;

    for (int kind = 0; kind < WORLD_KIND_COUNT; kind++) {
        world next = generate_world((world_kind)kind, 400, 12, WITH_EVERYTHING);
        moving = lay_walls(&next, 0, kind % 2 ? 400 : 3, LAYOUT_PACKED);
        EXPECT_OK(segcast_scene_set_moving(scene, &moving, NULL));
        moving = lay_walls(&subject, 0, moving.count, LAYOUT_PACKED);
        EXPECT_OK(segcast_scene_update_moving(scene, NULL, &moving, NULL));
        moving.count = 2;
        EXPECT_OK(segcast_scene_update_moving(scene, (uint32_t[]){102, 100}, &moving, NULL));
        EXPECT_OK(segcast_scene_set_enabled(scene, 1, (uint32_t)kind % 2));
        EXPECT_OK(segcast_scene_set_layers(scene, 101, (uint32_t)kind));
        caster flat = make_caster(&next, HELD_FLAT, LAYOUT_PACKED, NULL);
        ask_everything(&flat, &next);
    }
    ask_every_query(scene, &subject);
    assert_int_equal(book.calls + plain_calls, warm);
    expect_accounted_and_destroy(scene, &book);
}

static void warm_replacing_allocates_nothing(void **state) {
    (void)state;
    enum { KINDS = 5, CHUNKS = 3, WARM = 12 * KINDS * CHUNKS };
    segcast_segments kinds[KINDS];
    for (size_t i = 0; i < KINDS; i++) {
        const world made = generate_world(WORLD_RANDOM, 20 + 15 * i, 0, 0);
        kinds[i] = lay_walls(&made, 0, made.wall_count, LAYOUT_PACKED);
    }
    ledger book = {0};
    segcast_scene *scene = NULL;
    EXPECT_OK(segcast_scene_create(&(segcast_segments){0},
                                   &(segcast_scene_options){.allocator = ledger_allocator(&book)},
                                   &scene));
    uint32_t chunks[CHUNKS];
    for (size_t i = 0; i < CHUNKS; i++) {
        EXPECT_OK(segcast_scene_add_chunk(scene, &kinds[i], &chunks[i], NULL));
    }
    size_t warm = 0;
    for (size_t i = 0; i < WARM + 2 * KINDS * CHUNKS; i++) {
        warm = i <= WARM ? book.calls : warm;
        EXPECT_OK(segcast_scene_replace_chunk(scene, chunks[i % CHUNKS], &kinds[i % KINDS], NULL));
    }
    assert_int_equal(book.calls, warm);
    const size_t held = book.bytes;
    EXPECT_OK(segcast_scene_remove_chunk(scene, chunks[0]));
    assert_true(book.bytes < held - held / 4);
    expect_accounted_and_destroy(scene, &book);
}

static void spares_give_way_when_memory_is_short(void **state) {
    (void)state;
    const world made = generate_world(WORLD_RANDOM, 40, 0, 0);
    const segcast_segments walls = lay_walls(&made, 0, made.wall_count, LAYOUT_PACKED);
    ledger book = {0};
    segcast_scene *scene = NULL;
    uint32_t chunk;
    EXPECT_OK(create_counted(&made, 0, &book, &scene));
    EXPECT_OK(segcast_scene_add_chunk(scene, &walls, &chunk, NULL));
    book.failing_call = book.calls + 1;
    EXPECT_OK(segcast_scene_replace_chunk(scene, chunk, &walls, NULL));
    assert_true(book.calls > book.failing_call);
    book.failing_call = book.calls + 1;
    EXPECT_OK(segcast_scene_set_moving(scene, &walls, NULL));
    expect_accounted_and_destroy(scene, &book);
}

static void switching_never_calls_the_allocator(void **state) {
    (void)state;
    world subject = generate_world(WORLD_RANDOM, 2000, 0, 0);
    ledger book = {0};
    segcast_scene *scene = NULL;
    EXPECT_OK(create_counted(&subject, subject.wall_count, &book, &scene));
    const size_t warm = book.calls + plain_calls;
    for (uint32_t number = 0; number < subject.wall_count; number++) {
        EXPECT_OK(segcast_scene_set_enabled(scene, number, number % 100 == 0));
    }
    assert_int_equal(book.calls + plain_calls, warm);
    expect_accounted_and_destroy(scene, &book);
}

/* Crossing diagonals, a star and duplicates: none can be parted into cells of a few segments. */
static size_t bytes_for_tangle(int shape, size_t count) {
    world subject = world_with_room(count, 0);
    while (subject.wall_count < count) {
        double x = shape == 2 ? 1 : random_real(-1000, 1000);
        add_wall(&subject, x, -1000, shape == 0 ? random_real(-1000, 1000) : -x, 1000);
    }
    ledger book = {0};
    segcast_scene *scene = NULL;
    EXPECT_OK(create_counted(&subject, count, &book, &scene));
    size_t bytes = book.bytes;
    expect_accounted_and_destroy(scene, &book);
    return bytes;
}

static void no_tangle_blows_up_the_index(void **state) {
    (void)state;
    for (int shape = 0; shape < 3; shape++) {
        size_t small = bytes_for_tangle(shape, 1000), large = bytes_for_tangle(shape, 10000);
        assert_in_range(large, small, 13 * small);
        assert_in_range(large / 10000, 16, 2048);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(each_allocation_of_a_build_fails_in_turn),
        TEST(each_allocation_of_an_update_fails_in_turn),
        TEST(each_allocation_of_a_sequence_fails_in_turn),
#ifdef WRAP_MALLOC
        TEST(the_default_allocator_is_malloc),
#endif
        TEST(warm_queries_and_updates_allocate_nothing),
        TEST(warm_replacing_allocates_nothing),
        TEST(spares_give_way_when_memory_is_short),
        TEST(switching_never_calls_the_allocator),
        TEST(no_tangle_blows_up_the_index),
    };
    return RUN_TESTS(tests);
}
