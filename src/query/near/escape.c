/* The place lies on the rim of some segment's zone, which is the segment grown by the probe's
 * radius and a hair; and on a part of that rim which faces away from the probe, or a nearer place
 * would be clear too. So each such piece is walked away from the probe, until it is in no other
 * zone and in no solid. The hair is what rounding to float can take back. The search widens until
 * it finds a place, and no step depends on the order in which segments are met. */
#include "query/near/escape.h"

#include "base/sort.h"
#include "engine/solid.h"
#include "query/near/buried.h"
#include "query/near/offset.h"

enum { FEW = 16, MOST_KEPT = 48, MOST_QUEUED = 4096 };

typedef struct obstacle {
    sc_segment segment;
    sc_zone zone;
    double hair, least; /* `least` is no more than the distance from the probe to its rim */
} obstacle;

typedef struct escape {
    const sc_world *world;
    sc_probe probe;
    double ruled_out; /* no place is nearer */
    double range;     /* of this round */
    double extent;    /* at least the size of any segment's coordinates */
    double best;      /* the square of the distance to (x, y), or of the range */
    float x, y;       /* NaN until a place is found */
    bool all_kept;    /* those in range are few, and need not be gathered again */
    bool pruned;      /* of buried faces */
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

/* Whether all within some reach of a line is nearer than a place can be. */
static bool is_ruled_out(const escape *search, sc_vector start, sc_vector end, double reach) {
    const double room = search->ruled_out - reach;
    return room > 0 && sc_maxd(sc_dot(start, start), sc_dot(end, end)) < room * room;
}

static bool enqueue(void *user, const obstacle *found) {
    escape *search = user;
    const uint64_t key =
        (uint64_t)sc_float_bits((float)sc_maxd(found->least, 0)) << 32 | found->segment.number;
    const sc_zone *zone = &found->zone;
    if (key >= search->from_key && key <= search->last_key &&
        !is_ruled_out(search, zone->start, sc_step(zone->start, zone->along, zone->length),
                      zone->reach + 4 * found->hair) &&
        (found->least <= search->range || sc_zone_has(zone, (sc_vector){0, 0}, 0))) {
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
    const double square = sc_dot(point, point);
    /* An arc can come back to what is ruled out, where no zone has been kept. */
    const bool among_kept =
        search->all_kept && !search->pruned && square >= search->ruled_out * search->ruled_out;
    if (!sc_valid_point(x, y) || sc_in_solid(search->world, &site) ||
        !(among_kept ? visit_obstacles(search, point, 0, is_clear_of_obstacle, &check)
                     : gather_near(search->world, box_round(x, y, check.probe.radius),
                                   check.probe.mask, is_clear_of, &check))) {
        return false;
    }
    if (square < search->best ||
        (square == search->best && !(x > search->x || (x == search->x && y >= search->y)))) {
        search->best = square;
        search->x = x;
        search->y = y;
    }
    return true;
}

/* ---- Walking the rims ------------------------------------------------------------------------ */

/* With room for rounding, since all of a circle round the probe is equally near. */
static bool is_beyond(const escape *search, double square) {
    return square > search->best * (1 + 0x1p-40);
}

typedef struct rim_walk {
    const escape *search;
    const sc_rim *rim;
    int sign;
    double t, next, reach; /* `reach` is how far from the point faces are sought */
    sc_vector point;       /* at t */
} rim_walk;

/* Moves `next` beyond a zone that has the point. Stops if that is beyond the piece. */
static bool pass_zone(void *user, const obstacle *other) {
    rim_walk *walk = user;
    const sc_zone *zone = &other->zone;
    if (sc_zone_has(zone, walk->point, -other->hair / 4) &&
        is_in_the_way(walk->search->world, &walk->search->probe, &other->segment,
                      zone->length > 0 ? sc_zone_foot(zone, walk->point) / zone->length : 0)) {
        const double cut = sc_next_cut(walk->rim, walk->t, walk->sign, zone, other->hair / 4);
        walk->next = walk->sign * cut > walk->sign * walk->next ? cut : walk->next;
    }
    return fabs(walk->next) < INFINITY;
}

/* Brings `next` back to where the piece meets a face's rim: solid can end nowhere else. */
static bool find_face(void *user, const obstacle *other) {
    rim_walk *walk = user;
    if ((other->segment.flags & SC_FACE) &&
        sc_zone_has(&other->zone, walk->point, walk->reach + other->hair)) {
        const double cut =
            sc_next_cut(walk->rim, walk->t, walk->sign, &other->zone, other->hair / 4);
        walk->next = walk->sign * cut < walk->sign * walk->next ? cut : walk->next;
    }
    return true;
}

/* Where a piece leaves a circle round the probe. */
static double leave_circle(const rim_walk *walk, double radius) {
    return sc_next_cut(walk->rim, walk->t, walk->sign, &(sc_zone){{0, 0}, {1, 0}, 0, radius},
                       least_hair(walk->search) / 4);
}

static double square_from(const rim_walk *walk, double t) {
    const sc_vector way = sc_step(sc_rim_at(walk->rim, t), walk->point, -1);
    return sc_dot(way, way);
}

/* Only the part that is nearer than the best so far matters. Where obstacles must be gathered, it
 * looks close by first. */
static void find_next_face(rim_walk *walk) {
    const escape *search = walk->search;
    const double last = leave_circle(walk, sqrt(search->best) + least_hair(search));
    const double reach = sqrt(square_from(walk, fabs(last) < INFINITY ? last
                                                : walk->sign > 0      ? walk->rim->high
                                                                      : walk->rim->low));
    walk->next = walk->sign * (double)INFINITY;
    for (int share = search->all_kept ? 1 : 64; share > 0; share /= 4) {
        walk->reach = reach / share;
        visit_obstacles(search, walk->point, walk->reach, find_face, walk);
        if (fabs(walk->next) < INFINITY &&
            square_from(walk, walk->next) < walk->reach * walk->reach) {
            return;
        }
    }
}

/* The distance from the probe rises from `start` on, and no place on the piece is nearer than
 * `least`. A place is the foot of its piece, or where that leaves a zone. Returns whether the walk
 * ended at its start. */
static bool walk_rim(escape *search, const sc_rim *rim, double least, double start, int sign) {
    rim_walk walk = {search, rim, sign, start, start, 0, sc_rim_at(rim, start)};
    const bool too_near = sc_dot(walk.point, walk.point) < least * least;
    bool may_be_place = !too_near;
    walk.next = too_near ? leave_circle(&walk, least) : start;
    while (fabs(walk.next) < INFINITY) {
        walk.t = walk.next;
        walk.point = sc_rim_at(rim, walk.t);
        if (is_beyond(search, sc_dot(walk.point, walk.point))) {
            return walk.t == start;
        }
        visit_obstacles(search, walk.point, 0, pass_zone, &walk);
        if (walk.next == walk.t) {
            if (may_be_place && try_place(search, walk.point)) {
                return walk.t == start;
            }
            find_next_face(&walk);
        }
        may_be_place = true;
    }
    return false;
}

/* Walks each way from the point of a piece that is nearest to the probe. An arc faces away from the
 * probe beyond its tangents. */
static void walk_piece(escape *search, const sc_rim *rim) {
    const sc_vector end = rim->radius > 0 ? rim->origin : sc_rim_at(rim, rim->high);
    const double tangent =
        rim->radius > 0 ? sc_dot(rim->origin, rim->origin) - rim->radius * rim->radius : 0;
    if (is_beyond(search, tangent) || is_ruled_out(search, rim->origin, end, rim->radius)) {
        return;
    }
    const double least = sc_maxd(search->ruled_out, sqrt(sc_maxd(tangent, 0)) - least_hair(search));
    const double foot = sc_rim_foot(rim);
    const bool both_ends = rim->radius > 0 && (foot < rim->low || foot > rim->high);
    const bool at_foot =
        (both_ends || foot < rim->high) &&
        walk_rim(search, rim, least, both_ends ? rim->low : sc_maxd(foot, rim->low), 1);
    if (both_ends || (foot > rim->low && !at_foot)) {
        walk_rim(search, rim, least, both_ends ? rim->high : sc_mind(foot, rim->high), -1);
    }
}

/* Whether the face before this one, which ends where it starts, has the rim of that corner too.
 * It has not if it is so much shorter that its hair is thinner. */
static bool shares_corner(const escape *search, const obstacle *own) {
    const sc_line line = sc_face_line(own->segment.line, own->segment.flags);
    bool shared = false;
    for (size_t i = 0; search->all_kept && i < search->queued; i++) {
        const sc_segment *other = &search->kept[i].segment;
        const sc_line before = sc_face_line(other->line, other->flags);
        shared |= (before.bx == line.ax) & (before.by == line.ay) &
                  (other->radius == own->segment.radius) & !(other->flags & SC_OFF) &
                  (search->kept[i].zone.length > 0) & (search->kept[i].hair > own->hair * 7 / 8);
    }
    return shared && own->zone.length > 0 && !(own->segment.flags & SC_OFF);
}

static bool is_beyond_best(const escape *search, const obstacle *own) {
    return own->least > 0 && own->least * own->least > search->best;
}

static void walk_sides(escape *search, const obstacle *own) {
    const sc_zone *zone = &own->zone;
    const double offset = sc_dot(zone->start, sc_front_of(zone->along));
    for (int side = 1; side >= -1 && zone->length > 0 && !is_beyond_best(search, own); side -= 2) {
        const double height = side * offset + zone->reach;
        if (height > -own->hair && !is_beyond(search, height * height)) {
            const sc_rim rim = sc_rim_of(zone, side > 0 ? SC_FRONT_RIM : SC_BACK_RIM);
            walk_piece(search, &rim);
        }
    }
}

static void walk_ends(escape *search, const obstacle *own) {
    if (is_beyond_best(search, own) ||
        (own->zone.length > 0 && search->probe.radius == 0 && own->segment.radius == 0)) {
        return;
    }
    const bool forward = own->segment.flags & SC_SOLID_BEHIND;
    sc_rim rim = sc_rim_of(&own->zone, forward ? SC_END_RIM : SC_START_RIM);
    walk_piece(search, &rim);
    if (!shares_corner(search, own)) {
        rim = sc_rim_of(&own->zone, forward ? SC_START_RIM : SC_END_RIM);
        walk_piece(search, &rim);
    }
}

/* ---- The search ------------------------------------------------------------------------------ */

static obstacle queued_obstacle(const escape *search, size_t index) {
    const sc_segment segment = sc_world_segment(search->world, (uint32_t)search->queue[index]);
    return obstacle_of(search, &segment);
}

/* Where solids touch, each face has a twin, which is mostly next in the queue. */
static void drop_buried(escape *search) {
    size_t count = 0;
    sc_line last = {0, 0, 0, 0};
    bool buried = false;
    for (size_t i = 0; i < search->queued; i++) {
        const sc_segment segment = sc_world_segment(search->world, (uint32_t)search->queue[i]);
        const bool thin_face =
            (segment.flags & SC_FACE) && segment.radius == 0 && !sc_is_point(segment.line);
        if (thin_face && !sc_same_line(segment.line, sc_reversed(last))) {
            last = segment.line;
            buried = sc_is_buried(search->world, &search->probe, last);
        }
        search->queue[count] = search->queue[i];
        count += !(thin_face && buried);
    }
    search->pruned = count < search->queued;
    search->queued = count;
}

/* Whether there is a place within the range. */
static bool search_range(escape *search) {
    search->best = search->range * search->range;
    search->from_key = 0;
    do {
        search->all_kept = search->pruned = false;
        search->queued = 0;
        search->last_key = UINT64_MAX;
        visit_obstacles(search, (sc_vector){0, 0}, search->range, enqueue, search);
        settle_queue(search, MOST_QUEUED);
        if (search->queued > FEW) {
            drop_buried(search);
        }
        search->all_kept =
            search->from_key == 0 && search->last_key == UINT64_MAX && search->queued <= MOST_KEPT;
        for (size_t i = 0; search->all_kept && i < search->queued; i++) {
            search->kept[i] = queued_obstacle(search, i);
        }
        for (size_t i = 0; i < 2 * search->queued; i++) {
            const size_t index = i < search->queued ? i : i - search->queued;
            if (!search->all_kept) {
                search->kept[0] = queued_obstacle(search, index);
            }
            const obstacle *own = &search->kept[search->all_kept ? index : 0];
            (i < search->queued ? walk_sides : walk_ends)(search, own);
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
    search->ruled_out = search->range;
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
    search->range = search->ruled_out = 0;
    search->best = INFINITY;
    search->x = search->y = NAN;
    search->all_kept = false;
    const bool fits = probe->radius <= 4 * SEGCAST_MAX_COORDINATE;
    if (fits && (nearest == SEGCAST_NONE || !try_straight_way(search, in_solid, nearest))) {
        search->extent = extent_of(world);
        const double farthest =
            2 * (search->extent + sc_larger_axis(probe->x, probe->y) + probe->radius) + 0x1p-90;
        double more = search->range / 32 + probe->radius / 2 + 8 * least_hair(search);
        for (search->range += more; !search_range(search) && search->range < farthest;
             search->range += more) {
            search->ruled_out = search->range * (1 - 0x1p-20);
            more = sc_maxd(2 * more, search->range / 4);
        }
    }
    probe->x = search->x;
    probe->y = search->y;
}
