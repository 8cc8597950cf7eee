/* Advances the caller's bullets. One cast finds the busy ones, which meet something, and those fly
 * in batches.
 *
 * No bullet may move unless all contacts fit. If that is in doubt, or jobs must learn where their
 * contacts go, a first pass flies the busy ones and keeps their results in a journal. */
#include "query/cast/rays.h"
#include "query/fly/flier.h"

enum { DEFAULT_LEGS = 16, MOST_JOURNALLED = 1 << 17 };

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

static segcast_status fly_all(sc_flight *flight, size_t *total) {
    const size_t count = flight->bullets.count;
    const size_t first_bad = sc_run(&flight->workspace, count, SC_RAY_GRAIN, sc_fly_range, flight);
    const size_t needed = sc_job_offsets(flight->counts);
    const bool fits = flight->pass != SC_COUNTING || needed <= flight->impacts->capacity;
    if (fits && flight->pass == SC_COUNTING) {
        flight->pass = SC_REPLAYING;
        sc_run(&flight->workspace, count, SC_RAY_GRAIN, sc_fly_range, flight);
    }
    sc_put_size(sc_output_make(total, 0, sizeof *total), 0,
                needed); /* last: it may be the capacity */
    return fits ? sc_batch_status(flight->world.options, first_bad, SEGCAST_BAD_RAY)
                : SEGCAST_NO_ROOM;
}

/* Room for one impact of each bullet. */
static uint64_t journal_bytes(const sc_flight *flight) {
    const size_t rows = sc_minz(flight->bullets.count, MOST_JOURNALLED);
    return sizeof(uint32_t) * (sc_journal_words(&flight->bullet_fields, rows) +
                               sc_journal_words(&flight->impact_fields, rows));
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
    sc_flight all = {.impacts = impacts};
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
    sc_list_bullet_fields(&all.bullet_fields, flight);
    all.max_legs = options->max_legs ? options->max_legs : DEFAULT_LEGS;
    if (impacts) {
        sc_list_impact_fields(&all.impact_fields, impacts);
        all.pass = needs_counting(&all) ? SC_COUNTING : SC_ONLY_PASS;
    }
    SC_TRY(sc_workspace_open(&all.workspace, options,
                             all.pass == SC_COUNTING ? journal_bytes(&all) : 0));
    const segcast_status status = fly_all(&all, count);
    sc_workspace_close(&all.workspace);
    return status;
}
