/* The walls near points in the town, beside Box2D's tree and a scan of nearby tiles. */
#include "cases/cases.h"
#include "cases/fixture.h"
#include "peers/registry.h"

#include <math.h>
#include <stdio.h>

enum { POINTS = 3000 };

typedef struct near_query {
    peer_near_job job; /* which holds segcast's answers */
    const segcast_scene *scene;
    segcast_query_options options;
} near_query;

static segcast_status ask(const near_query *query, size_t *count) {
    const peer_near_job *job = &query->job;
    const segcast_probes probes = {.count = job->count,
                                   .x = job->x,
                                   .y = job->y,
                                   .radius = &job->radius,
                                   .stride.radius = SEGCAST_CONSTANT};
    const segcast_overlap_list list = {
        .capacity = job->capacity,
        .offsets = job->offsets,
        .neighbors = {.segment = job->segment, .distance = job->distance}};
    return job->offsets != NULL
               ? segcast_overlaps(query->scene, &probes, &list, count, &query->options)
               : segcast_nearest(query->scene, &probes, &list.neighbors, &query->options);
}

static void run_ours(void *state) {
    size_t count = 0;
    require(ask(state, &count));
}

static peer_near_job with_outputs(scope *memory, peer_near_job job, bool lists) {
    job.offsets = lists ? scope_allocate(memory, job.count + 1, sizeof *job.offsets) : NULL;
    job.segment = scope_wholes(memory, job.capacity);
    job.distance = scope_floats(memory, job.capacity);
    return job;
}

typedef struct peer_near {
    const peer_near_mode *mode;
    void *index;
    peer_near_job job;
    near_query *ours;
} peer_near;

static void run_peer(void *state) {
    const peer_near *other = state;
    other->mode->find(other->index, &other->job);
}

/* The distance to the nearest wall, or the sum of the listed walls' numbers and distances. */
static double digest(const peer_near_job *job, size_t point) {
    if (job->offsets == NULL) {
        return job->distance[point];
    }
    double sum = 0;
    for (size_t i = job->offsets[point]; i < job->offsets[point + 1]; i++) {
        sum += (double)job->segment[i] + job->distance[i];
    }
    return sum;
}

static size_t check_peer(void *state) {
    const peer_near *other = state;
    run_peer(state);
    run_ours(other->ours);
    size_t differ = 0;
    for (size_t i = 0; i < POINTS; i++) {
        differ += !(fabs(digest(&other->job, i) - digest(&other->ours->job, i)) <= 1e-3);
    }
    return differ;
}

static void add_modes(cell *open, const peer *finder, const char *form, peer_near built) {
    bool lists = built.job.offsets != NULL;
    for (built.mode = finder->near_modes; built.mode->name != NULL; built.mode++) {
        float largest = built.mode->largest_radius;
        if (built.mode->makes_lists == lists && (largest == 0 || built.job.radius <= largest)) {
            peer_near *other = scope_allocate(&open->memory, 1, sizeof *other);
            *other = built;
            candidate added = {.name = finder->name,
                               .items = POINTS,
                               .state = other,
                               .run = run_peer,
                               .check = check_peer};
            snprintf(added.form, sizeof added.form, "%s, %s", form, built.mode->name);
            comparison_add(&open->timing, &added);
        }
    }
}

static void add_peer(const fixture *set, const char *name, near_query *ours) {
    scope *memory = &set->open->memory;
    const peer *finder = registry_find(set->open->chosen, name);
    const peer_world same = {.walls = set->walls, .tiles = fixture_tiles(set)};
    peer_near built = {.job = with_outputs(memory, ours->job, ours->job.offsets != NULL),
                       .ours = ours};
    for (size_t form = 0; finder != NULL && form < finder->form_count; form++) {
        char form_name[NAME_SIZE / 2];
        built.index = scope_own(memory, finder->create(&same, form, form_name, sizeof form_name),
                                finder->destroy);
        add_modes(set->open, finder, form_name, built);
    }
}

static void measure(const fixture *set, float radius, bool lists) {
    cell *open = set->open;
    const segcast_points points = fixture_points(set, POINTS, 0.49F);
    const peer_near_job job = {
        .count = POINTS, .x = points.x, .y = points.y, .radius = radius, .capacity = POINTS};
    near_query query = {with_outputs(&open->memory, job, lists),
                        own_scene(open, &set->walls),
                        {.backend = open->chosen->backend}};
    if (lists) {
        size_t count = 0;
        require_count(ask(&query, &count));
        cell_record(open, "found", (double)count);
        query.job.capacity = count + POINTS; /* a peer rounds otherwise, and may find a few more */
        query.job = with_outputs(&open->memory, query.job, true);
    }
    comparison_add(
        &open->timing,
        &(candidate){.name = "segcast", .items = POINTS, .state = &query, .run = run_ours});
    add_peer(set, "box2d", &query);
    add_peer(set, "grid", &query);
    cell_close(open);
}

void run_proximity(result_table *results) {
    static const struct {
        const char *name;
        float radius;
        bool lists;
    } loads[] = {{"nearest-2", 2, false},
                 {"nearest-any", INFINITY, false},
                 {"within-2", 2, true},
                 {"within-10", 10, true},
                 {"within-30", 30, true}};
    const recipe level = recipe_town();
    for (size_t i = 0; i < COUNT_OF(loads); i++) {
        fixture set;
        if (fixture_open(&set, results, &level, loads[i].name)) {
            measure(&set, loads[i].radius, loads[i].lists);
        }
    }
}
