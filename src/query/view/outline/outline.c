#include "query/view/outline/outline.h"

#include "exact/tie.h"

/* Negative if a piece of the outline starts before a heading. Near a crossing, the edge that is
 * nearer tells on which side of it a direction lies. */
SC_INLINE int start_order(sc_point eye, const sc_piece *piece, const sc_heading *heading) {
    float gap = piece->from.angle - heading->angle;
    if (fabsf(gap) > SC_ANGLE_ERROR) {
        return gap < 0 ? -1 : 1;
    }
    return piece->at_crossing ? sc_depth_order(eye, &piece->edge, &piece[-1].edge, heading->line)
                              : sc_cross_sign(heading->line, piece->from.line);
}

/* A piece that starts at or before an angle, and is the last to do so but for rounding. */
SC_INLINE const sc_piece *search(const sc_outline *outline, float angle) {
    const sc_piece *piece = outline->pieces;
    for (size_t left = outline->count; left > 1; left -= left / 2) {
        piece = piece[left / 2].from.angle <= angle ? piece + left / 2 : piece;
    }
    return piece;
}

/* The index of the piece that holds a heading within the outline. */
static size_t locate(const sc_outline *outline, const sc_heading *heading) {
    const sc_piece *piece = search(outline, heading->angle - 2 * SC_ANGLE_ERROR);
    while (piece + 1 < outline->pieces + outline->count &&
           start_order(outline->eye, piece + 1, heading) <= 0) {
        piece++;
    }
    return (size_t)(piece - outline->pieces);
}

size_t sc_outline_pieces_toward(const sc_outline *outline, sc_line way, const sc_piece *found[2]) {
    const sc_piece *const pieces = outline->pieces, *const end = pieces + outline->count;
    const sc_heading heading = sc_heading_of(way);
    size_t count = 0;
    if (sc_heading_order(&heading, &pieces->from) >= 0 &&
        sc_heading_order(&heading, &end->from) <= 0) {
        const sc_piece *piece = found[count++] = pieces + locate(outline, &heading);
        if (piece > pieces && start_order(outline->eye, piece, &heading) == 0) {
            found[count++] = piece - 1;
        }
    }
    if (sc_heading_order(&heading, &SC_FIRST_HEADING) == 0 &&
        sc_heading_order(&end->from, &SC_LAST_HEADING) == 0) {
        found[count++] = end - 1;
    }
    return count;
}

/* Gives up the later pieces. A part must start at an exact heading, which a crossing is not. */
static void shorten(sc_outline *outline) {
    sc_piece *pieces = outline->pieces;
    const size_t middle = SC_OUTLINE_PIECES * 3 / 4;
    for (size_t i = middle; i > 0; i--) {
        if (!pieces[i].at_crossing) {
            outline->count = i;
            return;
        }
    }
    const sc_heading end = pieces[middle / 2].from;
    if (start_order(outline->eye, &pieces[0], &end) < 0 &&
        start_order(outline->eye, &pieces[middle], &end) > 0) {
        size_t last = locate(outline, &end);
        sc_outline_close(outline, last + (start_order(outline->eye, &pieces[last], &end) < 0), end);
        return;
    }
    /* Over a hundred crossings lie within 2^-37 of one direction, too close to be placed, so their
     * edges are left out. They are a convex chain, and those on either side cross there too. */
    size_t first = start_order(outline->eye, &pieces[0], &end) < 0 ? middle / 2 : 1;
    outline->count -= middle / 2 - 1;
    memmove(pieces + first, pieces + first + middle / 2 - 1,
            (outline->count + 1 - first) * sizeof *pieces);
}

typedef struct merge {
    const sc_world *world;
    sc_point eye;
    sc_piece *next; /* in the outline's `merged` */
    const sc_edge *last;
    bool changed;
} merge;

SC_INLINE void put(merge *out, const sc_piece *start, const sc_edge *edge) {
    if (edge != out->last) {
        *out->next++ = (sc_piece){start->from, start->at_crossing, *edge};
        out->last = edge;
    }
}

/* `near` is an angle less than half a turn before the crossing. */
static sc_piece piece_at_crossing(sc_point eye, const sc_edge *before, const sc_edge *after,
                                  float near) {
    sc_offset place = sc_edge_crossing(eye, before, after);
    const double size = sc_larger_axis(place.x, place.y), x = place.x / size, y = place.y / size;
    /* The two ends of the line hold 48 bits of the direction between them. */
    const float high_x = sc_narrow(x), high_y = sc_narrow(y);
    sc_heading from =
        sc_heading_of((sc_line){sc_narrow(high_x - x), sc_narrow(high_y - y), high_x, high_y});
    if (from.angle > near + 3) {
        from = SC_FIRST_HEADING;
    } else if (from.angle < near - 1) {
        from = SC_LAST_HEADING;
    }
    return (sc_piece){from, true, *after};
}

