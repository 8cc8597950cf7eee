/* Marks: each triangle lists the loose segments that may touch it. An edit takes the marks of the
 * triangles that it changes, and so learns which segments to mark again. */
#include "exact/thin.h"
#include "index/mesh/steps.h"

enum { LEAST_MARGIN = -160, PATH_OVER_MARGIN = 44 }; /* exponents */

/* The round formula's distances are good to 2^-48 of those between the four ends. A margin of 2^-22
 * of the coordinates and 2^-10 of the radius covers the segment's share of that many times over,
 * and the share of a path 2^44 times as long as the margin 16 times. */
static int margin_exponent(sc_line line, float radius) {
    int exponent;
    frexp(sc_maxd(radius * 0x1p-10, sc_box_magnitude(sc_line_box(line)) * 0x1p-22), &exponent);
    return exponent;
}

void sc_count_margin(sc_mesher *mesher, sc_line line, float radius, int change) {
    mesher->margins[margin_exponent(line, radius) - LEAST_MARGIN] += (uint32_t)change;
}

float sc_longest_path(const sc_mesher *mesher) {
    for (int i = 0; i < SC_MARGIN_SIZES; i++) {
        if (mesher->margins[i] > 0) {
            return ldexpf(1, i + LEAST_MARGIN + PATH_OVER_MARGIN);
        }
    }
    return INFINITY;
}

/* True if the point is within reach of the line. Every distance is measured from the nearer end,
 * with an error below 2^-48 of the way from there, since the other may be a corner of the square.
 */
static bool may_reach(sc_line line, double reach, float x, float y) {
    if (sc_larger_axis((double)x - line.ax, (double)y - line.ay) >
        sc_larger_axis((double)x - line.bx, (double)y - line.by)) {
        line = sc_reversed(line);
    }
    double px = (double)x - line.ax, py = (double)y - line.ay;
    double dx = (double)line.bx - line.ax, dy = (double)line.by - line.ay;
    double along = px * dx + py * dy, length2 = dx * dx + dy * dy;
    reach += sc_larger_axis(px, py) * 0x1p-46;
    if (along <= 0 || along >= length2) {
        double share = along <= 0 ? 0 : 1;
        px -= share * dx;
        py -= share * dy;
        return px * px + py * py <= reach * reach;
    }
    double across = px * dy - py * dx;
    return across * across <= reach * reach * length2;
}

static bool edge_is_near(const sc_mesher *mesher, uint32_t entry, sc_line line, double reach) {
    sc_point from = sc_vertex_at(mesher, sc_next_entry(entry));
    sc_point to = sc_vertex_at(mesher, sc_previous_entry(entry));
    sc_line edge = {from.x, from.y, to.x, to.y};
    if (reach > 0 && (may_reach(edge, reach, line.ax, line.ay) ||
                      (!sc_is_point(line) && (may_reach(edge, reach, line.bx, line.by) ||
                                              may_reach(line, reach, from.x, from.y) ||
                                              may_reach(line, reach, to.x, to.y))))) {
        return true;
    }
    return sc_thin_meet(edge, line);
}

static bool visit(sc_mesher *mesher, uint32_t number) {
    if (!sc_push_word(mesher, SC_ENTRIES, number)) {
        return false;
    }
    mesher->mesh.triangles[number].flags |= SC_TRIANGLE_VISITED;
    return true;
}

/* Lists in SC_ENTRIES the triangles that a segment may touch, with room in the log for them. The
 * segment is convex, so they are connected by edges that it may touch. */
static bool find_footprint(sc_mesher *mesher, sc_line line, float radius) {
    double reach = radius == 0 ? 0 : radius + ldexp(1, margin_exponent(line, radius));
    sc_triangle *triangles = mesher->mesh.triangles;
    sc_array *found = &mesher->arrays[SC_ENTRIES];
    found->count = 0;
    bool room = visit(mesher, sc_seek(mesher, sc_line_start(line)).triangle);
    for (size_t i = 0; room && i < found->count; i++) {
        uint32_t first = 4 * sc_array_word(mesher, SC_ENTRIES, i);
        for (uint32_t edge = first; room && edge < first + 3; edge++) {
            uint32_t link = sc_link_across(mesher, edge), other = (link & SC_LINK_ENTRY) / 4;
            if (link != SC_LINK_OUTSIDE && !(triangles[other].flags & SC_TRIANGLE_VISITED) &&
                edge_is_near(mesher, edge, line, reach)) {
                room = visit(mesher, other);
            }
        }
    }
    for (size_t i = 0; i < found->count; i++) {
        triangles[sc_array_word(mesher, SC_ENTRIES, i)].flags &= ~SC_TRIANGLE_VISITED;
    }
    return room && sc_reserve_log(mesher, found->count);
}

