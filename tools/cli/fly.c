#include "cli/commands.h"
#include "cli/movers.h"
#include "cli/progress.h"
#include "pool/clock.h"

#include <stdlib.h>

enum { BATCH = 1 << 14 };

/* A batch of bullets flies all its frames before the next starts. */
typedef struct flight_totals {
    uint32_t bounces[BATCH], flags[BATCH], pierces_left[BATCH]; /* of one frame */
    uint32_t last_pierced[BATCH];
    /* Of every bullet, over all frames. `all_pierces` is NULL unless they have a pierce_mask. */
    uint8_t *all_flags;
    uint64_t *all_pierces;
    uint64_t all_bounces[];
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

static bool check_piercing(session *s) {
    const io_table *bullets = &s->rays;
    if (!io_has(bullets, BULLET_PIERCE_MASK)) {
        if (io_has(bullets, BULLET_PIERCES_LEFT)) {
            io_warn(&s->report, "%s: pierces_left does nothing without pierce_mask",
                    s->args.operands[1]);
        }
        return true;
    }
    for (size_t i = 0; i < bullets->count && io_has(bullets, RAY_IGNORE2); i++) {
        if (io_wholes(bullets, BULLET_PIERCE_MASK)[i] != 0 &&
            io_wholes(bullets, RAY_IGNORE2)[i] != SEGCAST_NONE) {
            return IO_FAIL(
                &s->report,
                "%s: bullet %zu has both a pierce_mask and an ignore2, which it needs for "
                "the id that it last pierced; leave its ignore2 empty",
                s->args.operands[1], i);
        }
    }
    return true;
}

/* What a bullet starts a frame with. SEGCAST_UNLIMITED would not count down. */
static uint32_t pierces_for_frame(const io_table *batch, size_t i, uint64_t so_far) {
    const uint32_t *most = io_wholes(batch, BULLET_PIERCES_LEFT);
    return most == NULL || most[i] == SEGCAST_UNLIMITED ? SEGCAST_UNLIMITED - 1
                                                        : most[i] - (uint32_t)so_far;
}

static void start_piercing(const io_table *batch, flight_totals *j, segcast_bullets *bullets,
                           segcast_flight *flight) {
    for (size_t i = 0; i < batch->count; i++) {
        j->pierces_left[i] = pierces_for_frame(batch, i, 0);
        j->last_pierced[i] = bullets->ignore2 != NULL ? bullets->ignore2[i] : SEGCAST_NONE;
    }
    bullets->pierces_left = flight->pierces_left = j->pierces_left;
    bullets->ignore2 = flight->ignore2 = j->last_pierced;
}

/* A bullet that bounces after it has pierced may come back, so it then forgets what it pierced. */
static void count_pierces(const io_table *batch, flight_totals *j, uint64_t *totals) {
    for (size_t i = 0; i < batch->count; i++) {
        uint32_t pierces = pierces_for_frame(batch, i, totals[i]) - j->pierces_left[i];
        if (pierces == 0 && j->bounces[i] > 0 && totals[i] > 0) {
            j->last_pierced[i] = SEGCAST_NONE;
        }
        totals[i] += pierces;
        j->pierces_left[i] = pierces_for_frame(batch, i, totals[i]);
    }
}

static bool fly_batch(session *s, size_t first, movers *moving, flight_totals *j) {
    io_table batch = io_table_slice(&s->rays, first, BATCH);
    segcast_bullets bullets = io_bullets(&batch);
    segcast_flight flight = {.x = io_floats(&batch, RAY_X),
                             .y = io_floats(&batch, RAY_Y),
                             .dx = io_floats(&batch, RAY_DX),
                             .dy = io_floats(&batch, RAY_DY),
                             .bounces = j->bounces,
                             .flags = j->flags};
    if (j->all_pierces != NULL) {
        start_piercing(&batch, j, &bullets, &flight);
    }
    size_t bad = 0, frames = s->args.number[OPTION_FRAMES];
    segcast_query_options options = s->asked.options;
    options.bad_index = &bad;
    for (size_t frame = 0; frame < frames; frame++) {
        if (!movers_start_frame(moving, s, frame)) {
            return false;
        }
        segcast_status status = segcast_fly(s->scene, &bullets, &flight, NULL, NULL, &options);
        if (status == SEGCAST_BAD_RAY) {
            return IO_FAIL(&s->report, "%s: bullet %zu flies out of range (2^40) in frame %zu",
                           s->args.operands[1], first + bad, frame + 1);
        }
        if (!succeeded(status, &s->report)) {
            return false;
        }
        for (size_t i = 0; i < batch.count; i++) {
            j->all_bounces[first + i] += j->bounces[i];
            j->all_flags[first + i] |= (uint8_t)j->flags[i];
        }
        if (j->all_pierces != NULL) {
            count_pierces(&batch, j, j->all_pierces + first);
        }
        progress_show("flying",
                      (double)first + (double)batch.count * (double)frame / (double)frames,
                      (double)s->rays.count);
    }
    return true;
}

static void write_bullets(session *s, const flight_totals *j) {
    static const uint32_t shown[] = {SEGCAST_BULLET_STOPPED, SEGCAST_BULLET_CAPPED,
                                     SEGCAST_BULLET_IN_CONTACT, SEGCAST_BULLET_CRUSHED};
    size_t flags = given(&s->args, OPTION_FLAGS) ? sizeof shown / sizeof *shown : 0;
    output_format(&s->out, "bullet,x,y,dx,dy,bounces%s%s\n",
                  j->all_pierces != NULL ? ",pierces" : "",
                  flags > 0 ? ",stopped,capped,in_contact,crushed" : "");
    for (size_t i = 0; i < s->rays.count && !s->out.failed; i++) {
        output_whole(&s->out, i, ',');
        for (size_t column = RAY_X; column <= RAY_DY; column++) {
            output_float(&s->out, io_floats(&s->rays, column)[i], ',');
        }
        uint64_t last = j->all_bounces[i];
        if (j->all_pierces != NULL) {
            output_whole(&s->out, last, ',');
            last = j->all_pierces[i];
        }
        for (size_t flag = 0; flag < flags; flag++) {
            output_whole(&s->out, last, ',');
            last = (j->all_flags[i] & shown[flag]) != 0;
        }
        output_whole(&s->out, last, '\n');
    }
}

static void warn_of_flags(session *s, const uint8_t *flags) {
    size_t stuck = 0, capped = 0, crushed = 0;
    for (size_t i = 0; i < s->rays.count; i++) {
        bool is_crushed = (flags[i] & SEGCAST_BULLET_CRUSHED) != 0;
        stuck += !is_crushed && (flags[i] & SEGCAST_BULLET_IN_CONTACT) != 0;
        capped += !is_crushed && (flags[i] & SEGCAST_BULLET_CAPPED) != 0;
        crushed += is_crushed;
    }
    if (stuck > 0) {
        io_warn(&s->report, "bullets that touch a wall as they start, and so stay put: %zu", stuck);
    }
    if (capped > 0) {
        io_warn(&s->report, "bullets that lost part of a frame by bouncing too often in it: %zu",
                capped);
    }
    if (crushed > 0) {
        io_warn(&s->report, "bullets that a moving wall crushed against another: %zu", crushed);
    }
}

static bool fly_all(session *s, movers *moving, flight_totals *j) {
    double start = clock_seconds();
    for (size_t first = 0; first < s->rays.count; first += BATCH) {
        if (!fly_batch(s, first, moving, j)) {
            return false;
        }
    }
    session_stats(s, (double)s->rays.count * s->args.number[OPTION_FRAMES], "bullet steps",
                  clock_seconds() - start);
    write_bullets(s, j);
    warn_of_flags(s, j->all_flags);
    return true;
}

/* One block, which the caller frees. NULL if there is no memory. */
static flight_totals *make_totals(const io_table *bullets) {
    bool piercing = io_has(bullets, BULLET_PIERCE_MASK);
    size_t counters = bullets->count * (piercing ? 2 : 1);
    flight_totals *j = calloc(1, sizeof *j + counters * sizeof(uint64_t) + bullets->count);
    if (j != NULL) {
        j->all_pierces = piercing ? j->all_bounces + bullets->count : NULL;
        j->all_flags = (uint8_t *)(j->all_bounces + counters);
    }
    return j;
}

static bool run(session *s) {
    if (!given(&s->args, OPTION_FRAMES)) {
        return MISUSE(s, "--frames N is missing");
    }
    if (!session_load_as(s, &io_bullet_schema) || !check_piercing(s)) {
        return false;
    }
    if (io_has(&s->rays, RAY_END_X)) {
        use_deltas(&s->rays);
    }
    flight_totals *j = make_totals(&s->rays);
    if (j == NULL) {
        return IO_FAIL(&s->report, "out of memory for %zu bullets", s->rays.count);
    }
    movers moving = {0};
    bool ok = movers_build_scene(&moving, s) && fly_all(s, &moving, j);
    movers_free(&moving);
    free(j);
    return ok;
}

const command fly_command = {
    .name = "fly",
    .operands = {"WALLS", "BULLETS"},
    .options = EVERY_QUERY | WITH(FRAMES) | WITH(FLAGS) | WITH(SKIP_LEAVING),
    .summary = "Fly bullets for some frames, with lossless ricochets",
    .details = "BULLETS has the columns of rays: x,y with dx,dy (the move in one frame) or\n"
               "end_x,end_y; optionally mask,ignore,ignore2,radius. A bullet passes through the\n"
               "layers in its pierce_mask, pierces_left times. Walls with move_x,move_y travel\n"
               "that far in each frame.\n"
               "Prints bullet,x,y,dx,dy,bounces after the last frame, and with a pierce_mask\n"
               "also pierces.",
    .example = "level.csv bullets.csv --frames 600",
    .run = run,
};
