#include "engine/solid/holes.h"

#include "engine/solid/cycles.h"
#include "engine/solid/rooms.h"
#include "engine/solid/shells.h"

/* Bits of a likeness. */
#define SAME_PRISM 4U
#define SAME_ID 2U

typedef struct adoption {
    const sc_world *world;
    const sc_solid_outline *hollow;
    uint32_t id;
    /* The end of the last hollow ring that came before this one and has it in its box. The last
     * shell since then is the likeliest parent, since files list each shell and then its holes. */
    uint32_t after;
    uint32_t parent, likeness; /* of the best so far */
    sc_solid_outline best;     /* the ring that `parent` names */
    double outer_area;         /* of the smallest hollow ring that has this one in its box */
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
        const sc_line line = sc_line_of_face(world, number);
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

typedef struct filling {
    const adoption *search;
    const sc_solid_outline *loose;
    sc_site site;
    bool open; /* the angles came to no whole number of turns */
} filling;

/* The layers in which the faces that have the hole's id wind round a spot by themselves. */
static SC_NOINLINE uint32_t filled_by_namesakes(const filling *fill, sc_spot spot,
                                                const sc_sums *all) {
    sc_site site = fill->site;
    site.ignore = fill->search->id;
    sc_sums others;
    sc_sums_open(&others, site.mask);
    sc_add_loose_angles(&(sc_inquiry){fill->search->world, &site, spot, false}, fill->loose,
                        &others);
    for (uint32_t i = 0; i < all->count; i++) {
        sc_sums_add(&others, all->layers[i], -all->sum[i]);
    }
    return sc_sums_beyond(&others, -1, SC_HOLDING);
}

static uint32_t filled_layers(filling *fill, sc_spot spot) {
    sc_inquiry inquiry = {fill->search->world, &fill->site, spot, false};
    sc_sums angles;
    sc_sums_open(&angles, fill->site.mask);
    sc_add_loose_angles(&inquiry, fill->loose, &angles);
    fill->open = angles.sum[0] % SC_TURN != 0;
    uint32_t filled = sc_sums_beyond(&angles, 1, SC_TURN / 4);
    if (filled != fill->site.mask && fill->search->id != SEGCAST_NONE) {
        filled |= filled_by_namesakes(fill, spot, &angles);
    }
    if (sc_room_layers(inquiry.world, &fill->site, fill->loose) & ~filled) {
        sc_take_rooms(&inquiry, fill->loose, fill->site.mask, &angles);
        filled |= sc_sums_beyond(&angles, 1, SC_TURN / 4);
    }
    if (filled != fill->site.mask && fill->search->parent == SEGCAST_NONE) {
        sc_add_shell_turns(&inquiry, fill->loose, &angles);
        filled |= sc_sums_beyond(&angles, 1, SC_TURN / 4);
    }
    return filled;
}

/* Looks in front of a face's ends and middle, where those are in the hollow ring. */
static bool is_filled_before(void *user, sc_line line) {
    filling *fill = user;
    for (int i = 0; i < 3; i++) {
        const sc_line path = i == 2 ? sc_reversed(line) : line;
        sc_inquiry front = {fill->search->world, NULL,
                            i == 0 ? sc_spot_beside(line, SC_RIGHT)
                                   : sc_spot_on_path(path, NULL, path, i == 1 ? SC_RIGHT : SC_LEFT),
                            false};
        if (sc_ring_surrounds(&front, fill->search->hollow) &&
            filled_layers(fill, front.spot) != fill->site.mask) {
            return false;
        }
    }
    return true;
}

static bool has_no_solid_within(void *user, sc_line line) {
    const adoption *search = ((const filling *)user)->search;
    return !sc_ring_surrounds(
        &(sc_inquiry){search->world, NULL, sc_spot_beside(line, SC_LEFT), false}, search->hollow);
}

/* Seams make a room of a window even if its tiles fill it. */
static bool has_seam(const sc_world *world, const sc_solid_outline *ring) {
    uint32_t flags = 0;
    for (uint32_t number = ring->first; number < ring->end; number++) {
        flags |= sc_bare_face_of(world, number).flags;
    }
    return flags & SC_SEAM;
}

/* Loose faces may be a shell in no order, and then they fill the ring. They may also be one with a
 * gap, or a part of one, and then they wind round the hole by some odd share of a turn. */
static bool loose_faces_surround(const adoption *search, const sc_solid_outline *loose) {
    const sc_world *world = search->world;
    const sc_solid_outline *hollow = search->hollow;
    filling fill = {search, loose, sc_site_at(0, 0, hollow->layers, SEGCAST_NONE, SEGCAST_NONE),
                    false};
    const uint32_t filled =
        filled_layers(&fill, sc_spot_beside(sc_line_of_face(world, hollow->first), SC_RIGHT));
    if (filled == 0 || fill.open) {
        return filled == hollow->layers;
    }
    /* A loose room hides the shell's turn, but in its layers a hole is as good as a room. */
    fill.site.mask &= ~sc_room_layers(world, &fill.site, loose);
    fill.site.mask = fill.site.mask ? fill.site.mask : hollow->layers;
    return box_surrounds(loose->place.box, hollow->place.box, false) &&
           sc_visit_faces_of(world, hollow, hollow->place.box, is_filled_before, &fill) &&
           sc_visit_faces_of(world, loose, hollow->place.box,
                             has_seam(world, hollow) ? has_no_solid_within : is_filled_before,
                             &fill);
}

static bool could_adopt(const adoption *search, const sc_solid_outline *solid) {
    return solid->call == search->hollow->call && !(search->hollow->layers & ~solid->layers);
}

static bool consider_ring(void *user, const sc_solid_outline *solid) {
    adoption *search = user;
    const sc_solid_outline *hollow = search->hollow;
    const bool same_prism = sc_compare_prisms(solid->prism, hollow->prism) == 0;
    if (solid->kind != SC_SOLID_RING || !could_adopt(search, solid) ||
        !box_surrounds(solid->place.box, hollow->place.box, !same_prism)) {
        return true;
    }
    const bool same_id = sc_world_id(search->world, solid->first) == search->id;
    const bool leads = solid->first >= search->after && solid->first < hollow->first;
    const uint32_t likeness =
        8U | (same_prism ? SAME_PRISM : 0U) | (same_id ? SAME_ID : 0U) | (leads ? 1U : 0U);
    const bool better = likeness != search->likeness ? likeness > search->likeness
                        : !leads && solid->area != search->best.area
                            ? solid->area < search->best.area
                            : solid->first > search->parent;
    if (better && ring_surrounds(search, solid)) {
        search->parent = solid->first;
        search->likeness = likeness;
        search->best = *solid;
    }
    return true;
}

static bool note_outer_hole(void *user, const sc_solid_outline *outline) {
    adoption *search = user;
    const sc_solid_outline *hollow = search->hollow;
    if (outline->kind == SC_HOLLOW_RING && outline->call == hollow->call &&
        box_surrounds(outline->place.box, hollow->place.box, false)) {
        search->outer_area = sc_mind(search->outer_area, outline->area);
        if (outline->first < hollow->first && outline->end > search->after) {
            search->after = outline->end;
        }
    }
    return true;
}

/* Loose faces take a hole from a ring of its prism if they are summed with that ring anyway, or if
 * there is a sign that it is not the ring's. */
static bool loose_faces_adopt(const adoption *search, const sc_solid_outline *loose) {
    const bool alike = search->likeness & SAME_PRISM;
    if (alike && box_surrounds(loose->place.box, search->hollow->place.box, false) &&
        sc_is_shell_of(search->world, &search->best, loose)) {
        return true;
    }
    const bool leads =
        loose->first < search->hollow->first && search->hollow->first < search->parent;
    return (!alike || !(search->likeness & SAME_ID) || leads ||
            search->outer_area < search->best.area) &&
           loose_faces_surround(search, loose);
}

static bool is_no_loose_parent(void *user, const sc_solid_outline *outline) {
    const adoption *search = user;
    for (; outline && !sc_is_ring(outline); outline = sc_next_of_prism(outline)) {
        if (could_adopt(search, outline) &&
            sc_compare_prisms(outline->prism, search->hollow->prism) == 0 &&
            loose_faces_adopt(search, outline)) {
            return false;
        }
    }
    return true;
}

uint32_t sc_find_parent(const sc_world *world, const sc_solid_outline *hollow) {
    const sc_segment first = sc_world_segment(world, hollow->first);
    const sc_spot corner = sc_spot_at(first.line.ax, first.line.ay);
    adoption search = {world, hollow, first.id, 0, SEGCAST_NONE, 0, {.area = 0}, INFINITY};
    if (sc_is_ring(hollow)) {
        sc_visit_outlines(world, &corner, note_outer_hole, &search);
    }
    sc_visit_outlines(world, &corner, consider_ring, &search);
    const bool alike = search.likeness & SAME_PRISM;
    if (!sc_is_ring(hollow)) {
        return alike ? SEGCAST_NONE : search.parent;
    }
    /* Unless an id settles it, the hole may be that of loose faces. */
    const bool named = (search.likeness & SAME_ID) && search.id != SEGCAST_NONE;
    const bool in_doubt = !alike || !named || search.outer_area < search.best.area;
    return in_doubt && !sc_visit_outlines(world, &corner, is_no_loose_parent, &search)
               ? SC_LOOSE_PARENT
               : search.parent;
}
