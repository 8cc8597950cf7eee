#include "index/moving_index.h"

enum { IS_OUTLIER = SC_CLASSES };

/* Changing an outlier builds them all again, and each that fills the list builds the whole set. The
 * square root balances those two. */
static uint32_t most_outliers(size_t count) {
    return (uint32_t)sc_minz(count, 8 + (size_t)sqrt((double)count));
}

void sc_moving_index_place(sc_moving_index *index, sc_layout *layout, size_t capacity) {
    sc_moving_part *outliers = &index->parts[SC_OUTLIERS];
    index->class_of = sc_place(layout, capacity, sizeof *index->class_of);
    index->members = sc_place(layout, capacity, sizeof *index->members);
    index->room = sc_place(layout, sc_bvh_room(capacity) + sc_bvh_room(0) * 2 * SC_CLASSES, 1);
    index->work = sc_place(layout, sc_bvh_work_size(capacity), 1);
    outliers->members = sc_place(layout, most_outliers(capacity), sizeof *outliers->members);
    outliers->room = sc_place(layout, sc_bvh_room(most_outliers(capacity)), 1);
}

static void build_part(const sc_moving_index *index, sc_moving_part *part, const sc_set *set) {
    uint32_t layers = 0;
    for (uint32_t i = 0; i < part->count; i++) {
        layers |= set->layers[part->members[i]];
    }
    part->layers = layers;
    part->stale = false;
    sc_bvh_rebuild(&part->bvh, set, part->members, part->count, part->room, index->work);
}

/* Thin or round, and sharing a layer with the walls or not: in a typical game, doors, sensors,
 * smoke and bodies. If the walls' layers tell nothing, the first segment's stand in for them.
 * Classes with the same layers are joined, since no mask could skip just one of them. */
static void classify(uint8_t *class_of, const sc_set *source, uint32_t wall_layers) {
    const sc_set set = *source; /* A copy, which the stores below cannot alias. */
    if (wall_layers == 0 || wall_layers == SEGCAST_ALL_LAYERS) {
        wall_layers = set.layers[0];
    }
    for (uint32_t i = 0; i < set.count; i++) {
        class_of[i] = (uint8_t)(2 * (set.radius[i] > 0) + ((set.layers[i] & wall_layers) == 0));
    }
    uint32_t layers[SC_CLASSES] = {0};
    for (uint32_t i = 0; i < set.count; i++) {
        if (SC_RARELY(set.layers[i] & ~layers[class_of[i]])) {
            layers[class_of[i]] |= set.layers[i];
        }
    }
    for (uint32_t kind = 1; kind < SC_CLASSES; kind++) {
        uint8_t like = 0;
        while (layers[like] != layers[kind]) {
            like++;
        }
        for (uint32_t i = 0; like != kind && i < set.count; i++) {
            class_of[i] = class_of[i] == kind ? like : class_of[i];
        }
    }
}

/* Neighbours mostly share their class, so this goes from run to run. */
static uint32_t list_class(const uint8_t *class_of, uint32_t total, uint32_t kind,
                           uint32_t *members) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < total;) {
        const uint8_t *next = memchr(class_of + i, (int)kind, total - i);
        for (i = next ? (uint32_t)(next - class_of) : total; i < total && class_of[i] == kind;
             i++) {
            members[count++] = i;
        }
    }
    return count;
}

void sc_moving_index_build(sc_moving_index *index, const sc_set *set, uint32_t wall_layers) {
    if (set->count > 0) {
        classify(index->class_of, set, wall_layers);
    }
    uint32_t *members = index->members;
    unsigned char *room = index->room;
    for (uint32_t kind = 0; kind < SC_CLASSES; kind++) {
        const uint32_t count = list_class(index->class_of, set->count, kind, members);
        index->parts[kind] = (sc_moving_part){.members = members, .count = count, .room = room};
        if (count > 0) {
            build_part(index, &index->parts[kind], set);
            members += count;
            room += sc_bvh_room(count);
        }
    }
    index->most_outliers = most_outliers(set->count);
    index->parts[SC_OUTLIERS].count = 0;
    build_part(index, &index->parts[SC_OUTLIERS], set);
}

bool sc_moving_index_begin(sc_moving_index *index, const sc_set *set, sc_column numbers,
                           size_t count) {
    size_t changes[SC_CLASSES] = {0};
    for (size_t i = 0; i < count; i++) {
        changes[index->class_of[sc_changed_member(set, numbers, i)] % SC_CLASSES]++;
    }
    bool one_by_one = false;
    for (uint32_t kind = 0; kind < SC_CLASSES; kind++) {
        sc_moving_part *part = &index->parts[kind];
        part->stale = sc_is_bulk_change(changes[kind], part->count);
        one_by_one |= changes[kind] > 0 && !part->stale;
    }
    return one_by_one;
}

void sc_moving_index_erase(const sc_moving_index *index, const sc_set *set, uint32_t member) {
    const uint32_t kind = index->class_of[member];
    if (kind < IS_OUTLIER && !index->parts[kind].stale) {
        sc_bvh_erase(&index->parts[kind].bvh, set, member);
    }
}

void sc_moving_index_insert(sc_moving_index *index, const sc_set *set, uint32_t member) {
    sc_moving_part *own = &index->parts[index->class_of[member] % SC_CLASSES];
    sc_moving_part *outliers = &index->parts[SC_OUTLIERS];
    if (index->class_of[member] & IS_OUTLIER) {
        outliers->stale = true;
    } else if (own->stale || sc_bvh_insert(&own->bvh, set, member)) {
        return;
    } else if (outliers->count < index->most_outliers) {
        index->class_of[member] |= IS_OUTLIER;
        outliers->members[outliers->count++] = member;
        outliers->stale = true;
    } else {
        for (uint32_t kind = 0; kind < SC_CLASSES; kind++) {
            index->parts[kind].stale = true;
        }
    }
}

void sc_moving_index_end(sc_moving_index *index, const sc_set *set) {
    /* A class that is built again takes its outliers back. */
    sc_moving_part *outliers = &index->parts[SC_OUTLIERS];
    bool any_class = false;
    for (uint32_t kind = 0; kind < SC_CLASSES; kind++) {
        any_class |= index->parts[kind].stale;
    }
    for (uint32_t i = any_class ? outliers->count : 0; i-- > 0;) {
        uint8_t *kind = &index->class_of[outliers->members[i]];
        if (index->parts[*kind % SC_CLASSES].stale) {
            *kind %= SC_CLASSES;
            outliers->members[i] = outliers->members[--outliers->count];
            outliers->stale = true;
        }
    }
    for (uint32_t i = 0; i < SC_MOVING_PARTS; i++) {
        if (index->parts[i].stale) {
            build_part(index, &index->parts[i], set);
        }
    }
}

void sc_moving_index_relayer(sc_moving_index *index, const sc_set *set, uint32_t member) {
    const uint32_t kind = index->class_of[member];
    index->parts[kind < IS_OUTLIER ? kind : SC_OUTLIERS].layers |= set->layers[member];
}
