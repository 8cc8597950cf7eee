/* A ray's passage through solids: where it is in one, enters one, or may leave a face. */
#ifndef SEGCAST_ENGINE_PASSAGE_H
#define SEGCAST_ENGINE_PASSAGE_H

#include "engine/solid.h"

/* The ray's point at `t`, or its start if that is NULL, among prisms of any height. */
static inline sc_site sc_site_on(const sc_ray *ray, const sc_ratio *t) {
    return (sc_site){ray->path, t, ray->mask, ray->ignore, ray->ignore2, INFINITY, -INFINITY};
}

/* Whether the space just ahead of the ray's start is free of solids, on both sides. */
bool sc_heads_into_free(const sc_world *world, const sc_ray *ray);

/* Whether a contact with a face is excused, because the ray starts on the face and heads strictly
 * into free space. */
bool sc_leaves_face(const sc_world *world, const sc_ray *ray, const sc_segment *face);

/* 1 if the ray enters solid at a contact that exists, -1 if it leaves solid, and else 0. Solid is
 * the union of the solids and round segments that the ray's filters let count. The answer belongs
 * to the place, so all contacts there have the same. */
int sc_entering(const sc_world *world, const sc_ray *ray, const sc_segment *segment);

/* Whether the ray's centre is in a solid just before a contact, or just after. Round segments do
 * not count. */
bool sc_is_in_solid_at(const sc_world *world, const sc_ray *ray, const sc_segment *segment,
                       bool after);

/* Whether two contacts of a ray are at one place. */
bool sc_at_one_place(const sc_ray *ray, const sc_segment *first, const sc_segment *second);

#endif
