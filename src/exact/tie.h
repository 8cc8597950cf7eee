/* The last word between two segments that are otherwise equal answers. */
#ifndef SEGCAST_EXACT_TIE_H
#define SEGCAST_EXACT_TIE_H

#include "base/geometry.h"

#include <segcast/segcast.h>

int sc_compare_contents(const sc_segment *first, const sc_segment *second);

static inline bool sc_is_in_chunk(uint32_t number) {
    return number - SEGCAST_FIRST_CHUNK_SEGMENT < SEGCAST_FIRST_CHUNK_SEGMENT;
}

/* Negative if `first` wins; 0 only for one and the same segment. The lower number wins. But the
 * numbers in chunks depend on the scene's history, so those segments go by what they are. */
static inline int sc_break_tie(const sc_segment *first, const sc_segment *second) {
    const int order = sc_is_in_chunk(first->number) && sc_is_in_chunk(second->number)
                          ? sc_compare_contents(first, second)
                          : 0;
    return order != 0 ? order : (first->number > second->number) - (first->number < second->number);
}

#endif
