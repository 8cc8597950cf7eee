/* Turns an outline into vertices, and clips it to the range. */
#ifndef SEGCAST_QUERY_VIEW_POLYGON_TRACE_H
#define SEGCAST_QUERY_VIEW_POLYGON_TRACE_H

#include "query/view/outline/circle.h"
#include "query/view/outline/outline.h"
#include "query/view/polygon/ring.h"
#include "query/view/polygon/tips.h"

typedef struct sc_tracer {
    sc_ring *ring;
    const sc_circle *circle;
    sc_point eye;
    double range, range2; /* may be infinite */
    uint16_t quadrant;    /* of the last vertex */

    /* The edge in hand, whose end is not yet known. */
    sc_edge edge;
    sc_tip start; /* set only if it is out of range */
    float start_angle;

    /* Vertices on the x axis come last, so the first edge's start is left until then. */
    sc_edge first;
    bool begun, first_inside;

    bool on_arc;  /* the polygon is following the range's circle */
    size_t spoke; /* the next that it could pass */
} sc_tracer;

void sc_trace_open(sc_tracer *tracer, sc_ring *ring, const sc_circle *circle, sc_point eye,
                   float range);
/* Parts come in order, from the first heading to the last. */
void sc_trace_part(sc_tracer *tracer, const sc_outline *outline);
void sc_trace_close(sc_tracer *tracer);

#endif
