/* A changed scene's answers, against those of a scene made afresh, with no mesh. */
#include "support/edits.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    ASKED = 48, /* rays, bullets, agents and probes */
    VIEWERS = 4,
    BEAMS = 90,
    FOG_SIDE = 24,
    ROOM = 4096,
    MOST_SEGMENTS = (FIRST_CHUNK_PART + MOST_CHUNKS) * MOST_IN_PART
};

/* The segments in order of number, which is their order in the fresh scene too. */
static struct {
    recorded segments[MOST_SEGMENTS];
    uint32_t numbers[MOST_SEGMENTS], fresh_numbers[MOST_SEGMENTS];
    size_t count;
} all;

static struct {
    float x[ASKED], y[ASKED], dx[ASKED], dy[ASKED], radius[ASKED], range[ASKED];
    uint32_t mask[ASKED], ignore[ASKED];
} asked;

/* Room for the answer of any query. What a query does not write stays zero. */
typedef struct answer {
    size_t count, offsets[ASKED + 1];
    uint64_t bits[ASKED];
    uint32_t segment[ROOM], id[ROOM];
    float values[4][ROOM];
    uint8_t flags[ASKED];
} answer;

typedef segcast_status query(const segcast_scene *, answer *, const segcast_query_options *);

static segcast_rays rays_asked(void) {
    return (segcast_rays){.count = ASKED,
                          .x = asked.x,
                          .y = asked.y,
                          .dx = asked.dx,
                          .dy = asked.dy,
                          .mask = asked.mask,
                          .ignore = asked.ignore,
                          .radius = asked.radius};
}

static segcast_agents agents_asked(size_t count) {
    return (segcast_agents){.count = count,
                            .x = asked.x,
                            .y = asked.y,
                            .range = asked.range,
                            .id = asked.ignore,
                            .mask = asked.mask};
}

static segcast_probes probes_asked(const float *radius) {
    return (segcast_probes){.count = ASKED,
                            .x = asked.x,
                            .y = asked.y,
                            .radius = radius,
                            .mask = asked.mask,
                            .ignore = asked.ignore};
}

static segcast_hits hits_into(answer *to) {
    return (segcast_hits){
        .t = to->values[0], .segment = to->segment, .id = to->id, .nx = to->values[1]};
}

static segcast_neighbors neighbors_into(answer *to) {
    return (segcast_neighbors){.segment = to->segment, .id = to->id, .distance = to->values[0]};
}

static segcast_status closest(const segcast_scene *scene, answer *to,
                              const segcast_query_options *options) {
    const segcast_rays rays = rays_asked();
    const segcast_hits hits = hits_into(to);
    return segcast_closest(scene, &rays, &hits, options) |
           segcast_blocked(scene, &rays, to->flags, options);
}

static segcast_status one_by_one(const segcast_scene *scene, answer *to,
                                 const segcast_query_options *options) {
    segcast_status status = SEGCAST_OK;
    for (size_t i = 0; i < ASKED; i++) {
        segcast_hit hit = {0};
        status |= segcast_closest_one(scene, asked.x[i], asked.y[i], asked.x[i] + asked.dx[i],
                                      asked.y[i] + asked.dy[i], asked.mask[i], asked.ignore[i],
                                      &hit, options);
        to->segment[i] = hit.segment;
        to->values[0][i] = hit.t;
    }
    return status;
}

static segcast_status contacts(const segcast_scene *scene, answer *to,
                               const segcast_query_options *options) {
    const segcast_rays rays = rays_asked();
    const segcast_contacts list = {.capacity = ROOM, .offsets = to->offsets, .hits = hits_into(to)};
    return segcast_all(scene, &rays, &list, &to->count, options);
}

static segcast_status fly(const segcast_scene *scene, answer *to,
                          const segcast_query_options *options) {
    const segcast_bullets bullets = {.count = ASKED,
                                     .x = asked.x,
                                     .y = asked.y,
                                     .dx = asked.dx,
                                     .dy = asked.dy,
                                     .mask = asked.mask,
                                     .radius = asked.radius};
    const segcast_flight flight = {.x = to->values[2], .y = to->values[3]};
    const segcast_impacts impacts = {.capacity = ROOM, .hits = hits_into(to)};
    return segcast_fly(scene, &bullets, &flight, &impacts, &to->count, options);
}

static segcast_status sight(const segcast_scene *scene, answer *to,
                            const segcast_query_options *options) {
    const segcast_agents agents = agents_asked(ASKED);
    return segcast_sight_matrix(scene, &agents, NULL, to->bits, options);
}

