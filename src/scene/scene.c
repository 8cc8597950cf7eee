/* Making and destroying a scene, and the constant-time changes to it. */
#include "engine/scene.h"

#include "base/check.h"
#include "base/float_state.h"
#include "index/mesh/edit.h"
#include "scene/mesh.h"

static bool copy_and_index(segcast_scene *scene, const segcast_segments *segments) {
    sc_set *set = &scene->still;
    sc_layout layout = {0};
    sc_set_place(set, &layout, segments->count, segments->radius, segments->id);
    layout = (sc_layout){.base = sc_allocate(&scene->memory, layout.size)};
    if (!layout.base) {
        return false;
    }
    sc_set_place(set, &layout, segments->count, segments->radius, segments->id);
    set->count = (uint32_t)segments->count;
    sc_set_fill(set, segments, 0);
    scene->moving.first = set->count;
    scene->chunks.first = SEGCAST_FIRST_CHUNK_SEGMENT;
    scene->indexes[0] = (sc_index){set, {0}, SC_IN_STILL, SEGCAST_ALL_LAYERS};
    scene->indexes[1] = (sc_index){&scene->moving, {0}, SC_IN_MOVING, SEGCAST_ALL_LAYERS};
    scene->index_count = 2;

    size_t before = scene->memory.bytes;
    bool built = sc_bvh_build(&scene->indexes[0].bvh, set, &scene->memory);
    scene->index_bytes = scene->memory.bytes - before;
    return built;
}

segcast_status segcast_scene_create(const segcast_segments *segments,
                                    const segcast_scene_options *options, segcast_scene **out) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_scene_create(segments, options, out));
    static const segcast_scene_options defaults = {0};
    if (!out) {
        return SEGCAST_NULL_ARGUMENT;
    }
    *out = NULL;
    options = options ? options : &defaults;
    SC_TRY(options->reserved_word ? SEGCAST_RESERVED_NOT_ZERO : SC_CHECK_RESERVED(options));
    if (!options->allocator.allocate != !options->allocator.release ||
        options->mesh > SEGCAST_MESH_OFF) {
        return SEGCAST_BAD_OPTION;
    }
    SC_TRY(sc_check_segments_struct(segments, SEGCAST_MAX_SEGMENTS));
    const segcast_segments still = sc_without_motion(segments);
    SC_TRY(sc_check_segments(&still, 0, options->bad_index));

    sc_memory memory = {.allocator = options->allocator};
    segcast_scene *scene = sc_allocate(&memory, sizeof *scene);
    if (!scene) {
        return SEGCAST_NO_MEMORY;
    }
    *scene = (segcast_scene){.memory = memory, .mesh_option = options->mesh};
    if (!copy_and_index(scene, segments) || !sc_scene_start_mesh(scene)) {
        segcast_scene_destroy(scene);
        return SEGCAST_NO_MEMORY;
    }
    *out = scene;
    return SEGCAST_OK;
}

void segcast_scene_destroy(segcast_scene *scene) {
    if (!scene) {
        return;
    }
    sc_mesh_destroy(scene->mesh);
    sc_memory memory = scene->memory;
    sc_bvh_release(&scene->indexes[0].bvh, &memory);
    sc_release(&memory, scene->still.lines);
    sc_release(&memory, scene->moving_block);
    sc_release(&memory, scene);
}

static segcast_status find_set(segcast_scene *scene, uint32_t segment, sc_set **set) {
    if (!scene) {
        return SEGCAST_NULL_ARGUMENT;
    }
    *set = segment < scene->still.count ? &scene->still : &scene->moving;
    return segment - (*set)->first < (*set)->count ? SEGCAST_OK : SEGCAST_BAD_INDEX;
}

segcast_status segcast_scene_set_enabled(segcast_scene *scene, uint32_t segment, uint32_t enabled) {
    sc_set *set;
    SC_TRY(find_set(scene, segment, &set));
    uint8_t *flags = &set->flags[segment - set->first];
    *flags = (uint8_t)(enabled ? *flags & ~SC_OFF : *flags | SC_OFF);
    set->hidden |= !enabled;
    return SEGCAST_OK;
}

segcast_status segcast_scene_set_layers(segcast_scene *scene, uint32_t segment, uint32_t layers) {
    sc_set *set;
    SC_TRY(find_set(scene, segment, &set));
    set->layers[segment - set->first] = layers;
    set->hidden |= layers == 0;
    return SEGCAST_OK;
}

segcast_status segcast_scene_get_info(const segcast_scene *scene, segcast_scene_info *info) {
    if (!scene || !info) {
        return SEGCAST_NULL_ARGUMENT;
    }
    *info = (segcast_scene_info){.static_count = scene->still.count,
                                 .moving_count = scene->moving.count,
                                 .bytes = scene->memory.bytes,
                                 .index_bytes = scene->index_bytes,
                                 .mesh_bytes = sc_mesh_bytes(scene->mesh)};
    return SEGCAST_OK;
}
