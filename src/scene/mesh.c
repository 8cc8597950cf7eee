#include "scene/mesh.h"

#include "index/mesh/edit.h"

/* The limits of SEGCAST_MESH_AUTO. */
enum { MOST_SEGMENTS = 1 << 20, BYTES_PER_SEGMENT = 400, BYTES_PER_SCENE = 64 << 10 };

bool sc_scene_start_mesh(segcast_scene *scene) {
    size_t budget = SIZE_MAX, count = scene->still.count;
    if (scene->mesh_option != SEGCAST_MESH_ON) {
        if (scene->mesh_option == SEGCAST_MESH_OFF || count > MOST_SEGMENTS) {
            return true;
        }
        budget = count * BYTES_PER_SEGMENT + BYTES_PER_SCENE;
        budget -= sc_minz(budget, scene->memory.bytes);
    }
    return sc_mesh_create(&scene->memory, &scene->still, &scene->chunks, budget, &scene->mesh);
}