/* Negative if `edge` is nearer than `old` where a piece starts. */
SC_INLINE int depth_at(sc_point eye, const sc_edge *edge, const sc_edge *old,
                       const sc_piece *place) {
    return SC_RARELY(place->at_crossing)
               ? sc_order_at_crossing(eye, edge, &place[-1].edge, &place->edge)
               : sc_depth_order(eye, edge, old, place->from.line);
}

/* For two edges that lie on each other. */
static SC_NOINLINE bool wins_tie(const sc_world *world, const sc_edge *edge, const sc_edge *old) {
    if (!sc_is_in_chunk(edge->number) || !sc_is_in_chunk(old->number)) {
        return edge->number < old->number;
    }
    const sc_segment first = sc_world_segment(world, edge->number),
                     second = sc_world_segment(world, old->number);
    return sc_break_tie(&first, &second) < 0;
}

/* For two edges that do not both have a depth. Between two that have none, any fixed order will do.
 */
static bool takes_over(const sc_edge *edge, const sc_edge *old) {
    if (old->kind == SC_EDGE_OPEN || sc_has_depth(old)) {
        return true;
    }
    if (sc_has_depth(edge) || edge->kind != old->kind) {
        return edge->kind > old->kind;
    }
    return sc_compare_contents(&(sc_segment){.line = edge->line},
                               &(sc_segment){.line = old->line}) < 0;
}

enum { UNKNOWN = 2 };

/* Merges one edge of each list, from the start of one piece to that of another. `order` is their
 * depth_at the first, if known. Returns it at the second. */
SC_INLINE int merge_stretch(merge *out, const sc_edge *edge, const sc_edge *old,
                            const sc_piece *from, const sc_piece *to, int order) {
    bool wins;
    int last_order = UNKNOWN;
    if (sc_has_depth(edge) && sc_has_depth(old)) {
        order = order == UNKNOWN ? depth_at(out->eye, edge, old, from) : order;
        last_order = depth_at(out->eye, edge, old, to);
        if (SC_RARELY(order * last_order < 0)) {
            const sc_edge *before = order < 0 ? edge : old, *after = order < 0 ? old : edge;
            put(out, from, before);
            *out->next++ = piece_at_crossing(out->eye, before, after, from->from.angle);
            out->last = after;
            out->changed = true;
            return last_order;
        }
        wins = order + last_order == 0 ? wins_tie(out->world, edge, old) : order + last_order < 0;
    } else {
        wins = takes_over(edge, old);
    }
    put(out, from, wins ? edge : old);
    out->changed |= wins;
    return last_order;
}

/* Puts the merged pieces in the place of those from `first` up to `end`. */
static void splice(sc_outline *outline, size_t first, size_t end, size_t count) {
    sc_piece *pieces = outline->pieces;
    memmove(pieces + first + count, pieces + end, (outline->count + 1 - end) * sizeof *pieces);
    memcpy(pieces + first, outline->merged, count * sizeof *pieces);
    outline->count = outline->count + count - (end - first);
    while (SC_RARELY(outline->count > SC_OUTLINE_PIECES)) {
        shorten(outline);
    }
}

/* For a chain that does not cross the x axis. */
static void merge_chain(sc_outline *outline, const sc_piece *link, const sc_piece *chain_end) {
    const sc_piece *const pieces = outline->pieces, *const end = pieces + outline->count;
    while (link < chain_end && sc_heading_order(&link[1].from, &pieces->from) <= 0) {
        link++;
    }
    if (link == chain_end || sc_heading_order(&link->from, &end->from) >= 0) {
        return;
    }
    const sc_piece *from = sc_heading_order(&link->from, &pieces->from) < 0 ? pieces : link;
    const size_t first = locate(outline, &from->from);
    const sc_piece *piece = pieces + first;
    merge out = {outline->world, outline->eye, outline->merged, NULL, false};
    if (start_order(out.eye, piece, &from->from) < 0) {
        put(&out, piece, &piece->edge);
    }
    for (int depth = UNKNOWN; piece < end && link < chain_end;) {
        int order = start_order(out.eye, piece + 1, &link[1].from);
        const sc_piece *to = order < 0 ? piece + 1 : link + 1;
        depth = merge_stretch(&out, &link->edge, &piece->edge, from, to, depth);
        depth = order > 0 || (order < 0 && to->at_crossing) ? depth : UNKNOWN;
        piece += order <= 0;
        link += order >= 0;
        from = to;
    }
    if (!out.changed) {
        return;
    }
    if (piece < end) {
        put(&out, from, &piece->edge);
        piece++;
    }
    splice(outline, first, (size_t)(piece - pieces), (size_t)(out.next - outline->merged));
}

