/* Chipmunk2D's spatial indexes and shapes, used directly: that spares it the collision pairs of a
 * cpSpace, and lets a blocked ray stop at its first contact. Its indexes take no account of a ray's
 * radius, so the shapes are grown by it. */
#include "harness/support.h"
#include "peers/peer.h"

#include <chipmunk/chipmunk.h>
#include <chipmunk/chipmunk_structs.h>

#include <stdio.h>
#include <stdlib.h>

/* A hash's cells are so many times the mean spacing of its shapes; 0 is the tree. */
static const double cell_sizes[] = {0, 0.125, 0.25, 0.5, 1};

typedef struct item {
    cpShape *shape;
    cpVect position, velocity;
    uint32_t number;
} item;

typedef struct item_set {
    item *items;
    size_t count;
    cpSpatialIndex *index;
    /* A tree that is the static side of another pairs its shapes only with that one's: none. */
    cpSpatialIndex *empty_partner;
} item_set;

typedef struct chipmunk_index {
    item_set walls, bodies;
    size_t first_door;
    const uint8_t *door_open;
} chipmunk_index;

typedef struct plain_ray {
    const chipmunk_index *index;
    const peer_job *job;
    size_t ray;
    cpVect start, end;
    uint32_t segment;
    cpSegmentQueryInfo closest;
} plain_ray;

static cpBB box_of(void *object) {
    return ((item *)object)->shape->bb;
}

static cpVect velocity_of(void *object) {
    return ((item *)object)->velocity;
}

static double mean_spacing(const item_set *set) {
    cpBB bounds = box_of(&set->items[0]);
    for (size_t i = 1; i < set->count; i++) {
        bounds = cpBBMerge(bounds, box_of(&set->items[i]));
    }
    double side = cpfmax(bounds.r - bounds.l, bounds.t - bounds.b);
    return side > 0 ? side / cpfsqrt((double)set->count) : 1;
}

static void index_items(item_set *set, double cell_size, bool moves) {
    if (cell_size > 0) {
        /* The manual advises ten slots for each shape; smaller cells need more. */
        double slots = 10 * (double)set->count / cell_size;
        set->index = cpSpaceHashNew(cell_size * mean_spacing(set), (int)slots, box_of, NULL);
    } else {
        set->index = cpBBTreeNew(box_of, NULL);
        set->empty_partner = cpBBTreeNew(box_of, set->index);
        cpBBTreeSetVelocityFunc(set->index, moves ? velocity_of : NULL);
    }
    for (size_t i = 0; i < set->count; i++) {
        cpSpatialIndexInsert(set->index, &set->items[i], i);
    }
    if (cell_size == 0) {
        cpBBTreeOptimize(set->index);
    }
}

static item make_item(cpShape *shape, cpVect position, size_t number) {
    cpShapeUpdate(shape, cpTransformTranslate(position));
    return (item){shape, position, cpvzero, (uint32_t)number};
}

static void *create(const peer_world *world, size_t form, char *name, size_t name_size) {
    double cell_size = cell_sizes[form];
    snprintf(name, name_size, cell_size > 0 ? "spatial hash, cells of %g spacings" : "tree",
             cell_size);
    const segcast_segments *walls = &world->walls;
    chipmunk_index *index = allocate(1, sizeof *index);
    index->first_door = walls->count - world->door_count;
    index->walls = (item_set){.items = allocate(walls->count, sizeof(item)), .count = walls->count};
    for (size_t i = 0; i < walls->count; i++) {
        cpVect a = cpv(walls->ax[i], walls->ay[i]), b = cpv(walls->bx[i], walls->by[i]);
        cpShape *wall = cpSegmentShapeNew(NULL, a, b, world->ray_radius);
        index->walls.items[i] = make_item(wall, cpvzero, i);
    }
    index_items(&index->walls, cell_size, false);

    size_t count = world->body_count;
    index->bodies = (item_set){.items = allocate(count, sizeof(item)), .count = count};
    for (size_t i = 0; i < count; i++) {
        cpShape *body = cpCircleShapeNew(NULL, world->body_radius + world->ray_radius, cpvzero);
        cpVect position = cpv(world->body_x[i], world->body_y[i]);
        index->bodies.items[i] = make_item(body, position, walls->count + i);
    }
    if (count > 0) {
        index_items(&index->bodies, cell_size, world->bodies_move);
    }
    return index;
}

