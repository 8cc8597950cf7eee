/* Bullets in a closed room that may move, among a solid block and any walls and movers. None may
 * leave the room or enter the block, each keeps the promises of the header, and every back end
 * gives the same bits. */
#include "fuzz.h"

#include <segcast/segcast.h>

#include <math.h>
#include <stdbool.h>
#include <string.h>

enum { CORNERS = 3, WALLS = 9, MOVERS = 5, BULLETS = 11, FRAMES = 3, MOST_LEGS = 24 };
enum { STILL = 2 * CORNERS + WALLS, SEGMENTS = STILL + MOVERS, IMPACTS = 2 * MOST_LEGS * BULLETS };
enum { ROOM = 4 }; /* the layer of the room and the block */

typedef struct source {
    const uint8_t *data;
    size_t size, next;
    float step, origin; /* of the lattice that most coordinates lie on */
    bool adrift, has_z;
} source;

typedef struct segment {
    float ax, ay, bx, by, radius, move_x, move_y, bottom, top;
    uint32_t id, layers;
    uint8_t one_sided;
    int8_t solid;
} segment;

typedef struct bullet {
    float x, y, z, dx, dy, dz, radius, loss;
    uint32_t bounce_mask, bounces_left, pierce_mask, pierces_left, ignore2, flags;
} bullet;

typedef struct outcome {
    bullet bullets[BULLETS];
    uint32_t owner[IMPACTS], segment[IMPACTS];
    float t[IMPACTS], safe_x[IMPACTS], nx[IMPACTS], z[IMPACTS];
    int8_t entering[IMPACTS];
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

/* Joins three segments' starts. The room's walls may be one-sided if they face in, or round. */
static void close_triangle(segment *sides, int solid) {
    const segment *a = sides, *b = sides + 1, *c = sides + 2;
    const int turn = segcast_side(a->ax, a->ay, b->ax, b->ay, c->ax, c->ay);
    for (size_t i = 0; i < CORNERS; i++) {
        segment *side = &sides[i];
        side->bx = sides[(i + 1) % CORNERS].ax, side->by = sides[(i + 1) % CORNERS].ay;
        side->id = SEGCAST_NONE, side->layers = ROOM;
        side->one_sided = side->one_sided && turn > 0 && solid != SEGCAST_SOLID_INSIDE;
        side->radius = solid == SEGCAST_PLAIN_WALL ? side->radius : 0;
        side->solid = (int8_t)(-turn * solid);
        side->bottom = a->bottom, side->top = a->top;
    }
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
        each->solid = 0;
        each->bottom = below(from, 2) ? -INFINITY : -from->step * (float)below(from, 4);
        each->top = below(from, 4) ? from->step * (float)below(from, 4) : INFINITY;
    }
    /* A room that moves must be wider than the rounding of its moves. */
    static const float wide[CORNERS][2] = {{-24, -17}, {24, -16}, {1, 31}};
    for (size_t i = 0; from->adrift && i < CORNERS; i++) {
        all[i].ax = from->origin + from->step * wide[i][0];
        all[i].ay = from->origin + from->step * wide[i][1];
    }
    all->bottom = -INFINITY, all->top = INFINITY;
    close_triangle(all, below(from, 2) ? SEGCAST_SOLID_OUTSIDE : SEGCAST_PLAIN_WALL);
    close_triangle(all + CORNERS, SEGCAST_SOLID_INSIDE);
    const bool all_together = below(from, 2);
    for (segment *each = all; each < all + SEGMENTS; each++) {
        if (each < all + STILL || (from->adrift && all_together)) {
            each->move_x = from->adrift ? all->move_x : 0;
            each->move_y = from->adrift ? all->move_y : 0;
        }
    }
}

static bullet make_bullet(source *from) {
    static const float losses[] = {0, 0, 1, 1, 0.5F, 0.999F, 0.01F, 2};
    bullet made = {0};
    made.x = coordinate(from), made.y = coordinate(from);
    made.dx = length(from), made.dy = length(from);
    made.z = from->has_z ? length(from) / 4 : 0, made.dz = from->has_z ? length(from) / 2 : 0;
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
                              &first->move_x,
                              &first->move_y,
                              &first->solid,
                              &first->bottom,
                              &first->top,
                              .stride = {each, each, each, each, each, each, each, each, each, each,
                                         each, each, each, 0}};
}

