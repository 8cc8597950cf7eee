#include "engine/pool.h"

#include "base/atomic.h"

#include <segcast/segcast.h>
#include <stdlib.h>

enum { SIZES = 13 /* the largest still fits a 32-bit size_t */, SLOTS = 256 };

/* Each holds an idle block or NULL. Whoever swaps a block out owns it, so there is no list to keep
 * consistent. */
static sc_atomic_pointer slots[SIZES][SLOTS];

static size_t size_of_class(size_t size_class) {
    return (size_t)SC_LEAST_LOAN << size_class;
}

/* SIZES if no class is large enough. */
static size_t class_of_size(uint64_t size) {
    size_t size_class = 0;
    while (size_class < SIZES && size_of_class(size_class) < size) {
        size_class++;
    }
    return size_class;
}

/* Threads' stacks lie apart, so each mostly starts at a slot of its own, and gets back the block
 * that is in its cache. */
static size_t home_slot(void) {
    const char on_stack = 0;
    return (uint32_t)((uintptr_t)&on_stack >> 16) * 0x9E3779B1U >> 24;
}

static void *take(sc_atomic_pointer *slot) {
    return sc_peek_pointer(slot) ? sc_exchange_pointer(slot, NULL) : NULL;
}

sc_loan sc_borrow(uint64_t least_size) {
    const size_t size_class = class_of_size(least_size), home = home_slot();
    if (size_class == SIZES) {
        return (sc_loan){NULL, 0};
    }
    sc_loan loan = {NULL, size_of_class(size_class)};
    for (size_t i = 0; !loan.block && i < SLOTS; i++) {
        loan.block = take(&slots[size_class][(home + i) % SLOTS]);
    }
    loan.block = loan.block ? loan.block : malloc(loan.size);
    return loan;
}

void sc_give_back(sc_loan loan) {
    const size_t size_class = class_of_size(loan.size), home = home_slot();
    for (size_t i = 0; loan.block && i < SLOTS; i++) {
        sc_atomic_pointer *slot = &slots[size_class][(home + i) % SLOTS];
        if (!sc_peek_pointer(slot)) {
            /* If another thread has just filled the slot, its block is ours to place instead. */
            loan.block = sc_exchange_pointer(slot, loan.block);
        }
    }
    if (loan.block) {
        free(loan.block);
    }
}

size_t segcast_release_memory(void) {
    size_t bytes = 0;
    for (size_t size_class = 0; size_class < SIZES; size_class++) {
        for (size_t i = 0; i < SLOTS; i++) {
            void *block = take(&slots[size_class][i]);
            if (block) {
                bytes += size_of_class(size_class);
                free(block);
            }
        }
    }
    return bytes;
}
