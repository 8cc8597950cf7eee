/* Comparing the ways of asking with the reference, bit for bit. A failure prints the ray, both
 * answers and the walls that they name. */
#ifndef SEGCAST_TESTS_AGREEMENT_H
#define SEGCAST_TESTS_AGREEMENT_H

#include "support/caster.h"

typedef struct answers {
    contact *closest;
    uint8_t *blocked;
    contact_list all;
} answers;

/* Asks all three queries, and checks that they agree with each other. */
answers ask_everything(const caster *asker, const world *subject);

void expect_closest(const caster *asker, const world *subject, const contact *wanted);
void expect_blocked(const caster *asker, const world *subject, const uint8_t *wanted);
void expect_all(const caster *asker, const world *subject, const contact_list *wanted);
void expect_answers(const caster *asker, const world *subject, const answers *wanted);

/* Every back end with every holding gives the reference's answers. Returns how many rays hit. */
size_t expect_agreement(const world *subject, const segcast_query_options *options);

/* Prints the case, and fails. */
void fail_on_ray(const caster *asker, const world *subject, size_t index, const contact *got,
                 const contact *wanted, const char *what);

#endif
