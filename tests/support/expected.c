#include "support/expected.h"

static bool near_centre(double got, double t, double start, double end) {
    return fabs(got - (start + t * (end - start))) <= 1e-6 * (fabs(start) + fabs(end));
}

static bool matches(const world *subject, const contact *got, const expected *wanted) {
    const ray *path = subject->rays;
    return got->segment == wanted->segment && got->id == subject->walls[got->segment].id &&
           fabs(got->t - wanted->t) <= 6e-7 && fabs(got->nx - wanted->nx) <= 6e-7 &&
           fabs(got->ny - wanted->ny) <= 6e-7 &&
           near_centre(got->x, wanted->t, path->x, path->end_x) &&
           near_centre(got->y, wanted->t, path->y, path->end_y);
}

void expect_contacts(const world *subject, const segcast_query_options *options,
                     const expected *wanted, size_t count) {
    size_t mark = memory_mark();
    world last = with_rays(subject, subject->ray_count - 1, 1);
    caster reference = make_reference(&last, options);
    answers got = ask_everything(&reference, &last);
    for (size_t i = 0; i < got.all.count || i < count; i++) {
        const contact *entry = i < got.all.count ? &got.all.contacts[i] : NULL;
        if (!entry || i >= count || !matches(&last, entry, &wanted[i])) {
            fail_on_ray(&reference, &last, 0, entry, NULL, "a contact is not as worked out");
        }
    }
    float end_x = last.rays->end_x + 0.0F, end_y = last.rays->end_y + 0.0F; /* never -0 */
    const contact miss = {.t = 1,
                          .segment = SEGCAST_NONE,
                          .id = SEGCAST_NONE,
                          .x = end_x,
                          .y = end_y,
                          .safe_x = end_x,
                          .safe_y = end_y};
    if (count == 0 && !same_contact(got.closest, &miss, COLUMNS_ALL)) {
        fail_on_ray(&reference, &last, 0, got.closest, &miss, "a miss is not as documented");
    }
    expect_agreement(&last, options);
    release_to(mark);
}
