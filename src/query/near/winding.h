/* How the winding number changes along a half-line. It rises by 1 into each solid. */
#ifndef SEGCAST_QUERY_NEAR_WINDING_H
#define SEGCAST_QUERY_NEAR_WINDING_H

#include "exact/crossing.h"
#include "query/near/outline.h"

enum { SC_CROSSINGS = 512 }; /* that are put in order at a time */

/* Less the number at the start. Crossings at one place are taken together. */
typedef struct sc_winding {
    int32_t lowest, highest, last;
    uint32_t split; /* not 0: a crossed segment's role had this, and the walk stopped there */
} sc_winding;

typedef struct sc_winder {
    sc_outlines outlines;
    bool apart; /* each layer has its own number, so a walk stops where they may differ */
    /* If not 0, crossed outlines are followed among these layers, and their changes noted. */
    uint32_t traced_mask;
    unsigned changes;
    sc_crossing crossings[SC_CROSSINGS];
} sc_winder;

/* Stops once the number is below `floor`. Only the probe's filters are read. */
sc_winding sc_wind(sc_winder *winder, const sc_probe *filters, sc_half_line path, int32_t floor);

#endif
