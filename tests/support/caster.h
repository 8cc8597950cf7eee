/* One way of asking the library: a back end, a way to hold the walls, and a shape of batch. Every
 * cast checks the status and the index of the first bad ray. */
#ifndef SEGCAST_TESTS_CASTER_H
#define SEGCAST_TESTS_CASTER_H

#include "support/geometry.h"

typedef enum holding {
    HELD_STATIC,
    HELD_MOVING,
    HELD_SPLIT, /* some static, some moving and a few extra */
    HELD_FLAT,
    HOLDING_COUNT
} holding;

typedef struct caster {
    holding held;
    segcast_scene *scene; /* NULL if the walls are flat */
    segcast_segments flat;
    segcast_query_options options;
    column_layout layout;
    unsigned columns;
    size_t batch; /* rays per call; 0 for all */
    bool deltas;
} caster;

/* Asks for every column, in one batch. `options` may be NULL. */
caster make_caster(const world *subject, holding held, column_layout layout,
                   const segcast_query_options *options);
/* The scalar back end, flat. */
caster make_reference(const world *subject, const segcast_query_options *options);

typedef struct caster_set {
    caster *each;
    size_t count;
} caster_set;

/* Every back end with every holding; or if walls are to move, with those in which they can. */
caster_set every_caster(const world *subject, const segcast_query_options *options);

typedef struct contact_list {
    contact *contacts;
    size_t *offsets;
    size_t count;
} contact_list;

contact *cast_closest(const caster *asker, const world *subject);
uint8_t *cast_blocked(const caster *asker, const world *subject);
/* For a caster with a scene, whose options absorption can honour. */
float *cast_absorption(const caster *asker, const world *subject);
/* In one batch, asked once for the room and again with exactly that much. */
contact_list cast_all(const caster *asker, const world *subject);

void print_caster(const caster *asker);

#endif
