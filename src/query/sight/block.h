/* Blocks of targets, as a job fills them. */
#ifndef SEGCAST_QUERY_SIGHT_BLOCK_H
#define SEGCAST_QUERY_SIGHT_BLOCK_H

#include "query/sight/crowd.h"
#include "query/sight/sight.h"

/* Some observers against some targets. */
typedef struct sc_part {
    const sc_sight *sight;
    const sc_world *walked; /* the query's, or that of its tall walls */
    sc_crowd observers, targets;
    /* By a target's rank: its place in the mesh, or SC_UNLOCATED until some job has looked. NULL if
     * there is only one batch of observers. */
    uint32_t *locations;
    bool is_small; /* its pairs are cast sooner than anything is prepared */
    /* A target, or an observer, may have the id of a static or chunk wall. */
    bool ids_collide, observers_own_walls;
    float overhang;  /* how far beyond an observer's range the points of a body in range may be */
    sc_rise heights; /* from the targets' least to their greatest */
    float spacing;   /* about the distance within which a target has ten others; 0 if unknown */
} sc_part;

#define SC_UNLOCATED SEGCAST_NONE

/* In a location, above its triangle. */
#define SC_ON_EDGE 0x80000000U
#define SC_ON_WALL 0x40000000U

/* The locations of some agents of one of a part's crowds, by rank. */
void sc_locate_agents(const sc_part *part, const sc_crowd *crowd, const uint32_t *ranks,
                      size_t count, uint32_t *locations);

enum { SC_BUCKETS = 8192, SC_ID_BUCKETS = 2048, SC_NO_PLACE = 0xFFFF };

/* A body, or a point on a wall or a vertex, has further entries in the other triangles that it
 * touches. Those are not open. */
typedef struct sc_sight_block {
    sc_target_block targets; /* first, so that a pointer to it leads to the whole */
    size_t capacity;
    sc_box box; /* round all their points */

    bool trusts_mesh;  /* it has all walls, and no round contact can escape its clutter flags */
    uint8_t *unplaced; /* by group: the bits of the targets that wedges cannot decide */
    size_t unplaced_count;
    uint16_t *unplaced_groups; /* those that have any */
    bool on_edges;             /* some target is on an edge of the mesh */
    bool has_others;           /* some target has further entries; if not, `primary` is unset */
    uint16_t *primary;         /* by place: that of the target's open entry */
    uint8_t *on_wall; /* by group: the bits of those on a wall or a vertex, which are never clear */
    /* If ids collide: chains of the places whose ids hash alike. */
    uint16_t *first_with_id, *next_with_id;
    sc_column ids; /* the caller's */
} sc_sight_block;

/* A block with more than the plain columns has half the targets, and twice the bytes for each at
 * most. */
#define SC_BLOCK_BYTES(targets, buckets)                                                           \
    ((size_t)(targets)*18 + ((size_t)(buckets) + 1) * sizeof(uint16_t) +                           \
     5 * (size_t)SC_BLOCK_GROUPS + 16 * (size_t)SC_CACHE_LINE)

/* Lays out an empty block. Returns where the memory starts that only a located block uses. */
void *sc_block_take(sc_sight_block *block, const sc_part *part, sc_arena *memory);

/* What a batch's wedges come to has bits by the low bits of its number. */
enum { SC_REACHED_TRIANGLES = 1 << 18, SC_FOLDED_TRIANGLES = 1 << 15, SC_REACHED_LEAVES = 1 << 13 };

static inline void sc_set_bit(uint32_t *bits, size_t index) {
    bits[index / 32] |= 1U << index % 32;
}

/* Where the targets are that a batch may see. */
typedef struct sc_reach {
    sc_box box;
    uint32_t target_mask;
    /* If not NULL: the bits of the mesh's triangles, and of the crowd's leaves. */
    const uint32_t *triangles, *leaves;
    uint32_t triangle_mask;
} sc_reach;

/* Lists up to `most` ranks, from *next on, of the targets of interest that may be in reach. Moves
 * *next on, and returns their number. */
size_t sc_gather_targets(const sc_part *part, const sc_reach *reach, size_t *next, uint32_t *ranks,
                         size_t most);

/* Fills a block's columns from the caller's, with all its targets open. With no `ranks`, it takes
 * the agents that it has. */
void sc_block_load(sc_sight_block *block, const sc_part *part, const uint32_t *ranks, size_t count);
/* A box round all the points of a block's targets. */
sc_box sc_block_box(const sc_target_block *targets, float overhang);

#define SC_LOCATE_BYTES ((size_t)SC_BLOCK_TARGETS * (sizeof(uint32_t) + sizeof(uint16_t)))

/* Loads a block again in order of triangle. `ranks` are those that it was loaded with. Returns
 * false, and leaves it as it was, if fewer targets would do better because their entries do not
 * fit. */
bool sc_block_locate(sc_sight_block *block, const sc_part *part, const uint32_t *ranks,
                     sc_arena memory);

static inline size_t sc_id_bucket(uint32_t id) {
    return id * 0x9E3779B1U / (UINT32_MAX / SC_ID_BUCKETS + 1);
}

#endif