bool sc_unmark_segment(sc_mesher *mesher, sc_line line, float radius) {
    if (mesher->tally.mark_count == 0) {
        return true;
    }
    if (!find_footprint(mesher, line, radius)) {
        return false;
    }
    for (size_t i = 0; i < mesher->arrays[SC_ENTRIES].count; i++) {
        sc_touch_triangle(mesher, sc_array_word(mesher, SC_ENTRIES, i));
    }
    return true;
}

/* A mark that rounding set apart from its segment's footprint can outlive the segment, so the flag
 * is checked. Clearing it keeps a segment from being listed twice. */
bool sc_gather_marks(sc_mesher *mesher, const sc_set *old) {
    for (; mesher->gathered < mesher->arrays[SC_SAVED].count; mesher->gathered++) {
        uint32_t marks = sc_saved_at(mesher, mesher->gathered)->triangle.flags & SC_TRIANGLE_MARKS;
        for (; marks; marks = mesher->mesh.wall_lists[marks - 1].rest) {
            uint32_t segment = mesher->mesh.wall_lists[marks - 1].segment;
            mesher->tally.mark_count--;
            if (!sc_push_word(mesher, SC_DROPPED_NODES, marks - 1) ||
                !sc_gather_segment(mesher, old, segment)) {
                return false;
            }
        }
    }
    return true;
}

bool sc_gather_segment(sc_mesher *mesher, const sc_set *old, uint32_t segment) {
    if (segment - old->first < old->count || !sc_is_loose(mesher, segment)) {
        return true;
    }
    if (!sc_push_word(mesher, SC_OLD_LOOSE, segment)) {
        return false;
    }
    sc_flag_loose(mesher, segment, false);
    return true;
}

static bool mark_footprint(sc_mesher *mesher, uint32_t segment, bool only_unmarked) {
    for (size_t i = 0; i < mesher->arrays[SC_ENTRIES].count; i++) {
        uint32_t number = sc_array_word(mesher, SC_ENTRIES, i), node;
        uint32_t *flags = &mesher->mesh.triangles[number].flags;
        if (only_unmarked && !(*flags & SC_TRIANGLE_UNMARKED)) {
            continue;
        }
        sc_save_triangle(mesher, number);
        if (!sc_take_node(mesher, segment, *flags & SC_TRIANGLE_MARKS, &node)) {
            return false;
        }
        *flags = (*flags & ~SC_TRIANGLE_MARKS) | (node + 1);
        mesher->tally.mark_count++;
    }
    return true;
}

bool sc_mark_segments(sc_mesher *mesher, size_t which, size_t first) {
    sc_mesh_tally *tally = &mesher->tally;
    for (size_t i = first; i < mesher->arrays[which].count && !tally->all_cluttered; i++) {
        uint32_t segment = sc_array_word(mesher, which, i);
        if (!find_footprint(mesher, sc_line_of(mesher, segment), sc_radius_of(mesher, segment)) ||
            !mark_footprint(mesher, segment, which == SC_OLD_LOOSE)) {
            return false;
        }
        tally->all_cluttered =
            tally->mark_count > 2 * tally->live_triangles + SC_SPARE_MARKS || mesher->effort < 0;
    }
    return true;
}

static uint32_t clutter_of(const sc_mesher *mesher, uint32_t number) {
    return mesher->tally.all_cluttered || mesher->mesh.triangles[number].flags & SC_TRIANGLE_MARKS
               ? SC_LINK_CLUTTERED
               : 0;
}

static void publish(sc_mesher *mesher, uint32_t number) {
    if (sc_is_free(mesher, number)) {
        return;
    }
    uint32_t *flags = &mesher->mesh.triangles[number].flags, clutter = clutter_of(mesher, number);
    *flags = (*flags & ~SC_LINK_CLUTTERED) | clutter;
    while (mesher->tally.all_cluttered && *flags & SC_TRIANGLE_MARKS) {
        uint32_t node = (*flags & SC_TRIANGLE_MARKS) - 1;
        *flags = (*flags & ~SC_TRIANGLE_MARKS) | mesher->mesh.wall_lists[node].rest;
        sc_free_node(mesher, node);
        mesher->tally.mark_count--;
    }
    for (uint32_t edge = 4 * number; edge < 4 * number + 3; edge++) {
        uint32_t link = sc_link_across(mesher, edge), other = link & SC_LINK_ENTRY;
        if (link != SC_LINK_OUTSIDE) {
            sc_set_link(mesher, edge, (link & ~SC_LINK_CLUTTERED) | clutter_of(mesher, other / 4));
            sc_set_link(mesher, other, edge | (link & SC_LINK_WALL) | clutter);
        }
    }
}

void sc_publish_clutter(sc_mesher *mesher, bool everywhere) {
    size_t count = everywhere ? mesher->mesh.triangle_count : mesher->arrays[SC_SAVED].count;
    for (size_t i = 0; i < count; i++) {
        publish(mesher, everywhere ? (uint32_t)i : sc_saved_at(mesher, i)->number);
    }
}
