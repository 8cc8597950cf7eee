/* Advances a batch of bullets. One cast finds the few that meet something, and volleys fly those.
 *
 * No bullet may move unless all contacts fit. While that is in doubt, those few are rehearsed
 * without writing anything, until even the most that the rest could report would fit. Jobs rehearse
 * them all, to learn where their contacts go. */
#include "bullets/batch.h"
#include "bullets/clear.h"
#include "query/rays.h"

enum { DEFAULT_LEGS = 16, NOTED = 1 << 16 };

typedef struct query {
    sc_world world;
    segcast_bullets bullets;
    segcast_flight flight;
    const segcast_impacts *impacts;
    size_t max_legs;
    bool rehearsing;
    size_t noted;               /* bullets that have a bit in `busy` */
    size_t unrehearsed;         /* of the bullets that meet something; SIZE_MAX if unknown */
    size_t starts[SC_MAX_JOBS]; /* where each job's contacts go */
    size_t counts[SC_MAX_JOBS]; /* what each job of the last run found */
    uint8_t busy[NOTED / 8];
} query;

typedef struct flier {
    sc_wave *wave;
    query *q;
    size_t next; /* where the next contact goes */
    size_t first_bad;
    size_t waiting; /* busy bullets, for the next volley */
    uint32_t index[SC_VOLLEY];
    sc_volley volley;
} flier;

static void put_bullet(const segcast_flight *flight, size_t index, const sc_bullet *bullet) {
    sc_put_float(SC_OUTPUT(flight, x), index, bullet->leg.path.ax);
    sc_put_float(SC_OUTPUT(flight, y), index, bullet->leg.path.ay);
    sc_put_float(SC_OUTPUT(flight, dx), index, bullet->dx);
    sc_put_float(SC_OUTPUT(flight, dy), index, bullet->dy);
    sc_put_u32(SC_OUTPUT(flight, bounces_left), index, bullet->bounces_left);
    sc_put_u32(SC_OUTPUT(flight, bounces), index, bullet->bounces);
    sc_put_u32(SC_OUTPUT(flight, flags), index, bullet->flags);
}

static void put_impact(const query *q, size_t at, size_t bullet, const sc_impact *impact) {
    const segcast_impacts *out = q->impacts;
    sc_put_u32(SC_OUTPUT(out, bullet), at, (uint32_t)bullet);
    sc_put_hit(&out->hits, at, impact->t, impact->segment, sc_world_id(&q->world, impact->segment),
               impact->surface);
    sc_put_float(SC_OUTPUT(&out->hits, safe_x), at, impact->safe_x);
    sc_put_float(SC_OUTPUT(&out->hits, safe_y), at, impact->safe_y);
    sc_put_float(SC_OUTPUT(out, dx), at, impact->dx);
    sc_put_float(SC_OUTPUT(out, dy), at, impact->dy);
}

static void write_volley(flier *job, const uint32_t *index) {
    const query *q = job->q;
    const sc_volley *volley = &job->volley;
    size_t next[SC_VOLLEY];
    for (size_t i = 0; i < volley->count; i++) {
        next[i] = job->next;
        job->next += volley->reported[i];
        if (!q->rehearsing) {
            put_bullet(&q->flight, index[i], &volley->bullets[i]);
        }
    }
    for (size_t i = 0; i < volley->impact_count; i++) {
        put_impact(q, next[volley->owner[i]]++, index[volley->owner[i]], &volley->impacts[i]);
    }
}

/* Bullets that report too much for one volley are read again and flown in two. */
static void fire(flier *job, const uint32_t *index, size_t count) {
    const query *q = job->q;
    sc_volley *volley = &job->volley;
    volley->count = count;
    for (size_t i = 0; i < count; i++) {
        volley->bullets[i] = sc_read_bullet(&q->bullets, index[i]);
        if (volley->bullets[i].flags == SEGCAST_BULLET_INVALID) {
            job->first_bad = sc_minz(job->first_bad, index[i]);
        }
    }
    if (sc_fly_volley(&q->world, job->wave, volley, q->max_legs, q->impacts && !q->rehearsing)) {
        write_volley(job, index);
    } else {
        fire(job, index, count / 2);
        fire(job, index + count / 2, count - count / 2);
    }
}

static void fire_waiting(flier *job) {
    fire(job, job->index, job->waiting);
    if (job->q->unrehearsed != SIZE_MAX) {
        job->q->unrehearsed -= job->waiting;
    }
    job->waiting = 0;
}

static size_t note_busy(void *work, size_t job, size_t first, size_t end, sc_arena memory) {
    query *q = work;
    sc_wave *wave = sc_wave_take(&memory, SC_WAVE);
    for (; first < end; first += SC_WAVE) {
        q->counts[job] += sc_find_busy(&q->world, wave, &q->bullets, first,
                                       sc_minz(SC_WAVE, end - first), q->busy + first / 8);
    }
    return SIZE_MAX;
}

SC_DEFINE_TASK(note_busy_task, note_busy, SC_WAVE_BYTES(SC_WAVE));

static void fly_some(flier *job, size_t first, size_t count, const uint8_t *busy) {
    const query *q = job->q;
    if (!q->rehearsing) {
        sc_move_clear(&q->bullets, &q->flight, first, count, busy);
    }
    for (size_t byte = 0; byte * 8 < count; byte++) {
        for (uint32_t bits = busy[byte]; bits != 0; bits &= bits - 1) {
            job->index[job->waiting++] = (uint32_t)(first + byte * 8 + sc_lowest_bit(bits));
            if (job->waiting == SC_VOLLEY) {
                fire_waiting(job);
            }
        }
    }
}

