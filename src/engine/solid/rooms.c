/* A room shows in front of its faces, so every face is looked at, and the survey keeps the result.
 */
#include "engine/solid/rooms.h"

#include "base/atomic.h"
#include "engine/solid/shells.h"
#include "exact/thin.h"

/* In a room the angles come to a whole turn, less that of its gaps. A single face gives half. */
#define ROOMY (SC_TURN / 4 * 3)

typedef struct room_search {
    const sc_world *world;
    const sc_site *site;
    const sc_solid_outline *loose, *own; /* the first that is summed, and the one being looked at */
    bool closed;                         /* that one shows no gap */
    uint32_t suspected, found;           /* layers */
} room_search;

/* Looks in front of a face, just after its start or `t`. */
static void look_at(room_search *search, sc_line line, const sc_ratio *t) {
    sc_inquiry front = {.world = search->world, .site = search->site};
    sc_place_spot(&front.spot, line, t, line, SC_RIGHT);
    sc_cover cover;
    sc_sums_open(&cover.angles, search->site->mask & ~search->found);
    (search->closed ? sc_add_loose_turns : sc_add_loose_angles)(&front, search->own, &cover.angles);
    if (!sc_sums_beyond(&cover.angles, -1, SC_TURN / 4)) {
        return;
    }
    sc_find_cover(&front, search->loose, &cover);
    const uint32_t hollow = sc_sums_beyond(&cover.angles, -1, ROOMY);
    if (hollow & ~search->found) {
        sc_add_shell_turns(&front, search->loose, &cover.angles);
        search->suspected |= hollow;
        search->found |= sc_sums_beyond(&cover.angles, -1, ROOMY);
    }
}

/* A survey is kept while other faces come and go, so those must have no say in it. */
static bool came_with_loose(const room_search *search, uint32_t number, sc_line line) {
    const sc_world *world = search->world;
    const uint32_t call = sc_world_set(world, number)
                              ? sc_outline_with(world->scene->solids, number, line)->call
                              : sc_flat_with(world, number)->first;
    return sc_loose_of_call(search->loose, call) != NULL;
}

/* The face with the least number from `from` on that meets a line between its ends. */
typedef struct meeting {
    sc_line line;
    uint32_t from, number;
} meeting;

static bool offer_meeting(void *user, const sc_segment *other) {
    meeting *next = user;
    const sc_line line = next->line;
    if (other->number >= next->from && other->number < next->number &&
        sc_side(other->line, line.ax, line.ay) * sc_side(other->line, line.bx, line.by) < 0 &&
        sc_thin_meet(line, other->line)) {
        next->number = other->number;
    }
    return true;
}

/* Moves on to the next place where the line is met. False if there is none. */
static SC_NOINLINE bool next_meeting(const room_search *search, meeting *next, sc_ratio *t) {
    for (;;) {
        next->number = SEGCAST_NONE;
        sc_gather_faces(search->world, sc_line_box(next->line), search->site->mask, offer_meeting,
                        next);
        if (next->number == SEGCAST_NONE) {
            return false;
        }
        next->from = next->number + 1;
        const sc_line other = sc_bare_face_of(search->world, next->number).line;
        if (came_with_loose(search, next->number, other)) {
            sc_thin_ratio(next->line, other, t);
            return true;
        }
    }
}

/* Each side of a room begins where its face does, or where another meets that. */
static bool look_before(void *user, const sc_segment *face) {
    room_search *search = user;
    if (came_with_loose(search, face->number, face->line)) {
        meeting next = {sc_face_line(face->line, face->flags), 0, 0};
        look_at(search, next.line, NULL);
        look_at(search, next.line, &sc_half_way);
        for (sc_ratio t; search->found != search->suspected && next_meeting(search, &next, &t);) {
            look_at(search, next.line, &t);
        }
    }
    return search->found != search->suspected;
}

/* From off a corner of its box, or from within at an odd place, any gap spans some angle. */
static bool shows_no_gap(const room_search *search) {
    const sc_box box = search->own->place.box;
    const float size = sc_maxf(box.high_x - box.low_x, box.high_y - box.low_y);
    int64_t rest = 0;
    for (int way = -1; way <= 1; way += 2) {
        const sc_spot spot = sc_spot_at(box.low_x + (float)way * size * 0.37F,
                                        box.low_y + (float)way * size * 0.59F);
        sc_sums angles;
        sc_sums_open(&angles, search->site->mask);
        sc_add_loose_angles(&(sc_inquiry){search->world, search->site, spot, false}, search->own,
                            &angles);
        for (uint32_t i = 0; i < angles.count; i++) {
            rest |= angles.sum[i] % SC_TURN;
        }
    }
    return rest == 0;
}

/* A closed room has a face on its left, which rises. It stops once it has the layers wanted. */
static void search_outline(room_search *search, const sc_solid_outline *own, uint32_t wanted) {
    search->own = own;
    search->closed = shows_no_gap(search);
    sc_face_cursor cursor = {0};
    for (uint32_t number; (wanted & ~search->found) &&
                          (number = sc_next_face(search->world, own, &cursor)) != SEGCAST_NONE;) {
        const sc_line line = sc_line_of_face(search->world, number);
        if (line.by > line.ay) {
            look_at(search, line, NULL);
        }
        if (line.by > line.ay || !search->closed) {
            look_at(search, line, &sc_half_way);
        }
    }
    /* A room may be lined with shells, and then it shows only in front of their faces. */
    if (search->suspected & wanted & ~search->found) {
        sc_gather_faces(search->world, own->place.box, search->site->mask, look_before, search);
    }
}

/* Flat faces are surveyed for each query. The scene's, which follow them, need no second look in
 * the layers in which they have no room by themselves. */
static uint32_t find_rooms(const sc_world *world, const sc_site *site,
                           const sc_solid_outline *loose, uint32_t wanted) {
    room_search search = {.world = world, .site = site, .loose = loose};
    for (const sc_solid_outline *own = loose; own; own = sc_next_of_prism(own)) {
        search_outline(&search, own, wanted & own->layers);
        const sc_solid_outline *next = sc_next_of_prism(own);
        if (next && next->stored && !own->stored) {
            wanted &= sc_room_layers(world, &sc_unfiltered, next);
        }
    }
    return search.found;
}

static uint32_t surveyed_rooms(const sc_world *world, const sc_solid_outline *loose) {
    sc_survey *survey = loose->survey;
    uint32_t rooms = survey ? sc_peek_word(&survey->rooms) : 0;
    if (survey && (rooms | sc_peek_word(&survey->roomless)) == SEGCAST_ALL_LAYERS) {
        return rooms;
    }
    rooms = find_rooms(world, &sc_unfiltered, loose, SEGCAST_ALL_LAYERS);
    if (survey) {
        sc_poke_word(&survey->rooms, rooms);
        sc_poke_word(&survey->roomless, ~rooms);
    }
    return rooms;
}

uint32_t sc_room_layers(const sc_world *world, const sc_site *site, const sc_solid_outline *loose) {
    const uint32_t rooms =
        sc_site_spans(site, loose->prism) ? surveyed_rooms(world, loose) & site->mask : 0;
    for (const sc_solid_outline *own = loose; rooms && own; own = sc_next_of_prism(own)) {
        if (sc_may_ignore(site, own->low_id, own->high_id)) {
            return find_rooms(world, site, loose, rooms) & rooms;
        }
    }
    return rooms;
}
