/* Who sees whom in a crowd, a batch of observers at a time, so that memory stays bounded. */
#ifndef SEGCAST_CLI_SIGHTINGS_H
#define SEGCAST_CLI_SIGHTINGS_H

#include "cli/answers.h"

/* Told of each pair, sorted by observer and then by target. `exposure` is 1 unless the query asks
 * for it. Returns false to stop. */
typedef bool (*sighting_visitor)(void *user, size_t observer, size_t target, float exposure);

/* False on failure or if stopped. *seconds grows by the time that the library took. */
bool sightings_visit(const query *q, const io_table *crowd, sighting_visitor visit, void *user,
                     double *seconds, io_report *report);

#endif
