/* What outlines make of a spot, each by itself. */
#ifndef SEGCAST_ENGINE_SOLID_COVER_H
#define SEGCAST_ENGINE_SOLID_COVER_H

#include "engine/solid.h"
#include "engine/solid/faces.h"

/* Open outlines hold what they wind round by more than half a turn. The margin keeps the rounding
 * of angles from giving a single face a sliver of solid. */
#define SC_HOLDING (SC_TURN / 2 + 16)

typedef struct sc_inquiry {
    const sc_world *world;
    const sc_site *site; /* only for its filters */
    sc_spot spot;
    bool touched; /* the point may be on a face */
} sc_inquiry;

static inline bool sc_site_spans(const sc_site *site, sc_prism prism) {
    return prism.bottom <= site->low_z && prism.top >= site->high_z;
}

/* The layers of the mask in which a face or a seam counts. */
static inline uint32_t sc_face_layers(const sc_site *site, const sc_segment *face) {
    const bool ignored =
        face->id != SEGCAST_NONE && (face->id == site->ignore || face->id == site->ignore2);
    return ignored || (face->flags & SC_SWITCHED_OFF) || !sc_site_spans(site, face->prism)
               ? 0
               : face->layers & site->mask;
}

static inline bool sc_may_ignore(const sc_site *site, uint32_t low_id, uint32_t high_id) {
    return (site->ignore >= low_id && site->ignore <= high_id) ||
           (site->ignore2 >= low_id && site->ignore2 <= high_id);
}

/* Filters that let every face count. */
extern const sc_site sc_unfiltered;

extern const sc_ratio sc_half_way;

/* Just beside the middle of a line. */
sc_spot sc_spot_beside(sc_line line, int side);

/* A ring counts as a whole, in each layer in which any of its faces does. */
uint32_t sc_ring_layers(const sc_world *world, const sc_site *site, const sc_solid_outline *ring);
bool sc_ring_surrounds(sc_inquiry *inquiry, const sc_solid_outline *ring);

bool sc_is_in_solid_ring(const sc_world *world, const sc_segment *face);

/* Adds the angles of one loose outline's faces that count. */
void sc_add_loose_angles(sc_inquiry *inquiry, const sc_solid_outline *outline, sc_sums *sums);

/* The same, and faster, if it is closed. */
void sc_add_loose_turns(sc_inquiry *inquiry, const sc_solid_outline *outline, sc_sums *sums);

/* The next open outline that is summed with this one, or NULL. */
static inline const sc_solid_outline *sc_next_of_prism(const sc_solid_outline *outline) {
    const sc_solid_outline *next = outline->kind == SC_OPEN_LOOSE ? outline->next : NULL;
    return next && sc_compare_prisms(next->prism, outline->prism) == 0 ? next : NULL;
}

/* Of those that are summed, the one that came with a call, or NULL. */
static inline const sc_solid_outline *sc_loose_of_call(const sc_solid_outline *loose,
                                                       uint32_t call) {
    while (loose && loose->call != call) {
        loose = sc_next_of_prism(loose);
    }
    return loose;
}

/* The layers in which an outline, with those that it is summed with, makes a spot solid or hollow.
 */
typedef struct sc_cover {
    uint32_t solid, hollow;
    bool open;      /* some angles came to no whole number of turns */
    sc_sums angles; /* only for loose faces */
} sc_cover;

void sc_find_cover(sc_inquiry *inquiry, const sc_solid_outline *outline, sc_cover *cover);

static inline void sc_judge_angles(sc_cover *cover) {
    cover->solid = sc_sums_beyond(&cover->angles, 1, SC_HOLDING);
    cover->hollow = sc_sums_beyond(&cover->angles, -1, SC_HOLDING);
}

/* The outline that stands for those that are summed: the largest, whatever their order. */
const sc_solid_outline *sc_leading_outline(const sc_world *world, const sc_solid_outline *outline);

/* Goes through the faces of those that are summed. */
typedef struct sc_loose_cursor {
    const sc_solid_outline *outline;
    sc_face_cursor face;
} sc_loose_cursor;

static inline bool sc_next_loose_face(const sc_world *world, sc_loose_cursor *cursor,
                                      uint32_t *number) {
    while (cursor->outline &&
           (*number = sc_next_face(world, cursor->outline, &cursor->face)) == SEGCAST_NONE) {
        *cursor = (sc_loose_cursor){.outline = sc_next_of_prism(cursor->outline)};
    }
    return cursor->outline != NULL;
}

/* Loose faces of one prism may be maps laid over each other, in layers of their own. This counts
 * the solids that make up some layers, and are in the mask. Each has the layers of some face. */
uint32_t sc_count_overlaid(const sc_world *world, const sc_solid_outline *loose, uint32_t layers,
                           uint32_t mask);

/* A visitor returns whether to go on, and a walk whether its visitor always did. */
typedef bool (*sc_outline_visitor)(void *user, const sc_solid_outline *outline);

/* Visits the outlines that are not in the scene's hash: flat rings, and for each prism the first of
 * the open ones. */
bool sc_visit_unhashed(const sc_world *world, sc_outline_visitor visit, void *user);

static inline bool sc_has_unhashed(const sc_world *world) {
    return world->flat_count > 0 ||
           (world->scene && world->scene->solids && world->scene->solids->open);
}

/* Visits those, and the others whose boxes hold the point. */
SC_INLINE bool sc_visit_outlines(const sc_world *world, const sc_spot *spot,
                                 sc_outline_visitor visit, void *user) {
    const sc_solids *solids = world->scene ? world->scene->solids : NULL;
    sc_box_search search = {.x = spot->point_x, .y = spot->point_y};
    for (const sc_boxed *item; solids && (item = sc_next_boxed(&solids->closed, &search));) {
        if (!visit(user, (const sc_solid_outline *)item)) {
            return false;
        }
    }
    return !sc_has_unhashed(world) || sc_visit_unhashed(world, visit, user);
}

#endif
