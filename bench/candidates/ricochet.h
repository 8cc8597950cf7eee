/* Ricochets as a game builds them on a peer's casts: cast, step back by a skin, reflect, repeat. */
#ifndef BENCH_RICOCHET_H
#define BENCH_RICOCHET_H

#include "candidates/peer_cast.h"

enum { RICOCHET_LEGS = 16 };

typedef struct ricochets {
    float skin;
    float *x, *y, *dx, *dy; /* each bullet after the frame */
    /* The next leg of each bullet that is still flying. */
    float *leg_x, *leg_y, *leg_end_x, *leg_end_y, *nx, *ny;
    uint32_t *bullet;
} ricochets;

ricochets ricochets_make(cell *open, size_t count, float skin);
/* `first_legs` has the same bullets, and outputs for closest contacts. */
void ricochets_fly(const ricochets *flight, const peer_cast *other, const segcast_rays *bullets,
                   const peer_job *first_legs);

#endif
