#include "support/caster.h"

static void hold_in_scene(caster *asker, const world *subject) {
    size_t total = subject->wall_count, fixed = asker->held == HELD_STATIC ? total : 0, extra = 0;
    if (asker->held == HELD_SPLIT) {
        extra = total < 33 ? total / 3 : 11;
        fixed = (total - extra) / 2;
        segcast_segments last = lay_walls(subject, total - extra, extra, asker->layout);
        asker->options.extra = temporary_copy(&last, 1, sizeof last);
    }
    segcast_segments first = lay_walls(subject, 0, fixed, asker->layout);
    asker->scene = temporary_scene(&first);
    if (asker->held != HELD_STATIC) {
        segcast_segments moving = lay_walls(subject, fixed, total - fixed - extra, asker->layout);
        EXPECT_OK(segcast_scene_set_moving(asker->scene, &moving, NULL));
    }
}

caster make_caster(const world *subject, holding held, column_layout layout,
                   const segcast_query_options *options) {
    caster asker = {.held = held, .layout = layout, .columns = COLUMNS_EVERY};
    if (options) {
        asker.options = *options;
    }
    if (held == HELD_FLAT) {
        asker.flat = lay_walls(subject, 0, subject->wall_count, layout);
    } else {
        hold_in_scene(&asker, subject);
    }
    return asker;
}

caster make_reference(const world *subject, const segcast_query_options *options) {
    caster asker = make_caster(subject, HELD_FLAT, LAYOUT_PACKED, options);
    asker.options.backend = SEGCAST_BACKEND_SCALAR;
    return asker;
}

caster_set every_caster(const world *subject, const segcast_query_options *options) {
    caster_set set = {temporary(HOLDING_COUNT * backend_count(), sizeof(caster)), 0};
    bool moves = false;
    for (size_t i = 0; options && options->with_motion && i < subject->wall_count; i++) {
        moves |= subject->walls[i].move_x != 0 || subject->walls[i].move_y != 0;
    }
    for (int held = 0; held < HOLDING_COUNT; held++) {
        if (moves && (held == HELD_STATIC || held == HELD_SPLIT)) {
            continue;
        }
        caster asker = make_caster(subject, (holding)held, LAYOUT_PACKED, options);
        for (size_t i = 0; i < backend_count(); i++) {
            asker.options.backend = backend_at(i);
            set.each[set.count++] = asker;
        }
    }
    return set;
}

void print_caster(const caster *asker) {
    static const char *const holdings[] = {"static", "moving", "split", "flat"};
    const segcast_query_options *options = &asker->options;
    print_error("%s, %s, layout %d, columns %x, batch %u, skip %u %u, cap %u, one per id %u\n",
                segcast_backend_name(options->backend), holdings[asker->held], (int)asker->layout,
                asker->columns, (unsigned)asker->batch, options->skip_start, options->skip_end,
                options->max_per_ray, options->one_per_collidable);
}

/* The arguments of one call, and what it should say of bad rays. */
typedef struct call {
    segcast_rays rays;
    segcast_query_options options;
    size_t first_bad;
} call;

static call begin_call(const caster *asker, const world *subject, size_t first) {
    size_t left = subject->ray_count - first;
    size_t count = asker->batch != 0 && asker->batch < left ? asker->batch : left;
    const ray *rays = subject->rays + first;
    call begun = {lay_rays(rays, count, asker->deltas, asker->layout), asker->options, 0};
    while (begun.first_bad < count && !is_bad_ray(&rays[begun.first_bad])) {
        begun.first_bad++;
    }
    begun.options.bad_index = temporary_copy(&count, 1, sizeof count);
    return begun;
}

static void end_call(const call *made, segcast_status status) {
    EXPECT_STATUS(status, made->first_bad < made->rays.count ? SEGCAST_BAD_RAY : SEGCAST_OK);
    assert_int_equal(*made->options.bad_index, made->first_bad);
}

/* These two answer one batch from ray `first` on, and return its size. */
static size_t closest_batch(const caster *asker, const world *subject, size_t first, void *all) {
    call made = begin_call(asker, subject, first);
    size_t count = made.rays.count;
    segcast_hits hits = lay_hits(count, asker->columns, asker->layout);
    end_call(&made, asker->scene
                        ? segcast_closest(asker->scene, &made.rays, &hits, &made.options)
                        : segcast_flat_closest(&asker->flat, &made.rays, &hits, &made.options));
    memcpy((contact *)all + first, gather_hits(&hits, count), count * sizeof(contact));
    return count;
}

