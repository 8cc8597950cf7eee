/* Contacts that were worked out beforehand. */
#ifndef SEGCAST_TESTS_EXPECTED_H
#define SEGCAST_TESTS_EXPECTED_H

#include "support/agreement.h"

typedef struct expected {
    uint32_t segment;
    double t, nx, ny; /* to six places */
} expected;

/* The world's last ray has exactly these contacts, however it is asked. */
void expect_contacts(const world *subject, const segcast_query_options *options,
                     const expected *wanted, size_t count);

#define EXPECT_CONTACTS(subject, options, ...)                                                     \
    do {                                                                                           \
        const expected listed[] = {__VA_ARGS__};                                                   \
        expect_contacts(subject, options, listed, COUNT_OF(listed));                               \
    } while (0)
#define EXPECT_MISS(subject, options) expect_contacts(subject, options, NULL, 0)

#endif
