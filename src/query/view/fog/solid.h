/* What lights a solid cell. This defines the answer; the kernels only find it faster.
 *
 * A point of a wall is seen if the way to it from the eye meets no wall before it. That is decided
 * exactly, among faces: the thin lines that stand for the segments which count for the observer. */
#ifndef SEGCAST_QUERY_VIEW_FOG_SOLID_H
#define SEGCAST_QUERY_VIEW_FOG_SOLID_H

#include "base/arena.h"
#include "engine/world.h"
#include "exact/view.h"

/* Only the first kind can be seen. The others only hide. */
typedef enum sc_face_kind {
    SC_FACE_LINE,    /* it runs counter-clockwise round the eye */
    SC_FACE_POINT,   /* of no length, or the near end of a segment that is seen edge on */
    SC_FACE_THROUGH, /* one-sided and through the eye: it hides all that is behind it */
    SC_FACE_BLINDING /* it touches the eye and hides everything */
} sc_face_kind;

typedef struct sc_face {
    sc_line line;
    sc_face_kind kind;
} sc_face;

enum { SC_MAX_FACES = 34, SC_SOLID_BYTES = 16 * 1024 };

/* Writes the faces of a segment, and returns their number. */
size_t sc_find_faces(const sc_world *world, const sc_observer *observer, const sc_segment *segment,
                     sc_face *faces);
/* Writes the sides of a box that face the eye, in turn counter-clockwise round it, and returns
 * their number: none if the box holds the eye. */
size_t sc_find_near_sides(const sc_observer *observer, sc_box box, sc_line sides[2]);
/* Whether one face hides all of a box. */
bool sc_face_hides(const sc_observer *observer, sc_face face, sc_box box);
/* The directions of a cone's right and left edges, to 48 bits. */
void sc_find_cone_edges(const sc_observer *observer, sc_line *edges);
/* Whether a box has any point in range. */
bool sc_box_in_range(const sc_observer *observer, sc_box box);
/* Whether an observer sees a point of a wall in a closed box. It takes SC_SOLID_BYTES. */
bool sc_sees_wall_in(const sc_world *world, const sc_observer *observer, sc_box box,
                     sc_arena memory);

#endif
