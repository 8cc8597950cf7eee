#include "support/geometry.h"

world world_with_room(size_t walls, size_t rays) {
    /* One spare, so that a slice may start at the end. */
    return (world){.walls = temporary(walls + 1, sizeof(wall)),
                   .rays = temporary(rays + 1, sizeof(ray))};
}

wall *add_wall(world *to, double ax, double ay, double bx, double by) {
    wall *added = &to->walls[to->wall_count];
    *added = (wall){.ax = (float)ax, .ay = (float)ay, .bx = (float)bx, .by = (float)by};
    added->id = (uint32_t)to->wall_count++;
    added->layers = SEGCAST_ALL_LAYERS;
    added->bottom = -INFINITY;
    added->top = INFINITY;
    added->density = 1;
    return added;
}

ray *add_ray(world *to, double x, double y, double end_x, double end_y) {
    ray *added = &to->rays[to->ray_count++];
    *added = (ray){.x = (float)x, .y = (float)y, .end_x = (float)end_x, .end_y = (float)end_y};
    added->mask = SEGCAST_ALL_LAYERS;
    added->ignore = added->ignore2 = SEGCAST_NONE;
    return added;
}

void add_box(world *to, double low_x, double low_y, double high_x, double high_y) {
    add_wall(to, low_x, low_y, high_x, low_y);
    add_wall(to, high_x, low_y, high_x, high_y);
    add_wall(to, high_x, high_y, low_x, high_y);
    add_wall(to, low_x, high_y, low_x, low_y);
}

wall *add_solid_box(world *to, double low_x, double low_y, double high_x, double high_y,
                    double bottom, double top) {
    wall *first = &to->walls[to->wall_count];
    add_box(to, low_x, low_y, high_x, high_y);
    for (wall *side = first; side < first + 4; side++) {
        side->id = first->id;
        side->solid = SEGCAST_SOLID_BEHIND;
        side->bottom = (float)bottom;
        side->top = (float)top;
    }
    return first;
}

ray *add_ray_with_z(world *to, double x, double y, double z, double end_x, double end_y,
                    double end_z) {
    ray *added = add_ray(to, x, y, end_x, end_y);
    added->has_z = true;
    added->z = (float)z;
    added->end_z = (float)end_z;
    return added;
}

world with_rays(const world *whole, size_t first, size_t count) {
    return (world){whole->walls, whole->rays + first, whole->wall_count, count};
}

bool is_inside(const world *room, float x, float y) {
    bool inside = false;
    for (const wall *each = room->walls; each < room->walls + room->wall_count; each++) {
        if ((each->ay > y) != (each->by > y)) {
            int32_t side = segcast_side(each->ax, each->ay, each->bx, each->by, x, y);
            inside ^= side == (each->by > y ? -1 : 1);
        }
    }
    return inside;
}

static bool in_range(float value) {
    return fabsf(value) <= SEGCAST_MAX_COORDINATE;
}

bool is_bad_ray(const ray *subject) {
    return !(in_range(subject->x) && in_range(subject->y) && in_range(subject->end_x) &&
             in_range(subject->end_y) && in_range(subject->radius) && subject->radius >= 0 &&
             in_range(subject->z) && in_range(subject->end_z));
}

bool passes_filters(const ray *subject, const wall *target) {
    bool ignored = target->id != SEGCAST_NONE &&
                   (target->id == subject->ignore || target->id == subject->ignore2);
    return (target->layers & subject->mask) != 0 && !ignored;
}

static bool has_default_ids(const wall *walls, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (walls[i].id != SEGCAST_NONE) {
            return false;
        }
    }
    return true;
}

segcast_segments lay_walls(const world *from, size_t first, size_t count, column_layout layout) {
    const wall *walls = from->walls + first;
    segcast_segments laid = {.count = count};
    LAY_INPUT(laid, ax, walls, layout, NULL);
    LAY_INPUT(laid, ay, walls, layout, NULL);
    LAY_INPUT(laid, bx, walls, layout, NULL);
    LAY_INPUT(laid, by, walls, layout, NULL);
    if (layout > LAYOUT_FENCED || !has_default_ids(walls, count)) {
        LAY_INPUT(laid, id, walls, layout, NULL);
    }
    LAY_INPUT(laid, layers, walls, layout, &all_ones);
    LAY_INPUT(laid, radius, walls, layout, &all_zeros);
    LAY_INPUT(laid, one_sided, walls, layout, &all_zeros);
    LAY_INPUT(laid, move_x, walls, layout, &all_zeros);
    LAY_INPUT(laid, move_y, walls, layout, &all_zeros);
    static const wall usual = {.bottom = -INFINITY, .top = INFINITY, .density = 1};
    LAY_INPUT(laid, solid, walls, layout, &usual.solid);
    LAY_INPUT(laid, bottom, walls, layout, &usual.bottom);
    LAY_INPUT(laid, top, walls, layout, &usual.top);
    LAY_INPUT(laid, density, walls, layout, &usual.density);
    return laid;
}

