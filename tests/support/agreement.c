#include "support/agreement.h"

#include "support/random.h"

static void print_answer(const char *label, const world *subject, const contact *answer) {
    if (answer) {
        print_contact(label, answer);
        print_wall(subject, answer->segment);
    }
}

void fail_on_ray(const caster *asker, const world *subject, size_t index, const contact *got,
                 const contact *wanted, const char *what) {
    print_caster(asker);
    print_ray(&subject->rays[index]);
    print_answer("got", subject, got);
    print_answer("wanted", subject, wanted);
    fail_msg("%s, for ray %u of %u among %u walls", what, (unsigned)index,
             (unsigned)subject->ray_count, (unsigned)subject->wall_count);
}

/* NULL past the end of the ray's list. */
static const contact *entry_of(const contact_list *list, size_t index, size_t entry) {
    size_t at = list->offsets[index] + entry;
    return at < list->offsets[index + 1] ? &list->contacts[at] : NULL;
}

static bool is_plain(float value) {
    return bits_of(value) == 0 || isnormal(value);
}

/* A safe point may be a copy of an end of the ray, since zero in its place might not be safe. */
static bool is_plain_or_copied(float value, float start, float end) {
    return is_plain(value) || (value != 0 && (value == start || value == end));
}

/* No computed output is subnormal, -0, infinite or NaN. */
static bool is_canonical(const contact *answer, const ray *path) {
    return is_plain(answer->t) && is_plain(answer->x) && is_plain(answer->y) &&
           is_plain(answer->nx) && is_plain(answer->ny) && is_plain(answer->z) &&
           is_plain(answer->nz) && is_plain_or_copied(answer->safe_z, path->z, path->end_z) &&
           is_plain_or_copied(answer->safe_x, path->x, path->end_x) &&
           is_plain_or_copied(answer->safe_y, path->y, path->end_y);
}

static void check_list(const caster *asker, const world *subject, const contact_list *list,
                       size_t index) {
    const contact *before = NULL, *next;
    for (size_t entry = 0; (next = entry_of(list, index, entry)) != NULL; entry++) {
        if (!is_canonical(next, &subject->rays[index]) || next->t < (before ? before->t : 0) ||
            next->t > 1) {
            fail_on_ray(asker, subject, index, next, before, "an entry is out of order or form");
        }
        before = next;
    }
}

answers ask_everything(const caster *asker, const world *subject) {
    answers got = {cast_closest(asker, subject), cast_blocked(asker, subject),
                   cast_all(asker, subject)};
    for (size_t i = 0; i < subject->ray_count; i++) {
        const contact *closest = &got.closest[i], *first = entry_of(&got.all, i, 0);
        if (got.blocked[i] != (closest->segment != SEGCAST_NONE)) {
            fail_on_ray(asker, subject, i, closest, NULL, "closest and blocked disagree");
        }
        if (!is_canonical(closest, &subject->rays[i])) {
            fail_on_ray(asker, subject, i, closest, NULL, "an output is not 0 or a normal float");
        }
        check_list(asker, subject, &got.all, i);
        if (first ? !same_contact(closest, first, COLUMNS_LISTED) : got.blocked[i]) {
            fail_on_ray(asker, subject, i, closest, first, "closest is not the first of all");
        }
    }
    return got;
}

void expect_closest(const caster *asker, const world *subject, const contact *wanted) {
    const contact *got = cast_closest(asker, subject);
    for (size_t i = 0; i < subject->ray_count; i++) {
        if (!same_contact(&got[i], &wanted[i], asker->columns)) {
            fail_on_ray(asker, subject, i, &got[i], &wanted[i], "closest differs");
        }
    }
}

void expect_blocked(const caster *asker, const world *subject, const uint8_t *wanted) {
    const uint8_t *got = cast_blocked(asker, subject);
    for (size_t i = 0; i < subject->ray_count; i++) {
        if (got[i] != wanted[i]) {
            caster reference = make_reference(subject, &asker->options);
            reference.options.extra = NULL;
            fail_on_ray(asker, subject, i, NULL, &cast_closest(&reference, subject)[i],
                        "blocked differs");
        }
    }
}

void expect_all(const caster *asker, const world *subject, const contact_list *wanted) {
    contact_list got = cast_all(asker, subject);
    for (size_t i = 0; i < subject->ray_count; i++) {
        for (size_t entry = 0; entry_of(&got, i, entry) || entry_of(wanted, i, entry); entry++) {
            const contact *ours = entry_of(&got, i, entry), *theirs = entry_of(wanted, i, entry);
            if (!ours || !theirs || !same_contact(ours, theirs, asker->columns & COLUMNS_LISTED)) {
                fail_on_ray(asker, subject, i, ours, theirs, "the list of contacts differs");
            }
        }
    }
}

void expect_answers(const caster *asker, const world *subject, const answers *wanted) {
    size_t mark = memory_mark();
    expect_closest(asker, subject, wanted->closest);
    expect_blocked(asker, subject, wanted->blocked);
    expect_all(asker, subject, &wanted->all);
    release_to(mark);
}

size_t expect_agreement(const world *subject, const segcast_query_options *options) {
    size_t mark = memory_mark(), hits = 0;
    caster reference = make_reference(subject, options);
    answers wanted = ask_everything(&reference, subject);
    caster_set set = every_caster(subject, options);
    for (size_t i = 0; i < set.count; i++) {
        caster *asker = &set.each[i];
        if (asker->options.backend != SEGCAST_BACKEND_SCALAR) {
            expect_answers(asker, subject, &wanted);
            /* Leaving columns out may take another path. */
            asker->columns = one_in(2) ? COLUMNS_T_AND_SEGMENT : random_word() & COLUMNS_LISTED;
            expect_closest(asker, subject, wanted.closest);
            /* So do rays that come one or a few at a time. */
            const world some =
                with_rays(subject, 0, subject->ray_count < 100 ? subject->ray_count : 100);
            asker->batch = one_in(3) ? 3 : 1;
            expect_closest(asker, &some, wanted.closest);
            expect_blocked(asker, &some, wanted.blocked);
        } else if (asker->held == HELD_SPLIT) {
            expect_closest(asker, subject, wanted.closest);
        }
    }
    for (size_t i = 0; i < subject->ray_count; i++) {
        hits += wanted.blocked[i];
    }
    release_to(mark);
    return hits;
}
