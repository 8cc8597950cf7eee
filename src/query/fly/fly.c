/* Advances the caller's bullets. One cast finds the busy ones, which meet something, and those fly
 * in batches.
 *
 * No bullet may move unless all contacts fit. While that is in doubt, a counting pass flies the
 * busy ones without writing anything, until even the most that the rest could report would fit.
 * With jobs it flies them all, to learn where each job's contacts go. */
#include "query/cast/rays.h"
#include "query/fly/flier.h"

enum { DEFAULT_LEGS = 16, MOST_NOTES = 1 << 18 };

static segcast_status check_bullets(const segcast_bullets *bullets, const segcast_flight *flight) {
    if (!bullets || !flight) {
        return SEGCAST_NULL_ARGUMENT;
    }
    if (bullets->count > SEGCAST_MAX_BATCH) {
        return SEGCAST_TOO_MANY;
    }
    if (bullets->count > 0 && !(bullets->x && bullets->y && bullets->dx && bullets->dy)) {
        return SEGCAST_MISSING_COLUMN;
    }
    if (!bullets->z != !bullets->dz) {
        return SEGCAST_BAD_HEIGHT;
    }
    bool bad = SC_BAD_STRIDE(flight, x) || SC_BAD_STRIDE(flight, y) || SC_BAD_STRIDE(flight, dx) ||
               SC_BAD_STRIDE(flight, dy) || SC_BAD_STRIDE(flight, bounces_left) ||
               SC_BAD_STRIDE(flight, bounces) || SC_BAD_STRIDE(flight, flags) ||
               SC_BAD_STRIDE(flight, pierces_left) || SC_BAD_STRIDE(flight, ignore2) ||
               SC_BAD_STRIDE(flight, z) || SC_BAD_STRIDE(flight, dz);
    return bad ? SEGCAST_BAD_STRIDE : SEGCAST_OK;
}

static segcast_status check_impacts(const segcast_impacts *impacts) {
    SC_TRY(sc_check_hits(&impacts->hits));
    bool bad = SC_BAD_STRIDE(impacts, bullet) || SC_BAD_STRIDE(impacts, dx) ||
               SC_BAD_STRIDE(impacts, dy) || SC_BAD_STRIDE(impacts, dz);
    return bad ? SEGCAST_BAD_STRIDE : SEGCAST_OK;
}

static sc_column given_or(sc_column given, const uint32_t *otherwise) {
    return given.base ? given : sc_column_make(otherwise, SEGCAST_CONSTANT, sizeof *otherwise);
}

/* All ones are SEGCAST_ALL_LAYERS, SEGCAST_NONE and SEGCAST_UNLIMITED. */
static sc_bullet_columns columns_of(const segcast_bullets *bullets) {
    static const uint32_t zero = 0, ones = UINT32_MAX;
    return (sc_bullet_columns){.x = SC_COLUMN(bullets, x),
                               .y = SC_COLUMN(bullets, y),
                               .z = SC_COLUMN(bullets, z),
                               .dx = SC_COLUMN(bullets, dx),
                               .dy = SC_COLUMN(bullets, dy),
                               .dz = SC_COLUMN(bullets, dz),
                               .radius = given_or(SC_COLUMN(bullets, radius), &zero),
                               .loss = given_or(SC_COLUMN(bullets, loss), &zero),
                               .mask = given_or(SC_COLUMN(bullets, mask), &ones),
                               .ignore = given_or(SC_COLUMN(bullets, ignore), &ones),
                               .ignore2 = given_or(SC_COLUMN(bullets, ignore2), &ones),
                               .bounce_mask = given_or(SC_COLUMN(bullets, bounce_mask), &ones),
                               .bounces_left = given_or(SC_COLUMN(bullets, bounces_left), &ones),
                               .pierce_mask = given_or(SC_COLUMN(bullets, pierce_mask), &zero),
                               .pierces_left = given_or(SC_COLUMN(bullets, pierces_left), &ones)};
}

