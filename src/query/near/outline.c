#include "query/near/outline.h"

/* Where more segments than this meet, they are taken to balance. */
enum { MAX_DEGREE = 32 };

enum { MAX_TRACED = 256 }; /* vertices along an outline */

typedef struct vertex {
    float x, y;
    uint32_t mask;
    int surplus;            /* segments that start here, less those that end here */
    uint32_t any, all, odd; /* layers that any, all and an odd number of them have */
    uint32_t part;          /* the layers of the one that has the least, as a number */
    uint32_t onward;        /* the lowest-numbered that starts here, or SEGCAST_NONE */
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
        at->surplus = 0, at->part = at->mask, at->onward = SEGCAST_NONE;
        return false;
    }
    uint32_t layers = segment->layers & at->mask;
    at->numbers[at->degree++] = segment->number;
    at->surplus += starts - ends;
    at->part = layers < at->part ? layers : at->part;
    at->onward = starts && segment->number < at->onward ? segment->number : at->onward;
    at->any |= layers;
    at->all &= layers;
    at->odd ^= layers;
    return true;
}

static void read_vertex(vertex *at, const sc_world *world, float x, float y, uint32_t mask) {
    at->x = x, at->y = y, at->mask = at->all = at->part = mask;
    at->surplus = 0, at->any = at->odd = 0, at->degree = 0, at->onward = SEGCAST_NONE;
    sc_gather(world, &(sc_region){{x, y, x, y}, SC_IN_ALL, mask}, add_edge, at);
}

void sc_outlines_open(sc_outlines *outlines, const sc_world *world, size_t probes) {
    outlines->world = world;
    for (outlines->size = 16; outlines->size < SC_KNOWN_ROLES && outlines->size / 16 < probes;) {
        outlines->size *= 2;
    }
    memset(outlines->known, 0, outlines->size * sizeof *outlines->known); /* No mask is 0. */
}

static sc_role find_role(const sc_world *world, uint32_t number, uint32_t mask) {
    const sc_segment segment = sc_world_segment(world, number);
    sc_role role = {.number = number, .mask = mask};
    uint32_t part = segment.layers & mask;
    vertex start, end;
    read_vertex(&start, world, segment.line.ax, segment.line.ay, mask);
    if (start.surplus > 0) {
        read_vertex(&end, world, segment.line.bx, segment.line.by, mask);
        role.stray = end.surplus < 0;
        if (role.stray && part == mask) { /* It need not be so in each layer. */
            part = start.part < end.part ? start.part : end.part;
        }
    }
    role.split = part == mask ? 0 : part;
    return role;
}

static sc_role *known_role(sc_outlines *outlines, uint32_t number, uint32_t mask) {
    sc_role *role = &outlines->known[(number + (mask * 0x9E3779B1U >> 16)) & (outlines->size - 1)];
    if (role->number != number || role->mask != mask) {
        *role = find_role(outlines->world, number, mask);
    }
    return role;
}

sc_role sc_role_of(sc_outlines *outlines, uint32_t number, uint32_t mask) {
    return *known_role(outlines, number, mask);
}

static uint8_t trace(const sc_world *world, uint32_t first, uint32_t mask) {
    uint32_t number = first;
    for (size_t step = 0; step < MAX_TRACED; step++) {
        const sc_line line = sc_world_segment(world, number).line;
        vertex at;
        read_vertex(&at, world, line.bx, line.by, mask);
        if (at.surplus != 0 && at.odd == 0 && at.any != at.all) {
            return SC_SHARED_EDGE;
        }
        if (at.surplus == 0 && at.odd != 0 && at.degree == 2) {
            return SC_JOINT;
        }
        number = at.onward;
        if (number == SEGCAST_NONE || number == first) {
            break;
        }
    }
    return 0;
}

unsigned sc_next_change(sc_outlines *outlines, uint32_t number, uint32_t mask) {
    sc_role *role = known_role(outlines, number, mask);
    if (!role->traced) {
        role->change = trace(outlines->world, number, mask);
        role->traced = true;
    }
    return role->change;
}
