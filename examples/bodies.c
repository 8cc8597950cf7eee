/* Recipes for segcast_fly: a piercing shot, a grenade, a character that slides and is pushed out of
 * a door, a one-way platform, and walkers that meet. Each is played and then checked. */
#include <segcast/segcast.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SOLID = 1, FLESH = 2 }; /* layers */
enum { WALLS = 6, DOOR = 4, TARGETS = 3, WALKERS = 2, ROOM = 32 };

typedef struct body {
    float x, y, dx, dy, radius;
} body;

static void check(segcast_status status) {
    if (status != SEGCAST_OK) {
        fprintf(stderr, "segcast: %s\n", segcast_status_message(status));
        exit(EXIT_FAILURE);
    }
}

static void expect(int holds, const char *what) {
    printf("%s: %s\n", what, holds ? "yes" : "NO");
    if (!holds) {
        exit(EXIT_FAILURE);
    }
}

/* A 40 by 20 room, with an open door at x = 30, a platform at y = 3 that faces up, and three
 * targets with ids 0 to 2. */
static segcast_scene *load_level(void) {
    static const float ax[WALLS] = {0, 40, 40, 0, 30, 8}, ay[WALLS] = {0, 0, 20, 20, 0, 3};
    static const float bx[WALLS] = {40, 40, 0, 0, 30, 2}, by[WALLS] = {0, 20, 20, 0, 4, 3};
    static const uint8_t one_sided[WALLS] = {0, 0, 0, 0, 0, 1};
    const uint32_t solid = SOLID, flesh = FLESH;
    const segcast_segments walls = {.count = WALLS,
                                    .ax = ax,
                                    .ay = ay,
                                    .bx = bx,
                                    .by = by,
                                    .layers = &solid,
                                    .one_sided = one_sided,
                                    .stride.layers = SEGCAST_CONSTANT};
    static const float x[TARGETS] = {14, 18, 22}, y[TARGETS] = {1, 1, 1}, radius = 0.5F;
    static const uint32_t id[TARGETS] = {0, 1, 2};
    const segcast_segments targets = {
        .count = TARGETS,
        .ax = x,
        .ay = y,
        .bx = x,
        .by = y,
        .id = id,
        .layers = &flesh,
        .radius = &radius,
        .stride = {.layers = SEGCAST_CONSTANT, .radius = SEGCAST_CONSTANT}};
    segcast_scene *scene;
    check(segcast_scene_create(&walls, NULL, &scene));
    check(segcast_scene_set_moving(scene, &targets, NULL));
    check(segcast_scene_set_enabled(scene, DOOR, 0));
    return scene;
}

/* Goes through two bodies and stops in a third. Adds a wound to each. */
static void shoot(const segcast_scene *scene, body shot, int wounds[TARGETS]) {
    const uint32_t pierce_mask = FLESH, bounce_mask = 0;
    uint32_t pierces_left = 2, flags = 0, struck[ROOM];
    const segcast_bullets before = {.count = 1,
                                    .x = &shot.x,
                                    .y = &shot.y,
                                    .dx = &shot.dx,
                                    .dy = &shot.dy,
                                    .bounce_mask = &bounce_mask,
                                    .pierce_mask = &pierce_mask,
                                    .pierces_left = &pierces_left};
    const segcast_flight after = {
        .x = &shot.x, .y = &shot.y, .flags = &flags, .pierces_left = &pierces_left};
    const segcast_impacts impacts = {.capacity = ROOM, .hits.id = struck};
    while (flags == 0) { /* once a frame */
        size_t count;
        check(segcast_fly(scene, &before, &after, &impacts, &count, NULL));
        for (size_t i = 0; i < count; i++) {
            if (struck[i] != SEGCAST_NONE) {
                wounds[struck[i]]++;
            }
        }
    }
}

/* One frame of a ball that falls, and keeps half of its speed into whatever it meets. */
static void toss(const segcast_scene *scene, body *grenade) {
    const float loss = 0.5F;
    const segcast_bullets before = {.count = 1,
                                    .x = &grenade->x,
                                    .y = &grenade->y,
                                    .dx = &grenade->dx,
                                    .dy = &grenade->dy,
                                    .radius = &grenade->radius,
                                    .loss = &loss};
    const segcast_flight after = {
        .x = &grenade->x, .y = &grenade->y, .dx = &grenade->dx, .dy = &grenade->dy};
    grenade->dy -= 0.01F;
    grenade->dx *= 0.97F;
    check(segcast_fly(scene, &before, &after, NULL, NULL, NULL));
}

/* Wounds each body in range that no wall shields. */
static void explode(const segcast_scene *scene, const body *grenade, int wounds[TARGETS]) {
    const float range = 4;
    const uint32_t flesh = FLESH;
    uint32_t id[ROOM];
    float x[ROOM], y[ROOM];
    const segcast_probes blast = {
        .count = 1, .x = &grenade->x, .y = &grenade->y, .radius = &range, .mask = &flesh};
    const segcast_overlap_list caught = {.capacity = ROOM, .neighbors = {.id = id, .x = x, .y = y}};
    size_t count;
    check(segcast_overlaps(scene, &blast, &caught, &count, NULL));
    for (size_t i = 0; i < count; i++) {
        uint8_t shielded;
        check(segcast_blocked_one(scene, grenade->x, grenade->y, x[i], y[i], SOLID, SEGCAST_NONE,
                                  &shielded, NULL));
        wounds[id[i]] += !shielded;
    }
}

