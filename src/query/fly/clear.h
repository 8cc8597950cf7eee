/* Most bullets meet nothing in a frame. These find and move them, a column at a time. */
#ifndef SEGCAST_QUERY_FLY_CLEAR_H
#define SEGCAST_QUERY_FLY_CLEAR_H

#include "query/fly/bullet.h"

/* Casts the first legs of a wave's worth of bullets, and lists the busy ones. Returns their number.
 */
size_t sc_find_busy(const sc_world *world, sc_wave *wave, const segcast_bullets *bullets,
                    size_t first, size_t count, sc_busy *busy);
/* Writes the others' flight. A busy bullet is written as it was, so it can still be read in place.
 */
void sc_move_clear(const segcast_bullets *bullets, const segcast_flight *flight, size_t first,
                   size_t count, const sc_busy *busy, size_t busy_count);

#endif
