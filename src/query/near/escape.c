/* The place lies on the rim of some segment's zone, which is the segment grown by the probe's
 * radius and a hair. So each piece of rim is walked away from the probe, until it is in no other
 * zone and in no solid. The hair is what rounding to float can take back. The search widens until
 * it finds a place, and no step depends on the order in which segments are met. */
#include "query/near/escape.h"

#include "base/sort.h"
#include "engine/solid.h"
#include "query/near/firm.h"
#include "query/near/offset.h"

enum { MOST_KEPT = 48, MOST_QUEUED = 4096 };

typedef struct obstacle {
    sc_segment segment;
    sc_zone zone;
    double hair, least; /* `least` is no more than the distance from the probe to its rim */
} obstacle;

typedef struct escape {
    const sc_world *world;
    sc_probe probe;
    double searched; /* the range of the round before */
    double range;    /* of this round */
    double extent;   /* at least the size of any segment's coordinates */
    double best;     /* the square of the distance to (x, y), or of the range */
    float x, y;      /* NaN until a place is found */
    bool all_kept;   /* those in range are few, and need not be gathered again */
    obstacle kept[MOST_KEPT];
    /* The nearest that are still to be walked, as keys from `from_key` to `last_key`. */
    uint64_t from_key, last_key;
    size_t queued;
    uint64_t queue[MOST_QUEUED], spare[MOST_QUEUED];
} escape;

_Static_assert(sizeof(escape) <= SC_ESCAPE_BYTES, "the arena is too small");

/* ---- Obstacles ------------------------------------------------------------------------------- */

static double least_hair(const escape *search) {
    return (sc_larger_axis(search->probe.x, search->probe.y) + search->range) * 0x1p-23 + 0x1p-96;
}

static obstacle obstacle_of(const escape *search, const sc_segment *segment) {
    const sc_line line = segment->line;
    const double dx = (double)line.bx - line.ax, dy = (double)line.by - line.ay;
    const double length = sqrt(dx * dx + dy * dy);
    const double reach = (double)search->probe.radius + segment->radius;
    const double hair =
        least_hair(search) + (sc_box_magnitude(sc_line_box(line)) + reach) * 0x1p-47;
    const sc_zone zone = {{(double)line.ax - search->probe.x, (double)line.ay - search->probe.y},
                          length > 0 ? (sc_vector){dx / length, dy / length} : (sc_vector){1, 0},
                          length,
                          reach + hair};
    const sc_vector foot = sc_step(zone.start, zone.along, sc_zone_foot(&zone, (sc_vector){0, 0}));
    return (obstacle){*segment, zone, hair, fabs(sqrt(sc_dot(foot, foot)) - zone.reach) - hair};
}

/* Seams and faces that are off count too, since they may bound solid. */
static bool takes_part(const sc_probe *probe, const sc_segment *segment) {
    return sc_counts(probe->mask, probe->ignore, probe->ignore2, segment->layers, segment->id, 0);
}

/* Such a segment is in the way only where it has solid behind it, at this share of its length. */
static bool is_in_the_way(const sc_world *world, const sc_probe *probe, const sc_segment *segment,
                          double share) {
    if (!(segment->flags & SC_OFF)) {
        return true;
    }
    const bool from_end = share > 0.5;
    const float t = sc_narrow_input(from_end ? 1 - share : share);
    sc_site site = sc_site_at(0, 0, probe->mask, probe->ignore, probe->ignore2);
    site.path = from_end ? sc_reversed(segment->line) : segment->line;
    site.t = &(const sc_ratio){{t > 0, {t}}, {1, {1}}};
    const bool on_left = ((segment->flags & SC_SOLID_BEHIND) != 0) != from_end;
    return probe->radius > 0 &&
           sc_solid_beside(world, &site, site.path, on_left ? SC_LEFT : SC_RIGHT);
}

