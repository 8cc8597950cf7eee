#include "scene/mesh.h"

#include "index/mesh/edit.h"

/* The limits of SEGCAST_MESH_AUTO. */
enum { MOST_SEGMENTS = 1 << 20, BYTES_PER_SEGMENT = 400, LEAST_BYTES = 64 << 10 };

enum { MOST_BACKOFF = 16 };

static size_t wall_count(const sc_store *store) {
    return (size_t)store->scene.still.count + store->chunk_table.used_places;
}

/* What the static segments, the chunks and their indexes leave for the mesh. */
static size_t budget_of(const sc_store *store) {
    if (store->mesh_option == SEGCAST_MESH_ON) {
        return SIZE_MAX;
    }
    size_t allowed = sc_maxz(wall_count(store) * BYTES_PER_SEGMENT, LEAST_BYTES);
    size_t held = store->scene.memory.bytes - sc_mesh_bytes(store->scene.mesh) -
                  store->moving_bytes - store->outline_bytes -
                  sc_chunk_overhead(&store->chunk_table);
    return allowed - sc_minz(allowed, held);
}

static bool create(sc_store *store) {
    segcast_scene *scene = &store->scene;
    return sc_mesh_create(&scene->memory, &scene->still, &scene->chunks, budget_of(store),
                          &scene->mesh);
}

bool sc_store_start_mesh(sc_store *store) {
    bool wanted = store->mesh_option == SEGCAST_MESH_ON ||
                  (store->mesh_option == SEGCAST_MESH_AUTO && wall_count(store) <= MOST_SEGMENTS);
    return !wanted || create(store);
}

static void clear_loose(const sc_set *set) {
    for (uint32_t i = 0; i < set->count; i++) {
        set->flags[i] &= (uint8_t)~SC_LOOSE;
    }
}

static void drop(segcast_scene *scene) {
    sc_mesh_destroy(scene->mesh);
    scene->mesh = NULL;
    clear_loose(&scene->still);
    clear_loose(&scene->chunks);
}

static bool is_over_budget(const sc_store *store) {
    return sc_mesh_bytes(store->scene.mesh) > budget_of(store);
}

/* Inserts each run of places that lies between gaps. */
static bool rebuild(sc_store *store) {
    segcast_scene *scene = &store->scene;
    const sc_chunk_table *table = &store->chunk_table;
    bool built = create(store) && scene->mesh;
    for (uint32_t gap = 0, start = 0; built && gap <= table->gap_count; gap++) {
        sc_range next =
            gap < table->gap_count ? table->gaps[gap] : (sc_range){scene->chunks.count, 0};
        built = next.first == start ||
                (sc_mesh_insert(scene->mesh, scene->chunks.first + start, next.first - start) &&
                 !is_over_budget(store));
        start = next.first + next.count;
    }
    return built;
}

void sc_store_review_mesh(sc_store *store, size_t changes) {
    if (store->mesh_option != SEGCAST_MESH_AUTO) {
        return;
    }
    segcast_scene *scene = &store->scene;
    const size_t count = wall_count(store);
    if (scene->mesh && (count > MOST_SEGMENTS || is_over_budget(store))) {
        drop(scene);
    }
    /* Each try is paid for by as many changes as there are segments, and each failure doubles that.
     */
    store->mesh_changes += changes;
    if (scene->mesh || count > MOST_SEGMENTS - MOST_SEGMENTS / 8 ||
        store->mesh_changes < (uint64_t)count << store->mesh_failures) {
        return;
    }
    store->mesh_changes = 0;
    if (rebuild(store)) {
        store->mesh_failures = 0;
    } else {
        drop(scene);
        store->mesh_failures += store->mesh_failures < MOST_BACKOFF;
    }
}
