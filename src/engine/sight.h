/* What the sight kernels work on: a block of targets, and what an observer may see of it. */
#ifndef SEGCAST_ENGINE_SIGHT_H
#define SEGCAST_ENGINE_SIGHT_H

#include "engine/wedge.h"
#include "exact/diameter.h"

enum {
    SC_GROUP = 8, /* consecutive targets whose bits share a byte */
    SC_BLOCK_TARGETS = 4096,
    SC_BLOCK_GROUPS = SC_BLOCK_TARGETS / SC_GROUP,
    SC_CULL_GROUPS = 64 /* in one view cull at most */
};

/* The targets that a batch of observers may reach. A target's index here is its place. The columns
 * are filled up to a whole group. */
typedef struct sc_target_block {
    size_t count;
    float *x, *y;
    uint32_t *agent;
    float *radius;    /* NULL: all are points */
    uint32_t *layers; /* NULL: the observers' masks need no test */
    uint8_t *open;    /* by group: the bits of the targets that are of interest */
    bool is_cropped;  /* all its targets are open, and its columns are filled up to a multiple of 64
                       */
    /* In order of bucket, which is the low bits of the triangle: where each bucket starts. */
    uint32_t *triangle;
    uint16_t *starts;
    uint32_t bucket_mask;
} sc_target_block;

static inline size_t sc_block_groups(const sc_target_block *block) {
    return (block->count + SC_GROUP - 1) / SC_GROUP;
}

enum { SC_CULL_TARGETS = SC_CULL_GROUPS * SC_GROUP, SC_CULL_ROOM = SC_CULL_TARGETS + 2 * SC_PAD };

/* The targets of a block that are in a box, in the same order. */
typedef struct sc_cropped_block {
    SC_ALIGNED float x[SC_CULL_ROOM];
    float y[SC_CULL_ROOM], radius[SC_CULL_ROOM];
    uint32_t agent[SC_CULL_ROOM], layers[SC_CULL_ROOM];
    uint32_t place[SC_CULL_ROOM]; /* in the whole block */
    uint8_t open[SC_CULL_GROUPS];
    sc_target_block targets; /* in those columns */
} sc_cropped_block;

/* Fills in `open` for a block that is not empty. */
static inline void sc_open_targets(const sc_target_block *block) {
    const size_t groups = sc_block_groups(block);
    memset(block->open, UINT8_MAX, groups);
    block->open[groups - 1] = (uint8_t)(UINT8_MAX >> (groups * SC_GROUP - block->count));
}

enum { SC_OCCLUDERS = 384, SC_OCCLUDER_ROOM = SC_OCCLUDERS + SC_PAD };

/* Some thin walls, and the boxes of those that are near an observer. The columns are filled up to a
 * whole group, with walls in no layer. */
typedef struct sc_occluders {
    SC_ALIGNED float low_x[SC_OCCLUDER_ROOM];
    float low_y[SC_OCCLUDER_ROOM], high_x[SC_OCCLUDER_ROOM], high_y[SC_OCCLUDER_ROOM];
    uint32_t layers[SC_OCCLUDER_ROOM], wall[SC_OCCLUDER_ROOM];
    sc_line walls[SC_OCCLUDERS];
    size_t count;
    float overhang;  /* how far beyond an observer's range its targets may be */
    bool are_opaque; /* crossing one that is in the mask hides any target */
} sc_occluders;

/* Their shadows for one observer, as kernel/sight/shadows.h has them. */
typedef struct sc_shadows {
    SC_ALIGNED float area[SC_OCCLUDER_ROOM];
    float ahead_x[SC_OCCLUDER_ROOM], ahead_y[SC_OCCLUDER_ROOM];
    float aside_x[SC_OCCLUDER_ROOM], aside_y[SC_OCCLUDER_ROOM];
    uint32_t wall[SC_OCCLUDER_ROOM];
    size_t count;
    float error;
} sc_shadows;

enum { SC_CIRCLES = 24 };

/* Circles that count for an observer, from its eye. One that holds the eye is infinite. */
typedef struct sc_circles {
    size_t count;
    float x[SC_CIRCLES], y[SC_CIRCLES], radius[SC_CIRCLES];
    uint32_t id[SC_CIRCLES];
} sc_circles;

/* A group's mark has a byte for the targets that may be in one of an observer's wedges, and above
 * it a byte for those whose centres surely are, in one that is not cluttered. Outside
 * the observer's own triangle, a point that has both is surely in range too. */
enum { SC_MARK_CLEAR = 8, SC_MARKS = 16384 /* in all rows together, at most */ };

enum { SC_MARK_ROOM = 448 };

