#include "support/edits.h"

#include "support/random.h"

#include <math.h>
#include <string.h>

enum { ACTION, WHICH, SHAPE, PLACE, SIZE, FEATURES };

enum { SHORT, LATTICE, CRATES, CROSSING, TINY, FAR_AWAY, VAST, PILE, SHAPE_COUNT };

enum { ROUND = 1, FILTERED = 2, ONE_SIDED = 4, LARGE_RADII = 8, PRISMS = 16, SEAMS = 32 };

static void seed_from(const uint8_t *choices) {
    uint64_t seed = 0;
    for (size_t i = 0; i < EDIT_BYTES; i++) {
        seed = seed << 8 | choices[i];
    }
    random_seed(seed);
}

segcast_segments recorded_columns(const recorded *segments, size_t count) {
    const uint32_t step = sizeof *segments;
    return (segcast_segments){
        .count = count,
        .ax = &segments->ax,
        .ay = &segments->ay,
        .bx = &segments->bx,
        .by = &segments->by,
        .id = &segments->id,
        .layers = &segments->layers,
        .radius = &segments->radius,
        .one_sided = &segments->one_sided,
        .solid = &segments->solid,
        .bottom = &segments->bottom,
        .top = &segments->top,
        .density = &segments->density,
        .stride = {step, step, step, step, step, step, step, step, 0, 0, step, step, step, step}};
}

/* Leaves out those of the rarer columns that say nothing, so that a set meets each for a first
 * time. */
static segcast_segments columns_of(const recorded_part *part) {
    segcast_segments columns = recorded_columns(part->segments, part->count);
    bool faces = false, prisms = false;
    for (const recorded *each = part->segments; each < part->segments + part->count; each++) {
        faces |= each->solid != 0;
        prisms |= each->top != INFINITY || each->density != 1;
    }
    columns.solid = faces ? columns.solid : NULL;
    if (!prisms) {
        columns.bottom = columns.top = columns.density = NULL;
    }
    return columns;
}

/* Makes four segments the faces of a square at the first, which is a room now and then. */
static void make_crate(recorded *faces, unsigned features) {
    const recorded first = faces[0];
    const int side = one_in(200) ? SEGCAST_SOLID_IN_FRONT : SEGCAST_SOLID_BEHIND;
    for (size_t i = 0; i < 4; i++) {
        faces[i] = first;
        faces[i].ax += i % 3 == 0 ? 0 : 2, faces[i].ay += i < 2 ? 0 : 2;
        faces[i].bx += i < 2 ? 2 : 0, faces[i].by += i % 3 == 0 ? 0 : 2;
        faces[i].solid = (int8_t)(features & SEAMS && one_in(4) ? 2 * side : side);
    }
}

/* A segment of a chunk whose square starts at (x, y), and is usually 16 wide. */
static recorded make_segment(int shape, double x, double y) {
    static const double sides[SHAPE_COUNT] = {16, 16, 16, 48, 0.01, 16, 3e4, 0};
    static const double lengths[SHAPE_COUNT] = {1.5, 2, 0, 30, 0.001, 1.5, 2e3, 0};
    double ends[4] = {random_real(0, sides[shape]), 0, 0, 0};
    ends[1] = random_real(0, sides[shape]);
    ends[2] = ends[0] + random_real(-lengths[shape], lengths[shape]);
    ends[3] = ends[1] + random_real(-lengths[shape], lengths[shape]) + (shape == PILE);
    for (size_t i = 0; (shape == LATTICE || shape == CRATES) && i < 4; i++) {
        ends[i] = round(ends[i]);
    }
    return (recorded){.ax = (float)(x + ends[0]),
                      .ay = (float)(y + ends[1]),
                      .bx = (float)(x + ends[2]),
                      .by = (float)(y + ends[3]),
                      .id = SEGCAST_NONE,
                      .layers = SEGCAST_ALL_LAYERS,
                      .bottom = -INFINITY,
                      .top = INFINITY,
                      .density = 1,
                      .enabled = 1};
}

