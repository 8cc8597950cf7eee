/* A scene: three sets of segments, the indexes over them, and the mesh. */
#ifndef SEGCAST_ENGINE_SCENE_H
#define SEGCAST_ENGINE_SCENE_H

#include "index/bvh.h"
#include "index/mesh/mesh.h"
#include "index/solid/outline.h"

/* Kinds of segment, as bits. */
enum {
    SC_IN_STILL = 1, /* static, or in a chunk */
    SC_IN_MOVING = 2,
    SC_IN_FLAT = 4,
    SC_IN_ALL = 7,
    SC_EVEN_IF_OFF = 8 /* only for sc_gather_grids */
};

/* An index over some of one set's segments. Each segment that is on is in at least one.
 * It may also offer any other segment of its set, anywhere. */
typedef struct sc_index {
    const sc_set *set;
    sc_bvh bvh;    /* may be empty */
    uint32_t kind; /* SC_IN_STILL or SC_IN_MOVING */
    /* Together at least the union of its segments' layers. Those that only seams have, as round a
     * window of tiles, bear on what is solid and on no contact. */
    uint32_t layers, seam_layers;
} sc_index;

static inline uint32_t sc_index_layers(const sc_index *index, bool with_seams) {
    return index->layers | (with_seams ? index->seam_layers : 0);
}

static inline bool sc_index_counts(const sc_index *index, uint32_t kinds, uint32_t mask,
                                   bool with_seams) {
    return index->bvh.count > 0 && (index->kind & kinds) &&
           (sc_index_layers(index, with_seams) & mask);
}

enum { SC_MAX_INDEXES = 14 };

struct segcast_scene {
    sc_memory memory;
    /* `chunks` holds the segments of all chunks. Its unused places are switched off, and in no
     * index. */
    sc_set still, moving, chunks;
    /* The first is empty, or has the static segments. The moving set's come last. */
    sc_index indexes[SC_MAX_INDEXES];
    uint32_t index_count;
    sc_bvh still_index; /* has even those that are switched off; it is usually the first */
    sc_mesh *mesh;      /* over `still` and `chunks`; NULL if there is none */
    sc_solids *solids;  /* NULL until there is a face */
    /* There are thin static or chunk walls, and no `solid` column was ever given. */
    bool lacks_faces;
};

/* The tree of an index, or one that also has the segments that are switched off. */
static inline const sc_bvh *sc_whole_tree(const segcast_scene *scene, uint32_t index) {
    return index == 0 ? &scene->still_index : &scene->indexes[index].bvh;
}

/* Lays out the arrays of a set of `count` segments. */
static inline void sc_set_place(sc_set *set, sc_layout *layout, size_t count, bool radii,
                                bool ids) {
    set->lines = sc_place(layout, count, sizeof *set->lines);
    set->layers = sc_place(layout, count, sizeof *set->layers);
    set->flags = sc_place(layout, count + SC_FLAG_PAD, sizeof *set->flags);
    set->radius = radii ? sc_place(layout, count, sizeof *set->radius) : NULL;
    set->id = ids ? sc_place(layout, count, sizeof *set->id) : NULL;
}

#endif
