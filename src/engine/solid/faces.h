/* Finding outlines among a world's segments, and going through their faces. It needs no memory, so
 * scenes and flat segments share it. */
#ifndef SEGCAST_ENGINE_SOLID_FACES_H
#define SEGCAST_ENGINE_SOLID_FACES_H

#include "engine/world.h"

/* Segments that one call gave. */
typedef struct sc_call {
    uint32_t first, end;
} sc_call;

static inline sc_call sc_flat_call(const sc_flat *flat) {
    return (sc_call){flat->first,
                     flat->first + (flat->segments->solid ? (uint32_t)flat->segments->count : 0)};
}

static inline const sc_flat *sc_flat_with(const sc_world *world, uint32_t number) {
    return &world->flat[world->flat_count == 2 && number >= world->flat[1].first];
}

/* The little of a segment that most steps read. */
typedef struct sc_bare_face {
    sc_line line;
    uint32_t flags;
} sc_bare_face;

SC_INLINE sc_bare_face sc_bare_face_of(const sc_world *world, uint32_t number) {
    const sc_set *set = sc_world_set(world, number);
    if (set) {
        return (sc_bare_face){set->lines[number - set->first], set->flags[number - set->first]};
    }
    const sc_flat *flat = sc_flat_with(world, number);
    return (sc_bare_face){sc_read_line(flat->segments, number - flat->first),
                          sc_read_flags(flat->segments, number - flat->first)};
}

SC_INLINE sc_line sc_line_of_face(const sc_world *world, uint32_t number) {
    const sc_bare_face face = sc_bare_face_of(world, number);
    return sc_face_line(face.line, face.flags);
}

static inline bool sc_bounds_solid(sc_bare_face face) {
    return (face.flags & SC_FACE) && !sc_is_point(face.line);
}

/* Faces that join one to the next, in their order or its reverse, up to the one that closes them.
 * Each is taken with solid on its left. */
typedef struct sc_face_run {
    uint32_t first, end;
    bool ring;
} sc_face_run;

/* Moves on to the run after this one. The first follows one that ends where the call starts. False
 * if there is none. */
bool sc_next_run(const sc_world *world, sc_call call, sc_face_run *run);

sc_solid_outline sc_ring_of(const sc_world *world, sc_call call, sc_face_run run);

/* Adds a face to a loose outline. One whose count is 0 is started. */
void sc_add_loose_face(sc_solid_outline *outline, sc_call call, const sc_segment *face);

/* Moves on to the loose outline with the least prism above `after`, or with NULL to the first. Its
 * count is 0 if there is none. */
void sc_next_loose_outline(const sc_world *world, const sc_flat *flat, const sc_prism *after,
                           sc_solid_outline *outline);

/* All zero, it is before an outline's first face. */
typedef struct sc_face_cursor {
    uint32_t done;
    sc_face_run run;
} sc_face_cursor;

uint32_t sc_next_unlisted(const sc_world *world, const sc_solid_outline *outline,
                          sc_face_cursor *cursor);

/* SEGCAST_NONE after the last. */
static inline uint32_t sc_next_face(const sc_world *world, const sc_solid_outline *outline,
                                    sc_face_cursor *cursor) {
    if (!outline->members && outline->count < outline->end - outline->first) {
        return sc_next_unlisted(world, outline, cursor);
    }
    if (cursor->done == outline->count) {
        return SEGCAST_NONE;
    }
    return outline->members ? outline->members[cursor->done++] : outline->first + cursor->done++;
}

/* Visits the faces and seams whose boxes meet a box, switched on or not, some more than once. */
bool sc_gather_faces(const sc_world *world, sc_box box, uint32_t mask, sc_segment_visitor visit,
                     void *user);

#endif