static bool gather_near(const sc_world *world, sc_box box, uint32_t mask, sc_segment_visitor visit,
                        void *user) {
    return sc_gather(world, &(sc_region){box, SC_IN_ALL, mask}, visit, user) &&
           sc_gather_seams(world, box, mask, visit, user);
}

static sc_box box_round(float x, float y, double reach) {
    return sc_box_around((sc_box){x, y, x, y}, (float)reach);
}

typedef bool (*obstacle_visitor)(void *user, const obstacle *found);

typedef struct obstacle_visit {
    const escape *search;
    obstacle_visitor visit;
    void *user;
} obstacle_visit;

static bool offer_obstacle(void *user, const sc_segment *segment) {
    const obstacle_visit *to = user;
    if (!takes_part(&to->search->probe, segment)) {
        return true;
    }
    const obstacle found = obstacle_of(to->search, segment);
    return to->visit(to->user, &found);
}

/* Visits at least those whose zones come within `reach` of a point that is in range. */
static bool visit_obstacles(const escape *search, sc_vector point, double reach,
                            obstacle_visitor visit, void *user) {
    if (search->all_kept) {
        size_t done = 0;
        while (done < search->queued && visit(user, &search->kept[done])) {
            done++;
        }
        return done == search->queued;
    }
    const double hairs = 4 * least_hair(search) + (search->extent + search->probe.radius) * 0x1p-45;
    return gather_near(search->world,
                       box_round((float)(search->probe.x + point.x),
                                 (float)(search->probe.y + point.y),
                                 reach + search->probe.radius + hairs),
                       search->probe.mask, offer_obstacle, &(obstacle_visit){search, visit, user});
}

/* Puts the queue in order of distance, so that the first places that are found rule out the rest.
 * Drops repeats, and all but the first `most`. */
static void settle_queue(escape *search, size_t most) {
    sc_sort_keys(search->queue, search->spare, search->queued);
    size_t count = 0;
    for (size_t i = 0; i < search->queued; i++) {
        search->queue[count] = search->queue[i];
        count += count == 0 || search->queue[count] != search->queue[count - 1];
    }
    search->queued = sc_minz(count, most);
    search->last_key = count > most ? search->queue[most - 1] : search->last_key;
}

static bool enqueue(void *user, const obstacle *found) {
    escape *search = user;
    const uint64_t key =
        (uint64_t)sc_float_bits((float)sc_maxd(found->least, 0)) << 32 | found->segment.number;
    if (key >= search->from_key && key <= search->last_key &&
        (found->least <= search->range || sc_zone_has(&found->zone, (sc_vector){0, 0}, 0))) {
        search->queue[search->queued++] = key;
    }
    if (search->queued == MOST_QUEUED) {
        settle_queue(search, MOST_QUEUED / 2);
    }
    return true;
}

/* ---- Exact checks ---------------------------------------------------------------------------- */

typedef struct clearance {
    const sc_world *world;
    sc_probe probe;
} clearance;

static bool is_clear_of(void *user, const sc_segment *segment) {
    const clearance *check = user;
    const sc_probe *probe = &check->probe;
    if (!takes_part(probe, segment) || !sc_probe_reaches(probe, segment)) {
        return true;
    }
    const sc_line line = segment->line;
    const sc_vector along = {(double)line.bx - line.ax, (double)line.by - line.ay};
    const double ahead =
        sc_dot((sc_vector){(double)probe->x - line.ax, (double)probe->y - line.ay}, along);
    const double share = ahead > 0 ? sc_mind(ahead / sc_dot(along, along), 1) : 0;
    return !is_in_the_way(check->world, probe, segment, share);
}

static bool is_clear_of_obstacle(void *user, const obstacle *found) {
    return is_clear_of(user, &found->segment);
}

bool sc_reaches_seam(const sc_world *world, const sc_probe *probe) {
    return probe->radius > 0 && sc_world_may_have_seams(world) &&
           !sc_gather_seams(world, box_round(probe->x, probe->y, probe->radius), probe->mask,
                            is_clear_of, &(clearance){world, *probe});
}

