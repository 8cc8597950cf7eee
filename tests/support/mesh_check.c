#include "support/mesh_check.h"

#include "exact/round.h"
#include "exact/thin.h"
#include "index/mesh/store.h"

#include <stdlib.h>

/* Returns the first fault of a function that finds any. */
#define HOLDS(condition)                                                                           \
    if (!(condition)) {                                                                            \
        return #condition;                                                                         \
    }
#define PASSES(check)                                                                              \
    for (const char *fault = (check); fault;) {                                                    \
        return fault;                                                                              \
    }

/* An end of an edge of a segment, or of the segment itself. */
typedef struct incidence {
    sc_point at;
    uint32_t segment;
} incidence;

typedef struct audit {
    const sc_mesher *mesher;
    const uint8_t *present;
    size_t segment_count;
    sc_point *vertices, *ends;
    incidence *incidences;
    size_t vertex_count, end_count, incidence_count;
    size_t triangles, outside_edges, nodes, marks;
} audit;

static uint32_t number_at(const sc_mesher *mesher, size_t index) {
    return index < mesher->still->count
               ? mesher->still->first + (uint32_t)index
               : mesher->chunks->first + (uint32_t)(index - mesher->still->count);
}

static bool is_present(const audit *check, uint32_t segment) {
    const sc_set *set = sc_set_holding(check->mesher, segment);
    return segment - set->first < set->count && !(set->flags[segment - set->first] & SC_SEAM) &&
           (set == check->mesher->still || check->present[segment - set->first]);
}

static bool lies_on(sc_line line, sc_point point) {
    return sc_thin_meet(line, (sc_line){point.x, point.y, point.x, point.y});
}

static sc_line edge_line(const sc_mesher *mesher, uint32_t edge) {
    sc_point from = sc_vertex_at(mesher, sc_next_entry(edge));
    sc_point to = sc_vertex_at(mesher, sc_previous_entry(edge));
    return (sc_line){from.x, from.y, to.x, to.y};
}

static bool holds_point(const sc_mesher *mesher, uint32_t number, float x, float y) {
    return sc_side(edge_line(mesher, 4 * number), x, y) <= 0 &&
           sc_side(edge_line(mesher, 4 * number + 1), x, y) <= 0 &&
           sc_side(edge_line(mesher, 4 * number + 2), x, y) <= 0;
}

static int compare_points(const void *one, const void *other) {
    const sc_point *a = one, *b = other;
    return a->x != b->x ? sc_sign((double)a->x - b->x) : sc_sign((double)a->y - b->y);
}

static int compare_incidences(const void *one, const void *other) {
    const incidence *a = one, *b = other;
    return a->segment != b->segment ? sc_sign((double)a->segment - b->segment)
                                    : compare_points(&a->at, &b->at);
}

/* Far more lenient than the builder's test, and from each of the four points in turn. */
static bool clearly_not_delaunay(const sc_point quad[4]) {
    for (size_t origin = 0; origin < 4; origin++) {
        double x[3], y[3], sum = 0, size = 0;
        for (size_t i = 0; i < 3; i++) {
            x[i] = (double)quad[(origin + 1 + i) % 4].x - quad[origin].x;
            y[i] = (double)quad[(origin + 1 + i) % 4].y - quad[origin].y;
        }
        for (size_t i = 0; i < 3; i++) {
            double lift = x[i] * x[i] + y[i] * y[i];
            double left = x[(i + 1) % 3] * y[(i + 2) % 3], right = y[(i + 1) % 3] * x[(i + 2) % 3];
            sum += lift * (left - right);
            size += lift * (fabs(left) + fabs(right));
        }
        if ((origin % 2 ? -sum : sum) <= size * 0x1p-20) {
            return false;
        }
    }
    return true;
}

