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

static size_t rays_cast;

static void count_and_cast(const sc_world *in, sc_wave *wave) {
    rays_cast += wave->count;
    sc_cast_family[in->backend]->cast(in, wave);
}

size_t rays_cast_by(const stage *where, const crowd *observers, const segcast_beams *beams) {
    const segcast_agents agents = lay_agents(observers, LAYOUT_PACKED);
    const segcast_scans scans = {.distance =
                                     temporary(observers->count * beams->count, sizeof(float))};
    sc_scan scan;
    EXPECT_OK(sc_scan_open(&scan, where->scene, &agents, beams, &scans, &where->options));
    sc_kernels counting = *scan.world.kernels;
    counting.cast = count_and_cast;
    scan.world.kernels = &counting;
    rays_cast = 0;
    EXPECT_OK(sc_scan_run(&scan));
    return rays_cast;
}

segcast_beams random_table(size_t count) {
    enum { EVEN, UNEVEN, SHUFFLED, LATTICE, WHOLE_TURN };
    float *x = temporary(count, sizeof *x), *y = temporary(count, sizeof *y);
    const int kind = random_int(EVEN, WHOLE_TURN);
    const double start = random_real(-4, 4), way = one_in(2) ? -1 : 1;
    const double sweep = kind == WHOLE_TURN ? 8 * atan(1) : random_real(1, 7);
    for (size_t i = 0; i < count; i++) {
        const double share = (double)i / (double)(count - (count > 1));
        const double angle = kind == SHUFFLED
                                 ? random_real(0, 7)
                                 : start + way * sweep * (kind == UNEVEN ? share * share : share);
        const double length = ldexp(1, random_int(-20, 20));
        x[i] = (float)(kind == LATTICE ? random_int(-3, 3) : cos(angle) * length);
        y[i] = (float)(kind == LATTICE ? random_int(x[i] == 0 ? 1 : -3, 3) : sin(angle) * length);
    }
    return (segcast_beams){.count = count, .dx = x, .dy = y};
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
