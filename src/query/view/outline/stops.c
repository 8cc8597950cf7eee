#include "query/view/outline/stops.h"

#include "base/sort.h"

typedef struct collector {
    sc_stops *found;
    sc_walk *walk;
    uint32_t *keys;
    float steps;
    sc_stop_list *lists[SC_STOP_OBSERVERS]; /* by slot */
    sc_loose *loose[SC_STOP_OBSERVERS];
    bool full;
} collector;

static void collect(void *context, const sc_wedges *wedges, const uint32_t *segments) {
    collector *in = context;
    if (in->found->count + wedges->count > SC_MAX_STOPS) {
        in->full = true;
        in->walk->max_steps = 0;
        return;
    }
    sc_polygon_family[in->walk->world->backend]->note_stops(
        in->walk, wedges, segments, in->steps, in->found->count, in->found->stops, in->keys);
    in->found->count += wedges->count;
}

static void collect_loose(void *context, const sc_wedges *wedges) {
    const collector *in = context;
    sc_note_loose(in->loose, in->walk, wedges);
}

static void count_to_starts(uint16_t *counts, size_t size) {
    uint16_t total = 0;
    for (size_t i = 0; i < size; i++) {
        const uint16_t count = counts[i];
        counts[i] = total;
        total = (uint16_t)(total + count);
    }
}

/* A radix sort by two digits, the lower first. A few stops are not worth counting all of that one,
 * so its last `ignored` bits are left out. `ends` receives where each slot's stops end. */
static void sort_keys(const uint32_t *keys, size_t count, size_t slots, uint32_t ignored,
                      uint16_t *order, uint16_t *ends, sc_arena memory) {
    enum { DIGIT = 10, HIGH_SHIFT = SC_KEY_ANGLE_SHIFT + DIGIT };
    const size_t per_slot = (size_t)1 << (SC_KEY_SLOT_SHIFT - HIGH_SHIFT);
    const uint32_t low_shift = SC_KEY_ANGLE_SHIFT + ignored, low_size = 1U << (DIGIT - ignored);
    _Static_assert(sizeof(uint16_t) << DIGIT <= SC_DIGIT_BYTES, "the counters fit");
    uint32_t *spare = sc_take(&memory, SC_KEY_BYTES);
    uint16_t *low = sc_take(&memory, SC_DIGIT_BYTES), *high = sc_take(&memory, SC_DIGIT_BYTES);
    memset(low, 0, low_size * sizeof *low);
    memset(high, 0, slots * per_slot * sizeof *high);
    for (size_t i = 0; i < count; i++) {
        low[keys[i] >> low_shift & (low_size - 1)]++;
        high[keys[i] >> HIGH_SHIFT]++;
    }
    count_to_starts(low, low_size);
    count_to_starts(high, slots * per_slot);
    for (size_t i = 0; i < count; i++) {
        spare[low[keys[i] >> low_shift & (low_size - 1)]++] = keys[i];
    }
    for (size_t i = 0; i < count; i++) {
        order[high[spare[i] >> HIGH_SHIFT]++] = (uint16_t)(spare[i] % SC_MAX_STOPS);
    }
    for (size_t slot = 0; slot < slots; slot++) {
        ends[slot] = high[(slot + 1) * per_slot - 1];
    }
}

static sc_heading heading_of(sc_point eye, const sc_stop *stop) {
    return (sc_heading){{eye.x, eye.y, stop->x, stop->y}, stop->angle};
}

static bool starts_after(sc_point eye, const sc_stop *stop, sc_heading heading) {
    const sc_heading own = heading_of(eye, stop);
    return sc_heading_order(&own, &heading) > 0;
}

typedef struct seen_stops {
    sc_point eye;
    const sc_stop *stops;
} seen_stops;

SC_INLINE bool comes_before(seen_stops seen, const uint16_t *first, const uint16_t *second) {
    return starts_after(seen.eye, &seen.stops[*second], heading_of(seen.eye, &seen.stops[*first]));
}

SC_DEFINE_SORT(sort_exactly, uint16_t, seen_stops, comes_before);

/* `close` is two steps of the keys, so no stop belongs on the other side of a wider gap. Where two
 * may be out of order, this sorts the run between such gaps. */
