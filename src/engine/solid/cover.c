#include "engine/solid/cover.h"

#include "exact/tie.h"

const sc_site sc_unfiltered = {{0, 0, 0, 0}, NULL,     SEGCAST_ALL_LAYERS, SEGCAST_NONE,
                               SEGCAST_NONE, INFINITY, -INFINITY};

const sc_ratio sc_half_way = {{1, {1}}, {1, {2}}};

sc_spot sc_spot_beside(sc_line line, int side) {
    return sc_spot_on_path(line, &sc_half_way, line, side);
}

uint32_t sc_ring_layers(const sc_world *world, const sc_site *site, const sc_solid_outline *ring) {
    uint32_t layers = 0;
    for (uint32_t number = ring->first; number < ring->end && layers != (ring->layers & site->mask);
         number++) {
        const sc_segment face = sc_world_segment(world, number);
        layers |= sc_face_layers(site, &face);
    }
    return layers;
}

bool sc_ring_surrounds(sc_inquiry *inquiry, const sc_solid_outline *ring) {
    const sc_spot *spot = &inquiry->spot;
    if (ring->index) {
        sc_sums angles;
        sc_sums_open(&angles, 1);
        sc_winding_add(&ring->index->tree, spot, &angles, &inquiry->touched);
        return angles.sum[0] != 0;
    }
    const sc_set *set = sc_world_set(inquiry->world, ring->first);
    int winding = 0;
    for (uint32_t number = ring->first; number < ring->end; number++) {
        const sc_bare_face face =
            set ? (sc_bare_face){set->lines[number - set->first], set->flags[number - set->first]}
                : sc_bare_face_of(inquiry->world, number);
        const int crossing = sc_spot_crossing(spot, face.line, &inquiry->touched);
        winding += face.flags & SC_SOLID_BEHIND ? crossing : -crossing;
    }
    return winding != 0;
}

/* The ring that has a face, or an outline of another kind, or NULL. A flat one is put in `room`. */
static const sc_solid_outline *ring_with(const sc_world *world, const sc_segment *face,
                                         sc_solid_outline *room) {
    if (sc_world_set(world, face->number)) {
        return sc_outline_with(world->scene->solids, face->number, face->line);
    }
    const sc_call call = sc_flat_call(sc_flat_with(world, face->number));
    sc_face_run run = {.end = call.first};
    while (run.end <= face->number) {
        if (!sc_next_run(world, call, &run)) {
            return NULL;
        }
    }
    if (!run.ring) {
        return NULL;
    }
    *room = sc_ring_of(world, call, run);
    return room;
}

bool sc_is_in_solid_ring(const sc_world *world, const sc_segment *face) {
    sc_solid_outline room;
    const sc_solid_outline *ring = ring_with(world, face, &room);
    return ring && ring->kind == SC_SOLID_RING;
}

bool sc_is_turned(const sc_world *world, const sc_segment *face, double x, double y) {
    sc_solid_outline room;
    const sc_solid_outline *ring = !sc_is_point(face->line) && sc_may_be_turned(world, face)
                                       ? ring_with(world, face, &room)
                                       : NULL;
    if (!ring || !sc_is_ring(ring)) {
        return false;
    }
    /* The line has the ring's inside on its left, unless it is turned. */
    sc_line line = sc_face_line(face->line, face->flags);
    line = ring->kind == SC_SOLID_RING ? line : sc_reversed(line);
    const double dx = (double)line.bx - line.ax, dy = (double)line.by - line.ay;
    const double share = ((x - line.ax) * dx + (y - line.ay) * dy) / (dx * dx + dy * dy);
    const bool from_end = share > 0.5;
    const float t = sc_narrow_input(sc_maxd(from_end ? 1 - share : share, 0));
    sc_ratio along;
    sc_ratio_of(t, &along);
    line = from_end ? sc_reversed(line) : line;
    sc_inquiry beside = {.world = world};
    sc_place_spot(&beside.spot, line, &along, line, from_end ? SC_RIGHT : SC_LEFT);
    if (sc_ring_surrounds(&beside, ring)) {
        return false;
    }
    sc_place_spot(&beside.spot, line, &along, line, from_end ? SC_LEFT : SC_RIGHT);
    return sc_ring_surrounds(&beside, ring);
}

