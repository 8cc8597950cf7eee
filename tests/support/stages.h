/* The same walls in every kind of scene, for the queries that walk wedges. */
#ifndef SEGCAST_TESTS_STAGES_H
#define SEGCAST_TESTS_STAGES_H

#include "support/caster.h"
#include "support/crowd.h"
#include "support/generate.h"

typedef enum stage_kind {
    STAGE_STATIC,
    STAGE_NO_MESH,
    STAGE_SPLIT,  /* static and moving; and extra, if there are no faces */
    STAGE_CHUNKS, /* static and in a chunk, among others that are switched off */
    STAGE_COUNT
} stage_kind;

typedef struct stage {
    segcast_scene *scene;
    segcast_query_options options;
    bool owns_scene;
} stage;

/* `options` may be NULL. */
stage open_stage(const world *subject, stage_kind kind, const segcast_query_options *options);
void close_stage(stage *opened);

/* Observers at the starts of the world's rays, which face along them and have their filters. Some
 * have cones, and some have ranges near their rays' lengths. */
crowd observers_on_rays(const world *subject);

/* Takes a scene's static index away, or gives it back. With none, no cast meets a static wall. */
void swap_static_index(segcast_scene *scene, size_t *kept);

#endif
