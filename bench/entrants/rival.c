#include "entrants/rival.h"

#include "peers/roster.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { HEAT_RAYS = 131072 };

static const float *ends_of(cell *open, const float *start, const float *delta, size_t count) {
    float *end = scope_floats(&open->memory, count);
    for (size_t i = 0; i < count; i++) {
        end[i] = start[i] + delta[i];
    }
    return end;
}

peer_job rival_job(cell *open, const own_cast *cast) {
    const segcast_rays *rays = &cast->rays;
    const own_cast *outputs = own_cast_twin(open, cast);
    bool has_ends = rays->dx == NULL;
    return (peer_job){
        .count = rays->count,
        .batch = cast->batch,
        .x = rays->x,
        .y = rays->y,
        .end_x = has_ends ? rays->end_x : ends_of(open, rays->x, rays->dx, rays->count),
        .end_y = has_ends ? rays->end_y : ends_of(open, rays->y, rays->dy, rays->count),
        .ignore = rays->ignore,
        .ignore2 = rays->ignore2,
        .blocked = outputs->blocked,
        .t = outputs->hits.t,
        .segment = outputs->hits.segment};
}

static bool agree(const peer_job *job, const own_cast *expected, size_t ray) {
    if (job->blocked != NULL) {
        return job->blocked[ray] == expected->blocked[ray];
    }
    return (job->segment[ray] == SEGCAST_NONE) == (expected->hits.segment[ray] == SEGCAST_NONE) &&
           fabsf(job->t[ray] - expected->hits.t[ray]) <= 1e-3F;
}

size_t rival_differences(const peer_job *job, const own_cast *expected) {
    size_t differ = 0;
    for (size_t ray = 0; ray < job->count; ray++) {
        differ += !agree(job, expected, ray);
    }
    return differ;
}

static void enter_modes(cell *open, const rival *built, const char *form, const entrant *pattern) {
    for (const peer_mode *mode = built->caster->modes; mode->name != NULL; mode++) {
        if (mode->least_batch <= built->job.batch) {
            rival *state = scope_allocate(&open->memory, 1, sizeof *state);
            *state = *built;
            state->mode = mode;
            entrant newcomer = *pattern;
            newcomer.name = built->caster->name;
            newcomer.state = state;
            snprintf(newcomer.form, sizeof newcomer.form, "%s, %s", form, mode->name);
            contest_enter(&open->race, &newcomer);
        }
    }
}

static void enter_forms(cell *open, const char *name, const peer_world *world, const rival *start,
                        const entrant *pattern) {
    rival built = *start;
    built.caster = roster_find(open->chosen, name);
    for (size_t form = 0; built.caster != NULL && form < built.caster->form_count; form++) {
        char form_name[NAME_SIZE / 2];
        built.index = built.caster->create(world, form, form_name, sizeof form_name);
        if (built.index != NULL) {
            scope_own(&open->memory, built.index, built.caster->destroy);
            enter_modes(open, &built, form_name, pattern);
        }
    }
}

void rival_enter_as(cell *open, const char *names, const peer_world *world, const rival *start,
                    const entrant *pattern) {
    char list[NAME_SIZE];
    snprintf(list, sizeof list, "%s", names);
    for (const char *name = strtok(list, " "); name != NULL; name = strtok(NULL, " ")) {
        enter_forms(open, name, world, start, pattern);
    }
}

static void run(void *state) {
    const rival *other = state;
    other->mode->cast(other->index, &other->job);
}

static void heat(void *state) {
    rival part = *(const rival *)state;
    part.job.count = part.job.count < part.heat_rays ? part.job.count : part.heat_rays;
    run(&part);
}

static size_t check(void *state) {
    const rival *other = state;
    run(state);
    return rival_differences(&other->job, other->context);
}

void rival_enter_slow(cell *open, const char *names, const peer_world *world, own_cast *ours,
                      size_t heat_rays) {
    if (open->chosen->no_peers) {
        return;
    }
    own_cast_run(ours);
    const rival start = {.job = rival_job(open, ours), .heat_rays = heat_rays, .context = ours};
    const entrant pattern = {.items = ours->rays.count, .run = run, .heat = heat, .check = check};
    rival_enter_as(open, names, world, &start, &pattern);
}

void rival_enter(cell *open, const char *names, const peer_world *world, own_cast *ours) {
    rival_enter_slow(open, names, world, ours, HEAT_RAYS);
}