/* Takes a point as the best so far, if it is exactly clear once it is rounded. */
static bool try_place(escape *search, sc_vector point) {
    clearance check = {search->world, search->probe};
    const float x = check.probe.x = sc_narrow_input(search->probe.x + point.x);
    const float y = check.probe.y = sc_narrow_input(search->probe.y + point.y);
    const sc_site site =
        sc_site_at(x, y, check.probe.mask, check.probe.ignore, check.probe.ignore2);
    if (!sc_valid_point(x, y) || sc_in_solid(search->world, &site) ||
        !(search->all_kept ? visit_obstacles(search, point, 0, is_clear_of_obstacle, &check)
                           : gather_near(search->world, box_round(x, y, check.probe.radius),
                                         check.probe.mask, is_clear_of, &check))) {
        return false;
    }
    const double square = sc_dot(point, point);
    if (square < search->best || !(x > search->x || (x == search->x && y >= search->y))) {
        search->best = square;
        search->x = x;
        search->y = y;
    }
    return true;
}

/* ---- Walking the rims ------------------------------------------------------------------------ */

typedef struct rim_walk {
    const escape *search;
    const sc_rim *rim;
    int sign;
    double t, next;
    sc_vector point; /* at t */
} rim_walk;

/* A zone is convex, so with the point and the far end of a line it has all between. */
static bool has_rest(const rim_walk *walk, const obstacle *other) {
    const sc_rim *rim = walk->rim;
    return rim->radius == 0 &&
           sc_zone_has(&other->zone, sc_rim_at(rim, walk->sign > 0 ? rim->high : rim->low),
                       -other->hair / 2);
}

/* Moves `next` beyond a zone that has the point. Stops if that is beyond the piece. */
static bool pass_zone(void *user, const obstacle *other) {
    rim_walk *walk = user;
    const sc_zone *zone = &other->zone;
    if (sc_zone_has(zone, walk->point, -other->hair / 4) &&
        is_in_the_way(walk->search->world, &walk->search->probe, &other->segment,
                      zone->length > 0 ? sc_zone_foot(zone, walk->point) / zone->length : 0)) {
        const double cut = has_rest(walk, other)
                               ? walk->sign * (double)INFINITY
                               : sc_next_cut(walk->rim, walk->t, walk->sign, zone, other->hair / 4);
        walk->next = walk->sign * cut > walk->sign * walk->next ? cut : walk->next;
    }
    return fabs(walk->next) < INFINITY;
}

/* Brings `next` back to where the piece meets a face's rim: solid can end nowhere else. */
static bool find_face(void *user, const obstacle *other) {
    rim_walk *walk = user;
    if (other->segment.flags & SC_FACE) {
        const double cut =
            sc_next_cut(walk->rim, walk->t, walk->sign, &other->zone, other->hair / 4);
        walk->next = walk->sign * cut < walk->sign * walk->next ? cut : walk->next;
    }
    return true;
}

/* Where obstacles must be gathered, it looks close by first. */
static void find_next_face(rim_walk *walk) {
    const escape *search = walk->search;
    const sc_rim *rim = walk->rim;
    const double rest = rim->radius > 0  ? 2 * rim->radius
                        : walk->sign > 0 ? rim->high - walk->t
                                         : walk->t;
    const double most = sc_mind(rest, 2 * search->range);
    walk->next = walk->sign * (double)INFINITY;
    for (int shrink = search->all_kept ? 0 : 6; shrink >= 0; shrink -= 2) {
        const double reach = ldexp(most, -shrink);
        visit_obstacles(search, walk->point, reach, find_face, walk);
        if (fabs(walk->next) < INFINITY) {
            const sc_vector way = sc_step(sc_rim_at(rim, walk->next), walk->point, -1);
            if (sc_dot(way, way) < reach * reach) {
                return;
            }
        }
    }
}

