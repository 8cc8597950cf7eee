#include "support/exercises.h"

#define EXERCISE(name)                                                                             \
    static void name(const course *on, const segcast_query_options *options, outcome *out)

static void *take_bytes(outcome *out, size_t bytes) {
    void *taken = out->bytes + out->used;
    out->used += (bytes + 7) / 8 * 8;
    return taken;
}

static void *take_words(outcome *out, size_t count) {
    return take_bytes(out, count * sizeof(uint32_t));
}

static size_t *take_sizes(outcome *out, size_t count) {
    return take_bytes(out, count * sizeof(size_t));
}

static void keep_value(outcome *out, int32_t value) {
    memcpy(take_words(out, 1), &value, sizeof value);
}

static void keep(outcome *out, segcast_status status) {
    keep_value(out, status);
    out->calls++;
    out->refusals += status < 0;
    out->last = status;
}

static segcast_hits take_hits(outcome *out, size_t count, bool safe) {
    segcast_hits hits = {.t = take_words(out, count)};
    hits.segment = take_words(out, count);
    hits.id = take_words(out, count);
    hits.x = take_words(out, count);
    hits.ny = take_words(out, count);
    hits.entering = take_bytes(out, count);
    hits.z = take_words(out, count);
    hits.safe_x = safe ? take_words(out, count) : NULL;
    return hits;
}

/* ---- Rays ------------------------------------------------------------------------------------ */

EXERCISE(closest) {
    const segcast_hits hits = take_hits(out, on->rays.count, true),
                       flat = take_hits(out, on->rays.count, true);
    keep(out, segcast_closest(on->scene, &on->rays, &hits, options));
    keep(out, segcast_flat_closest(&on->moving, &on->rays, &flat, options));
}

EXERCISE(blocked) {
    keep(out, segcast_blocked(on->scene, &on->rays, take_bytes(out, on->rays.count), options));
    keep(out,
         segcast_flat_blocked(&on->moving, &on->rays, take_bytes(out, on->rays.count), options));
}

EXERCISE(all) {
    segcast_contacts contacts = {on->room, take_sizes(out, on->rays.count + 1),
                                 .hits = take_hits(out, on->room, false)};
    keep(out, segcast_all(on->scene, &on->rays, &contacts, take_sizes(out, 1), options));
    contacts.hits = (segcast_hits){.segment = take_words(out, on->room)};
    keep(out, segcast_flat_all(&on->moving, &on->rays, &contacts, take_sizes(out, 1), options));
}

EXERCISE(absorption) {
    segcast_rays thin = on->rays;
    thin.radius = NULL;
    keep(out, segcast_absorption(on->scene, &thin, take_words(out, thin.count), options));
}

#define FOR_EACH_OF_SOME_RAYS                                                                      \
    for (const ray *each = on->each_ray; each < on->each_ray + on->rays.count / 4; each++)
#define PATH(each) (each)->x, (each)->y, (each)->end_x, (each)->end_y

EXERCISE(one_ray) {
    FOR_EACH_OF_SOME_RAYS {
        keep(out, segcast_closest_one(on->scene, PATH(each), each->mask, each->ignore,
                                      take_bytes(out, sizeof(segcast_hit)), options));
        keep(out, segcast_blocked_one(on->scene, PATH(each), each->mask, each->ignore,
                                      take_bytes(out, 1), options));
    }
}

EXERCISE(one_flat_ray) {
    FOR_EACH_OF_SOME_RAYS {
        keep(out, segcast_flat_closest_one(&on->walls, PATH(each), each->mask, each->ignore,
                                           take_bytes(out, sizeof(segcast_hit)), options));
        keep(out, segcast_flat_blocked_one(&on->walls, PATH(each), each->mask, each->ignore,
                                           take_bytes(out, 1), options));
    }
}