void sc_outline_add(sc_outline *outline, sc_piece *chain, size_t count) {
    size_t first = 0;
    for (size_t i = 0; i < count; i++) {
        if (SC_RARELY(sc_heading_order(&chain[i].from, &chain[i + 1].from) > 0)) {
            const sc_heading next = chain[i + 1].from;
            chain[i + 1].from = SC_LAST_HEADING;
            merge_chain(outline, chain, chain + i + 1);
            chain[i + 1].from = next;
            chain[i].from = SC_FIRST_HEADING;
            first = i;
            break;
        }
    }
    merge_chain(outline, chain + first, chain + count);
}

void sc_outline_add_edge(sc_outline *outline, sc_edge edge) {
    sc_piece chain[2] = {{sc_heading_of(sc_edge_start(outline->eye, &edge)), false, edge},
                         {sc_heading_of(sc_edge_end(outline->eye, &edge)), false, edge}};
    sc_outline_add(outline, chain, 1);
}

void sc_outline_enclose(sc_outline *outline, sc_box box) {
    const sc_point eye = outline->eye;
    const float x[6] = {box.high_x, box.high_x, box.low_x, box.low_x, box.high_x, box.high_x};
    const float y[6] = {box.low_y, box.high_y, box.high_y, box.low_y, box.low_y, box.high_y};
    size_t side = 0;
    sc_heading corner = sc_heading_of((sc_line){eye.x, eye.y, x[1], y[1]});
    for (sc_piece *piece = outline->pieces; piece < outline->pieces + outline->count; piece++) {
        if (piece->edge.kind != SC_EDGE_OPEN) {
            continue;
        }
        while (side < 4 && sc_heading_order(&corner, &piece->from) <= 0) {
            side++;
            corner = sc_heading_of((sc_line){eye.x, eye.y, x[side + 1], y[side + 1]});
        }
        if (side < 4 && sc_heading_order(&corner, &piece[1].from) < 0) {
            const size_t later = outline->count++ - (size_t)(piece - outline->pieces);
            memmove(piece + 2, piece + 1, later * sizeof *piece);
            piece[1] = (sc_piece){corner, false, SC_OPEN_EDGE};
        }
        piece->edge =
            (sc_edge){SEGCAST_NONE, SC_EDGE_WALL, {x[side], y[side], x[side + 1], y[side + 1]}};
    }
}

/* The box is hidden if it lies beyond the edge's line, or beyond both its ends. */
SC_INLINE bool edge_hides(sc_point eye, const sc_edge *edge, sc_offset low, sc_offset high,
                          double near2) {
    if (!sc_has_depth(edge)) {
        return edge->kind != SC_EDGE_OPEN;
    }
    const sc_plane plane = sc_plane_of(eye, edge);
    const sc_offset s = plane.along;
    double least = sc_mind(low.x * s.y, high.x * s.y) - sc_maxd(low.y * s.x, high.y * s.x);
    if (least > plane.c + plane.c_size * 0x1p-48) {
        return true;
    }
    sc_offset a = sc_direction(sc_edge_start(eye, edge)), b = sc_direction(sc_edge_end(eye, edge));
    return near2 > sc_maxd(sc_offset_dot(a, a), sc_offset_dot(b, b));
}

static bool hides_between(const sc_outline *outline, float from, float to, sc_offset low,
                          sc_offset high, double near2) {
    const sc_piece *const end = outline->pieces + outline->count;
    from -= 2 * SC_ANGLE_ERROR;
    to += 2 * SC_ANGLE_ERROR;
    if (from > end->from.angle) {
        return true;
    }
    for (const sc_piece *piece = search(outline, from); piece < end && piece->from.angle <= to;
         piece++) {
        if (!edge_hides(outline->eye, &piece->edge, low, high, near2)) {
            return false;
        }
    }
    return true;
}

bool sc_outline_hides(const sc_outline *outline, sc_offset low, sc_offset high) {
    /* The margin is above the rounding of a chord's ends, and of all the arithmetic here. */
    const double margin =
        sc_maxd(sc_maxd(-low.x, high.x), sc_maxd(-low.y, high.y)) * 0x1p-20 + 0x1p-124;
    low = (sc_offset){low.x - margin, low.y - margin};
    high = (sc_offset){high.x + margin, high.y + margin};
    const sc_offset near = sc_nearest_in_box(low, high);
    const double near2 = sc_offset_dot(near, near);
    if (near2 == 0) {
        return false;
    }
    /* The corners of its silhouette. */
    sc_offset right = near, left = near;
    if (near.y != 0) {
        right.x = near.y > 0 ? high.x : low.x;
        left.x = near.y > 0 ? low.x : high.x;
    }
    if (near.x != 0) {
        right.y = near.x > 0 ? low.y : high.y;
        left.y = near.x > 0 ? high.y : low.y;
    }
    const float from = sc_angle_of(right), to = sc_angle_of(left);
    if (from > to + 1) {
        return hides_between(outline, from, 4, low, high, near2) &&
               hides_between(outline, 0, to, low, high, near2);
    }
    return hides_between(outline, from, to, low, high, near2);
}
