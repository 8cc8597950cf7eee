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

void sc_notes_take(sc_notes *notes, sc_arena memory, size_t count) {
    notes->count = sc_minz(count, SC_MAX_NOTED);
    notes->busy = sc_take(&memory, (notes->count + 31) / 32 * sizeof *notes->busy);
    notes->starts = sc_take(&memory, (notes->count / SC_WAVE + 1) * sizeof *notes->starts);
    notes->capacity = sc_arena_left(memory) / sizeof *notes->contacts;
    notes->contacts = (void *)memory.next;
}

static void copy_firsts(const sc_wave *wave, const uint16_t *busy, size_t count,
                        sc_first_contact *to) {
    for (size_t i = 0; i < count; i++) {
        to[i] = (sc_first_contact){wave->t[busy[i]], wave->segment[busy[i]]};
    }
}

/* Each job has a share of the room, in proportion to its bullets. */
size_t sc_note_busy(const sc_flight *flight, sc_wave *wave, size_t first, size_t end) {
    const sc_notes *notes = &flight->notes;
    const size_t limit = end * notes->capacity / notes->count;
    size_t next = first * notes->capacity / notes->count, most = 0;
    for (; first < end; first += SC_WAVE) {
        const size_t count = sc_minz(SC_WAVE, end - first);
        uint16_t busy[SC_WAVE];
        const size_t found =
            sc_find_busy(&flight->world, wave, &flight->bullets, first, count, busy);
        memset(notes->busy + first / 32, 0, (count + 31) / 32 * sizeof *notes->busy);
        notes->starts[first / SC_WAVE] = next + found <= limit ? (uint32_t)next : SEGCAST_NONE;
        if (next + found <= limit) {
            copy_firsts(wave, busy, found, notes->contacts + next);
            next += found;
        }
        for (size_t i = 0; i < found; i++) {
            notes->busy[(first + busy[i]) / 32] |= 1U << busy[i] % 32;
            most += most_impacts(flight, first + busy[i]);
        }
    }
    return most;
}

static void put_bullet(const segcast_flight *after, size_t index, const sc_bullet *bullet) {
    sc_put_float(SC_OUTPUT(after, x), index, bullet->leg.path.ax);
    sc_put_float(SC_OUTPUT(after, y), index, bullet->leg.path.ay);
    sc_put_float(SC_OUTPUT(after, dx), index, bullet->dx);
    sc_put_float(SC_OUTPUT(after, dy), index, bullet->dy);
    sc_put_u32(SC_OUTPUT(after, bounces_left), index, bullet->bounces_left);
    sc_put_u32(SC_OUTPUT(after, bounces), index, bullet->bounces);
    sc_put_u32(SC_OUTPUT(after, flags), index, bullet->flags);
    sc_put_u32(SC_OUTPUT(after, pierces_left), index, bullet->pierces_left);
    sc_put_u32(SC_OUTPUT(after, ignore2), index, bullet->next_ignore2);
    sc_put_float(SC_OUTPUT(after, z), index, bullet->leg.rise.az);
    sc_put_float(SC_OUTPUT(after, dz), index, bullet->dz);
}

static void put_impact(const segcast_impacts *out, size_t at, uint32_t bullet,
                       const sc_impact *impact) {
    const segcast_hits *hits = &out->hits;
    sc_put_u32(SC_OUTPUT(out, bullet), at, bullet);
    sc_put_float(SC_OUTPUT(hits, t), at, impact->t);
    sc_put_u32(SC_OUTPUT(hits, segment), at, sc_plain_number(impact->contact));
    sc_put_u32(SC_OUTPUT(hits, id), at, impact->id);
    sc_put_surface(hits, at, impact->surface);
    sc_put_float(SC_OUTPUT(hits, z), at, impact->elevation.z);
    sc_put_float(SC_OUTPUT(hits, nz), at, impact->elevation.nz);
    sc_put_float(SC_OUTPUT(hits, safe_x), at, impact->safe_x);
    sc_put_float(SC_OUTPUT(hits, safe_y), at, impact->safe_y);
    sc_put_float(SC_OUTPUT(hits, safe_z), at, impact->safe_z);
    sc_put(SC_OUTPUT(hits, entering), at, &impact->entering, sizeof impact->entering);
    sc_put_float(SC_OUTPUT(out, dx), at, impact->dx);
    sc_put_float(SC_OUTPUT(out, dy), at, impact->dy);
    sc_put_float(SC_OUTPUT(out, dz), at, impact->dz);
}

