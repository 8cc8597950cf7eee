/* A static set that is nearly all switched off has a second index. No answer may depend on it. */
#include "engine/scene.h" /* first, because its parameters shadow the tests' types */

#include "support/caster.h"
#include "support/generate.h"

#include <stdlib.h>

enum { SIDE = 20, TILES = SIDE * SIDE, FACES = 4 * TILES, RAYS = 128 };

static void *allocate(void *user, size_t size) {
    (void)user;
    return malloc(size);
}

static void release(void *user, void *block, size_t size) {
    (void)user, (void)size;
    free(block);
}

typedef struct answers {
    float t[RAYS], free_x[RAYS], free_y[RAYS];
    uint32_t segment[RAYS];
    uint8_t inside[RAYS];
} answers;

static void ask(const segcast_scene *scene, const segcast_rays *rays, answers *out) {
    const segcast_probes probes = {.count = RAYS, .x = rays->x, .y = rays->y};
    EXPECT_OK(
        segcast_closest(scene, rays, &(segcast_hits){.t = out->t, .segment = out->segment}, NULL));
    EXPECT_OK(segcast_inside(scene, &probes, out->inside, NULL));
    EXPECT_OK(segcast_nearest_free(scene, &probes, out->free_x, out->free_y, NULL));
}

/* The second scene has an allocator, and so only its first index. Tiles with some faces off are
 * still solid. Each round leaves one face in so many on. */
static void answers_are_those_of_the_whole_index(void **state) {
    (void)state;
    static const uint32_t one_on_in[] = {12, 12, 100, 30, FACES * FACES, 200, 2, 40};
    world subject = world_with_room(FACES, RAYS);
    for (int i = 0; i < TILES; i++) {
        const int x = i % SIDE, y = i / SIDE;
        add_solid_box(&subject, x, y, x + 1, y + 1, -INFINITY, INFINITY);
    }
    for (size_t i = 0; i < RAYS; i++) {
        const double x = random_int(0, 4 * SIDE) / 4.0, y = random_int(0, 4 * SIDE) / 4.0;
        const double end_x = random_int(0, SIDE);
        add_ray(&subject, x, y, end_x, random_int(0, SIDE));
    }
    const segcast_segments walls = lay_walls(&subject, 0, FACES, LAYOUT_PACKED);
    const segcast_rays rays = lay_rays(subject.rays, RAYS, false, LAYOUT_PACKED);
    segcast_scene *scenes[2];
    EXPECT_OK(segcast_scene_create(&walls, NULL, &scenes[0]));
    EXPECT_OK(segcast_scene_create(
        &walls, &(segcast_scene_options){.allocator = {.allocate = allocate, .release = release}},
        &scenes[1]));
    size_t sparse = 0, asked = 0;
    for (size_t round = 0; round < COUNT_OF(one_on_in); round++) {
        for (uint32_t face = 0; face < FACES; face++) {
            const bool on = one_in(one_on_in[round]);
            EXPECT_OK(segcast_scene_set_enabled(scenes[0], face, on));
            EXPECT_OK(segcast_scene_set_enabled(scenes[1], face, on));
            if (face % (FACES / 4) == FACES / 4 - 1) {
                answers got, wanted;
                ask(scenes[0], &rays, &got);
                ask(scenes[1], &rays, &wanted);
                assert_memory_equal(&got, &wanted, sizeof got);
                sparse += scenes[0]->indexes[0].bvh.nodes != scenes[0]->still_index.nodes;
                asked++;
                assert_true(scenes[1]->indexes[0].bvh.nodes == scenes[1]->still_index.nodes);
            }
        }
    }
    assert_in_range(sparse, asked / 4, asked - 4);
    segcast_scene_destroy(scenes[0]);
    segcast_scene_destroy(scenes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(answers_are_those_of_the_whole_index)};
    return RUN_TESTS(tests);
}
