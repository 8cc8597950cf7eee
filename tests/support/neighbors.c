#include "support/neighbors.h"

#include "engine/scene.h"

ray *add_probe(world *to, double x, double y, double radius) {
    ray *added = add_ray(to, x, y, x, y);
    added->radius = (float)radius;
    return added;
}

segcast_probes lay_probes(const world *subject, column_layout layout) {
    segcast_probes probes = {.count = subject->ray_count};
    LAY_INPUT(probes, x, subject->rays, layout, NULL);
    LAY_INPUT(probes, y, subject->rays, layout, NULL);
    LAY_INPUT(probes, radius, subject->rays, layout, NULL);
    LAY_INPUT(probes, mask, subject->rays, layout, &all_ones);
    LAY_INPUT(probes, ignore, subject->rays, layout, &all_ones);
    LAY_INPUT(probes, ignore2, subject->rays, layout, &all_ones);
    return probes;
}

caster_set every_prober(const world *subject, const segcast_query_options *options) {
    static const holding holdings[] = {HELD_SPLIT, HELD_MOVING, HELD_STATIC};
    caster_set all = {temporary(COUNT_OF(holdings) * backend_count(), sizeof(caster)), 0};
    for (size_t i = 0; i < COUNT_OF(holdings); i++) {
        caster asker = make_caster(subject, holdings[i], LAYOUT_PACKED, options);
        for (size_t backend = 0; backend < backend_count(); backend++) {
            asker.options.backend = backend_at(backend);
            asker.layout = (column_layout)((i + backend) % LAYOUT_COUNT);
            all.each[all.count++] = asker;
        }
    }
    return all;
}

static segcast_neighbors lay_neighbors(const neighbor *rows, size_t count, column_layout layout) {
    segcast_neighbors columns = {0};
    LAY_OUTPUT(columns, segment, rows, count, layout);
    LAY_OUTPUT(columns, id, rows, count, layout);
    LAY_OUTPUT(columns, distance, rows, count, layout);
    LAY_OUTPUT(columns, depth, rows, count, layout);
    LAY_OUTPUT(columns, x, rows, count, layout);
    LAY_OUTPUT(columns, y, rows, count, layout);
    LAY_OUTPUT(columns, nx, rows, count, layout);
    LAY_OUTPUT(columns, ny, rows, count, layout);
    return columns;
}

static void gather_neighbors(const segcast_neighbors *columns, neighbor *rows, size_t count) {
    GATHER(*columns, segment, rows, count);
    GATHER(*columns, id, rows, count);
    GATHER(*columns, distance, rows, count);
    GATHER(*columns, depth, rows, count);
    GATHER(*columns, x, rows, count);
    GATHER(*columns, y, rows, count);
    GATHER(*columns, nx, rows, count);
    GATHER(*columns, ny, rows, count);
}

static void expect_first_bad(const world *subject, bool radii, segcast_status status,
                             size_t index) {
    for (size_t i = 0; i < subject->ray_count; i++) {
        const ray *probe = &subject->rays[i];
        if (!(fabsf(probe->x) <= SEGCAST_MAX_COORDINATE &&
              fabsf(probe->y) <= SEGCAST_MAX_COORDINATE && (!radii || probe->radius >= 0))) {
            EXPECT_STATUS(status, SEGCAST_BAD_PROBE);
            assert_int_equal(index, i);
            return;
        }
    }
    EXPECT_OK(status);
}

neighbor *find_nearest(const caster *asker, const world *subject) {
    size_t count = subject->ray_count, bad = SIZE_MAX;
    neighbor *rows = temporary(count, sizeof *rows);
    const segcast_probes probes = lay_probes(subject, asker->layout);
    const segcast_neighbors columns = lay_neighbors(rows, count, asker->layout);
    segcast_query_options options = asker->options;
    options.bad_index = &bad;
    segcast_status status = segcast_nearest(asker->scene, &probes, &columns, &options);
    expect_first_bad(subject, true, status, bad);
    gather_neighbors(&columns, rows, count);
    return rows;
}

neighbor_list find_overlaps(const caster *asker, const world *subject) {
    const segcast_probes probes = lay_probes(subject, asker->layout);
    size_t bad = SIZE_MAX, room = SIZE_MAX;
    segcast_query_options options = asker->options;
    options.bad_index = &bad;
    segcast_overlap_list list = {0};
    segcast_status status = segcast_overlaps(asker->scene, &probes, &list, &room, &options);
    EXPECT_STATUS(status, room > 0 ? SEGCAST_NO_ROOM : SEGCAST_OK);

    neighbor_list found = {temporary(room, sizeof(neighbor)),
                           temporary(probes.count + 1, sizeof(size_t)), 0};
    uint32_t *owners = temporary(room, sizeof *owners);
    list.capacity = room;
    list.neighbors = lay_neighbors(found.neighbors, room, asker->layout);
    list.offsets =
        lay_output(asker->layout, ARRAY(found.offsets, probes.count + 1), &list.stride.offsets);
    list.probe = lay_output(asker->layout, ARRAY(owners, room), &list.stride.probe);
    status = segcast_overlaps(asker->scene, &probes, &list, &found.count, &options);
    expect_first_bad(subject, true, status, bad);
    assert_int_equal(found.count, room);
    gather_neighbors(&list.neighbors, found.neighbors, room);
    gather_output(ARRAY(found.offsets, probes.count + 1), list.offsets, list.stride.offsets);
    gather_output(ARRAY(owners, room), list.probe, list.stride.probe);
    assert_int_equal(found.offsets[0], 0);
    assert_int_equal(found.offsets[probes.count], room);
    for (size_t i = 0; i < room; i++) {
        assert_in_range(owners[i], 0, probes.count - 1);
        assert_true(found.offsets[owners[i]] <= i && i < found.offsets[owners[i] + 1]);
    }
    return found;
}

