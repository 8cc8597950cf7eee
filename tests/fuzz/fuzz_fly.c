/* Bullets in a closed room, among any walls and movers. None may leave, each keeps the promises of
 * the header, and every back end gives the same bits. */
#include "fuzz.h"

#include <segcast/segcast.h>

#include <math.h>
#include <string.h>

enum { CORNERS = 3, WALLS = 9, MOVERS = 5, BULLETS = 11, FRAMES = 3, MOST_LEGS = 24 };
enum { SEGMENTS = CORNERS + WALLS + MOVERS, IMPACTS = 2 * MOST_LEGS * BULLETS };
enum { ROOM = 4 }; /* the layer of the room's own walls */

typedef struct source {
    const uint8_t *data;
    size_t size, next;
    float step, origin; /* of the lattice that most coordinates lie on */
} source;

typedef struct segment {
    float ax, ay, bx, by, radius, move_x, move_y;
    uint32_t id, layers;
    uint8_t one_sided;
} segment;

typedef struct bullet {
    float x, y, dx, dy, radius, loss;
    uint32_t bounce_mask, bounces_left, pierce_mask, pierces_left, ignore2, flags;
} bullet;

typedef struct outcome {
    bullet bullets[BULLETS];
    uint32_t owner[IMPACTS], segment[IMPACTS];
    float t[IMPACTS], safe_x[IMPACTS], nx[IMPACTS];
} outcome;

/* A short input is read again and again. */
static unsigned below(source *from, unsigned count) {
    const size_t at = from->next++;
    return (unsigned)(from->data[at % from->size] + at / from->size * 37) % count;
}

static float length(source *from) {
    float value = from->step * ((float)below(from, 33) - 16);
    return below(from, 4) == 0 ? value + from->step * (float)below(from, 251) / 251 : value;
}

static float coordinate(source *from) {
    float value = from->origin + length(from);
    return below(from, 8) == 0 ? nextafterf(value, INFINITY) : value;
}

static float radius(source *from) {
    return below(from, 2) ? 0 : from->step * (float)below(from, 8) / 4;
}

static void make_segments(source *from, segment *all) {
    for (segment *each = all; each < all + SEGMENTS; each++) {
        each->ax = coordinate(from), each->ay = coordinate(from);
        each->bx = each->ax, each->by = each->ay;
        if (below(from, 4) != 0) {
            each->bx = coordinate(from), each->by = coordinate(from);
        }
        each->radius = radius(from);
        each->move_x = length(from) / 4, each->move_y = length(from) / 4;
        each->id = below(from, 5) - 1U, each->layers = 1 + below(from, 3);
        each->one_sided = below(from, 4) == 0;
    }
    const segment *a = all, *b = all + 1, *c = all + 2;
    const int faces_in = segcast_side(a->ax, a->ay, b->ax, b->ay, c->ax, c->ay) > 0;
    for (size_t i = 0; i < CORNERS; i++) {
        all[i].bx = all[(i + 1) % CORNERS].ax, all[i].by = all[(i + 1) % CORNERS].ay;
        all[i].id = SEGCAST_NONE, all[i].layers = ROOM;
        all[i].one_sided = all[i].one_sided && faces_in;
    }
}

static bullet make_bullet(source *from) {
    static const float losses[] = {0, 0, 1, 1, 0.5F, 0.999F, 0.01F, 2};
    bullet made = {0};
    made.x = coordinate(from), made.y = coordinate(from);
    made.dx = length(from), made.dy = length(from);
    made.radius = radius(from), made.loss = losses[below(from, 8)];
    made.bounce_mask = below(from, 4) ? SEGCAST_ALL_LAYERS : below(from, 8);
    made.bounces_left = below(from, 4) ? SEGCAST_UNLIMITED : below(from, 4);
    made.pierce_mask = below(from, 2) ? 0 : below(from, ROOM);
    made.pierces_left = below(from, 5) - 1U, made.ignore2 = SEGCAST_NONE;
    return made;
}

static segcast_segments columns_of(const segment *first, size_t count) {
    const uint32_t each = sizeof *first;
    return (segcast_segments){count,
                              &first->ax,
                              &first->ay,
                              &first->bx,
                              &first->by,
                              &first->id,
                              &first->layers,
                              &first->radius,
                              &first->one_sided,
                              {each, each, each, each, each, each, each, each, each, each},
                              .move_x = &first->move_x,
                              .move_y = &first->move_y};
}

