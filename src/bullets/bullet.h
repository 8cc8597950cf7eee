/* One bullet's frame, as a series of legs. Every leg is cast, and the bullet only ever moves to the
 * end of a cast that was clear: that alone is why none can leave a closed room. */
#ifndef SEGCAST_BULLETS_BULLET_H
#define SEGCAST_BULLETS_BULLET_H

#include "engine/wave.h"

typedef struct sc_bullet {
    sc_ray leg; /* starts where the bullet is */
    float dx, dy, loss;
    uint32_t bounce_mask, bounces_left;
    uint32_t bounces, flags;
    uint32_t nudges;  /* of this leg's end */
    uint32_t pinches; /* legs in a row that were only a few float steps long */
    sc_surface last_wall;
    double left; /* of the frame */
} sc_bullet;

typedef struct sc_impact {
    float t; /* of the leg on the way in; of the frame on the way out */
    uint32_t segment;
    sc_surface surface;
    float safe_x, safe_y, dx, dy;
} sc_impact;

/* One coordinate of the end of a bullet's first leg: the float sum, as sc_narrow_input leaves it.
 */
static inline float sc_first_end(float start, float delta) {
    float end = start + delta;
    return fabsf(end) <= 0x1p-100F ? 0 : end;
}

static inline bool sc_valid_loss(float loss) {
    return loss >= 0 && loss <= 1;
}

/* The caller's bullet `index`, aimed along its first leg. */
static inline sc_bullet sc_read_bullet(const segcast_bullets *bullets, size_t index) {
    float x = sc_get_float(SC_COLUMN(bullets, x), index),
          y = sc_get_float(SC_COLUMN(bullets, y), index);
    float dx = sc_get_float(SC_COLUMN(bullets, dx), index),
          dy = sc_get_float(SC_COLUMN(bullets, dy), index);

    sc_bullet bullet = {
        .leg = {.path = {x, y, sc_first_end(x, dx), sc_first_end(y, dy)},
                .radius = sc_get_float_or(SC_COLUMN(bullets, radius), index, 0),
                .mask = sc_get_u32_or(SC_COLUMN(bullets, mask), index, SEGCAST_ALL_LAYERS),
                .ignore = sc_get_u32_or(SC_COLUMN(bullets, ignore), index, SEGCAST_NONE),
                .ignore2 = sc_get_u32_or(SC_COLUMN(bullets, ignore2), index, SEGCAST_NONE)},
        .dx = dx,
        .dy = dy,
        .loss = sc_get_float_or(SC_COLUMN(bullets, loss), index, 0),
        .bounce_mask = sc_get_u32_or(SC_COLUMN(bullets, bounce_mask), index, SEGCAST_ALL_LAYERS),
        .bounces_left = sc_get_u32_or(SC_COLUMN(bullets, bounces_left), index, SEGCAST_UNLIMITED),
        .left = 1};
    bool good = sc_valid_ray(&bullet.leg) && sc_valid_loss(bullet.loss);
    bullet.flags = good ? 0 : SEGCAST_BULLET_INVALID;
    return bullet;
}

/* Moves a bullet to the end of its leg, which was clear. */
static inline void sc_bullet_arrive(sc_bullet *bullet) {
    bullet->leg.path.ax = bullet->leg.path.bx;
    bullet->leg.path.ay = bullet->leg.path.by;
}

/* Answers a leg's contact, and aims the next leg unless it sets a flag. Returns whether the contact
 * is one to report. */
bool sc_bullet_respond(const sc_world *world, sc_bullet *bullet, bool first_leg, sc_impact *impact);

#endif
