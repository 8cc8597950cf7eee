/* A spot is solid if an outline holds it and none of that outline's holes does, or if there are
 * rooms and it is in none. */
#include "engine/solid.h"

#include "engine/solid/cycles.h"
#include "engine/solid/holes.h"
#include "engine/solid/rooms.h"
#include "engine/solid/shells.h"
#include "exact/tie.h"

/* How much a caller wants to know of each solid. */
typedef enum detail { ONLY_WHETHER, ANY_FACE, NEAR_FACE, EACH_SOLID } detail;

typedef struct census {
    sc_inquiry inquiry;
    detail wanted;
    sc_holder_visitor visit; /* not called for ONLY_WHETHER, which stops at the first */
    void *user;
    uint32_t mask;     /* the caller's; for EACH_SOLID the inquiry has all layers */
    uint32_t roomless; /* the layers in which no room has the spot */
    bool near_gap;     /* some angles came to no whole number of turns */
    sc_holder outside;
    uint32_t outside_count; /* rock in a closed map may be several solids */
} census;

/* ---- One of a solid's faces ------------------------------------------------------------------ */

static sc_segment first_face(const sc_inquiry *inquiry, const sc_solid_outline *outline) {
    outline = sc_leading_outline(inquiry->world, outline);
    for (uint32_t number = outline->first; sc_is_ring(outline) && number < outline->end; number++) {
        const sc_segment face = sc_world_segment(inquiry->world, number);
        if (sc_face_layers(inquiry->site, &face)) {
            return face;
        }
    }
    return sc_world_segment(inquiry->world, outline->first);
}

typedef struct exit_search {
    const sc_inquiry *inquiry;
    const sc_solid_outline *outline;
    sc_holder *holder;
    double x; /* of the best so far, or how far to look */
    bool found;
} exit_search;

static bool offer_exit(void *user, const sc_segment *face) {
    exit_search *search = user;
    const sc_spot *spot = &search->inquiry->spot;
    const sc_line line = sc_face_line(face->line, face->flags);
    const sc_solid_outline *outline = search->outline;
    bool touched;
    if ((!sc_is_ring(outline) || face->number - outline->first < outline->count) &&
        (sc_face_layers(search->inquiry->site, face) & search->holder->layers) &&
        sc_compare_prisms(face->prism, search->holder->segment.prism) == 0 &&
        sc_spot_crossing(spot, line, &touched) > 0) {
        const double x = line.ax + ((double)line.bx - line.ax) *
                                       ((spot->y - line.ay) / ((double)line.by - line.ay));
        const bool is_nearer = x < search->x || (x == search->x && search->found &&
                                                 sc_break_tie(face, &search->holder->segment) < 0);
        if (is_nearer &&
            (sc_is_ring(outline) || !sc_is_in_solid_ring(search->inquiry->world, face))) {
            search->holder->segment = *face;
            search->x = x;
            search->found = true;
        }
    }
    return true;
}

/* The first face along +x belongs to the block that is here, of all that loose faces may bound. And
 * it is the same however an outline is shared among calls. A ring in the way is another solid. */
static void find_near_face(const sc_inquiry *inquiry, const sc_solid_outline *outline,
                           sc_holder *holder) {
    exit_search search = {inquiry, outline, holder, INFINITY, false};
    if (sc_is_ring(outline) && !outline->index) {
        for (uint32_t number = outline->first; number < outline->end; number++) {
            const sc_segment face = sc_world_segment(inquiry->world, number);
            offer_exit(&search, &face);
        }
        return;
    }
    sc_box box = sc_point_box(&inquiry->spot);
    float last = box.high_x;
    for (; outline; outline = sc_next_of_prism(outline)) {
        last = sc_maxf(last, outline->place.box.high_x);
    }
    const float rest = last - box.high_x;
    for (int shrink = 6; shrink >= 0 && !search.found; shrink -= 2) {
        box.high_x = last - (rest - ldexpf(rest, -shrink));
        search.x = shrink > 0 ? box.high_x : INFINITY;
        sc_gather_faces(inquiry->world, box, holder->layers, offer_exit, &search);
    }
}

/* ---- Rooms that overlap ---------------------------------------------------------------------- */

typedef struct room_search {
    sc_inquiry *inquiry;
    const sc_solid_outline *loose;
    uint32_t layers; /* in which another outline's room has the spot */
} room_search;

static SC_NOINLINE uint32_t hollow_layers(sc_inquiry *inquiry, const sc_solid_outline *outline) {
    sc_cover cover;
    sc_find_cover(inquiry, outline, &cover);
    return cover.hollow;
}

