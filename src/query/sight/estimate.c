/* Measures a batch: which method will pay, and how far its wedges reach. */
#include "query/sight/job.h"

#include "engine/gather.h"
#include "query/sight/tall.h"

/* Rough costs, in steps of a wedge. They choose only the method, never the answer. */
enum {
    CAST_COST = 5,     /* of a pair that wedges spare from being cast */
    PARTIAL_COST = 3,  /* the same, if those that the mesh does not hide are cast anyway */
    START_COST = 35,   /* of an observer's first wedges, and of reading its marks */
    LOCATE_COST = 10,  /* of finding a target's triangle */
    SORT_COST = 2,     /* of a target whose triangle is known */
    LEAST_STEPS = 35,  /* in nearly any walk */
    MOST_STEPS = 1500, /* likewise */
    LARGE_MESH =
        32768,     /* triangles that outgrow the cache, so that steps take half as long again */
    WALL_COST = 4, /* of gathering a wall */
    TESTS_IN_STEP = 60, /* of a pair against a shadow */
    SHADOW_TESTS = 20,  /* that take as long as making the shadow */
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
    const size_t count = sc_block_groups(targets);
    size_t pairs = 0;
    sc_job_list_groups(job, count);
    for (size_t i = step / 2; i < samples * step; i += step) {
        sc_job_read_view(job, job->batch.agent[i]);

        for (size_t first = 0; first < count; first += SC_CULL_GROUPS) {
            kernels->cull(targets, &job->view, job->groups + first,
                          sc_minz(count - first, SC_CULL_GROUPS), NULL, &job->found);
            pairs += job->found.clear.count + job->found.unsure.count;
        }
    }
    return pairs;
}

/* What wedges cost each observer besides their steps. */
static size_t cost_of_starting(const sc_sight_job *job) {
    const sc_part *part = job->part;
    const size_t each_target =
        (part->sight->has_bodies ? LOCATE_COST : 0U) + (part->locations ? SORT_COST : LOCATE_COST);
    return START_COST + job->block.targets.count * each_target / job->batch.count +
           (part->locations ? LOCATE_COST : 0);
}

static double area_of(sc_box box) {
    return sc_maxd((double)box.high_x - box.low_x, 0) * sc_maxd((double)box.high_y - box.low_y, 0);
}

/* How many a box would have if they were spread evenly. */
static double likely_walls(const segcast_scene *scene, sc_box box) {
    sc_box all = sc_empty_box();
    for (const sc_index *index = scene->indexes; index < scene->indexes + scene->index_count;
         index++) {
        if (index->kind == SC_IN_STILL && index->bvh.count > 0) {
            all = sc_box_union(all, index->bvh.nodes->grid.frame.box);
        }
    }
    const double walls = (double)scene->still.count + scene->chunks.count;
    return area_of(all) > 0 ? walls * area_of(sc_box_overlap(all, box)) / area_of(all) : 0;
}

/* Shadows pay if the batch's box has no more walls than the other methods' cost would buy. */
static bool prefers_shadows(sc_sight_job *job, size_t in_view, sc_arena memory) {
    const sc_region region = {sc_box_union(job->block.box, job->batch.spots), SC_IN_STILL,
                              job->batch.layers};
    const double pairs = (double)in_view, side = 2.0 * job->view.observer.range;
    const double width = (double)region.box.high_x - region.box.low_x,
                 height = (double)region.box.high_y - region.box.low_y;
    const double share = (side < width ? side / width : 1) * (side < height ? side / height : 1);
    const double each_wall = (double)WALL_COST / (double)job->batch.count +
                             share * (SHADOW_TESTS + pairs) / TESTS_IN_STEP + 1.0 / SC_NEIGHBORS;
    double rival = pairs * (CAST_COST - 1);
    if (job->marks) {
        rival = sc_mind(rival, (double)(cost_of_starting(job) + LEAST_STEPS) + pairs / 3);
    }
    const double most = (rival - 2 * CAST_COST) / each_wall;
    if (job->part->sight->method == SC_BY_SHADOWS) {
        return sc_gather_walls(job->nearby, job->part, &region, SC_OCCLUDERS, memory);
    }
    return most >= 1 + likely_walls(job->part->sight->world.scene, region.box) &&
           sc_gather_walls(job->nearby, job->part, &region, (size_t)most, memory);
}

/* Whether the walks of a few observers take less than their casts. */
static bool prefers_wedges(sc_sight_job *job, size_t in_view, size_t samples, sc_arena memory) {
    const sc_sight *sight = job->part->sight;
    const size_t casts = in_view * (sight->has_bodies ? 3 : 1), fixed = cost_of_starting(job),
                 step = job->batch.count / samples;
    if (casts * CAST_COST < fixed + LEAST_STEPS || casts * PARTIAL_COST > fixed + MOST_STEPS) {
        return casts * PARTIAL_COST > fixed + MOST_STEPS;
    }
    sc_walk *walk = SC_TAKE(&memory, sc_walk);

    sc_job_start_walk(job, walk, step / 2, step, samples);
    walk->max_steps = (casts * CAST_COST - fixed) * walk->observer_count;
    const size_t cluttered = sc_count_cluttered_steps(walk);
    const bool casts_anyway =
        2 * cluttered > walk->steps || walk->world != &sight->world ||
        (sc_occluder_kinds(&sight->world, job->view.observer.mask) & ~(uint32_t)SC_IN_STILL);
    const size_t steps =
        walk->steps + (walk->mesh->triangle_count > LARGE_MESH ? walk->steps / 2 : 0);
    return walk->abandoned == 0 &&
           steps + fixed * walk->observer_count <
               casts * (casts_anyway ? PARTIAL_COST : CAST_COST) * walk->observer_count;
}

