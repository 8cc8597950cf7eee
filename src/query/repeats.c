/* One contact per collidable. */
#include "query/collector.h"

/* The place of an id, or the empty one that it would take. */
static size_t place_of(const sc_id_table *ids, uint32_t id) {
    size_t place = (id * 0x9E3779B1U >> 21) & (ids->size - 1);
    while (ids->id[place] != id && ids->id[place] != SEGCAST_NONE) {
        place = (place + 1) & (ids->size - 1);
    }
    return place;
}

static void note_earlier(void *context, size_t slot, float t, uint32_t segment) {
    sc_id_table *ids = context;
    if (sc_compare_contacts(ids->world, ids->wave, slot, (sc_contact){t, segment}, ids->after) <=
        0) {
        ids->met[place_of(ids, sc_world_id(ids->world, segment))] = true;
    }
}

size_t sc_drop_repeats(const sc_world *world, sc_wave *wave, sc_contact *list, size_t count,
                       sc_contact after, sc_id_table *ids) {
    ids->world = world;
    ids->wave = wave;
    ids->after = after;
    for (ids->size = 2; ids->size < 2 * count;) {
        ids->size *= 2;
    }
    memset(ids->id, 0xFF, ids->size * sizeof *ids->id);
    memset(ids->met, 0, ids->size * sizeof *ids->met);
    for (size_t i = 0; i < count; i++) {
        uint32_t id = sc_world_id(world, list[i].segment);
        ids->id[place_of(ids, id)] = id;
    }
    if (after.segment != SEGCAST_NONE) {
        wave->from = 0;
        wave->t[0] = after.t;
        wave->collect = note_earlier;
        wave->collector = ids;
        world->kernels->cast(world, wave);
        wave->collector = NULL;
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t id = sc_world_id(world, list[i].segment);
        bool *met = &ids->met[place_of(ids, id)];
        if (id == SEGCAST_NONE || !*met) {
            list[kept++] = list[i];
        }
        *met = true;
    }
    return kept;
}
