/* What the scan kernels work on, and the formulas that define a scan's rays. */
#ifndef SEGCAST_ENGINE_SCAN_H
#define SEGCAST_ENGINE_SCAN_H

#include "engine/wedge.h"

enum { SC_FAN_BEAMS = 2048 }; /* a longer scan is taken in parts */

/* Beam k points `(k - middle) * step` turns counter-clockwise from the facing. */
typedef struct sc_spacing {
    double middle, step;
} sc_spacing;

/* Some consecutive beams, as unit vectors in the sensor's frame. */
typedef struct sc_fan {
    size_t first, count;
    SC_ALIGNED float x[SC_FAN_BEAMS + SC_PAD];
    float y[SC_FAN_BEAMS + SC_PAD];
} sc_fan;

typedef struct sc_sensor {
    sc_observer observer; /* its range and cone hold all its rays; all zero if it is bad */
    bool good;
    bool clips; /* a ray may reach the largest coordinate, and be cut short there */
    float range;
    double reach_x, reach_y; /* the facing, as long as the rays */
    sc_spacing spacing;
    float slack; /* in turns, for rounding; infinite if that may turn a ray far */
    /* Each beam is within `unevenness` turns of its place in a fan with so many beams to a turn,
     * which is negative if they run clockwise. */
    float beams_per_turn, unevenness;
} sc_sensor;

/* How a sensor's beams lie among directions. A bearing is in turns from the fan's zero, 0 to 1. */
typedef struct sc_dial {
    float zero_x, zero_y;
    float slack;          /* bounds the error of a ray's bearing plus that of a wedge's side */
    float beams_per_turn; /* if they are evenly spaced */
} sc_dial;

/* A beam's target is its place among the lines that a walk's wedges stop at. The first two stand
 * for a beam that must be cast, and for one that meets no wall of the mesh. */
enum { SC_UNKNOWN_TARGET, SC_NO_TARGET, SC_FIRST_TARGET, SC_BEAM_TARGETS = 2048 };

/* For a line through w from the eye, along s, the terms are sy and sx over w x s. A ray along d
 * meets it where 1 / t = dx terms[0] - dy terms[1]. */
typedef struct sc_beam_targets {
    double terms[SC_BEAM_TARGETS][2];
    uint32_t wall[SC_BEAM_TARGETS];
    size_t count;
} sc_beam_targets;

/* The targets of the beams of a walk's observers, in order of bearing. */
typedef struct sc_beam_walls {
    const sc_walk *walk;
    size_t count, pitch;   /* beams; and elements from one observer's row to the next's */
    float first;           /* evenly spaced beams: the number of the first */
    const float *bearings; /* NULL if they are evenly spaced */
    uint32_t passed;       /* SC_LINK_CLUTTERED if such wedges give no target, and else 0 */
    uint32_t *rows;
    sc_beam_targets *targets;
    SC_ALIGNED sc_dial dials[SC_WALK_OBSERVERS];
} sc_beam_walls;

/* Sine and cosine by Taylor's series, about the nearest quarter turn, where both are exact. The
 * loop has no branch, so that compilers turn it into vector code. */
SC_INLINE void sc_spread_beams(sc_fan *fan, sc_spacing spacing) {
    const double start = (double)fan->first - spacing.middle;
    const int32_t count = (int32_t)fan->count;
    for (int32_t i = 0; i < count; i++) {
        const double quarters = (start + i) * (4 * spacing.step);
        const int32_t quarter = (int32_t)(quarters + 4.5) - 4;
        const double rest = (quarters - quarter + 0x1p12) - 0x1p12; /* to a multiple of 2^-41 */
        const double a = rest * 1.5707963267948966, b = a * a;
        const double odd = 1.0 / 120 - b * (1.0 / 5040 - b * (1.0 / 362880 - b * (1.0 / 39916800)));
        const double even = 1.0 / 24 - b * (1.0 / 720 - b * (1.0 / 40320 - b * (1.0 / 3628800)));
        const float sine = (float)(a * (1 - b * (1.0 / 6 - b * odd)));
        const float cosine = (float)(1 - b * (0.5 - b * even));
        const float turn_x = (float)((1 - (quarter & 2)) * (1 - (quarter & 1)));
        const float turn_y = (float)((1 - (quarter & 2)) * (quarter & 1));
        fan->x[i] = turn_x * cosine - turn_y * sine;
        fan->y[i] = turn_y * cosine + turn_x * sine;
    }
}

