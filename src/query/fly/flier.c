#include "query/fly/flier.h"

#include "query/cast/rays.h"
#include "query/fly/clear.h"

static size_t most_impacts(const sc_flight *flight, size_t index) {
    const sc_bullet_columns *from = &flight->columns;
    size_t most = sc_minz(sc_get_u32(from->bounces_left, index), flight->max_legs - 1) + 1;
    if (sc_get_u32(from->pierce_mask, index) != 0) {
        most += sc_minz(sc_get_u32(from->pierces_left, index), flight->max_legs);
    }
    return most;
}

/* Where a job's notes start. Its share is in proportion to its bullets, and has room for the last
 * note, which has no segment and names the first bullet that the others do not cover. */
static sc_busy *notes_of(const sc_flight *flight, size_t job, size_t first) {
    const sc_arena shared = flight->workspace.shared;
    const uint64_t room =
        sc_minz(sc_arena_left(shared) / sizeof(sc_busy), UINT32_MAX) - SC_MAX_JOBS;
    sc_busy *notes = (void *)shared.next;
    return notes + job + (size_t)(first * room / flight->bullets.count);
}

size_t sc_note_busy(const sc_flight *flight, size_t job, size_t first, size_t end,
                    sc_arena memory) {
    sc_busy *busy = SC_TAKE(&memory, sc_flier)->queue, *next = notes_of(flight, job, first);
    const sc_busy *last = notes_of(flight, job, end);
    sc_wave *wave = sc_wave_take(&memory, SC_WAVE);
    size_t noted = first, most = 0;
    while (first < end && (noted == first || flight->uncounted != SIZE_MAX)) {
        const size_t count = sc_minz(SC_WAVE, end - first);
        const size_t found =
            sc_find_busy(&flight->world, wave, &flight->bullets, first, count, busy);
        if (noted == first && found <= (size_t)(last - next)) {
            memcpy(next, busy, found * sizeof *busy);
            next += found;
            noted += count;
        }
        for (size_t i = 0; i < found; i++) {
            most += most_impacts(flight, busy[i].index);
        }
        first += count;
    }
    *next = (sc_busy){(uint32_t)noted, 1, SEGCAST_NONE};
    return most;
}

/* Structs in an array, and the elements of the caller's columns to which they go. */
typedef struct rows {
    size_t count, pitch, first;
    const uint32_t *places; /* from `first` */
} rows;

/* `field` is that of the first struct. */
static SC_NOINLINE void put_words(const rows *source, const void *field, sc_output to) {
    const rows all = *source; /* A copy, which the stores below cannot alias. */
    for (size_t i = 0; to.base && i < all.count; i++) {
        sc_put(to, all.first + all.places[i], (const unsigned char *)field + i * all.pitch,
               sizeof(uint32_t));
    }
}

static void write_bullets(sc_flier *job, const sc_busy *busy) {
    const segcast_flight *after = &job->flight->after;
    const sc_bullet *first = job->batch.bullets;
    const rows all = {job->batch.count, sizeof *first, 0, job->places};
    for (size_t i = 0; i < all.count; i++) {
        job->places[i] = busy[i].index;
    }
    put_words(&all, &first->leg.path.ax, SC_OUTPUT(after, x));
    put_words(&all, &first->leg.path.ay, SC_OUTPUT(after, y));
    put_words(&all, &first->leg.rise.az, SC_OUTPUT(after, z));
    put_words(&all, &first->dx, SC_OUTPUT(after, dx));
    put_words(&all, &first->dy, SC_OUTPUT(after, dy));
    put_words(&all, &first->dz, SC_OUTPUT(after, dz));
    put_words(&all, &first->bounces_left, SC_OUTPUT(after, bounces_left));
    put_words(&all, &first->bounces, SC_OUTPUT(after, bounces));
    put_words(&all, &first->flags, SC_OUTPUT(after, flags));
    put_words(&all, &first->pierces_left, SC_OUTPUT(after, pierces_left));
    put_words(&all, &first->next_ignore2, SC_OUTPUT(after, ignore2));
}

