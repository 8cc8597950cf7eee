/* Contacts in time with a mover: a segment that travels during the frame. In the mover's frame the
 * ray is still straight, so this is the round formula on that relative path. kernel/cast/
 * narrow_motion.h repeats it operation for operation, so a change here is a change there. */
#ifndef SEGCAST_EXACT_MOTION_H
#define SEGCAST_EXACT_MOTION_H

#include "exact/round.h"

/* Of the distances between a path's start and a segment's ends. */
#define SC_LEAST_REACH 0x1p-47
/* Of a mover's coordinates. The index allows for it. */
#define SC_SKIN 0x1p-22

static inline bool sc_is_mover(const sc_ray *ray, const sc_segment *segment) {
    return ray->with_motion && (segment->move_x != 0 || segment->move_y != 0);
}

static inline bool sc_move_together(const sc_segment *one, const sc_segment *other) {
    return one->move_x == other->move_x && one->move_y == other->move_y;
}

static inline sc_wide_line sc_relative_path(const sc_ray *ray, const sc_segment *segment) {
    const double from = ray->span.from, until = ray->span.until;
    return (sc_wide_line){
        ray->path.ax - from * segment->move_x, ray->path.ay - from * segment->move_y,
        ray->path.bx - until * segment->move_x, ray->path.by - until * segment->move_y};
}

/* A thin contact is given this reach, which exceeds the formula's error, so that no ray slips
 * between two movers that share an end. */
static inline double sc_least_reach(sc_wide_line path, sc_line line) {
    return (sc_larger_axis(line.ax - path.ax, line.ay - path.ay) +
            sc_larger_axis((double)line.bx - line.ax, (double)line.by - line.ay)) *
           SC_LEAST_REACH;
}

/* The caller rounds a mover's next position to floats. A bullet's centre ends its frame farther
 * than this from the mover's core, so that the rounding cannot put the one on or past the other. */
static inline double sc_skin(const sc_segment *segment) {
    const sc_line line = segment->line;
    return (sc_maxd(sc_larger_axis(line.ax, line.ay), sc_larger_axis(line.bx, line.by)) +
            sc_larger_axis(segment->move_x, segment->move_y)) *
           SC_SKIN;
}

/* Whether a bullet's leg ends the frame within a mover's skin, in plan. */
bool sc_ends_in_skin(const sc_ray *ray, const sc_segment *segment);

/* The t of a ray's contact with a mover, by every rule but the filters; or SC_NEVER. */
double sc_motion_t(const sc_ray *ray, const sc_segment *segment);

/* Where a point lies from the nearest point of a segment's core: a unit vector and a distance. */
typedef struct sc_standoff {
    double nx, ny, distance;
} sc_standoff;

/* That of a ray's start, at the time when it starts. From on a face it points to the free side. */
sc_standoff sc_standoff_from(const sc_ray *ray, const sc_segment *segment);

#endif
