/* Compares back ends with the reference, bit for bit. */
#ifndef SEGCAST_CLI_COMPARE_H
#define SEGCAST_CLI_COMPARE_H

#include "cli/answers.h"

/* The same question, put to the scalar back end with no scene. It keeps the scene for absorption,
 * which has no flat form, and among faces, whose outlines a flat cast must find each time. */
query reference_for(const query *q);

/* `count` queries that differ only in how they are answered: by back end, and flat or indexed. */
typedef struct comparison {
    const query *queries;
    size_t count;
    const io_table *rays;
    size_t not_flat;        /* so many rays at the end are left out of the flat queries */
    const query *differing; /* receives the first that differs, or NULL */
    size_t ray;             /* and the first ray on which it does */
} comparison;

/* False only if a query fails. */
bool compare_with_reference(comparison *c, io_report *report);

/* How many rays the reference can answer with about `tests` tests against walls. */
size_t affordable_rays(const io_table *walls, size_t tests);

#endif
