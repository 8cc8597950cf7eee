/* Putting segments on edges, once their ends are vertices, and taking them off. */
#include "index/mesh/steps.h"

enum { SHORT_TRACE = 48, LOW_DEGREE = 16 }; /* in triangles */

/* A trace lists a segment's pieces, each from one vertex to the next. A piece is an edge that it
 * runs along, or a path as sc_carve_wall takes it, with this bit on its last entry. */
#define LAST_OF_PIECE 0x80000000U

typedef enum outcome { DONE, REFUSED, NO_MEMORY } outcome;

typedef struct trace {
    sc_point from, to;
    uint32_t corner; /* at the vertex that it has come to */
    int64_t steps_left;
} trace;

static bool is_full(const sc_mesher *mesher, uint32_t edge) {
    uint32_t walls = sc_walls_along(mesher, edge), count = 0;
    for (uint32_t segment; sc_next_wall(&mesher->mesh, &walls, &segment);) {
        count++;
    }
    return count == SC_MOST_WALLS;
}

static int side_of(const sc_mesher *mesher, const trace *way, uint32_t corner) {
    return sc_orientation(way->from, sc_vertex_at(mesher, corner), way->to);
}

/* Crosses triangles from the corner to the next vertex on the way. */
static outcome trace_across(sc_mesher *mesher, trace *way) {
    uint32_t link = sc_link_across(mesher, way->corner);
    for (;;) {
        if (link & SC_LINK_WALL || --way->steps_left < 0) {
            return REFUSED;
        }
        if (!sc_push_word(mesher, SC_ENTRIES, way->corner)) {
            return NO_MEMORY;
        }
        way->corner = link & SC_LINK_ENTRY;
        int side = side_of(mesher, way, way->corner);
        if (side == 0) {
            return sc_push_word(mesher, SC_ENTRIES, way->corner | LAST_OF_PIECE) ? DONE : NO_MEMORY;
        }
        const sc_mesh_corner *far = sc_corner_at(mesher, way->corner);
        link = side > 0 ? far->left : far->right;
    }
}

static outcome trace_piece(sc_mesher *mesher, trace *way) {
    /* Turn until the goal is left of the corner's first edge, or along it, and right of the other.
     */
    int first = side_of(mesher, way, sc_next_entry(way->corner));
    for (;;) {
        if (--way->steps_left < 0) {
            return REFUSED;
        }
        int second = side_of(mesher, way, sc_previous_entry(way->corner));
        if (first >= 0 && second < 0) {
            break;
        }
        first = second;
        way->corner = sc_rotate(mesher, way->corner);
    }
    if (first > 0) {
        return trace_across(mesher, way);
    }
    uint32_t edge = sc_previous_entry(way->corner);
    if (is_full(mesher, edge)) {
        return REFUSED;
    }
    way->corner = sc_next_entry(way->corner);
    return sc_push_word(mesher, SC_ENTRIES, edge | LAST_OF_PIECE) ? DONE : NO_MEMORY;
}

static bool add_to_edge(sc_mesher *mesher, uint32_t edge, uint32_t segment) {
    uint32_t walls = sc_walls_along(mesher, edge);
    if (!sc_reserve_log(mesher, 2) || !sc_prepend_wall(mesher, segment, &walls)) {
        return false;
    }
    sc_join_edges(mesher, edge, sc_link_across(mesher, edge) & SC_LINK_ENTRY, walls);
    return true;
}

/* No two pieces share a triangle that either crosses, so one leaves the others' entries alone. */
static bool insert_pieces(sc_mesher *mesher, uint32_t segment) {
    uint32_t *path = mesher->arrays[SC_ENTRIES].items;
    for (size_t first = 0, i = 0; i < mesher->arrays[SC_ENTRIES].count; i++) {
        if (path[i] & LAST_OF_PIECE) {
            path[i] &= ~LAST_OF_PIECE;
            if (!(i == first ? add_to_edge(mesher, path[i], segment)
                             : sc_carve_wall(mesher, path + first, i + 1 - first, segment))) {
                return false;
            }
            first = i + 1;
        }
    }
    return sc_flip_suspects(mesher);
}

