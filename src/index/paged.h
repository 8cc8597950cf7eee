/* A paged grid can be edited in place. To a query it is a grid like any other.
 *
 * Its regions are pages: squares of a fixed size, each with a run of blocks of its own. Adding
 * segments builds the pages that they touch again. Removing them turns their lanes into spare ones.
 * To follow the segments, the frame grows and shrinks by whole pages, which moves every packed
 * position by whole steps: pages are then copied, not built.
 *
 *   paged_frame.c   where the frame lies
 *   paged.c         the memory, and copying pages
 *   paged_insert.c  adding
 *   paged_erase.c   removing */
#ifndef SEGCAST_INDEX_PAGED_H
#define SEGCAST_INDEX_PAGED_H

#include "index/builder.h"

enum {
    /* Cells across a page. Smaller ones make edits quicker, and cut more leaves. */
    SC_PAGE = 24,
    SC_PAGE_CELLS = SC_PAGE * SC_PAGE,
    SC_PAGE_TABLE = (SC_PAGE + 1) * (SC_PAGE + 1),
    SC_REUSED_RUN = 32 /* longer runs of blocks lie idle until the grid is next copied */
};

typedef struct sc_page {
    sc_range blocks;
    uint32_t item_count; /* its lanes name so many segments, or else `spare` alone */
} sc_page;

typedef struct sc_pages {
    double cell;
    size_t item_count;
    uint32_t spare; /* one of the grid's segments, for empty pages and unused blocks to name */
    uint32_t used_blocks; /* those from here on have never been used */
    /* Lists of unused runs, by length less one. A first block's `normal[0]` leads to the next. */
    uint32_t unused[SC_REUSED_RUN];
    sc_page page[]; /* by rows */
} sc_pages;

static inline uint32_t sc_page_count(const sc_grid *grid) {
    return grid->width / SC_PAGE * (grid->height / SC_PAGE);
}

/* The page that holds the low corner of some cells. */
static inline sc_page *sc_page_at(const sc_node *node, sc_cells cells) {
    return &node->pages->page[cells.low_y / SC_PAGE * (node->grid.width / SC_PAGE) +
                              cells.low_x / SC_PAGE];
}

/* The whole pages near a box, or failing that the nearest. */
sc_regions sc_pages_near(const sc_grid *grid, sc_box box);

/* Frames a box with whole pages, and rounds *cell up to suit. False if that takes too many. */
bool sc_paged_frame(sc_grid *grid, sc_box box, double *cell);
/* Moves a copy of a grid's frame to hold its segments and a box. Returns the new corner, in the old
 * frame's cells. */
sc_cells sc_paged_move_frame(sc_grid *grid, const sc_node *old, const sc_set *set, sc_box box);
/* Allocates and fills a grid that the builder has planned. */
bool sc_paged_build(sc_node *node, const sc_builder *builder, const sc_group *group, double cell,
                    sc_memory *memory);

/* Whether a group is of a size and in a place that the grid could take. */
bool sc_paged_may_take(const sc_node *node, const sc_group *group);
/* Copies the grid, if it must, to one that frames such a group and has `blocks` blocks never used.
 * That changes no answer. Rarely, rounding keeps the frame where it is. False if memory ran out. */
bool sc_paged_reserve(sc_node *node, const sc_set *set, const sc_group *group, size_t blocks,
                      sc_memory *memory);
uint32_t sc_paged_take_blocks(const sc_node *node, uint32_t count);
void sc_paged_return_blocks(const sc_node *node, sc_range run);
/* Makes a page, whose blocks have been returned, one empty leaf. */
void sc_paged_clear_page(const sc_node *node, sc_cells cells);

/* Returns how many segments a page has outside `except`, and lists them if `members` is given. */
uint32_t sc_page_members(const sc_grid *grid, const sc_page *page, const sc_set *set,
                         sc_range except, uint32_t *members);

/* The pages that adding a group will build, ready to be written. */
typedef struct sc_insertion {
    sc_builder builder;
    sc_regions window;
    void *work;
} sc_insertion;

typedef enum sc_fit { SC_FITS, SC_MISFIT, SC_OUT_OF_MEMORY } sc_fit;

/* Does all that can fail in adding a group that the grid may take. The pages will lack the segments
 * of `removed`. Whatever the result, the insertion must be released. */
sc_fit sc_paged_prepare(sc_node *node, const sc_set *set, const sc_group *group, sc_range removed,
                        sc_memory *memory, sc_insertion *insertion);
void sc_paged_commit(const sc_node *node, const sc_insertion *insertion);
void sc_insertion_release(sc_insertion *insertion, sc_memory *memory);

/* Removes those of a range of segments, all within `box`, that the grid has. If that leaves it with
 * no items, it must be released. */
void sc_paged_erase(const sc_node *node, const sc_set *set, sc_range removed, sc_box box);

#endif
