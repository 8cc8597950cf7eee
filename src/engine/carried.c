#include "engine/carried.h"

#include "exact/contact.h"
#include "exact/motion.h"

bool sc_solids_move(const sc_world *world, const sc_ray *ray) {
    bool found = world->scene && world->scene->moving.faces && world->scene->moving.moves;
    for (uint32_t i = 0; i < world->flat_count; i++) {
        const segcast_segments *flat = world->flat[i].segments;
        found |= flat->solid && (flat->move_x || flat->move_y);
    }
    return found && ray->with_motion;
}

bool sc_carried_holder(const sc_world *world, const sc_ray *ray, double t, float low_z,
                       float high_z, int cap, sc_segment *face) {
    int winding = 0;
    double area = 0, nearest = INFINITY;
    for (uint32_t number = world->scene ? world->scene->still.count : 0; number < world->count;
         number++) {
        const sc_segment segment = sc_world_segment(world, number);
        const sc_prism prism = segment.prism;
        if (!(segment.flags & SC_FACE) || !sc_is_mover(ray, &segment) || prism.bottom > low_z ||
            prism.top < high_z || (cap != SC_WITHIN && sc_cap_height(prism, cap) != low_z) ||
            !sc_counts(ray->mask, ray->ignore, ray->ignore2, segment.layers, segment.id,
                       segment.flags & SC_SWITCHED_OFF)) {
            continue;
        }
        const sc_line line =
            segment.flags & SC_SOLID_BEHIND ? segment.line : sc_reversed(segment.line);
        const sc_wide_line path = sc_relative_path(ray, &segment);
        const double dx = t * (path.bx - path.ax), dy = t * (path.by - path.ay);
        const double ay = (line.ay - path.ay) - dy, by = (line.by - path.ay) - dy;
        const double ax = (line.ax - path.ax) - dx, bx = (line.bx - path.ax) - dx;
        area += ((double)line.ax + line.bx) * ((double)line.by - line.ay);
        const bool crosses = (ay > 0) != (by > 0);
        const double x = crosses ? (ax * by - ay * bx) / (by - ay) : INFINITY;
        winding += crosses && x > 0 ? sc_sign(by - ay) : 0;
        if (fabs(x) < nearest || nearest == INFINITY) {
            nearest = fabs(x);
            *face = segment;
        }
    }
    return winding + (area < 0) > 0; /* Rooms enclose a negative area, and solid lies round them. */
}