/* Moves a character by its delta, and takes out of that whatever led into a wall. */
static void slide(const segcast_scene *scene, body *hero) {
    const float loss = 1;
    const segcast_bullets before = {.count = 1,
                                    .x = &hero->x,
                                    .y = &hero->y,
                                    .dx = &hero->dx,
                                    .dy = &hero->dy,
                                    .radius = &hero->radius,
                                    .loss = &loss};
    const segcast_flight after = {.x = &hero->x, .y = &hero->y, .dx = &hero->dx, .dy = &hero->dy};
    check(segcast_fly(scene, &before, &after, NULL, NULL, NULL));
}

/* The push is a slide too, so it cannot take the character through another wall. */
static void push_out(const segcast_scene *scene, body *hero) {
    const segcast_probes probe = {
        .count = 1, .x = &hero->x, .y = &hero->y, .radius = &hero->radius};
    float free_x, free_y;
    check(segcast_nearest_free(scene, &probe, &free_x, &free_y, NULL));
    body push = {hero->x, hero->y, free_x - hero->x, free_y - hero->y, hero->radius};
    slide(scene, &push);
    hero->x = push.x, hero->y = push.y;
}

static const uint32_t walker_ids[WALKERS] = {0, 1};

/* Makes the walkers the scene's moving set. */
static void place_walkers(segcast_scene *scene, const body *all) {
    const uint32_t each = sizeof(body);
    const segcast_segments circles = {.count = WALKERS,
                                      .ax = &all->x,
                                      .ay = &all->y,
                                      .bx = &all->x,
                                      .by = &all->y,
                                      .id = walker_ids,
                                      .radius = &all->radius,
                                      .stride = {each, each, each, each, .radius = each}};
    check(segcast_scene_set_moving(scene, &circles, NULL));
}

/* Slides each by its delta, among the others where they stood. */
static void slide_walkers(segcast_scene *scene, body *all) {
    const float loss = 1;
    const uint32_t each = sizeof(body);
    const segcast_bullets before = {
        .count = WALKERS,
        .x = &all->x,
        .y = &all->y,
        .dx = &all->dx,
        .dy = &all->dy,
        .ignore = walker_ids,
        .radius = &all->radius,
        .loss = &loss,
        .stride = {each, each, each, each, .radius = each, .loss = SEGCAST_CONSTANT}};
    const segcast_flight after = {.x = &all->x, .y = &all->y, .stride = {.x = each, .y = each}};
    check(segcast_fly(scene, &before, &after, NULL, NULL, NULL));
    place_walkers(scene, all);
}

/* Two that stepped into one space each give back half of their overlap. */
static void move_walkers(segcast_scene *scene, body *all) {
    slide_walkers(scene, all);
    const uint32_t each = sizeof(body);
    uint32_t who[ROOM], other[ROOM];
    float depth[ROOM], nx[ROOM], ny[ROOM];
    const segcast_probes probes = {.count = WALKERS,
                                   .x = &all->x,
                                   .y = &all->y,
                                   .radius = &all->radius,
                                   .ignore = walker_ids,
                                   .stride = {.x = each, .y = each, .radius = each}};
    const segcast_overlap_list touched = {
        .capacity = ROOM,
        .probe = who,
        .neighbors = {.id = other, .depth = depth, .nx = nx, .ny = ny}};
    size_t count;
    check(segcast_overlaps(scene, &probes, &touched, &count, NULL));
    for (size_t i = 0; i < WALKERS; i++) {
        all[i].dx = all[i].dy = 0;
    }
    for (size_t i = 0; i < count; i++) {
        const float push = other[i] == SEGCAST_NONE ? depth[i] : depth[i] / 2;
        all[who[i]].dx += push * nx[i];
        all[who[i]].dy += push * ny[i];
    }
    slide_walkers(scene, all);
}

static void walk(const segcast_scene *scene, body *hero, float speed, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        hero->dx = speed;
        hero->dy -= 0.01F;
        slide(scene, hero);
    }
}

static int is_at(const body *subject, float x, float y) {
    return fabsf(subject->x - x) + fabsf(subject->y - y) < 0.001F;
}

int main(void) {
    segcast_scene *scene = load_level();
    int wounds[TARGETS] = {0};
    shoot(scene, (body){10, 1, 0.3F, 0, 0}, wounds);
    expect(wounds[0] == 1 && wounds[1] == 1 && wounds[2] == 1, "the shot wounds each target once");

    body grenade = {28, 3, -0.1F, 0.1F, 0.1F};
    for (int frame = 0; frame < 300; frame++) {
        toss(scene, &grenade);
    }
    explode(scene, &grenade, wounds);
    expect(grenade.y < 0.11F && wounds[1] == 1 && wounds[2] == 2,
           "the grenade lands and wounds one");

    body hero = {25, 0.5F, 0, 0, 0.5F};
    walk(scene, &hero, 0.125F, 39);
    expect(is_at(&hero, 29.875F, 0.5F), "the hero walks into the doorway");
    check(segcast_scene_set_enabled(scene, DOOR, 1));
    push_out(scene, &hero);
    walk(scene, &hero, 0.125F, 10);
    expect(is_at(&hero, 29.5F, 0.5F), "the door pushes it out, and holds it");

    hero = (body){5, 0.5F, 0, 0.3F, 0.5F};
    walk(scene, &hero, 0, 100);
    expect(is_at(&hero, 5, 3.5F), "it jumps through the platform, and stands on it");

    body walkers[WALKERS] = {{10, 10, 0.8F, 0, 0.5F}, {12, 10, -0.8F, 0, 0.5F}};
    place_walkers(scene, walkers);
    move_walkers(scene, walkers);
    expect(is_at(&walkers[0], 10.5F, 10) && is_at(&walkers[1], 11.5F, 10),
           "two walkers meet, and touch");
    segcast_scene_destroy(scene);
    return 0;
}
