#include "scene/mesh.h"

#include "index/mesh/edit.h"

/* The limits of SEGCAST_MESH_AUTO. Those of memory hold only for a new scene: what an edited one
 * takes depends on its history, and whether it has a mesh must not. */
enum { MOST_SEGMENTS = 1 << 20, BYTES_PER_SEGMENT = 400, LEAST_BYTES = 64 << 10 };

/* Each edit adds so many segments to a mesh that is being built. */
enum { SHARE_PER_CHANGE = 4, LEAST_SHARE = 512 };

/* What the static segments and their index leave for the mesh. */
static size_t budget_of(const sc_store *store) {
    if (store->mesh_option == SEGCAST_MESH_ON) {
        return SIZE_MAX;
    }
    const size_t allowed =
        sc_maxz((size_t)store->scene.still.count * BYTES_PER_SEGMENT, LEAST_BYTES);
    return allowed - sc_minz(allowed, store->scene.memory.bytes - store->outline_bytes);
}

bool sc_store_start_mesh(sc_store *store) {
    segcast_scene *scene = &store->scene;
    store->mesh_limit = MOST_SEGMENTS;
    const bool wanted =
        store->mesh_option == SEGCAST_MESH_ON ||
        (store->mesh_option == SEGCAST_MESH_AUTO && scene->still.count <= MOST_SEGMENTS);
    return !wanted || sc_mesh_create(&scene->memory, &scene->still, &scene->chunks,
                                     budget_of(store), &scene->mesh);
}

/* Those of the chunks' places that are in the mesh, or in its draft. */
static sc_range meshed_part(const sc_store *store, sc_range places) {
    const uint32_t end = store->scene.mesh ? UINT32_MAX : store->drafted_places;
    return (sc_range){places.first,
                      end > places.first ? (uint32_t)sc_minz(places.count, end - places.first) : 0};
}

bool sc_store_change_mesh(sc_store *store, sc_range added, sc_range removed) {
    const sc_set *chunks = &store->scene.chunks;
    sc_mesh *mesh = store->scene.mesh ? store->scene.mesh : store->mesh_draft;
    added = meshed_part(store, added);
    removed = meshed_part(store, removed);
    if (!mesh || removed.count == 0) {
        return !mesh || added.count == 0 ||
               sc_mesh_insert(mesh, chunks->first + added.first, added.count);
    }
    const sc_set old = sc_set_slice(chunks, removed);
    return sc_mesh_replace(mesh, &old, chunks->first + added.first, added.count);
}

static void clear_loose(const sc_set *set) {
    for (uint32_t i = 0; i < set->count; i++) {
        set->flags[i] &= (uint8_t)~SC_LOOSE;
    }
}

static void drop(sc_store *store) {
    segcast_scene *scene = &store->scene;
    sc_mesh_destroy(scene->mesh ? scene->mesh : store->mesh_draft);
    scene->mesh = store->mesh_draft = NULL;
    clear_loose(&scene->still);
    clear_loose(&scene->chunks);
}

static bool start_draft(sc_store *store) {
    segcast_scene *scene = &store->scene;
    const uint32_t still_count = scene->still.count;
    scene->still.count = store->drafted_still = store->drafted_places = 0;
    const bool started =
        sc_mesh_create(&scene->memory, &scene->still, &scene->chunks, SIZE_MAX, &store->mesh_draft);
    scene->still.count = still_count;
    return started;
}

/* Inserts a set's segments from *next on, a run of used places at a time, while the share lasts. */
static bool extend_draft(sc_mesh *draft, const sc_set *set, uint32_t *next, size_t *share) {
    while (*next<set->count && * share> 0) {
        uint32_t count = 0;
        while (count < *share && *next + count < set->count &&
               !(set->flags[*next + count] & SC_UNUSED)) {
            count++;
        }
        if (count > 0 && !sc_mesh_insert(draft, set->first + *next, count)) {
            return false;
        }
        *next += count > 0 ? count : 1;
        *share -= count;
    }
    return true;
}

void sc_store_review_mesh(sc_store *store, size_t changes) {
    segcast_scene *scene = &store->scene;
    const size_t count = (size_t)scene->still.count + store->chunk_table.used_places;
    if (store->mesh_option != SEGCAST_MESH_AUTO) {
        return;
    }
    if ((scene->mesh || store->mesh_draft) && count > store->mesh_limit) {
        drop(store);
    }
    if (scene->mesh || (!store->mesh_draft && count > store->mesh_limit - store->mesh_limit / 8)) {
        return;
    }
    size_t share = SHARE_PER_CHANGE * changes + LEAST_SHARE;
    if ((store->mesh_draft || start_draft(store)) &&
        extend_draft(store->mesh_draft, &scene->still, &store->drafted_still, &share) &&
        extend_draft(store->mesh_draft, &scene->chunks, &store->drafted_places, &share) &&
        store->drafted_still == scene->still.count &&
        store->drafted_places >= scene->chunks.count) {
        scene->mesh = store->mesh_draft;
        store->mesh_draft = NULL;
    }
}
