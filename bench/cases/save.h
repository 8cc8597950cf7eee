#ifndef BENCH_SAVE_H
#define BENCH_SAVE_H

#include "harness/settings.h"

#include <stdio.h>

/* For each map and standard load: a line that describes it, then four columns of floats for the
 * walls and four for the rays. web/bench/loads.ts reads them. */
void save_loads(const settings *chosen, FILE *file);

#endif
