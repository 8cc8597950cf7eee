/* Walks that only measure: whether wedges will pay, and how far they reach. */
#include "query/sight/job.h"

/* Rough costs, in steps of a wedge. They choose only the method, never the answer. */
enum {
    CAST_COST = 5,     /* of a pair that wedges spare from being cast */
    PARTIAL_COST = 3,  /* the same, if those that the mesh does not hide are cast anyway */
    START_COST = 60,   /* of an observer's first wedges, and of reading its marks */
    LOCATE_COST = 20,  /* of finding a target's triangle */
    SORT_COST = 3,     /* of a target whose triangle is known */
    LEAST_STEPS = 50,  /* in nearly any walk */
    MOST_STEPS = 1500, /* likewise */
    LARGE_MESH =
        32768, /* triangles that outgrow the cache, so that steps take half as long again */
    SAMPLES = 4
};

static uint32_t layers_of_walls(const sc_world *world) {
    uint32_t layers = 0;
    for (uint32_t i = 0; i < world->scene->index_count; i++) {
        layers |=
            world->scene->indexes[i].kind == SC_IN_STILL ? world->scene->indexes[i].layers : 0;
    }
    return layers;
}

static size_t count_in_view(sc_sight_job *job, size_t step, size_t samples) {
    const sc_sight_kernels *kernels = sc_sight_family[job->part->sight->world.backend];
    const sc_target_block *targets = &job->block.targets;
    size_t pairs = 0;
    for (size_t i = step / 2; i < samples * step; i += step) {
        sc_job_read_view(job, job->batch.agent[i]);
        const size_t count = kernels->find_groups(targets, sc_view_reach(&job->view), job->groups);
        for (size_t first = 0; first < count; first += SC_CULL_GROUPS) {
            kernels->cull(targets, &job->view, job->groups + first,
                          sc_minz(count - first, SC_CULL_GROUPS), NULL, &job->found);
            pairs += job->found.clear.count + job->found.unsure.count;
        }
    }
    return pairs;
}

static void count_cluttered(void *count, const sc_wedges *wedges) {
    for (size_t i = 0; i < wedges->count; i++) {
        *(size_t *)count += (wedges->link[i] & SC_LINK_CLUTTERED) != 0;
    }
}

/* A few observers show how many casts there would be, and whether their walks take less. */
bool sc_job_prefers_wedges(sc_sight_job *job, sc_arena memory) {
    const sc_sight *sight = job->part->sight;
    if (!job->marks || sight->method != SC_BY_ESTIMATE) {
        return job->marks && sight->method == SC_BY_WEDGES;
    }
    const size_t observers = job->batch.count, targets = job->block.targets.count;
    if (!(job->batch.layers & layers_of_walls(&sight->world))) {
        return false;
    }
    const size_t casts_each = sight->has_bodies ? 3 : 1;
    size_t each_target = sight->has_bodies ? LOCATE_COST : 0;
    each_target += job->part->locations ? SORT_COST : LOCATE_COST;
    const size_t fixed =
        START_COST + targets * each_target / observers + (job->part->locations ? LOCATE_COST : 0);
    if (targets * casts_each * CAST_COST < fixed + LEAST_STEPS) {
        return false;
    }
    const size_t samples = sc_minz(SAMPLES, (observers + 31) / 32), step = observers / samples;
    const size_t casts = count_in_view(job, step, samples) * casts_each / samples;
    if (casts * CAST_COST < fixed + LEAST_STEPS || casts * PARTIAL_COST > fixed + MOST_STEPS) {
        return casts * PARTIAL_COST > fixed + MOST_STEPS;
    }
    sc_walk *walk = SC_TAKE(&memory, sc_walk);
    size_t cluttered = 0;
    sc_job_start_walk(job, walk, step / 2, step, samples);
    walk->max_steps = (casts * CAST_COST - fixed) * walk->observer_count;
    walk->visit = count_cluttered;
    walk->context = &cluttered;
    sc_wedge_family[sight->world.backend]->walk(walk);
    const bool casts_anyway =
        2 * cluttered > walk->steps ||
        (sc_occluders(&sight->world, job->view.observer.mask) & ~(uint32_t)SC_IN_STILL);
    const size_t steps =
        walk->steps + (walk->mesh->triangle_count > LARGE_MESH ? walk->steps / 2 : 0);
    return walk->abandoned == 0 &&
           steps + fixed * walk->observer_count <
               casts * (casts_anyway ? PARTIAL_COST : CAST_COST) * walk->observer_count;
}

typedef struct bounds {
    const sc_mesh *mesh;
    sc_box box;
    uint32_t *triangles;
} bounds;

static void include_corner(bounds *seen, uint32_t triangle, size_t k) {
    const sc_mesh_corner *corner = &seen->mesh->triangles[triangle].corner[k];
    seen->box = sc_box_union(seen->box, (sc_box){corner->x, corner->y, corner->x, corner->y});
    seen->triangles[triangle % SC_REACHED_BITS / 32] |= 1U << triangle % 32;
}

/* The ends of a wedge's edge are corners of the triangle that it came from. */
static void include_far_vertices(void *context, const sc_wedges *wedges) {
    bounds seen = *(bounds *)context;
    for (size_t i = 0; i < wedges->count; i++) {
        include_corner(&seen, sc_link_triangle(wedges->link[i]), wedges->link[i] & 3);
    }
    *(bounds *)context = seen;
}

static void include_start(bounds *seen, const sc_walk *walk, size_t slot) {
    const sc_eye eye = walk->eyes[slot];
    uint32_t fan[SC_FAN];
    fan[0] = walk->start[slot];
    const size_t count =
        walk->on_wall >> slot & 1 ? sc_triangles_at(walk->mesh, fan[0], eye.x, eye.y, fan) : 1;
    for (size_t i = 0; i < 3 * count; i++) {
        include_corner(seen, fan[i / 3], i % 3);
    }
}

/* Upward wedges may leave a level line undecided, which goes on to the right. */
void sc_job_narrow_reach(sc_sight_job *job, sc_reach *reach) {
    const sc_world *world = &job->part->sight->world;
    sc_arena memory = job->memory;
    sc_walk *walk = SC_TAKE(&memory, sc_walk);
    bounds seen = {world->scene->mesh, sc_empty_box(),
                   memset(job->reached, 0, sizeof job->reached)};
    bool is_level = false;
    for (size_t first = 0; first < job->batch.count; first += SC_WALK_OBSERVERS) {
        const uint64_t left_out = sc_job_start_walk(
            job, walk, first, 1, sc_minz(SC_WALK_OBSERVERS, job->batch.count - first));
        walk->visit = include_far_vertices;
        walk->context = &seen;
        sc_wedge_family[world->backend]->walk(walk);
        if (left_out != 0 || walk->abandoned != 0) {
            return;
        }
        for (size_t slot = 0; slot < walk->observer_count; slot++) {
            include_start(&seen, walk, slot);
        }
        is_level |= job->view.upward && walk->level != 0;
    }
    seen.box.high_x = is_level ? INFINITY : seen.box.high_x;
    reach->box = sc_box_overlap(reach->box, seen.box);
    reach->triangles =
        is_level || job->part->sight->has_bodies || !job->part->locations ? NULL : job->reached;
}
