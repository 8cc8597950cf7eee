/* Most bullets meet nothing in a frame. These find and move them, a column at a time. */
#ifndef SEGCAST_BULLETS_CLEAR_H
#define SEGCAST_BULLETS_CLEAR_H

#include "bullets/bullet.h"

static inline bool sc_is_busy(const uint8_t *busy, size_t i) {
    return busy[i / 8] >> i % 8 & 1;
}

/* Of a wave's worth of bullets, sets the bit of each that meets something or is bad. Returns how
 * many it set. `wave` is working memory. */
size_t sc_find_busy(const sc_world *world, sc_wave *wave, const segcast_bullets *bullets,
                    size_t first, size_t count, uint8_t *busy);
/* Writes the others' flight. A busy bullet is written as it was, so it can still be read in place.
 */
void sc_move_clear(const segcast_bullets *bullets, const segcast_flight *flight, size_t first,
                   size_t count, const uint8_t *busy);

#endif