static const char *check_walls(audit *check, uint32_t edge) {
    const sc_mesher *mesher = check->mesher;
    sc_line line = edge_line(mesher, edge);
    size_t count = 0;
    for (uint32_t walls = sc_walls_along(mesher, edge), segment; walls != SEGCAST_NONE;) {
        HOLDS(++count <= SC_MOST_WALLS)
        HOLDS(!(walls & SC_WALL_LIST) || (walls & ~SC_WALL_LIST) < mesher->node_count)
        check->nodes += (walls & SC_WALL_LIST) != 0;
        HOLDS(sc_next_wall(&mesher->mesh, &walls, &segment))
        HOLDS(is_present(check, segment) && !sc_is_loose(mesher, segment))
        HOLDS(lies_on(sc_line_of(mesher, segment), sc_line_start(line)))
        HOLDS(lies_on(sc_line_of(mesher, segment), sc_line_end(line)))
        check->incidences[check->incidence_count++] = (incidence){sc_line_start(line), segment};
        check->incidences[check->incidence_count++] = (incidence){sc_line_end(line), segment};
    }
    return NULL;
}

static const char *check_edge(audit *check, uint32_t edge) {
    const sc_mesher *mesher = check->mesher;
    uint32_t link = sc_link_across(mesher, edge), other = link & SC_LINK_ENTRY;
    uint32_t walls = sc_walls_along(mesher, edge);
    sc_point from = sc_vertex_at(mesher, sc_next_entry(edge));
    sc_point to = sc_vertex_at(mesher, sc_previous_entry(edge));
    HOLDS(link == sc_corner_at(mesher, sc_next_entry(edge))->left)
    if (link == SC_LINK_OUTSIDE) {
        HOLDS(sc_is_square_corner(from) && sc_is_square_corner(to) && walls == SEGCAST_NONE)
        check->outside_edges++;
        return NULL;
    }
    HOLDS((other & 3) < 3 && other / 4 < mesher->mesh.triangle_count)
    HOLDS(!sc_is_free(mesher, other / 4))
    HOLDS(link == (sc_link_to(other, walls) |
                   (mesher->mesh.triangles[other / 4].flags & SC_LINK_CLUTTERED)))
    HOLDS((sc_link_across(mesher, other) & SC_LINK_ENTRY) == edge)
    HOLDS(sc_walls_along(mesher, other) == walls)
    HOLDS(sc_same_point(sc_vertex_at(mesher, sc_next_entry(other)), to))
    HOLDS(sc_same_point(sc_vertex_at(mesher, sc_previous_entry(other)), from))
    const sc_point quad[4] = {sc_vertex_at(mesher, edge), from, sc_vertex_at(mesher, other), to};
    HOLDS(walls != SEGCAST_NONE || mesher->tally.rough || !clearly_not_delaunay(quad))
    return edge < other ? check_walls(check, edge) : NULL;
}

/* A vertex that is no segment's end must be where walls cross. */
static bool is_needed(const audit *check, uint32_t corner) {
    sc_point vertex = sc_vertex_at(check->mesher, corner);
    if (sc_is_square_corner(vertex) ||
        bsearch(&vertex, check->ends, check->end_count, sizeof vertex, compare_points)) {
        return true;
    }
    uint32_t at = corner, wall_edges = 0;
    do {
        wall_edges += (sc_corner_at(check->mesher, at)->left & SC_LINK_WALL) != 0;
        at = sc_rotate(check->mesher, at);
    } while (at != corner);
    return wall_edges >= 4;
}

static const char *check_triangle(audit *check, uint32_t number) {
    const sc_mesher *mesher = check->mesher;
    uint32_t flags = mesher->mesh.triangles[number].flags, first = 4 * number;
    HOLDS(!(flags & ~(SC_LINK_CLUTTERED | SC_TRIANGLE_MARKS)))
    HOLDS(!(flags & SC_LINK_CLUTTERED) ==
          !(mesher->tally.all_cluttered || flags & SC_TRIANGLE_MARKS))
    HOLDS(sc_orientation(sc_vertex_at(mesher, first), sc_vertex_at(mesher, first + 1),
                         sc_vertex_at(mesher, first + 2)) > 0)
    for (uint32_t entry = first; entry < first + 3; entry++) {
        PASSES(check_edge(check, entry))
        check->vertices[check->vertex_count++] = sc_vertex_at(mesher, entry);
    }
    for (uint32_t marks = flags & SC_TRIANGLE_MARKS; marks;) {
        HOLDS(marks <= mesher->node_count && ++check->marks <= mesher->tally.mark_count)
        marks = mesher->mesh.wall_lists[marks - 1].rest;
    }
    check->triangles++;
    return NULL;
}

