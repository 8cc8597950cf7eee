/* A scene, together with what only its changes need. Queries see the first member alone. */
#ifndef SEGCAST_SCENE_STORE_H
#define SEGCAST_SCENE_STORE_H

#include "engine/scene.h"
#include "index/chunk_index.h"
#include "index/moving_index.h"
#include "scene/chunk_table.h"
#include "scene/outlines.h"
#include "scene/sparse.h"
#include "scene/traits.h"

struct sc_store {
    segcast_scene scene;
    sc_traits still_traits, moving_traits, chunk_traits;
    size_t index_bytes; /* of the static segments' whole index */
    sc_sparse sparse;

    /* One block holds the moving set and its index, for any `moving_capacity` segments. */
    sc_moving_index moving_index;
    void *moving_block;
    size_t moving_capacity;
    bool motion_written; /* the arrays of motion hold values, if only zeros */
    bool relayered;      /* since the classes of the moving index were chosen */

    sc_chunk_table chunk_table;
    sc_chunk_index chunk_index;
    sc_spares spares; /* open while a chunk is replaced */

    sc_outlines *still_outlines, *moving_outlines; /* NULL until the set has a face */
    size_t outline_room;  /* in the hash: the static and chunks' outlines, and the most that move */
    size_t outline_bytes; /* of the static ones */
    bool solid_given;

    uint32_t mesh_option;
    uint32_t mesh_limit; /* the most static and chunk segments for SEGCAST_MESH_AUTO */
    /* A mesh that edits build a share at a time, and no query sees. It has the first so many static
     * segments, and the chunks' segments in the first so many places. */
    sc_mesh *mesh_draft;
    uint32_t drafted_still, drafted_places;
};

_Static_assert(1 + SC_MOVING_PARTS + SC_MAX_LEVELS <= SC_MAX_INDEXES, "all indexes can be listed");

static inline sc_store *sc_store_of(segcast_scene *scene) {
    return (sc_store *)scene;
}

static inline const sc_store *sc_const_store_of(const segcast_scene *scene) {
    return (const sc_store *)scene;
}

/* Brings the scene's list of indexes, and their layers, up to date. */
void sc_store_list_indexes(sc_store *store);

#endif
