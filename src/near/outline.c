#include "near/outline.h"

/* Where more segments than this meet, they are taken to balance. */
enum { MAX_DEGREE = 32 };

typedef struct vertex {
    float x, y;
    uint32_t mask;
    int surplus;            /* segments that start here, less those that end here */
    uint32_t any, all, odd; /* layers that any, all and an odd number of them have */
    size_t degree;
    uint32_t numbers[MAX_DEGREE];
} vertex;

static bool add_edge(void *user, const sc_segment *segment) {
    vertex *at = user;
    int starts = segment->line.ax == at->x && segment->line.ay == at->y;
    int ends = segment->line.bx == at->x && segment->line.by == at->y;
    if (starts == ends) {
        return true;
    }
    for (size_t i = 0; i < at->degree; i++) {
        if (at->numbers[i] == segment->number) {
            return true;
        }
    }
    if (at->degree == MAX_DEGREE) {
        at->surplus = 0;
        return false;
    }
    uint32_t layers = segment->layers & at->mask;
    at->numbers[at->degree++] = segment->number;
    at->surplus += starts - ends;
    at->any |= layers;
    at->all &= layers;
    at->odd ^= layers;
    return true;
}

/* Returns the surplus at a point. Sets the role's `split` if each layer by itself pairs up there,
 * though the segments do not: so it is where tiles of two materials meet. */
static int surplus_at(const sc_world *world, float x, float y, sc_role *role) {
    vertex at;
    at.x = x, at.y = y, at.mask = at.all = role->mask;
    at.surplus = 0, at.any = at.odd = 0, at.degree = 0;
    world->kernels->near->gather(world, (sc_box){x, y, x, y}, role->mask, add_edge, &at);
    if (at.surplus != 0 && at.odd == 0 && at.any != at.all) {
        /* The layers that stand or fall with the lowest of those that differ. */
        uint32_t lowest = 1U << sc_lowest_bit(at.any & ~at.all);
        role->split = role->mask;
        for (size_t i = 0; i < at.degree; i++) {
            uint32_t layers = sc_world_segment(world, at.numbers[i]).layers;
            role->split &= layers & lowest ? layers : ~layers;
        }
    }
    return at.surplus;
}

void sc_outlines_open(sc_outlines *outlines, const sc_world *world, size_t probes) {
    outlines->world = world;
    for (outlines->size = 16; outlines->size < SC_KNOWN_ROLES && outlines->size / 16 < probes;) {
        outlines->size *= 2;
    }
    memset(outlines->known, 0, outlines->size * sizeof *outlines->known); /* No mask is 0. */
}

sc_role sc_role_of(sc_outlines *outlines, uint32_t number, sc_line line, uint32_t mask) {
    sc_role *role = &outlines->known[(number + (mask * 0x9E3779B1U >> 16)) & (outlines->size - 1)];
    if (role->number != number || role->mask != mask) {
        *role = (sc_role){.number = number, .mask = mask};
        role->stray = surplus_at(outlines->world, line.ax, line.ay, role) > 0 &&
                      surplus_at(outlines->world, line.bx, line.by, role) < 0;
    }
    return *role;
}