sc_method sc_job_choose_method(sc_sight_job *job, sc_arena memory) {
    const sc_sight *sight = job->part->sight;
    const bool must_walk = sight->method == SC_BY_WEDGES || sight->method == SC_BY_TALL_WALLS;
    if (job->part->is_small ||
        (!must_walk && !(job->batch.layers & layers_of_walls(&sight->world)))) {
        return SC_BY_CASTS;
    }
    job->block.box = sc_block_box(&job->block.targets, job->part->overhang);
    if (must_walk) {
        return job->marks ? SC_BY_WEDGES : SC_BY_CASTS;
    }
    const size_t samples = sc_minz(SAMPLES, (job->batch.count + 31) / 32),
                 in_view = count_in_view(job, job->batch.count / samples, samples) / samples;
    if (prefers_shadows(job, in_view, memory)) {
        return SC_BY_SHADOWS;
    }
    return job->marks && prefers_wedges(job, in_view, samples, memory) ? SC_BY_WEDGES : SC_BY_CASTS;
}

typedef struct bounds {
    const sc_mesh *mesh;
    sc_box *boxes; /* by slot: round the triangles that its wedges enter */
    uint32_t *triangles;
} bounds;

static void include_corner(const bounds *seen, size_t slot, uint32_t triangle, size_t k) {
    const sc_mesh_corner *corner = &seen->mesh->triangles[triangle].corner[k];
    seen->boxes[slot] =
        sc_box_union(seen->boxes[slot], (sc_box){corner->x, corner->y, corner->x, corner->y});
    sc_set_bit(seen->triangles, triangle % SC_REACHED_TRIANGLES);
}

/* The ends of a wedge's edge are corners of the triangle that it came from. */
static void include_far_vertices(void *context, const sc_wedges *wedges) {
    const bounds seen = *(const bounds *)context;
    for (size_t i = 0; i < wedges->count; i++) {
        include_corner(&seen, wedges->observer[i], sc_link_triangle(wedges->link[i]),
                       wedges->link[i] & 3);
    }
}

static void include_start(const bounds *seen, const sc_walk *walk, size_t slot) {
    const sc_eye eye = walk->eyes[slot];
    uint32_t fan[SC_FAN];
    fan[0] = walk->start[slot];
    const size_t count =
        walk->on_wall >> slot & 1 ? sc_triangles_at(walk->mesh, fan[0], eye.x, eye.y, fan) : 1;
    seen->boxes[slot] = sc_empty_box();
    for (size_t i = 0; i < 3 * count; i++) {
        include_corner(seen, slot, fan[i / 3], i % 3);
    }
}

static void include_leaves(uint32_t *leaves, const sc_crowd *targets, sc_box box) {
    for (size_t rank = sc_next_crowd_leaf(targets, 0, box); rank < targets->count;
         rank = sc_next_crowd_leaf(targets, rank + 1, box)) {
        sc_set_bit(leaves, rank / SC_CROWD_LEAF % SC_REACHED_LEAVES);
    }
}

/* Upward wedges may leave a level line undecided, which goes on to the right. */
void sc_job_narrow_reach(sc_sight_job *job, sc_reach *reach) {
    const sc_part *part = job->part;
    const sc_world *world = part->walked;
    uint32_t *leaves = memset(job->reached_leaves, 0, sizeof job->reached_leaves),
             *triangles = memset(job->block.targets.x, 0, SC_REACHED_TRIANGLES / 8);
    job->has_all = 0;
    sc_arena memory = job->memory;
    sc_walk *walk = SC_TAKE(&memory, sc_walk);
    bounds seen = {world->scene->mesh, sc_take(&memory, SC_WALK_OBSERVERS * sizeof(sc_box)),
                   triangles};
    sc_box all = sc_empty_box();
    uint64_t any_level = 0;
    for (size_t first = 0; first < job->batch.count; first += SC_WALK_OBSERVERS) {
        const uint64_t left_out = sc_job_start_walk(
            job, walk, first, 1, sc_minz(SC_WALK_OBSERVERS, job->batch.count - first));
        for (size_t slot = 0; slot < walk->observer_count; slot++) {
            include_start(&seen, walk, slot);
        }
        walk->visit = include_far_vertices;
        walk->context = &seen;
        sc_wedge_family[world->backend]->walk(walk);
        if (left_out != 0 || walk->abandoned != 0) {
            return;
        }
        const uint64_t level = job->view.upward ? walk->level : 0;
        for (size_t slot = 0; slot < walk->observer_count; slot++) {
            sc_box box = seen.boxes[slot];
            box.high_x = level >> slot & 1 ? INFINITY : box.high_x;
            include_leaves(leaves, &part->targets, sc_box_overlap(box, reach->box));
            all = sc_box_union(all, box);
        }
        any_level |= level;
    }
    reach->box = sc_box_overlap(reach->box, all);
    reach->leaves = leaves;
    reach->triangle_mask = SC_REACHED_TRIANGLES - 1;
    reach->triangles =
        any_level != 0 || part->sight->has_bodies || !part->locations ? NULL : triangles;
}
