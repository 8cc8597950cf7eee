/* How scenes take, refuse and keep the columns solid, bottom, top and density. Random edits of them
 * are in chunks.c and allocation.c. */
#include "support/ledger.h"
#include "support/neighbors.h"
#include "support/shapes.h"

static wall read_back(const segcast_scene *scene, uint32_t number) {
    wall got = {0};
    const segcast_segment_columns columns = {
        .solid = &got.solid, .bottom = &got.bottom, .top = &got.top, .density = &got.density};
    EXPECT_OK(segcast_scene_get_segments(scene, &number, 1, &columns, NULL));
    return got;
}

static void every_way_in_refuses_bad_values(void **state) {
    (void)state;
    static const struct {
        float bottom, top, density;
        int8_t solid;
        segcast_status status;
    } cases[] = {
        {NAN, 1, 1, 0, SEGCAST_BAD_HEIGHT},       {0, NAN, 1, 0, SEGCAST_BAD_HEIGHT},
        {2, 1, 1, 0, SEGCAST_BAD_HEIGHT},         {INFINITY, INFINITY, 1, 0, SEGCAST_BAD_HEIGHT},
        {0, 1e13F, 1, 0, SEGCAST_BAD_HEIGHT},     {0, 1, -1, 0, SEGCAST_BAD_DENSITY},
        {0, 1, INFINITY, 0, SEGCAST_BAD_DENSITY}, {0, 1, NAN, 0, SEGCAST_BAD_DENSITY},
        {0, 1, 1, 3, SEGCAST_BAD_SOLID},          {0, 1, 1, INT8_MIN, SEGCAST_BAD_SOLID},
    };
    world subject = world_with_room(4, 0);
    add_solid_box(&subject, 0, 0, 1, 1, -1, 5);
    const segcast_segments good = lay_walls(&subject, 0, 4, LAYOUT_PACKED);
    segcast_scene *scene = temporary_scene(&(segcast_segments){0}), *other;
    EXPECT_OK(segcast_scene_set_moving(scene, &good, NULL));
    const uint32_t chunk = add_walls_as_chunk(scene, &subject, 0, 4);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        wall *third = &subject.walls[2];
        third->bottom = cases[i].bottom, third->top = cases[i].top;
        third->density = cases[i].density, third->solid = cases[i].solid;
        const segcast_segments bad = lay_walls(&subject, 0, 4, LAYOUT_STRIDED);
        size_t at[5] = {0};
        const segcast_status statuses[] = {
            segcast_scene_create(&bad, &(segcast_scene_options){.bad_index = &at[0]}, &other),
            segcast_scene_set_moving(scene, &bad, &at[1]),
            segcast_scene_update_moving(scene, NULL, &bad, &at[2]),
            segcast_scene_add_chunk(scene, &bad, &(uint32_t){0}, &at[3]),
            segcast_scene_replace_chunk(scene, chunk, &bad, &at[4])};
        for (size_t way = 0; way < COUNT_OF(statuses); way++) {
            EXPECT_STATUS(statuses[way], cases[i].status);
            assert_int_equal(at[way], 2);
        }
        assert_true(read_back(scene, 2).top == 5 &&
                    read_back(scene, SEGCAST_FIRST_CHUNK_SEGMENT + 2).top == 5);
    }
}