/* A wall's edges lie on it. If its ends occur once more, and each point then exactly twice, the
 * edges cover it once. */
static const char *check_segment(audit *check, uint32_t segment, size_t *pins) {
    const sc_mesher *mesher = check->mesher;
    sc_line line = sc_line_of(mesher, segment);
    bool loose = sc_is_loose(mesher, segment);
    if (sc_radius_of(mesher, segment) != 0) {
        HOLDS(loose && isfinite(mesher->mesh.longest_path))
        return NULL;
    }
    HOLDS(!(loose && sc_is_point(line)))
    const sc_point ends[2] = {sc_line_start(line), sc_line_end(line)};
    for (size_t i = 0; i < 2; i++) {
        HOLDS(bsearch(&ends[i], check->vertices, check->vertex_count, sizeof *ends, compare_points))
        check->ends[check->end_count++] = ends[i];
        if (loose || sc_is_point(line)) {
            HOLDS(sc_find_pin(mesher, ends[i]))
            ++*pins;
        } else {
            check->incidences[check->incidence_count++] = (incidence){ends[i], segment};
        }
    }
    return NULL;
}

static const char *check_segments(audit *check) {
    const sc_mesher *mesher = check->mesher;
    size_t loose = 0, pins = 0;
    for (size_t i = 0; i < check->segment_count; i++) {
        uint32_t segment = number_at(mesher, i);
        loose += sc_is_loose(mesher, segment);
        if (is_present(check, segment)) {
            PASSES(check_segment(check, segment, &pins))
        }
    }
    HOLDS(loose == mesher->tally.loose_count)
    for (size_t i = 0; i < mesher->pin_capacity; i++) {
        HOLDS(mesher->pins[i].count != 0)
        pins -= mesher->pins[i].count == SEGCAST_NONE ? 0 : mesher->pins[i].count;
    }
    HOLDS(pins == 0)
    const incidence *all = check->incidences;
    qsort(check->incidences, check->incidence_count, sizeof *all, compare_incidences);
    for (size_t i = 1; i < check->incidence_count; i++) {
        HOLDS((compare_incidences(&all[i - 1], &all[i]) == 0) == (i % 2 == 1))
    }
    qsort(check->ends, check->end_count, sizeof *check->ends, compare_points);
    return NULL;
}

static bool has_mark(const sc_mesher *mesher, uint32_t number, uint32_t segment) {
    uint32_t marks = mesher->mesh.triangles[number].flags & SC_TRIANGLE_MARKS;
    while (marks && mesher->mesh.wall_lists[marks - 1].segment != segment) {
        marks = mesher->mesh.wall_lists[marks - 1].rest;
    }
    return marks;
}

/* The round formula is not trusted on edges that are far longer than the reach. */
static bool touches(const sc_mesher *mesher, uint32_t number, sc_line line, double reach) {
    bool found = holds_point(mesher, number, line.ax, line.ay);
    for (uint32_t entry = 4 * number; !found && entry < 4 * number + 3; entry++) {
        sc_line edge = edge_line(mesher, entry);
        bool trusted = sc_box_magnitude(sc_line_box(edge)) <= reach * 0x1p32;
        found = reach > 0 && trusted ? sc_round_meet(edge, line, reach) : sc_thin_meet(edge, line);
    }
    return found;
}

static const char *check_marks(const audit *check, uint32_t segment) {
    const sc_mesher *mesher = check->mesher;
    sc_line line = sc_line_of(mesher, segment);
    float radius = sc_radius_of(mesher, segment);
    for (uint32_t i = 0; i < mesher->mesh.triangle_count; i++) {
        if (!sc_is_free(mesher, i)) {
            HOLDS(has_mark(mesher, i, segment) || !touches(mesher, i, line, radius))
        }
    }
    return NULL;
}