static bool add_other_room(void *user, const sc_solid_outline *outline) {
    room_search *search = user;
    const bool other = outline->kind != SC_SOLID_RING && outline->first != search->loose->first;
    const uint32_t hollow = other ? hollow_layers(search->inquiry, outline) : 0;
    if (hollow && sc_parent_of(search->inquiry->world, outline) == SEGCAST_NONE) {
        search->layers |= hollow;
    }
    return true;
}

static SC_NOINLINE uint32_t part_rooms(sc_inquiry *inquiry, const sc_solid_outline *loose,
                                       sc_cover *cover) {
    uint32_t layers = sc_room_layers(inquiry->world, inquiry->site, loose);
    if (layers && !sc_rooms_overlap(inquiry->world, loose)) {
        room_search search = {inquiry, loose, 0};
        layers &= loose->has_holes ? layers : ~cover->hollow;
        if (layers) {
            sc_visit_outlines(inquiry->world, &inquiry->spot, add_other_room, &search);
        }
        layers &= search.layers;
    }
    if (layers) {
        layers = sc_take_rooms(inquiry, loose, layers, &cover->angles);
        sc_judge_angles(cover);
    }
    return layers;
}

/* Among loose faces, a solid in a room sums to nothing, as rock outside it does. That serves until
 * there is a second room, and then the first is taken out. Returns the layers in which one was. */
SC_INLINE uint32_t find_cover(sc_inquiry *inquiry, const sc_solid_outline *outline,
                              sc_cover *cover) {
    sc_find_cover(inquiry, outline, cover);
    if (outline->kind != SC_OPEN_LOOSE) {
        if (sc_is_ring(outline) || !outline->room) {
            return 0;
        }
        const bool alone = inquiry->world->scene->solids->rooms == outline && !outline->next &&
                           !sc_has_unhashed(inquiry->world);
        if (alone && !sc_rooms_overlap(inquiry->world, outline)) {
            return 0;
        }
    }
    return part_rooms(inquiry, outline, cover);
}

/* ---- Solids and their holes ------------------------------------------------------------------ */

typedef struct hole_search {
    sc_inquiry *inquiry;
    const sc_solid_outline *solid;
    uint32_t layers; /* in which a hole has the spot */
    sc_sums *angles; /* for loose faces: each hole takes a turn from these */
} hole_search;

static SC_NOINLINE bool add_hole(void *user, const sc_solid_outline *outline) {
    hole_search *search = user;
    const bool in_ring = sc_is_ring(search->solid);
    const bool same_prism = sc_compare_prisms(outline->prism, search->solid->prism) == 0;
    const bool fits = in_ring ? sc_is_ring(outline) || !same_prism
                              : sc_is_ring(outline) && same_prism &&
                                    (search->solid->kind == SC_OPEN_LOOSE ||
                                     outline->call == search->solid->call);
    if (outline->kind == SC_SOLID_RING || !fits) {
        return true;
    }
    const uint32_t hollow = hollow_layers(search->inquiry, outline);
    if (hollow && sc_parent_of(search->inquiry->world, outline) ==
                      (in_ring ? search->solid->first : SC_LOOSE_PARENT)) {
        search->layers |= hollow;
        if (!in_ring) {
            sc_sums_add(search->angles, hollow, -SC_TURN);
        }
    }
    return true;
}

static SC_NOINLINE uint32_t hole_layers(sc_inquiry *inquiry, const sc_solid_outline *ring) {
    hole_search search = {inquiry, ring, 0, NULL};
    sc_visit_outlines(inquiry->world, &inquiry->spot, add_hole, &search);
    return search.layers;
}

static SC_NOINLINE void take_holes(sc_inquiry *inquiry, const sc_solid_outline *loose,
                                   sc_cover *cover) {
    sc_visit_outlines(inquiry->world, &inquiry->spot, add_hole,
                      &(hole_search){inquiry, loose, 0, &cover->angles});
    sc_judge_angles(cover);
}

/* Each hollow turn of loose faces cancels one of their shells, from the first on. */
typedef struct cancelling {
    sc_inquiry *inquiry;
    const sc_solid_outline *loose;
    uint32_t before; /* only the shells that start before this number are added */
    sc_sums *angles;
} cancelling;

static bool add_unholed_shell(void *user, const sc_solid_outline *ring) {
    const cancelling *sum = user;
    sc_inquiry *inquiry = sum->inquiry;
    if (ring->kind == SC_SOLID_RING && ring->first < sum->before &&
        sc_ring_surrounds(inquiry, ring) && sc_is_shell_of(inquiry->world, ring, sum->loose)) {
        sc_sums_add(sum->angles,
                    sc_ring_layers(inquiry->world, inquiry->site, ring) &
                        ~hole_layers(inquiry, ring),
                    SC_TURN);
    }
    return true;
}

