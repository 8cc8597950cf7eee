/* The rest of the frame of a bullet that has stopped, run out of legs or been crushed. */
#ifndef SEGCAST_QUERY_FLY_CARRY_H
#define SEGCAST_QUERY_FLY_CARRY_H

#include "query/fly/bullet.h"

/* Takes the bullet along with a mover that would run it over, and flags it if that crushes it. The
 * wave is working memory. */
void sc_carry(const sc_world *world, sc_wave *wave, sc_bullet *bullet);

#endif