/* Inserts a segment from the corner at one of its ends, or changes nothing. */
static outcome insert_wall(sc_mesher *mesher, uint32_t segment, uint32_t corner, int64_t steps) {
    sc_line line = sc_line_of(mesher, segment);
    trace way = {sc_vertex_at(mesher, corner), sc_line_end(line), corner, steps};
    if (sc_same_point(way.from, way.to)) {
        way.to = sc_line_start(line);
    }
    /* Most walls are edges already, and can be found with no side test. */
    for (size_t i = 0; i < LOW_DEGREE; i++) {
        if (sc_same_point(sc_vertex_at(mesher, sc_next_entry(way.corner)), way.to)) {
            uint32_t edge = sc_previous_entry(way.corner);
            if (is_full(mesher, edge)) {
                return REFUSED;
            }
            return add_to_edge(mesher, edge, segment) ? DONE : NO_MEMORY;
        }
        way.corner = sc_rotate(mesher, way.corner);
        if (way.corner == corner) {
            break;
        }
    }
    mesher->arrays[SC_ENTRIES].count = 0;
    outcome result = DONE;
    while (result == DONE && !sc_same_point(sc_vertex_at(mesher, way.corner), way.to)) {
        result = trace_piece(mesher, &way);
    }
    mesher->effort -= steps - way.steps_left;
    return result == DONE && !insert_pieces(mesher, segment) ? NO_MEMORY : result;
}

/* The corner at a vertex. `known` is tried first. */
static uint32_t corner_for(sc_mesher *mesher, sc_point vertex, uint32_t known) {
    return sc_same_point(sc_vertex_at(mesher, known), vertex)
               ? known
               : sc_spot_corner(sc_seek(mesher, vertex));
}

bool sc_insert_short_walls(sc_mesher *mesher) {
    const sc_end *ends = mesher->arrays[SC_NEW_ENDS].items;
    uint32_t corner = 4 * mesher->tally.cursor;
    for (size_t i = 0; i < mesher->arrays[SC_NEW_ENDS].count; i++) {
        if (sc_is_loose(mesher, ends[i].segment)) {
            corner = corner_for(mesher, ends[i].at, corner);
            outcome result = insert_wall(mesher, ends[i].segment, corner, SHORT_TRACE);
            if (result == NO_MEMORY) {
                return false;
            }
            sc_flag_loose(mesher, ends[i].segment, result == REFUSED);
        }
    }
    return true;
}

/* Walks across long walls are slow, so the ends are all found first, and then followed. */
static bool anchor_ends(sc_mesher *mesher, const uint32_t *segments, size_t count) {
    mesher->arrays[SC_NEW_ENDS].count = 0;
    for (size_t i = 0; i < count; i++) {
        if (sc_radius_of(mesher, segments[i]) == 0 &&
            !sc_push_ends(mesher, SC_NEW_ENDS, sc_line_of(mesher, segments[i]), segments[i])) {
            return false;
        }
    }
    if (!sc_sort_ends(mesher, SC_NEW_ENDS)) {
        return false;
    }
    const sc_end *ends = mesher->arrays[SC_NEW_ENDS].items;
    uint32_t corner = 4 * mesher->tally.cursor;
    for (size_t i = 0; i < mesher->arrays[SC_NEW_ENDS].count; i++) {
        corner = corner_for(mesher, ends[i].at, corner);
        sc_find_pin(mesher, ends[i].at)->corner = corner;
    }
    mesher->anchored = true;
    return true;
}

/* A corner at the end that has fewer triangles round it. */
static uint32_t quieter_end(const sc_mesher *mesher, sc_line line) {
    uint32_t start = sc_find_pin(mesher, sc_line_start(line))->corner, round_start = start;
    uint32_t end = sc_find_pin(mesher, sc_line_end(line))->corner, round_end = end;
    do {
        round_start = sc_rotate(mesher, round_start);
        round_end = sc_rotate(mesher, round_end);
    } while (round_start != start && round_end != end);
    return round_start == start ? start : end;
}