static void an_update_keeps_the_columns_that_it_lacks(void **state) {
    (void)state;
    world subject = world_with_room(4, 0);
    add_made_box(&subject, 0, 0, 1, 1, SEGCAST_SOLID_OUTSIDE);
    const segcast_segments walls = lay_walls(&subject, 0, 4, LAYOUT_PACKED);
    segcast_scene *scene = temporary_scene(&(segcast_segments){0});
    EXPECT_OK(segcast_scene_set_moving(scene, &walls, NULL));
    const uint32_t second = 1;
    const float low = 2, high = 3;
    EXPECT_OK(
        segcast_scene_update_moving(scene, &second, &(segcast_segments){1, .top = &low}, NULL));
    EXPECT_STATUS(
        segcast_scene_update_moving(scene, &second, &(segcast_segments){1, .bottom = &high}, NULL),
        SEGCAST_BAD_HEIGHT);
    EXPECT_OK(segcast_scene_update_moving(scene, &second, &(segcast_segments){1, .density = &high},
                                          NULL));
    const wall changed = read_back(scene, 1), kept = read_back(scene, 0);
    assert_true(changed.bottom == -INFINITY && changed.top == 2 && changed.density == 3 &&
                changed.solid == SEGCAST_SOLID_IN_FRONT);
    assert_true(kept.top == INFINITY && kept.density == 1);
    EXPECT_OK(segcast_scene_set_moving(scene, &walls, NULL));
    assert_true(read_back(scene, 1).top == INFINITY);
}

/* One step of making a scene and giving it the same walls in each other way. */
static segcast_status take_step(size_t step, const segcast_segments *walls, ledger *book,
                                segcast_scene **scene, uint32_t *chunk) {
    const segcast_scene_options options = {ledger_allocator(book), .mesh = SEGCAST_MESH_OFF};
    segcast_segments some = *walls;
    some.count = step == 3 ? 4 : some.count;
    return step == 0   ? segcast_scene_create(walls, &options, scene)
           : step == 1 ? segcast_scene_add_chunk(*scene, walls, chunk, NULL)
           : step == 2 ? segcast_scene_replace_chunk(*scene, *chunk, walls, NULL)
                       : segcast_scene_set_moving(*scene, &some, NULL);
}

static void each_allocation_for_outlines_fails_in_turn(void **state) {
    (void)state;
    enum { SIDE = 6, TILES = SIDE * SIDE, CORNERS = 32 };
    static const float top[] = {0, 1, 2};
    world subject = world_with_room(4 * TILES + CORNERS + 4, 3);
    add_made_box(&subject, -9, 0, -8, 1, SEGCAST_SOLID_INSIDE);
    uint8_t solid[TILES];
    float circle[2 * CORNERS];
    for (size_t i = 0; i < TILES; i++) {
        solid[i] = (uint8_t)(i % 5 % 3);
    }
    for (size_t i = 0; i < CORNERS; i++) {
        circle[2 * i] = 30 * cosf((float)i * 0.19F),
                   circle[2 * i + 1] = 30 * sinf((float)i * 0.19F);
    }
    add_made_tiles(&subject, (size_t)4 * TILES,
                   &(segcast_tiles){SIDE, SIDE, solid, .material_top = top});
    add_made_path(&subject, circle, CORNERS, SEGCAST_SOLID_OUTSIDE);
    add_probe(&subject, 0.5, 0.5, 0);
    add_probe(&subject, 1.5, 0.5, 0);
    add_probe(&subject, 40, 0, 0);
    const segcast_segments walls = lay_walls(&subject, 0, subject.wall_count, LAYOUT_PACKED);
    size_t refusals = 0;
    for (size_t failing = 1, calls = 1; failing <= calls; failing++) {
        ledger book = {.failing_call = failing};
        segcast_scene *scene = NULL;
        uint32_t chunk = 0;
        for (size_t step = 0; step < 5;) {
            const segcast_status status = take_step(step, &walls, &book, &scene, &chunk);
            assert_true(status == SEGCAST_OK || status == SEGCAST_NO_MEMORY);
            refusals += status != SEGCAST_OK;
            step += status == SEGCAST_OK;
            if (scene) {
                expect_inside(&(caster){.scene = scene}, &subject, (const uint8_t[]){0, 1, 1});
            }
        }
        calls = book.calls;
        expect_accounted_and_destroy(scene, &book);
    }
    assert_true(refusals > 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_way_in_refuses_bad_values),
        TEST(an_update_keeps_the_columns_that_it_lacks),
        TEST(each_allocation_for_outlines_fails_in_turn),
    };
    return RUN_TESTS(tests);
}
