/* Walks a batch's wedges, to find the wall that each beam heads for. */
#include "base/sort.h"
#include "query/view/scan/scan.h"

/* These choose only the method, never the answer. */
enum {
    LEAST_BEAMS = 40,
    STEPS_PER_BEAM = 2, /* that cost about as much as casting it */
    START_STEPS = 32,   /* what a sensor's first wedges cost */
    FIRST_PATIENCE = 128,
    MOST_PATIENCE = 2048
};

bool sc_scan_may_walk(const sc_scan *scan) {
    return sc_can_walk(&scan->world) && (scan->always_walks || scan->beams->count >= LEAST_BEAMS);
}

static bool is_rising(const float *values, size_t count) {
    bool rising = true;
    for (size_t i = 1; i < count; i++) {
        rising &= values[i - 1] <= values[i];
    }
    return rising;
}

static void sort_bearings(sc_scan_job *job, sc_arena memory) {
    const size_t count = job->fan.count;
    uint64_t *keys = sc_take(&memory, count * sizeof *keys);
    for (size_t i = 0; i < count; i++) {
        keys[i] = (uint64_t)sc_float_bits(job->bearings[i]) << 32 | i;
    }
    sc_sort_keys(keys, sc_take(&memory, count * sizeof *keys), count);
    for (size_t i = 0; i < count; i++) {
        job->bearings[i] = sc_bits_float((uint32_t)(keys[i] >> 32));
        job->rank[(uint16_t)keys[i]] = (uint16_t)i;
    }
}

/* Beams that are all but evenly spaced can be counted as such, with a little more slack. Floats
 * that are not negative are in the order of their bits. */
static void find_step(sc_scan_job *job) {
    const int32_t count = (int32_t)job->fan.count;
    const float step = count > 1 ? job->bearings[count - 1] / (float)(count - 1) : 0;
    uint32_t most = 0;
    for (int32_t i = 0; i < count; i++) {
        const uint32_t off = sc_float_bits(fabsf(job->bearings[i] - (float)i * step));
        most = off > most ? off : most;
    }
    job->unevenness = sc_bits_float(most) + 0x1p-22F;
    job->step = job->unevenness < step / 64 ? step : 0;
}

/* A table that starts clockwise is taken from its last beam. */
void sc_sort_beams(sc_scan_job *job, sc_arena memory) {
    const sc_fan *fan = &job->fan;
    if (!sc_scan_may_walk(job->scan)) {
        return;
    }
    job->zero = fan->x[0] * fan->y[1] < fan->y[0] * fan->x[1] ? fan->count - 1 : 0;
    sc_scan_family[job->scan->world.backend]->find_bearings(fan, job->zero, job->bearings);
    job->in_order = is_rising(job->bearings, fan->count);
    if (!job->in_order) {
        sort_bearings(job, memory);
    }
    find_step(job);
}

/* Returns false if bearings cannot tell the sensor's rays apart. Rounding moves a ray's end by
 * 2^-24 of each coordinate, which turns it by less than 2^-26 turns times their ratio to its
 * length. The constant covers two bearings, the dial's zero, and counting beams in float. */
static bool set_dial(sc_dial *dial, const sc_scan_job *job, const sc_sensor *sensor) {
    const sc_observer *observer = &sensor->observer;
    const double length =
        sqrt(sensor->reach_x * sensor->reach_x + sensor->reach_y * sensor->reach_y);
    const double offset = sc_larger_axis(observer->x, observer->y);
    const double shortest = sc_mind(length, SEGCAST_MAX_COORDINATE - offset);
    const double rounding = offset * 0x1p-26 + 0x1p-100;
    const bool even = !job->scan->beams->dx;
    if (rounding >= shortest * 0x1p-10 || (even && sensor->spacing.step < 0x1p-40)) {
        return false;
    }
    const double along = !even ? job->fan.x[job->zero] : observer->has_cone ? observer->cosine : 1;
    const double across = !even ? job->fan.y[job->zero] : observer->has_cone ? -observer->sine : 0;
    *dial = (sc_dial){(float)((sensor->reach_x * along - sensor->reach_y * across) / length),
                      (float)((sensor->reach_x * across + sensor->reach_y * along) / length),
                      (float)(rounding / shortest + 0x1p-19), 0};
    if (even) {
        dial->beams_per_turn = (float)(1 / sensor->spacing.step);
    } else if (job->step > 0) {
        dial->beams_per_turn = 1 / job->step;
        dial->slack += job->unevenness;
    }
    return sensor->spacing.middle > 0 || !observer->has_cone;
}

/* The cone from the first to the last of a table's evenly spaced beams. It only saves work. */
static void set_cone_of_table(sc_observer *observer, const sc_scan_job *job,
                              const sc_sensor *sensor) {
    const sc_fan *fan = &job->fan;
    const size_t middle = fan->count / 2;
    if (!job->scan->beams->dx || job->step == 0 || !job->in_order) {
        return;
    }
    const double along = fan->x[middle], across = fan->y[middle];
    const double size = sc_larger_axis(sensor->reach_x, sensor->reach_y);
    observer->has_cone = true;
    observer->facing_x = (float)((sensor->reach_x * along - sensor->reach_y * across) / size);
    observer->facing_y = (float)((sensor->reach_x * across + sensor->reach_y * along) / size);
    observer->cosine = along * fan->x[0] + across * fan->y[0];
    observer->sine = fabs(along * fan->y[0] - across * fan->x[0]);
}