/* Wedges that have entered triangles with targets, and wait to be tested against those. */
typedef struct sc_mark_queue {
    SC_ALIGNED sc_word wedges[SC_WEDGE_COLUMNS][SC_MARK_ROOM];
    uint32_t span[SC_MARK_ROOM]; /* the first place of its next group; above it, its bucket's end */
    size_t count;
} sc_mark_queue;

typedef struct sc_marks {
    const sc_target_block *block;
    sc_walk *walk;
    sc_mark_queue *queue;
    size_t pitch; /* from the marks of one observer of the walk to the next's: a multiple of 32 */
    uint32_t marked[SC_MARKS / 32]; /* the bits of the marks that are not 0 */
    size_t capacity;                /* in all rows together */
    uint16_t *rows;
} sc_marks;

static inline void sc_mark(sc_marks *marks, size_t observer, size_t group, uint32_t bits) {
    const size_t index = observer * marks->pitch + group;
    marks->rows[index] |= (uint16_t)bits;
    marks->marked[index / 32] |= (uint32_t)(bits != 0) << index % 32;
}

/* An observer, and which targets it looks for. */
typedef struct sc_view {
    sc_observer observer;
    uint32_t agent, target_mask;
    uint32_t self; /* the target that is the observer, or SEGCAST_NONE */
    /* Each mutual pair is left to its lower agent: by y, then by x, then by index. */
    bool upward;
    /* With marks: the groups that hold its own triangle, from the first up to the end. */
    uint32_t own_first, own_end;
    float settled; /* targets whose centres are nearer than this may be left out */
} sc_view;

/* The view cull's rule, but for layers. */
static inline bool sc_view_wants(const sc_view *view, const sc_target_block *block, size_t place) {
    const sc_observer *observer = &view->observer;
    const sc_target target = {block->x[place], block->y[place],
                              block->radius ? block->radius[place] : 0};
    const uint32_t agent = block->agent[place];
    bool is_after = target.x != observer->x ? target.x > observer->x : agent > view->agent;
    bool is_above = target.y != observer->y ? target.y > observer->y : is_after;
    return agent != view->self && (is_above || !view->upward) &&
           sc_target_in_view(observer, target);
}

typedef struct sc_places {
    size_t count;
    uint32_t place[SC_CULL_ROOM];
} sc_places;

/* The targets in view. A `clear` one has its centre in the cone; and if there are marks, no static
 * segment hides that.
 */
typedef struct sc_in_sight {
    sc_places clear, unsure;
} sc_in_sight;

/* The byte that holds a target's bit, in a row of 64-bit words. */
static inline size_t sc_byte_of_bit(uint32_t target) {
    return sc_first_byte(1) == 1 ? target / 8 : (target / 8) ^ 7;
}

enum { SC_SQUARE = 512, SC_SQUARE_WORDS = SC_SQUARE / 32 }; /* bits along a square of a matrix */

enum { SC_LISTED_WORDS = 128 }; /* in a row that is listed at most */

struct sc_sight_kernels {
    /* Takes the targets whose centres are in a box, from a place on, until `to` is nearly full.
     * Returns the place to go on from. */
    size_t (*crop)(const sc_target_block *block, size_t place, sc_box box, sc_cropped_block *to);
    /* Walks the wedges, whose context is `marks`, and marks the targets in them. */
    void (*mark)(sc_walk *walk, sc_marks *marks);
    /* Lists the targets in view among some groups: the marked ones; or with no `row` all, and the
     * groups are then consecutive. */
    void (*cull)(const sc_target_block *block, const sc_view *view, const uint16_t *groups,
                 size_t count, const uint16_t *row, sc_in_sight *found);
    /* Keeps the clear targets that no occluder touches the line to. The others are dropped if they
     * are surely hidden, and are otherwise unsure. `shadows` is working memory. */
    void (*shade)(const sc_target_block *block, const sc_view *view, const sc_occluders *walls,
                  sc_shadows *shadows, sc_in_sight *found);
    /* Drops the listed targets that one circle surely hides whole, if no skip option is set. `ids`
     * goes with the list, and both are filled up to a whole group. */
    void (*hide)(const sc_target_block *block, const sc_view *view, const sc_circles *circles,
                 const uint32_t *ids, sc_places *list);
    /* These take a row of 64-bit words. The second lists the values of its set bits, or with NULL
     * `values` their numbers, and may write up to SC_PAD more. */
    size_t (*count_bits)(const unsigned char *row, size_t words);
    size_t (*list_bits)(const unsigned char *row, size_t words, const uint32_t *values,
                        uint32_t *list);
    /* Sets bit (j, i) of one square wherever bit (i, j) of another is set. They may be the same.
     * `work` has a square's bytes. */
    void (*merge_transpose)(const unsigned char *from, unsigned char *to, size_t pitch,
                            uint32_t *work);
};

#endif
