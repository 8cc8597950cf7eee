/* How much each ray is absorbed on its way. */
#include "engine/absorb.h"
#include "engine/passage.h"
#include "query/cast/rays.h"

typedef struct query {
    sc_world world;
    const segcast_rays *rays;
    sc_output absorption;
    bool solids;
} query;

/* One ray's sum, as its keys come in rising order. The amounts come first, and then the ends of the
 * pieces between outlines. */
typedef struct total {
    const sc_world *world;
    sc_ray ray;
    float length;
    double sum;
    double from, until; /* the piece that is being looked up, or else the last that was */
    bool along;         /* the ray runs along an outline somewhere, so its two sides may differ */
    double piece;
} total;

/* Each term is a float, so that their order does not matter. */
static bool add_solid(void *user, const sc_holder *holder) {
    total *so_far = user;
    const sc_prism prism = holder->segment.prism;
    so_far->piece += sc_narrow(sc_share_within(&so_far->ray, prism, so_far->from, so_far->until) *
                               so_far->length * prism.density);
    return true;
}

/* A ray that runs along an outline is taken as half on each side of it. */
static void add_piece(total *so_far, double until) {
    if (until <= so_far->until) {
        return;
    }
    so_far->from = so_far->until;
    so_far->until = until;
    so_far->piece = 0;
    sc_ratio middle;
    sc_ratio_of((so_far->from + until) / 2, &middle);
    const sc_site site = sc_site_on(&so_far->ray, &middle);
    const sc_line ahead = sc_is_point(site.path) ? (sc_line){0, 0, 1, 0} : site.path;
    sc_visit_each_solid(so_far->world, &site, ahead, SC_LEFT, add_solid, so_far);
    if (so_far->along) {
        sc_visit_each_solid(so_far->world, &site, sc_reversed(ahead), SC_LEFT, add_solid, so_far);
    }
    so_far->sum += so_far->along ? so_far->piece / 2 : so_far->piece;
}

static void add_row(total *so_far, sc_tally *tally, size_t slot) {
    sc_tally_sort(tally, slot);
    const uint64_t *keys = tally->keys + slot * tally->row;
    for (size_t i = 0; i < tally->count[slot]; i++) {
        if (keys[i] & SC_KEY_OUTLINE) {
            so_far->along |= keys[i] == SC_KEY_ALONG;
            add_piece(so_far, sc_key_value(keys[i]));
        } else {
            so_far->sum += sc_key_value(keys[i]);
        }
    }
}

static float length_of(const sc_wave *wave, size_t slot) {
    const sc_line path = wave->path[slot];
    const double dx = (double)path.bx - path.ax, dy = (double)path.by - path.ay;
    const double dz = wave->has_z ? (double)wave->rise[slot].bz - wave->rise[slot].az : 0;
    return (float)sqrt(dx * dx + dy * dy + dz * dz);
}

/* Fills the tally, which is empty, for the rays of a loaded wave. */
static void cast_into(const query *q, sc_wave *wave, sc_tally *tally) {
    for (size_t slot = 0; slot < wave->count; slot++) {
        tally->length[slot] = length_of(wave, slot);
    }
    wave->absorbing = true;
    wave->collector = tally;
    q->world.kernels->cast(&q->world, wave);
}

static total begin_total(const query *q, const sc_wave *wave, size_t slot) {
    return (total){.world = &q->world,
                   .ray = sc_wave_ray(&q->world, wave, slot),
                   .length = length_of(wave, slot)};
}

static float end_total(const query *q, total *so_far) {
    if (q->solids) {
        add_piece(so_far, 1);
    }
    return sc_narrow(so_far->sum);
}

