/* Embree's scenes. Without heights, rays lie in z = 0, and walls stand across that plane. */
#include "harness/support.h"
#include "peers/embree.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A vertex is wall end a (0) or b (1), at a height. */
typedef struct wall_form {
    const char *name;
    enum RTCGeometryType type;
    enum RTCFormat index_format;
    unsigned indices, vertices;
    int end[4];
    float z[4];
} wall_form;

static const wall_form wall_forms[] = {
    [EMBREE_QUADS] =
        {"quads", RTC_GEOMETRY_TYPE_QUAD, RTC_FORMAT_UINT4, 4, 4, {0, 0, 1, 1}, {-1, 1, 1, -1}},
    [EMBREE_TRIANGLES] =
        {"triangles", RTC_GEOMETRY_TYPE_TRIANGLE, RTC_FORMAT_UINT3, 3, 3, {0, 0, 1}, {-1, 1, 0}},
    /* Embree cannot sweep a circle, but walls can be grown by a radius that all rays share. */
    {"round curves", RTC_GEOMETRY_TYPE_ROUND_LINEAR_CURVE, RTC_FORMAT_UINT, 1, 2, {0, 1}, {0, 0}}};

typedef struct body_form {
    const char *name;
    RTCGeometry (*make)(RTCDevice device, embree_index *index);
    bool own_scene, refit;
} body_form;

static const body_form body_forms[] = {
    {"", NULL, false, false},
    {", spheres", embree_make_spheres, false, false},
    {", user circles", embree_make_circles, false, false},
    {", spheres apart", embree_make_spheres, true, false},
    {", user circles apart", embree_make_circles, true, false},
    {", refitted user circles apart", embree_make_circles, true, true}};

static void on_error(void *user, enum RTCError code, const char *message) {
    (void)user;
    fail(EXIT_FAILURE, "Embree: %s (error %d)", message, (int)code);
}

/* One for the process, so that no build pays for making it. */
static RTCDevice device(void) {
    static RTCDevice shared;
    if (shared == NULL) {
        shared = rtcNewDevice("threads=1");
        if (shared == NULL) {
            on_error(NULL, rtcGetDeviceError(NULL), "cannot make a device");
        }
        rtcSetDeviceErrorFunction(shared, on_error, NULL);
    }
    return shared;
}

static RTCGeometry make_walls(const peer_world *world, const wall_form *form, size_t first,
                              size_t count) {
    const segcast_segments *walls = &world->walls;
    const float *x[] = {walls->ax + first, walls->bx + first};
    const float *y[] = {walls->ay + first, walls->by + first};
    RTCGeometry geometry = rtcNewGeometry(device(), form->type);
    float(*vertices)[4] =
        rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0,
                                world->ray_radius > 0 ? RTC_FORMAT_FLOAT4 : RTC_FORMAT_FLOAT3,
                                sizeof *vertices, count * form->vertices);
    unsigned *indices =
        rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, form->index_format,
                                form->indices * sizeof *indices, count);
    for (unsigned i = 0; i < count; i++) {
        for (unsigned k = 0; k < form->vertices; k++) {
            const float *height = form->z[k] > 0 ? walls->top : walls->bottom;
            float vertex[4] = {x[form->end[k]][i], y[form->end[k]][i],
                               height != NULL ? height[first + i] : form->z[k], world->ray_radius};
            memcpy(*vertices++, vertex, sizeof vertex);
        }
        for (unsigned k = 0; k < form->indices; k++) {
            *indices++ = i * form->vertices + k;
        }
    }
    return geometry;
}

static void filter_doors(const struct RTCFilterFunctionNArguments *call) {
    const embree_index *index = call->geometryUserPtr;
    for (size_t lane = 0; lane < call->N; lane++) {
        if (call->valid[lane] != 0 && index->door_open != NULL &&
            index->door_open[EMBREE_LANE(RTCHit, call->hit, call->N, primID, lane).whole] != 0) {
            call->valid[lane] = 0;
        }
    }
}

