/* Sight as lists. Pairs are counted by observer, and kept in the shared memory if they fit; if
 * not, they are found again once each list's place is known. */
#include "base/sort.h"
#include "query/sight/sight.h"

enum { MAX_KEPT = 1 << 30 }; /* so that their count fits a long */

typedef struct lists {
    sc_output offsets, targets;
    sc_pair *kept;
    long room;       /* for kept pairs */
    sc_atomic found; /* pairs; it stops soon after passing the room */
    bool mirrors;    /* each pair stands for its reverse too */
} lists;

static size_t get_offset(const lists *out, size_t index) {
    return sc_get_size(sc_written(out->offsets), index);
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
        if (out->mirrors) {
            advance(out, pairs[i].target);
        }
    }
    if (count > 0 && sc_peek(&out->found) <= out->room) {
        const long first = sc_fetch_add(&out->found, (long)count);
        if (first + (long)count <= out->room) {
            memcpy(out->kept + first, pairs, count * sizeof *pairs);
        }
    }
}

static void fill_pairs(void *context, const sc_pair *pairs, size_t count) {
    const lists *shared = context;
    const lists out = {
        .offsets = shared->offsets, .targets = shared->targets, .mirrors = shared->mirrors};
    for (size_t i = 0; i < count; i++) {
        sc_put_u32(out.targets, advance(&out, pairs[i].observer), pairs[i].target);
        if (out.mirrors) {
            sc_put_u32(out.targets, advance(&out, pairs[i].target), pairs[i].observer);
        }
    }
}

static bool kept_all(const lists *out) {
    return sc_peek(&out->found) <= out->room;
}

/* A job may count only for its own observers. So with jobs, the reverses of mutual pairs are
 * counted afterwards; or if they were not all kept, found by another run. */
static void count_lists(sc_sight *sight, lists *out) {
    for (size_t i = 0; i <= sight->observers->count; i++) {
        sc_put_size(out->offsets, i, 0);
    }
    out->mirrors = sight->mutual && !sc_sight_is_spread(sight);
    sc_exchange(&out->found, 0);
    sc_sight_run(sight, count_pairs, out);
    if (sight->mutual == out->mirrors) {
        return;
    }
    if (!kept_all(out)) {
        sight->mutual = false;
        count_lists(sight, out);
        return;
    }
    out->mirrors = true;
    for (long i = 0; i < sc_peek(&out->found); i++) {
        advance(out, out->kept[i].target);
    }
}

static size_t sort_lists(void *work, size_t job, size_t first, size_t end, sc_arena memory) {
    (void)memory;
    (void)job;
    const lists *out = work;
    for (size_t observer = first; observer < end; observer++) {
        sc_sort_words(out->targets, get_offset(out, observer), get_offset(out, observer + 1));
    }
    return SIZE_MAX;
}

static segcast_status check_sightings(const segcast_sightings *sightings, const size_t *count) {
    if (!sightings || !count) {
        return SEGCAST_NULL_ARGUMENT;
    }
    if (!sightings->offsets || (!sightings->target && sightings->capacity > 0)) {
        return SEGCAST_MISSING_COLUMN;
    }
    return SC_BAD_STRIDE(sightings, offsets) || SC_BAD_STRIDE(sightings, target)
               ? SEGCAST_BAD_STRIDE
               : SEGCAST_OK;
}

segcast_status sc_sight_lists(sc_sight *sight, const segcast_sightings *sightings, size_t *count) {
    SC_TRY(check_sightings(sightings, count));
    lists out = {.offsets = SC_OUTPUT(sightings, offsets), .targets = SC_OUTPUT(sightings, target)};
    SC_TRY(sc_sight_begin(sight, sc_minz(sightings->capacity + 1, MAX_KEPT)));
    size_t room;
    out.kept = sc_sight_spare(sight, &room);
    out.room = (long)sc_minz(room, MAX_KEPT);
    sight->mutual = sc_sight_is_symmetric(sight) &&
                    (!sc_sight_is_spread(sight) || room > sightings->capacity / 2);
    count_lists(sight, &out);
    uint64_t total = 0; /* It can outgrow a 32-bit size_t. */
    for (size_t i = 1; i <= sight->observers->count; i++) {
        total += get_offset(&out, i);
    }
    *count = total < SIZE_MAX ? (size_t)total : SIZE_MAX;
    const bool fits = total <= sightings->capacity;
    for (size_t i = 1, start = 0; i <= sight->observers->count; i++) {
        size_t end = start + get_offset(&out, i);
        sc_put_size(out.offsets, i, fits ? start : end);
        start = end;
    }
    if (!fits) {
        sc_workspace_close(&sight->workspace);
        return SEGCAST_NO_ROOM;
    }
    if (kept_all(&out)) {
        fill_pairs(&out, out.kept, (size_t)sc_peek(&out.found));
    } else {
        sc_sight_run(sight, fill_pairs, &out);
    }
    sc_run(&sight->workspace, sight->observers->count, 256, sort_lists, &out);
    return sc_sight_end(sight);
}

segcast_status segcast_sight_lists(const segcast_scene *scene, const segcast_agents *observers,
                                   const segcast_agents *targets,
                                   const segcast_sightings *sightings, size_t *count,
                                   const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(
        segcast_sight_lists(scene, observers, targets, sightings, count, options));
    sc_sight sight;
    SC_TRY(sc_sight_open(&sight, scene, observers, targets, options));
    return sc_sight_lists(&sight, sightings, count);
}
