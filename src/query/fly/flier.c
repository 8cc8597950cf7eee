#include "query/fly/flier.h"

#include "query/cast/rays.h"
#include "query/fly/clear.h"

/* A job's state. */
typedef struct flier {
    const sc_flight *flight;
    size_t next; /* where the next contact goes */
    size_t first_bad;
    uint32_t *journal, *unused, *journal_end;
    size_t waiting;
    sc_busy queue[SC_BATCH + SC_WAVE]; /* the bullets that wait for a batch */
    sc_batch batch;
} flier;

/* A job's journal has a share of the shared memory, in proportion to its bullets. It starts with
 * the number of its entries. Each is the bullet after the last that it covers, and then the rows of
 * the busy bullets and of their impacts. */
static uint32_t *journal_of(const sc_flight *flight, size_t job, size_t first) {
    const sc_arena shared = flight->workspace.shared;
    const uint64_t room =
        sc_minz(sc_arena_left(shared) / sizeof(uint32_t), UINT32_MAX) - SC_MAX_JOBS;
    uint32_t *words = (void *)shared.next;
    return words + job + (size_t)(first * room / flight->bullets.count);
}

/* Returns the first bullet that the journal does not cover. */
static size_t replay(flier *job, const uint32_t *journal, size_t first) {
    const sc_flight *flight = job->flight;
    for (uint32_t entries = *journal++; entries > 0; entries--) {
        const size_t end = *journal++;
        for (size_t count; first < end; first += count) {
            count = sc_minz(SC_WAVE, end - first);
            sc_move_clear(&flight->bullets, &flight->after, first, count, NULL, 0);
        }
        journal = sc_replay_rows(&flight->bullet_fields, journal, &(size_t){0});
        journal = sc_replay_rows(&flight->impact_fields, journal, &job->next);
    }
    return first;
}

/* Once an entry does not fit, the job only counts. */
static void save(flier *job, size_t end, sc_structs bullets, sc_structs impacts) {
    const sc_flight *flight = job->flight;
    const uint64_t words = 1 + sc_journal_words(&flight->bullet_fields, bullets.count) +
                           sc_journal_words(&flight->impact_fields, impacts.count);
    job->batch.keeps_impacts = words <= (size_t)(job->journal_end - job->unused);
    if (job->batch.keeps_impacts) {
        ++*job->journal;
        *job->unused++ = (uint32_t)end;
        job->unused = sc_save_rows(&flight->bullet_fields, bullets, job->unused);
        job->unused = sc_save_rows(&flight->impact_fields, impacts, job->unused);
    }
}

/* A batch has its impacts leg by leg, and the caller bullet by bullet. Inlined, its arrays would
 * be on the stack under every flight. */
static SC_NOINLINE void finish_batch(flier *job) {
    const sc_flight *flight = job->flight;
    const sc_batch *batch = &job->batch;
    uint32_t indexes[SC_BATCH], next[SC_BATCH], total = 0, *places = batch->wave->work;
    for (size_t i = 0; i < batch->count; i++) {
        indexes[i] = batch->bullets[i].index;
        next[i] = total;
        total += batch->bullets[i].impacts;
    }
    for (size_t i = 0; batch->keeps_impacts && i < batch->impact_count; i++) {
        places[i] = next[batch->impacts[i].bullet]++;
    }
    const sc_structs bullets = {batch->bullets, batch->count, sizeof(sc_bullet), indexes};
    const sc_structs impacts = {batch->impacts, batch->impact_count, sizeof(sc_impact), places};
    if (flight->pass != SC_COUNTING) {
        sc_write_rows(&flight->bullet_fields, bullets, 0);
        sc_write_rows(&flight->impact_fields, impacts, job->next);
    } else if (batch->keeps_impacts) {
        save(job, batch->bullets[batch->count - 1].index + 1, bullets, impacts);
    }
    job->next += total;
}

static SC_NOINLINE void read_batch(flier *job, const sc_busy *busy, size_t count) {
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

/* Flies waiting bullets until fewer than `least` are left. Bullets that report too much for one
 * batch are read again, and flown half as many at a time. */
static void fly_waiting(flier *job, size_t least) {
    const sc_busy *busy = job->queue;
    for (size_t most = SC_BATCH; job->waiting >= least;) {
        const size_t count = sc_minz(most, job->waiting);
        read_batch(job, busy, count);
        if (sc_fly_batch(&job->batch, busy)) {
            finish_batch(job);
            busy += count;
            job->waiting -= count;
        } else {
            most = count / 2;
        }
    }
    memmove(job->queue, busy, job->waiting * sizeof *busy);
}

/* Moves the clear ones among a wave's worth of bullets, and adds the others to those that wait. */
static void queue_busy(flier *job, size_t first, size_t count) {
    const sc_flight *flight = job->flight;
    sc_busy *busy = job->queue + job->waiting;
    const size_t found =
        sc_find_busy(&flight->world, job->batch.wave, &flight->bullets, first, count, busy);
    job->waiting += found;
    if (flight->pass != SC_COUNTING) {
        sc_move_clear(&flight->bullets, &flight->after, first, count, busy, found);
    }
}

size_t sc_fly_range(void *work, size_t job, size_t first, size_t end, sc_arena memory) {
    sc_flight *flight = work;
    flier *own = SC_TAKE(&memory, flier);
    sc_batch *batch = &own->batch;
    const size_t start = flight->pass == SC_REPLAYING ? flight->counts[job] : 0;
    own->flight = flight;
    own->next = start;
    own->first_bad = SIZE_MAX;
    own->waiting = 0;
    batch->world = &flight->world;
    batch->wave = sc_wave_take(&memory, SC_WAVE);
    batch->max_legs = flight->max_legs;
    batch->keeps_impacts = flight->impacts != NULL;
    batch->wants_safe_points = flight->impacts && sc_wants_safe_point(&flight->impacts->hits);
    batch->wants_entering = flight->impacts && flight->impacts->hits.entering;
    if (flight->pass == SC_COUNTING) {
        own->journal = journal_of(flight, job, first);
        own->unused = own->journal + 1;
        own->journal_end = journal_of(flight, job + 1, end);
        *own->journal = 0;
    } else if (flight->pass == SC_REPLAYING) {
        first = replay(own, journal_of(flight, job, first), first);
    }
    for (; first < end; first += SC_WAVE) {
        queue_busy(own, first, sc_minz(SC_WAVE, end - first));
        fly_waiting(own, first + SC_WAVE < end ? SC_BATCH : 1);
    }
    if (flight->pass == SC_COUNTING && batch->keeps_impacts) {
        const sc_structs none = {batch->impacts, 0, sizeof(sc_bullet), own->unused};
        save(own, end, none, none);
    }
    flight->counts[job] = own->next - start;
    return own->first_bad;
}

SC_TASK_TAKES(SC_ROOM(sizeof(flier)) + SC_WAVE_BYTES(SC_WAVE));
