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
    static const size_t starts[] = {RAY_X, RAY_Y, RAY_Z}, deltas[] = {RAY_DX, RAY_DY, RAY_DZ},
                        ends[] = {RAY_END_X, RAY_END_Y, RAY_END_Z};
    for (size_t axis = 0; axis < 3; axis++) {
        if (io_has(bullets, ends[axis])) {
            float *values = io_floats(bullets, ends[axis]);
            for (size_t i = 0; i < bullets->count; i++) {
                values[i] -= io_floats(bullets, starts[axis])[i];
            }
            bullets->columns[deltas[axis]] = values;
            bullets->columns[ends[axis]] = NULL;
            bullets->present ^= IO_BIT(ends[axis]) | IO_BIT(deltas[axis]);
        }
    }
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

static void count_pierces(const io_table *batch, flight_totals *j, uint64_t *totals) {
    for (size_t i = 0; i < batch->count; i++) {
        totals[i] += pierces_for_frame(batch, i, totals[i]) - j->pierces_left[i];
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
                             .z = io_floats(&batch, RAY_Z),
                             .dz = io_floats(&batch, RAY_DZ),
                             .bounces_left = io_wholes(&batch, BULLET_BOUNCES_LEFT),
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
    bool has_z = io_has(&s->rays, RAY_Z);
    output_format(&s->out, "bullet,x,y,dx,dy,bounces%s%s%s\n",
                  j->all_pierces != NULL ? ",pierces" : "", has_z ? ",z,dz" : "",
                  flags > 0 ? ",stopped,capped,in_contact,crushed" : "");
    const segcast_bullets after = io_bullets(&s->rays);
    for (size_t i = 0; i < s->rays.count && !s->out.failed; i++) {
        output_whole(&s->out, i, ',');
        output_point(&s->out, after.x[i], after.y[i], ',');
        output_float(&s->out, after.dx[i], ',');
        output_float(&s->out, after.dy[i], ',');
        output_whole(&s->out, j->all_bounces[i], ',');
        if (j->all_pierces != NULL) {
            output_whole(&s->out, j->all_pierces[i], ',');
        }
        if (has_z) {
            output_float(&s->out, after.z[i], ',');
            output_float(&s->out, after.dz[i], ',');
        }
        for (size_t flag = 0; flag < flags; flag++) {
            output_whole(&s->out, (j->all_flags[i] & shown[flag]) != 0, ',');
        }
        output_end_row(&s->out);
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
        io_warn(&s->report,
                "bullets that start in a contact which they cannot leave, and so stay put: %zu",
                stuck);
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
    use_deltas(&s->rays);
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
    .summary = "Fly bullets for some frames, with ricochets",
    .details = "BULLETS has the columns of rays: x,y with dx,dy (the move in one frame) or\n"
               "end_x,end_y; optionally mask,ignore,ignore2,radius, and z with dz or end_z. A\n"
               "bullet passes through the layers in its pierce_mask, pierces_left times, and\n"
               "bounces off those in its bounce_mask, bounces_left times, with its loss (0 to 1).\n"
               "Walls with move_x,move_y travel that far in each frame. A bullet may always\n"
               "leave what it touches, so --skip-leaving changes nothing.\n"
               "Prints bullet,x,y,dx,dy,bounces after the last frame; with a pierce_mask also\n"
               "pierces, and with z also z,dz.",
    .example = "level.csv bullets.csv --frames 600",
    .run = run,
};
