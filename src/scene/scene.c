/* Making and destroying a scene, and what it says of itself. */
#include "base/check.h"
#include "base/float_state.h"
#include "index/mesh/edit.h"
#include "scene/grounds.h"
#include "scene/mesh.h"

void sc_store_list_indexes(sc_store *store) {
    segcast_scene *scene = &store->scene;
    sc_index *next = scene->indexes;
    const sc_sparse *sparse = &store->sparse;
    *next++ =
        (sc_index){&scene->still, sparse->has ? sparse->index.levels[0].bvh : scene->still_index,
                   SC_IN_STILL, store->still_traits.layers, store->still_traits.seam_layers};
    for (uint32_t i = 0; i < store->chunk_index.count; i++) {
        *next++ = (sc_index){&scene->chunks, store->chunk_index.levels[i].bvh, SC_IN_STILL,
                             store->chunk_traits.layers, store->chunk_traits.seam_layers};
    }
    for (uint32_t i = 0; i < SC_MOVING_PARTS; i++) {
        const sc_moving_part *part = &store->moving_index.parts[i];
        if (part->count > 0) {
            *next++ = (sc_index){&scene->moving, part->bvh, SC_IN_MOVING, part->layers, 0};
        }
    }
    scene->index_count = (uint32_t)(next - scene->indexes);
    scene->lacks_faces =
        !store->solid_given && (scene->still.count > store->still_traits.round ||
                                store->chunk_table.used_places > store->chunk_traits.round);
}

static bool copy_and_index(sc_store *store, const segcast_segments *segments) {
    segcast_scene *scene = &store->scene;
    sc_set *set = &scene->still;
    sc_layout layout = {0};
    sc_set_place(set, &layout, segments->count, segments->radius, segments->id);
    layout = (sc_layout){.base = sc_allocate(&scene->memory, layout.size)};
    if (!layout.base) {
        return false;
    }
    sc_set_place(set, &layout, segments->count, segments->radius, segments->id);
    if (!sc_set_admit_prisms(set, segments->count, segments, &scene->memory)) {
        return false;
    }
    set->count = (uint32_t)segments->count;
    sc_set_fill(set, segments, 0);
    sc_traits_recount(&store->still_traits, set);
    scene->moving.first = set->count;
    scene->chunks.first = SEGCAST_FIRST_CHUNK_SEGMENT;
    sc_traits_recount(&store->moving_traits, &scene->moving);
    sc_traits_recount(&store->chunk_traits, &scene->chunks);

    size_t before = scene->memory.bytes;
    bool built = sc_bvh_build(&scene->still_index, set, &scene->memory);
    store->index_bytes = scene->memory.bytes - before;
    sc_store_list_indexes(store);
    before = scene->memory.bytes;
    if (!built ||
        !sc_outlines_trace(store, set, (sc_range){0, set->count}, &store->still_outlines)) {
        return false;
    }
    sc_outlines_enter(store, store->still_outlines);
    built = sc_fill_grounds(store);
    store->outline_bytes = scene->memory.bytes - before;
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
    if (!options->allocator.allocate != !options->allocator.release ||
        options->mesh > SEGCAST_MESH_OFF) {
        return SEGCAST_BAD_OPTION;
    }
    SC_TRY(sc_check_segments_struct(segments, SEGCAST_MAX_SEGMENTS));
    const segcast_segments still = sc_without_motion(segments);
    SC_TRY(sc_check_segments(&still, 0, options->bad_index));

    sc_memory memory = {.allocator = options->allocator};
    sc_store *store = sc_allocate(&memory, sizeof *store);
    if (!store) {
        return SEGCAST_NO_MEMORY;
    }
    *store = (sc_store){
        .scene.memory = memory, .solid_given = still.solid != NULL, .mesh_option = options->mesh};
    store->scene.memory.spares = &store->spares;
    if (!copy_and_index(store, &still) || !sc_store_start_mesh(store)) {
        segcast_scene_destroy(&store->scene);
        return SEGCAST_NO_MEMORY;
    }
    *out = &store->scene;
    return SEGCAST_OK;
}

void segcast_scene_destroy(segcast_scene *scene) {
    if (!scene) {
        return;
    }
    sc_store *store = sc_store_of(scene);
    sc_mesh_destroy(scene->mesh);
    sc_mesh_destroy(store->mesh_draft);
    sc_outlines_destroy_all(store);
    sc_memory memory = scene->memory;
    sc_trim_spares(&memory, 0);
    sc_bvh_release(&scene->still_index, &memory);
    sc_sparse_drop(&store->sparse, &memory);
    sc_chunk_index_release(&store->chunk_index, &memory);
    sc_release(&memory, scene->still.lines);
    sc_release(&memory, scene->still.prisms);
    sc_release(&memory, scene->chunks.lines);
    sc_release(&memory, scene->chunks.prisms);
    sc_release(&memory, scene->moving.prisms);
    sc_release(&memory, store->chunk_table.slots);
    sc_release(&memory, store->moving_block);
    sc_release(&memory, store);
}

segcast_status segcast_scene_get_info(const segcast_scene *scene, segcast_scene_info *info) {
    if (!scene || !info) {
        return SEGCAST_NULL_ARGUMENT;
    }
    const sc_store *store = sc_const_store_of(scene);
    *info = (segcast_scene_info){.static_count = scene->still.count,
                                 .moving_count = scene->moving.count,
                                 .bytes = scene->memory.bytes + store->spares.bytes,
                                 .index_bytes = store->index_bytes,
                                 .mesh_bytes = sc_mesh_bytes(scene->mesh),
                                 .chunk_count = store->chunk_table.chunk_count,
                                 .chunk_segment_count = store->chunk_table.used_places};
    return SEGCAST_OK;
}
