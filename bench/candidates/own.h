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
    question asked;
    segcast_query_options options;
    segcast_hits hits; /* t and segment, for ASK_CLOSEST */
    uint8_t *blocked;  /* for ASK_BLOCKED */
    const struct own_cast *expected;
} own_cast;

/* A scene that lasts as long as the cell. */
segcast_scene *own_scene(cell *open, const segcast_segments *segments);
/* Fills the column "bytes/segment". */
void own_record_bytes(cell *open, const segcast_scene *scene);
/* Circles of one radius, as segments. */
segcast_segments own_circles(size_t count, const float *x, const float *y, const float *radius);

own_cast *own_cast_make(cell *open, const segcast_scene *scene, const segcast_rays *rays,
                        question asked);
/* The same query with outputs of its own, which are checked to equal the original's. */
own_cast *own_cast_twin(cell *open, const own_cast *original);
void own_cast_run(void *cast);
void own_add(cell *open, const char *name, own_cast *cast);

#endif