static segcast_status nearest(const segcast_scene *scene, answer *to,
                              const segcast_query_options *options) {
    const segcast_probes probes = probes_asked(NULL);
    const segcast_neighbors found = neighbors_into(to);
    return segcast_nearest(scene, &probes, &found, options);
}

static segcast_status overlaps(const segcast_scene *scene, answer *to,
                               const segcast_query_options *options) {
    const segcast_probes probes = probes_asked(asked.radius);
    const segcast_overlap_list list = {
        .capacity = ROOM, .offsets = to->offsets, .neighbors = neighbors_into(to)};
    return segcast_overlaps(scene, &probes, &list, &to->count, options);
}

static segcast_status solids(const segcast_scene *scene, answer *to,
                             const segcast_query_options *options) {
    const segcast_probes probes = probes_asked(asked.radius);
    segcast_probes few = probes;
    few.count = 1;
    segcast_query_options with_faces = options ? *options : (segcast_query_options){0};
    with_faces.extra = &(const segcast_segments){.solid = &(const int8_t){0}};
    return segcast_inside(scene, &probes, to->flags, &with_faces) |
           segcast_nearest_free(scene, &few, to->values[0], to->values[1], NULL);
}

static segcast_status view(const segcast_scene *scene, answer *to,
                           const segcast_query_options *options) {
    const segcast_agents agents = agents_asked(VIEWERS);
    const segcast_polygons polygons = {.capacity = ROOM,
                                       .offsets = to->offsets,
                                       .x = to->values[0],
                                       .y = to->values[1],
                                       .segment = to->segment};
    segcast_status status = segcast_view(scene, &agents, &polygons, &to->count, options);
    if (status == SEGCAST_NO_ROOM) { /* Only the offsets are sure. */
        memset(to->segment, 0, sizeof to->segment);
        memset(to->values, 0, sizeof to->values);
    }
    return status;
}

static segcast_status scan(const segcast_scene *scene, answer *to,
                           const segcast_query_options *options) {
    segcast_agents agents = agents_asked(VIEWERS);
    agents.range = &(const float){30};
    agents.stride.range = SEGCAST_CONSTANT;
    const segcast_scans scans = {.hits = hits_into(to)};
    return segcast_scan(scene, &agents, &(segcast_beams){.count = BEAMS}, &scans, options);
}

static segcast_status fog(const segcast_scene *scene, answer *to,
                          const segcast_query_options *options) {
    uint8_t solid[FOG_SIDE * FOG_SIDE];
    for (size_t i = 0; i < sizeof solid; i++) {
        solid[i] = i % 7 == 0;
    }
    const segcast_agents agents = agents_asked(VIEWERS);
    const segcast_tiles cells = {.width = FOG_SIDE,
                                 .height = FOG_SIDE,
                                 .solid = solid,
                                 .origin_x = asked.x[0] - FOG_SIDE / 2.0F,
                                 .origin_y = asked.y[0] - FOG_SIDE / 2.0F};
    return segcast_fog(scene, &agents, &cells, to->bits, options);
}

static const struct {
    query *ask;
    const char *fault;
} queries[] = {
    {closest, "closest and blocked agree with a fresh scene"},
    {one_by_one, "single rays agree with a fresh scene"},
    {contacts, "all contacts agree with a fresh scene"},
    {fly, "bullets agree with a fresh scene"},
    {sight, "sight agrees with a fresh scene"},
    {nearest, "nearest agrees with a fresh scene"},
    {solids, "what is solid agrees with a fresh scene"},
    {overlaps, "overlaps agree with a fresh scene"},
    {view, "polygons agree with a fresh scene"},
    {scan, "scans agree with a fresh scene"},
    {fog, "fog agrees with a fresh scene"},
};

/* Gives the fresh scene a part, which is then its last. */
static segcast_status copy_part(segcast_scene *fresh, const edited_scene *edited,
                                const recorded_part *part) {
    const segcast_segments columns = recorded_columns(part->segments, part->count);
    uint32_t first = part->first, chunk = 0;
    segcast_status status = SEGCAST_OK;
    if (part == &edited->parts[MOVING_PART]) {
        status = segcast_scene_set_moving(fresh, &columns, NULL);
    } else if (part != &edited->parts[STATIC_PART]) {
        status = segcast_scene_add_chunk(fresh, &columns, &chunk, NULL);
        status |= segcast_scene_get_chunk(fresh, chunk, &first, NULL);
    }
    for (uint32_t i = 0; i < part->count; i++) {
        all.numbers[all.count] = part->first + i;
        all.fresh_numbers[all.count] = first + i;
        all.segments[all.count++] = part->segments[i];
        status |= segcast_scene_set_enabled(fresh, first + i, part->segments[i].enabled);
    }
    return status;
}

