#include "engine/solid/shells.h"

typedef struct member_visit {
    const sc_solid_outline *outline;
    sc_line_visitor visit;
    void *user;
} member_visit;

static bool offer_member(void *user, const sc_segment *face) {
    const member_visit *to = user;
    return sc_place_in_outline(to->outline, face->number) >= to->outline->count ||
           to->visit(to->user, sc_face_line(face->line, face->flags));
}

bool sc_visit_faces_of(const sc_world *world, const sc_solid_outline *outline, sc_box box,
                       sc_line_visitor visit, void *user) {
    if (outline->index) {
        return sc_gather_faces(world, box, SEGCAST_ALL_LAYERS, offer_member,
                               &(member_visit){outline, visit, user});
    }
    sc_face_cursor cursor = {0};
    for (uint32_t number; (number = sc_next_face(world, outline, &cursor)) != SEGCAST_NONE;) {
        const sc_bare_face face = sc_bare_face_of(world, number);
        if (sc_boxes_meet(sc_line_box(face.line), box) && !sc_is_point(face.line) &&
            !visit(user, sc_face_line(face.line, face.flags))) {
            return false;
        }
    }
    return true;
}

typedef struct enclosure {
    const sc_world *world;
    const sc_solid_outline *ring;
} enclosure;

static bool is_not_within(void *user, sc_line line) {
    const enclosure *shell = user;
    const sc_box outer = shell->ring->place.box, inner = sc_line_box(line);
    return inner.low_x < outer.low_x || inner.low_y < outer.low_y || inner.high_x > outer.high_x ||
           inner.high_y > outer.high_y ||
           !sc_ring_surrounds(
               &(sc_inquiry){shell->world, NULL, sc_spot_beside(line, SC_RIGHT), false},
               shell->ring);
}

static bool may_be_shell(const sc_solid_outline *ring, const sc_solid_outline *loose) {
    return ring->kind == SC_SOLID_RING && sc_compare_prisms(ring->prism, loose->prism) == 0;
}

bool sc_is_shell_of(const sc_world *world, const sc_solid_outline *ring,
                    const sc_solid_outline *loose) {
    loose = sc_loose_of_call(loose, ring->call);
    return loose && may_be_shell(ring, loose) &&
           !sc_visit_faces_of(world, loose, ring->place.box, is_not_within,
                              &(enclosure){world, ring});
}

typedef struct shell_sum {
    sc_inquiry *inquiry;
    const sc_solid_outline *loose;
    sc_sums *sums;
} shell_sum;

static bool add_shell(void *user, const sc_solid_outline *ring) {
    const shell_sum *to = user;
    const sc_world *world = to->inquiry->world;
    if (may_be_shell(ring, to->loose) && sc_ring_surrounds(to->inquiry, ring) &&
        sc_is_shell_of(world, ring, to->loose)) {
        sc_sums_add(to->sums, sc_ring_layers(world, to->inquiry->site, ring), SC_TURN);
    }
    return true;
}

void sc_add_shell_turns(sc_inquiry *inquiry, const sc_solid_outline *loose, sc_sums *sums) {
    sc_visit_outlines(inquiry->world, &inquiry->spot, add_shell,
                      &(shell_sum){inquiry, loose, sums});
}
