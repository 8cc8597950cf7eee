/* All contacts of each ray, in order. */
#include "engine/list.h"
#include "query/cast/rays.h"
#include "query/cast/repeats.h"

typedef struct query {
    sc_world world;
    const segcast_rays *rays;
    const segcast_contacts *contacts;
    size_t most; /* for each ray */
} query;

typedef struct lister {
    sc_wave *wave;
    const query *q;
    sc_cursor *cursor;
    size_t longest;    /* of the last group's lists */
    uint32_t previous; /* the contact that was last written for this ray */
    sc_collector collector;
    sc_met_ids met;
} lister;

static const sc_contact from_start = SEGCAST_NONE; /* at t = 0 */

/* Writes up to `most` of a slot's collected contacts. Returns how many. */
static size_t emit(lister *list, size_t ray, size_t slot, size_t count, size_t most) {
    const query *q = list->q;
    const segcast_contacts *out = q->contacts;
    const sc_contact *contacts = sc_collected(&list->collector, slot);
    count = sc_minz(count, most);
    const size_t next = list->cursor->next, room = sc_cursor_room(list->cursor, count);
    for (size_t i = 0; i < room; i++) {
        sc_put_u32(SC_OUTPUT(out, ray), next + i, (uint32_t)ray);
        sc_put_contact(&q->world, list->wave, slot, sc_t_of(contacts[i]),
                       sc_segment_of(contacts[i]), &out->hits, next + i);
        if (out->hits.entering) {
            const int8_t entering = sc_wave_entering(&q->world, list->wave, slot,
                                                     sc_segment_of(contacts[i]), list->previous);
            sc_put(SC_OUTPUT(&out->hits, entering), next + i, &entering, sizeof entering);
            list->previous = sc_segment_of(contacts[i]);
        }
    }
    sc_cursor_advance(list->cursor, count);
    sc_list_mark(SC_OUTPUT(out, offsets), ray, list->cursor->next);
    return count;
}

/* Collects for rays from `first` on. A cap cannot cut the walk short if repeats will be dropped. */
static void collect(lister *list, size_t first, size_t count, size_t most, sc_contact after) {
    const sc_world *world = &list->q->world;
    sc_wave_reset(list->wave, SC_EVERY);
    world->kernels->load(list->wave, list->q->rays, first, count);
    sc_collect(&list->collector, world, list->wave,
               world->options->one_per_collidable ? SIZE_MAX : most, after);
}

/* A ray with the whole collector to itself, cast as often as it takes. Returns the length of its
 * list, or of the longest part of that. */
static size_t list_alone(lister *list, size_t ray) {
    sc_collector *collector = &list->collector;
    const bool once = list->q->world.options->one_per_collidable;
    sc_contact after = from_start;
    size_t longest = 0;
    bool remembers = false;

    for (size_t left = list->q->most; left > 0;) {
        collect(list, ray, 1, left, after);
        const bool more = collector->cut[0];
        longest = sc_maxz(longest, collector->count[0]);
        after = more ? collector->contacts[collector->keep - 1] : after;
        size_t found = collector->count[0];
        if (once && more && !remembers) {
            sc_open_met_ids(&list->met, list->q->world.options);
            remembers = true;
        }
        if (once) {
            found = remembers ? sc_drop_repeats_since(collector, &list->met)
                              : sc_drop_repeats(collector, 0);
        }
        left -= emit(list, ray, 0, found, left);
        left = more ? left : 0;
    }
    if (remembers) {
        sc_close_met_ids(&list->met);
    }
    return longest;
}

/* Lists rays together up to the first that needs more room, and that one alone. Returns how many
 * it has listed. */
static size_t list_together(lister *list, size_t first, size_t count, size_t *first_bad) {
    const query *q = list->q;
    collect(list, first, count, q->most, from_start);
    list->longest = 0;
    for (size_t slot = 0; slot < count; slot++) {
        size_t found = list->collector.count[slot];
        list->previous = SEGCAST_NONE;
        list->longest = sc_maxz(list->longest, found);
        if (q->world.options->one_per_collidable) {
            found = sc_drop_repeats(&list->collector, slot);
        }
        if (list->wave->segment[slot] == SEGCAST_INVALID) {
            *first_bad = sc_minz(*first_bad, first + slot);
            *sc_collected(&list->collector, slot) = sc_make_contact(0, SEGCAST_INVALID);
            found = 1;
        } else if (list->collector.cut[slot] && found < q->most) {
            list->longest = list_alone(list, first + slot);
            return slot + 1;
        }
        emit(list, first + slot, slot, found, q->most);
    }
    return count;
}

/* The rays after one that needed more room are cast again, so a group is kept to a size that leaves
 * each ray half as much room again as the last needed. */
static size_t answer(void *work, sc_cursor *cursor, size_t first, size_t end, sc_arena memory) {
    const query *q = work;
    lister *list = SC_TAKE(&memory, lister);
    list->wave = sc_wave_take(&memory, SC_COLLECTED_RAYS);
    list->q = q;
    list->cursor = cursor;
    size_t first_bad = SIZE_MAX;
    for (size_t group = SC_COLLECTED_RAYS; first < end;) {
        size_t count = sc_minz(group, end - first);
        size_t listed = list_together(list, first, count, &first_bad);
        const size_t fitting = sc_maxz(SC_COLLECTED / 3 / sc_maxz(list->longest, 1), 1);
        group = sc_minz(sc_minz(group + group / 4 + 1, fitting), SC_COLLECTED_RAYS);
        first += listed;
    }
    return first_bad;
}

SC_TASK_TAKES(SC_ROOM(sizeof(lister)) + SC_WAVE_BYTES(SC_COLLECTED_RAYS));

static segcast_status check_contacts(const segcast_contacts *contacts, const size_t *count) {
    if (!contacts || !count) {
        return SEGCAST_NULL_ARGUMENT;
    }
    SC_TRY(sc_check_hits(&contacts->hits));
    if (SC_BAD_STRIDE(contacts, offsets) || SC_BAD_STRIDE(contacts, ray)) {
        return SEGCAST_BAD_STRIDE;
    }
    return sc_wants_safe_point(&contacts->hits) ? SEGCAST_BAD_OPTION : SEGCAST_OK;
}

static segcast_status run(query *q, const segcast_rays *rays, const segcast_contacts *contacts,
                          size_t *count) {
    const segcast_query_options *options = q->world.options;
    SC_TRY(sc_check_rays(rays));
    SC_TRY(check_contacts(contacts, count));
    q->rays = rays;
    q->contacts = contacts;
    q->most = options->max_per_ray ? options->max_per_ray : SIZE_MAX;
    const sc_list list = {.capacity = contacts->capacity,
                          .offsets = SC_OUTPUT(contacts, offsets),
                          .elements = rays->count,
                          .grain = SC_RAY_GRAIN,
                          .lister = answer,
                          .work = q,
                          .if_bad = SEGCAST_BAD_RAY};
    return sc_write_list(options, &list, count);
}

segcast_status segcast_all(const segcast_scene *scene, const segcast_rays *rays,
                           const segcast_contacts *contacts, size_t *count,
                           const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_all(scene, rays, contacts, count, options));
    query q;
    SC_TRY(sc_world_of_scene(&q.world, scene, options));
    return run(&q, rays, contacts, count);
}

segcast_status segcast_flat_all(const segcast_segments *segments, const segcast_rays *rays,
                                const segcast_contacts *contacts, size_t *count,
                                const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_flat_all(segments, rays, contacts, count, options));
    query q;
    SC_TRY(sc_world_of_segments(&q.world, segments, options));
    return run(&q, rays, contacts, count);
}