/* Changes an edge's angle from the layers that the tree has for it to those in which it counts. */
static void correct_edge(sc_inquiry *inquiry, const sc_solid_outline *outline, uint32_t edge,
                         sc_sums *sums) {
    const sc_winding_edge built = outline->index->tree.edges[edge];
    const sc_segment face = sc_world_segment(inquiry->world, outline->members[edge]);
    const uint32_t layers = sc_face_layers(inquiry->site, &face);
    if (layers != (built.layers & inquiry->site->mask)) {
        const int64_t angle = sc_spot_angle(&inquiry->spot, built.line, &inquiry->touched);
        sc_sums_add(sums, built.layers, -angle);
        sc_sums_add(sums, layers, angle);
    }
}

void sc_add_loose_angles(sc_inquiry *inquiry, const sc_solid_outline *outline, sc_sums *sums) {
    const sc_outline_index *index = outline->index;
    if (!index) {
        sc_face_cursor cursor = {0};
        for (uint32_t number;
             (number = sc_next_face(inquiry->world, outline, &cursor)) != SEGCAST_NONE;) {
            const sc_segment face = sc_world_segment(inquiry->world, number);
            const sc_line line = sc_face_line(face.line, face.flags);
            sc_sums_add(sums, sc_face_layers(inquiry->site, &face),
                        sc_spot_angle(&inquiry->spot, line, &inquiry->touched));
        }
        return;
    }
    sc_winding_add(&index->tree, &inquiry->spot, sums, &inquiry->touched);
    if (sc_may_ignore(inquiry->site, outline->low_id, outline->high_id)) {
        for (uint32_t edge = 0; edge < outline->count; edge++) {
            correct_edge(inquiry, outline, edge, sums);
        }
        return;
    }
    for (uint32_t next = index->altered; next != UINT32_MAX; next = index->next_altered[next - 1]) {
        correct_edge(inquiry, outline, next - 1, sums);
    }
}

void sc_add_loose_turns(sc_inquiry *inquiry, const sc_solid_outline *outline, sc_sums *sums) {
    if (outline->index) {
        sc_add_loose_angles(inquiry, outline, sums);
        return;
    }
    sc_face_cursor cursor = {0};
    for (uint32_t number;
         (number = sc_next_face(inquiry->world, outline, &cursor)) != SEGCAST_NONE;) {
        const sc_bare_face bare = sc_bare_face_of(inquiry->world, number);
        if ((inquiry->spot.y > bare.line.ay) != (inquiry->spot.y > bare.line.by)) {
            const sc_segment face = sc_world_segment(inquiry->world, number);
            sc_sums_add(sums, sc_face_layers(inquiry->site, &face),
                        SC_TURN * sc_spot_crossing(&inquiry->spot,
                                                   sc_face_line(face.line, face.flags),
                                                   &inquiry->touched));
        }
    }
}

void sc_find_cover(sc_inquiry *inquiry, const sc_solid_outline *outline, sc_cover *cover) {
    const sc_site *site = inquiry->site;
    cover->solid = cover->hollow = 0;
    cover->open = false;
    if (sc_is_ring(outline)) {
        if ((outline->layers & site->mask) && sc_ring_surrounds(inquiry, outline)) {
            *(outline->kind == SC_SOLID_RING ? &cover->solid : &cover->hollow) =
                sc_ring_layers(inquiry->world, site, outline);
        }
    } else if (sc_site_spans(site, outline->prism)) {
        sc_sums_open(&cover->angles, site->mask);
        for (; outline; outline = sc_next_of_prism(outline)) {
            if (outline->layers & site->mask) {
                sc_add_loose_angles(inquiry, outline, &cover->angles);
            }
        }
        sc_judge_angles(cover);
        for (uint32_t i = 0; i < cover->angles.count; i++) {
            cover->open |= cover->angles.sum[i] % SC_TURN != 0;
        }
    }
}

