#include "query/view/scan/scan.h" /* first, because its parameters shadow the tests' types */

#include "support/scans.h"

scanned scan_of(const stage *where, const crowd *observers, const segcast_beams *beams,
                column_layout layout, bool always_walks) {
    const size_t count = observers->count * beams->count;
    const segcast_agents agents = lay_agents(observers, layout);
    scanned got = {count, SEGCAST_OK, temporary(count + 1, sizeof(beam)), NULL};
    segcast_scans scans = {.hits = lay_hits(count, COLUMNS_EVERY, layout)};
    LAY_OUTPUT(scans, distance, got.beams, count, layout);
    LAY_OUTPUT(scans, end_x, got.beams, count, layout);
    LAY_OUTPUT(scans, end_y, got.beams, count, layout);
    if (always_walks) {
        sc_scan scan;
        EXPECT_OK(sc_scan_open(&scan, where->scene, &agents, beams, &scans, &where->options));
        scan.always_walks = true;
        got.status = sc_scan_run(&scan);
    } else {
        got.status = segcast_scan(where->scene, &agents, beams, &scans, &where->options);
    }
    assert_true(got.status >= 0);
    GATHER(scans, distance, got.beams, count);
    GATHER(scans, end_x, got.beams, count);
    GATHER(scans, end_y, got.beams, count);
    got.contacts = gather_hits(&scans.hits, count);
    return got;
}

contact *closest_along(const stage *where, const crowd *observers, const scanned *got) {
    world paths = world_with_room(0, got->count);
    for (size_t i = 0; i < got->count; i++) {
        const agent *from = &observers->agents[i / (got->count / observers->count)];
        ray *made = add_ray(&paths, from->x, from->y, got->beams[i].end_x, got->beams[i].end_y);
        made->mask = from->mask;
        made->ignore = from->id;
        made->has_z = from->has_z, made->z = made->end_z = from->z;
    }
    caster judge = {.held = HELD_STATIC,
                    .scene = where->scene,
                    .options = where->options,
                    .columns = COLUMNS_EVERY};
    judge.options.backend = SEGCAST_BACKEND_SCALAR;
    return cast_closest(&judge, &paths);
}

size_t expect_scans(const stage *where, const crowd *observers, const segcast_beams *beams) {
    stage asker = *where;
    asker.options.backend = SEGCAST_BACKEND_SCALAR;
    const scanned first = scan_of(&asker, observers, beams, LAYOUT_PACKED, false);
    const contact *wanted = closest_along(where, observers, &first);
    const size_t mark = memory_mark();
    for (size_t way = 0; way <= backend_count(); way++) {
        asker.options.backend = backend_at(way % backend_count());
        const scanned got =
            asker.options.backend == SEGCAST_BACKEND_SCALAR
                ? first
                : scan_of(&asker, observers, beams, (column_layout)random_below(LAYOUT_COUNT),
                          way < backend_count());
        EXPECT_OK(got.status);
        assert_memory_equal(got.beams, first.beams, got.count * sizeof(beam));
        for (size_t i = 0; i < got.count; i++) {
            if (!same_contact(&got.contacts[i], &wanted[i], COLUMNS_EVERY)) {
                print_contact("got", &got.contacts[i]);
                print_contact("wanted", &wanted[i]);
                fail_msg("%s: ray %zu of %zu beams", segcast_backend_name(asker.options.backend), i,
                         beams->count);
            }
        }
        release_to(mark);
    }
    size_t hits = 0;
    for (size_t i = 0; i < first.count; i++) {
        hits += wanted[i].segment != SEGCAST_NONE;
    }
    return hits;
}
