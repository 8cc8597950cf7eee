/* A strip is a wave of rays that are consecutive in the caller's columns. */
#include "query/cast/rays.h"
#include "query/view/scan/scan.h"

typedef struct strip {
    const sc_scan *scan;
    sc_wave *wave, *spare;
    sc_surfaces *surfaces;
    size_t first; /* its first ray's element in the columns */
    bool has_bad;
    bool bundled;          /* it is one long run, of a sensor that has walked */
    const sc_loose *loose; /* what its targets leave out; NULL if nothing */
    size_t run_count, unsure_count;
    sc_beam_run runs[SC_WALK_OBSERVERS];
    uint32_t unsure[SC_WAVE];
    uint32_t walls[SC_WAVE + SC_PAD];
    SC_ALIGNED float end_x[SC_WAVE + SC_PAD];
    float end_y[SC_WAVE + SC_PAD], values[SC_WAVE + SC_PAD];
} strip;

_Static_assert(SC_ROOM(sizeof(strip)) <= SC_STRIP_BYTES, "a job has no room for a strip");

static bool is_filtered(const sc_scan *scan) {
    return scan->observers->mask || scan->observers->id;
}

static bool wants_casts(const segcast_scans *scans) {
    const segcast_hits *hits = &scans->hits;
    return scans->distance || hits->t || hits->segment || hits->id || hits->entering ||
           sc_wants_surface(hits) || sc_wants_safe_point(hits);
}

static void fill(uint32_t *column, sc_beam_run run, uint32_t value) {
    for (size_t i = 0; i < run.count; i++) {
        column[run.slot + i] = value;
    }
}

static void start(strip *rays, size_t first) {
    sc_wave_reset(rays->wave, SC_FIRST);
    rays->wave->filtered = is_filtered(rays->scan);
    rays->wave->has_z = rays->scan->observers->z != NULL;
    rays->first = first;
    rays->has_bad = rays->bundled = false;
    rays->loose = NULL;
    rays->run_count = rays->unsure_count = 0;
}

/* Casts some of the rays in a wave of their own. */
static void cast_listed(strip *rays, const uint32_t *slots, size_t count, uint32_t scope) {
    sc_wave *wave = rays->wave, *spare = rays->spare;
    for (size_t done = 0; done < count; done += SC_SPARE_WAVE, slots += SC_SPARE_WAVE) {
        const size_t size = sc_minz(SC_SPARE_WAVE, count - done);
        sc_wave_reset(spare, SC_FIRST);
        spare->count = size;
        spare->scope = scope;
        spare->filtered = wave->filtered;
        spare->has_z = wave->has_z;
        for (size_t i = 0; i < size; i++) {
            spare->path[i] = wave->path[slots[i]];
            spare->t[i] = wave->t[slots[i]];
            spare->segment[i] = wave->segment[slots[i]];
        }
        for (size_t i = 0; wave->has_z && i < size; i++) {
            spare->rise[i] = wave->rise[slots[i]];
        }
        for (size_t i = 0; wave->filtered && i < size; i++) {
            spare->mask[i] = wave->mask[slots[i]];
            spare->ignore[i] = wave->ignore[slots[i]];
            spare->ignore2[i] = SEGCAST_NONE;
        }
        rays->scan->world.kernels->cast(&rays->scan->world, spare);
        for (size_t i = 0; i < size; i++) {
            wave->t[slots[i]] = spare->t[i];
            wave->segment[slots[i]] = spare->segment[i];
        }
    }
}

static void cast(strip *rays) {
    const sc_world *world = &rays->scan->world;
    sc_wave *wave = rays->wave;
    if (2 * rays->unsure_count > wave->count) {
        world->kernels->cast(world, wave);
        return;
    }
    cast_listed(rays, rays->unsure, rays->unsure_count, SC_IN_STILL);
    const sc_loose *loose = rays->loose;
    bool moving_done = world->scene->moving.count == 0;
    if (loose || (rays->bundled && !moving_done)) {
        moving_done = sc_scan_family[world->backend]->meet_others(
            world, wave, rays->runs[0], loose ? loose->segment : NULL, loose ? loose->count : 0);
    }
    if (!moving_done || world->flat_count > 0) {
        wave->scope = moving_done ? SC_IN_FLAT : SC_IN_MOVING | SC_IN_FLAT;
        world->kernels->cast(world, wave);
        wave->scope = SC_IN_ALL;
    }
}

static void write_distances(strip *rays) {
    const sc_scan *scan = rays->scan;
    for (size_t i = 0; i < rays->run_count; i++) {
        const sc_beam_run run = rays->runs[i];
        if (run.sensor->good) {
            sc_scan_family[scan->world.backend]->measure(rays->wave, run, rays->values);
        } else {
            memset(rays->values + run.slot, 0, run.count * sizeof(float));
        }
    }
    sc_write_values(SC_OUTPUT(scan->scans, distance), rays->first, rays->wave->count, rays->values,
                    sizeof(float));
}

