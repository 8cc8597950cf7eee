#include "candidates/build.h"

typedef struct own_build {
    segcast_segments walls;
    segcast_scene_options options;
} own_build;

static void build_ours(void *state) {
    const own_build *build = state;
    segcast_scene *scene = NULL;
    require(segcast_scene_create(&build->walls, &build->options, &scene));
    segcast_scene_destroy(scene);
}

void own_add_build(cell *open, const char *name, const segcast_segments *walls, uint32_t mesh) {
    own_build *build = scope_allocate(&open->memory, 1, sizeof *build);
    *build = (own_build){*walls, {.mesh = mesh}};
    comparison_add(
        &open->timing,
        &(candidate){.name = name, .items = walls->count, .state = build, .run = build_ours});
}
