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

static bool may_walk(const sc_scan *scan) {
    return sc_can_walk(&scan->world) && (scan->always_walks || scan->beams->count >= LEAST_BEAMS);
}

/* Whether no value comes after one that is greater, if `way` is 1, or less, if it is -1. */
static bool runs_one_way(const float *values, size_t count, float way) {
    bool holds = true;
    for (size_t i = 1; i < count; i++) {
        holds &= way * values[i - 1] <= way * values[i];
    }
    return holds;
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
    job->step = step;
    job->is_even = job->unevenness < step / 64;
}

/* A table that starts clockwise is taken from its last beam. One that ends where it began has gone
 * a whole turn. */
void sc_sort_beams(sc_scan_job *job, sc_arena memory) {
    const sc_fan *fan = &job->fan;
    if (sc_is_reference(&job->scan->world)) {
        return;
    }
    job->zero = fan->x[0] * fan->y[1] < fan->y[0] * fan->x[1] ? fan->count - 1 : 0;
    sc_scan_family[job->scan->world.backend]->find_bearings(fan, job->zero, job->bearings);
    float *last = job->bearings + (fan->count - 1 - job->zero);
    *last += (float)(fan->count > 2 && *last < 0x1p-16F && job->bearings[fan->count / 2] > 0.25F);
    job->in_order = runs_one_way(job->bearings, fan->count, 1);
    job->is_shuffled =
        job->zero == 0 ? !job->in_order : !runs_one_way(job->bearings, fan->count, -1);
    if (!job->in_order) {
        sort_bearings(job, memory);
    }
    find_step(job);
}

/* Returns false if bearings cannot tell the sensor's rays apart. */
static bool set_dial(sc_dial *dial, const sc_scan_job *job, const sc_sensor *sensor) {
    const sc_observer *observer = &sensor->observer;
    const float beams_per_turn = fabsf(sensor->beams_per_turn);
    if (sensor->slack == INFINITY || (job->is_even && beams_per_turn >= 0x1p30F)) {
        return false;
    }
    const double length =
        sqrt(sensor->reach_x * sensor->reach_x + sensor->reach_y * sensor->reach_y);
    const bool table = job->scan->beams->dx != NULL;
    const double along = table ? job->fan.x[job->zero] : observer->has_cone ? observer->cosine : 1;
    const double across = table ? job->fan.y[job->zero] : observer->has_cone ? -observer->sine : 0;
    *dial = (sc_dial){(float)((sensor->reach_x * along - sensor->reach_y * across) / length),
                      (float)((sensor->reach_x * across + sensor->reach_y * along) / length),
                      sensor->slack + (job->is_even ? job->unevenness : 0), beams_per_turn};
    return sensor->spacing.middle > 0 || !observer->has_cone;
}

/* The cone from the first to the last of a table's evenly spaced beams. It only saves work. */
static void set_cone_of_table(sc_observer *observer, const sc_scan_job *job,
                              const sc_sensor *sensor) {
    const sc_fan *fan = &job->fan;
    const size_t middle = fan->count / 2;
    if (!job->scan->beams->dx || !job->is_even || !job->in_order) {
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
                       const sc_sensor *sensor, sc_location place) {
    if (!sensor->good || place.on_wall || 2 * sensor->observer.range >= walk->mesh->longest_path ||
        !set_dial(dial, job, sensor)) {
        return false;
    }
    sc_observer observer = sensor->observer;
    set_cone_of_table(&observer, job, sensor);
    return sc_walk_add_at(walk, &observer, place, false);
}

typedef struct collector {
    sc_beam_walls walls;
    sc_loose *loose[SC_WALK_OBSERVERS];               /* by slot */
    float x[SC_WALK_OBSERVERS], y[SC_WALK_OBSERVERS]; /* these three are by sensor */
    sc_location places[SC_WALK_OBSERVERS];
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
    walls->bearings = job->is_even ? NULL : job->bearings;
    const bool lists_loose = job->fan.count >= SC_LONG_RUN && !job->is_crowded && !job->is_shuffled;
    walls->passed = lists_loose ? 0 : SC_LINK_CLUTTERED;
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
    if (!may_walk(scan) || job->rest > 0) {
        job->rest -= sc_minz(job->rest, job->count);
        return;
    }
    sc_walk *walk = SC_TAKE(&memory, sc_walk);
    collector *in = SC_TAKE(&memory, collector);
    sc_beam_walls *walls = &in->walls;
    sc_walk_reset(walk, &scan->world);
    open_targets(walls, job, walk);
    for (size_t i = 0; i < job->count; i++) {
        in->x[i] = job->sensors[i].observer.x, in->y[i] = job->sensors[i].observer.y;
    }
    sc_wedge_family[scan->world.backend]->locate(walk->mesh, in->x, in->y, job->count, in->places);
    for (size_t i = 0; i < job->count; i++) {
        const size_t slot = walk->observer_count;
        if (!joins_walk(walk, &walls->dials[slot], job, &job->sensors[i], in->places[i])) {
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