uint8_t *find_inside(const caster *asker, const world *subject) {
    size_t count = subject->ray_count, bad = SIZE_MAX;
    uint8_t *inside = temporary(count, 1);
    const segcast_probes probes = lay_probes(subject, asker->layout);
    segcast_query_options options = asker->options;
    options.bad_index = &bad;
    segcast_segments extra = options.extra ? *options.extra : (segcast_segments){0};
    if (asker->scene->lacks_faces && !extra.solid) { /* Packed walls leave a column of zeros out. */
        extra.solid = (const int8_t *)&all_zeros;
        extra.stride.solid = SEGCAST_CONSTANT;
        options.extra = &extra;
    }
    uint8_t *column = lay_output(asker->layout, ARRAY(inside, count), &options.result_stride);
    segcast_status status = segcast_inside(asker->scene, &probes, column, &options);
    expect_first_bad(subject, false, status, bad);
    gather_output(ARRAY(inside, count), column, options.result_stride);
    return inside;
}

ray *find_free(const caster *asker, const world *subject) {
    size_t count = subject->ray_count, bad = SIZE_MAX;
    ray *moved = temporary_copy(subject->rays, count, sizeof *moved);
    const segcast_probes probes = lay_probes(subject, asker->layout);
    segcast_query_options options = asker->options;
    options.bad_index = &bad;
    options.result_stride = sizeof *moved;
    segcast_status status =
        segcast_nearest_free(asker->scene, &probes, &moved->x, &moved->y, &options);
    expect_first_bad(subject, true, status, bad);
    return moved;
}

caster hold_whole(const world *subject, size_t holding_index) {
    if (holding_index < 2) {
        return make_caster(subject, holding_index == 0 ? HELD_STATIC : HELD_MOVING, LAYOUT_STRIDED,
                           NULL);
    }
    const segcast_segments walls = lay_walls(subject, 0, subject->wall_count, LAYOUT_STRIDED);
    return make_caster(&(world){.walls = subject->walls}, HELD_STATIC, LAYOUT_PACKED,
                       &(segcast_query_options){.extra = temporary_copy(&walls, 1, sizeof walls)});
}

static void print_neighbor(const char *label, const world *subject, const neighbor *found) {
    print_error("%s: segment %u, id %u, distance %a, depth %a, point (%a, %a), way out (%a, %a)\n",
                label, found->segment, found->id, found->distance, found->depth, found->x, found->y,
                found->nx, found->ny);
    if (found->segment < subject->wall_count) {
        print_wall(subject, found->segment);
    }
}

static void fail_on_probe(const caster *asker, const world *subject, size_t index,
                          const char *what) {
    print_caster(asker);
    print_ray(&subject->rays[index]);
    fail_msg("probe %u: %s", (unsigned)index, what);
}

static void expect_same(const caster *asker, const world *subject, size_t index,
                        const neighbor *got, const neighbor *wanted) {
    if (memcmp((const void *)got, (const void *)wanted, sizeof *got) != 0) {
        print_neighbor("got", subject, got);
        print_neighbor("wanted", subject, wanted);
        fail_on_probe(asker, subject, index, "another neighbor");
    }
}

void expect_nearest(const caster *asker, const world *subject, const neighbor *wanted) {
    size_t mark = memory_mark();
    const neighbor *got = find_nearest(asker, subject);
    for (size_t i = 0; i < subject->ray_count; i++) {
        expect_same(asker, subject, i, &got[i], &wanted[i]);
    }
    release_to(mark);
}

void expect_overlaps(const caster *asker, const world *subject, const neighbor_list *wanted) {
    size_t mark = memory_mark();
    const neighbor_list got = find_overlaps(asker, subject);
    for (size_t i = 0; i < subject->ray_count; i++) {
        for (size_t at = got.offsets[i]; at < got.offsets[i + 1] && at < wanted->offsets[i + 1];
             at++) {
            expect_same(asker, subject, i, &got.neighbors[at], &wanted->neighbors[at]);
        }
        if (got.offsets[i + 1] != wanted->offsets[i + 1]) {
            fail_on_probe(asker, subject, i, "another number of overlaps");
        }
    }
    release_to(mark);
}

void expect_inside(const caster *asker, const world *subject, const uint8_t *wanted) {
    size_t mark = memory_mark();
    const uint8_t *got = find_inside(asker, subject);
    for (size_t i = 0; i < subject->ray_count; i++) {
        if (got[i] != wanted[i]) {
            fail_on_probe(asker, subject, i, got[i] ? "it is not inside" : "it is inside");
        }
    }
    release_to(mark);
}

neighbor *nearest_everywhere(const world *subject, const segcast_query_options *options) {
    caster_set all = every_prober(subject, options);
    neighbor *wanted = find_nearest(&all.each[all.count - 1], subject);
    for (size_t i = 0; i + 1 < all.count; i++) {
        expect_nearest(&all.each[i], subject, wanted);
    }
    return wanted;
}

neighbor_list overlaps_everywhere(const world *subject, const segcast_query_options *options) {
    caster_set all = every_prober(subject, options);
    neighbor_list wanted = find_overlaps(&all.each[all.count - 1], subject);
    for (size_t i = 0; i + 1 < all.count; i++) {
        expect_overlaps(&all.each[i], subject, &wanted);
    }
    return wanted;
}

uint8_t *inside_everywhere(const world *subject, const segcast_query_options *options) {
    caster_set all = every_prober(subject, options);
    uint8_t *wanted = find_inside(&all.each[all.count - 1], subject);
    for (size_t i = 0; i + 1 < all.count; i++) {
        expect_inside(&all.each[i], subject, wanted);
    }
    return wanted;
}