static void mend_order(seen_stops seen, uint16_t *order, size_t count, float close) {
    const sc_stop *stops = seen.stops;
    for (size_t end = 1; end < count; end++) {
        if (SC_RARELY(stops[order[end]].angle - stops[order[end - 1]].angle <= SC_ANGLE_ERROR)) {
            size_t first = end - 1;
            while (first > 0 &&
                   stops[order[first]].angle - stops[order[first - 1]].angle <= close) {
                first--;
            }
            while (end < count && stops[order[end]].angle - stops[order[end - 1]].angle <= close) {
                end++;
            }
            sort_exactly(SC_AS_COLUMN(order + first), end - first, seen);
        }
    }
}

/* The stops of a narrow window are close together, so theirs are `fine` keys. */
static bool find_stops(sc_stops *found, const sc_world *world, const sc_observer *observers,
                       size_t count, bool fine, sc_arena memory) {
    found->count = 0;
    found->window = 0;
    for (size_t i = 0; i < count; i++) {
        found->lists[i].count = 0;
    }
    if (!sc_can_walk(world)) {
        return true;
    }
    sc_walk *walk = SC_TAKE(&memory, sc_walk);
    collector in = {found, walk, sc_take(&memory, SC_KEY_BYTES),
                    .steps = fine ? SC_KEY_STEPS * (float)SC_STOP_OBSERVERS : SC_KEY_STEPS};
    /* A chord's rounding can take it out of the triangles that list its segment. */
    const bool round = world->scene->still.round || world->scene->chunks.round;
    sc_walk_reset(walk, world);
    walk->stop = collect;
    walk->visit = round ? NULL : collect_loose;
    walk->context = &in;
    float x[SC_STOP_OBSERVERS], y[SC_STOP_OBSERVERS];
    sc_location places[SC_STOP_OBSERVERS];
    for (size_t i = 0; i < count; i++) {
        x[i] = observers[i].x, y[i] = observers[i].y;
    }
    sc_wedge_family[world->backend]->locate(walk->mesh, x, y, count, places);
    size_t slots = 0;
    for (size_t i = 0; i < count; i++) {
        sc_stop_list *list = &found->lists[i];
        list->until = SC_LAST_HEADING;
        list->on_wall = places[i].on_wall;
        if (sc_walk_add_at(walk, &observers[i], places[i], false)) {
            sc_start_loose(in.loose[slots] = &list->loose, walk);
            list->loose.count = round ? SC_ANY_LOOSE : list->loose.count;
            in.lists[slots++] = list;
        }
    }
    sc_wedge_family[world->backend]->walk(walk);
    if (in.full) {
        found->window = count == 1 ? 1 : 0;
        return false;
    }
    uint16_t ends[SC_STOP_OBSERVERS] = {0};
    const uint32_t ignored = found->count < 64 ? 4 : (found->count < 256 ? 2 : 0);
    const float close = (float)(2U << ignored) / in.steps + 2 * SC_ANGLE_ERROR;
    sort_keys(in.keys, found->count, fine ? SC_STOP_OBSERVERS : slots, ignored, found->order, ends,
              memory);
    ends[0] = fine ? (uint16_t)found->count : ends[0];
    for (size_t slot = 0, first = 0; slot < slots; first = ends[slot++]) {
        if (!(walk->abandoned >> slot & 1)) {
            const sc_point eye = {walk->eyes[slot].x, walk->eyes[slot].y};
            mend_order((seen_stops){eye, found->stops}, found->order + first, ends[slot] - first,
                       close);
            in.lists[slot]->stops = found->stops;
            in.lists[slot]->order = found->order + first;
            in.lists[slot]->count = ends[slot] - first;
        }
    }
    return true;
}

bool sc_find_stops(sc_stops *found, const sc_world *world, const sc_observer *observers,
                   size_t count, sc_arena memory) {
    return find_stops(found, world, observers, count, false, memory);
}

/* The direction that has a pseudo-angle. */
static sc_offset direction_at(float angle) {
    const double x = fabs(2.0 - angle) - 1;
    return (sc_offset){x, (angle < 2 ? 1 : -1) * (1 - fabs(x))};
}