static const char *check_all(audit *check, bool thorough) {
    const sc_mesher *mesher = check->mesher;
    uint32_t count = mesher->mesh.triangle_count, free_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!sc_is_free(mesher, i)) {
            PASSES(check_triangle(check, i))
        }
    }
    for (uint32_t i = mesher->tally.free_triangle; i != SEGCAST_NONE;
         i = mesher->mesh.triangles[i].walls[0]) {
        HOLDS(i < count && mesher->mesh.triangles[i].flags == SC_TRIANGLE_FREE)
        HOLDS(++free_count <= count)
    }
    HOLDS(check->triangles == mesher->tally.live_triangles &&
          check->triangles + free_count == count)
    HOLDS(check->marks == mesher->tally.mark_count)
    HOLDS(check->nodes + check->marks == mesher->live_nodes)

    /* Counter-clockwise triangles, joined edge to edge inside the square, cover it once. */
    qsort(check->vertices, check->vertex_count, sizeof *check->vertices, compare_points);
    size_t distinct = 1;
    for (size_t i = 1; i < check->vertex_count; i++) {
        distinct += !sc_same_point(check->vertices[i - 1], check->vertices[i]);
    }
    HOLDS(check->outside_edges == 4 && check->triangles == 2 * distinct - 6)
    PASSES(check_segments(check))
    for (uint32_t entry = 0; entry < 4 * count; entry++) {
        HOLDS((entry & 3) == 3 || sc_is_free(mesher, entry / 4) || is_needed(check, entry))
    }
    for (size_t i = 0; thorough && !mesher->tally.all_cluttered && i < check->segment_count; i++) {
        if (sc_is_loose(mesher, number_at(mesher, i))) {
            PASSES(check_marks(check, number_at(mesher, i)))
        }
    }
    return NULL;
}

static audit start_audit(const sc_mesh *mesh, const uint8_t *present) {
    const sc_mesher *mesher = (const sc_mesher *)mesh;
    return (audit){.mesher = mesher,
                   .present = present,
                   .segment_count = (size_t)mesher->still->count + mesher->chunks->count};
}

const char *mesh_fault(const sc_mesh *mesh, const uint8_t *present, bool thorough) {
    audit check = start_audit(mesh, present);
    size_t corners = 3 * (size_t)mesh->triangle_count, ends = 2 * check.segment_count + 1;
    check.vertices = malloc(corners * sizeof *check.vertices);
    check.ends = malloc(ends * sizeof *check.ends);
    check.incidences = malloc((SC_MOST_WALLS * corners + ends) * sizeof *check.incidences);
    const char *fault = check.vertices && check.ends && check.incidences
                            ? check_all(&check, thorough)
                            : "the checker has no memory";
    free(check.vertices);
    free(check.ends);
    free(check.incidences);
    return fault;
}

const char *location_fault(const sc_mesh *mesh, const uint8_t *present, float x, float y) {
    audit check = start_audit(mesh, present);
    const sc_mesher *mesher = check.mesher;
    sc_location found = sc_mesh_locate(mesh, x, y);
    HOLDS(found.triangle < mesh->triangle_count && !sc_is_free(mesher, found.triangle))
    HOLDS(holds_point(mesher, found.triangle, x, y))
    sc_point point = {x, y};
    bool on_wall = false;
    for (size_t i = 0; i < check.segment_count; i++) {
        uint32_t segment = number_at(mesher, i);
        if (is_present(&check, segment) && sc_radius_of(mesher, segment) == 0) {
            sc_line line = sc_line_of(mesher, segment);
            on_wall |=
                sc_is_loose(mesher, segment) ? sc_ends_at(line, point) : lies_on(line, point);
        }
    }
    HOLDS(found.on_wall == on_wall)
    return NULL;
}

mesh_census mesh_count(const sc_mesh *mesh) {
    const sc_mesher *mesher = (const sc_mesher *)mesh;
    mesh_census census = {mesher->tally.live_triangles, 0, mesher->tally.loose_count};
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        census.cluttered += (mesh->triangles[i].flags & SC_LINK_CLUTTERED) != 0;
    }
    return census;
}
