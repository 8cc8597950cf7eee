/* What a bullet does at a contact. docs/bullets.md gives the rules. */
#ifndef SEGCAST_QUERY_FLY_RESPONSE_H
#define SEGCAST_QUERY_FLY_RESPONSE_H

#include "query/fly/bullet.h"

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

/* A leg's first contact. */
typedef struct sc_meeting {
    sc_segment segment;
    sc_surface surface;
    sc_elevation elevation; /* zeros, if the bullet has no height */
    float t;                /* of the leg */
    double left;            /* the share of the frame that is left at the contact */
    sc_response response;
    /* The safe point, what is left of the frame there, and how many tries fell short of it. */
    float safe_x, safe_y, safe_z;
    double safe_left;
    uint32_t retries;
} sc_meeting;

static inline float sc_frame_time(double left) {
    return (float)(1 - left);
}

sc_response sc_choose_response(const sc_world *world, const sc_bullet *bullet,
                               const sc_meeting *met, size_t max_pierces);

/* Makes the meeting's next try its safe point. Returns false once the tries have reached the
 * bullet's own place, to which the way need not be cast. */
bool sc_try_safe_point(const sc_bullet *bullet, sc_meeting *met);

/* Aims the next leg, unless it sets a flag. */
void sc_respond(const sc_world *world, size_t max_legs, sc_bullet *bullet, const sc_meeting *met);

#endif
