#include "polygon/stops.h"

#include "base/sort.h"

/* A sort key holds the observer's slot in 4 bits, the angle in 16, and the stop's index in 12. */
enum { INDEX_BITS = 12, SLOT_SHIFT = 28 };
#define ANGLE_STEPS 16383.0F /* to a quadrant */

typedef struct collector {
    sc_stops *found;
    sc_walk *walk;
    uint32_t *keys;
    uint32_t links[SC_STOP_OBSERVERS]; /* by slot: all their bits */
    bool full;
} collector;

static void collect(void *context, const sc_wedges *wedges, const uint32_t *segments) {
    collector *in = context;
    const size_t first = in->found->count, count = wedges->count;
    if (first + count > SC_MAX_STOPS) {
        in->full = true;
        in->walk->max_steps = 0;
        return;
    }
    in->found->count += count;
    for (size_t i = 0; i < count; i++) {
        const uint32_t slot = wedges->observer[i];
        const sc_eye *eye = &in->walk->eyes[slot];
        const float x = wedges->right_x[i], y = wedges->right_y[i];
        const float angle = sc_angle_of(sc_offset_of((sc_point){eye->x, eye->y}, x, y));
        in->found->stops[first + i] = (sc_stop){x, y, angle, segments[i]};
        in->keys[first + i] = slot << SLOT_SHIFT |
                              (uint32_t)(int32_t)(angle * ANGLE_STEPS) << INDEX_BITS |
                              (uint32_t)(first + i);
        in->links[slot] |= wedges->link[i];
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

/* A radix sort, least significant digit first. `ends` receives where each slot's stops end. */
static void sort_keys(uint32_t *keys, uint32_t *spare, size_t count, uint16_t *order,
                      uint16_t *ends) {
    uint16_t low[256] = {0}, high[256] = {0};
    for (size_t i = 0; i < count; i++) {
        low[keys[i] >> INDEX_BITS & 0xFF]++;
        high[keys[i] >> (INDEX_BITS + 8) & 0xFF]++;
        ends[keys[i] >> SLOT_SHIFT]++;
    }
    count_to_starts(low, 256);
    count_to_starts(high, 256);
    count_to_starts(ends, SC_STOP_OBSERVERS);
    for (size_t i = 0; i < count; i++) {
        spare[low[keys[i] >> INDEX_BITS & 0xFF]++] = keys[i];
    }
    for (size_t i = 0; i < count; i++) {
        keys[high[spare[i] >> (INDEX_BITS + 8) & 0xFF]++] = spare[i];
    }
    for (size_t i = 0; i < count; i++) {
        order[ends[keys[i] >> SLOT_SHIFT]++] = (uint16_t)(keys[i] % SC_MAX_STOPS);
    }
}

static sc_heading heading_of(sc_point eye, const sc_stop *stop) {
    return (sc_heading){{eye.x, eye.y, stop->x, stop->y}, stop->angle};
}

static bool starts_after(sc_point eye, const sc_stop *stop, sc_heading heading) {
    const sc_heading own = heading_of(eye, stop);
    return sc_heading_order(&own, &heading) > 0;
}

static void sort_exactly(sc_point eye, const sc_stop *stops, uint16_t *order, size_t count) {
    for (size_t gap = sc_next_gap(count); gap > 0; gap = sc_next_gap(gap)) {
        for (size_t i = gap; i < count; i++) {
            const uint16_t moved = order[i];
            const sc_heading heading = heading_of(eye, &stops[moved]);
            size_t at = i;
            for (; at >= gap && starts_after(eye, &stops[order[at - gap]], heading); at -= gap) {
                order[at] = order[at - gap];
            }
            order[at] = moved;
        }
    }
}

/* Sorts each run of stops that the keys cannot tell apart. */
static void sort_close_runs(sc_point eye, const sc_stop *stops, uint16_t *order, size_t count) {
    const float close = 1 / ANGLE_STEPS + 2 * SC_ANGLE_ERROR;
    for (size_t end = 1; end < count; end++) {
        const size_t first = end - 1;
        while (end < count && stops[order[end]].angle - stops[order[end - 1]].angle <= close) {
            end++;
        }
        if (SC_RARELY(end - first > 1)) {
            sort_exactly(eye, stops, order + first, end - first);
        }
    }
}

bool sc_find_stops(sc_stops *found, const sc_world *world, const sc_observer *observers,
                   size_t count, sc_arena memory) {
    sc_walk *walk = SC_TAKE(&memory, sc_walk);
    collector in = {found, walk, sc_take(&memory, SC_MAX_STOPS * sizeof(uint32_t)), {0}, false};
    size_t owners[SC_STOP_OBSERVERS];
    sc_walk_reset(walk, world);
    walk->stop = collect;
    walk->context = &in;
    found->count = 0;
    size_t slots = 0;
    for (size_t i = 0; i < count; i++) {
        found->lists[i].count = 0;
        if (sc_walk_add(walk, &observers[i], false)) {
            owners[slots++] = i;
        }
    }
    world->kernels->walk(walk);
    if (in.full) {
        return false;
    }
    uint16_t ends[SC_STOP_OBSERVERS] = {0};
    sort_keys(in.keys, sc_take(&memory, SC_MAX_STOPS * sizeof(uint32_t)), found->count,
              found->order, ends);
    /* A chord's rounding can take it out of the cluttered triangles. */
    const bool round = world->scene->still.round || world->scene->chunks.round;
    for (size_t slot = 0, first = 0; slot < slots; first = ends[slot++]) {
        if (!(walk->abandoned >> slot & 1)) {
            const sc_point eye = {walk->eyes[slot].x, walk->eyes[slot].y};
            sort_close_runs(eye, found->stops, found->order + first, ends[slot] - first);
            found->lists[owners[slot]] =
                (sc_stop_list){found->stops, found->order + first, ends[slot] - first,
                               round || (in.links[slot] & SC_LINK_CLUTTERED)};
        }
    }
    return true;
}

SC_INLINE sc_edge edge_of(const sc_world *world, sc_point eye, uint32_t segment) {
    if (segment == SEGCAST_NONE) {
        return SC_OPEN_EDGE;
    }
    const sc_set *set =
        segment < SEGCAST_FIRST_CHUNK_SEGMENT ? &world->scene->still : &world->scene->chunks;
    const sc_line line = set->lines[segment - set->first];
    /* An index picks the ends, since a branch on the side would be mispredicted. */
    const sc_point ends[2] = {{line.ax, line.ay}, {line.bx, line.by}};
    const size_t first = sc_side(line, eye.x, eye.y) > 0;
    return (sc_edge){{ends[first].x, ends[first].y, ends[1 - first].x, ends[1 - first].y},
                     segment,
                     SC_EDGE_WALL};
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
    outline->pieces[0] = (sc_piece){from, false, edge_of(world, eye, segment)};
    size_t count = 1;
    for (; next < end && count < SC_OUTLINE_PIECES; next++) {
        const sc_stop *stop = &stops[*next];
        outline->pieces[count] =
            (sc_piece){heading_of(eye, stop), false, edge_of(world, eye, stop->segment)};
        count += stop->segment != segment;
        segment = stop->segment;
    }
    sc_outline_close(outline, count, next < end ? heading_of(eye, &stops[*next]) : SC_LAST_HEADING);
}
