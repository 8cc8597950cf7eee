#include "query/view/fog/fog.h"

enum { JOB_OBSERVERS = 2 * SC_FOG_BATCH };

segcast_status sc_fog_open(sc_fog *fog, const segcast_scene *scene, const segcast_agents *observers,
                           const segcast_tiles *cells, uint64_t *bits,
                           const segcast_query_options *options) {
    if (!observers || !cells) {
        return SEGCAST_NULL_ARGUMENT;
    }
    SC_TRY(sc_world_of_scene(&fog->world, scene, options));
    fog->world.with_motion = false;
    SC_TRY(sc_check_agents(observers));
    SC_TRY(sc_read_tiles(cells, false, &fog->grid));
    fog->observers = observers;
    fog->always_walks = false;
    fog->bits.bytes = (unsigned char *)bits;
    fog->bits.shared = sc_is_spread(fog->world.options, observers->count, JOB_OBSERVERS);
    return bits || fog->grid.size[SC_AXIS_X] == 0 ? SEGCAST_OK : SEGCAST_NULL_ARGUMENT;
}

/* Returns false if no cell is in reach. The slack covers the rounding of the grid's lines. */
static bool find_cells(const sc_fog *fog, sc_fog_view *view) {
    const sc_tile_grid *grid = &fog->grid;
    const double eye[2] = {view->observer.x, view->observer.y};
    const double reach = view->observer.range * (1 + 0x1p-40) + fog->grid_size * 0x1p-22 + 0x1p-120;
    for (int axis = SC_AXIS_X; axis <= SC_AXIS_Y; axis++) {
        const double offset = eye[axis] - grid->origin[axis];
        const double slack = reach + (fabs(eye[axis]) + fabs(grid->origin[axis])) * 0x1p-48;
        const double low = sc_maxd((offset - slack) / grid->pitch[axis], (double)grid->low[axis]);
        const double high =
            sc_mind((offset + slack) / grid->pitch[axis] + 1, (double)grid->high[axis]);
        if (low >= high) {
            return false;
        }
        view->cells.low[axis] = (size_t)(int32_t)low;
        view->cells.high[axis] = (size_t)(int32_t)high;
    }
    return view->cells.low[SC_AXIS_X] < view->cells.high[SC_AXIS_X] &&
           view->cells.low[SC_AXIS_Y] < view->cells.high[SC_AXIS_Y];
}

static size_t answer(void *work, size_t number, size_t first, size_t end, sc_arena memory) {
    _Static_assert((size_t)SC_SOLID_BYTES <= SC_KERNEL_BYTES, "a solid cell's test has no room");
    (void)number;
    const sc_fog *fog = work;
    sc_fog_job *job = SC_TAKE(&memory, sc_fog_job);
    job->fog = fog;
    job->count = 0;
    job->wave = sc_wave_take(&memory, SC_FOG_WAVE);
    job->solid_memory.next = job->wave->work;
    job->solid_memory.end = job->solid_memory.next + SC_KERNEL_BYTES;
    sc_wave_reset(job->wave, SC_ANY);
    sc_observer observer = {0};
    for (size_t i = first; i < end; i++) {
        if (!fog->all_good && !sc_agent_is_good(fog->observers, i)) {
            continue;
        }
        sc_reread_observer(&observer, fog->observers, i);
        sc_fog_view *view = &job->views[job->count];
        view->observer = observer;
        if (!find_cells(fog, view)) {
            continue;
        }
        if (!sc_fog_prepare_walk(fog, view)) {
            sc_fog_test_cells(job, &view->observer, view->cells);
        } else if (++job->count == SC_FOG_BATCH) {
            sc_fog_walk(job, memory);
        }
    }
    sc_fog_walk(job, memory);
    sc_fog_cast(job);
    return SIZE_MAX;
}

SC_TASK_TAKES(SC_ROOM(sizeof(sc_fog_job)) + SC_WAVE_BYTES(SC_FOG_WAVE) + SC_ROOM(sizeof(sc_walk)));

static float size_of_static_segments(const segcast_scene *scene) {
    float size = 0;
    for (uint32_t i = 0; i < scene->index_count; i++) {
        const sc_index *index = &scene->indexes[i];
        if (index->kind == SC_IN_STILL && index->bvh.count > 0) {
            size = sc_maxf(size, sc_box_magnitude(index->bvh.nodes->grid.frame.box));
        }
    }
    return size;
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
        const sc_cell_block window = {{grid->low[SC_AXIS_X], grid->low[SC_AXIS_Y]},
                                      {grid->high[SC_AXIS_X], grid->high[SC_AXIS_Y]}};
        fog->all_good = bad == SIZE_MAX;
        fog->grid_size = sc_box_magnitude(sc_cells_box(grid, window));
        fog->scene_size = size_of_static_segments(fog->world.scene);
        sc_run(&workspace, fog->observers->count, JOB_OBSERVERS, answer, fog);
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
