/* The rest of the frame of a bullet that has stopped, run out of legs or been crushed. */
#ifndef SEGCAST_QUERY_FLY_CARRY_H
#define SEGCAST_QUERY_FLY_CARRY_H

#include "exact/motion.h"
#include "query/fly/bullet.h"

enum { SC_MOST_FENCES = 32 };

/* What a fence keeps out. */
typedef enum sc_firmness { SC_KEEPS_BODY, SC_KEEPS_CENTRE, SC_KEEPS_NOTHING } sc_firmness;

typedef struct sc_fence {
    sc_segment wall;
    sc_standoff offset;
    double margin; /* for rounding; it grows while casts still meet the wall */
    double least;  /* the step's component along the normal */
    sc_firmness keeps;
} sc_fence;

/* Takes the bullet along with a mover that would run it over, and flags it if that crushes it. The
 * wave and the SC_MOST_FENCES fences are working memory. */
void sc_carry(const sc_world *world, sc_wave *wave, sc_fence *fences, sc_bullet *bullet);

#endif
