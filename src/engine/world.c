#include "engine/world.h"

const segcast_query_options sc_default_options = {0};

const segcast_scene sc_empty_scene = {
    .still = {.low_id = SEGCAST_NONE},
    .moving = {.low_id = SEGCAST_NONE},
    .chunks = {.first = SEGCAST_FIRST_CHUNK_SEGMENT, .low_id = SEGCAST_NONE},
    .indexes = {{.set = &sc_empty_scene.still, .kind = SC_IN_STILL}},
    .index_count = 1};

segcast_status sc_world_add_flat(sc_world *world, const segcast_segments *segments) {
    SC_TRY(sc_check_segments(segments, world->count, world->options->bad_index));
    sc_survey *surveys = memset(world->surveys[world->flat_count], 0, sizeof world->surveys[0]);
    world->flat[world->flat_count++] = (sc_flat){segments, world->count, surveys};
    world->count += (uint32_t)segments->count;
    return SEGCAST_OK;
}

segcast_status sc_world_of_segments(sc_world *world, const segcast_segments *segments,
                                    const segcast_query_options *options) {
    SC_TRY(sc_world_open(world, options));
    SC_TRY(sc_world_add_flat(world, segments));
    return sc_world_add_extra(world);
}

sc_segment sc_world_flat_segment(const sc_world *world, uint32_t number) {
    const sc_flat *flat = &world->flat[world->flat_count == 2 && number >= world->flat[1].first];
    return sc_read_segment(flat->segments, number - flat->first, number);
}

sc_segment sc_world_other_segment(const sc_world *world, uint32_t number) {
    if (!(number & SC_CAP)) {
        return sc_world_flat_segment(world, number);
    }
    const uint32_t plain = sc_plain_number(number);
    const sc_set *set = sc_world_set(world, plain);
    sc_segment face =
        set ? sc_set_segment(set, plain - set->first) : sc_world_flat_segment(world, plain);
    face.flags |= number & SC_CAP_IS_FLOOR ? SC_FLOOR : SC_ROOF;
    return face;
}

bool sc_world_is_symmetric(const sc_world *world) {
    const segcast_scene *scene = world->scene;
    bool one_sided =
        scene && (scene->still.one_sided || scene->moving.one_sided || scene->chunks.one_sided);
    for (uint32_t i = 0; i < world->flat_count; i++) {
        one_sided |= world->flat[i].segments->one_sided != NULL;
    }
    return !one_sided && world->skip_start == world->skip_end && !world->skip_leaving &&
           !world->with_motion;
}
