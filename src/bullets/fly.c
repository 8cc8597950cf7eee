/* Advances a batch of bullets. One cast finds the few that meet something, and volleys fly those.
 *
 * No bullet may move unless all contacts fit. So if that is in doubt, or if jobs need to know where
 * their contacts go, the frame is first rehearsed without writing anything. The rehearsal notes
 * which bullets were clear, and only the others are flown again. */
#include "bullets/volley.h"
#include "query/rays.h"

enum { DEFAULT_LEGS = 16, NOTED = 1 << 16 };

typedef struct query {
    sc_world world;
    segcast_bullets bullets;
    segcast_flight flight;
    const segcast_impacts *impacts;
    size_t max_legs;
    bool rehearsing, rehearsed;
    size_t next[SC_MAX_JOBS]; /* each job's next contact */
    uint8_t meets[NOTED / 8]; /* from the rehearsal, for the first bullets */
} query;

typedef struct flier {
    query *q;
    size_t next;
    sc_wave wave;
    sc_volley volley;
} flier;

SC_INLINE void put_bullet(const segcast_flight *flight, size_t index, const sc_bullet *bullet) {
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

static bool keeps_impacts(const query *q) {
    return q->impacts && !q->rehearsing;
}

static void fire(flier *job) {
    const query *q = job->q;
    sc_volley *volley = &job->volley;
    sc_fly_volley(&q->world, &job->wave, volley, q->max_legs, keeps_impacts(q));
    for (size_t i = 0; i < volley->count; i++) {
        for (size_t k = 0; keeps_impacts(q) && k < volley->impact_count[i]; k++) {
            put_impact(q, job->next + k, volley->index[i], &volley->impacts[i * q->max_legs + k]);
        }
        job->next += volley->impact_count[i];
        if (!q->rehearsing) {
            put_bullet(&q->flight, volley->index[i], &volley->bullets[i]);
        }
    }
    volley->count = 0;
}

/* Sets the bit of each bullet whose first leg meets something. */
static void find_meetings(flier *job, size_t first, size_t count, uint8_t *meets) {
    sc_wave *wave = &job->wave;
    sc_wave_reset(wave, SC_ANY);
    for (size_t i = 0; i < count; i++) {
        sc_bullet bullet = sc_read_bullet(&job->q->bullets, first + i);
        sc_wave_push_checked(wave, bullet.leg);
    }
    job->q->world.kernels->cast(&job->q->world, wave);
    memset(meets, 0, (count + 7) / 8);
    for (size_t i = 0; i < count; i++) {
        meets[i / 8] = (uint8_t)(meets[i / 8] | (wave->segment[i] != SEGCAST_NONE) << i % 8);
    }
}

static size_t fly_some(flier *job, size_t first, size_t count, const uint8_t *meets) {
    const query *q = job->q;
    sc_volley *volley = &job->volley;
    size_t most =
        keeps_impacts(q) ? sc_minz(SC_VOLLEY_IMPACTS / q->max_legs, SC_VOLLEY) : SC_VOLLEY;
    size_t first_bad = SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        bool meeting = meets[i / 8] >> i % 8 & 1;
        if (q->rehearsing && !meeting) {
            continue;
        }
        sc_bullet bullet = sc_read_bullet(&q->bullets, first + i);
        if (bullet.flags == SEGCAST_BULLET_INVALID) {
            first_bad = sc_minz(first_bad, first + i);
        } else if (meeting) {
            volley->index[volley->count] = first + i;
            volley->bullets[volley->count] = bullet;
            if (++volley->count == most) {
                fire(job);
            }
            continue;
        } else {
            sc_bullet_arrive(&bullet);
        }
        if (!q->rehearsing) {
            put_bullet(&q->flight, first + i, &bullet);
        }
    }
    return first_bad;
}

static size_t answer(void *work, size_t number, size_t first, size_t end) {
    query *q = work;
    flier job;
    job.q = q;
    job.next = q->next[number];
    job.volley.count = 0;
    size_t first_bad = SIZE_MAX;
    for (; first < end; first += SC_WAVE) {
        size_t count = sc_minz(SC_WAVE, end - first);
        uint8_t unnoted[SC_WAVE / 8];
        uint8_t *meets = first < NOTED ? q->meets + first / 8 : unnoted;
        if (!q->rehearsed || first >= NOTED) {
            find_meetings(&job, first, count, meets);
        }
        first_bad = sc_minz(first_bad, fly_some(&job, first, count, meets));
    }
    fire(&job);
    q->next[number] = job.next;
    return first_bad;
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
    return q->impacts && (q->impacts->capacity / q->max_legs < q->bullets.count ||
                          sc_is_spread(q->world.options, q->bullets.count, SC_RAY_GRAIN));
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
    q.rehearsing = needs_rehearsal(&q);
    q.rehearsed = false;
    memset(q.next, 0, sizeof q.next);

    size_t first_bad = sc_run(options, bullets->count, SC_RAY_GRAIN, answer, &q);
    size_t total = sc_job_offsets(q.next);
    sc_put_size(sc_output_make(count, 0, sizeof *count), 0, total);
    if (impacts && q.rehearsing) {
        if (total > impacts->capacity) {
            return SEGCAST_NO_ROOM;
        }
        q.rehearsing = false;
        q.rehearsed = true;
        first_bad = sc_run(options, bullets->count, SC_RAY_GRAIN, answer, &q);
    }
    return sc_ray_status(options, first_bad);
}
