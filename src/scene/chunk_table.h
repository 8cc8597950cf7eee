/* Which chunks there are, and which places each has in the set of all their segments. */
#ifndef SEGCAST_SCENE_CHUNK_TABLE_H
#define SEGCAST_SCENE_CHUNK_TABLE_H

#include "base/memory.h"
#include "scene/outlines.h"

typedef struct sc_chunk {
    uint32_t handle; /* 0 in an empty slot */
    sc_range places;
    sc_outlines *outlines; /* NULL if it has no face */
} sc_chunk;

/* A chunk's slot is the low bits of its handle. Handles count up, past those whose slot is taken,
 * so none is given out twice until the count has wrapped round. */
typedef struct sc_chunk_table {
    sc_chunk *slots;
    uint32_t slot_count, chunk_count, last_handle;
    sc_range *gaps; /* unused places below the set's count, in order; no two touch */
    uint32_t gap_count;
    uint32_t used_places, place_capacity;
} sc_chunk_table;

/* NULL if the handle is stale or unknown. */
sc_chunk *sc_chunk_find(const sc_chunk_table *table, uint32_t handle);
/* Makes room for one more chunk. False if memory ran out. */
bool sc_chunk_reserve(sc_chunk_table *table, sc_memory *memory);
sc_chunk *sc_chunk_open(sc_chunk_table *table);
void sc_chunk_close(sc_chunk_table *table, sc_chunk *chunk);

/* Finds `count` consecutive places, and grows the set if it must. False if memory ran out. */
bool sc_places_take(sc_chunk_table *table, sc_set *set, uint32_t count, sc_memory *memory,
                    sc_range *places);
/* Switches them off, to be taken again. */
void sc_places_return(sc_chunk_table *table, sc_set *set, sc_range places);
/* Gives back the set's spare memory, if there is much and the allocator has room for the copy. */
void sc_places_trim(sc_chunk_table *table, sc_set *set, sc_memory *memory);

#endif