EXERCISE(cast_one) {
    FOR_EACH_OF_SOME_RAYS {
        segcast_hit *hit = take_bytes(out, sizeof *hit);
        keep(out, segcast_cast_one(on->scene, PATH(each), each->radius, each->mask, each->ignore,
                                   each->ignore2, hit, take_words(out, 2), options));
    }
}

EXERCISE(fly) {
    const size_t count = on->bullets.count;
    segcast_flight flight = {.x = take_words(out, count)};
    flight.dy = take_words(out, count);
    flight.flags = take_words(out, count);
    const segcast_impacts impacts = {on->room, .hits = take_hits(out, on->room, true)};
    keep(out, segcast_fly(on->scene, &on->bullets, &flight, &impacts, take_sizes(out, 1), options));
}

/* ---- Sight and views ------------------------------------------------------------------------- */

static uint64_t *take_rows(outcome *out, size_t rows, size_t bits) {
    return take_bytes(out, rows * ((bits + 63) / 64) * sizeof(uint64_t));
}

EXERCISE(sight_matrix) {
    keep(out, segcast_sight_matrix(on->scene, &on->agents, NULL,
                                   take_rows(out, on->agents.count, on->agents.count), options));
}

EXERCISE(sight_any) {
    keep(out, segcast_sight_any(on->scene, &on->agents, NULL, take_rows(out, 1, on->agents.count),
                                options));
}

EXERCISE(sight_nearest) {
    keep(out, segcast_sight_nearest(on->scene, &on->agents, NULL, take_words(out, on->agents.count),
                                    options));
}

EXERCISE(sight_lists) {
    segcast_sightings lists = {on->room, .offsets = take_sizes(out, on->agents.count + 1)};
    lists.target = take_words(out, on->room);
    keep(out,
         segcast_sight_lists(on->scene, &on->agents, NULL, &lists, take_sizes(out, 1), options));
}

EXERCISE(sight_pairs) {
    keep(out, segcast_sight_pairs(on->scene, &on->agents, NULL, &on->pairs,
                                  take_bytes(out, on->pairs.count), options));
}

EXERCISE(exposure) {
    keep(out, segcast_exposure(on->scene, &on->agents, NULL, &on->pairs,
                               take_words(out, on->pairs.count), options));
}

EXERCISE(view) {
    segcast_polygons polygons = {on->room, .offsets = take_sizes(out, on->agents.count + 1)};
    polygons.x = take_words(out, on->room);
    polygons.y = take_words(out, on->room);
    polygons.segment = take_words(out, on->room);
    size_t *count = take_sizes(out, 1);
    keep(out, segcast_view(on->scene, &on->agents, &polygons, count, options));
    if (*count < on->room) { /* Jobs leave scraps in the rest. */
        memset(polygons.x + *count, 0, (on->room - *count) * sizeof *polygons.x);
        memset(polygons.y + *count, 0, (on->room - *count) * sizeof *polygons.y);
        memset(polygons.segment + *count, 0, (on->room - *count) * sizeof *polygons.segment);
    }
}

EXERCISE(scan) {
    const segcast_beams beams = {.count = 200};
    segcast_agents sensors = on->agents;
    static const float range = 9;
    sensors.range = &range;
    sensors.stride.range = SEGCAST_CONSTANT;
    const size_t count = sensors.count * beams.count;
    segcast_scans scans = {.hits = take_hits(out, count, true)};
    scans.distance = take_words(out, count);
    keep(out, segcast_scan(on->scene, &sensors, &beams, &scans, options));
}

EXERCISE(fog) {
    keep(out, segcast_fog(on->scene, &on->agents, &on->tiles,
                          take_rows(out, 1, on->tiles.width * on->tiles.height), options));
}

/* ---- Proximity ------------------------------------------------------------------------------- */

static segcast_neighbors take_neighbors(outcome *out, size_t count) {
    segcast_neighbors found = {.segment = take_words(out, count)};
    found.distance = take_words(out, count);
    found.x = take_words(out, count);
    found.ny = take_words(out, count);
    return found;
}