/* The distance from the probe rises from `start` on. Returns whether the walk ended there. */
static bool walk_rim(escape *search, const sc_rim *rim, double start, int sign) {
    for (double t = start; fabs(t) < INFINITY;) {
        rim_walk walk = {search, rim, sign, t, t, sc_rim_at(rim, t)};
        if (sc_dot(walk.point, walk.point) > search->best) {
            return t == start;
        }
        visit_obstacles(search, walk.point, 0, pass_zone, &walk);
        if (walk.next == t) {
            if (try_place(search, walk.point)) {
                return t == start;
            }
            find_next_face(&walk);
        }
        t = walk.next;
    }
    return false;
}

/* Whether all of a zone's rim was within the last round's range. */
static bool was_searched(const escape *search, const sc_zone *zone) {
    const sc_vector end = sc_step(zone->start, zone->along, zone->length);
    const double room = search->searched - zone->reach;
    return room > 0 && sc_maxd(sc_dot(zone->start, zone->start), sc_dot(end, end)) < room * room;
}

/* Walks each way from the point of a piece that is nearest to the probe. */
static void walk_piece(escape *search, const sc_rim *rim) {
    const double foot = sc_rim_foot(rim);
    const bool both_ends = rim->radius > 0 && (foot < rim->low || foot > rim->high);
    const bool at_foot = (both_ends || foot < rim->high) &&
                         walk_rim(search, rim, both_ends ? rim->low : sc_maxd(foot, rim->low), 1);
    if (both_ends || (foot > rim->low && !at_foot)) {
        walk_rim(search, rim, both_ends ? rim->high : sc_mind(foot, rim->high), -1);
    }
}

static void walk_obstacle(escape *search, const obstacle *own) {
    if (was_searched(search, &own->zone) ||
        (own->least > 0 && own->least * own->least > search->best)) {
        return;
    }
    const sc_segment *segment = &own->segment;
    const uint32_t solid_side = sc_firm_side(search->world, segment);
    const bool straight = own->zone.length > 0;
    const bool round = !straight || search->probe.radius > 0 || segment->radius > 0;
    const bool wanted[] = {[SC_FRONT_RIM] = straight && solid_side != SC_SOLID_IN_FRONT,
                           [SC_BACK_RIM] = straight && solid_side != SC_SOLID_BEHIND,
                           [SC_START_RIM] = round,
                           [SC_END_RIM] = round};
    for (int part = SC_FRONT_RIM;
         part <= SC_END_RIM && (own->least <= 0 || own->least * own->least <= search->best);
         part++) {
        if (!wanted[part]) {
            continue;
        }
        sc_rim rim = sc_rim_of(&own->zone, (sc_rim_part)part);
        if (rim.radius > 0 && solid_side) { /* The next face has the rest of the corner. */
            *((part == SC_END_RIM) == (solid_side == SC_SOLID_BEHIND) ? &rim.low : &rim.high) = 0;
        }
        walk_piece(search, &rim);
    }
}

/* ---- The search ------------------------------------------------------------------------------ */

static obstacle queued_obstacle(const escape *search, size_t index) {
    const sc_segment segment = sc_world_segment(search->world, (uint32_t)search->queue[index]);
    return obstacle_of(search, &segment);
}

static void drop_idle(escape *search) {
    size_t count = 0;
    for (size_t i = 0; i < search->queued; i++) {
        const sc_segment segment = sc_world_segment(search->world, (uint32_t)search->queue[i]);
        search->queue[count] = search->queue[i];
        count += !sc_is_idle(search->world, &search->probe, &segment);
    }
    search->queued = count;
}