segcast_rays lay_rays(const ray *rays, size_t count, bool deltas, column_layout layout) {
    segcast_rays laid = {.count = count};
    LAY_INPUT(laid, x, rays, layout, NULL);
    LAY_INPUT(laid, y, rays, layout, NULL);
    if (deltas) {
        LAY_INPUT(laid, dx, rays, layout, NULL);
        LAY_INPUT(laid, dy, rays, layout, NULL);
    } else {
        LAY_INPUT(laid, end_x, rays, layout, NULL);
        LAY_INPUT(laid, end_y, rays, layout, NULL);
    }
    if (count > 0 && rays->has_z) {
        LAY_INPUT(laid, z, rays, layout, NULL);
        if (deltas) {
            LAY_INPUT(laid, dz, rays, layout, NULL);
        } else {
            LAY_INPUT(laid, end_z, rays, layout, NULL);
        }
    }
    LAY_INPUT(laid, radius, rays, layout, &all_zeros);
    LAY_INPUT(laid, mask, rays, layout, &all_ones);
    LAY_INPUT(laid, ignore, rays, layout, &all_ones);
    LAY_INPUT(laid, ignore2, rays, layout, &all_ones);
    return laid;
}

#define EACH_PLAN_COLUMN(DO)                                                                       \
    DO(t) DO(segment) DO(id) DO(x) DO(y) DO(nx) DO(ny) DO(safe_x) DO(safe_y)
#define EACH_HIT_COLUMN(DO) EACH_PLAN_COLUMN(DO) DO(z) DO(nz) DO(safe_z) DO(entering)

static bool chooses(unsigned columns, size_t offset) {
    return (columns >> offset / sizeof(float) & 1U) != 0;
}

segcast_hits lay_hits(size_t count, unsigned columns, column_layout layout) {
    const contact shape = {0};
    segcast_hits laid = {0};
#define LAY_IF_CHOSEN(name)                                                                        \
    if (chooses(columns, offsetof(contact, name))) {                                               \
        LAY_OUTPUT(laid, name, &shape, count, layout);                                             \
    }
    EACH_HIT_COLUMN(LAY_IF_CHOSEN)
    return laid;
}

contact *gather_hits(const segcast_hits *hits, size_t count) {
    contact *contacts = temporary(count + 1, sizeof *contacts);
#define GATHER_COLUMN(name) GATHER(*hits, name, contacts, count);
    EACH_HIT_COLUMN(GATHER_COLUMN)
    return contacts;
}

bool same_contact(const contact *first, const contact *second, unsigned columns) {
    for (size_t offset = 0; offset < offsetof(contact, entering); offset += sizeof(float)) {
        if (chooses(columns, offset) && memcmp((const char *)first + offset,
                                               (const char *)second + offset, sizeof(float)) != 0) {
            return false;
        }
    }
    return !(columns & COLUMNS_ENTERING) || first->entering == second->entering;
}

void print_wall(const world *from, uint32_t number) {
    if (number < from->wall_count) {
        const wall *shown = &from->walls[number];
        print_error("wall %u: %.9g %.9g to %.9g %.9g, radius %.9g, id %u, layers %x, one-sided %d, "
                    "moves %.9g %.9g, solid %d, spans %.9g to %.9g\n",
                    number, shown->ax, shown->ay, shown->bx, shown->by, shown->radius, shown->id,
                    shown->layers, shown->one_sided, shown->move_x, shown->move_y, shown->solid,
                    shown->bottom, shown->top);
    }
}

void print_ray(const ray *subject) {
    print_error("ray: %.9g %.9g to %.9g %.9g, radius %.9g, mask %x, ignoring %u and %u\n",
                subject->x, subject->y, subject->end_x, subject->end_y, subject->radius,
                subject->mask, subject->ignore, subject->ignore2);
    if (subject->has_z) {
        print_error("heights: %.9g to %.9g\n", subject->z, subject->end_z);
    }
}

void print_contact(const char *label, const contact *subject) {
    print_error("%s: t %.9g, segment %u, id %u, at %.9g %.9g, normal %.9g %.9g, safe %.9g %.9g, "
                "z %.9g, nz %.9g, safe z %.9g, entering %d\n",
                label, subject->t, subject->segment, subject->id, subject->x, subject->y,
                subject->nx, subject->ny, subject->safe_x, subject->safe_y, subject->z, subject->nz,
                subject->safe_z, subject->entering);
}
