/* A stretch of a shooter's play that repeats: where its bodies, doors and bullets are in each
 * frame. Sizes follow the level's L, and are given here for L = 2,048. */
#ifndef BENCH_SCRIPT_H
#define BENCH_SCRIPT_H

#include "cases/fixture.h"
#include "peers/peer.h"

enum { SCRIPT_BODIES = 2000, SCRIPT_DOORS = 100, SCRIPT_BULLETS = 10000 };

typedef struct script {
    peer_world arena; /* bodies of radius 16, and for thick bullets a ray radius of 2 */
    const float *body_x, *body_y, *move_x, *move_y;
    uint8_t door_open[SCRIPT_DOORS + 1];
    segcast_rays bullets;
    peer_job job; /* the same bullets, with outputs for one frame */
} script;

/* It lasts as long as the cell. */
const script *script_make(const fixture *set, bool thick_bullets);
/* Every body moves, and every door opens or shuts, from one frame to the next. */
peer_frame script_frame(const script *play, size_t frame);
/* Tells the bodies how far they go from this frame to the next. */
void script_motion(const script *play, size_t frame, segcast_segments *bodies);
segcast_rays script_bullets(const script *play, size_t frame);
peer_job script_job(const script *play, size_t frame);

#endif