static void finish(strip *rays) {
    const segcast_scans *scans = rays->scan->scans;
    sc_wave *wave = rays->wave;
    sc_write_values(SC_OUTPUT(scans, end_x), rays->first, wave->count, rays->end_x, sizeof(float));
    sc_write_values(SC_OUTPUT(scans, end_y), rays->first, wave->count, rays->end_y, sizeof(float));
    if (wave->count == 0 || !wants_casts(scans)) {
        return;
    }
    cast(rays);
    for (size_t slot = 0; rays->has_bad && slot < wave->count; slot++) {
        wave->t[slot] = sc_maxf(wave->t[slot], 0);
    }
    if (scans->distance) {
        write_distances(rays);
    }
    sc_write_hits(&rays->scan->world, wave, &scans->hits, rays->first, rays->surfaces);
}

/* Adds rays of the batch's sensor `index`, from the fan's beam `beam` on. */
static void add_run(strip *rays, sc_scan_job *job, size_t index, size_t beam, size_t count) {
    const sc_world *world = &rays->scan->world;
    const sc_scan_kernels *kernels = sc_scan_family[world->backend];
    const sc_sensor *sensor = &job->sensors[index];
    sc_wave *wave = rays->wave;
    const sc_beam_run run = rays->runs[rays->run_count++] =
        (sc_beam_run){sensor, wave->count, count, rays->end_x, rays->end_y};
    wave->count += count;
    rays->bundled = run.slot == 0 && job->fan.count >= SC_LONG_RUN && job->walls[index];
    if (rays->bundled && job->loose[index].count > 0) {
        rays->loose = &job->loose[index];
    }
    if (wave->filtered) {
        fill(wave->mask, run, sensor->observer.mask);
        fill(wave->ignore, run, sensor->observer.id);
        fill(wave->ignore2, run, SEGCAST_NONE);
    }
    for (size_t i = 0; wave->has_z && i < count; i++) {
        wave->rise[run.slot + i] = (sc_rise){sensor->observer.z, sensor->observer.z};
    }
    if (!sensor->good) {
        for (size_t i = 0; i < count; i++) {
            sc_wave_reject(wave, run.slot + i);
            rays->end_x[run.slot + i] = rays->end_y[run.slot + i] = 0;
        }
        rays->has_bad = true;
        return;
    }
    if (!rays->scan->beams->dx && (job->spacing.middle != sensor->spacing.middle ||
                                   job->spacing.step != sensor->spacing.step)) {
        job->spacing = sensor->spacing;
        kernels->spread(&job->fan, job->spacing);
    }
    kernels->aim(wave, run, &job->fan, beam);
    uint32_t *unsure = rays->unsure + rays->unsure_count;
    const uint32_t *walls = job->walls[index];
    if (!walls) {
        for (size_t i = 0; i < count; i++) {
            unsure[i] = (uint32_t)(run.slot + i);
        }
        rays->unsure_count += count;
        return;
    }
    if (!job->in_order) {
        for (size_t i = 0; i < count; i++) {
            rays->walls[i] = walls[job->rank[beam + i]];
        }
        memset(rays->walls + count, 0, SC_PAD * sizeof *walls);
    }
    rays->unsure_count +=
        kernels->meet(&job->targets, wave, run, job->in_order ? walls + beam : rays->walls, unsure);
}

void sc_answer_beams(sc_scan_job *job, sc_arena memory) {
    strip *rays = SC_TAKE(&memory, strip);
    rays->scan = job->scan;
    rays->surfaces = SC_TAKE(&memory, sc_surfaces);
    rays->spare = sc_wave_take(&memory, SC_SPARE_WAVE);
    memory.next = rays->spare->work; /* The two waves share their working memory. */
    rays->wave = sc_wave_take(&memory, SC_WAVE);
    rays->spare->work = rays->wave->work;
    /* A long fan is cut into equal strips, of whole vectors. */
    const size_t strips = (job->fan.count + SC_WAVE - 1) / SC_WAVE;
    const size_t share = ((job->fan.count + strips - 1) / strips + SC_PAD - 1) / SC_PAD * SC_PAD;
    start(rays, 0);
    for (size_t index = 0; index < job->count; index++) {
        const size_t first = (job->first + index) * job->scan->beams->count + job->fan.first;
        const bool alone = job->walls[index] && job->fan.count >= SC_LONG_RUN;
        for (size_t beam = 0; beam < job->fan.count;) {
            if (alone || rays->bundled || rays->wave->count == SC_WAVE ||
                first + beam != rays->first + rays->wave->count) {
                finish(rays);
                start(rays, first + beam);
            }
            const size_t count =
                sc_minz(job->fan.count - beam, alone ? share : SC_WAVE - rays->wave->count);
            add_run(rays, job, index, beam, count);
            beam += count;
        }
    }
    finish(rays);
}