/* The layers that are still hollow after those shells. */
static SC_NOINLINE uint32_t hollow_after(cancelling sum) {
    sc_visit_outlines(sum.inquiry->world, &sum.inquiry->spot, add_unholed_shell, &sum);
    return sc_sums_beyond(sum.angles, -1, SC_HOLDING);
}

static SC_NOINLINE bool add_loose_hole(hole_search *search, const sc_solid_outline *loose) {
    sc_inquiry *inquiry = search->inquiry;
    if (sc_site_spans(inquiry->site, loose->prism) &&
        sc_is_shell_of(inquiry->world, search->solid, loose)) {
        sc_cover cover;
        find_cover(inquiry, loose, &cover);
        take_holes(inquiry, loose, &cover);
        if (cover.hollow && sc_parent_of(inquiry->world, loose) == SEGCAST_NONE) {
            search->layers |=
                hollow_after((cancelling){inquiry, loose, search->solid->first, &cover.angles});
        }
    }
    return true;
}

static bool add_any_hole(void *user, const sc_solid_outline *outline) {
    hole_search *search = user;
    return sc_is_ring(outline) || sc_compare_prisms(outline->prism, search->solid->prism) != 0
               ? add_hole(user, outline)
               : add_loose_hole(search, outline);
}

static SC_NOINLINE void take_shells(sc_inquiry *inquiry, const sc_solid_outline *loose,
                                    sc_cover *cover) {
    sc_sums angles = cover->angles;
    cover->hollow = hollow_after((cancelling){inquiry, loose, UINT32_MAX, &angles});
}

/* Takes from a cover what other outlines cancel. */
static SC_NOINLINE void cancel(sc_inquiry *inquiry, const sc_solid_outline *outline,
                               sc_cover *cover) {
    if (outline->kind == SC_SOLID_RING) {
        hole_search search = {inquiry, outline, 0, NULL};
        sc_visit_outlines(inquiry->world, &inquiry->spot, add_any_hole, &search);
        cover->solid &= ~search.layers;
        return;
    }
    take_holes(inquiry, outline, cover);
    if (cover->hollow) {
        take_shells(inquiry, outline, cover);
    }
}

static bool report_times(const census *all, sc_holder holder, uint32_t times) {
    holder.layers &= all->mask;
    while (times > 0 && all->visit(all->user, &holder)) {
        times--;
    }
    return times == 0;
}

/* Loose faces are as many solids as they have turns. */
static SC_NOINLINE bool report(const census *all, const sc_solid_outline *outline,
                               const sc_cover *cover) {
    sc_holder holder = {first_face(&all->inquiry, outline), cover->solid};
    if (all->wanted == NEAR_FACE) {
        find_near_face(&all->inquiry, outline, &holder);
    }
    if (sc_is_ring(outline)) {
        return report_times(all, holder, 1);
    }
    for (int64_t limit = SC_HOLDING + SC_TURN; holder.layers; limit += SC_TURN) {
        if (!report_times(all, holder,
                          all->wanted == EACH_SOLID ? sc_count_overlaid(all->inquiry.world, outline,
                                                                        holder.layers, all->mask)
                                                    : 1)) {
            return false;
        }
        holder.layers &= sc_sums_beyond(&cover->angles, 1, limit);
    }
    return true;
}

static bool count_outline(void *user, const sc_solid_outline *outline) {
    census *all = user;
    sc_cover cover;
    all->roomless &= ~find_cover(&all->inquiry, outline, &cover);
    all->near_gap |= cover.open;
    if (outline->has_holes && (cover.solid || (!sc_is_ring(outline) &&
                                               sc_site_spans(all->inquiry.site, outline->prism)))) {
        cancel(&all->inquiry, outline, &cover);
    }
    if ((cover.hollow & all->roomless) &&
        sc_parent_of(all->inquiry.world, outline) == SEGCAST_NONE) {
        all->roomless &= ~cover.hollow;
    }
    return !(cover.solid & all->mask) ||
           (all->wanted != ONLY_WHETHER && report(all, outline, &cover));
}

/* ---- What is outside all rooms --------------------------------------------------------------- */

