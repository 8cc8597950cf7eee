/* What the files of the Embree adapter share. It builds against Embree 3 and 4. */
#ifndef BENCH_EMBREE_H
#define BENCH_EMBREE_H

#include "peers/peer.h"

#if BENCH_EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

/* Geometry ids. Doors stand apart from walls so that only they pay for a filter. */
enum { EMBREE_WALLS, EMBREE_DOORS, EMBREE_BODIES, EMBREE_GEOMETRIES };

typedef struct embree_index {
    peer_world world;
    RTCScene scene;
    RTCScene body_scene; /* NULL unless the bodies have a scene of their own */
    RTCGeometry bodies;
    float (*spheres)[4]; /* NULL unless the bodies are sphere points */
    uint32_t first_number[EMBREE_GEOMETRIES];
    const uint8_t *door_open;
    const peer_job *job; /* the one being cast, for the callbacks */
} embree_index;

/* A packet of `width` rays or hits is their single form with each word repeated `width` times. */
typedef union embree_word {
    float real;
    unsigned whole;
} embree_word;

#define EMBREE_LANE(type, packet, width, member, lane)                                             \
    (((embree_word *)(packet))[offsetof(struct type, member) / sizeof(embree_word) * (width) +     \
                               (lane)])

/* The bodies, ready to attach: sphere points, or circles as user geometry. */
RTCGeometry embree_make_spheres(RTCDevice device, embree_index *index);
RTCGeometry embree_make_circles(RTCDevice device, embree_index *index);
/* Commits them at the positions in the index's world. */
void embree_commit_bodies(embree_index *index);

extern const peer_mode embree_modes[];

#endif
