#include "query/near/winding.h"

#include "base/sort.h"

/* The first crossings after one that is done. */
typedef struct stretch {
    const sc_probe *filters;
    sc_half_line path;
    sc_crossing *crossings;
    size_t count;
    bool resumed, cut; /* whether `done` and `limit` are set */
    sc_crossing done, limit;
} stretch;

static inline int order_of(const stretch *part, const sc_crossing *first,
                           const sc_crossing *second) {
    if (first->number == second->number) {
        return 0;
    }
    int order = sc_crossing_order(&part->path, first, second);
    if (order != 0) {
        return order;
    }
    return first->number < second->number ? -1 : 1;
}

static inline bool comes_before(const stretch *part, const sc_crossing *first,
                                const sc_crossing *second) {
    return order_of(part, first, second) < 0;
}

SC_DEFINE_SORT(sort_list, sc_crossing, const stretch *, comes_before);

/* Also drops repeats. */
static void sort_crossings(stretch *part) {
    sc_crossing *list = part->crossings;
    sort_list(SC_AS_COLUMN(list), part->count, part);
    size_t kept = 0;
    for (size_t i = 0; i < part->count; i++) {
        if (kept == 0 || list[i].number != list[kept - 1].number) {
            list[kept++] = list[i];
        }
    }
    part->count = kept;
}

static bool add_crossing(void *user, const sc_segment *segment) {
    stretch *part = user;
    sc_crossing *crossing = &part->crossings[part->count];
    if (!sc_probe_counts(part->filters, segment) ||
        !sc_crosses(&part->path, segment->line, crossing)) {
        return true;
    }
    crossing->number = segment->number;
    if ((part->resumed && order_of(part, crossing, &part->done) <= 0) ||
        (part->cut && order_of(part, crossing, &part->limit) >= 0)) {
        return true;
    }
    if (++part->count == SC_CROSSINGS) {
        sort_crossings(part);
        if (part->count > SC_CROSSINGS / 2) {
            part->count = SC_CROSSINGS / 2;
            part->cut = true;
            part->limit = part->crossings[part->count];
        }
    }
    return true;
}

static sc_box box_of(sc_half_line path) {
    sc_box box = {path.x, path.y, path.x, path.y};
    if (path.backward) {
        *(path.vertical ? &box.low_y : &box.low_x) = -INFINITY;
    } else {
        *(path.vertical ? &box.high_y : &box.high_x) = INFINITY;
    }
    return box;
}

static void note_extremes(sc_winding *winding) {
    winding->lowest = winding->last < winding->lowest ? winding->last : winding->lowest;
    winding->highest = winding->last > winding->highest ? winding->last : winding->highest;
}

sc_winding sc_wind(sc_winder *winder, const sc_probe *filters, sc_half_line path, int32_t floor) {
    const sc_world *world = winder->outlines.world;
    stretch part = {.filters = filters, .path = path, .crossings = winder->crossings};
    sc_winding winding = {0, 0, 0, 0};
    do {
        part.count = 0;
        part.cut = false;
        sc_gather(world, &(sc_region){box_of(path), SC_IN_ALL, filters->mask}, add_crossing, &part);
        sort_crossings(&part);
        for (const sc_crossing *next = part.crossings; next < part.crossings + part.count; next++) {
            if (part.resumed && sc_crossing_order(&path, &part.done, next) != 0) {
                note_extremes(&winding);
            }
            if (winding.lowest < floor) {
                return winding;
            }
            if (winder->traced_mask != 0 && !(winder->changes & SC_SHARED_EDGE)) {
                winder->changes |=
                    sc_next_change(&winder->outlines, next->number, winder->traced_mask);
            }
            sc_role role = sc_role_of(&winder->outlines, next->number, filters->mask);
            if (winder->apart && role.split != 0) {
                winding.split = role.split;
                return winding;
            }
            winding.last += role.stray ? 0 : next->step;
            part.done = *next;
            part.resumed = true;
        }
    } while (part.cut);
    note_extremes(&winding);
    return winding;
}
