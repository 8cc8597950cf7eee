/* A shooter's frame in two calls: move the bodies, then fly every bullet.
 *
 * A gun sprays a room. Steel walls reflect bullets; the door and the monsters stop them. */
#include <segcast/segcast.h>

#include <stdio.h>
#include <stdlib.h>

enum { STEEL = 1, WOOD = 2, FLESH = 4 }; /* layers */
enum { WALLS = 7, DOOR = 6, MONSTERS = 3, MAX_BULLETS = 256, MAX_BOUNCES = 3, FRAMES = 600 };
enum { MAX_IMPACTS = MAX_BULLETS * (MAX_BOUNCES + 1) };

typedef struct monster {
    uint32_t id;
    float x, y, speed;
    int wounds;
} monster;

typedef struct bullet {
    float x, y, dx, dy;
    uint32_t bounces_left, flags;
} bullet;

static monster monsters[MONSTERS] = {
    {0, 12, 3, 0.05F, 0}, {1, 25, 9, -0.08F, 0}, {2, 33, 14, 0.03F, 0}};
static bullet bullets[MAX_BULLETS];
static size_t bullet_count;

static void check(segcast_status status) {
    if (status != SEGCAST_OK) {
        fprintf(stderr, "segcast: %s\n", segcast_status_message(status));
        exit(EXIT_FAILURE);
    }
}

/* A 40 by 20 room, parted at x = 20 by a wall with a door in it. */
static segcast_scene *load_level(void) {
    static const float ax[WALLS] = {0, 40, 40, 0, 20, 20, 20}, ay[WALLS] = {0, 0, 20, 20, 0, 14, 6};
    static const float bx[WALLS] = {40, 40, 0, 0, 20, 20, 20},
                       by[WALLS] = {0, 20, 20, 0, 6, 20, 14};
    static const uint32_t layers[WALLS] = {STEEL, STEEL, STEEL, STEEL, STEEL, STEEL, WOOD};
    const segcast_segments walls = {
        .count = WALLS, .ax = ax, .ay = ay, .bx = bx, .by = by, .layers = layers};
    segcast_scene *scene;
    check(segcast_scene_create(&walls, NULL, &scene));
    return scene;
}

/* A body is a circle: a segment of no length with a radius. Strides read the game's own structs.
 * With its motion, a bullet meets it where it is at that moment of the frame. */
static void move_monsters(segcast_scene *scene) {
    for (monster *each = monsters; each < monsters + MONSTERS; each++) {
        each->y += each->speed;
        each->speed = each->y < 2 || each->y > 18 ? -each->speed : each->speed;
    }
    const float radius = 1;
    const uint32_t layers = FLESH, step = sizeof(monster);
    const segcast_segments bodies = {.count = MONSTERS,
                                     .ax = &monsters->x,
                                     .ay = &monsters->y,
                                     .bx = &monsters->x,
                                     .by = &monsters->y,
                                     .id = &monsters->id,
                                     .layers = &layers,
                                     .radius = &radius,
                                     .move_y = &monsters->speed,
                                     .stride = {step, step, step, step, .id = step,
                                                .layers = SEGCAST_CONSTANT,
                                                .radius = SEGCAST_CONSTANT, .move_y = step}};
    check(segcast_scene_set_moving(scene, &bodies, NULL));
}

/* Advances the bullets in place, and writes the id that each contact was with. Returns how many. */
static size_t fly_bullets(const segcast_scene *scene, uint32_t struck[MAX_IMPACTS]) {
    const uint32_t bounce_mask = STEEL, step = sizeof(bullet);
    const segcast_bullets before = {
        .count = bullet_count,
        .x = &bullets->x,
        .y = &bullets->y,
        .dx = &bullets->dx,
        .dy = &bullets->dy,
        .bounce_mask = &bounce_mask,
        .bounces_left = &bullets->bounces_left,
        .stride = {step, step, step, step, .bounce_mask = SEGCAST_CONSTANT, .bounces_left = step}};
    const segcast_flight after = {.x = &bullets->x,
                                  .y = &bullets->y,
                                  .dx = &bullets->dx,
                                  .dy = &bullets->dy,
                                  .bounces_left = &bullets->bounces_left,
                                  .flags = &bullets->flags,
                                  .stride = {step, step, step, step, step, .flags = step}};
    segcast_impacts impacts = {.capacity = MAX_IMPACTS};
    impacts.hits.id = struck;
    size_t count;
    check(segcast_fly(scene, &before, &after, &impacts, &count, NULL));
    return count;
}

static void remove_spent_bullets(void) {
    for (size_t i = bullet_count; i-- > 0;) {
        if (bullets[i].flags & SEGCAST_BULLET_STOPPED) {
            bullets[i] = bullets[--bullet_count];
        }
    }
}

int main(void) {
    segcast_scene *scene = load_level();
    for (int frame = 0; frame < FRAMES; frame++) {
        if (bullet_count < MAX_BULLETS) {
            float spray = (float)(frame % 33 - 16) / 16;
            bullets[bullet_count++] = (bullet){2, 10, 1.5F, spray, MAX_BOUNCES, 0};
        }
        if (frame == FRAMES / 2) {
            printf("door opens: wounds %d %d %d\n", monsters[0].wounds, monsters[1].wounds,
                   monsters[2].wounds);
            check(segcast_scene_set_enabled(scene, DOOR, 0));
        }
        move_monsters(scene);

        uint32_t struck[MAX_IMPACTS];
        size_t impacts = fly_bullets(scene, struck);
        for (size_t i = 0; i < impacts; i++) {
            if (struck[i] != SEGCAST_NONE) {
                monsters[struck[i]].wounds++;
            }
        }
        remove_spent_bullets();
    }
    printf("at the end: wounds %d %d %d\n", monsters[0].wounds, monsters[1].wounds,
           monsters[2].wounds);
    segcast_scene_destroy(scene);
    return 0;
}
