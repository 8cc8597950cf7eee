/* An outline is the lower envelope of edges round an eye: the nearest in every direction, and of
 * equally near ones the winner of exact/tie.h. It is exact, so the order in which edges are added,
 * and adding one twice, change nothing. Polygons are traced from it, and fog finds in it the walls
 * that are seen.
 *
 * Its room is fixed. When that runs out it gives up its last directions, which are then left to
 * another part. */
#ifndef SEGCAST_QUERY_VIEW_OUTLINE_OUTLINE_H
#define SEGCAST_QUERY_VIEW_OUTLINE_OUTLINE_H

#include "query/view/outline/edge.h"

enum {
    SC_OUTLINE_PIECES = 384,
    SC_CHAIN_PIECES = 32,
    /* Merging two lists cuts each stretch between their headings in two at most. */
    SC_OUTLINE_ROOM = 2 * (SC_OUTLINE_PIECES + SC_CHAIN_PIECES) + 4
};

typedef struct sc_outline {
    const sc_world *world;
    sc_point eye;
    size_t count;
    sc_piece pieces[SC_OUTLINE_ROOM]; /* of pieces[count], only `from` is set: the end */
    sc_piece merged[SC_OUTLINE_ROOM];
} sc_outline;

#define SC_OPEN_EDGE ((sc_edge){SEGCAST_NONE, SC_EDGE_OPEN, {0, 0, 0, 0}})

static inline sc_heading sc_outline_end(const sc_outline *outline) {
    return outline->pieces[outline->count].from;
}

static inline void sc_outline_close(sc_outline *outline, size_t count, sc_heading end) {
    outline->count = count;
    outline->pieces[count].from = end;
    outline->pieces[count].at_crossing = false;
}

/* Adds up to SC_CHAIN_PIECES edges, each of which ends where the next starts. `chain` has one more
 * piece, for the last one's end, and is overwritten. */
void sc_outline_add(sc_outline *outline, sc_piece *chain, size_t count);
void sc_outline_add_edge(sc_outline *outline, sc_edge edge);
/* Closes the open directions by a box that is strictly round the eye and all edges. Nothing can be
 * added afterwards. */
void sc_outline_enclose(sc_outline *outline, sc_box box);

/* Lists the pieces that hold a direction, their borders included, and returns how many. */
size_t sc_outline_pieces_toward(const sc_outline *outline, sc_line way, const sc_piece *found[2]);

/* Whether surely nothing in a box could change the outline. The box is given from the eye. */
bool sc_outline_hides(const sc_outline *outline, sc_offset low, sc_offset high);

/* The offset of a box's nearest point. */
static inline sc_offset sc_nearest_in_box(sc_offset low, sc_offset high) {
    return (sc_offset){sc_maxd(low.x, sc_mind(high.x, 0)), sc_maxd(low.y, sc_mind(high.y, 0))};
}

#endif
