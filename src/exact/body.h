/* What one segment hides of a body: the shadow that it casts on the diameter, and the part to which
 * it bars the centre's way. Segments may come in any order, and more than once. */
#ifndef SEGCAST_EXACT_BODY_H
#define SEGCAST_EXACT_BODY_H

#include "exact/diameter.h"

/* A way goes from the centre along the diameter. It has a side toward the eye, and a far one. */
enum { SC_RIGHT_WAY, SC_LEFT_WAY };
enum { SC_NEAR_SIDE, SC_FAR_SIDE };

typedef struct sc_body {
    sc_diameter diameter;
    sc_ray line; /* to the centre, with the pair's filters, options and heights */
    /* By way and side: how far it goes, as a slope, before something touches it there. Like a sight
     * line, it ends once both sides are closed. */
    double open[2][2];
    /* Solids are counted by whoever has the whole world. The gaps are cut at the eye's faces. */
    bool eye_on_face, centre_on_face;
} sc_body;

/* For a body whose diameter has been started. */
void sc_body_start(sc_body *body, const sc_ray *line);
void sc_body_shade(sc_body *body, const sc_segment *segment);
/* Closes one side of a way, from some distance on. */
void sc_body_close_way(sc_body *body, int way, int side, double distance);

#endif