static void add_features(recorded *segment, unsigned features) {
    if (features & ROUND && one_in(2)) {
        segment->radius = (float)random_real(0, features & LARGE_RADII && one_in(8) ? 40 : 0.5);
    }
    if (features & FILTERED) {
        segment->id = one_in(4) ? SEGCAST_NONE : (uint32_t)random_below(9);
        segment->layers = segment->radius > 0 && !one_in(9) ? 4 : random_word() & 3;
    }
    if (features & PRISMS && one_in(2)) {
        segment->bottom = (float)random_int(-1, 0);
        segment->top = (float)random_int(0, 2);
        segment->density = (float)random_int(0, 3);
    }
    segment->one_sided = features & ONE_SIDED && one_in(2);
}

/* Most parts are plain, and lie side by side. */
static void make_part(const edited_scene *edited, const uint8_t *choices, recorded_part *part) {
    const int shape = choices[SHAPE] < 170 ? choices[SHAPE] % 3 : choices[SHAPE] % SHAPE_COUNT;
    const double spacing = shape == FAR_AWAY ? 16 << choices[SIZE] % 20 : 16;
    const double x = edited->x + spacing * (choices[PLACE] % 5 - 2);
    const double y = edited->y + spacing * (choices[PLACE] / 5 % 5 - 2);
    part->count = choices[SIZE] < 40 ? choices[SIZE] % 4U : choices[SIZE];
    part->count /= shape == CROSSING || shape == VAST ? 8 : 1;
    for (size_t i = 0; i < part->count; i++) {
        part->segments[i] = make_segment(shape, x, y);
        add_features(&part->segments[i], choices[FEATURES] < 128 ? 0 : choices[FEATURES]);
        if (shape == CRATES && i % 4 == 3) {
            make_crate(&part->segments[i - 3], choices[FEATURES]);
        }
    }
}

segcast_status edits_begin(edited_scene *edited, const uint8_t *choices,
                           segcast_allocator allocator) {
    static const float origins[] = {0, 0, -40, 1e3F, -3e5F, 4e6F};
    seed_from(choices);
    recorded_part *still = &edited->parts[STATIC_PART];
    edited->part_count = FIRST_CHUNK_PART;
    edited->x = edited->y = origins[choices[WHICH] % 6];
    make_part(edited, choices, still);
    still->first = 0;
    still->count = choices[ACTION] & 4 ? 0 : still->count;
    edited->parts[MOVING_PART].first = (uint32_t)still->count;
    edited->parts[MOVING_PART].count = 0;
    const segcast_segments columns = columns_of(still);
    const segcast_scene_options options = {.allocator = allocator, .mesh = choices[ACTION] % 3U};
    return segcast_scene_create(&columns, &options, &edited->scene);
}

/* Replaces a chunk, or adds one if `index` is the number of parts. */
static segcast_status put_chunk(edited_scene *edited, const uint8_t *choices, size_t index) {
    static recorded_part made;
    make_part(edited, choices, &made);
    segcast_segments columns = columns_of(&made);
    columns.id = choices[FEATURES] < 128 ? NULL : columns.id;
    const bool adds = index == edited->part_count;
    made.handle = edited->parts[index].handle;
    segcast_status status =
        adds ? segcast_scene_add_chunk(edited->scene, &columns, &made.handle, NULL)
             : segcast_scene_replace_chunk(edited->scene, made.handle, &columns, NULL);
    if (status != SEGCAST_OK) {
        return status;
    }
    edited->part_count += adds;
    edited->parts[index] = made;
    return segcast_scene_get_chunk(edited->scene, made.handle, &edited->parts[index].first, NULL);
}

static segcast_status remove_chunk(edited_scene *edited, size_t index) {
    segcast_status status = segcast_scene_remove_chunk(edited->scene, edited->parts[index].handle);
    if (status == SEGCAST_OK) {
        edited->part_count--;
        memmove(&edited->parts[index], &edited->parts[index + 1],
                (edited->part_count - index) * sizeof *edited->parts);
    }
    return status;
}

static segcast_status put_moving(edited_scene *edited, const uint8_t *choices) {
    static recorded_part made;
    recorded_part *moving = &edited->parts[MOVING_PART];
    make_part(edited, choices, &made);
    made.first = moving->first;
    const bool keeps = choices[WHICH] % 2;
    for (size_t i = 0; keeps && i < made.count && i < moving->count; i++) {
        made.segments[i].enabled = moving->segments[i].enabled;
    }
    const segcast_segments columns = columns_of(&made);
    segcast_status status = keeps ? segcast_scene_replace_moving(edited->scene, &columns, NULL)
                                  : segcast_scene_set_moving(edited->scene, &columns, NULL);
    if (status == SEGCAST_OK) {
        *moving = made;
    }
    return status;
}