static bool count_room(void *user, const sc_solid_outline *outline) {
    census *all = user;
    const sc_world *world = all->inquiry.world;
    if (outline->kind == SC_SOLID_RING) {
        return true;
    }
    sc_site site = *all->inquiry.site;
    site.mask = all->roomless;
    const uint32_t layers = sc_is_ring(outline) ? sc_ring_layers(world, &site, outline)
                                                : sc_room_layers(world, &site, outline);
    if (!(layers & all->mask) || sc_parent_of(world, outline) != SEGCAST_NONE) {
        return true;
    }
    if (all->wanted == ONLY_WHETHER) {
        return false;
    }
    const sc_segment face = first_face(&all->inquiry, outline);
    if (!all->outside.layers || sc_break_tie(&face, &all->outside.segment) < 0) {
        all->outside.segment = face;
    }
    all->outside.layers |= layers;
    if (all->wanted == EACH_SOLID && !sc_is_ring(outline) &&
        layers != sc_room_layers(world, all->inquiry.site, outline)) {
        const uint32_t count = sc_count_overlaid(world, outline, layers, all->mask);
        all->outside_count = count > all->outside_count ? count : all->outside_count;
    }
    return true;
}

static SC_NOINLINE bool count_outside(census *all) {
    const sc_world *world = all->inquiry.world;
    const sc_solids *solids = world->scene ? world->scene->solids : NULL;
    all->outside.layers = 0;
    all->outside_count = 1;
    if (solids && (solids->room_layers & all->roomless)) {
        for (const sc_solid_outline *room = solids->rooms; room; room = room->next) {
            if (!count_room(all, room)) {
                return false;
            }
        }
    }
    return (!sc_has_unhashed(world) || sc_visit_unhashed(world, count_room, all)) &&
           (!all->outside.layers || report_times(all, all->outside, all->outside_count));
}

/* ---- The questions --------------------------------------------------------------------------- */

/* The census by the raster, or -1 if that does not know. */
SC_INLINE int consult_raster(const census *all, const sc_world *world, const sc_site *site) {
    const sc_solid_raster *raster = sc_world_raster(world);
    const sc_set *still = raster ? &world->scene->still : NULL;
    if (!raster || sc_may_ignore(site, still->low_id, still->high_id)) {
        return -1;
    }
    const double t = site->t ? sc_ratio_estimate(site->t) : 0;
    const double dx = t * ((double)site->path.bx - site->path.ax),
                 dy = t * ((double)site->path.by - site->path.ay);
    const uint8_t cell = sc_raster_cell(raster, site->path.ax + dx, site->path.ay + dy);
    if (cell == SC_MIXED || sc_larger_axis(dx, dy) * raster->scale > SC_RASTER_REACH) {
        return -1;
    }
    const sc_ground *ground = &raster->grounds[cell];
    const uint32_t layers = ground->layers & site->mask;
    if (!layers || ground->face == SEGCAST_NONE || all->wanted == NEAR_FACE) {
        return !layers ? 1 : all->wanted == ONLY_WHETHER && site->low_z > site->high_z ? 0 : -1;
    }
    const sc_holder holder = {sc_set_segment(still, ground->face), layers};
    return !sc_site_spans(site, holder.segment.prism) ||
           (all->wanted != ONLY_WHETHER && all->visit(all->user, &holder));
}

static bool count_all(census *all, sc_line heading, int side) {
    sc_inquiry *inquiry = &all->inquiry;
    const sc_site *given = inquiry->site;
    sc_site widened;
    if (all->wanted == EACH_SOLID && given->mask != SEGCAST_ALL_LAYERS) {
        widened = *given;
        widened.mask = SEGCAST_ALL_LAYERS;
        inquiry->site = &widened;
    }
    all->mask = given->mask;
    all->roomless = inquiry->site->mask;
    sc_place_spot(&inquiry->spot, given->path, given->t, heading, side);
    const bool went_on = sc_visit_outlines(inquiry->world, &inquiry->spot, count_outline, all) &&
                         (!(all->roomless & all->mask) || count_outside(all));
    inquiry->site = given;
    return went_on;
}

/* The inquiry has its spot afterwards if that was `touched`. */
SC_INLINE bool take_census(census *all, const sc_world *world, const sc_site *site, sc_line heading,
                           int side) {
    all->inquiry.world = world;
    all->inquiry.site = site;
    all->inquiry.touched = all->near_gap = false;
    const int known = consult_raster(all, world, site);
    return known < 0 ? count_all(all, heading, side) : known > 0;
}

/* The layers of the faces through a point, by the side of them that the spot is on. */
typedef struct face_sides {
    const sc_inquiry *inquiry;
    uint32_t behind, in_front;
} face_sides;

static bool add_face_side(void *user, const sc_segment *face) {
    face_sides *sides = user;
    const sc_spot *spot = &sides->inquiry->spot;
    const sc_line line = sc_face_line(face->line, face->flags);
    if (sc_point_is_on(spot, line)) {
        *(sc_spot_side(spot, line) == SC_LEFT ? &sides->behind : &sides->in_front) |=
            sc_face_layers(sides->inquiry->site, face);
    }
    return true;
}