static RTCScene new_scene(const peer_world *world, bool moves) {
    RTCScene scene = rtcNewScene(device());
    if (moves) {
        rtcSetSceneFlags(scene, RTC_SCENE_FLAG_DYNAMIC);
        rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_LOW);
    } else if (world->goal != BUILD_AS_DEFAULT) {
        rtcSetSceneFlags(scene, world->goal == BUILD_WATERTIGHT ? RTC_SCENE_FLAG_ROBUST
                                                                : RTC_SCENE_FLAG_NONE);
        rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
    }
    return scene;
}

/* The scene takes the geometry over. */
static void attach(embree_index *index, RTCScene scene, RTCGeometry geometry, unsigned id) {
    rtcSetGeometryUserData(geometry, index);
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(scene, geometry, id);
    rtcReleaseGeometry(geometry);
}

static void add_walls(embree_index *index, const wall_form *form) {
    const peer_world *world = &index->world;
    size_t fixed = index->first_number[EMBREE_DOORS];
    attach(index, index->scene, make_walls(world, form, 0, fixed), EMBREE_WALLS);
    if (world->door_count > 0) {
        RTCGeometry doors = make_walls(world, form, fixed, world->door_count);
        rtcSetGeometryIntersectFilterFunction(doors, filter_doors);
        rtcSetGeometryOccludedFilterFunction(doors, filter_doors);
        attach(index, index->scene, doors, EMBREE_DOORS);
    }
}

static void add_bodies(embree_index *index, const body_form *form) {
    index->bodies = form->make(device(), index);
    if (index->world.bodies_move) {
        rtcSetGeometryBuildQuality(index->bodies,
                                   form->refit ? RTC_BUILD_QUALITY_REFIT : RTC_BUILD_QUALITY_LOW);
    }
    embree_commit_bodies(index);
    if (form->own_scene) {
        index->body_scene = new_scene(&index->world, index->world.bodies_move);
        attach(index, index->body_scene, index->bodies, EMBREE_BODIES);
        rtcCommitScene(index->body_scene);
    } else {
        attach(index, index->scene, index->bodies, EMBREE_BODIES);
    }
}

/* Moving bodies always stand apart, so that the walls keep their high-quality tree. */
static bool suits(const peer_world *world, const wall_form *walls, const body_form *bodies) {
    bool is_round = walls->type == RTC_GEOMETRY_TYPE_ROUND_LINEAR_CURVE;
    return is_round == (world->ray_radius > 0) &&
           (world->walls.top == NULL || walls->type == RTC_GEOMETRY_TYPE_QUAD) &&
           (bodies->make != NULL) == (world->body_count > 0) &&
           (world->bodies_move ? bodies->own_scene : !bodies->refit);
}

static void *create(const peer_world *world, size_t form, char *name, size_t name_size) {
    const wall_form *walls = &wall_forms[form % COUNT_OF(wall_forms)];
    const body_form *bodies = &body_forms[form / COUNT_OF(wall_forms)];
    if (!suits(world, walls, bodies)) {
        return NULL;
    }
    snprintf(name, name_size, "%s%s", walls->name, bodies->name);
    embree_index *index = allocate(1, sizeof *index);
    index->world = *world;
    index->first_number[EMBREE_DOORS] = (uint32_t)(world->walls.count - world->door_count);
    index->first_number[EMBREE_BODIES] = (uint32_t)world->walls.count;
    index->scene = new_scene(world, false);
    add_walls(index, walls);
    if (bodies->make != NULL) {
        add_bodies(index, bodies);
    }
    rtcCommitScene(index->scene);
    return index;
}

static void destroy(void *state) {
    embree_index *index = state;
    rtcReleaseScene(index->scene);
    if (index->body_scene != NULL) {
        rtcReleaseScene(index->body_scene);
    }
    free(index);
}

static void update(void *state, const peer_frame *frame) {
    embree_index *index = state;
    index->door_open = frame->door_open;
    index->world.body_x = frame->body_x;
    index->world.body_y = frame->body_y;
    embree_commit_bodies(index);
    rtcCommitScene(index->body_scene);
}

const peer embree_peer = {.name = "embree",
                          .version = RTC_VERSION_STRING,
                          .form_count = COUNT_OF(wall_forms) * COUNT_OF(body_forms),
                          .create = create,
                          .destroy = destroy,
                          .update = update,
                          .modes = embree_modes};
