/* Shell sort's gaps. Result lists use it: it needs no memory, and is quick on short ones. */
#ifndef SEGCAST_BASE_SORT_H
#define SEGCAST_BASE_SORT_H

#include <stddef.h>

/* The gap after `gap`; start from the list's length, and stop after a pass with gap 1. Returns 0
 * when there are no more. */
static inline size_t sc_next_gap(size_t gap) {
    if (gap <= 8) {
        return gap > 1;
    }
    return gap / 3 | 1;
}

#endif