/* An open outline may hold no area, and still has solid just behind its faces. */
static SC_NOINLINE bool is_behind_faces(const sc_inquiry *inquiry) {
    face_sides sides = {inquiry, 0, 0};
    sc_gather_faces(inquiry->world, sc_point_box(&inquiry->spot), inquiry->site->mask,
                    add_face_side, &sides);
    return (sides.behind & ~sides.in_front) != 0;
}

SC_INLINE bool is_solid(const sc_world *world, const sc_site *site, sc_line heading, int side,
                        bool *touched) {
    census all;
    all.wanted = ONLY_WHETHER;
    const bool solid = !take_census(&all, world, site, heading, side) ||
                       (all.near_gap && all.inquiry.touched && is_behind_faces(&all.inquiry));
    *touched = all.inquiry.touched;
    return solid;
}

bool sc_solid_beside(const sc_world *world, const sc_site *site, sc_line heading, int side) {
    if (!sc_world_has_solids(world)) {
        return false;
    }
    for (int turn = side == SC_AHEAD ? SC_LEFT : side;; turn = SC_RIGHT) {
        bool touched;
        if (is_solid(world, site, heading, turn, &touched)) {
            return true;
        }
        if (side != SC_AHEAD || turn == SC_RIGHT || !touched) {
            return false;
        }
    }
}

/* Any solid at the point lies along one of the faces there. */
static bool is_free_along(void *user, const sc_segment *face) {
    const sc_inquiry *inquiry = user;
    return !sc_point_is_on(&inquiry->spot, face->line) ||
           !(sc_solid_beside(inquiry->world, inquiry->site, face->line, SC_AHEAD) ||
             sc_solid_beside(inquiry->world, inquiry->site, sc_reversed(face->line), SC_AHEAD));
}

bool sc_in_solid(const sc_world *world, const sc_site *site) {
    if (!sc_world_has_solids(world)) {
        return false;
    }
    bool touched;
    const bool solid = is_solid(world, site, (sc_line){0}, SC_LEFT, &touched);
    if (solid || !touched) {
        return solid;
    }
    sc_inquiry point = {world, site, sc_spot_on_path(site->path, site->t, (sc_line){0}, SC_LEFT),
                        true};
    return !sc_gather_faces(world, sc_point_box(&point.spot), site->mask, is_free_along, &point);
}

static bool visit_solids(detail wanted, const sc_world *world, const sc_site *site, sc_line heading,
                         int side, sc_holder_visitor visit, void *user) {
    census all;
    all.wanted = wanted;
    all.visit = visit;
    all.user = user;
    if (!sc_world_has_solids(world)) {
        return true;
    }
    for (int turn = side == SC_AHEAD ? SC_LEFT : side;; side = turn) {
        const bool went_on = take_census(&all, world, site, heading, turn);
        if (!went_on || side != SC_AHEAD || !all.inquiry.touched) {
            return went_on;
        }
        turn = sc_is_point(heading) ? SC_LEFT : SC_RIGHT;
        heading = sc_is_point(heading) ? (sc_line){1, 0, 0, 0} : heading;
    }
}

bool sc_visit_holders(const sc_world *world, const sc_site *site, sc_line heading, int side,
                      sc_holder_visitor visit, void *user) {
    return visit_solids(NEAR_FACE, world, site, heading, side, visit, user);
}

bool sc_visit_prisms(const sc_world *world, const sc_site *site, sc_line heading, int side,
                     sc_holder_visitor visit, void *user) {
    return visit_solids(ANY_FACE, world, site, heading, side, visit, user);
}

bool sc_visit_each_solid(const sc_world *world, const sc_site *site, sc_line heading, int side,
                         sc_holder_visitor visit, void *user) {
    const bool one_layer = (site->mask & (site->mask - 1)) == 0;
    return visit_solids(one_layer ? ANY_FACE : EACH_SOLID, world, site, heading, side, visit, user);
}

typedef struct seam_visit {
    sc_segment_visitor visit;
    void *user;
} seam_visit;

static bool offer_seam(void *user, const sc_segment *face) {
    const seam_visit *seams = user;
    return !(face->flags & SC_OFF) || seams->visit(seams->user, face);
}

bool sc_gather_seams(const sc_world *world, sc_box box, uint32_t mask, sc_segment_visitor visit,
                     void *user) {
    return !sc_world_may_have_seams(world) ||
           sc_gather_faces(world, box, mask, offer_seam, &(seam_visit){visit, user});
}