/* Many updates of a few segments each, which step, leap, or now and then change altogether. */
static segcast_status update_moving(edited_scene *edited, const uint8_t *choices) {
    recorded_part *moving = &edited->parts[MOVING_PART];
    segcast_status status = SEGCAST_OK;
    for (size_t call = 0; status == SEGCAST_OK && moving->count > 0 && call <= choices[SIZE] / 4U;
         call++) {
        static recorded_part before;
        before = *moving;
        recorded changes[3];
        uint32_t numbers[3];
        const size_t count = 1 + random_below(3);
        const bool altogether = one_in(10);
        for (size_t i = 0; i < count; i++) {
            recorded *own = &moving->segments[random_below(moving->count)];
            const recorded *near = one_in(2) ? own : &moving->segments[random_below(moving->count)];
            const float dx = near->ax - own->ax + (float)random_real(-1, 1);
            const float dy = near->ay - own->ay + (float)random_real(-1, 1);
            own->ax += dx, own->bx += dx, own->ay += dy, own->by += dy;
            add_features(own, altogether ? choices[FEATURES] : 0);
            changes[i] = *own;
            numbers[i] = moving->first + (uint32_t)(own - moving->segments);
        }
        segcast_segments columns = recorded_columns(changes, count);
        columns.radius = altogether ? columns.radius : NULL;
        columns.id = altogether ? columns.id : NULL;
        columns.layers = altogether ? columns.layers : NULL;
        columns.solid = altogether ? columns.solid : NULL;
        if (!altogether) {
            columns.bottom = columns.top = columns.density = NULL;
        }
        status = segcast_scene_update_moving(edited->scene, numbers, &columns, NULL);
        if (status != SEGCAST_OK) {
            *moving = before;
        }
    }
    return status;
}

static segcast_status switch_some(edited_scene *edited, const uint8_t *choices) {
    recorded_part *part = &edited->parts[choices[WHICH] % edited->part_count];
    segcast_status status = SEGCAST_OK;
    for (uint32_t i = 0; i < part->count; i++) {
        recorded *segment = &part->segments[i];
        if (choices[SHAPE] % 3 == 0) {
            segment->layers = one_in(4) ? random_word() & 15 : segment->layers;
            status |= segcast_scene_set_layers(edited->scene, part->first + i, segment->layers);
        } else {
            segment->enabled = choices[SHAPE] % 3 == 1 || random_below(256) < choices[SIZE];
            status |= segcast_scene_set_enabled(edited->scene, part->first + i, segment->enabled);
        }
    }
    return status;
}

/* One step of a window that walks: the oldest chunks go, and one comes in ahead. */
static segcast_status walk(edited_scene *edited, const uint8_t *choices) {
    edited->x += (float)(16 * (choices[WHICH] % 4 - 1));
    edited->y -= (float)(16 * (choices[WHICH] / 4 % 4 - 1));
    segcast_status status = put_chunk(edited, choices, edited->part_count);
    for (size_t left = choices[WHICH] > 240 ? MOST_CHUNKS : 1;
         status == SEGCAST_OK && left > 0 && edited->part_count > FIRST_CHUNK_PART + 3; left--) {
        status = remove_chunk(edited, FIRST_CHUNK_PART);
    }
    return status;
}

segcast_status edits_apply(edited_scene *edited, const uint8_t *choices) {
    seed_from(choices);
    const size_t chunks = edited->part_count - FIRST_CHUNK_PART;
    const size_t chosen = FIRST_CHUNK_PART + (chunks > 0 ? choices[WHICH] % chunks : 0);
    const unsigned action = choices[ACTION] % 16U;
    if (chunks == MOST_CHUNKS || (chunks > 0 && action < 2)) {
        return remove_chunk(edited, chosen);
    }
    if (action < 9) {
        return put_chunk(edited, choices, action < 5 ? chosen : edited->part_count);
    }
    if (action < 12) {
        return walk(edited, choices);
    }
    if (action == 12) {
        return put_moving(edited, choices);
    }
    return action == 15 ? switch_some(edited, choices) : update_moving(edited, choices);
}
