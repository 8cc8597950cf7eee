#include "query/view/fog/fog.h"

static segcast_status check_options(const sc_world *world) {
    const uint32_t stride = world->options->result_stride;
    return world->with_motion || (stride != 0 && stride != sizeof(uint64_t)) ? SEGCAST_BAD_OPTION
                                                                             : SEGCAST_OK;
}

/* Finds the range of the heights in the window. */
static segcast_status read_heights(sc_fog *fog) {
    const sc_tile_grid *grid = &fog->grid;
    const sc_column z = SC_COLUMN(fog->tiles, z);
    fog->low_z = INFINITY;
    fog->high_z = -INFINITY;
    if (z.base && !fog->observers->z && fog->observers->count > 0) {
        return SEGCAST_BAD_HEIGHT;
    }
    for (size_t row = grid->low[SC_AXIS_Y]; z.base && row < grid->high[SC_AXIS_Y]; row++) {
        for (size_t column = grid->low[SC_AXIS_X]; column < grid->high[SC_AXIS_X]; column++) {
            const float height = sc_get_float(z, sc_fog_tile(grid, column, row));
            if (!sc_valid_coordinate(height)) {
                sc_report_index(fog->world.options->bad_index, sc_fog_tile(grid, column, row));
                return SEGCAST_BAD_HEIGHT;
            }
            fog->low_z = sc_minf(fog->low_z, height);
            fog->high_z = sc_maxf(fog->high_z, height);
            if (z.step == 0) {
                return SEGCAST_OK;
            }
        }
    }
    return SEGCAST_OK;
}

segcast_status sc_fog_open(sc_fog *fog, const segcast_scene *scene, const segcast_agents *observers,
                           const segcast_tiles *cells, uint64_t *bits,
                           const segcast_query_options *options) {
    if (!observers || !cells) {
        return SEGCAST_NULL_ARGUMENT;
    }
    SC_TRY(sc_world_of_scene(&fog->world, scene, options));
    SC_TRY(check_options(&fog->world));
    SC_TRY(sc_check_agents(observers));
    SC_TRY(sc_read_tiles(cells, false, &fog->grid));
    fog->observers = observers;
    fog->tiles = cells;
    fog->always_walks = fog->never_shadows = false;
    fog->tally = NULL;
    fog->bits.bytes = (unsigned char *)bits;
    fog->bits.shared = sc_is_spread(fog->world.options, observers->count, SC_FOG_GRAIN);
    return bits || fog->grid.size[SC_AXIS_X] == 0 ? read_heights(fog) : SEGCAST_NULL_ARGUMENT;
}

static void answer_batch(sc_fog_job *job, sc_arena memory) {
    const sc_fog *fog = job->fog;
    sc_fog_walk(job, memory);
    for (const sc_fog_view *view = job->views; view < job->views + job->count; view++) {
        if (fog->tally) {
            fog->tally->outlines += view->needs_outline;
        }
        if (view->needs_outline && fog->grid.solid.base) {
            sc_fog_light_walls(fog, view, memory);
        }
        if (view->needs_lines ||
            (fog->grid.solid.base && view->observer.low_z < view->observer.high_z)) {
            sc_fog_test_cells(job, view);
        }
    }
    job->count = job->load = 0;
}

/* These choose only the order of the work. */
enum {
    BANDS = 8, /* along each side of the window */
    CELLS_PER_LOAD = 2048,
    MOST_LOAD = 8
};

static size_t band_of(const sc_fog *fog, int axis, float value) {
    const sc_tile_grid *grid = &fog->grid;
    const double cell = (value - grid->origin[axis]) * fog->scale[axis] - (double)grid->low[axis];
    const double band = cell * BANDS / (double)(grid->high[axis] - grid->low[axis]);
    return band > 0 ? (size_t)(int32_t)sc_mind(band, BANDS - 1) : 0;
}

