/* Segments that are switched off stay in their leaves, and rays walk those all the same. So while
 * nearly all the static segments are off, queries use a second index of those that are on.
 *
 * That index is only ever a gain in speed: whenever memory runs out, it is dropped. A scene with an
 * allocator of the caller's never has one, because switching must not call that allocator. */
#ifndef SEGCAST_SCENE_SPARSE_H
#define SEGCAST_SCENE_SPARSE_H

#include "index/chunk_index.h"

typedef struct sc_sparse {
    sc_chunk_index index;
    bool in_use;
    uint32_t indexed;  /* segments with SC_IN_SPARSE_INDEX, some of them switched off since */
    uint32_t off;      /* static segments that are switched off */
    uint32_t switches; /* since an index was last tried */
} sc_sparse;

/* Call this when a static segment has been switched the other way. Returns whether the scene's list
 * of indexes has changed. On average it takes constant time. */
bool sc_sparse_switch(sc_sparse *sparse, const sc_set *set, uint32_t member, sc_memory *memory);

#endif