static void fly(const segcast_scene *scene, const bullet *before,
                const segcast_query_options *options, outcome *out) {
    const uint32_t each = sizeof *before;
    memset(out, 0, sizeof *out);
    memcpy(out->bullets, before, sizeof out->bullets);
    bullet *b = out->bullets;
    const segcast_bullets bullets = {
        BULLETS,
        &b->x,
        &b->y,
        &b->dx,
        &b->dy,
        .ignore2 = &b->ignore2,
        .radius = &b->radius,
        .bounce_mask = &b->bounce_mask,
        .loss = &b->loss,
        .bounces_left = &b->bounces_left,
        .stride = {each, each, each, each, 0, 0, each, each, each, each, each, 0, each, each},
        .pierce_mask = &b->pierce_mask,
        .pierces_left = &b->pierces_left};
    const segcast_flight flight = {&b->x,
                                   &b->y,
                                   &b->dx,
                                   &b->dy,
                                   &b->bounces_left,
                                   .flags = &b->flags,
                                   .stride = {each, each, each, each, each, 0, each, 0, each, each},
                                   .pierces_left = &b->pierces_left,
                                   .ignore2 = &b->ignore2};
    segcast_impacts impacts = {
        .bullet = out->owner,
        .hits = {.t = out->t, .segment = out->segment, .nx = out->nx, .safe_x = out->safe_x}};
    size_t count = 0;
    if (segcast_fly(scene, &bullets, &flight, &impacts, &impacts.capacity, options) ==
        SEGCAST_NO_ROOM) {
        REQUIRE(impacts.capacity <= IMPACTS);
        const segcast_impacts roomy = impacts;
        REQUIRE(segcast_fly(scene, &bullets, &flight, &roomy, &count, options) >= SEGCAST_OK);
    }
    REQUIRE(count == impacts.capacity);
    for (size_t i = 0; i < count; i++) {
        REQUIRE(out->t[i] >= 0 && out->t[i] <= 1 && out->segment[i] < SEGMENTS);
        REQUIRE(i == 0 || out->owner[i - 1] < out->owner[i] ||
                (out->owner[i - 1] == out->owner[i] && out->t[i - 1] <= out->t[i]));
    }
}

static int is_inside(const segment *room, const bullet *shot) {
    int sides = 0;
    for (const segment *each = room; each < room + CORNERS; each++) {
        sides += segcast_side(each->ax, each->ay, each->bx, each->by, shot->x, shot->y);
    }
    return abs(sides) == CORNERS;
}

static void check_bullet(const segment *room, const bullet *before, const bullet *after) {
    REQUIRE(!is_inside(room, before) || is_inside(room, after));
    REQUIRE(isfinite(after->x) && isfinite(after->y) && isfinite(after->dx) && isfinite(after->dy));
    if (after->flags & (SEGCAST_BULLET_STOPPED | SEGCAST_BULLET_CRUSHED)) {
        REQUIRE(after->dx == 0 && after->dy == 0);
    }
    if (after->flags & (SEGCAST_BULLET_IN_CONTACT | SEGCAST_BULLET_INVALID)) {
        REQUIRE(after->x == before->x && after->y == before->y && after->dx == before->dx);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const float steps[] = {1, 1, 0.1F, 16, 1e-15F, 0x1p30F};
    static const float origins[] = {0, 0, 0.5F, 1000};
    static outcome wanted, got;
    if (size == 0) {
        return 0;
    }
    source from = {data, size, 0, 0, 0};
    from.step = steps[below(&from, 6)];
    from.origin =
        from.step * (below(&from, 8) == 0 && from.step < 99 ? 0x1p22F : origins[below(&from, 4)]);
    segcast_query_options options = {.skip_leaving = below(&from, 2)};
    options.max_legs = below(&from, MOST_LEGS + 1);
    segment all[SEGMENTS];
    bullet bullets[BULLETS];
    make_segments(&from, all);
    for (size_t i = 0; i < BULLETS; i++) {
        bullets[i] = make_bullet(&from);
    }
    const segcast_segments walls = columns_of(all, CORNERS + WALLS);
    const segcast_segments movers = columns_of(all + CORNERS + WALLS, below(&from, MOVERS + 1));
    segcast_scene *scene;
    REQUIRE(segcast_scene_create(&walls, NULL, &scene) == SEGCAST_OK);
    REQUIRE(segcast_scene_set_moving(scene, &movers, NULL) == SEGCAST_OK);
    segcast_backend backends[8];
    const size_t backend_count = segcast_backend_list(backends, 8);
    for (int frame = 0; frame < FRAMES; frame++) {
        for (size_t i = 0; i < backend_count; i++) {
            options.backend = backends[i];
            fly(scene, bullets, &options, i == 0 ? &wanted : &got);
            const void *first = &wanted, *other = &got; /* compared as bits */
            REQUIRE(i == 0 || memcmp(first, other, sizeof got) == 0);
        }
        for (size_t i = 0; i < BULLETS; i++) {
            check_bullet(all, &bullets[i], &wanted.bullets[i]);
        }
        memcpy(bullets, wanted.bullets, sizeof bullets);
    }
    segcast_scene_destroy(scene);
    return 0;
}
