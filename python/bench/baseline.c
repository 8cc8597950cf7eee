/* The C side of compare.py: the same calls on the same arrays, made by a C program. */
#include <segcast/segcast.h>

segcast_scene *baseline_create(const float *ends, size_t count);
segcast_status baseline_cast(const segcast_scene *scene, const float *starts, const float *ends,
                             size_t count, uint8_t *blocked, float *t);

segcast_scene *baseline_create(const float *ends, size_t count) {
    const uint32_t row = 4 * sizeof(float);
    const segcast_segments walls = {.count = count,
                                    .ax = ends,
                                    .ay = ends + 1,
                                    .bx = ends + 2,
                                    .by = ends + 3,
                                    .stride = {.ax = row, .ay = row, .bx = row, .by = row}};
    segcast_scene *scene = NULL;
    segcast_scene_create(&walls, NULL, &scene);
    return scene;
}

/* Fills `blocked`, or else `t`. */
segcast_status baseline_cast(const segcast_scene *scene, const float *starts, const float *ends,
                             size_t count, uint8_t *blocked, float *t) {
    const uint32_t row = 2 * sizeof(float);
    const segcast_rays rays = {.count = count,
                               .x = starts,
                               .y = starts + 1,
                               .end_x = ends,
                               .end_y = ends + 1,
                               .stride = {.x = row, .y = row, .end_x = row, .end_y = row}};
    return blocked ? segcast_blocked(scene, &rays, blocked, NULL)
                   : segcast_closest(scene, &rays, &(segcast_hits){.t = t}, NULL);
}
