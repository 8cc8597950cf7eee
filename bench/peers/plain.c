/* The loop that a game writes for itself: every ray against every wall and body, in float. */
#include "harness/support.h"
#include "peers/circle.h"
#include "peers/peer.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct plain_ray {
    float x, y, dx, dy, t;
    uint32_t segment;
} plain_ray;

static void test_walls(const segcast_segments *walls, plain_ray *ray) {
    for (size_t i = 0; i < walls->count; i++) {
        float edge_x = walls->bx[i] - walls->ax[i], edge_y = walls->by[i] - walls->ay[i];
        float to_x = walls->ax[i] - ray->x, to_y = walls->ay[i] - ray->y;
        float denominator = ray->dx * edge_y - ray->dy * edge_x;
        float along_wall = (to_x * ray->dy - to_y * ray->dx) / denominator;
        /* One branch that is rarely taken, in place of two that cannot be predicted. */
        if (fabsf(along_wall - 0.5F) <= 0.5F) {
            float t = (to_x * edge_y - to_y * edge_x) / denominator;
            if (t >= 0 && t <= ray->t) {
                ray->t = t;
                ray->segment = (uint32_t)i;
            }
        }
    }
}

static void test_bodies(const peer_world *world, plain_ray *ray) {
    float radius = world->body_radius + world->ray_radius;
    for (size_t i = 0; i < world->body_count; i++) {
        float t = circle_entry(ray->x - world->body_x[i], ray->y - world->body_y[i], ray->dx,
                               ray->dy, radius);
        if (t <= ray->t) {
            ray->t = t;
            ray->segment = (uint32_t)(world->walls.count + i);
        }
    }
}

static void cast(void *index, const peer_job *job) {
    const peer_world *world = index;
    for (size_t i = 0; i < job->count; i++) {
        float x = job->x[i], y = job->y[i];
        plain_ray ray = {x, y, job->end_x[i] - x, job->end_y[i] - y, 1, SEGCAST_NONE};
        test_walls(&world->walls, &ray);
        test_bodies(world, &ray);
        job->t[i] = ray.t;
        job->segment[i] = ray.segment;
    }
}

static void *create(const peer_world *world, size_t form, char *name, size_t name_size) {
    (void)form;
    snprintf(name, name_size, "no index");
    peer_world *copy = allocate(1, sizeof *copy);
    *copy = *world;
    return copy;
}

static const peer_mode modes[] = {{"float loop", 1, cast}, {NULL, 0, NULL}};

/* It finds closest contacts only, in a world that stands still. */
const peer plain_peer = {"plain", "loop", 1, create, free, NULL, modes, NULL};
