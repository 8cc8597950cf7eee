/* Every sight query, within one crowd and from one crowd to another. */
#include "queries.h"

enum { ROW_WORDS = (AGENT_COUNT + 63) / 64, PAIR_COUNT = AGENT_COUNT * AGENT_COUNT };

typedef struct view {
    const segcast_scene *scene;
    const segcast_agents *observers, *targets;
    segcast_query_options options;
} view;

static void digest_bits(digest *sum, const view *of) {
    uint64_t bits[(AGENT_COUNT + 1) * ROW_WORDS];
    uint64_t *matrix = bits + ROW_WORDS;
    REQUIRE_OK(segcast_sight_any(of->scene, of->observers, of->targets, bits, &of->options));
    REQUIRE_OK(segcast_sight_matrix(of->scene, of->observers, of->targets, matrix, &of->options));
    for (size_t i = 0; i < sizeof bits / sizeof *bits; i++) {
        digest_number(sum, bits[i]);
    }
}

static void digest_lists(digest *sum, const view *of) {
    static uint32_t target[PAIR_COUNT];
    size_t offsets[AGENT_COUNT + 1], count = 0;
    const segcast_sightings lists = {.capacity = PAIR_COUNT, .offsets = offsets, .target = target};
    REQUIRE_OK(
        segcast_sight_lists(of->scene, of->observers, of->targets, &lists, &count, &of->options));
    digest_sizes(sum, offsets, AGENT_COUNT + 1);
    digest_words(sum, target, count);
    REQUIRE_OK(segcast_sight_nearest(of->scene, of->observers, of->targets, target, &of->options));
    digest_words(sum, target, AGENT_COUNT);
}

static void digest_pairs(digest *sum, const view *of) {
    uint32_t observer[RAY_COUNT], target[RAY_COUNT];
    uint8_t visible[RAY_COUNT];
    for (uint32_t i = 0; i < RAY_COUNT; i++) {
        observer[i] = i % AGENT_COUNT;
        target[i] = i * 7 / 3 % AGENT_COUNT;
    }
    const segcast_pairs pairs = {.count = RAY_COUNT, .observer = observer, .target = target};
    REQUIRE_OK(
        segcast_sight_pairs(of->scene, of->observers, of->targets, &pairs, visible, &of->options));
    digest_bytes(sum, visible, RAY_COUNT);
}

static void digest_sight(digest *sum, const sample *input, segcast_backend backend) {
    const ray_columns *columns = &input->rays;
    const segcast_agents crowd = {.count = AGENT_COUNT, .x = columns->end_x, .y = columns->end_y};
    const segcast_agents guards = {.count = AGENT_COUNT,
                                   .x = columns->x,
                                   .y = columns->y,
                                   .range = columns->range,
                                   .facing_x = columns->dx,
                                   .facing_y = columns->dy,
                                   .fov = columns->fov,
                                   .id = IF_FILTERED(input, columns->ignore),
                                   .mask = IF_FILTERED(input, columns->mask)};
    const view views[] = {{input->scene, &crowd, NULL, {.backend = backend}},
                          {input->scene, &guards, &crowd, {.backend = backend}}};
    for (size_t i = 0; i < sizeof views / sizeof *views; i++) {
        digest_bits(sum, &views[i]);
        digest_lists(sum, &views[i]);
        digest_pairs(sum, &views[i]);
    }
}

/* Teams, self and bodies, for a slice of a crowd. */
static void digest_teams(digest *sum, const sample *input, segcast_backend backend) {
    enum { WORDS = (RAY_COUNT + 63) / 64 };
    static uint64_t bits[RAY_COUNT * WORDS];
    uint32_t nearest[RAY_COUNT];
    const ray_columns *columns = &input->rays;
    const segcast_agents crowd = {.count = RAY_COUNT,
                                  .x = columns->end_x,
                                  .y = columns->end_y,
                                  .id = IF_FILTERED(input, columns->ignore),
                                  .target_radius = columns->radius,
                                  .target_layers = columns->mask,
                                  .target_mask = columns->bounce_mask};
    segcast_agents slice = crowd;
    slice.count = AGENT_COUNT / 2;
    const segcast_query_options options = {.backend = backend};
    REQUIRE_OK(segcast_sight_matrix(input->scene, &slice, &crowd, bits, &options));
    for (size_t i = 0; i < slice.count * WORDS; i++) {
        digest_number(sum, bits[i]);
    }
    slice.count = 4;
    REQUIRE_OK(segcast_sight_nearest(input->scene, &slice, &crowd, nearest, &options));
    digest_words(sum, nearest, slice.count);
}

/* Wide bodies, of which many show in part; level, and then with heights. */
static void digest_exposure(digest *sum, const sample *input, segcast_backend backend) {
    const ray_columns *columns = &input->rays;
    uint32_t index[RAY_COUNT];
    float exposure[RAY_COUNT];
    for (uint32_t i = 0; i < RAY_COUNT; i++) {
        index[i] = i;
    }
    segcast_agents guards = {.count = RAY_COUNT,
                             .x = columns->x,
                             .y = columns->y,
                             .facing_x = columns->dx,
                             .facing_y = columns->dy,
                             .fov = columns->fov,
                             .mask = IF_FILTERED(input, columns->mask)};
    segcast_agents bodies = {.count = RAY_COUNT,
                             .x = columns->end_x,
                             .y = columns->end_y,
                             .target_radius = columns->range};
    const segcast_pairs pairs = {.count = RAY_COUNT, .observer = index, .target = index};
    for (int pass = 0; pass < 2; pass++) {
        REQUIRE_OK(segcast_exposure(input->scene, &guards, &bodies, &pairs, exposure,
                                    &(segcast_query_options){.backend = backend}));
        digest_words(sum, exposure, RAY_COUNT);
        guards.z = columns->dx;
        bodies.z = columns->dy;
    }
}

const query_family exposure_family = {"exposure", digest_exposure, 0xF114A0C9EBB98309ULL};
const query_family teams_family = {"teams", digest_teams, 0xE5029A0AFBBEF95CULL};
const query_family sight_family = {"sight", digest_sight, 0x045617F8B3F015F9ULL};