const sc_solid_outline *sc_leading_outline(const sc_world *world, const sc_solid_outline *outline) {
    const sc_solid_outline *leader = outline;
    while ((outline = sc_next_of_prism(outline))) {
        if (outline->count == leader->count) {
            const sc_segment first = sc_world_segment(world, outline->first);
            const sc_segment leading = sc_world_segment(world, leader->first);
            leader = sc_break_tie(&first, &leading) < 0 ? outline : leader;
        } else if (outline->count > leader->count) {
            leader = outline;
        }
    }
    return leader;
}

/* Of the faces' layers that are all among some, the greatest; and so one that no other includes. */
static uint32_t widest_among(const sc_world *world, const sc_solid_outline *loose,
                             uint32_t layers) {
    uint32_t widest = 0;
    for (; loose; loose = sc_next_of_prism(loose)) {
        const sc_outline_index *index = loose->index;
        const bool listed = index && index->set_count <= SC_MOST_LAYER_SETS;
        sc_face_cursor cursor = {0};
        for (uint32_t i = 0; i < (listed ? index->set_count : loose->count) && widest != layers;
             i++) {
            const uint32_t own =
                listed ? index->layer_sets[i]
                       : sc_world_segment(world, sc_next_face(world, loose, &cursor)).layers;
            widest = own > widest && !(own & ~layers) ? own : widest;
        }
    }
    return widest;
}

uint32_t sc_count_overlaid(const sc_world *world, const sc_solid_outline *loose, uint32_t layers,
                           uint32_t mask) {
    uint32_t count = 0;
    for (uint32_t rest = layers, own; rest != 0; rest ^= own) {
        own = widest_among(world, loose, rest);
        if (own == 0) {
            return (layers & mask) != 0;
        }
        count += (own & mask) != 0;
    }
    return count;
}

/* Merges the flat segments' loose outlines into the scene's list as it goes. */
static bool visit_open(const sc_world *world, sc_outline_visitor visit, void *user) {
    sc_solid_outline *stored =
        world->scene && world->scene->solids ? world->scene->solids->open : NULL;
    sc_solid_outline flat[2] = {{.count = 0}, {.count = 0}};
    for (uint32_t i = 0; i < world->flat_count; i++) {
        sc_next_loose_outline(world, &world->flat[i], NULL, &flat[i]);
    }
    for (;;) {
        sc_solid_outline *least = stored;
        for (uint32_t i = 0; i < world->flat_count; i++) {
            if (flat[i].count > 0 &&
                (!least || sc_compare_prisms(flat[i].prism, least->prism) <= 0)) {
                flat[i].next = least;
                least = &flat[i];
            }
        }
        if (!least || !visit(user, least)) {
            return !least;
        }
        const sc_prism done = least->prism;
        while (stored && sc_compare_prisms(stored->prism, done) == 0) {
            stored = stored->next;
        }
        for (uint32_t i = 0; i < world->flat_count; i++) {
            if (flat[i].count > 0 && sc_compare_prisms(flat[i].prism, done) == 0) {
                sc_next_loose_outline(world, &world->flat[i], &done, &flat[i]);
            }
        }
    }
}

bool sc_visit_unhashed(const sc_world *world, sc_outline_visitor visit, void *user) {
    for (uint32_t i = 0; i < world->flat_count; i++) {
        const sc_call call = sc_flat_call(&world->flat[i]);
        for (sc_face_run run = {.end = call.first}; sc_next_run(world, call, &run);) {
            if (run.ring && !visit(user, (sc_solid_outline[]){sc_ring_of(world, call, run)})) {
                return false;
            }
        }
    }
    return visit_open(world, visit, user);
}
