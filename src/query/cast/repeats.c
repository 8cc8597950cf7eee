#include "query/cast/repeats.h"

/* The ids in a list, hashed in the collector's spare room. An entry is an id, or SEGCAST_NONE if
 * it is empty, with the bit MET if the ray has met that collidable. */
typedef struct id_table {
    const sc_collector *collector;
    uint64_t *entries;
    size_t size; /* a power of two, at least twice the list's length */
} id_table;

#define MET ((uint64_t)1 << 32)

static uint32_t id_of(const sc_collector *collector, sc_contact contact) {
    return sc_world_id(collector->world, sc_segment_of(contact));
}

/* The entry of an id, or the empty one that it would take. */
static uint64_t *entry_of(const id_table *ids, uint32_t id) {
    _Static_assert(SC_COLLECTED <= 1 << 11, "the hash has 11 bits");
    size_t place = (id * 0x9E3779B1U >> 21) & (ids->size - 1);
    while ((uint32_t)ids->entries[place] != id && (uint32_t)ids->entries[place] != SEGCAST_NONE) {
        place = (place + 1) & (ids->size - 1);
    }
    return ids->entries + place;
}

static id_table hash_ids(sc_collector *collector, size_t slot) {
    const sc_contact *list = sc_collected(collector, slot);
    id_table ids = {collector, collector->spare, 2};
    while (ids.size < (size_t)2 * collector->count[slot]) {
        ids.size *= 2;
    }
    for (size_t place = 0; place < ids.size; place++) {
        ids.entries[place] = SEGCAST_NONE;
    }
    for (size_t i = 0; i < collector->count[slot]; i++) {
        const uint32_t id = id_of(collector, list[i]);
        *entry_of(&ids, id) = id;
    }
    return ids;
}

static size_t keep_first_of_each(sc_collector *collector, size_t slot, const id_table *ids) {
    sc_contact *list = sc_collected(collector, slot);
    size_t kept = 0;
    for (size_t i = 0; i < collector->count[slot]; i++) {
        const uint32_t id = id_of(collector, list[i]);
        uint64_t *entry = entry_of(ids, id);
        if (id == SEGCAST_NONE || !(*entry & MET)) {
            list[kept++] = list[i];
        }
        *entry |= MET;
    }
    return kept;
}

size_t sc_drop_repeats(sc_collector *collector, size_t slot) {
    const id_table ids = hash_ids(collector, slot);
    return keep_first_of_each(collector, slot, &ids);
}

void sc_open_met_ids(sc_met_ids *met, const segcast_query_options *options) {
    memset(met, 0, sizeof *met);
    met->groups = met->own;
    met->size = SC_OWN_ID_GROUPS;
    met->may_borrow = !options->workspace;
}

void sc_close_met_ids(const sc_met_ids *met) {
    if (met->loan.block) {
        sc_give_back(met->loan);
    }
}

/* The group with a number, or the empty one that it would take. */
static sc_id_group *group_of(sc_id_group *groups, size_t size, uint32_t number) {
    size_t place = (size_t)((uint64_t)(number * 0x9E3779B1U) * size >> 32);
    while (groups[place].bits != 0 && groups[place].number != number) {
        place = (place + 1) & (size - 1);
    }
    return &groups[place];
}

static bool grow(sc_met_ids *met) {
    const size_t size = 4 * met->size;
    const sc_loan loan =
        met->may_borrow ? sc_borrow((uint64_t)size * sizeof(sc_id_group)) : (sc_loan){0};
    met->may_borrow = loan.block != NULL;
    if (!loan.block) {
        return false;
    }
    sc_id_group *groups = memset(loan.block, 0, size * sizeof *groups);
    for (const sc_id_group *old = met->groups; old < met->groups + met->size; old++) {
        if (old->bits != 0) {
            *group_of(groups, size, old->number) = *old;
        }
    }
    sc_close_met_ids(met);
    met->groups = groups;
    met->size = size;
    met->loan = loan;
    return true;
}

/* Returns whether the id was known already. */
static bool remember(sc_met_ids *met, uint32_t id) {
    const bool is_full = met->used == met->size / 8 * 7 && !grow(met);
    sc_id_group *group = group_of(met->groups, met->size, id / 32);
    const uint32_t before = group->bits, bit = 1U << id % 32;
    if (before == 0 && is_full) {
        met->partial = true;
        return false;
    }
    met->used += before == 0;
    *group = (sc_id_group){id / 32, before | bit};
    return (before & bit) != 0;
}

static void note_earlier(void *context, size_t slot, float t, uint32_t segment) {
    const id_table *ids = context;
    const sc_collector *collector = ids->collector;
    const sc_contact contact = sc_make_contact(t, segment);
    uint64_t *entry = entry_of(ids, id_of(collector, contact));
    if ((uint32_t)*entry != SEGCAST_NONE &&
        sc_compare_contacts(collector->world, collector->wave, slot, contact, collector->after) <=
            0) {
        *entry |= MET;
    }
}

/* Marks the ids that the ray met up to the collector's `after`, by casting it again. */
static void find_earlier(id_table *ids) {
    const sc_collector *collector = ids->collector;
    sc_wave *wave = collector->wave;
    wave->from = 0;
    wave->t[0] = sc_t_of(collector->after);
    wave->collect = note_earlier;
    wave->collector = ids;
    collector->world->kernels->cast(collector->world, wave);
    wave->collector = NULL;
}

size_t sc_drop_repeats_since(sc_collector *collector, sc_met_ids *met) {
    id_table ids = hash_ids(collector, 0);
    const bool partial = met->partial;
    bool unsure = false;
    for (size_t place = 0; place < ids.size; place++) {
        const uint32_t id = (uint32_t)ids.entries[place];
        const bool known = id != SEGCAST_NONE && remember(met, id);
        ids.entries[place] |= known ? MET : 0;
        unsure |= partial && id != SEGCAST_NONE && !known;
    }
    if (unsure) {
        find_earlier(&ids);
    }
    return keep_first_of_each(collector, 0, &ids);
}