EXERCISE(nearest) {
    segcast_probes unlimited = on->probes;
    unlimited.radius = NULL;
    const segcast_neighbors within = take_neighbors(out, on->probes.count),
                            anywhere = take_neighbors(out, on->probes.count);
    keep(out, segcast_nearest(on->scene, &on->probes, &within, options));
    keep(out, segcast_nearest(on->scene, &unlimited, &anywhere, options));
}

EXERCISE(overlaps) {
    const segcast_overlap_list list = {on->room, .neighbors = take_neighbors(out, on->room)};
    keep(out, segcast_overlaps(on->scene, &on->probes, &list, take_sizes(out, 1), options));
}

EXERCISE(inside) {
    keep(out, segcast_inside(on->scene, &on->probes, take_bytes(out, on->probes.count), options));
}

EXERCISE(nearest_free) {
    float *x = take_words(out, on->probes.count), *y = take_words(out, on->probes.count);
    keep(out, segcast_nearest_free(on->scene, &on->probes, x, y, options));
}

/* ---- Predicates ------------------------------------------------------------------------------ */

EXERCISE(predicate_batches) {
    const size_t count = on->lines.count;
    keep(out, segcast_side_batch(&on->lines, &on->points, take_bytes(out, count), options));
    keep(out,
         segcast_line_crosses_batch(&on->lines, &on->other_lines, take_bytes(out, count), options));
    keep(out, segcast_segments_meet_batch(&on->lines, &on->other_lines, take_bytes(out, count),
                                          options));
}

EXERCISE(predicates) {
    (void)options;
    FOR_EACH_OF_SOME_RAYS {
        float *values = take_words(out, 4);
        keep_value(out, segcast_side(PATH(each), each[1].x, each[1].y));
        keep_value(out, segcast_line_crosses(PATH(each), PATH(each + 1)));
        keep_value(out, segcast_segments_meet(PATH(each), PATH(each + 1)));
        keep_value(out, segcast_normal(PATH(each), values, values + 1));
        keep_value(out, segcast_point_at(PATH(each), each[1].x, values + 2, values + 3));
    }
}

/* ---- Scenes and segments --------------------------------------------------------------------- */

/* The index's size follows its rounding closely. */
static void keep_scene(outcome *out, const segcast_scene *scene, uint32_t number) {
    keep(out, segcast_scene_get_info(scene, take_bytes(out, sizeof(segcast_scene_info))));
    const segcast_segment_columns columns = {.by = take_words(out, 1)};
    keep(out, segcast_scene_get_segments(scene, &number, 1, &columns, NULL));
}

/* Segments that are refused, for a NaN among their coordinates. */
static segcast_segments bad_segments(const course *on) {
    const segcast_rays *rays = &on->rays;
    return (segcast_segments){
        9,
        rays->x,
        rays->y,
        rays->end_x,
        rays->end_y,
        .stride = {rays->stride.x, rays->stride.y, rays->stride.end_x, .by = rays->stride.end_y}};
}

EXERCISE(scene_create) {
    (void)options;
    const segcast_segments bad = bad_segments(on);
    segcast_scene *scene = NULL;
    keep_value(out, segcast_scene_create(&bad, NULL, &scene));
    keep(out, segcast_scene_create(&on->walls, &(segcast_scene_options){.mesh = SEGCAST_MESH_ON},
                                   &scene));
    keep(out, segcast_scene_set_enabled(scene, 1, 0));
    keep(out, segcast_scene_set_layers(scene, 2, 4));
    keep_scene(out, scene, 1);
    segcast_scene_destroy(scene);
}

