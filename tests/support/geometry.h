/* Walls, rays and contacts as plain structs, and their translation to the library's columns. */
#ifndef SEGCAST_TESTS_GEOMETRY_H
#define SEGCAST_TESTS_GEOMETRY_H

#include "support/columns.h"

typedef struct wall {
    float ax, ay, bx, by, radius;
    uint32_t id, layers;
    uint8_t one_sided;
    float move_x, move_y;
    int8_t solid;
    float bottom, top, density;
} wall;

typedef struct ray {
    float x, y, end_x, end_y, radius;
    uint32_t mask, ignore, ignore2;
    float dx, dy; /* read only when a caster sends deltas */
    bool has_z;   /* the same for all the rays of a world */
    float z, end_z, dz;
} ray;

typedef struct contact {
    float t;
    uint32_t segment, id;
    float x, y, nx, ny, safe_x, safe_y, z, nz, safe_z;
    int8_t entering;
} contact;

/* Walls and the rays to cast at them. */
typedef struct world {
    wall *walls;
    ray *rays;
    size_t wall_count, ray_count;
} world;

/* An empty world with room for so many of each. */
world world_with_room(size_t walls, size_t rays);
/* These round their arguments to float, and give every other field its default. */
wall *add_wall(world *to, double ax, double ay, double bx, double by);
ray *add_ray(world *to, double x, double y, double end_x, double end_y);
/* Four walls, counter-clockwise from the lowest corner. */
void add_box(world *to, double low_x, double low_y, double high_x, double high_y);

/* The same as a solid, with one id and one span. Returns the first of its walls. */
wall *add_solid_box(world *to, double low_x, double low_y, double high_x, double high_y,
                    double bottom, double top);
ray *add_ray_with_z(world *to, double x, double y, double z, double end_x, double end_y,
                    double end_z);

/* The same walls, with only `count` rays from `first` on. */
world with_rays(const world *whole, size_t first, size_t count);

/* Exactly whether walls that form closed loops surround the point an odd number of times. */
bool is_inside(const world *room, float x, float y);

bool is_bad_ray(const ray *subject);
/* Whether the ray's mask and ignored ids let it meet the wall. */
bool passes_filters(const ray *subject, const wall *target);

/* Walls `first` onward, which will have those numbers. */
segcast_segments lay_walls(const world *from, size_t first, size_t count, column_layout layout);
segcast_rays lay_rays(const ray *rays, size_t count, bool deltas, column_layout layout);

/* Bits that choose output columns, in the order of a contact's fields. */
enum {
    COLUMNS_T_AND_SEGMENT = 3,
    COLUMNS_PLAIN = 0x7F,
    COLUMNS_ALL = 0x1FF, /* of those in plan */
    COLUMNS_ENTERING = 0x1000,
    COLUMNS_LISTED = COLUMNS_PLAIN | 0x600 | COLUMNS_ENTERING, /* all but the safe point */
    COLUMNS_EVERY = 0x1FFF,
    COLUMN_COUNT = 13
};
segcast_hits lay_hits(size_t count, unsigned columns, column_layout layout);
/* Columns that were not asked for read as zero. */
contact *gather_hits(const segcast_hits *hits, size_t count);
/* Bit for bit, in the chosen columns. */
bool same_contact(const contact *first, const contact *second, unsigned columns);

void print_wall(const world *from, uint32_t number);
void print_ray(const ray *subject);
void print_contact(const char *label, const contact *subject);

#endif
