/* The side of a round segment that faces an eye, as chords from one tangent to the other. */
#ifndef SEGCAST_QUERY_VIEW_OUTLINE_CHORDS_H
#define SEGCAST_QUERY_VIEW_OUTLINE_CHORDS_H

#include "query/view/outline/circle.h"
#include "query/view/outline/outline.h"

/* The eye is outside the segment, and in front of it if it is one-sided. */
void sc_add_chords(sc_outline *outline, const sc_circle *circle, const sc_segment *segment);

#endif
