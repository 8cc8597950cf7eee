/* segcast as a candidate: one query over one set of rays. */
#ifndef BENCH_OWN_H
#define BENCH_OWN_H

#include "harness/cell.h"

typedef enum question { ASK_CLOSEST, ASK_BLOCKED } question;

/* Between making one and closing its cell, a case may change any of this. */
typedef struct own_cast {
    const segcast_scene *scene; /* NULL: flat, against `flat` */
    segcast_segments flat;
    segcast_rays rays;
    size_t batch; /* rays in a call; when that is not all, only coordinates may be columns */
    bool uses_one_ray_calls;
    question asked;
    segcast_query_options options;
    segcast_hits hits; /* t and segment, for ASK_CLOSEST */
    uint8_t *blocked;  /* for ASK_BLOCKED */
    const struct own_cast *expected;
    bool is_renumbered; /* its scene numbers the same segments otherwise than the expected one */
} own_cast;

/* A scene that lasts as long as the cell. */
segcast_scene *own_scene(cell *open, const segcast_segments *segments);
/* One that lasts as long as the scope, with a SEGCAST_MESH_ option. */
segcast_scene *own_scene_in(scope *owner, const segcast_segments *segments, uint32_t mesh);
size_t own_bytes(const segcast_scene *scene);
/* Fills a column with the scene's bytes for each static segment. */
void own_record_bytes(cell *open, const char *title, const segcast_scene *scene);
/* The walls of tiles, with their layers. */
segcast_segments own_tile_walls(scope *owner, const segcast_tiles *tiles);
/* Circles of one radius, as segments. */
segcast_segments own_circles(size_t count, const float *x, const float *y, const float *radius);

/* The cell is then timed by the wall clock. */
void own_use_two_threads(cell *open, segcast_query_options *options);
/* Whether SSE2 is timed too, beside the peers. */
bool own_times_sse2(const cell *open);

own_cast *own_cast_make(cell *open, const segcast_scene *scene, const segcast_rays *rays,
                        question asked);
/* The same query with outputs of its own, which are checked to equal the original's. */
own_cast *own_cast_twin(cell *open, const own_cast *original);
void own_cast_run(void *cast);
void own_add(cell *open, const char *name, own_cast *cast);
/* The same rays with one to a call: as batches of one, and by the one-ray calls. */
void own_add_singly(cell *open, const char *name, const own_cast *whole);

#endif
