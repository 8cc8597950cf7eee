/* Segments that are switched off stay in their leaves, and rays walk those all the same. So while
 * nearly all the static segments are off, queries use a second index of those that are on.
 *
 * It is only ever a gain in speed, and is dropped if memory runs out. A scene with an allocator of
 * the caller's never has one, because switching must not call that. */
#ifndef SEGCAST_SCENE_SPARSE_H
#define SEGCAST_SCENE_SPARSE_H

#include "index/chunk_index.h"

typedef struct sc_sparse {
    sc_chunk_index index; /* it has one level while it is in use, which may be empty */
    uint8_t *has;         /* by segment; NULL unless it is in use */
    uint32_t indexed;     /* some of these may have been switched off since */
    uint32_t off;
    uint32_t switches; /* since an index was last built or dropped */
} sc_sparse;

/* Call this when a static segment has been switched the other way. Returns whether the index may
 * have changed. On average it takes constant time. */
bool sc_sparse_switch(sc_sparse *sparse, const sc_set *set, uint32_t member, sc_memory *memory);
void sc_sparse_drop(sc_sparse *sparse, sc_memory *memory);

#endif
