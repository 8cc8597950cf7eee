/* Outlines: the faces of one call, in groups that each bound solid or hollow space.
 *
 * A ring is a run of consecutive faces that joins up and closes, as a polygon's do. The other
 * faces are loose, and those that have one prism are one outline. */
#ifndef SEGCAST_INDEX_SOLID_OUTLINE_H
#define SEGCAST_INDEX_SOLID_OUTLINE_H

#include "index/set.h"
#include "index/solid/box_hash.h"
#include "index/solid/raster.h"
#include "index/solid/winding.h"

typedef enum sc_outline_kind {
    SC_SOLID_RING,
    SC_HOLLOW_RING, /* a room or a hole */
    SC_CLOSED_LOOSE,
    SC_OPEN_LOOSE /* or not known to be closed; it is summed with all others of its prism */
} sc_outline_kind;

/* The parent of a hole in the loose faces that have its prism. */
#define SC_LOOSE_PARENT SEGCAST_INVALID

/* What loose faces make, with those that they are summed with. The first question that needs a word
 * fills it in, and until then it is 0. */
typedef struct sc_survey {
    uint32_t rooms, roomless; /* layers */
    uint32_t overlap;         /* whether some of the rooms do */
} sc_survey;

enum { SC_MOST_LAYER_SETS = 16 };

/* What makes a large outline fast. */
typedef struct sc_outline_index {
    sc_winding_tree tree;
    /* The rest is for loose faces. */
    uint32_t set_count;                      /* if it is above the most, the list is not whole */
    uint32_t layer_sets[SC_MOST_LAYER_SETS]; /* the values that their layers have had */
    /* A list of the edges that have been switched or given other layers, by their numbers plus 1.
     * It ends at UINT32_MAX, and an edge that is not in it has 0. */
    uint32_t altered, next_altered[];
} sc_outline_index;

typedef struct sc_solid_outline {
    sc_boxed place; /* first, so that a pointer to it is one to this */
    sc_outline_kind kind;
    uint32_t first, end;      /* its faces are among these numbers, and `first` is one */
    uint32_t count;           /* of its faces */
    uint32_t layers;          /* at least their union */
    uint32_t low_id, high_id; /* round the ids of loose faces */
    uint32_t call;            /* the first number of the segments that it came with */
    uint32_t parent;          /* `first` of the solid that it is a hole in, or SEGCAST_NONE */
    bool has_holes;           /* or may have */
    bool stored;              /* in a scene; if not, its parent is not known */
    bool room;                /* it is in the scene's list of rooms */
    sc_prism prism;           /* of its first face */
    double area;              /* of a ring; only for comparing */
    const uint32_t *members;  /* the numbers of stored loose faces, rising */
    sc_outline_index *index;  /* may be NULL */
    sc_survey *survey;        /* may be NULL */
    struct sc_solid_outline *next, **link; /* in the list of rooms or of open outlines */
} sc_solid_outline;

/* A scene's outlines. */
typedef struct sc_solids {
    sc_box_hash closed;
    sc_solid_outline *open;  /* by rising prism */
    sc_solid_outline *rooms; /* those of the closed that are rooms */
    uint32_t room_layers;    /* at least their union */
    bool any_concave;        /* of the static and chunks' rings that there have ever been */
    sc_solid_raster raster;  /* of the static faces as they came */
    bool still_changed;      /* since then */
} sc_solids;

static inline bool sc_is_ring(const sc_solid_outline *outline) {
    return outline->kind <= SC_HOLLOW_RING;
}

/* A face's place among those of a stored outline; their count or more if it is not one. */
uint32_t sc_place_in_outline(const sc_solid_outline *outline, uint32_t number);
void sc_note_layer_set(sc_outline_index *index, uint32_t layers);
/* The outline that has a face of the scene. NULL only for one of no length. */
sc_solid_outline *sc_outline_with(const sc_solids *solids, uint32_t number, sc_line line);

/* A face's line, with solid on its left. */
static inline sc_line sc_face_line(sc_line line, uint32_t flags) {
    return flags & SC_SOLID_BEHIND ? line : sc_reversed(line);
}

static inline int sc_compare_prisms(sc_prism a, sc_prism b) {
    if (a.bottom != b.bottom) {
        return a.bottom < b.bottom ? -1 : 1;
    }
    if (a.top != b.top) {
        return a.top < b.top ? -1 : 1;
    }
    return (a.density > b.density) - (a.density < b.density);
}

#endif
