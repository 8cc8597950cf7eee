#include "candidates/ricochet.h"

#include <math.h>
#include <string.h>

ricochets ricochets_make(cell *open, size_t count, float skin) {
    ricochets made = {.skin = skin};
    float **columns[] = {&made.x,     &made.y,         &made.dx,        &made.dy, &made.leg_x,
                         &made.leg_y, &made.leg_end_x, &made.leg_end_y, &made.nx, &made.ny};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        *columns[i] = scope_floats(&open->memory, count);
    }
    made.bullet = scope_allocate(&open->memory, count, sizeof *made.bullet);
    return made;
}

static void reflect(float *x, float *y, float nx, float ny) {
    float twice_along = 2 * (*x * nx + *y * ny);
    *x -= twice_along * nx;
    *y -= twice_along * ny;
}

/* Turns the contact of leg `i` into leg `next`, which is no later in the same columns. */
static void bounce(const ricochets *flight, const peer_job *legs, size_t i, uint32_t bullet,
                   size_t next) {
    float dx = legs->end_x[i] - legs->x[i], dy = legs->end_y[i] - legs->y[i], t = legs->t[i];
    float nx = legs->nx[i], ny = legs->ny[i];
    float to_unit = copysignf(1 / sqrtf(nx * nx + ny * ny + 1e-30F), -(dx * nx + dy * ny));
    nx *= to_unit;
    ny *= to_unit;
    float x = legs->x[i] + t * dx + flight->skin * nx, y = legs->y[i] + t * dy + flight->skin * ny;
    reflect(&dx, &dy, nx, ny);
    reflect(&flight->dx[bullet], &flight->dy[bullet], nx, ny);
    flight->x[bullet] = flight->leg_x[next] = x;
    flight->y[bullet] = flight->leg_y[next] = y;
    flight->leg_end_x[next] = x + (1 - t) * dx;
    flight->leg_end_y[next] = y + (1 - t) * dy;
    flight->bullet[next] = bullet;
}

/* Returns how many bullets fly on. One that starts in contact stays put. */
static size_t settle(const ricochets *flight, const peer_job *legs, bool is_first) {
    size_t flying = 0;
    for (size_t i = 0; i < legs->count; i++) {
        uint32_t bullet = is_first ? (uint32_t)i : flight->bullet[i];
        bool is_clear = legs->segment[i] == SEGCAST_NONE;
        if (is_clear || legs->t[i] == 0) {
            flight->x[bullet] = is_clear ? legs->end_x[i] : legs->x[i];
            flight->y[bullet] = is_clear ? legs->end_y[i] : legs->y[i];
        } else {
            bounce(flight, legs, i, bullet, flying++);
        }
    }
    return flying;
}

void ricochets_fly(const ricochets *flight, const peer_cast *other, const segcast_rays *bullets,
                   const peer_job *first_legs) {
    memcpy(flight->dx, bullets->dx, bullets->count * sizeof *flight->dx);
    memcpy(flight->dy, bullets->dy, bullets->count * sizeof *flight->dy);
    peer_job legs = *first_legs;
    legs.nx = flight->nx;
    legs.ny = flight->ny;
    for (size_t leg = 0; leg < RICOCHET_LEGS && legs.count > 0; leg++) {
        other->mode->cast(other->index, &legs);
        legs.count = settle(flight, &legs, leg == 0);
        legs.x = flight->leg_x;
        legs.y = flight->leg_y;
        legs.end_x = flight->leg_end_x;
        legs.end_y = flight->leg_end_y;
    }
}
