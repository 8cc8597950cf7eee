/* Sight as lists. Pairs are counted by observer, and kept in the scratch memory if they fit; if
 * not, they are found again once each list's place is known. */
#include "base/sort.h"
#include "sight/sight.h"

typedef struct lists {
    sc_output offsets, targets;
    sc_pair *kept;
    size_t capacity, count;
} lists;

static size_t get_offset(const lists *out, size_t index) {
    size_t offset;
    memcpy(&offset, out->offsets.base + index * out->offsets.step, sizeof offset);
    return offset;
}

/* Until the lists are filled, offsets[i + 1] is observer i's count, and then its next entry. */
static size_t advance(const lists *out, uint32_t observer) {
    size_t offset = get_offset(out, (size_t)observer + 1);
    sc_put_size(out->offsets, (size_t)observer + 1, offset + 1);
    return offset;
}

static void count_pairs(void *context, const sc_pair *pairs, size_t count) {
    lists *out = context;
    for (size_t i = 0; i < count; i++) {
        advance(out, pairs[i].observer);
    }
    if (count > 0 && out->count + count <= out->capacity) {
        memcpy(out->kept + out->count, pairs, count * sizeof *pairs);
    }
    out->count += count;
}

static void fill_pairs(void *context, const sc_pair *pairs, size_t count) {
    const lists out = *(const lists *)context;
    for (size_t i = 0; i < count; i++) {
        sc_put_u32(out.targets, advance(&out, pairs[i].observer), pairs[i].target);
    }
}

static size_t sort_lists(void *work, size_t job, size_t first, size_t end, sc_arena memory) {
    (void)memory;
    (void)job;
    const lists out = *(const lists *)work;
    for (size_t observer = first; observer < end; observer++) {
        size_t low = get_offset(&out, observer), high = get_offset(&out, observer + 1);
        for (size_t gap = sc_next_gap(high - low); gap > 0; gap = sc_next_gap(gap)) {
            for (size_t i = low + gap; i < high; i++) {
                uint32_t target = sc_get_u32(sc_written(out.targets), i);
                size_t at = i;
                for (; at >= low + gap && sc_get_u32(sc_written(out.targets), at - gap) > target;
                     at -= gap) {
                    sc_put_u32(out.targets, at, sc_get_u32(sc_written(out.targets), at - gap));
                }
                sc_put_u32(out.targets, at, target);
            }
        }
    }
    return SIZE_MAX;
}

SC_DEFINE_TASK(sort_lists_task, sort_lists, 1);

static segcast_status check_sightings(const segcast_sightings *sightings, const size_t *count) {
    if (!sightings || !count) {
        return SEGCAST_NULL_ARGUMENT;
    }
    SC_TRY(SC_CHECK_RESERVED(sightings));
    if (!sightings->offsets || (!sightings->target && sightings->capacity > 0)) {
        return SEGCAST_MISSING_COLUMN;
    }
    return SC_BAD_STRIDE(sightings, offsets) || SC_BAD_STRIDE(sightings, target)
               ? SEGCAST_BAD_STRIDE
               : SEGCAST_OK;
}

segcast_status segcast_sight_lists(const segcast_scene *scene, const segcast_agents *observers,
                                   const segcast_agents *targets,
                                   const segcast_sightings *sightings, size_t *count,
                                   const segcast_query_options *options) {
    sc_sight sight;
    SC_TRY(sc_sight_open(&sight, scene, observers, targets, options));
    SC_TRY(check_sightings(sightings, count));
    lists out = {.offsets = SC_OUTPUT(sightings, offsets), .targets = SC_OUTPUT(sightings, target)};
    out.kept = sc_sight_spare(&sight, &out.capacity);
    for (size_t i = 0; i <= observers->count; i++) {
        sc_put_size(out.offsets, i, 0);
    }
    sc_sight_run(&sight, count_pairs, &out);
    *count = out.count;
    bool fits = out.count <= sightings->capacity;
    for (size_t i = 1, start = 0; i <= observers->count; i++) {
        size_t end = start + get_offset(&out, i);
        sc_put_size(out.offsets, i, fits ? start : end);
        start = end;
    }
    if (!fits) {
        return SEGCAST_NO_ROOM;
    }
    if (out.count <= out.capacity) {
        fill_pairs(&out, out.kept, out.count);
    } else {
        sc_sight_run(&sight, fill_pairs, &out);
    }
    sc_run(sight.world.options, observers->count, 256, &sort_lists_task, &out);
    return sc_sight_status(&sight);
}