static void free_items(item_set *set) {
    cpSpatialIndexFree(set->index);
    cpSpatialIndexFree(set->empty_partner);
    for (size_t i = 0; i < set->count; i++) {
        cpShapeFree(set->items[i].shape);
    }
    free(set->items);
}

static void destroy(void *state) {
    chipmunk_index *index = state;
    free_items(&index->walls);
    free_items(&index->bodies);
    free(index);
}

static void update(void *state, const peer_frame *frame) {
    chipmunk_index *index = state;
    item_set *bodies = &index->bodies;
    bool is_tree = bodies->empty_partner != NULL;
    index->door_open = frame->door_open;
    for (size_t i = 0; i < bodies->count; i++) {
        item *body = &bodies->items[i];
        cpVect position = cpv(frame->body_x[i], frame->body_y[i]);
        body->velocity = cpvmult(cpvsub(position, body->position), 60); /* per second */
        body->position = position;
        cpShapeUpdate(body->shape, cpTransformTranslate(position));
        if (is_tree) {
            cpSpatialIndexReindexObject(bodies->index, body, i);
        }
    }
    if (!is_tree) {
        cpSpatialIndexReindex(bodies->index);
    }
}

/* How much of the ray is still of interest. */
static cpFloat reach(const plain_ray *ray) {
    return ray->job->blocked != NULL && ray->segment != SEGCAST_NONE ? 0 : ray->closest.alpha;
}

static bool passes_through(const plain_ray *ray, uint32_t number) {
    const chipmunk_index *index = ray->index;
    if (number >= index->walls.count) {
        return peer_ignores(ray->job, ray->ray, number);
    }
    return number >= index->first_door && index->door_open != NULL &&
           index->door_open[number - index->first_door] != 0;
}

static cpFloat test_item(void *context, void *object, void *data) {
    (void)data;
    plain_ray *ray = context;
    const item *tested = object;
    cpSegmentQueryInfo contact;
    if (reach(ray) > 0 && !passes_through(ray, tested->number) &&
        cpShapeSegmentQuery(tested->shape, ray->start, ray->end, 0, &contact) &&
        contact.alpha <= ray->closest.alpha) {
        ray->closest = contact;
        ray->segment = tested->number;
    }
    return reach(ray);
}

static void search(const item_set *set, plain_ray *ray) {
    if (set->count > 0 && reach(ray) > 0) {
        cpSpatialIndexSegmentQuery(set->index, ray, ray->start, ray->end, reach(ray), test_item,
                                   NULL);
    }
}

static void cast(void *state, const peer_job *job) {
    const chipmunk_index *index = state;
    for (size_t i = 0; i < job->count; i++) {
        plain_ray ray = {.index = index,
                         .job = job,
                         .ray = i,
                         .start = cpv(job->x[i], job->y[i]),
                         .end = cpv(job->end_x[i], job->end_y[i]),
                         .segment = SEGCAST_NONE,
                         .closest.alpha = 1};
        search(&index->walls, &ray);
        search(&index->bodies, &ray);
        peer_answer(job, i, ray.segment, (float)ray.closest.alpha, (float)ray.closest.normal.x,
                    (float)ray.closest.normal.y);
    }
}

#define TEXT_OF(number) #number
#define VERSION(major, minor, release) TEXT_OF(major) "." TEXT_OF(minor) "." TEXT_OF(release)

static const peer_mode modes[] = {{"single rays", 1, cast}, {NULL, 0, NULL}};

const peer chipmunk_peer = {.name = "chipmunk",
                            .version =
                                VERSION(CP_VERSION_MAJOR, CP_VERSION_MINOR, CP_VERSION_RELEASE),
                            .form_count = COUNT_OF(cell_sizes),
                            .create = create,
                            .destroy = destroy,
                            .update = update,
                            .modes = modes};
