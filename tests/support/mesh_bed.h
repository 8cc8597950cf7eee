/* A mesh with its two sets and an allocator that can refuse, for tests and fuzzers to edit. */
#ifndef SEGCAST_TESTS_MESH_BED_H
#define SEGCAST_TESTS_MESH_BED_H

#include "support/mesh_check.h"

typedef struct mesh_segment {
    sc_line line;
    float radius;
} mesh_segment;

/* The mesh points into this, so it must not move. */
typedef struct mesh_bed {
    sc_mesh *mesh;
    sc_memory memory;
    sc_set still, chunks;
    uint8_t *present;    /* by place in `chunks` */
    uint32_t *sizes;     /* by chunk */
    uint32_t chunk_room; /* places for each chunk */
    size_t held;         /* bytes, as the allocator counts them */
    size_t refuse_in;    /* if not 0, the allocation that takes this to 0 fails */
} mesh_bed;

/* Makes the sets, with `chunks` empty chunks, but no mesh. */
void bed_open(mesh_bed *bed, const mesh_segment *still, size_t count, size_t chunks,
              size_t chunk_room);
bool bed_build(mesh_bed *bed, size_t budget);
/* Replaces a chunk's segments in place. If the mesh refuses, the old ones are put back. */
bool bed_replace(mesh_bed *bed, size_t chunk, const mesh_segment *segments, size_t count);
/* A hash of the triangles and the segments' flags. */
uint64_t bed_digest(const mesh_bed *bed);
/* Returns false if any memory was leaked or miscounted. */
bool bed_close(mesh_bed *bed);

#endif