/* A ray. kernel/view/scan/beams.h repeats this and the next, operation for operation. */
static inline sc_line sc_beam_path(const sc_sensor *sensor, double along, double across) {
    const double x = sensor->observer.x, y = sensor->observer.y, most = SEGCAST_MAX_COORDINATE;
    double dx = sensor->reach_x * along - sensor->reach_y * across;
    double dy = sensor->reach_x * across + sensor->reach_y * along;
    if (sensor->clips) {
        const double room_x = most - (dx < 0 ? -x : x), room_y = most - (dy < 0 ? -y : y);
        const double share = sc_mind(fabs(dx) > room_x ? room_x / fabs(dx) : 1,
                                     fabs(dy) > room_y ? room_y / fabs(dy) : 1);
        dx *= share, dy *= share;
    }
    return (sc_line){(float)x, (float)y, sc_narrow_input(x + dx), sc_narrow_input(y + dy)};
}

static inline float sc_beam_distance(const sc_sensor *sensor, sc_line path, float t, bool hit) {
    const double dx = (double)path.bx - path.ax, dy = (double)path.by - path.ay;
    const float distance = sc_narrow_input(t * sqrt(dx * dx + dy * dy));
    return hit || sensor->clips ? sc_minf(distance, sensor->range) : sensor->range;
}

/* Consecutive rays of one sensor in a wave. Kernels may write a vector's worth beyond them. */
typedef struct sc_beam_run {
    const sc_sensor *sensor;
    size_t slot, count;
    float *end_x, *end_y; /* by slot; the wave gets paths only if it is cast or described */
} sc_beam_run;

enum { SC_MOST_OTHERS = 1023 };

/* Segments that no wedge stops at: flat, moving or loose. */
typedef struct sc_others {
    const segcast_segments *segments;
    uint32_t first;    /* the number of the first, if they are consecutive */
    sc_column numbers; /* or else each one's */
} sc_others;

struct sc_scan_kernels {
    void (*spread)(sc_fan *fan, sc_spacing spacing);
    /* Makes a fan's directions, which are not zero, as long as 1: sc_unit. */
    void (*normalize)(sc_fan *fan);
    /* Finds the ends of a fan's beams, from `beam` on, and makes them misses so far. */
    void (*aim)(sc_wave *wave, const sc_beam_run *run, const sc_fan *fan, size_t beam);
    /* Writes the distances of cast rays, by slot. */
    void (*measure)(const sc_wave *wave, const sc_beam_run *run, float *distances);

    /* The reference has none of the rest. */

    /* The bearings of a fan's beams from one of them. */
    void (*find_bearings)(const sc_fan *fan, size_t zero, float *bearings);
    /* Gives a target to each beam that is surely inside one of a walk's stopped wedges. */
    void (*assign)(const sc_beam_walls *walls, const sc_wedges *wedges, const uint32_t *segments);
    /* Answers rays by their targets. Lists the slots of those that are unsure, and returns their
     * number. Each of those has t = 1, and as its segment its target's wall. */
    size_t (*meet)(const sc_beam_targets *targets, sc_wave *wave, const sc_beam_run *run,
                   const uint32_t *row, uint32_t *unsure);
    /* A box round all that may come before a run's contacts, or tie with them. */
    sc_box (*bound)(const sc_wave *wave, const sc_beam_run *run);
    /* Offers rays their contacts with up to SC_MOST_OTHERS segments. Lists the slots of those that
     * must be cast, in rising order, and returns their number. */
    size_t (*meet_others)(const sc_world *world, sc_wave *wave, const sc_beam_run *runs,
                          size_t run_count, const sc_others *others, uint32_t *unsure);
};

#endif
