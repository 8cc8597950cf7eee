#include "engine/solid/holes.h"

typedef struct adoption {
    const sc_world *world;
    const sc_solid_outline *hollow;
    uint32_t id;
    uint32_t parent, likeness; /* of the best so far */
    double area;
} adoption;

/* Whether one box has another within it, and is not the same; or with `apart`, clear of its sides.
 */
static bool box_surrounds(sc_box outer, sc_box inner, bool apart) {
    const int margins = (outer.low_x < inner.low_x) + (outer.low_y < inner.low_y) +
                        (outer.high_x > inner.high_x) + (outer.high_y > inner.high_y);
    return outer.low_x <= inner.low_x && outer.low_y <= inner.low_y &&
           outer.high_x >= inner.high_x && outer.high_y >= inner.high_y &&
           margins >= (apart ? 4 : 1);
}

typedef struct crossing_search {
    const sc_solid_outline *ring;
    sc_line line;
} crossing_search;

static bool does_not_cross(void *user, const sc_segment *face) {
    const crossing_search *search = user;
    const sc_line a = search->line, b = face->line;
    return face->number < search->ring->first || face->number >= search->ring->end ||
           sc_side(a, b.ax, b.ay) * sc_side(a, b.bx, b.by) >= 0 ||
           sc_side(b, a.ax, a.ay) * sc_side(b, a.bx, a.by) >= 0;
}

/* The space in front of each face must be the ring's, and no face may cross it. */
static bool ring_surrounds(const adoption *search, const sc_solid_outline *ring) {
    const sc_world *world = search->world;
    sc_face_cursor cursor = {0};
    for (uint32_t number;
         (number = sc_next_face(world, search->hollow, &cursor)) != SEGCAST_NONE;) {
        const sc_bare_face face = sc_bare_face_of(world, number);
        const sc_line line = sc_face_line(face.line, face.flags);
        if (sc_is_point(line)) {
            continue;
        }
        sc_inquiry front = {world, NULL, sc_spot_on_path(line, NULL, line, SC_RIGHT), false};
        if (!sc_ring_surrounds(&front, ring) ||
            !sc_gather_faces(world, sc_line_box(line), SEGCAST_ALL_LAYERS, does_not_cross,
                             &(crossing_search){ring, line})) {
            return false;
        }
    }
    return true;
}

/* Closed loose faces are tiles, which have their own holes. Open ones may be a polygon's shell with
 * a gap, or a part of one, and then they wind round the hole by some odd share of a turn. */
static bool open_faces_surround(const adoption *search, const sc_solid_outline *open) {
    const sc_site site = sc_site_at(0, 0, search->hollow->layers, SEGCAST_NONE, SEGCAST_NONE);
    const sc_bare_face face = sc_bare_face_of(search->world, search->hollow->first);
    sc_inquiry middle = {search->world, &site, sc_spot_beside(face.line, SC_LEFT), false};
    sc_sums angles;
    sc_sums_open(&angles, site.mask);
    sc_add_loose_angles(&middle, open, &angles);
    return angles.sum[0] % SC_TURN != 0 && sc_sums_beyond(&angles, 1, SC_TURN / 4) == site.mask;
}

static void consider(adoption *search, const sc_solid_outline *solid) {
    const sc_solid_outline *hollow = search->hollow;
    if (solid->call != hollow->call || (hollow->layers & ~solid->layers)) {
        return;
    }
    const bool same_prism = sc_compare_prisms(solid->prism, hollow->prism) == 0;
    if (solid->kind == SC_OPEN_LOOSE) {
        if (search->parent == SEGCAST_NONE && same_prism && sc_is_ring(hollow) &&
            open_faces_surround(search, solid)) {
            search->parent = SC_OPEN_PARENT;
        }
        return;
    }
    if (solid->kind != SC_SOLID_RING ||
        !box_surrounds(solid->place.box, hollow->place.box, !same_prism)) {
        return;
    }
    const uint32_t likeness =
        1U + (same_prism ? 2U : 0U) + (sc_world_id(search->world, solid->first) == search->id);
    const bool better = likeness != search->likeness  ? likeness > search->likeness
                        : solid->area != search->area ? solid->area < search->area
                                                      : solid->first < search->parent;
    if (better && ring_surrounds(search, solid)) {
        search->parent = solid->first;
        search->likeness = likeness;
        search->area = solid->area;
    }
}

static bool consider_all(void *user, const sc_solid_outline *outline) {
    for (; outline; outline = sc_next_of_prism(outline)) {
        consider(user, outline);
    }
    return true;
}

uint32_t sc_find_parent(const sc_world *world, const sc_solid_outline *hollow) {
    const sc_segment first = sc_world_segment(world, hollow->first);
    const sc_spot corner = sc_spot_at(first.line.ax, first.line.ay);
    adoption search = {world, hollow, first.id, SEGCAST_NONE, 0, 0};
    sc_visit_outlines(world, &corner, consider_all, &search);
    return search.parent;
}
