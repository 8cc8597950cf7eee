#include "support/calls.h"

#include "support/columns.h"

#define GIVEN(bit, pointer) (with->nulls & (bit) ? NULL : (pointer))
#define SCENE GIVEN(ARG_SCENE, with->scene)
#define SEGMENTS GIVEN(ARG_SEGMENTS | ARG_LINES | ARG_CHANGES, &with->segments)
#define RAYS GIVEN(ARG_RAYS, &with->rays)
#define HITS GIVEN(ARG_HITS, &with->hits)
#define CONTACTS GIVEN(ARG_CONTACTS, &with->contacts)
#define CROWDS SCENE, GIVEN(ARG_AGENTS, &with->agents), GIVEN(ARG_TARGETS, &with->targets)
#define POINTS GIVEN(ARG_POINTS, &with->points)
#define OTHERS GIVEN(ARG_OTHERS, &with->others)
#define BUFFER GIVEN(ARG_BUFFER, &with->buffer)
#define OPTIONS GIVEN(ARG_OPTIONS, &with->options)
#define RESULT GIVEN(ARG_RESULT, (void *)with->outputs[0])
#define COUNT GIVEN(ARG_RESULT, &with->count)
#define ONE_RAY 0, 0, 9, 0, SEGCAST_ALL_LAYERS, SEGCAST_NONE

enum {
    QUERY = ARG_OPTIONS | ARG_EXTRA,
    BARE = ARG_RESULT | ARG_STRIDED,
    SIGHT = QUERY | ARG_SCENE | ARG_AGENTS | ARG_TARGETS | ARG_RESULT,
    PREDICATE = ARG_LINES | BARE | ARG_OPTIONS
};

/* The name, the kinds of argument, and the arguments. */
#define EACH_CALL(DO)                                                                              \
    DO(closest, QUERY | ARG_SCENE | ARG_RAYS | ARG_HITS, SCENE, RAYS, HITS, OPTIONS)               \
    DO(flat_closest, QUERY | ARG_SEGMENTS | ARG_RAYS | ARG_HITS, SEGMENTS, RAYS, HITS, OPTIONS)    \
    DO(blocked, QUERY | ARG_SCENE | ARG_RAYS | BARE, SCENE, RAYS, RESULT, OPTIONS)                 \
    DO(flat_blocked, QUERY | ARG_SEGMENTS | ARG_RAYS | BARE, SEGMENTS, RAYS, RESULT, OPTIONS)      \
    DO(all, QUERY | ARG_SCENE | ARG_RAYS | ARG_CONTACTS | ARG_RESULT, SCENE, RAYS, CONTACTS,       \
       COUNT, OPTIONS)                                                                             \
    DO(flat_all, QUERY | ARG_SEGMENTS | ARG_RAYS | ARG_CONTACTS | ARG_RESULT, SEGMENTS, RAYS,      \
       CONTACTS, COUNT, OPTIONS)                                                                   \
    DO(closest_one, QUERY | ARG_SCENE | ARG_RESULT, SCENE, ONE_RAY, RESULT, OPTIONS)               \
    DO(blocked_one, QUERY | ARG_SCENE | ARG_RESULT, SCENE, ONE_RAY, RESULT, OPTIONS)               \
    DO(cast_one, QUERY | ARG_SCENE | ARG_RESULT, SCENE, 0, 0, 9, 0, 1, SEGCAST_ALL_LAYERS, 1, 2,   \
       RESULT, with->hits.safe_x, OPTIONS)                                                         \
    DO(flat_closest_one, QUERY | ARG_SEGMENTS | ARG_RESULT, SEGMENTS, ONE_RAY, RESULT, OPTIONS)    \
    DO(flat_blocked_one, QUERY | ARG_SEGMENTS | ARG_RESULT, SEGMENTS, ONE_RAY, RESULT, OPTIONS)    \
    DO(fly, QUERY | ARG_SCENE | ARG_BULLETS | ARG_FLIGHT | ARG_IMPACTS, SCENE,                     \
       GIVEN(ARG_BULLETS, &with->bullets), GIVEN(ARG_FLIGHT, &with->flight),                       \
       GIVEN(ARG_IMPACTS, &with->impacts), COUNT, OPTIONS)                                         \
    DO(sight_matrix, SIGHT, CROWDS, RESULT, OPTIONS)                                               \
    DO(sight_any, SIGHT, CROWDS, RESULT, OPTIONS)                                                  \
    DO(sight_nearest, SIGHT | BARE, CROWDS, RESULT, OPTIONS)                                       \
    DO(sight_lists, SIGHT | ARG_SIGHTINGS, CROWDS, GIVEN(ARG_SIGHTINGS, &with->sightings), COUNT,  \
       OPTIONS)                                                                                    \
    DO(sight_pairs, SIGHT | BARE | ARG_PAIRS, CROWDS, GIVEN(ARG_PAIRS, &with->pairs), RESULT,      \
       OPTIONS)                                                                                    \
    DO(side_batch, PREDICATE | ARG_POINTS, SEGMENTS, POINTS, RESULT, OPTIONS)                      \
    DO(line_crosses_batch, PREDICATE | ARG_OTHERS, SEGMENTS, OTHERS, RESULT, OPTIONS)              \
    DO(segments_meet_batch, PREDICATE | ARG_OTHERS, SEGMENTS, OTHERS, RESULT, OPTIONS)             \
    DO(scene_set_moving, ARG_SCENE | ARG_SEGMENTS, SCENE, SEGMENTS, &with->bad_index)              \
    DO(scene_update_moving, ARG_SCENE | ARG_CHANGES, SCENE, NULL, SEGMENTS, &with->bad_index)      \
    DO(scene_set_enabled, ARG_SCENE, SCENE, 0, 1)                                                  \
    DO(scene_set_layers, ARG_SCENE, SCENE, 0, 1)                                                   \
    DO(scene_get_info, ARG_SCENE | ARG_RESULT, SCENE, RESULT)                                      \
    DO(segments_from_tiles, ARG_TILES | ARG_BUFFER | ARG_RESULT, GIVEN(ARG_TILES, &with->tiles),   \
       BUFFER, COUNT)                                                                              \
    DO(segments_from_paths, ARG_POINTS | ARG_PATHS | ARG_BUFFER | ARG_RESULT, POINTS,              \
       GIVEN(ARG_PATHS, &with->paths), BUFFER, COUNT, &with->bad_index)

