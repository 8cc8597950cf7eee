/* Guards with view cones look for thieves, and shoot only when nothing else is in the way.
 *
 * Glass stops bullets but not sight. Everyone has a body, which stops both. */
#include <segcast/segcast.h>

#include <stdio.h>
#include <stdlib.h>

enum { STONE = 1, GLASS = 2, BODY = 4 }; /* layers */
enum { WALLS = 2, GUARDS = 3, THIEVES = 3, PEOPLE = GUARDS + THIEVES };

/* Guards first, then thieves. Each one's id is also the id of that person's body. */
static const float x[PEOPLE] = {0, 10, 20, 0, 10, 21}, y[PEOPLE] = {0, 0, 0, 10, 10, 10};
static const uint32_t id[PEOPLE] = {0, 1, 2, 3, 4, 5};
static const float facing_x[GUARDS] = {1, 0, 0}, facing_y[GUARDS] = {2, 1, -1};

static void check(segcast_status status) {
    if (status != SEGCAST_OK) {
        fprintf(stderr, "segcast: %s\n", segcast_status_message(status));
        exit(EXIT_FAILURE);
    }
}

/* A window in front of the first guard, and a wall to the right of the second. */
static segcast_scene *load_level(void) {
    static const float from[WALLS] = {-2, 13}, to[WALLS] = {2, 18}, height[WALLS] = {5, 5};
    static const uint32_t layers[WALLS] = {GLASS, STONE};
    const segcast_segments walls = {
        .count = WALLS, .ax = from, .ay = height, .bx = to, .by = height, .layers = layers};
    segcast_scene *scene;
    check(segcast_scene_create(&walls, NULL, &scene));
    return scene;
}

/* A game calls this, and then look, in every frame. */
static void place_bodies(segcast_scene *scene) {
    const float radius = 0.5F;
    const uint32_t layers = BODY;
    const segcast_segments bodies = {
        .count = PEOPLE,
        .ax = x,
        .ay = y,
        .bx = x,
        .by = y,
        .id = id,
        .layers = &layers,
        .radius = &radius,
        .stride = {.layers = SEGCAST_CONSTANT, .radius = SEGCAST_CONSTANT}};
    check(segcast_scene_set_moving(scene, &bodies, NULL));
}

/* Bit j of seen[i] says that guard i sees thief j. One word is enough for up to 64 thieves. */
static void look(const segcast_scene *scene, uint64_t seen[GUARDS]) {
    const float range = 16, fov = 120;
    const uint32_t opaque = STONE | BODY;
    const segcast_agents guards = {
        .count = GUARDS,
        .x = x,
        .y = y,
        .range = &range,
        .facing_x = facing_x,
        .facing_y = facing_y,
        .fov = &fov,
        .id = id,
        .mask = &opaque,
        .stride = {.range = SEGCAST_CONSTANT, .fov = SEGCAST_CONSTANT, .mask = SEGCAST_CONSTANT}};
    const segcast_agents thieves = {
        .count = THIEVES, .x = x + GUARDS, .y = y + GUARDS, .id = id + GUARDS};
    check(segcast_sight_matrix(scene, &guards, &thieves, seen, NULL));
}

/* Whether a ray from one person reaches the other's body before anything else. */
static int has_clear_shot(const segcast_scene *scene, int shooter, int target) {
    segcast_hit hit;
    check(segcast_closest_one(scene, x[shooter], y[shooter], x[target], y[target],
                              SEGCAST_ALL_LAYERS, id[shooter], &hit, NULL));
    return hit.id == id[target];
}

int main(void) {
    segcast_scene *scene = load_level();
    uint64_t seen[GUARDS];
    place_bodies(scene);
    look(scene, seen);
    for (int guard = 0; guard < GUARDS; guard++) {
        for (int thief = 0; thief < THIEVES; thief++) {
            if (seen[guard] >> thief & 1) {
                printf("guard %d sees thief %d and %s\n", guard, thief,
                       has_clear_shot(scene, guard, GUARDS + thief) ? "shoots" : "holds fire");
            }
        }
    }
    segcast_scene_destroy(scene);
    return 0;
}
