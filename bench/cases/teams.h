/* Two teams with cones, whose bodies are circles in the moving set. */
#ifndef BENCH_TEAMS_H
#define BENCH_TEAMS_H

#include "candidates/matrix.h"
#include "cases/fixture.h"
#include "peers/peer.h"

enum { TEAM_SIZE = 2500 };

/* One team looks at the other's centres, or at any part of its bodies. */
typedef struct two_teams {
    own_matrix *centres, *with_radii;
    peer_world same;
} two_teams;

two_teams teams_make(const fixture *set, size_t size);

#endif