static outcome insert_loose_wall(sc_mesher *mesher, uint32_t segment) {
    if (sc_radius_of(mesher, segment) != 0 || mesher->effort <= 0) {
        return REFUSED;
    }
    sc_line line = sc_line_of(mesher, segment);
    outcome result = insert_wall(mesher, segment, quieter_end(mesher, line), mesher->effort);
    return result == DONE && !sc_pin_ends(mesher, line, -1) ? NO_MEMORY : result;
}

/* In random order, long walls cross few edges on average (Shewchuk and Brown, 2015). */
bool sc_insert_loose_walls(sc_mesher *mesher, size_t which, size_t *inserted) {
    uint32_t *segments = mesher->arrays[which].items;
    size_t count = mesher->arrays[which].count;
    outcome result = anchor_ends(mesher, segments, count) ? DONE : NO_MEMORY;
    *inserted = 0;
    for (size_t i = 0; i < count && result != NO_MEMORY; i++) {
        size_t chosen = i + sc_scramble((uint32_t)i + 1) % (count - i);
        uint32_t segment = segments[chosen];
        segments[chosen] = segments[i];
        segments[i] = segment;
        result = insert_loose_wall(mesher, segment);
        if (result == DONE) {
            segments[i] = segments[*inserted];
            segments[(*inserted)++] = segment;
        }
    }
    mesher->anchored = false;
    return result != NO_MEMORY;
}

/* Strips the first edge of a corner. If a segment goes on past it, the far corner is queued. */
static bool strip_edge(sc_mesher *mesher, const sc_set *old, uint32_t corner) {
    uint32_t edge = sc_previous_entry(corner), before = sc_walls_along(mesher, edge);
    uint32_t kept[SC_MOST_WALLS], kept_count = 0;
    sc_point far = sc_vertex_at(mesher, sc_next_entry(corner));
    bool changes = false, goes_on = false;
    for (uint32_t walls = before, segment; sc_next_wall(&mesher->mesh, &walls, &segment);) {
        if (segment - old->first < old->count) {
            changes = true;
            goes_on |= !sc_ends_at(old->lines[segment - old->first], far);
        } else {
            kept[kept_count++] = segment;
        }
    }
    if (!changes) {
        return true;
    }
    uint32_t after = SEGCAST_NONE;
    while (kept_count > 0) {
        if (!sc_prepend_wall(mesher, kept[--kept_count], &after)) {
            return false;
        }
    }
    if (!sc_reserve_log(mesher, 2) || !sc_drop_walls(mesher, before)) {
        return false;
    }
    sc_join_edges(mesher, edge, sc_link_across(mesher, edge) & SC_LINK_ENTRY, after);
    return !goes_on ||
           (sc_push_word(mesher, SC_ENTRIES, sc_next_entry(corner)) &&
            sc_push_ends(mesher, SC_OLD_ENDS, (sc_line){far.x, far.y, far.x, far.y}, SEGCAST_NONE));
}

static bool strip_from(sc_mesher *mesher, const sc_set *old, uint32_t corner) {
    sc_array *queue = &mesher->arrays[SC_ENTRIES];
    for (queue->count = 0;; corner = sc_array_word(mesher, SC_ENTRIES, --queue->count)) {
        uint32_t at = corner;
        do {
            if (sc_corner_at(mesher, at)->left & SC_LINK_WALL && !strip_edge(mesher, old, at)) {
                return false;
            }
            at = sc_rotate(mesher, at);
        } while (at != corner);
        if (queue->count == 0) {
            return true;
        }
    }
}

bool sc_remove_walls(sc_mesher *mesher, const sc_set *old) {
    for (size_t i = 0, count = mesher->arrays[SC_OLD_ENDS].count; i < count; i++) {
        const sc_end *ends = mesher->arrays[SC_OLD_ENDS].items;
        if (!sc_end_repeats(ends, i) &&
            !strip_from(mesher, old, sc_spot_corner(sc_seek(mesher, ends[i].at)))) {
            return false;
        }
    }
    return true;
}
