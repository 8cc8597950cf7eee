/* Which solids hold a point. Only faces and seams make solid here: round segments do not. Moving
 * segments are where the frame starts. Every answer is exact and takes little stack. */
#ifndef SEGCAST_ENGINE_SOLID_H
#define SEGCAST_ENGINE_SOLID_H

#include "engine/world.h"
#include "exact/spot.h"

/* A point, and the filters of whoever asks about it. */
typedef struct sc_site {
    sc_line path;
    const sc_ratio *t; /* where the point is on the path, from 0 to 1; NULL for its start */
    uint32_t mask, ignore, ignore2;
    /* A prism counts if bottom <= low_z and top >= high_z. Equal values ask about one height, and
     * neighbouring floats about those between them. Infinity and -infinity take every prism. */
    float low_z, high_z;
} sc_site;

/* A site with no height. */
static inline sc_site sc_site_at(float x, float y, uint32_t mask, uint32_t ignore,
                                 uint32_t ignore2) {
    return (sc_site){{x, y, x, y}, NULL, mask, ignore, ignore2, INFINITY, -INFINITY};
}

/* If not, nothing is solid. */
static inline bool sc_world_has_solids(const sc_world *world) {
    const segcast_scene *scene = world->scene;
    bool faces = scene && (scene->still.faces || scene->chunks.faces || scene->moving.faces);
    for (uint32_t i = 0; i < world->flat_count; i++) {
        faces |= world->flat[i].segments->solid != NULL;
    }
    return faces;
}

/* If not, no face is a seam or switched off. */
static inline bool sc_world_may_have_seams(const sc_world *world) {
    const segcast_scene *scene = world->scene;
    return (world->flat_count > 0 && sc_world_has_solids(world)) ||
           (scene && ((scene->still.faces & scene->still.hidden) |
                      (scene->chunks.faces & scene->chunks.hidden) |
                      (scene->moving.faces & scene->moving.hidden)));
}

/* The scene's raster, if that has all the faces as they are; else NULL. It knows of no ids. */
static inline const sc_solid_raster *sc_world_raster(const sc_world *world) {
    const segcast_scene *scene = world->scene;
    const sc_solids *solids = scene ? scene->solids : NULL;
    return solids && solids->raster.grounds && !solids->still_changed && !scene->chunks.faces &&
                   !scene->moving.faces &&
                   !(world->flat_count > 0 && world->flat[0].segments->solid)
               ? &solids->raster
               : NULL;
}

/* Whether the point is in solid, or on its boundary. */
bool sc_in_solid(const sc_world *world, const sc_site *site);

/* The rest ask about the space just beyond the point along `heading`, and just to the SC_LEFT or
 * SC_RIGHT of that line. A heading of no length stands for +x. */

/* Whether that space is solid. With SC_AHEAD: whether either side is, so that false means heading
 * strictly into free space. */
bool sc_solid_beside(const sc_world *world, const sc_site *site, sc_line heading, int side);

/* A solid that holds that space. What is outside all rooms is one solid. */
typedef struct sc_holder {
    sc_segment segment; /* one of its own, whatever the history of the chunks; it has the prism */
    uint32_t layers;    /* those of the mask in which it holds */
} sc_holder;

/* Returns whether to go on. */
typedef bool (*sc_holder_visitor)(void *user, const sc_holder *holder);

/* Visits each such solid once, in no order. Returns whether the visitor always went on. */
bool sc_visit_holders(const sc_world *world, const sc_site *site, sc_line heading, int side,
                      sc_holder_visitor visit, void *user);

/* The same, and faster, where any face with a solid's prism and motion will do. With SC_AHEAD it
 * takes both sides, and may visit a solid twice. */
bool sc_visit_prisms(const sc_world *world, const sc_site *site, sc_line heading, int side,
                     sc_holder_visitor visit, void *user);

/* The same for one side, where their number matters: it tells maps that are laid over each other
 * apart. */
bool sc_visit_each_solid(const sc_world *world, const sc_site *site, sc_line heading, int side,
                         sc_holder_visitor visit, void *user);

/* A ring that crosses itself holds each of its lobes, though one that winds the other way is on the
 * wrong side of its faces. Whether a face is such a one, where it is nearest to a point. */
bool sc_is_turned(const sc_world *world, const sc_segment *face, double x, double y);

/* If not, that is never so. */
static inline bool sc_may_be_turned(const sc_world *world, const sc_segment *face) {
    const sc_set *set = sc_world_set(world, face->number);
    return !set || set == &world->scene->moving || world->scene->solids->any_concave;
}

/* The sc_cross_sign of a path and a face, if the path heads into the face's solid there. */
static inline int sc_inward_turn(const sc_world *world, const sc_segment *face, double x,
                                 double y) {
    return ((face->flags & SC_SOLID_BEHIND) != 0) != sc_is_turned(world, face, x, y) ? -1 : 1;
}

/* Visits what bounds solid in a box although no ray meets it: seams, and the faces that are
 * switched off. It may visit others of those too, and any more than once. */
bool sc_gather_seams(const sc_world *world, sc_box box, uint32_t mask, sc_segment_visitor visit,
                     void *user);

#endif