/* Neighbours read the same parts of the mesh, so they are taken together: a counting sort. */
static void sort_observers(sc_fog_job *job, size_t first, size_t count) {
    uint8_t keys[SC_FOG_SORTED];
    uint16_t starts[BANDS * BANDS + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        const sc_box spot = sc_agent_spot(job->fog->observers, first + i);
        keys[i] = (uint8_t)(band_of(job->fog, SC_AXIS_Y, spot.low_y) * BANDS +
                            band_of(job->fog, SC_AXIS_X, spot.low_x));
        starts[keys[i] + 1]++;
    }
    for (size_t key = 1; key < (size_t)BANDS * BANDS; key++) {
        starts[key] += starts[key - 1];
    }
    for (size_t i = 0; i < count; i++) {
        job->order[starts[keys[i]]++] = (uint16_t)i;
    }
}

/* Those that look far have many stops, so fewer of them make a batch. */
static void add_view(sc_fog_job *job, const sc_observer *observer, sc_arena memory) {
    const sc_fog *fog = job->fog;
    sc_fog_view *view = &job->views[job->count];
    view->observer = *observer;
    view->observer.low_z = sc_minf(observer->low_z, fog->low_z);
    view->observer.high_z = sc_maxf(observer->high_z, fog->high_z);
    view->cells = sc_window_cells(&fog->grid);
    view->needs_lines = view->needs_outline = false;
    const sc_box eye = {observer->x, observer->y, observer->x, observer->y};
    if (!sc_find_cells(fog, eye, observer->range, &view->cells)) {
        return;
    }
    job->count++;
    job->load += sc_minz(1 + sc_count_cells(view->cells) / CELLS_PER_LOAD, MOST_LOAD);
    if (job->load >= SC_FOG_BATCH) {
        answer_batch(job, memory);
    }
}

static size_t answer(void *work, size_t number, size_t first, size_t end, sc_arena memory) {
    (void)number;
    const sc_fog *fog = work;
    sc_fog_job *job = SC_TAKE(&memory, sc_fog_job);
    job->fog = fog;
    job->count = job->load = 0;
    job->wave = sc_wave_take(&memory, SC_FOG_WAVE);
    sc_wave_reset(job->wave, SC_ANY);
    sc_observer observer = {0};
    for (; first < end; first += SC_FOG_SORTED) {
        const size_t count = sc_minz(end - first, SC_FOG_SORTED);
        sort_observers(job, first, count);
        for (const uint16_t *i = job->order; i < job->order + count; i++) {
            if (fog->all_good || sc_agent_is_good(fog->observers, first + *i)) {
                sc_reread_observer(&observer, fog->observers, first + *i);
                add_view(job, &observer, memory);
            }
        }
    }
    answer_batch(job, memory);
    sc_fog_cast(job);
    return SIZE_MAX;
}

static bool has_heights(const sc_world *world) {
    const segcast_scene *scene = world->scene;
    const segcast_segments *extra = world->options->extra;
    return scene->still.heights || scene->chunks.heights || scene->moving.heights ||
           (extra && (extra->bottom || extra->top));
}

segcast_status sc_fog_run(sc_fog *fog) {
    const sc_tile_grid *grid = &fog->grid;
    const segcast_query_options *options = fog->world.options;
    const size_t bad = sc_first_bad_agent(fog->observers);
    const size_t count = sc_fog_bit(grid, grid->low[SC_AXIS_X], grid->high[SC_AXIS_Y]);
    if (count > 0) {
        sc_workspace workspace;
        SC_TRY(sc_workspace_open(&workspace, options, 0));
        if (!options->accumulate) {
            memset(fog->bits.bytes, 0, (count + 63) / 64 * sizeof(uint64_t));
        }
        fog->all_good = bad == SIZE_MAX;
        fog->has_heights = has_heights(&fog->world);
        sc_fog_survey_grid(fog);
        sc_run(&workspace, fog->observers->count, SC_FOG_GRAIN, answer, fog);
        sc_workspace_close(&workspace);
    }
    return sc_batch_status(options, bad, SEGCAST_BAD_AGENT);
}

segcast_status segcast_fog(const segcast_scene *scene, const segcast_agents *observers,
                           const struct segcast_tiles *cells, uint64_t *bits,
                           const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_fog(scene, observers, cells, bits, options));
    sc_fog fog;
    SC_TRY(sc_fog_open(&fog, scene, observers, cells, bits, options));
    return sc_fog_run(&fog);
}
