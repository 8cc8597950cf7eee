#include "query/collector.h"

#include "base/sort.h"

int sc_compare_contacts(const sc_world *world, const sc_wave *wave, size_t slot, sc_contact first,
                        sc_contact second) {
    if (first.t != second.t) {
        return first.t < second.t ? -1 : 1;
    }
    return sc_wave_order(world, wave, slot, first.segment, second.segment);
}

/* Sorts a ray's list, drops the copies that other leaves gave, and cuts it to length. */
static void tidy(sc_collector *collector, size_t slot) {
    sc_contact *list = sc_collected(collector, slot);
    size_t count = collector->count[slot];
    for (size_t gap = sc_next_gap(count); gap > 0; gap = sc_next_gap(gap)) {
        for (size_t i = gap; i < count; i++) {
            sc_contact contact = list[i];
            size_t at = i;
            for (; at >= gap && sc_compare_contacts(collector->world, collector->wave, slot,
                                                    contact, list[at - gap]) < 0;
                 at -= gap) {
                list[at] = list[at - gap];
            }
            list[at] = contact;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < count && kept < collector->keep; i++) {
        if (kept == 0 || list[i].segment != list[kept - 1].segment) {
            list[kept++] = list[i];
        }
    }
    collector->count[slot] = (uint32_t)kept;
    if (kept == collector->keep) {
        collector->cut[slot] = true;
        collector->wave->t[slot] = list[kept - 1].t;
    }
}

static void take(void *context, size_t slot, float t, uint32_t segment) {
    sc_collector *collector = context;
    const sc_world *world = collector->world;
    sc_contact contact = {t, segment}, *list = sc_collected(collector, slot);
    if ((collector->after.segment != SEGCAST_NONE &&
         sc_compare_contacts(world, collector->wave, slot, contact, collector->after) <= 0) ||
        (collector->cut[slot] && sc_compare_contacts(world, collector->wave, slot, contact,
                                                     list[collector->keep - 1]) >= 0)) {
        return;
    }
    list[collector->count[slot]++] = contact;
    if (collector->count[slot] == 2 * collector->keep) {
        tidy(collector, slot);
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
    wave->from = after.t;
    wave->collect = take;
    wave->collector = collector;
    world->kernels->cast(world, wave);
    for (size_t slot = 0; slot < wave->count; slot++) {
        tidy(collector, slot);
    }
}
