/* The fixed inputs. Each float is an integer below 2^24 times a power of two, so making them rounds
 * nothing and needs no maths library. */
#ifndef SEGCAST_BITS_SAMPLE_H
#define SEGCAST_BITS_SAMPLE_H

#include <segcast/segcast.h>

enum {
    SAMPLE_COUNT = 7,
    STATIC_COUNT = 211,
    MOVING_COUNT = 21,
    EXTRA_COUNT = 3,
    WALL_COUNT = STATIC_COUNT + MOVING_COUNT + EXTRA_COUNT,
    RAY_COUNT = 203,
    AGENT_COUNT = 67
};

typedef struct wall_columns {
    float ax[WALL_COUNT], ay[WALL_COUNT], bx[WALL_COUNT], by[WALL_COUNT], radius[WALL_COUNT];
    uint32_t id[WALL_COUNT], layers[WALL_COUNT];
    uint8_t one_sided[WALL_COUNT];
} wall_columns;

/* These serve as rays, as bullets and as agents. */
typedef struct ray_columns {
    float x[RAY_COUNT], y[RAY_COUNT], end_x[RAY_COUNT], end_y[RAY_COUNT];
    float dx[RAY_COUNT], dy[RAY_COUNT], radius[RAY_COUNT];
    float loss[RAY_COUNT], range[RAY_COUNT], fov[RAY_COUNT];
    uint32_t mask[RAY_COUNT], ignore[RAY_COUNT], ignore2[RAY_COUNT];
    uint32_t bounce_mask[RAY_COUNT], bounces_left[RAY_COUNT];
} ray_columns;

typedef struct sample {
    wall_columns walls;
    ray_columns rays;
    int round, filtered; /* whether to pass radii; and ids, layers, masks and one-sidedness */
    segcast_segments all_static, extra;
    segcast_scene *scene;
} sample;

/* Makes sample `number`. Its scene has had a moving set given, changed and partly switched off. */
void sample_make(sample *made, int number);
void sample_destroy(sample *made);
segcast_segments sample_walls(const sample *from, size_t first, size_t count);

/* A column, or NULL where the sample does without it. */
#define IF_ROUND(from, column) ((from)->round ? (column) : NULL)
#define IF_FILTERED(from, column) ((from)->filtered ? (column) : NULL)

#endif
