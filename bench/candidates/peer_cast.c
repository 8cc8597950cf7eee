#include "candidates/peer_cast.h"

#include "peers/registry.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { CALIBRATION_RAYS = 131072, CALIBRATION_SLICES = 32 };

static const float *ends_of(cell *open, const float *start, const float *delta, size_t count) {
    float *end = scope_floats(&open->memory, count);
    for (size_t i = 0; i < count; i++) {
        end[i] = start[i] + delta[i];
    }
    return end;
}

peer_job peer_cast_job(cell *open, const own_cast *cast) {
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
        .z = rays->z,
        .end_z = rays->dz == NULL ? rays->end_z : ends_of(open, rays->z, rays->dz, rays->count),
        .ignore = rays->ignore,
        .ignore2 = rays->ignore2 != NULL ? rays->ignore2 : rays->ignore,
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

size_t peer_cast_differences(const peer_job *job, const own_cast *expected) {
    size_t differ = 0;
    for (size_t ray = 0; ray < job->count; ray++) {
        differ += !agree(job, expected, ray);
    }
    return differ;
}

static void add_modes(cell *open, const peer_cast *built, const char *form,
                      const candidate *pattern) {
    for (const peer_mode *mode = built->caster->modes; mode->name != NULL; mode++) {
        if (mode->least_batch <= built->job.batch) {
            peer_cast *state = scope_allocate(&open->memory, 1, sizeof *state);
            *state = *built;
            state->mode = mode;
            candidate added = *pattern;
            added.name = built->caster->name;
            added.state = state;
            snprintf(added.form, sizeof added.form, "%s, %s", form, mode->name);
            comparison_add(&open->timing, &added);
        }
    }
}

static void add_forms(cell *open, const char *name, const peer_world *world, const peer_cast *start,
                      const candidate *pattern) {
    peer_cast built = *start;
    built.caster = registry_find(open->chosen, name);
    for (size_t form = 0; built.caster != NULL && form < built.caster->form_count; form++) {
        char form_name[NAME_SIZE / 2];
        built.index = built.caster->create(world, form, form_name, sizeof form_name);
        if (built.index != NULL) {
            scope_own(&open->memory, built.index, built.caster->destroy);
            add_modes(open, &built, form_name, pattern);
        }
    }
}

void peer_cast_add_as(cell *open, const char *names, const peer_world *world,
                      const peer_cast *start, const candidate *pattern) {
    char list[NAME_SIZE];
    snprintf(list, sizeof list, "%s", names);
    for (const char *name = strtok(list, " "); name != NULL; name = strtok(NULL, " ")) {
        add_forms(open, name, world, start, pattern);
    }
}

static void run(void *state) {
    const peer_cast *other = state;
    other->mode->cast(other->index, &other->job);
}

static peer_job slice_of(const peer_job *job, size_t first, size_t count) {
    peer_job part = *job;
    part.count = count;
    part.x += first;
    part.y += first;
    part.end_x += first;
    part.end_y += first;
    if (part.z != NULL) {
        part.z += first;
        part.end_z += first;
    }
    if (part.ignore != NULL) {
        part.ignore += first;
        part.ignore2 += first;
    }
    return part;
}

/* Slices from all along the job, since sorted rays differ from one end to the other. */
static void sample(void *state) {
    const peer_cast *other = state;
    if (other->job.count <= other->calibration_rays) {
        run(state);
        return;
    }
    for (size_t i = 0; i < CALIBRATION_SLICES; i++) {
        const peer_job part = slice_of(&other->job, other->job.count / CALIBRATION_SLICES * i,
                                       other->calibration_rays / CALIBRATION_SLICES);
        other->mode->cast(other->index, &part);
    }
}

static size_t check(void *state) {
    const peer_cast *other = state;
    run(state);
    return peer_cast_differences(&other->job, other->context);
}

void peer_cast_add_slow(cell *open, const char *names, const peer_world *world, own_cast *ours,
                        size_t calibration_rays) {
    if (open->chosen->no_peers) {
        return;
    }
    own_cast_run(ours);
    const peer_cast start = {
        .job = peer_cast_job(open, ours), .calibration_rays = calibration_rays, .context = ours};
    const candidate pattern = {
        .items = ours->rays.count, .run = run, .sample = sample, .check = check};
    peer_cast_add_as(open, names, world, &start, &pattern);
}

void peer_cast_add(cell *open, const char *names, const peer_world *world, own_cast *ours) {
    peer_cast_add_slow(open, names, world, ours, CALIBRATION_RAYS);
}
