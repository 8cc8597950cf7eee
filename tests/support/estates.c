#include "support/estates.h"

#include "support/random.h"

/* A box, or a star whose corners are on the lattice. Either winding. */
static polygon random_polygon(int x, int y, int least, int most) {
    polygon made = {4, {0}};
    const float turn = one_in(2) ? 1 : -1;
    const bool box = most < 6 || one_in(2);
    const int wide = random_int(least, most), high = random_int(least, most);
    made.count = box ? 4 : most > 12 && one_in(2) ? 32 : 8;
    for (size_t i = 0; i < made.count; i++) {
        const double angle = TURN * (double)i / (double)made.count, reach = random_int(least, most);
        const double across = box ? (i % 3 == 0 ? -wide : wide) : round(cos(angle) * reach);
        const double up = box ? (i < 2 ? -high : high) : round(sin(angle) * reach);
        made.points[2 * i] = (float)(x + across);
        made.points[2 * i + 1] = (float)y + turn * (float)up;
    }
    return made;
}

static void add_polygon(world *to, const plot *owner, const polygon *shape, int solid) {
    wall *walls = add_made_path(to, shape->points, shape->count, solid);
    for (size_t i = 0; i < shape->count; i++) {
        walls[i].id = owner->id, walls[i].layers = owner->layers, walls[i].density = owner->density;
    }
}

static void add_plot(estate *land, plot *next, bool holed) {
    const bool hole_first = next->hole_first = holed && one_in(2);
    if (hole_first) {
        add_polygon(&land->subject, next, &next->hole, SEGCAST_SOLID_OUTSIDE);
    }
    add_polygon(&land->subject, next, &next->shell,
                next->room ? SEGCAST_SOLID_OUTSIDE : SEGCAST_SOLID_INSIDE);
    if (holed && !hole_first) {
        add_polygon(&land->subject, next, &next->hole, SEGCAST_SOLID_OUTSIDE);
    }
    next->wall_count = land->subject.wall_count - next->first_wall;
}

/* Rooms are too large to lie within a solid, where they would be holes. */
estate *generate_estate(size_t probes) {
    estate *land = temporary(1, sizeof *land);
    land->subject = world_with_room(MOST_PLOTS * MOST_CORNERS + 40, probes);
    land->count = 1 + random_below(MOST_PLOTS);
    const bool has_rooms = one_in(2), layered = one_in(2);
    for (size_t i = 0; i < land->count; i++) {
        plot *next = &land->plots[i];
        const int x = random_int(4, ESTATE_SIDE - 4), y = random_int(4, ESTATE_SIDE - 4);
        next->room = has_rooms && one_in(3);
        const bool holed = !next->room && one_in(2);
        next->shell = next->room ? random_polygon(x, y, 14, 22)
                      : holed    ? random_polygon(x, y, 6, 9)
                                 : random_polygon(x, y, 2, one_in(2) ? 4 : 5);
        next->hole = holed ? random_polygon(x, y, 1, 3) : (polygon){0};
        next->id = (uint32_t)i;
        next->layers = layered ? (uint32_t)random_int(1, 7) : SEGCAST_ALL_LAYERS;
        next->density = next->room ? 1 : (float)random_int(1, 3);
        next->first_wall = land->subject.wall_count;
        add_plot(land, next, holed);
    }
    return land;
}

/* 1 within, 0 on the boundary and -1 outside, by the parity of the edges that pass above. */
static int locate(const polygon *shape, double x, double y) {
    int within = -1;
    for (size_t i = 0; i < shape->count; i++) {
        const float *a = &shape->points[2 * i], *b = &shape->points[2 * ((i + 1) % shape->count)];
        const double ax = a[0] - x, ay = a[1] - y, bx = b[0] - x, by = b[1] - y;
        const double turn = ax * by - ay * bx;
        if (turn == 0 && ax * bx + ay * by <= 0) {
            return 0;
        }
        within *= (ax > 0) != (bx > 0) && (turn > 0) == (ax > 0) ? -1 : 1;
    }
    return within;
}

verdict judge_point(const estate *land, const ray *probe, double x, double y, double *density) {
    uint32_t with_rooms = 0, in_room = 0, on_one = 0, on_two = 0;
    double sum = 0;
    for (const plot *next = land->plots; next < land->plots + land->count; next++) {
        const bool ignored = next->id == probe->ignore || next->id == probe->ignore2;
        const uint32_t layers = ignored ? 0 : next->layers & probe->mask;
        const int place = locate(&next->shell, x, y);
        if (next->room) {
            with_rooms |= layers;
            in_room |= place > 0 ? layers : 0;
            on_two |= place == 0 ? layers & on_one : 0;
            on_one |= place == 0 ? layers : 0;
        } else if (layers && place >= 0 && locate(&next->hole, x, y) <= 0) {
            sum += next->density;
        }
    }
    sum += (with_rooms & ~in_room & ~on_two) != 0;
    if (density) {
        *density = sum;
    }
    return sum > 0 ? VERDICT_SOLID : on_two & ~in_room ? VERDICT_UNSURE : VERDICT_FREE;
}

segcast_scene *scene_of_plots(const estate *land) {
    segcast_scene *scene = temporary_scene(&(segcast_segments){0});
    size_t order[MOST_PLOTS] = {0};
    for (size_t i = 0; i < land->count; i++) {
        const size_t other = random_below(i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    for (size_t i = 0; i < land->count; i++) {
        const plot *next = &land->plots[order[i]];
        add_walls_as_chunk(scene, &land->subject, next->first_wall, next->wall_count);
    }
    return scene;
}
