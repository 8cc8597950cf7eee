#include "query/cast/collector.h"

#include "base/sort.h"

int sc_compare_contacts(const sc_world *world, const sc_wave *wave, size_t slot, sc_contact first,
                        sc_contact second) {
    if (first >> 32 != second >> 32) {
        return first < second ? -1 : 1;
    }
    return sc_wave_order(world, wave, slot, sc_segment_of(first), sc_segment_of(second));
}

typedef struct listed_ray {
    const sc_collector *collector;
    size_t slot;
} listed_ray;

static bool comes_first(listed_ray ray, const sc_contact *a, const sc_contact *b) {
    return sc_compare_contacts(ray.collector->world, ray.collector->wave, ray.slot, *a, *b) < 0;
}

SC_DEFINE_SORT(sort_exactly, sc_contact, listed_ray, comes_first);

/* Whether contacts with one float t, which are in order of number, are sure to be in their true
 * order. All that a ray overlaps at its start are, unless two are in chunks. */
static bool is_in_order(const sc_collector *collector, size_t slot, const sc_contact *tied,
                        size_t count) {
    const sc_ray ray = sc_wave_ray(collector->world, collector->wave, slot);
    if (sc_segment_of(tied[count - 2]) >= SEGCAST_FIRST_CHUNK_SEGMENT) {
        return false;
    }
    if (ray.radius > 0 && sc_is_point(ray.path) && !ray.with_motion && !ray.has_z) {
        return true;
    }
    double last = 0, t;
    for (size_t i = 0; i < count; i++) {
        const sc_segment segment = sc_world_segment(collector->world, sc_segment_of(tied[i]));
        if (!sc_contact_fine_t(&ray, &segment, &t) || t < last) {
            return false;
        }
        last = t;
    }
    return true;
}

/* Sorts a ray's list, drops the copies that other leaves gave, and cuts it to length. */
static void sort_and_trim(sc_collector *collector, size_t slot) {
    sc_contact *list = sc_collected(collector, slot);
    size_t count = collector->count[slot];
    if (count > 1) {
        sc_sort_keys(list, collector->spare, count);
        count = 1;
        for (size_t i = 1; i < collector->count[slot]; i++) {
            list[count] = list[i];
            count += list[i] != list[count - 1];
        }
    }
    for (size_t first = 0, end = 1; end < count && first < collector->keep; first = end++) {
        while (end < count && list[end] >> 32 == list[first] >> 32) {
            end++;
        }
        if (end - first > 1 && !is_in_order(collector, slot, list + first, end - first)) {
            sort_exactly(SC_AS_COLUMN(list + first), end - first, (listed_ray){collector, slot});
        }
    }
    collector->count[slot] = (uint32_t)sc_minz(count, collector->keep);
    if (count >= collector->keep) {
        collector->cut[slot] = true;
        collector->wave->t[slot] = sc_t_of(list[collector->keep - 1]);
    }
}

static void take(void *context, size_t slot, float t, uint32_t segment) {
    sc_collector *collector = context;
    const sc_world *world = collector->world;
    sc_contact contact = sc_make_contact(t, segment), *list = sc_collected(collector, slot);
    if ((sc_segment_of(collector->after) != SEGCAST_NONE &&
         sc_compare_contacts(world, collector->wave, slot, contact, collector->after) <= 0) ||
        (collector->cut[slot] && sc_compare_contacts(world, collector->wave, slot, contact,
                                                     list[collector->keep - 1]) >= 0)) {
        return;
    }
    list[collector->count[slot]++] = contact;
    if (collector->count[slot] == 2 * collector->keep) {
        sort_and_trim(collector, slot);
    }
}

void sc_collect(sc_collector *collector, const sc_world *world, sc_wave *wave, size_t most,
                sc_contact after) {
    collector->world = world;
    collector->wave = wave;
    collector->keep = sc_minz(most, SC_COLLECTED / 2 / wave->count);
    collector->after = after;
    memset(collector->count, 0, sizeof collector->count);
    memset(collector->cut, 0, sizeof collector->cut);
    wave->goal = SC_EVERY;
    wave->from = sc_t_of(after);
    wave->collect = take;
    wave->collector = collector;
    world->kernels->cast(world, wave);
    for (size_t slot = 0; slot < wave->count; slot++) {
        sort_and_trim(collector, slot);
    }
}