/* So few floats, so near in size, have an exact sum in double. That is the common case. */
static float sum_row(const query *q, const sc_wave *wave, sc_tally *tally, size_t slot) {
    const uint64_t *keys = tally->keys + slot * SC_TALLY_ROW;
    float least = INFINITY, greatest = 0;
    double sum = 0;
    for (size_t i = 0; i < tally->count[slot]; i++) {
        const float amount = sc_key_value(keys[i]);
        least = sc_minf(least, amount);
        greatest = sc_maxf(greatest, amount);
        sum += amount;
    }
    _Static_assert(SC_TALLY_ROW <= 1 << (DBL_MANT_DIG - FLT_MANT_DIG - 21), "the sum is exact");
    if (!q->solids && greatest <= least * 0x1p20F) {
        return (float)sum;
    }
    total so_far = begin_total(q, wave, slot);
    add_row(&so_far, tally, slot);
    return end_total(q, &so_far);
}

/* A ray with the whole tally to itself, cast as often as it takes. */
static float sum_alone(const query *q, sc_wave *wave, sc_tally *tally, size_t ray) {
    sc_wave_reset(wave, SC_EVERY);
    q->world.kernels->load(wave, q->rays, ray, 1);
    total so_far = begin_total(q, wave, 0);
    for (uint64_t after = 0; after != UINT64_MAX; after = tally->limit[0]) {
        sc_tally_resume(tally, after);
        cast_into(q, wave, tally);
        add_row(&so_far, tally, 0);
    }
    return end_total(q, &so_far);
}

static size_t answer(void *work, size_t job, size_t first, size_t end, sc_arena memory) {
    (void)job;
    const query *q = work;
    size_t first_bad = SIZE_MAX;
    sc_tally *tally = SC_TAKE(&memory, sc_tally);
    sc_wave *wave = sc_wave_take(&memory, SC_TALLIED_RAYS);
    for (; first < end; first += SC_TALLIED_RAYS) {
        const size_t count = sc_minz(SC_TALLIED_RAYS, end - first);
        uint16_t crowded[SC_TALLIED_RAYS];
        size_t crowded_count = 0;
        sc_wave_reset(wave, SC_EVERY);
        q->world.kernels->load(wave, q->rays, first, count);
        sc_tally_reset(tally, count);
        cast_into(q, wave, tally);
        for (size_t slot = 0; slot < count; slot++) {
            if (wave->segment[slot] == SEGCAST_INVALID) {
                first_bad = sc_minz(first_bad, first + slot);
                sc_put_float(q->absorption, first + slot, INFINITY);
            } else if (tally->limit[slot] != UINT64_MAX) {
                crowded[crowded_count++] = (uint16_t)slot;
            } else {
                sc_put_float(q->absorption, first + slot, sum_row(q, wave, tally, slot));
            }
        }
        for (size_t i = 0; i < crowded_count; i++) {
            const size_t ray = first + crowded[i];
            sc_put_float(q->absorption, ray, sum_alone(q, wave, tally, ray));
        }
    }
    return first_bad;
}

SC_TASK_TAKES(SC_ROOM(sizeof(sc_tally)) + SC_WAVE_BYTES(SC_TALLIED_RAYS));

/* A column of radii that are all 0 says nothing. */
static bool has_radius(const segcast_rays *rays) {
    bool found = false;
    for (size_t i = 0; rays->radius && i < rays->count; i++) {
        found |= sc_get_float(SC_COLUMN(rays, radius), i) > 0;
    }
    return found;
}

segcast_status segcast_absorption(const segcast_scene *scene, const segcast_rays *rays,
                                  float *absorption, const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_absorption(scene, rays, absorption, options));
    query q = {.rays = rays};
    SC_TRY(sc_world_of_scene(&q.world, scene, options));
    options = q.world.options;
    SC_TRY(sc_check_rays(rays));
    SC_TRY(sc_check_overwrites(options));
    SC_TRY(sc_check_result(absorption, rays->count, sizeof *absorption, options));
    if (options->skip_start || options->skip_end || options->skip_leaving || options->with_motion ||
        options->max_per_ray || options->one_per_collidable || has_radius(rays)) {
        return SEGCAST_BAD_OPTION;
    }
    q.absorption = sc_output_make(absorption, options->result_stride, sizeof *absorption);
    q.solids = sc_world_has_solids(&q.world);
    return sc_answer(options, rays->count, SC_RAY_GRAIN, answer, &q, SEGCAST_BAD_RAY);
}
