/* Sorting result lists. */
#ifndef SEGCAST_BASE_SORT_H
#define SEGCAST_BASE_SORT_H

#include "base/column.h"

/* The gap after `gap`; start from the list's length, and stop after a pass with gap 1. Returns 0
 * when there are no more. */
static inline size_t sc_next_gap(size_t gap) {
    if (gap <= 8) {
        return gap > 1;
    }
    return gap / 3 | 1;
}

/* Defines `name(list, count, context)`, a Shell sort of the first `count` elements of a column. It
 * needs no memory, and is quick on short lists. `less(context, &a, &b)` says that a comes before b.
 */
#define SC_DEFINE_SORT(name, type, context_type, less)                                             \
    static inline void name(sc_output list, size_t count, context_type context) {                  \
        for (size_t gap = sc_next_gap(count); gap > 0; gap = sc_next_gap(gap)) {                   \
            for (size_t i = gap; i < count; i++) {                                                 \
                type moved, other;                                                                 \
                memcpy(&moved, list.base + i * list.step, sizeof moved);                           \
                size_t at = i;                                                                     \
                for (; at >= gap; at -= gap) {                                                     \
                    memcpy(&other, list.base + (at - gap) * list.step, sizeof other);              \
                    if (!less(context, &moved, &other)) {                                          \
                        break;                                                                     \
                    }                                                                              \
                    memcpy(list.base + at * list.step, &other, sizeof other);                      \
                }                                                                                  \
                memcpy(list.base + at * list.step, &moved, sizeof moved);                          \
            }                                                                                      \
        }                                                                                          \
    }                                                                                              \
    _Static_assert(1, "")

/* The `less` of numbers, which needs no context. */
#define SC_IS_LESS(context, a, b) ((void)(context), *(a) < *(b))

/* An array as such a column. */
#define SC_AS_COLUMN(array) ((sc_output){(unsigned char *)(array), sizeof *(array)})

/* `spare` has room for as many keys, which lets a long list be sorted by radix. */
void sc_sort_keys(uint64_t *keys, uint64_t *spare, size_t count);

#endif