static size_t note_busy(void *work, size_t job, size_t first, size_t end, sc_arena memory) {
    sc_flight *flight = work;
    flight->counts[job] = sc_note_busy(flight, job, first, end, memory);
    return SIZE_MAX;
}

SC_TASK_TAKES(SC_FLIER_BYTES);

static size_t fly_range(void *work, size_t job, size_t first, size_t end, sc_arena memory) {
    return sc_fly_range(work, job, first, end, memory);
}

SC_TASK_TAKES(SC_FLIER_BYTES);

static segcast_status fly_all(sc_flight *flight) {
    const segcast_query_options *options = flight->world.options;
    size_t first_bad =
        sc_run(&flight->workspace, flight->bullets.count, SC_RAY_GRAIN, fly_range, flight);
    sc_put_size(flight->total, 0, sc_job_offsets(flight->counts));
    return sc_batch_status(options, first_bad, SEGCAST_BAD_RAY);
}

static segcast_status count_and_fly(sc_flight *flight) {
    const segcast_query_options *options = flight->world.options;
    const size_t count = flight->bullets.count;
    const bool is_spread = sc_is_spread(options, count, SC_RAY_GRAIN);
    flight->uncounted = is_spread ? SIZE_MAX : 0;
    sc_run(&flight->workspace, count, SC_RAY_GRAIN, note_busy, flight);
    flight->is_noted = true;
    flight->uncounted = is_spread ? SIZE_MAX : flight->counts[0];
    memset(flight->counts, 0, sizeof flight->counts);
    flight->counting = true;
    sc_run(&flight->workspace, count, SC_RAY_GRAIN, fly_range, flight);
    flight->counting = false;
    flight->uncounted = SIZE_MAX;
    memcpy(flight->starts, flight->counts, sizeof flight->starts);
    const size_t needed = sc_job_offsets(flight->starts); /* exact if it is above the capacity */
    if (needed > flight->impacts->capacity) {
        sc_put_size(flight->total, 0, needed);
        return SEGCAST_NO_ROOM;
    }
    return fly_all(flight);
}

static bool needs_counting(const sc_flight *flight) {
    const size_t most = flight->max_legs * (flight->bullets.pierce_mask ? 2 : 1);
    return flight->impacts->capacity / most < flight->bullets.count ||
           sc_is_spread(flight->world.options, flight->bullets.count, SC_RAY_GRAIN);
}

segcast_status segcast_fly(const segcast_scene *scene, const segcast_bullets *bullets,
                           const segcast_flight *flight, const segcast_impacts *impacts,
                           size_t *count, const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_fly(scene, bullets, flight, impacts, count, options));
    sc_flight all = {.impacts = impacts, .uncounted = SIZE_MAX};
    SC_TRY(sc_world_of_scene(&all.world, scene, options));
    SC_TRY(check_bullets(bullets, flight));
    SC_TRY(impacts ? check_impacts(impacts) : SEGCAST_OK);
    options = all.world.options;
    if (options->max_legs > SEGCAST_MAX_LEGS || options->skip_start || options->skip_end) {
        return SEGCAST_BAD_OPTION;
    }
    all.world.with_motion = all.world.in_flight = all.world.skip_leaving = true;
    all.bullets = *bullets;
    all.columns = columns_of(bullets);
    all.after = *flight;
    all.total = sc_output_make(count, 0, sizeof *count);
    all.max_legs = options->max_legs ? options->max_legs : DEFAULT_LEGS;
    const bool counts = impacts && needs_counting(&all);
    const size_t notes = counts ? sc_minz(bullets->count / 2, MOST_NOTES) : 0;
    SC_TRY(sc_workspace_open(&all.workspace, options, notes * sizeof(sc_busy)));
    const segcast_status status = counts ? count_and_fly(&all) : fly_all(&all);
    sc_workspace_close(&all.workspace);
    return status;
}
