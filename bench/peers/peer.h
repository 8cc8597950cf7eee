/* What the benchmark asks of another ray caster. */
#ifndef BENCH_PEER_H
#define BENCH_PEER_H

#include <segcast/segcast.h>

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum build_goal {
    BUILD_FOR_SPEED,  /* the fastest casts, however long the build takes */
    BUILD_WATERTIGHT, /* the same, in the peer's robust mode if it has one */
    BUILD_AS_DEFAULT
} build_goal;

/* Walls, then bodies, numbered in that order. All columns are packed. */
typedef struct peer_world {
    segcast_segments walls;
    size_t door_count; /* the last so many walls can be opened */
    size_t body_count;
    const float *body_x, *body_y;
    float body_radius;
    bool bodies_move;
    float ray_radius; /* of every ray that will be cast */
    build_goal goal;
    segcast_tiles tiles; /* the same walls, where the level is made of tiles */
} peer_world;

typedef struct peer_frame {
    const float *body_x, *body_y;
    const uint8_t *door_open;
} peer_frame;

/* Asks for `blocked`, or else for `t` and `segment` and, if they are not NULL, the normal, which
 * may have any length. A miss has t = 1 and SEGCAST_NONE. */
typedef struct peer_job {
    size_t count;
    size_t batch; /* the most rays that the peer may look at together */
    const float *x, *y, *end_x, *end_y;
    const float *z,
        *end_z; /* both or neither; only Embree reads them, with finite `bottom` and `top` */
    const uint32_t *ignore, *ignore2; /* both or neither: the numbers of two bodies */
    uint8_t *blocked;
    float *t, *nx, *ny;
    uint32_t *segment;
} peer_job;

/* A way to hand rays to a peer. */
typedef struct peer_mode {
    const char *name;
    size_t least_batch;
    void (*cast)(void *index, const peer_job *job);
} peer_mode;

/* Asks for each point's nearest wall within the radius, which may be infinite; with none, the
 * distance is the radius. With `offsets` it asks for a list of all those walls, in any order. */
typedef struct peer_near_job {
    size_t count;
    const float *x, *y;
    float radius;
    size_t capacity, *offsets;
    uint32_t *segment;
    float *distance;
} peer_near_job;

typedef struct peer_near_mode {
    const char *name;
    float largest_radius; /* 0: any */
    bool makes_lists;
    void (*find)(void *index, const peer_near_job *job);
} peer_near_mode;

/* The benchmark tries every form of index in every mode, and keeps the fastest. */
typedef struct peer {
    const char *name, *version;
    size_t form_count;
    /* Writes the form's name. Returns NULL if that form does not suit the world. The index may
     * keep pointers to the world's columns. */
    void *(*create)(const peer_world *world, size_t form, char *name, size_t name_size);
    void (*destroy)(void *index);
    void (*update)(void *index, const peer_frame *frame);
    const peer_mode *modes;           /* ends at one with no name */
    const peer_near_mode *near_modes; /* likewise; NULL if it has no proximity query */
} peer;

extern const peer embree_peer, box2d_peer, chipmunk_peer, cgal_peer, grid_peer, plain_peer;

/* The first forms of embree_peer. */
enum { EMBREE_QUADS, EMBREE_TRIANGLES };

/* Whether a ray of the job passes through the wall or body with that number. */
static inline bool peer_ignores(const peer_job *job, size_t ray, uint32_t number) {
    return job->ignore != NULL && (job->ignore[ray] == number || job->ignore2[ray] == number);
}

/* Writes one ray's answer. */
static inline void peer_answer(const peer_job *job, size_t ray, uint32_t segment, float t, float nx,
                               float ny) {
    if (job->blocked != NULL) {
        job->blocked[ray] = (uint8_t)(segment != SEGCAST_NONE);
        return;
    }
    job->t[ray] = t;
    job->segment[ray] = segment;
    if (job->nx != NULL) {
        job->nx[ray] = nx;
        job->ny[ray] = ny;
    }
}

#ifdef __cplusplus
}
#endif

#endif