/* The copies cannot alias what is written, so their strides are worked out once. */
static SC_NOINLINE void write_batch(sc_flier *job, const uint32_t *index) {
    const sc_batch *batch = &job->batch;
    const segcast_flight after = job->flight->after;
    size_t next[SC_BATCH];
    for (size_t i = 0; i < batch->count; i++) {
        next[i] = job->next;
        job->next += batch->bullets[i].impacts;
    }
    for (size_t i = 0; !job->flight->counting && i < batch->count; i++) {
        put_bullet(&after, index[i], &batch->bullets[i]);
    }
    if (batch->keeps_impacts) {
        const segcast_impacts out = *job->flight->impacts;
        for (const sc_impact *each = batch->impacts; each < batch->impacts + batch->impact_count;
             each++) {
            put_impact(&out, next[each->bullet]++, index[each->bullet], each);
        }
    }
}

static SC_NOINLINE void read_batch(sc_flier *job, const uint32_t *index, size_t count) {
    const sc_bullet_columns columns = job->flight->columns;
    sc_batch *batch = &job->batch;
    batch->count = count;
    for (size_t i = 0; i < count; i++) {
        sc_read_bullet(&columns, index[i], &batch->bullets[i]);
        if (batch->bullets[i].flags == SEGCAST_BULLET_INVALID) {
            job->first_bad = sc_minz(job->first_bad, index[i]);
        }
    }
}

/* Flies waiting bullets until fewer than `least` are left. Bullets that report too much for one
 * batch are read again, and flown half as many at a time. */
static void fly_waiting(sc_flier *job, size_t least) {
    sc_flight *flight = job->flight;
    size_t done = 0;
    for (size_t most = SC_BATCH; job->waiting - done >= least;) {
        const size_t count = sc_minz(most, job->waiting - done);
        read_batch(job, job->index + done, count);
        if (!sc_fly_batch(&job->batch, job->firsts + done)) {
            most = count / 2;
            continue;
        }
        write_batch(job, job->index + done);
        for (size_t i = 0; flight->uncounted != SIZE_MAX && i < count; i++) {
            flight->uncounted -= most_impacts(flight, job->index[done + i]);
        }
        done += count;
    }
    job->waiting -= done;
    memmove(job->index, job->index + done, job->waiting * sizeof *job->index);
    memmove(job->firsts, job->firsts + done, job->waiting * sizeof *job->firsts);
}

static size_t list_bits(const uint32_t *words, size_t count, uint16_t *places) {
    size_t found = 0;
    for (size_t word = 0; word * 32 < count; word++) {
        for (uint32_t bits = words[word]; bits != 0; bits &= bits - 1) {
            places[found++] = (uint16_t)(word * 32 + sc_lowest_bit(bits));
        }
    }
    return found;
}

/* Moves the clear ones among a wave's worth of bullets, and adds the others to those that wait. */
static SC_NOINLINE void queue_busy(sc_flier *job, size_t first, size_t count) {
    const sc_flight *flight = job->flight;
    const sc_notes *notes = &flight->notes;
    sc_first_contact *firsts = job->firsts + job->waiting;
    uint16_t busy[SC_WAVE];
    size_t found;
    if (first < notes->count) {
        const uint32_t start = notes->starts[first / SC_WAVE];
        found = list_bits(notes->busy + first / 32, count, busy);
        for (size_t i = 0; i < found; i++) {
            firsts[i] = start != SEGCAST_NONE ? notes->contacts[start + i]
                                              : (sc_first_contact){1, SEGCAST_NONE};
        }
    } else {
        found = sc_find_busy(&flight->world, job->batch.wave, &flight->bullets, first, count, busy);
        copy_firsts(job->batch.wave, busy, found, firsts);
    }
    for (size_t i = 0; i < found; i++) {
        job->index[job->waiting++] = (uint32_t)(first + busy[i]);
    }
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