EXERCISE(scene_moving) {
    (void)options;
    segcast_segments few = on->flat, bad = bad_segments(on);
    few.count = 2;
    segcast_scene *scene = NULL;
    keep(out, segcast_scene_create(&few, NULL, &scene));
    keep(out, segcast_scene_set_moving(scene, &on->walls, NULL));
    keep(out, segcast_scene_update_moving(scene, NULL, &few, NULL));
    keep(out, segcast_scene_update_moving(scene, NULL, &on->lines, NULL));
    keep_value(out, segcast_scene_update_moving(scene, NULL, &bad, NULL));
    keep_value(out, segcast_scene_set_moving(scene, &bad, NULL));
    keep(out, segcast_scene_replace_moving(scene, &on->moving, NULL));
    keep_scene(out, scene, 2);
    segcast_scene_destroy(scene);
}

EXERCISE(scene_chunks) {
    (void)options;
    const segcast_segments bad = bad_segments(on);
    segcast_scene *scene = NULL;
    uint32_t *chunks = take_words(out, 3);
    keep(out, segcast_scene_create(&on->flat, &(segcast_scene_options){.mesh = SEGCAST_MESH_ON},
                                   &scene));
    keep(out, segcast_scene_add_chunk(scene, &on->walls, chunks, NULL));
    keep(out, segcast_scene_add_chunk(scene, &on->moving, chunks + 1, NULL));
    keep_value(out, segcast_scene_replace_chunk(scene, chunks[1], &bad, NULL));
    keep(out, segcast_scene_replace_chunk(scene, chunks[1], &on->other_lines, NULL));
    keep(out, segcast_scene_remove_chunk(scene, chunks[0]));
    keep(out, segcast_scene_get_chunk(scene, chunks[1], chunks + 2, NULL));
    keep_scene(out, scene, chunks[2]);
    segcast_scene_destroy(scene);
}

EXERCISE(making_segments) {
    (void)options;
    const size_t room = 4 * on->tiles.width * on->tiles.height + on->points.count;
    segcast_segment_buffer buffer = {room, .ax = take_words(out, room)};
    buffer.ay = take_words(out, room);
    buffer.bx = take_words(out, room);
    buffer.by = take_words(out, room);
    const segcast_segments bad = bad_segments(on);
    const segcast_points bad_points = {bad.count, bad.ax, bad.ay,
                                       .stride = {bad.stride.ax, bad.stride.ay}};
    const segcast_paths path = {.count = 1};
    keep_value(out,
               segcast_segments_from_paths(&bad_points, &path, &buffer, take_sizes(out, 1), NULL));
    keep(out, segcast_segments_from_paths(&on->points, &path, &buffer, take_sizes(out, 1), NULL));
    keep(out, segcast_segments_from_tiles(&on->tiles, &buffer, take_sizes(out, 1)));
}

#define BATCH(name)                                                                                \
    { #name, EXERCISE_BATCH, false, name }
#define CASTS(name)                                                                                \
    { #name, EXERCISE_BATCH, true, name }
#define SINGLE(name)                                                                               \
    { #name, EXERCISE_SINGLE, true, name }
#define CHANGE(name)                                                                               \
    { #name, EXERCISE_CHANGE, false, name }

const exercise exercises[] = {CASTS(closest),
                              CASTS(blocked),
                              CASTS(all),
                              CASTS(fly),
                              BATCH(sight_matrix),
                              BATCH(sight_any),
                              BATCH(sight_nearest),
                              BATCH(sight_lists),
                              BATCH(sight_pairs),
                              BATCH(view),
                              BATCH(fog),
                              BATCH(scan),
                              BATCH(nearest),
                              BATCH(overlaps),
                              BATCH(inside),
                              BATCH(nearest_free),
                              BATCH(exposure),
                              BATCH(absorption),
                              BATCH(predicate_batches),
                              SINGLE(one_ray),
                              SINGLE(one_flat_ray),
                              SINGLE(cast_one),
                              SINGLE(predicates),
                              CHANGE(scene_create),
                              CHANGE(scene_moving),
                              CHANGE(scene_chunks),
                              CHANGE(making_segments)};
const size_t exercise_count = COUNT_OF(exercises);
