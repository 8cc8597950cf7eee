/* How much of some bodies their observers see. */
#ifndef SEGCAST_QUERY_SIGHT_BODIES_H
#define SEGCAST_QUERY_SIGHT_BODIES_H

#include "exact/body.h"
#include "query/sight/sight.h"

enum { SC_BODY_WAVE = 128, SC_BODY_GAPS = 4 /* for each; one with more is done again alone */ };
enum { SC_BODY_RECENT = 4 /* segments that each remembers */ };

#define SC_HIDDEN (-1.0F)

#define SC_BODIES_BYTES                                                                            \
    (SC_ROOM(SC_BODY_WAVE * sizeof(sc_body)) +                                                     \
     SC_ROOM((size_t)SC_BODY_WAVE * SC_BODY_GAPS * sizeof(sc_interval)) +                          \
     SC_ROOM((size_t)SC_BODY_WAVE * SC_BODY_RECENT * sizeof(uint32_t)) +                           \
     SC_WAVE_BYTES(SC_BODY_WAVE) + 2 * SC_ROOM(SC_BODY_WAVE * sizeof(double)))

/* Gives each of up to SC_BODY_WAVE pairs its exposure, or SC_HIDDEN if its diameter has no gap.
 * Each target has a radius, and is not on its observer's eye. */
void sc_measure_bodies(const sc_sight *sight, const sc_pair *pairs, size_t count, float *exposure,
                       sc_arena memory);

/* Whether one segment surely leaves a body no gap. */
bool sc_hides_whole_body(const sc_world *world, const sc_segment *wall, sc_line path,
                         const sc_rise *rise, sc_target body);

#endif