static void fly(const segcast_scene *scene, const bullet *before, bool has_z,
                const segcast_query_options *options, outcome *out) {
    const uint32_t each = sizeof *before;
    memset(out, 0, sizeof *out);
    memcpy(out->bullets, before, sizeof out->bullets);
    bullet *b = out->bullets;
    const segcast_bullets bullets = {BULLETS,
                                     &b->x,
                                     &b->y,
                                     &b->dx,
                                     &b->dy,
                                     .ignore2 = &b->ignore2,
                                     .radius = &b->radius,
                                     .bounce_mask = &b->bounce_mask,
                                     .loss = &b->loss,
                                     .bounces_left = &b->bounces_left,
                                     .pierce_mask = &b->pierce_mask,
                                     .pierces_left = &b->pierces_left,
                                     .z = has_z ? &b->z : NULL,
                                     .dz = has_z ? &b->dz : NULL,
                                     .stride = {each, each, each, each, 0, 0, each, each, each,
                                                each, each, each, each, each, each}};
    const segcast_flight flight = {
        &b->x,
        &b->y,
        &b->dx,
        &b->dy,
        &b->bounces_left,
        .flags = &b->flags,
        .pierces_left = &b->pierces_left,
        .ignore2 = &b->ignore2,
        .z = &b->z,
        .dz = &b->dz,
        .stride = {each, each, each, each, each, 0, each, each, each, each, each}};
    segcast_impacts impacts = {.bullet = out->owner,
                               .hits = {.t = out->t,
                                        .segment = out->segment,
                                        .nx = out->nx,
                                        .safe_x = out->safe_x,
                                        .entering = out->entering,
                                        .z = out->z}};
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

/* 1 within a triangle, 0 on it or its sides' lines, and -1 elsewhere. */
static int place_in(const segment *triangle, const bullet *shot) {
    int fronts = 0, backs = 0;
    for (const segment *each = triangle; each < triangle + CORNERS; each++) {
        const int side = segcast_side(each->ax, each->ay, each->bx, each->by, shot->x, shot->y);
        fronts += side > 0;
        backs += side < 0;
    }
    return fronts > 0 && backs > 0 ? -1 : fronts == CORNERS || backs == CORNERS;
}

static bool is_in_room(const segment *all, const bullet *shot) {
    return place_in(all, shot) > 0;
}

/* 1, 0 or -1 likewise. */
static int place_in_block(const source *from, const segment *all, const bullet *shot) {
    const segment *block = all + CORNERS;
    return from->has_z && (shot->z > block->top || shot->z < block->bottom) ? -1
                                                                            : place_in(block, shot);
}

static bool moves_together(const segment *all) {
    bool together = true;
    for (const segment *each = all; each < all + SEGMENTS; each++) {
        together &= each->move_x == all->move_x && each->move_y == all->move_y;
    }
    return together;
}

static void check_bullet(const source *from, const segment *was, const segment *now,
                         const bullet *before, const bullet *after) {
    const bool unchanged = after->flags & (SEGCAST_BULLET_IN_CONTACT | SEGCAST_BULLET_INVALID);
    const bool crushed = after->flags & SEGCAST_BULLET_CRUSHED;
    REQUIRE(!crushed || !moves_together(was));
    /* Other walls may make a larger room, which would keep a crushed bullet. */
    if (!unchanged && (!crushed || !from->adrift)) {
        REQUIRE(!is_in_room(was, before) || is_in_room(now, after));
    }
    if (!unchanged && !crushed) {
        REQUIRE(place_in_block(from, was, before) >= 0 || place_in_block(from, now, after) <= 0);
    }
    REQUIRE(isfinite(after->x) && isfinite(after->y) && isfinite(after->dx) && isfinite(after->dy));
    if (crushed || (after->flags & SEGCAST_BULLET_STOPPED)) {
        REQUIRE(after->dx == 0 && after->dy == 0 && after->dz == 0);
    }
    if (unchanged) {
        REQUIRE(after->x == before->x && after->y == before->y && after->z == before->z &&
                after->dx == before->dx);
    }
}

static void play_frame(const source *from, segment *all, bullet *bullets, uint32_t max_legs) {
    static outcome wanted, got;
    const size_t still = from->adrift ? 0 : STILL;
    const segcast_segments walls = columns_of(all, still),
                           movers = columns_of(all + still, SEGMENTS - still);
    segcast_scene *scene;
    REQUIRE(segcast_scene_create(&walls, &(segcast_scene_options){.mesh = SEGCAST_MESH_OFF},
                                 &scene) == SEGCAST_OK);
    REQUIRE(segcast_scene_set_moving(scene, &movers, NULL) == SEGCAST_OK);
    segcast_backend backends[8];
    for (size_t i = 0, count = segcast_backend_list(backends, 8); i < count; i++) {
        const segcast_query_options options = {.backend = backends[i], .max_legs = max_legs};
        fly(scene, bullets, from->has_z, &options, i == 0 ? &wanted : &got);
        const void *first = &wanted, *other = &got; /* compared as bits */
        REQUIRE(i == 0 || memcmp(first, other, sizeof got) == 0);
    }
    segcast_scene_destroy(scene);
    segment was[SEGMENTS];
    memcpy(was, all, sizeof was);
    for (segment *each = all; each < all + SEGMENTS; each++) {
        each->ax += each->move_x, each->bx += each->move_x;
        each->ay += each->move_y, each->by += each->move_y;
    }
    for (size_t i = 0; i < BULLETS; i++) {
        check_bullet(from, was, all, &bullets[i], &wanted.bullets[i]);
    }
    memcpy(bullets, wanted.bullets, sizeof wanted.bullets);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const float steps[] = {1, 1, 0.1F, 16, 1e-15F, 0x1p30F};
    static const float origins[] = {0, 0, 0.5F, 900};
    if (size == 0) {
        return 0;
    }
    source from = {.data = data, .size = size};
    from.step = steps[below(&from, 6)];
    const bool coarse = below(&from, 8) == 0 && from.step < 99;
    from.origin = from.step * (coarse ? 0x1p22F : origins[below(&from, 4)]);
    from.adrift = !coarse && below(&from, 2);
    from.has_z = below(&from, 2);
    const uint32_t max_legs = below(&from, MOST_LEGS + 1);
    segment all[SEGMENTS];
    bullet bullets[BULLETS];
    make_segments(&from, all);
    for (size_t i = 0; i < BULLETS; i++) {
        bullets[i] = make_bullet(&from);
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        play_frame(&from, all, bullets, max_legs);
    }
    return 0;
}
