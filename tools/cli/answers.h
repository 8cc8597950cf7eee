/* Casts a table of rays batch by batch, so that memory stays bounded whatever they meet. */
#ifndef SEGCAST_CLI_ANSWERS_H
#define SEGCAST_CLI_ANSWERS_H

#include "cli/output.h"
#include "io/schemas.h"

typedef enum cast_mode { MODE_CLOSEST, MODE_ANY, MODE_ALL, MODE_ABSORPTION, MODES } cast_mode;

extern const char *const mode_names[MODES];

typedef struct query {
    const io_table *walls;
    const segcast_scene *scene; /* NULL: flat */
    cast_mode mode;
    bool entering; /* contacts say whether they enter solid */
    bool exposure; /* sight says how much of each target shows */
    segcast_query_options options;
} query;

/* The same without the options that belong to casts alone. */
query query_for_views(const query *q);

/* Starts zeroed. It has an entry for each ray of the batch, or in MODE_ALL for each contact. */
typedef struct answers {
    cast_mode mode;
    size_t first, rays; /* the batch */
    size_t count, capacity;
    uint32_t *ray;     /* MODE_ALL only; counted from `first` */
    uint8_t *blocked;  /* MODE_ANY only */
    float *absorption; /* MODE_ABSORPTION only */
    segcast_hits hits; /* the other modes; `entering`, `z` and `nz` are NULL unless they apply */
    size_t next_rays;  /* a guess at how many rays' contacts fit */
} answers;

/* Answers some of the rays from `first` on: at least one, if there is one. */
bool answers_cast(answers *a, const query *q, const io_table *rays, size_t first,
                  io_report *report);
void answers_free(answers *a);

/* The ray that an entry belongs to, as a row of the table. */
static inline size_t answers_ray(const answers *a, size_t entry) {
    return a->first + (a->mode == MODE_ALL ? a->ray[entry] : entry);
}

enum { AMPLE_LIST = 1 << 20 }; /* entries */

/* How many rows would fill half of an ample list, if `rows` of them have so many entries. */
static inline size_t rows_that_fit(size_t rows, size_t entries) {
    return (size_t)((uint64_t)rows * (AMPLE_LIST / 2) / (entries + rows + 1)) + 1;
}

/* As CSV. */
void answers_write_header(output *out, const query *q, const io_table *rays);
void answers_write(output *out, const answers *a);

/* Turns a status other than SEGCAST_OK into a failure. */
bool succeeded(segcast_status status, io_report *report);

#endif