#define DEFINE_CALL(name, takes, ...)                                                              \
    static segcast_status call_##name(arguments *with) {                                           \
        return segcast_##name(__VA_ARGS__);                                                        \
    }
EACH_CALL(DEFINE_CALL)

static segcast_status call_scene_create(arguments *with) {
    segcast_scene *made = with->scene;
    segcast_status status = segcast_scene_create(
        SEGMENTS, GIVEN(ARG_SCENE_OPTIONS, &with->scene_options), GIVEN(ARG_RESULT, &made));
    if (!(with->nulls & ARG_RESULT)) {
        assert_int_equal(made == NULL, status != SEGCAST_OK);
        segcast_scene_destroy(made);
    }
    return status;
}

#define LIST_CALL(name, takes, ...) {#name, takes, call_##name},
const api_call api_calls[] = {
    {"scene_create", ARG_SEGMENTS | ARG_SCENE_OPTIONS | ARG_RESULT, call_scene_create},
    EACH_CALL(LIST_CALL)};
const size_t api_call_count = COUNT_OF(api_calls);

typedef uint64_t output_row[ROOM];

static void *take(output_row **next) {
    return ++*next;
}

static segcast_hits take_hits(output_row **next) {
    segcast_hits hits = {0};
    hits.t = take(next);
    hits.segment = take(next);
    hits.id = take(next);
    hits.x = take(next);
    hits.y = take(next);
    hits.nx = take(next);
    hits.ny = take(next);
    return hits;
}

static void give_outputs(arguments *to) {
    output_row *next = to->outputs;
    memset(to->outputs, UNWRITTEN, sizeof to->outputs);
    to->hits = take_hits(&next);
    to->hits.safe_x = take(&next);
    to->hits.safe_y = take(&next);
    to->contacts.hits = take_hits(&next);
    to->impacts.hits = take_hits(&next);
    /* Columns of different calls may share rows. */
    to->contacts.offsets = to->sightings.offsets = take(&next);
    to->contacts.ray = to->sightings.target = to->impacts.bullet = take(&next);
    to->impacts.dx = take(&next);
    to->impacts.dy = take(&next);
    to->flight.x = to->buffer.ax = take(&next);
    to->flight.y = to->buffer.ay = take(&next);
    to->flight.dx = to->buffer.bx = take(&next);
    to->flight.dy = to->buffer.by = take(&next);
    to->flight.flags = to->buffer.id = take(&next);
    to->flight.bounces = take(&next);
    to->flight.bounces_left = take(&next);
    to->contacts.capacity = to->impacts.capacity = ROOM;
    to->sightings.capacity = to->buffer.capacity = ROOM;
}

arguments *valid_arguments(void) {
    static const float near[ELEMENTS] = {1, 2, 3}, far[ELEMENTS] = {4, 6, 8};
    static const float low[ELEMENTS] = {-1, -2, -3};
    static const uint32_t numbers[ELEMENTS] = {2, 0, 1};
    static const uint8_t solid[ELEMENTS] = {1, 0, 1};
    arguments *made = temporary(1, sizeof *made);
    made->segments = (segcast_segments){ELEMENTS, near, low, near, .by = far};
    made->others = made->extra = made->segments;
    made->rays = (segcast_rays){ELEMENTS, low, near, far, .dy = near};
    made->bullets = (segcast_bullets){ELEMENTS, low, near, far, .dy = near};
    made->agents = made->targets = (segcast_agents){ELEMENTS, low, .y = near};
    made->pairs = (segcast_pairs){ELEMENTS, numbers, .target = numbers};
    made->points = (segcast_points){ELEMENTS, near, .y = far};
    made->tiles = (segcast_tiles){ELEMENTS, 1, .solid = solid};
    made->paths.count = 1;
    made->options.extra = &made->extra;
    made->options.bad_index = made->scene_options.bad_index = &made->bad_index;
    made->bad_index = SIZE_MAX;
    made->scene = temporary_scene(&made->segments);
    EXPECT_OK(segcast_scene_set_moving(made->scene, &made->segments, NULL));
    give_outputs(made);
    return made;
}
