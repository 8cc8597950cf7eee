/* Sorting the faces of one call into outlines, and indexing the large ones. */
#ifndef SEGCAST_SCENE_TRACING_H
#define SEGCAST_SCENE_TRACING_H

#include "engine/solid/faces.h"
#include "scene/outlines.h"

/* Room for so many outlines and loose faces, or NULL. */
sc_outlines *sc_allocate_outlines(size_t count, size_t loose_count, sc_memory *memory);
/* NULL is allowed. */
void sc_release_outlines(sc_outlines *outlines, sc_memory *memory);

/* Into room that is enough. It makes no index, so all loose faces count as open. */
void sc_trace_in_place(const sc_world *world, sc_call call, sc_outlines *outlines);

/* Into room of their own, with indexes. NULL if memory ran out. */
sc_outlines *sc_trace_and_index(const sc_world *world, sc_call call, sc_memory *memory);

#endif
