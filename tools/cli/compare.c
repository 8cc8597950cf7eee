#include "cli/compare.h"

#include "cli/progress.h"

#include <string.h>

enum { LEAST_RAYS = 8, RAY_OVERHEAD = 64 /* counted in tests */ };

query reference_for(const query *q) {
    query reference = *q;
    reference.scene = q->mode == MODE_ABSORPTION || io_has(q->walls, WALL_SOLID) ? q->scene : NULL;
    reference.options.backend = SEGCAST_BACKEND_SCALAR;
    return reference;
}

size_t affordable_rays(const io_table *walls, size_t tests) {
    return tests / (walls->count + RAY_OVERHEAD) + LEAST_RAYS;
}

static bool same_bits(const void *a, size_t i, const void *b, size_t j) {
    return memcmp((const char *)a + 4 * i, (const char *)b + 4 * j, 4) == 0;
}

static bool same_entry(const answers *a, size_t i, const answers *b, size_t j) {
    if (a->mode == MODE_ANY) {
        return a->blocked[i] == b->blocked[j];
    }
    if (a->mode == MODE_ABSORPTION) {
        return same_bits(a->absorption, i, b->absorption, j);
    }
    const segcast_hits *p = &a->hits, *q = &b->hits;
    return answers_ray(a, i) == answers_ray(b, j) && p->segment[i] == q->segment[j] &&
           p->id[i] == q->id[j] && same_bits(p->t, i, q->t, j) && same_bits(p->x, i, q->x, j) &&
           same_bits(p->y, i, q->y, j) && same_bits(p->nx, i, q->nx, j) &&
           same_bits(p->ny, i, q->ny, j) &&
           (p->z == NULL || (same_bits(p->z, i, q->z, j) && same_bits(p->nz, i, q->nz, j)));
}

static size_t ray_or_none(const answers *a, size_t entry) {
    return entry < a->count ? answers_ray(a, entry) : SIZE_MAX;
}

/* `got` answers some of the rays of `expected`, whose entries for them start at *entry. Returns the
 * first ray on which they differ, or SIZE_MAX. */
static size_t first_difference(const answers *expected, size_t *entry, const answers *got) {
    size_t i = 0;
    while (i < got->count && *entry < expected->count && same_entry(expected, *entry, got, i)) {
        i++;
        ++*entry;
    }
    size_t left_in_got = ray_or_none(got, i), left = ray_or_none(expected, *entry);
    return left < left_in_got && left < got->first + got->rays ? left : left_in_got;
}

static bool compare_batch(comparison *c, const query *q, const answers *expected, answers *got,
                          io_report *report) {
    io_table rays =
        io_table_slice(c->rays, 0, c->rays->count - (q->scene == NULL ? c->not_flat : 0));
    rays = io_table_slice(&rays, 0, expected->first + expected->rays);
    size_t entry = 0;
    for (size_t first = expected->first; first < rays.count; first += got->rays) {
        if (!answers_cast(got, q, &rays, first, report)) {
            return false;
        }
        c->ray = first_difference(expected, &entry, got);
        if (c->ray != SIZE_MAX) {
            c->differing = q;
            break;
        }
    }
    return true;
}

bool compare_with_reference(comparison *c, io_report *report) {
    query reference = reference_for(&c->queries[0]);
    answers expected = {0}, got = {0};
    bool ok = true;
    c->differing = NULL;
    for (size_t first = 0; ok && c->differing == NULL && first < c->rays->count;
         first += expected.rays) {
        progress_show("checking", (double)reference.mode + (double)first / (double)c->rays->count,
                      MODES);
        ok = answers_cast(&expected, &reference, c->rays, first, report);
        for (size_t i = 0; ok && c->differing == NULL && i < c->count; i++) {
            ok = compare_batch(c, &c->queries[i], &expected, &got, report);
        }
    }
    answers_free(&expected);
    answers_free(&got);
    return ok;
}