/* The mesh's cluttered triangles hold every round contact of a ray only up to some length. */
static bool joins_walk(sc_walk *walk, sc_dial *dial, const sc_scan_job *job,
                       const sc_sensor *sensor) {
    if (!sensor->good || 2 * sensor->observer.range >= walk->mesh->longest_path ||
        !set_dial(dial, job, sensor)) {
        return false;
    }
    sc_observer observer = sensor->observer;
    set_cone_of_table(&observer, job, sensor);
    return sc_walk_add(walk, &observer, false);
}

typedef struct collector {
    sc_beam_walls walls;
    sc_loose *loose[SC_WALK_OBSERVERS]; /* by slot */
} collector;

static void assign_targets(void *context, const sc_wedges *wedges, const uint32_t *segments) {
    const collector *in = context;
    sc_scan_family[in->walls.walk->world->backend]->assign(&in->walls, wedges, segments);
}

static void collect_loose(void *context, const sc_wedges *wedges) {
    const collector *in = context;
    sc_note_loose(in->loose, in->walls.walk, wedges);
}

/* An unknown target's terms make every comparison fail, and those of none give an endless t. */
static void open_targets(sc_beam_walls *walls, sc_scan_job *job, const sc_walk *walk) {
    const bool is_table = job->scan->beams->dx != NULL;
    sc_beam_targets *targets = &job->targets;
    walls->walk = walk;
    walls->count = job->fan.count;
    walls->pitch = job->fan.count + SC_PAD;
    walls->first = is_table ? 0 : (float)job->fan.first;
    walls->bearings = is_table && job->step == 0 ? job->bearings : NULL;
    walls->passed = job->fan.count >= SC_LONG_RUN && !job->is_crowded ? 0 : SC_LINK_CLUTTERED;
    walls->rows = job->rows;
    walls->targets = targets;
    targets->terms[SC_UNKNOWN_TARGET][0] = targets->terms[SC_UNKNOWN_TARGET][1] = NAN;
    targets->terms[SC_NO_TARGET][0] = targets->terms[SC_NO_TARGET][1] = 0;
    targets->wall[SC_UNKNOWN_TARGET] = targets->wall[SC_NO_TARGET] = SEGCAST_NONE;
    targets->count = SC_FIRST_TARGET;
}

/* A walk that is given up has still named some targets, and the other beams are cast. */
void sc_find_beam_walls(sc_scan_job *job, sc_arena memory) {
    _Static_assert(SC_ROOM(sizeof(sc_walk)) + SC_ROOM(sizeof(collector)) <= SC_SCAN_STEP_BYTES,
                   "a job has no room to walk");
    const sc_scan *scan = job->scan;
    for (size_t i = 0; i < job->count; i++) {
        job->walls[i] = NULL;
    }
    if (!sc_scan_may_walk(scan) || job->rest > 0) {
        job->rest -= sc_minz(job->rest, job->count);
        return;
    }
    sc_walk *walk = SC_TAKE(&memory, sc_walk);
    collector *in = SC_TAKE(&memory, collector);
    sc_beam_walls *walls = &in->walls;
    sc_walk_reset(walk, &scan->world);
    open_targets(walls, job, walk);
    for (size_t i = 0; i < job->count; i++) {
        const size_t slot = walk->observer_count;
        if (!joins_walk(walk, &walls->dials[slot], job, &job->sensors[i])) {
            continue;
        }
        job->walls[i] = job->rows + slot * walls->pitch;
        if (walls->passed == 0) {
            sc_start_loose(in->loose[slot] = &job->loose[i], walk);
        } else if (job->fan.count >= SC_LONG_RUN) {
            job->loose[i].count = 0;
        }
    }
    memset(job->rows, SC_UNKNOWN_TARGET, walk->observer_count * walls->pitch * sizeof *job->rows);
    const size_t budget =
        walk->observer_count * (sc_maxz(STEPS_PER_BEAM * walls->count, START_STEPS) - START_STEPS);
    walk->max_steps = scan->always_walks ? SIZE_MAX : 2 * budget;
    walk->stop = assign_targets;
    walk->visit = walls->passed == 0 ? collect_loose : NULL;
    walk->context = in;
    sc_wedge_family[scan->world.backend]->walk(walk);
    size_t crowded = 0;
    for (size_t i = 0; walls->passed == 0 && i < job->count; i++) {
        if (job->walls[i] && job->loose[i].count == SC_ANY_LOOSE) {
            job->walls[i] = NULL;
            crowded++;
        }
    }
    job->is_crowded |= 2 * crowded > job->count;
    const bool paid = scan->always_walks || walk->steps <= budget;
    job->patience = paid ? 0 : sc_minz(8 * job->patience + FIRST_PATIENCE, MOST_PATIENCE);
    job->rest = job->patience;
}
