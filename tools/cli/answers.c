#include "cli/answers.h"

#include <stdlib.h>

enum {
    MOST_RAYS = 1 << 16,
    LEAST_RAYS = 64,
    /* Tests of a ray against a wall in one batch, so that progress can be shown. */
    FLAT_TESTS = 1 << 28,
    SCALAR_TESTS = 1 << 23,
    ENTRY_SIZE = 10 * 4 + 1
};

const char *const mode_names[MODES] = {"closest", "any", "all", "absorption"};

query query_for_views(const query *q) {
    query plain = *q;
    plain.options.skip_end = plain.options.skip_leaving = 0;
    plain.options.max_per_ray = plain.options.one_per_collidable = 0;
    return plain;
}

bool succeeded(segcast_status status, io_report *report) {
    return status == SEGCAST_OK || IO_FAIL(report, "%s", segcast_status_message(status));
}

void answers_free(answers *a) {
    free(a->ray);
    *a = (answers){0};
}

static bool reserve(answers *a, size_t capacity) {
    if (capacity <= a->capacity) {
        return true;
    }
    free(a->ray);
    a->ray = calloc(capacity, ENTRY_SIZE);
    a->capacity = a->ray != NULL ? capacity : 0;
    return a->ray != NULL;
}

/* The columns share one block, which starts with `ray`. */
static void point_at_columns(answers *a, bool has_z, bool entering) {
    size_t capacity = a->capacity;
    float *floats = (void *)(a->ray + 3 * capacity);
    a->absorption = floats;
    a->blocked = (void *)(floats + 7 * capacity);
    a->hits = (segcast_hits){.segment = a->ray + capacity,
                             .id = a->ray + 2 * capacity,
                             .t = floats,
                             .x = floats + capacity,
                             .y = floats + 2 * capacity,
                             .nx = floats + 3 * capacity,
                             .ny = floats + 4 * capacity,
                             .z = has_z ? floats + 5 * capacity : NULL,
                             .nz = has_z ? floats + 6 * capacity : NULL,
                             .entering = entering ? (int8_t *)a->blocked : NULL};
}

static segcast_status cast_once(answers *a, const query *q, const io_table *table) {
    io_table batch = io_table_slice(table, a->first, a->rays);
    segcast_rays rays = io_rays(&batch);
    segcast_segments walls = io_segments(q->walls);
    const segcast_query_options *options = &q->options;
    a->count = a->rays = batch.count;
    if (!reserve(a, a->rays + 1)) {
        return SEGCAST_NO_MEMORY;
    }
    point_at_columns(a, rays.z != NULL, q->entering);
    if (q->mode == MODE_ABSORPTION) {
        rays.radius = NULL;
        return segcast_absorption(q->scene, &rays, a->absorption, options);
    }
    if (q->mode == MODE_CLOSEST) {
        return q->scene != NULL ? segcast_closest(q->scene, &rays, &a->hits, options)
                                : segcast_flat_closest(&walls, &rays, &a->hits, options);
    }
    if (q->mode == MODE_ANY) {
        return q->scene != NULL ? segcast_blocked(q->scene, &rays, a->blocked, options)
                                : segcast_flat_blocked(&walls, &rays, a->blocked, options);
    }
    segcast_contacts contacts = {.capacity = a->capacity, .ray = a->ray, .hits = a->hits};
    return q->scene != NULL ? segcast_all(q->scene, &rays, &contacts, &a->count, options)
                            : segcast_flat_all(&walls, &rays, &contacts, &a->count, options);
}

static size_t batch_size(const answers *a, const query *q) {
    size_t rays = MOST_RAYS;
    bool scalar = q->options.backend == SEGCAST_BACKEND_SCALAR;
    if (scalar || q->scene == NULL) {
        rays = (scalar ? SCALAR_TESTS : FLAT_TESTS) / (q->walls->count + 1) + LEAST_RAYS;
    }
    if (q->mode == MODE_ALL) {
        size_t guess = a->next_rays > 0 ? a->next_rays : LEAST_RAYS;
        rays = guess < rays ? guess : rays;
    }
    return rays < MOST_RAYS ? rays : MOST_RAYS;
}

bool answers_cast(answers *a, const query *q, const io_table *rays, size_t first,
                  io_report *report) {
    a->mode = q->mode;
    a->first = first;
    a->rays = batch_size(a, q);
    segcast_status status = cast_once(a, q, rays);
    while (status == SEGCAST_NO_ROOM) {
        if (a->count > AMPLE_LIST && a->rays > 1) {
            a->rays = rows_that_fit(a->rays, a->count);
        } else if (!reserve(a, a->count + a->count / 2)) {
            return succeeded(SEGCAST_NO_MEMORY, report);
        }
        status = cast_once(a, q, rays);
    }
    a->next_rays = rows_that_fit(a->rays, a->count);
    return succeeded(status, report);
}

void answers_write_header(output *out, const query *q, const io_table *rays) {
    if (q->mode == MODE_ANY || q->mode == MODE_ABSORPTION) {
        output_text(out, q->mode == MODE_ANY ? "ray,hit\n" : "ray,absorption\n");
    } else {
        output_format(out, "ray,hit,t,segment,id,x,y,nx,ny%s%s\n",
                      io_has(rays, RAY_Z) ? ",z,nz" : "", q->entering ? ",entering" : "");
    }
}

static void write_hit(output *out, const segcast_hits *hits, size_t i) {
    output_whole(out, hits->segment[i] != SEGCAST_NONE, ',');
    output_float(out, hits->t[i], ',');
    output_optional(out, hits->segment[i], ',');
    output_optional(out, hits->id[i], ',');
    output_point(out, hits->x[i], hits->y[i], ',');
    output_float(out, hits->nx[i], ',');
    output_float(out, hits->ny[i], ',');
    if (hits->z != NULL) {
        output_float(out, hits->z[i], ',');
        output_float(out, hits->nz[i], ',');
    }
    if (hits->entering != NULL) {
        output_float(out, hits->entering[i], ',');
    }
    output_end_row(out);
}

void answers_write(output *out, const answers *a) {
    for (size_t i = 0; i < a->count; i++) {
        output_whole(out, answers_ray(a, i), ',');
        if (a->mode == MODE_ANY) {
            output_whole(out, a->blocked[i], '\n');
        } else if (a->mode == MODE_ABSORPTION) {
            output_float(out, a->absorption[i], '\n');
        } else {
            write_hit(out, &a->hits, i);
        }
    }
}
