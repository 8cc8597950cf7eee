#include "puzzle.h"

#include "fuzz.h"
#include "worlds/random.h"

#include <math.h>
#include <string.h>

/* The input's bytes while they last, and then random ones, so that a short input can be a large
 * batch. */
typedef struct maker {
    const uint8_t *data;
    size_t size;
    world_random random;
    float step, origin; /* of the lattice */
    unsigned reach;     /* its points on each side of the origin */
    unsigned oddness;   /* of 256 coordinates, how many are off the lattice */
} maker;

static unsigned next_byte(maker *m) {
    if (m->size == 0) {
        return world_random_below(&m->random, 256);
    }
    m->size--;
    m->random.state = m->random.state * 31 + *m->data;
    return *m->data++;
}

static unsigned below(maker *m, unsigned count) {
    unsigned low = next_byte(m);
    return (count > 256 ? low | next_byte(m) << 8 : low) % count;
}

static float in_range(float value) {
    return fminf(fmaxf(value, -SEGCAST_MAX_COORDINATE), SEGCAST_MAX_COORDINATE);
}

static float any_float(maker *m) {
    uint32_t bits = below(m, 1 << 16);
    bits = bits << 16 | below(m, 1 << 16);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static float coordinate(maker *m) {
    float value = m->origin + m->step * ((float)below(m, 2 * m->reach + 1) - (float)m->reach);
    if (m->oddness == 0 || next_byte(m) >= m->oddness) {
        return in_range(value);
    }
    unsigned kind = below(m, 16);
    if (kind < 8) {
        return in_range(nextafterf(value, kind < 4 ? -INFINITY : INFINITY));
    }
    return in_range(kind < 15 ? value + m->step * (float)below(m, 65521) / 65521 : any_float(m));
}

static void choose_lattice(maker *m) {
    static const float steps[] = {1, 1, 16, 0.1F, 1e-15F, 0x1p-100F, 0x1p-146F, 0x1p36F};
    static const float origins[] = {0, 0, 0, 0.5F, 1e6F, -0x1p23F};
    static const unsigned reaches[] = {1, 3, 16, 127}, oddness[] = {0, 0, 16, 255};
    m->step = steps[below(m, sizeof steps / sizeof *steps)];
    m->origin = m->step * origins[below(m, sizeof origins / sizeof *origins)];
    m->reach = reaches[below(m, 4)];
    m->oddness = oddness[below(m, 4)];
}

static void fill_cell(maker *m, const io_table *table, size_t column, size_t row) {
    io_kind kind = table->schema->columns[column].kind;
    if (kind == IO_FLAG) {
        io_flags(table, column)[row] = (uint8_t)below(m, 2);
    } else if (kind == IO_SIDE) {
        io_sides(table, column)[row] = (int8_t)((int)below(m, 5) - 2);
    } else if (!io_is_float(kind)) {
        io_wholes(table, column)[row] = below(m, 9) - 1U; /* SEGCAST_NONE, or 0 to 7 */
    } else if (kind == IO_RADIUS || (table->schema == &io_wall_schema && column == WALL_DENSITY)) {
        io_floats(table, column)[row] = m->step * (float)below(m, 4) / 2;
    } else {
        io_floats(table, column)[row] = coordinate(m) - (kind == IO_OFFSET ? m->origin : 0);
    }
}

/* Each optional column is there one time in four. */
static io_table make_table(maker *m, const io_schema *schema, unsigned needed, unsigned optional,
                           size_t count) {
    unsigned chosen = below(m, 1 << 12);
    chosen &= below(m, 1 << 12);
    io_table table = io_table_of(schema, needed | (optional & chosen));
    io_report report = {0};
    REQUIRE(io_table_resize(&table, count, "puzzle", &report));
    for (size_t row = 0; row < count; row++) {
        for (size_t column = 0; column < schema->count; column++) {
            if (io_has(&table, column)) {
                fill_cell(m, &table, column, row);
            }
        }
    }
    return table;
}

/* Short walls give the index many cells. */
static void shorten(maker *m, const io_table *walls) {
    for (size_t row = 0; row < walls->count; row++) {
        for (size_t axis = 0; axis < 2; axis++) {
            float start = io_floats(walls, WALL_AX + axis)[row];
            io_floats(walls, WALL_BX + axis)[row] =
                in_range(start + m->step * ((float)below(m, 5) - 2));
        }
    }
}

static void order_spans(maker *m, const io_table *walls) {
    float *bottom = io_floats(walls, WALL_BOTTOM), *top = io_floats(walls, WALL_TOP);
    for (size_t row = 0; row < walls->count; row++) {
        const float low = fminf(bottom[row], top[row]), high = fmaxf(bottom[row], top[row]);
        bottom[row] = below(m, 2) == 0 ? -INFINITY : low;
        top[row] = below(m, 8) == 0 ? INFINITY : high;
    }
}

/* Joins each three walls into a solid. */
static void close_outlines(const io_table *walls) {
    for (size_t row = 0; row < walls->count / 3 * 3; row++) {
        const size_t first = row / 3 * 3, next = first + (row + 1) % 3;
        io_floats(walls, WALL_BX)[row] = io_floats(walls, WALL_AX)[next];
        io_floats(walls, WALL_BY)[row] = io_floats(walls, WALL_AY)[next];
        io_sides(walls, WALL_SOLID)[row] = io_sides(walls, WALL_SOLID)[first];
        for (size_t column = WALL_BOTTOM; column < WALL_COLUMNS; column++) {
            if (io_has(walls, column)) {
                io_floats(walls, column)[row] = io_floats(walls, column)[first];
            }
        }
    }
}

static puzzle make_puzzle(const uint8_t *data, size_t size, bool prisms) {
    maker m = {.data = data, .size = size};
    choose_lattice(&m);
    unsigned walls = below(&m, below(&m, 2) == 0 ? 20 : MOST_SEGMENTS);
    unsigned rays = below(&m, below(&m, 2) == 0 ? 20 : MOST_RAYS) % (MOST_PAIRS / (walls + 1));
    puzzle p = {.statics = below(&m, 2) == 0 ? walls : below(&m, walls + 1)};
    p.moving = walls - p.statics;
    p.moving -= below(&m, 4) == 0 ? p.moving % 5 : 0;
    p.switched_off = below(&m, 4) == 0 ? below(&m, walls + 1) : SIZE_MAX;
    p.options.skip_start = below(&m, 4) == 0;
    p.options.skip_end = below(&m, 4) == 0;
    p.options.one_per_collidable = below(&m, 4) == 0;
    p.options.max_per_ray = below(&m, 2) == 0 ? 0 : below(&m, 5);
    bool short_walls = below(&m, 2) == 0, has_bad_ray = below(&m, 8) == 0 && rays > 0;
    unsigned ray_form = RAY_START | (below(&m, 2) == 0 ? RAY_END : RAY_DELTA);

    const bool heights = prisms && below(&m, 2) == 0,
               faces = prisms && walls < 40 && below(&m, 2) == 0;
    const unsigned wall_form = WALL_ENDS | (heights ? WALL_SPAN | IO_BIT(WALL_DENSITY) : 0) |
                               (faces ? IO_BIT(WALL_SOLID) : 0);
    if (faces) { /* What open outlines hold depends on which come in one call. */
        p.statics = below(&m, 2) == 0 ? walls : 0;
        p.moving = walls - p.statics;
    }
    ray_form |= heights ? IO_BIT(RAY_Z) | IO_BIT(RAY_END_Z) : 0;

    p.walls =
        make_table(&m, &io_wall_schema, wall_form, IO_BIT(WALL_MOVE_X) - IO_BIT(WALL_ID), walls);
    p.rays = make_table(&m, &io_ray_schema, ray_form, IO_BIT(RAY_Z) - IO_BIT(RAY_MASK), rays);
    if (short_walls) {
        shorten(&m, &p.walls);
    }
    if (heights) {
        order_spans(&m, &p.walls);
    }
    if (faces && below(&m, 2) == 0) {
        close_outlines(&p.walls);
    }
    if (has_bad_ray) {
        io_floats(&p.rays, RAY_Y)[below(&m, rays)] = NAN;
    }
    return p;
}

puzzle puzzle_make(const uint8_t *data, size_t size) {
    return make_puzzle(data, size, false);
}

puzzle puzzle_with_prisms(const uint8_t *data, size_t size) {
    return make_puzzle(data, size, true);
}

void puzzle_free(puzzle *p) {
    io_table_free(&p->walls);
    io_table_free(&p->rays);
}
