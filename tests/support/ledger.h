/* An allocator that keeps accounts, and can refuse one call. */
#ifndef SEGCAST_TESTS_LEDGER_H
#define SEGCAST_TESTS_LEDGER_H

#include "support/harness.h"

typedef struct ledger {
    size_t calls, bytes, blocks;
    size_t failing_call; /* counted from 1; 0 for none */
} ledger;

segcast_allocator ledger_allocator(ledger *book);
/* Checks that the scene's info agrees with the accounts, and that it gives everything back. */
void expect_accounted_and_destroy(segcast_scene *scene, const ledger *book);

#endif
