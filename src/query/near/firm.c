#include "query/near/firm.h"

#include "engine/solid/faces.h"

uint32_t sc_firm_side(const sc_world *world, const sc_segment *segment) {
    if (!(segment->flags & SC_FACE) || (segment->flags & SC_OFF) ||
        !sc_world_set(world, segment->number)) {
        return 0;
    }
    const sc_solids *solids = world->scene->solids;
    const sc_solid_outline *outline = sc_outline_with(solids, segment->number, segment->line);
    const bool alone = solids->hollows == 1 && !solids->open && world->flat_count == 0;
    const bool firm =
        outline &&
        (outline->kind == SC_CLOSED_LOOSE
             ? outline->index->altered == UINT32_MAX && (alone || !outline->index->rooms)
             : outline->kind == SC_SOLID_RING || (outline->kind == SC_HOLLOW_RING && alone));
    return firm ? segment->flags & SC_FACE : 0;
}

typedef struct twin_search {
    const sc_world *world;
    const sc_probe *probe;
    const sc_segment *own;
    sc_line line; /* that a twin has, with solid on its left */
} twin_search;

static bool is_no_twin(void *user, const sc_segment *other) {
    const twin_search *search = user;
    const sc_segment *own = search->own;
    if (!sc_same_line(sc_face_line(other->line, other->flags), search->line) ||
        ((other->flags ^ own->flags) & SC_OFF)) {
        return true;
    }
    if (own->flags & SC_SEAM) {
        return other->layers != own->layers || other->id != own->id;
    }
    return !sc_probe_counts(search->probe, other) || !sc_firm_side(search->world, other) ||
           !sc_firm_side(search->world, own);
}

bool sc_is_idle(const sc_world *world, const sc_probe *probe, const sc_segment *segment) {
    const sc_line line = sc_reversed(sc_face_line(segment->line, segment->flags));
    return (segment->flags & SC_FACE) && segment->radius == 0 &&
           !sc_gather_faces(world, (sc_box){line.ax, line.ay, line.ax, line.ay}, probe->mask,
                            is_no_twin, &(twin_search){world, probe, segment, line});
}