/* Whether there is a place within the range. */
static bool search_range(escape *search) {
    search->best = search->range * search->range;
    search->from_key = 0;
    do {
        search->all_kept = false;
        search->queued = 0;
        search->last_key = UINT64_MAX;
        visit_obstacles(search, (sc_vector){0, 0}, search->range, enqueue, search);
        settle_queue(search, MOST_QUEUED);
        if (search->queued > MOST_KEPT) {
            drop_idle(search);
        }
        search->all_kept =
            search->from_key == 0 && search->last_key == UINT64_MAX && search->queued <= MOST_KEPT;
        for (size_t i = 0; search->all_kept && i < search->queued; i++) {
            search->kept[i] = queued_obstacle(search, i);
        }
        for (size_t i = 0; i < search->queued; i++) {
            const obstacle own = search->all_kept ? search->kept[i] : queued_obstacle(search, i);
            walk_obstacle(search, &own);
        }
        search->from_key = search->last_key + 1;
    } while (search->from_key != 0);
    return !isnan(search->x);
}

static double extent_of(const sc_world *world) {
    sc_box box = {0, 0, 0, 0};
    for (uint32_t i = 0; i < world->scene->index_count; i++) {
        const sc_bvh *bvh = sc_whole_tree(world->scene, i);
        box = bvh->count > 0 ? sc_box_union(box, bvh->nodes[0].grid.frame.box) : box;
    }
    for (uint32_t number =
             world->count - (world->flat_count ? (uint32_t)world->flat[0].segments->count : 0);
         number < world->count; number++) {
        const sc_segment segment = sc_world_flat_segment(world, number);
        box = sc_box_union(box, sc_box_around(sc_line_box(segment.line), segment.radius));
    }
    return sc_box_magnitude(box);
}

static bool stop_at_once(void *user, const sc_segment *segment) {
    (void)user;
    (void)segment;
    return false;
}

/* No place can be nearer than the way straight off the nearest segment, or from within solid
 * straight through it. Tries that, and leaves its length as the range. */
static bool try_straight_way(escape *search, bool in_solid, uint32_t nearest) {
    const sc_segment segment = sc_world_segment(search->world, nearest);
    obstacle own = obstacle_of(search, &segment);
    const sc_vector foot =
        sc_step(own.zone.start, own.zone.along, sc_zone_foot(&own.zone, (sc_vector){0, 0}));
    const double distance = sqrt(sc_dot(foot, foot));
    const bool through = in_solid && distance > 0;
    search->range =
        through ? distance + search->probe.radius : sc_maxd(own.zone.reach - distance, 0);
    if (through &&
        (segment.radius > 0 ||
         !sc_gather_seams(search->world, box_round(search->probe.x, search->probe.y, distance),
                          search->probe.mask, stop_at_once, NULL))) {
        return false;
    }
    if (!in_solid && !sc_probe_reaches(&search->probe, &segment)) {
        return false;
    }
    own = obstacle_of(search, &segment);
    const double reach = through ? own.zone.reach : -own.zone.reach;
    return try_place(search, distance > 0 ? sc_step(foot, foot, reach / distance)
                                          : sc_step(foot, sc_front_of(own.zone.along), -reach));
}

void sc_escape(const sc_world *world, sc_probe *probe, bool in_solid, uint32_t nearest,
               sc_arena memory) {
    escape *search = SC_TAKE(&memory, escape);
    search->world = world;
    search->probe = *probe;
    search->range = search->searched = 0;
    search->best = INFINITY;
    search->x = search->y = NAN;
    search->all_kept = false;
    const bool fits = probe->radius <= 4 * SEGCAST_MAX_COORDINATE;
    if (fits && (nearest == SEGCAST_NONE || !try_straight_way(search, in_solid, nearest))) {
        search->extent = extent_of(world);
        const double farthest =
            2 * (search->extent + sc_larger_axis(probe->x, probe->y) + probe->radius) + 0x1p-90;
        search->range += search->range / 32 + probe->radius + 8 * least_hair(search);
        while (!search_range(search) && search->range < farthest) {
            search->searched = search->range;
            search->range *= 2;
        }
    }
    probe->x = search->x;
    probe->y = search->y;
}