static bool surely_fits(const query *q, size_t reported) {
    size_t capacity = q->impacts->capacity;
    return reported <= capacity && q->unrehearsed <= (capacity - reported) / q->max_legs &&
           q->unrehearsed != SIZE_MAX;
}

static size_t answer(void *work, size_t number, size_t first, size_t end, sc_arena memory) {
    query *q = work;
    flier *job = SC_TAKE(&memory, flier);
    job->wave = sc_wave_take(&memory, SC_WAVE);
    job->q = q;
    job->next = q->starts[number];
    job->first_bad = SIZE_MAX;
    job->waiting = 0;
    for (; first < end && !(q->rehearsing && surely_fits(q, job->next)); first += SC_WAVE) {
        size_t count = sc_minz(SC_WAVE, end - first);
        uint8_t unnoted[SC_WAVE / 8];
        if (first >= q->noted) {
            sc_find_busy(&q->world, job->wave, &q->bullets, first, count, unnoted);
        }
        fly_some(job, first, count, first < q->noted ? q->busy + first / 8 : unnoted);
    }
    fire_waiting(job);
    q->counts[number] = job->next - q->starts[number];
    return job->first_bad;
}

SC_DEFINE_TASK(answer_task, answer, SC_ROOM(sizeof(flier)) + SC_WAVE_BYTES(SC_WAVE));

/* Returns a number of contacts that is exact if it is above the capacity. Sets where
 * each job's contacts start. */
static size_t rehearse(query *q) {
    const segcast_query_options *options = q->world.options;
    size_t count = q->bullets.count;
    q->noted = sc_minz(count, NOTED);
    sc_run(options, q->noted, SC_RAY_GRAIN, &note_busy_task, q);
    if (q->noted == count && !sc_is_spread(options, count, SC_RAY_GRAIN)) {
        q->unrehearsed = q->counts[0];
    }
    memset(q->counts, 0, sizeof q->counts);
    q->rehearsing = true;
    sc_run(options, count, SC_RAY_GRAIN, &answer_task, q);
    q->rehearsing = false;
    q->unrehearsed = SIZE_MAX;
    memcpy(q->starts, q->counts, sizeof q->starts);
    return sc_job_offsets(q->starts);
}

static segcast_status check_bullets(const segcast_bullets *bullets, const segcast_flight *flight) {
    if (!bullets || !flight) {
        return SEGCAST_NULL_ARGUMENT;
    }
    SC_TRY(bullets->stride.reserved ? SEGCAST_RESERVED_NOT_ZERO : SC_CHECK_RESERVED(bullets));
    SC_TRY(flight->stride.reserved ? SEGCAST_RESERVED_NOT_ZERO : SC_CHECK_RESERVED(flight));
    if (bullets->count > SEGCAST_MAX_BATCH) {
        return SEGCAST_TOO_MANY;
    }
    if (bullets->count > 0 && !(bullets->x && bullets->y && bullets->dx && bullets->dy)) {
        return SEGCAST_MISSING_COLUMN;
    }
    bool bad = SC_BAD_STRIDE(flight, x) || SC_BAD_STRIDE(flight, y) || SC_BAD_STRIDE(flight, dx) ||
               SC_BAD_STRIDE(flight, dy) || SC_BAD_STRIDE(flight, bounces_left) ||
               SC_BAD_STRIDE(flight, bounces) || SC_BAD_STRIDE(flight, flags);
    return bad ? SEGCAST_BAD_STRIDE : SEGCAST_OK;
}

static segcast_status check_impacts(const segcast_impacts *impacts) {
    SC_TRY(impacts->stride.reserved ? SEGCAST_RESERVED_NOT_ZERO : SC_CHECK_RESERVED(impacts));
    SC_TRY(sc_check_hits(&impacts->hits));
    bool bad =
        SC_BAD_STRIDE(impacts, bullet) || SC_BAD_STRIDE(impacts, dx) || SC_BAD_STRIDE(impacts, dy);
    return bad ? SEGCAST_BAD_STRIDE : SEGCAST_OK;
}

static bool needs_rehearsal(const query *q) {
    return q->impacts->capacity / q->max_legs < q->bullets.count ||
           sc_is_spread(q->world.options, q->bullets.count, SC_RAY_GRAIN);
}

segcast_status segcast_fly(const segcast_scene *scene, const segcast_bullets *bullets,
                           const segcast_flight *flight, const segcast_impacts *impacts,
                           size_t *count, const segcast_query_options *options) {
    query q;
    SC_TRY(sc_world_of_scene(&q.world, scene, options));
    SC_TRY(check_bullets(bullets, flight));
    SC_TRY(impacts ? check_impacts(impacts) : SEGCAST_OK);
    options = q.world.options;
    if (options->max_legs > SEGCAST_MAX_LEGS || options->skip_start || options->skip_end) {
        return SEGCAST_BAD_OPTION;
    }
    q.bullets = *bullets;
    q.flight = *flight;
    q.impacts = impacts;
    q.max_legs = options->max_legs ? options->max_legs : DEFAULT_LEGS;
    q.rehearsing = false;
    q.noted = 0;
    q.unrehearsed = SIZE_MAX;
    memset(q.starts, 0, sizeof q.starts);
    memset(q.counts, 0, sizeof q.counts);
    sc_output total = sc_output_make(count, 0, sizeof *count);
    if (impacts && needs_rehearsal(&q)) {
        size_t needed = rehearse(&q);
        if (needed > impacts->capacity) {
            sc_put_size(total, 0, needed);
            return SEGCAST_NO_ROOM;
        }
    }
    size_t first_bad = sc_run(options, bullets->count, SC_RAY_GRAIN, &answer_task, &q);
    sc_put_size(total, 0, sc_job_offsets(q.counts));
    return sc_ray_status(options, first_bad);
}
