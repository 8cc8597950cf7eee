/* A leg's first contact, and the tries for its safe point. */
#ifndef SEGCAST_QUERY_FLY_MEETING_H
#define SEGCAST_QUERY_FLY_MEETING_H

#include "exact/motion.h"
#include "query/cast/safe.h"
#include "query/fly/bullet.h"

enum {
    SC_NEAR_TRIES = 3
}; /* the safe point's tries that lie within 64 float steps of the contact */

typedef enum sc_response {
    SC_STAYS,  /* it started the frame in contact */
    SC_GRAZES, /* its delta does not head in, so its leg is nudged clear */
    /* For these two the same leg is cast again, past this contact. */
    SC_PASSES, /* it is no new passage */
    SC_PIERCES,
    /* For the rest it moves to the safe point. */
    SC_STOPS,
    SC_REFLECTS,
    SC_WAITS /* it has pierced all that it may in one frame */
} sc_response;

typedef struct sc_meeting {
    sc_segment segment;
    sc_surface surface;
    sc_elevation elevation; /* zeros, if the bullet has no height */
    bool is_fixed;          /* it is with the side of a segment that stands still */
    float t;                /* of the leg */
    double left;            /* the share of the frame that is left at the contact */
    sc_response response;
    double into; /* if it reflects: the speed at which it closes on the surface */
    /* The safe point, what is left of the frame there, and how many tries fell short of it. */
    float safe_x, safe_y, safe_z;
    double safe_left;
    uint32_t retries;
} sc_meeting;

static inline float sc_frame_time(double left) {
    return (float)(1 - left);
}

static inline sc_wall sc_wall_of(const sc_meeting *met) {
    return (sc_wall){met->segment.number, met->surface.nx, met->surface.ny, met->segment.move_x,
                     met->segment.move_y};
}

/* Whether the contact is with a roof or a floor. */
static inline bool sc_is_cap(const sc_meeting *met) {
    return met->elevation.nz != 0;
}

/* From a mover the tries fall back along the relative path, and so also in time. From a cap they
 * go by the height alone. */
static inline double sc_meeting_try_share(const sc_bullet *bullet, const sc_meeting *met) {
    const sc_line path = bullet->leg.path;
    const double x = met->surface.x, y = met->surface.y;
    const double factor = SC_FIRST_TRY * (double)((uint64_t)1 << 2 * met->retries);
    if (met->is_fixed) {
        return sc_try_share(path, x, y, factor);
    }
    if (sc_is_cap(met)) {
        const sc_line heights = {bullet->leg.rise.az, 0, bullet->leg.rise.bz, 0};
        return sc_try_share(heights, met->elevation.z, 0, factor);
    }
    double taken = bullet->left - met->left;
    double distance = sc_larger_axis(x - path.ax - taken * met->segment.move_x,
                                     y - path.ay - taken * met->segment.move_y);
    double back = factor * sc_maxd(sc_larger_axis(x, y), distance);
    return back < distance ? back / distance : 1;
}

static inline bool sc_is_near_and_still(const sc_meeting *met) {
    return met->is_fixed && met->retries < SC_NEAR_TRIES;
}

/* Makes the meeting's next try its safe point. Returns false once the tries have reached the
 * bullet's own place, to which the way need not be cast. */
SC_INLINE bool sc_try_safe_point(const sc_bullet *bullet, sc_meeting *met) {
    const double share = sc_meeting_try_share(bullet, met);
    if (share == 1) {
        met->safe_x = sc_without_negative_zero(bullet->leg.path.ax);
        met->safe_y = sc_without_negative_zero(bullet->leg.path.ay);
        met->safe_z = sc_without_negative_zero(bullet->leg.rise.az);
        met->safe_left = bullet->left;
        return false;
    }
    const sc_line way = sc_way_to_try(bullet->leg.path, met->surface.x, met->surface.y, share);
    met->safe_x = way.bx;
    met->safe_y = way.by;
    met->safe_z =
        bullet->leg.has_z ? sc_rise_to_try(bullet->leg.rise, met->elevation.z, share).bz : 0;
    met->safe_left =
        sc_is_near_and_still(met) ? met->left : met->left + share * (bullet->left - met->left);
    return true;
}

#endif
