#include "query/view/outline/stops.h"

#include "base/sort.h"

typedef struct collector {
    sc_stops *found;
    sc_walk *walk;
    uint32_t *keys;
    sc_stop_list *lists[SC_STOP_OBSERVERS]; /* by slot */
    bool full;
} collector;

static void collect(void *context, const sc_wedges *wedges, const uint32_t *segments) {
    collector *in = context;
    if (in->found->count + wedges->count > SC_MAX_STOPS) {
        in->full = true;
        in->walk->max_steps = 0;
        return;
    }
    in->walk->world->kernels->polygon->note_stops(in->walk, wedges, segments, in->found->count,
                                                  in->found->stops, in->keys);
    in->found->count += wedges->count;
}

static void note_loose(sc_stop_list *list, const sc_mesh *mesh, uint32_t triangle) {
    const uint32_t flags = mesh->triangles[triangle].flags;
    uint32_t marks = flags & SC_TRIANGLE_MARKS;
    if ((flags & SC_LINK_CLUTTERED) && !marks) {
        list->loose_count = SC_MAX_LOOSE + 1;
    }
    for (; marks && list->loose_count <= SC_MAX_LOOSE; marks = mesh->wall_lists[marks - 1].rest) {
        const uint32_t segment = mesh->wall_lists[marks - 1].segment;
        size_t at = 0;
        while (at < list->loose_count && list->loose[at] != segment) {
            at++;
        }
        if (at == list->loose_count && list->loose_count++ < SC_MAX_LOOSE) {
            list->loose[at] = segment;
        }
    }
}

static void collect_loose(void *context, const sc_wedges *wedges) {
    const collector *in = context;
    uint32_t any = 0;
    for (size_t i = 0; i < wedges->count; i++) {
        any |= wedges->link[i];
    }
    for (size_t i = 0; (any & SC_LINK_CLUTTERED) && i < wedges->count; i++) {
        if (wedges->link[i] & SC_LINK_CLUTTERED) {
            note_loose(in->lists[wedges->observer[i]], in->walk->mesh,
                       sc_link_triangle(wedges->link[i]));
        }
    }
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

bool sc_find_stops(sc_stops *found, const sc_world *world, const sc_observer *observers,
                   size_t count, sc_arena memory) {
    sc_walk *walk = SC_TAKE(&memory, sc_walk);
    collector in = {found, walk, sc_take(&memory, SC_KEY_BYTES), {0}, false};
    /* A chord's rounding can take it out of the triangles that list its segment. */
    const bool round = world->scene->still.round || world->scene->chunks.round;
    sc_walk_reset(walk, world);
    walk->stop = collect;
    walk->visit = round ? NULL : collect_loose;
    walk->context = &in;
    found->count = 0;
    size_t slots = 0;
    for (size_t i = 0; i < count; i++) {
        sc_stop_list *list = &found->lists[i];
        list->count = 0;
        list->on_wall = !sc_walk_add(walk, &observers[i], false);
        if (!list->on_wall || sc_walk_add_on_face(walk, &observers[i])) {
            const bool anywhere = round || (list->on_wall && walk->cluttered >> slots & 1);
            list->loose_count = anywhere ? SC_MAX_LOOSE + 1 : 0;
            note_loose(list, walk->mesh, walk->start[slots]);
            in.lists[slots++] = list;
        }
    }
    world->kernels->walk(walk);
    if (in.full) {
        return false;
    }
    uint16_t ends[SC_STOP_OBSERVERS] = {0};
    const uint32_t ignored = found->count < 64 ? 4 : (found->count < 256 ? 2 : 0);
    const float close = (float)(2U << ignored) / SC_KEY_STEPS + 2 * SC_ANGLE_ERROR;
    sort_keys(in.keys, found->count, slots, ignored, found->order, ends, memory);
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

/* The line is not yet oriented. Tables take the place of branches, which would be mispredicted. */
SC_INLINE void load_edge(sc_edge *edge, const sc_line *const *sets, uint32_t segment) {
    static const uint32_t index_bits[4] = {SEGCAST_FIRST_CHUNK_SEGMENT - 1,
                                           SEGCAST_FIRST_CHUNK_SEGMENT - 1, 0, 0};
    const uint32_t set = segment / SEGCAST_FIRST_CHUNK_SEGMENT;
    edge->number = segment;
    edge->kind = segment == SEGCAST_NONE ? SC_EDGE_OPEN : SC_EDGE_WALL;
    edge->line = sets[set][segment & index_bits[set]];
}

void sc_load_stops(sc_outline *outline, const sc_world *world, const sc_stop_list *list,
                   sc_heading from) {
    const sc_point eye = outline->eye;
    const sc_stop *stops = list->stops;
    const uint16_t *next = list->order, *const end = next + list->count;
    uint32_t segment = stops[end[-1]].segment;
    for (; next < end && !starts_after(eye, &stops[*next], from); next++) {
        segment = stops[*next].segment;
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
    world->kernels->polygon->orient_edges(outline->pieces, count, eye);
    sc_outline_close(outline, count, next < end ? heading_of(eye, &stops[*next]) : SC_LAST_HEADING);
}