static segcast_status make_afresh(const edited_scene *edited, segcast_scene **fresh) {
    const recorded_part *still = &edited->parts[STATIC_PART];
    const segcast_segments columns = recorded_columns(still->segments, still->count);
    segcast_status status =
        segcast_scene_create(&columns, &(segcast_scene_options){.mesh = SEGCAST_MESH_OFF}, fresh);
    all.count = 0;
    for (uint32_t next = 0; status == SEGCAST_OK;) {
        const recorded_part *lowest = NULL;
        for (const recorded_part *part = edited->parts; part < edited->parts + edited->part_count;
             part++) {
            if (part->count > 0 && part->first >= next &&
                (!lowest || part->first < lowest->first)) {
                lowest = part;
            }
        }
        if (!lowest) {
            break;
        }
        status = copy_part(*fresh, edited, lowest);
        next = lowest->first + (uint32_t)lowest->count;
    }
    return status;
}

/* From near a segment, or from where removed ones were; some at its very end, some far on. */
static void choose_questions(const edited_scene *edited) {
    const bool round = one_in(2), filtered = one_in(2);
    for (size_t i = 0; i < ASKED; i++) {
        const recorded nothing = {.ax = edited->x, .ay = edited->y};
        const bool vacant = all.count == 0 || one_in(4);
        const recorded *aim = vacant ? &nothing : &all.segments[random_below(all.count)];
        const double spread = vacant ? 80 : 6, reach = one_in(4) ? 30 : random_int(1, 3);
        asked.x[i] = aim->ax + (float)random_real(-spread, spread);
        asked.y[i] = aim->ay + (float)random_real(-spread, spread);
        asked.dx[i] = (float)reach * (aim->ax - asked.x[i]) / (one_in(4) ? 8.0F : 1.0F);
        asked.dy[i] = (float)reach * (aim->ay - asked.y[i]);
        asked.radius[i] = round && one_in(2) ? (float)random_real(0, 2) : 0;
        asked.range[i] = one_in(2) ? INFINITY : 20;
        asked.mask[i] = filtered ? 1 + (uint32_t)random_below(7) : SEGCAST_ALL_LAYERS;
        asked.ignore[i] = filtered ? (uint32_t)random_below(12) : SEGCAST_NONE;
    }
}

static int compare_numbers(const void *one, const void *other) {
    const uint32_t a = *(const uint32_t *)one, b = *(const uint32_t *)other;
    return (a > b) - (a < b);
}

/* Zero stays zero, whether it is the first segment or was not written. */
static void renumber(answer *got, const uint32_t *numbers) {
    for (size_t i = 0; i < ROOM; i++) {
        if (got->segment[i] != 0 && got->segment[i] < SEGCAST_INVALID) {
            const uint32_t *found =
                bsearch(&got->segment[i], numbers, all.count, sizeof *numbers, compare_numbers);
            got->segment[i] = found ? (uint32_t)(found - numbers) : MOST_SEGMENTS;
        }
    }
}

const char *answer_fault(const edited_scene *edited, segcast_backend backend) {
    static answer got, wanted;
    segcast_scene *fresh;
    if (make_afresh(edited, &fresh) != SEGCAST_OK) {
        segcast_scene_destroy(fresh);
        return "the record makes a scene";
    }
    choose_questions(edited);
    const char *fault = NULL;
    for (size_t i = 0; !fault && i < sizeof queries / sizeof *queries; i++) {
        memset(&got, 0, sizeof got);
        memset(&wanted, 0, sizeof wanted);
        segcast_status status =
            queries[i].ask(edited->scene, &got, &(segcast_query_options){.backend = backend});
        const segcast_status fresh_status = queries[i].ask(fresh, &wanted, NULL);
        renumber(&got, all.numbers);
        renumber(&wanted, all.fresh_numbers);
        bool same =
            (status == SEGCAST_OK || status == SEGCAST_NO_ROOM) && fresh_status == status &&
            memcmp((const unsigned char *)&got, (const unsigned char *)&wanted, sizeof got) == 0;
        fault = same ? NULL : queries[i].fault;
    }
    segcast_scene_destroy(fresh);
    return fault;
}
