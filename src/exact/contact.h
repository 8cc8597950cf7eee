/* One ray against one segment, with every rule of the contract. This defines the answers; the
 * kernels only find them faster. */
#ifndef SEGCAST_EXACT_CONTACT_H
#define SEGCAST_EXACT_CONTACT_H

#include "base/geometry.h"

#include <segcast/segcast.h>

/* A contact's point and normal. */
typedef struct sc_surface {
    float x, y, nx, ny;
} sc_surface;

static inline bool sc_same_line(sc_line p, sc_line q) {
    return p.ax == q.ax && p.ay == q.ay && p.bx == q.bx && p.by == q.by;
}

/* Whether a ray's filters let a segment count. */
static inline bool sc_counts(uint32_t mask, uint32_t ignore, uint32_t ignore2, uint32_t layers,
                             uint32_t id, uint32_t flags) {
    return ((layers & mask) != 0) & ((flags & SC_OFF) == 0) &
           (((id != ignore) & (id != ignore2)) | (id == SEGCAST_NONE));
}

/* Whether a contact is round, and counts only if the ray heads strictly into the surface. A bullet
 * can come to overlap a one-sided segment, from behind, and so must always be free to leave one. */
static inline bool sc_may_leave(const sc_ray *ray, const sc_segment *segment) {
    return (ray->skip_leaving || (ray->in_flight && (segment->flags & SC_ONE_SIDED))) &&
           (ray->radius > 0 || segment->radius > 0);
}

bool sc_contact_exists(const sc_ray *ray, const sc_segment *segment);
/* Whether the ray starts within reach of the segment, whatever its filters and course. */
bool sc_touches_start(const sc_ray *ray, const sc_segment *segment);

/* The rest are for contacts that exist. */

float sc_contact_t(const sc_ray *ray, const sc_segment *segment);
/* The t of a round contact or one with a mover, before it is rounded to float. Those contacts are
 * ordered by that and then, but for a bullet, by number. Returns false for any other. */
bool sc_contact_fine_t(const sc_ray *ray, const sc_segment *segment, double *t);
/* Negative if `first` comes first; 0 only for one and the same segment. */
int sc_contact_order(const sc_ray *ray, const sc_segment *first, const sc_segment *second);
/* `t` is what sc_contact_t gave. */
sc_surface sc_contact_surface(const sc_ray *ray, const sc_segment *segment, float t);

/* The unit vector along (x, y), or (0, 0). */
void sc_unit(double x, double y, float *unit_x, float *unit_y);

#endif
