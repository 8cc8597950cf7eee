/* Bullets as plain structs, and one frame of them. */
#ifndef SEGCAST_TESTS_FLIGHT_H
#define SEGCAST_TESTS_FLIGHT_H

#include "support/caster.h"

typedef struct bullet {
    float x, y, dx, dy, radius, loss;
    uint32_t mask, ignore, ignore2, bounce_mask, bounces_left, pierce_mask, pierces_left;
    uint32_t bounces, flags; /* results */
    float z, dz;
    uint32_t has_z; /* the same for all the bullets of a call */
} bullet;

typedef struct arrival {
    uint32_t bullet;
    float dx, dy, dz;
} arrival;

typedef struct frame {
    bullet *bullets; /* afterwards */
    size_t bullet_count, impact_count;
    contact *contacts;
    arrival *arrivals;
} frame;

bullet make_bullet(double x, double y, double dx, double dy);
bullet with_z(bullet flat, double z, double dz);
/* One bullet along each of the world's rays, with its filters, radius and heights. With `varied`
 * they also get losses, masks for bouncing and piercing, and limits. */
bullet *bullets_along_rays(const world *subject, bool varied);

/* Columns straight into the structs, for flying in place. */
segcast_bullets bullet_columns(const bullet *bullets, size_t count);
segcast_flight flight_columns(bullet *bullets);

/* Flies copies of the bullets, asking once for the room and again with exactly that much. */
frame fly_frame(const caster *asker, const bullet *bullets, size_t count);
void expect_same_frame(const caster *asker, const frame *got, const frame *wanted);
/* Checks that every back end and holding gives the same frame, and returns it. */
frame fly_everywhere(const world *subject, const bullet *bullets, size_t count,
                     const segcast_query_options *options);

/* The same for one bullet. */
frame fly_one(const world *subject, bullet shot, const segcast_query_options *options);
/* The first bullet's place and delta are within 10^-3 of these, and its counts are the same. */
void expect_state(const frame *after, double x, double y, double dx, double dy, uint32_t bounces,
                  uint32_t flags);

/* A world with room for a few more walls. */
world one_wall(double ax, double ay, double bx, double by);
wall *add_circle(world *to, double x, double y, double radius);
/* Gives about half of the walls a motion, of the size of a ray's length or less. */
void add_motion(world *to);
/* Moves each wall as a game does between frames. */
void advance_walls(world *subject);
/* The same after frame number `step`; they turn back whenever a stroke of frames ends. */
void advance_to_and_fro(world *subject, size_t step, size_t stroke);

void print_bullet(const char *label, const bullet *subject);

#endif
