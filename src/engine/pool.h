/* Blocks of working memory that queries borrow. They come from malloc, and are kept for the next
 * query until segcast_release_memory. Nothing here takes a lock or waits. */
#ifndef SEGCAST_ENGINE_POOL_H
#define SEGCAST_ENGINE_POOL_H

#include "base/compiler.h"

/* Blocks come in sizes of this times a power of two. */
enum { SC_LEAST_LOAN = 400 * 1024 };

typedef struct sc_loan {
    void *block; /* NULL if there was no memory */
    size_t size;
} sc_loan;

sc_loan sc_borrow(uint64_t least_size);
/* The loan must have a block. */
void sc_give_back(sc_loan loan);

#endif
