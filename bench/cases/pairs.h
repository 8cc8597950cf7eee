/* A sight matrix as rays: one for each pair that is in range and cone. The pairs are listed
 * beforehand, with the agents sorted along a Hilbert curve, so those who cast them get coherent
 * rays and are not timed for finding them. A mutual pair is cast once. */
#ifndef BENCH_PAIRS_H
#define BENCH_PAIRS_H

#include "candidates/matrix.h"
#include "candidates/own.h"

own_cast *pairs_as_rays(cell *open, own_matrix *matrix);
/* Adds the matrix as "segcast", checked against the rays, which it returns. */
own_cast *pairs_add_matrix(cell *open, own_matrix *matrix);

#endif