static size_t blocked_batch(const caster *asker, const world *subject, size_t first, void *all) {
    call made = begin_call(asker, subject, first);
    row_field results = ARRAY((uint8_t *)all + first, made.rays.count);
    uint8_t *column = lay_output(asker->layout, results, &made.options.result_stride);
    end_call(&made, asker->scene
                        ? segcast_blocked(asker->scene, &made.rays, column, &made.options)
                        : segcast_flat_blocked(&asker->flat, &made.rays, column, &made.options));
    gather_output(results, column, made.options.result_stride);
    return made.rays.count;
}

static size_t absorption_batch(const caster *asker, const world *subject, size_t first, void *all) {
    call made = begin_call(asker, subject, first);
    row_field results = ARRAY((float *)all + first, made.rays.count);
    float *column = lay_output(asker->layout, results, &made.options.result_stride);
    end_call(&made, segcast_absorption(asker->scene, &made.rays, column, &made.options));
    gather_output(results, column, made.options.result_stride);
    return made.rays.count;
}

static void *in_batches(const caster *asker, const world *subject, size_t result_size,
                        size_t (*answer)(const caster *, const world *, size_t, void *)) {
    void *results = temporary(subject->ray_count, result_size);
    size_t first = 0, mark = memory_mark();
    do {
        first += answer(asker, subject, first, results);
        release_to(mark);
    } while (first < subject->ray_count);
    return results;
}

contact *cast_closest(const caster *asker, const world *subject) {
    return in_batches(asker, subject, sizeof(contact), closest_batch);
}

uint8_t *cast_blocked(const caster *asker, const world *subject) {
    return in_batches(asker, subject, 1, blocked_batch);
}

float *cast_absorption(const caster *asker, const world *subject) {
    return in_batches(asker, subject, sizeof(float), absorption_batch);
}

static segcast_status call_all(const caster *asker, const call *made, const segcast_contacts *room,
                               size_t *count) {
    return asker->scene ? segcast_all(asker->scene, &made->rays, room, count, &made->options)
                        : segcast_flat_all(&asker->flat, &made->rays, room, count, &made->options);
}

static void expect_owners(const contact_list *list, const uint32_t *owners, size_t ray_count) {
    assert_int_equal(list->offsets[0], 0);
    assert_int_equal(list->offsets[ray_count], list->count);
    for (size_t i = 0; i < list->count; i++) {
        assert_true(owners[i] < ray_count && list->offsets[owners[i]] <= i &&
                    i < list->offsets[owners[i] + 1]);
    }
}

contact_list cast_all(const caster *asker, const world *subject) {
    caster whole = *asker;
    whole.batch = 0;
    call made = begin_call(&whole, subject, 0);
    segcast_contacts room = {0};
    size_t needed = 0;
    segcast_status status = call_all(asker, &made, &room, &needed);
    room.capacity = needed;
    EXPECT_STATUS(status, room.capacity == 0 ? SEGCAST_OK : SEGCAST_NO_ROOM);

    contact_list list = {.offsets = temporary(subject->ray_count + 1, sizeof(size_t))};
    uint32_t *owners = temporary(room.capacity, sizeof *owners);
    row_field offsets = ARRAY(list.offsets, subject->ray_count + 1);
    room.offsets = lay_output(asker->layout, offsets, &room.stride.offsets);
    room.ray = lay_output(asker->layout, ARRAY(owners, room.capacity), &room.stride.ray);
    room.hits = lay_hits(room.capacity, asker->columns & COLUMNS_LISTED, asker->layout);
    end_call(&made, call_all(asker, &made, &room, &list.count));
    assert_int_equal(list.count, room.capacity);

    gather_output(offsets, room.offsets, room.stride.offsets);
    gather_output(ARRAY(owners, list.count), room.ray, room.stride.ray);
    list.contacts = gather_hits(&room.hits, list.count);
    expect_owners(&list, owners, subject->ray_count);
    return list;
}
