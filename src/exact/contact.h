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

/* Whether a ray's filters let a segment count. */
static inline bool sc_counts(uint32_t mask, uint32_t ignore, uint32_t ignore2, uint32_t layers,
                             uint32_t id, uint32_t flags) {
    return ((layers & mask) != 0) & ((flags & SC_OFF) == 0) &
           (((id != ignore) & (id != ignore2)) | (id == SEGCAST_NONE));
}

bool sc_contact_exists(const sc_ray *ray, const sc_segment *segment);

/* The rest are for contacts that exist. */

float sc_contact_t(const sc_ray *ray, const sc_segment *segment);
/* Negative if `first` comes first; 0 only for one and the same segment. */
int sc_contact_order(const sc_ray *ray, const sc_segment *first, const sc_segment *second);
/* `t` is what sc_contact_t gave. */
sc_surface sc_contact_surface(const sc_ray *ray, const sc_segment *segment, float t);

/* The unit vector along (x, y), or (0, 0). */
void sc_unit(double x, double y, float *unit_x, float *unit_y);

#endif
