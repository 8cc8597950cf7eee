#include "cli/commands.h"
#include "cli/progress.h"
#include "pool/clock.h"

#include <stdlib.h>

enum { BATCH = 1 << 14 };

/* A batch of bullets flies all its frames before the next starts. */
typedef struct flight_totals {
    uint32_t bounces[BATCH], flags[BATCH]; /* of one frame */
    uint32_t ever_flagged[BATCH];
    size_t stuck, capped;
    uint64_t total_bounces[]; /* of every bullet */
} flight_totals;

/* The table's ends become its deltas, in place. */
static void use_deltas(io_table *bullets) {
    for (size_t axis = 0; axis < 2; axis++) {
        float *values = io_floats(bullets, RAY_END_X + axis);
        for (size_t i = 0; i < bullets->count; i++) {
            values[i] -= io_floats(bullets, RAY_X + axis)[i];
        }
        bullets->columns[RAY_DX + axis] = values;
        bullets->columns[RAY_END_X + axis] = NULL;
    }
    bullets->present ^= RAY_END | RAY_DELTA;
}

static bool fly_batch(session *s, size_t first, flight_totals *j) {
    io_table batch = io_table_slice(&s->rays, first, BATCH);
    segcast_bullets bullets = io_bullets(&batch);
    segcast_flight flight = {.x = io_floats(&batch, RAY_X),
                             .y = io_floats(&batch, RAY_Y),
                             .dx = io_floats(&batch, RAY_DX),
                             .dy = io_floats(&batch, RAY_DY),
                             .bounces = j->bounces,
                             .flags = j->flags};
    size_t bad = 0, frames = s->args.number[OPTION_FRAMES];
    segcast_query_options options = s->asked.options;
    options.bad_index = &bad;
    for (size_t frame = 0; frame < frames; frame++) {
        segcast_status status = segcast_fly(s->scene, &bullets, &flight, NULL, NULL, &options);
        if (status == SEGCAST_BAD_RAY) {
            return IO_FAIL(&s->report, "%s: bullet %zu flies out of range (2^40) in frame %zu",
                           s->args.operands[1], first + bad, frame + 1);
        }
        if (!succeeded(status, &s->report)) {
            return false;
        }
        for (size_t i = 0; i < batch.count; i++) {
            j->total_bounces[first + i] += j->bounces[i];
            j->ever_flagged[i] |= j->flags[i];
        }
        progress_show("flying",
                      (double)first + (double)batch.count * (double)frame / (double)frames,
                      (double)s->rays.count);
    }
    for (size_t i = 0; i < batch.count; i++) {
        j->stuck += (j->ever_flagged[i] & SEGCAST_BULLET_IN_CONTACT) != 0;
        j->capped += (j->ever_flagged[i] & SEGCAST_BULLET_CAPPED) != 0;
        j->ever_flagged[i] = 0;
    }
    return true;
}

static void write_bullets(session *s, const flight_totals *j) {
    output_text(&s->out, "bullet,x,y,dx,dy,bounces\n");
    for (size_t i = 0; i < s->rays.count && !s->out.failed; i++) {
        output_whole(&s->out, i, ',');
        for (size_t column = RAY_X; column <= RAY_DY; column++) {
            output_float(&s->out, io_floats(&s->rays, column)[i], ',');
        }
        output_whole(&s->out, j->total_bounces[i], '\n');
    }
    if (j->stuck > 0) {
        io_warn(&s->report, "bullets that touch a wall as they start, and so stay put: %zu",
                j->stuck);
    }
    if (j->capped > 0) {
        io_warn(&s->report, "bullets that lost part of a frame by bouncing too often in it: %zu",
                j->capped);
    }
}

static bool run(session *s) {
    if (!given(&s->args, OPTION_FRAMES)) {
        return MISUSE(s, "--frames N is missing");
    }
    if (!session_load(s, s->args.operands[1], NULL) || !session_build(s)) {
        return false;
    }
    if (io_has(&s->rays, RAY_END_X)) {
        use_deltas(&s->rays);
    }
    flight_totals *j = calloc(1, sizeof(flight_totals) + s->rays.count * sizeof(uint64_t));
    if (j == NULL) {
        return IO_FAIL(&s->report, "out of memory for %zu bullets", s->rays.count);
    }
    bool ok = true;
    double start = clock_seconds();
    for (size_t first = 0; ok && first < s->rays.count; first += BATCH) {
        ok = fly_batch(s, first, j);
    }
    if (ok) {
        session_stats(s, (double)s->rays.count * s->args.number[OPTION_FRAMES], "bullet steps",
                      clock_seconds() - start);
        write_bullets(s, j);
    }
    free(j);
    return ok;
}

const command fly_command = {
    .name = "fly",
    .operands = {"WALLS", "BULLETS"},
    .options = EVERY_QUERY | WITH(FRAMES),
    .summary = "Fly bullets for some frames, with lossless ricochets",
    .details = "BULLETS has the columns of rays: x,y with dx,dy (the move in one frame) or\n"
               "end_x,end_y; optionally mask,ignore,ignore2,radius.\n"
               "Prints bullet,x,y,dx,dy,bounces after the last frame.",
    .example = "level.csv bullets.csv --frames 600",
    .run = run,
};