/* A batch has them leg by leg, and the caller bullet by bullet. */
static void write_impacts(sc_flier *job, const sc_busy *busy) {
    const segcast_impacts *out = job->flight->impacts;
    const segcast_hits *hits = &out->hits;
    const sc_impact *first = job->batch.impacts;
    const rows all = {job->batch.impact_count, sizeof *first, job->next, job->places};
    uint32_t next[SC_BATCH], total = 0;
    for (size_t i = 0; i < job->batch.count; i++) {
        next[i] = total;
        total += job->batch.bullets[i].impacts;
    }
    const sc_output bullets = SC_OUTPUT(out, bullet), segments = SC_OUTPUT(hits, segment),
                    entering = SC_OUTPUT(hits, entering);
    for (size_t i = 0; i < all.count; i++) {
        const size_t at = all.first + (job->places[i] = next[first[i].bullet]++);
        sc_put_u32(bullets, at, busy[first[i].bullet].index);
        sc_put_u32(segments, at, sc_plain_number(first[i].contact));
        sc_put(entering, at, &first[i].entering, sizeof first->entering);
    }
    put_words(&all, &first->t, SC_OUTPUT(hits, t));
    put_words(&all, &first->id, SC_OUTPUT(hits, id));
    put_words(&all, &first->surface.x, SC_OUTPUT(hits, x));
    put_words(&all, &first->surface.y, SC_OUTPUT(hits, y));
    put_words(&all, &first->surface.nx, SC_OUTPUT(hits, nx));
    put_words(&all, &first->surface.ny, SC_OUTPUT(hits, ny));
    put_words(&all, &first->elevation.z, SC_OUTPUT(hits, z));
    put_words(&all, &first->elevation.nz, SC_OUTPUT(hits, nz));
    put_words(&all, &first->safe_x, SC_OUTPUT(hits, safe_x));
    put_words(&all, &first->safe_y, SC_OUTPUT(hits, safe_y));
    put_words(&all, &first->safe_z, SC_OUTPUT(hits, safe_z));
    put_words(&all, &first->dx, SC_OUTPUT(out, dx));
    put_words(&all, &first->dy, SC_OUTPUT(out, dy));
    put_words(&all, &first->dz, SC_OUTPUT(out, dz));
}

static SC_NOINLINE void read_batch(sc_flier *job, const sc_busy *busy, size_t count) {
    const sc_bullet_columns columns = job->flight->columns;
    sc_batch *batch = &job->batch;
    batch->count = count;
    for (size_t i = 0; i < count; i++) {
        sc_read_bullet(&columns, busy[i].index, &batch->bullets[i]);
        if (batch->bullets[i].flags == SEGCAST_BULLET_INVALID) {
            job->first_bad = sc_minz(job->first_bad, busy[i].index);
        }
    }
}

static void finish_batch(sc_flier *job, const sc_busy *busy) {
    sc_flight *flight = job->flight;
    if (!flight->counting) {
        write_bullets(job, busy);
    }
    if (job->batch.keeps_impacts) {
        write_impacts(job, busy);
    }
    for (size_t i = 0; i < job->batch.count; i++) {
        job->next += job->batch.bullets[i].impacts;
        if (flight->uncounted != SIZE_MAX) {
            flight->uncounted -= most_impacts(flight, busy[i].index);
        }
    }
}

/* Flies waiting bullets until fewer than `least` are left. Bullets that report too much for one
 * batch are read again, and flown half as many at a time. */
static void fly_waiting(sc_flier *job, size_t least) {
    const sc_busy *busy = job->queue;
    for (size_t most = SC_BATCH; job->waiting >= least;) {
        const size_t count = sc_minz(most, job->waiting);
        read_batch(job, busy, count);
        if (sc_fly_batch(&job->batch, busy)) {
            finish_batch(job, busy);
            busy += count;
            job->waiting -= count;
        } else {
            most = count / 2;
        }
    }
    memmove(job->queue, busy, job->waiting * sizeof *busy);
}

/* Moves the clear ones among a wave's worth of bullets, and adds the others to those that wait. */
static SC_NOINLINE void queue_busy(sc_flier *job, size_t first, size_t count) {
    const sc_flight *flight = job->flight;
    const sc_busy *note = job->note;
    sc_busy *busy = job->queue + job->waiting;
    size_t found = 0;
    if (note && (note->segment != SEGCAST_NONE || note->index > first)) {
        for (; note->index < first + count; note++) {
            busy[found++] = *note;
        }
        job->note = note;
    } else {
        found = sc_find_busy(&flight->world, job->batch.wave, &flight->bullets, first, count, busy);
    }
    job->waiting += found;
    if (!flight->counting) {
        sc_move_clear(&flight->bullets, &flight->after, first, count, busy, found);
    }
}

static bool surely_fits(const sc_flight *flight, size_t counted) {
    return flight->impacts && flight->uncounted != SIZE_MAX &&
           counted + flight->uncounted <= flight->impacts->capacity;
}

size_t sc_fly_range(sc_flight *flight, size_t job, size_t first, size_t end, sc_arena memory) {
    sc_flier *flier = SC_TAKE(&memory, sc_flier);
    sc_batch *batch = &flier->batch;
    flier->flight = flight;
    flier->next = flight->starts[job];
    flier->first_bad = SIZE_MAX;
    flier->waiting = 0;
    flier->note = flight->is_noted ? notes_of(flight, job, first) : NULL;
    batch->world = &flight->world;
    batch->wave = sc_wave_take(&memory, SC_WAVE);
    batch->max_legs = flight->max_legs;
    batch->keeps_impacts = flight->impacts && !flight->counting;
    batch->wants_safe_points = batch->keeps_impacts && sc_wants_safe_point(&flight->impacts->hits);
    batch->wants_entering = batch->keeps_impacts && flight->impacts->hits.entering;
    for (; first < end && !surely_fits(flight, flier->next); first += SC_WAVE) {
        queue_busy(flier, first, sc_minz(SC_WAVE, end - first));
        fly_waiting(flier, first + SC_WAVE < end ? SC_BATCH : 1);
    }
    flight->counts[job] = flier->next - flight->starts[job];
    return flier->first_bad;
}
