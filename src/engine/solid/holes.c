#include "engine/solid/holes.h"

typedef struct adoption {
    const sc_world *world;
    const sc_solid_outline *hollow;
    uint32_t id;
    /* The end of the last hollow ring that came before this one and has it in its box. The last
     * shell since then is the likeliest parent, since files list each shell and then its holes. */
    uint32_t after;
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

static bool lines_cross(sc_line a, sc_line b) {
    return sc_side(a, b.ax, b.ay) * sc_side(a, b.bx, b.by) < 0 &&
           sc_side(b, a.ax, a.ay) * sc_side(b, a.bx, a.by) < 0;
}

static bool does_not_cross(void *user, const sc_segment *face) {
    const crossing_search *search = user;
    return face->number - search->ring->first >= search->ring->count ||
           !lines_cross(search->line, face->line);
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

/* Whether a loose face neither crosses a hollow ring nor has its solid in it. */
static bool stays_out(const adoption *search, sc_bare_face face) {
    const sc_world *world = search->world;
    const sc_line line = sc_face_line(face.line, face.flags);
    if (!sc_boxes_meet(sc_line_box(line), search->hollow->place.box)) {
        return true;
    }
    return !sc_ring_surrounds(&(sc_inquiry){world, NULL, sc_spot_beside(line, SC_LEFT), false},
                              search->hollow) &&
           sc_gather_faces(world, sc_box_overlap(sc_line_box(line), search->hollow->place.box),
                           SEGCAST_ALL_LAYERS, does_not_cross,
                           &(crossing_search){search->hollow, line});
}

typedef struct intruder_search {
    const adoption *search;
    const sc_solid_outline *loose;
} intruder_search;

static bool is_no_intruder(void *user, const sc_segment *face) {
    const intruder_search *among = user;
    return sc_place_in_outline(among->loose, face->number) >= among->loose->count ||
           stays_out(among->search, (sc_bare_face){face->line, face->flags});
}

static bool all_stay_out(const adoption *search, const sc_solid_outline *loose) {
    const sc_world *world = search->world;
    if (loose->members) {
        return sc_gather_faces(world, search->hollow->place.box, SEGCAST_ALL_LAYERS, is_no_intruder,
                               &(intruder_search){search, loose});
    }
    sc_face_cursor cursor = {0};
    uint32_t number = sc_next_face(world, loose, &cursor);
    while (number != SEGCAST_NONE && stays_out(search, sc_bare_face_of(world, number))) {
        number = sc_next_face(world, loose, &cursor);
    }
    return number == SEGCAST_NONE;
}

/* Loose faces may be a shell in no order. They may also be one with a gap, or a part of one, and
 * then they wind round the hole by some odd share of a turn. */
static bool loose_faces_surround(const adoption *search, const sc_solid_outline *loose) {
    const sc_site site = sc_site_at(0, 0, search->hollow->layers, SEGCAST_NONE, SEGCAST_NONE);
    const sc_bare_face face = sc_bare_face_of(search->world, search->hollow->first);
    sc_inquiry front = {search->world, &site,
                        sc_spot_beside(sc_face_line(face.line, face.flags), SC_RIGHT), false};
    sc_sums angles;
    sc_sums_open(&angles, site.mask);
    sc_add_loose_angles(&front, loose, &angles);
    return sc_sums_beyond(&angles, 1, SC_TURN / 4) == site.mask &&
           (angles.sum[0] % SC_TURN != 0 || all_stay_out(search, loose));
}

static void consider(adoption *search, const sc_solid_outline *solid) {
    const sc_solid_outline *hollow = search->hollow;
    if (solid->call != hollow->call || (hollow->layers & ~solid->layers)) {
        return;
    }
    const bool same_prism = sc_compare_prisms(solid->prism, hollow->prism) == 0;
    if (!sc_is_ring(solid)) {
        if (search->parent == SEGCAST_NONE && same_prism && sc_is_ring(hollow) &&
            loose_faces_surround(search, solid)) {
            search->parent = SC_LOOSE_PARENT;
        }
        return;
    }
    if (solid->kind != SC_SOLID_RING ||
        !box_surrounds(solid->place.box, hollow->place.box, !same_prism)) {
        return;
    }
    const bool same_id = sc_world_id(search->world, solid->first) == search->id;
    const bool leads = solid->first >= search->after && solid->first < hollow->first;
    const uint32_t likeness = 8U | (same_prism ? 4U : 0U) | (same_id ? 2U : 0U) | (leads ? 1U : 0U);
    const bool better = likeness != search->likeness            ? likeness > search->likeness
                        : !leads && solid->area != search->area ? solid->area < search->area
                                                                : solid->first > search->parent;
    if (better && ring_surrounds(search, solid)) {
        search->parent = solid->first;
        search->likeness = likeness;
        search->area = solid->area;
    }
}

static bool note_outer_hole(void *user, const sc_solid_outline *outline) {
    adoption *search = user;
    const sc_solid_outline *hollow = search->hollow;
    if (outline->kind == SC_HOLLOW_RING && outline->call == hollow->call &&
        outline->first < hollow->first && outline->end > search->after &&
        box_surrounds(outline->place.box, hollow->place.box, false)) {
        search->after = outline->end;
    }
    return true;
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
    adoption search = {world, hollow, first.id, 0, SEGCAST_NONE, 0, 0};
    if (sc_is_ring(hollow)) {
        sc_visit_outlines(world, &corner, note_outer_hole, &search);
    }
    sc_visit_outlines(world, &corner, consider_all, &search);
    return search.parent;
}
