/* Adding, replacing and removing chunks. Each is one exchange of old segments for new ones, which
 * go to other places in the set, so that the old are whole until nothing more can fail. */
#include "base/check.h"
#include "base/float_state.h"
#include "scene/mesh.h"

/* The spares may have so many bytes, and half of what the scene has in use. */
enum { SPARE_ALLOWANCE = 1 << 20 };

static void copy_in(sc_store *store, sc_range places, const segcast_segments *segments) {
    if (places.count == 0) {
        return;
    }
    sc_set *set = &store->scene.chunks, slice = sc_set_slice(set, places);
    uint8_t next_flags[SC_FLAG_PAD]; /* Filling a set pads its flags. */
    memcpy(next_flags, slice.flags + slice.count, sizeof next_flags);
    sc_set_fill(&slice, segments, 0);
    memcpy(slice.flags + slice.count, next_flags, sizeof next_flags);
    sc_traits_add(&store->chunk_traits, set, places);
    sc_traits_summarise(&store->chunk_traits, set);
}

static void take_out(sc_store *store, sc_range places) {
    sc_set *set = &store->scene.chunks;
    sc_traits_remove(&store->chunk_traits, set, places);
    sc_traits_summarise(&store->chunk_traits, set);
    sc_places_return(&store->chunk_table, set, places);
}

static bool change_indexes(sc_store *store, sc_range added, sc_range removed) {
    segcast_scene *scene = &store->scene;
    sc_index_change change;
    if (!sc_chunk_index_prepare(&store->chunk_index, &scene->chunks, added, removed, &scene->memory,
                                &change)) {
        return false;
    }
    if (!sc_store_change_mesh(store, added, removed)) {
        sc_chunk_index_abandon(&change, &scene->memory);
        return false;
    }
    sc_chunk_index_commit(&store->chunk_index, &scene->chunks, &change, &scene->memory);
    return true;
}

/* Exchanges a chunk's segments for checked ones. False if memory ran out. */
static bool exchange(sc_store *store, sc_chunk *chunk, const segcast_segments *segments) {
    segcast_scene *scene = &store->scene;
    const sc_range removed = chunk->places;
    sc_range added;
    if (!sc_set_admit_prisms(&scene->chunks, store->chunk_table.place_capacity, segments,
                             &scene->memory) ||
        !sc_places_take(&store->chunk_table, &scene->chunks, (uint32_t)segments->count,
                        &scene->memory, &added)) {
        return false;
    }
    copy_in(store, added, segments);
    sc_outlines *outlines;
    const bool changed = sc_outlines_trace(store, &scene->chunks, added, &outlines) &&
                         change_indexes(store, added, removed);
    sc_outlines_destroy(store, changed ? chunk->outlines : outlines);
    take_out(store, changed ? removed : added);
    if (changed) {
        chunk->places = added;
        chunk->outlines = outlines;
        store->solid_given |= segments->solid != NULL;
        sc_chunk_index_trim(&store->chunk_index, &scene->chunks, &scene->memory);
        sc_places_trim(&store->chunk_table, &scene->chunks, &scene->memory);
        sc_store_review_mesh(store, (size_t)added.count + removed.count);
    }
    sc_store_list_indexes(store);
    if (changed) {
        sc_outlines_enter(store, outlines);
    }
    return changed;
}

static segcast_status check_chunk(const sc_store *store, const segcast_segments *segments,
                                  uint32_t replaced, size_t *bad_index) {
    SC_TRY(sc_check_segments_struct(segments, SEGCAST_MAX_SEGMENTS -
                                                  (store->chunk_table.used_places - replaced)));
    const segcast_segments still = sc_without_motion(segments);
    return sc_check_segments(&still, 0, bad_index);
}

static segcast_status find_chunk(const segcast_scene *scene, uint32_t handle, sc_chunk **chunk) {
    if (!scene) {
        return SEGCAST_NULL_ARGUMENT;
    }
    *chunk = sc_chunk_find(&sc_const_store_of(scene)->chunk_table, handle);
    return *chunk ? SEGCAST_OK : SEGCAST_BAD_CHUNK;
}

segcast_status segcast_scene_add_chunk(segcast_scene *scene, const segcast_segments *segments,
                                       uint32_t *chunk, size_t *bad_index) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_scene_add_chunk(scene, segments, chunk, bad_index));
    if (!scene || !chunk) {
        return SEGCAST_NULL_ARGUMENT;
    }
    sc_store *store = sc_store_of(scene);
    SC_TRY(check_chunk(store, segments, 0, bad_index));
    sc_chunk made = {0};
    if (!sc_chunk_reserve(&store->chunk_table, &scene->memory) ||
        !exchange(store, &made, segments)) {
        return SEGCAST_NO_MEMORY;
    }
    sc_chunk *added = sc_chunk_open(&store->chunk_table);
    added->places = made.places;
    added->outlines = made.outlines;
    *chunk = added->handle;
    return SEGCAST_OK;
}

segcast_status segcast_scene_replace_chunk(segcast_scene *scene, uint32_t chunk,
                                           const segcast_segments *segments, size_t *bad_index) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_scene_replace_chunk(scene, chunk, segments, bad_index));
    sc_chunk *found;
    SC_TRY(find_chunk(scene, chunk, &found));
    sc_store *store = sc_store_of(scene);
    SC_TRY(check_chunk(store, segments, found->places.count, bad_index));
    store->spares.is_open = true;
    const bool changed = exchange(store, found, segments);
    store->spares.is_open = false;
    sc_trim_spares(&scene->memory, scene->memory.bytes / 2 + SPARE_ALLOWANCE);
    return changed ? SEGCAST_OK : SEGCAST_NO_MEMORY;
}

segcast_status segcast_scene_remove_chunk(segcast_scene *scene, uint32_t chunk) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_scene_remove_chunk(scene, chunk));
    sc_chunk *found;
    SC_TRY(find_chunk(scene, chunk, &found));
    sc_store *store = sc_store_of(scene);
    sc_trim_spares(&scene->memory, 0);
    if (!exchange(store, found, &(segcast_segments){0})) {
        return SEGCAST_NO_MEMORY;
    }
    sc_chunk_close(&store->chunk_table, found);
    return SEGCAST_OK;
}

segcast_status segcast_scene_get_chunk(const segcast_scene *scene, uint32_t chunk, uint32_t *first,
                                       size_t *count) {
    sc_chunk *found;
    SC_TRY(find_chunk(scene, chunk, &found));
    if (first) {
        *first = SEGCAST_FIRST_CHUNK_SEGMENT + found->places.first;
    }
    if (count) {
        *count = found->places.count;
    }
    return SEGCAST_OK;
}
