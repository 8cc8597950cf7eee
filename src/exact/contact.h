/* One ray against one segment, with every rule of the contract. This defines the answers; the
 * kernels only find them faster. */
#ifndef SEGCAST_EXACT_CONTACT_H
#define SEGCAST_EXACT_CONTACT_H

#include "exact/height.h"
#include "exact/round.h"

#include <segcast/segcast.h>

/* A contact's point and normal. */
typedef struct sc_surface {
    float x, y, nx, ny;
} sc_surface;

/* The third coordinate of both. */
typedef struct sc_elevation {
    float z, nz;
} sc_elevation;

static inline bool sc_same_line(sc_line p, sc_line q) {
    return p.ax == q.ax && p.ay == q.ay && p.bx == q.bx && p.by == q.by;
}

/* Whether a ray's filters let a segment count. */
static inline bool sc_counts(uint32_t mask, uint32_t ignore, uint32_t ignore2, uint32_t layers,
                             uint32_t id, uint32_t flags) {
    return ((layers & mask) != 0) & ((flags & SC_OFF) == 0) &
           (((id != ignore) & (id != ignore2)) | (id == SEGCAST_NONE));
}

bool sc_contact_exists(const sc_ray *ray, const sc_segment *segment);
/* Whether the ray starts within reach of the segment, whatever its filters and course. */
bool sc_touches_start(const sc_ray *ray, const sc_segment *segment);

/* The rest are for contacts that exist. */

/* SC_ABOVE if the ray comes down on the segment's top or meets its solid's roof, SC_BELOW for the
 * bottom or floor, and SC_WITHIN for the side. */
int sc_contact_cap(const sc_ray *ray, const sc_segment *segment);

float sc_contact_t(const sc_ray *ray, const sc_segment *segment);
/* The t of a contact with the side of what is round or moves, before it is rounded to float. Those
 * are ordered by that and then, but for a bullet, by sc_break_tie. Returns false for any other. */
bool sc_contact_fine_t(const sc_ray *ray, const sc_segment *segment, double *t);
/* The exact t of any other. */
void sc_contact_ratio(const sc_ray *ray, const sc_segment *segment, sc_ratio *t);
/* Negative if `first` comes first; 0 only for one and the same segment. */
int sc_contact_order(const sc_ray *ray, const sc_segment *first, const sc_segment *second);
/* `t` is what sc_contact_t gave. */
sc_surface sc_contact_surface(const sc_ray *ray, const sc_segment *segment, float t);

/* The same for the side of a thin, still segment. */
sc_surface sc_thin_surface(sc_line path, sc_line line, float t);
/* For a ray with heights. */
sc_elevation sc_contact_elevation(const sc_ray *ray, const sc_segment *segment, float t);

/* The unit vector along (x, y), or (0, 0). */
void sc_unit(double x, double y, float *unit_x, float *unit_y);

#endif