/* The observer with a cone of at most a quarter turn, from one pseudo-angle to another. */
static sc_observer looking_between(sc_observer observer, float from, float to) {
    const sc_offset right = direction_at(from), left = direction_at(to);
    const double first = sqrt(sc_offset_dot(right, right)),
                 second = sqrt(sc_offset_dot(left, left));
    const sc_offset ahead = {right.x / first + left.x / second, right.y / first + left.y / second};
    observer.has_cone = true;
    observer.facing_x = (float)ahead.x;
    observer.facing_y = (float)ahead.y;
    observer.cosine = sqrt(sc_offset_dot(ahead, ahead)) / 2;
    observer.sine = sc_cross(right, ahead) / (first * 2 * observer.cosine);
    return observer;
}

/* A walk's cone is wider than asked, by far more than the error of a pseudo-angle. Each window is
 * sized to fill about three quarters of the room. */
void sc_follow_stops(sc_stops *found, const sc_world *world, const sc_observer *observer,
                     sc_heading from, sc_arena memory) {
    sc_stop_list *list = found->lists;
    if (list->count > 0 && sc_heading_order(&from, &list->until) < 0) {
        return;
    }
    float window = found->window;
    while (window >= 0x1p-12F) {
        const float to = sc_minf(from.angle + window, 4);
        const sc_observer narrowed = looking_between(*observer, from.angle, to);
        if (find_stops(found, world, &narrowed, 1, true, memory)) {
            const sc_offset way = direction_at(to);
            list->until = to > 4 - 0x1p-14F
                              ? SC_LAST_HEADING
                              : sc_heading_of((sc_line){0, 0, (float)way.x, (float)way.y});
            const float share = 0.75F * SC_MAX_STOPS / (float)(found->count + 1);
            found->window = sc_minf(sc_maxf(window * share, 0x1p-12F), 1);
            return;
        }
        window /= 4;
    }
    found->window = 1;
}

/* The line is not yet oriented. Tables take the place of branches, which would be mispredicted. */
SC_INLINE void load_edge(sc_edge *edge, const sc_line *const *sets, uint32_t segment) {
    static const uint32_t index_bits[4] = {SEGCAST_FIRST_CHUNK_SEGMENT - 1,
                                           SEGCAST_FIRST_CHUNK_SEGMENT - 1, 0, 0};
    const uint32_t set = segment / SEGCAST_FIRST_CHUNK_SEGMENT;
    edge->number = segment;
    edge->kind = segment == SEGCAST_NONE ? SC_EDGE_OPEN : SC_EDGE_WALL;
    edge->line = sets[set][segment & index_bits[set]];
}

/* How many of a list's stops start at a heading or before it. */
static size_t count_started(sc_point eye, const sc_stop_list *list, sc_heading heading) {
    size_t low = 0, high = list->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (starts_after(eye, &list->stops[list->order[middle]], heading)) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

void sc_load_stops(sc_outline *outline, const sc_world *world, const sc_stop_list *list,
                   sc_heading from) {
    const sc_point eye = outline->eye;
    const sc_stop *stops = list->stops;
    const size_t passed = count_started(eye, list, from);
    const uint16_t *next = list->order + passed, *end = list->order + list->count;
    uint32_t segment = stops[passed > 0 ? next[-1] : end[-1]].segment;
    if (list->until.angle < 4) {
        end = list->order + count_started(eye, list, list->until);
        if (end > next) { /* A stop that starts just there belongs to the next window. */
            const sc_heading last = heading_of(eye, &stops[end[-1]]);
            end -= sc_heading_order(&last, &list->until) == 0;
        }
    }
    static const sc_line no_line = {0, 0, 0, 0};
    const sc_line *const sets[4] = {world->scene->still.lines, world->scene->chunks.lines, &no_line,
                                    &no_line};
    outline->pieces[0] = (sc_piece){from, false, SC_OPEN_EDGE};
    load_edge(&outline->pieces[0].edge, sets, segment);
    size_t count = 1;
    for (; next < end && count < SC_OUTLINE_PIECES; next++) {
        const sc_stop *stop = &stops[*next];
        sc_piece *piece = &outline->pieces[count];
        piece->from = heading_of(eye, stop);
        piece->at_crossing = false;
        load_edge(&piece->edge, sets, stop->segment);
        count += piece->edge.number != segment;
        segment = piece->edge.number;
    }
    sc_polygon_family[world->backend]->orient_edges(outline->pieces, count, eye);
    sc_outline_close(outline, count, next < end ? heading_of(eye, &stops[*next]) : list->until);
}
