/* Round bodies for Embree, in the two ways that it offers. */
#include "peers/circle.h"
#include "peers/embree.h"

#define RAY(member) EMBREE_LANE(RTCRay, rays, width, member, lane)
#define HIT(member) EMBREE_LANE(RTCRayHit, rays, width, hit.member, lane)

static bool is_ignored(const embree_index *index, unsigned ray, unsigned body) {
    return peer_ignores(index->job, ray, index->first_number[EMBREE_BODIES] + body);
}

static float reach(const embree_index *index) {
    return index->world.body_radius + index->world.ray_radius;
}

static void filter_spheres(const struct RTCFilterFunctionNArguments *call) {
    for (size_t lane = 0; lane < call->N; lane++) {
        if (call->valid[lane] != 0 &&
            is_ignored(call->geometryUserPtr,
                       EMBREE_LANE(RTCRay, call->ray, call->N, id, lane).whole,
                       EMBREE_LANE(RTCHit, call->hit, call->N, primID, lane).whole)) {
            call->valid[lane] = 0;
        }
    }
}

RTCGeometry embree_make_spheres(RTCDevice device, embree_index *index) {
    RTCGeometry spheres = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_SPHERE_POINT);
    index->spheres = rtcSetNewGeometryBuffer(spheres, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT4,
                                             sizeof *index->spheres, index->world.body_count);
    /* Only sight lines, which are occlusion rays, ignore bodies. */
    rtcSetGeometryOccludedFilterFunction(spheres, filter_spheres);
    return spheres;
}

static void bound_circle(const struct RTCBoundsFunctionArguments *call) {
    const embree_index *index = call->geometryUserPtr;
    float x = index->world.body_x[call->primID], y = index->world.body_y[call->primID];
    float radius = reach(index);
    *call->bounds_o =
        (struct RTCBounds){x - radius, y - radius, -radius, 0, x + radius, y + radius, radius, 0};
}

static inline void test_circle(const embree_index *index, unsigned body, void *rays, size_t width,
                               size_t lane, bool wants_hit) {
    float x = RAY(org_x).real - index->world.body_x[body];
    float y = RAY(org_y).real - index->world.body_y[body];
    float dx = RAY(dir_x).real, dy = RAY(dir_y).real;
    float t = circle_entry(x, y, dx, dy, reach(index));
    if (t > RAY(tfar).real || is_ignored(index, RAY(id).whole, body)) {
        return;
    }
    RAY(tfar).real = wants_hit ? t : -INFINITY;
    if (wants_hit) {
        HIT(Ng_x).real = x + t * dx;
        HIT(Ng_y).real = y + t * dy;
        HIT(primID).whole = body;
        HIT(geomID).whole = EMBREE_BODIES;
    }
}

static void intersect_circle(const struct RTCIntersectFunctionNArguments *call) {
    for (size_t lane = 0; lane < call->N; lane++) {
        if (call->valid[lane] != 0) {
            test_circle(call->geometryUserPtr, call->primID, call->rayhit, call->N, lane, true);
        }
    }
}

static void occlude_by_circle(const struct RTCOccludedFunctionNArguments *call) {
    for (size_t lane = 0; lane < call->N; lane++) {
        if (call->valid[lane] != 0) {
            test_circle(call->geometryUserPtr, call->primID, call->ray, call->N, lane, false);
        }
    }
}

RTCGeometry embree_make_circles(RTCDevice device, embree_index *index) {
    RTCGeometry circles = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_USER);
    rtcSetGeometryUserPrimitiveCount(circles, (unsigned)index->world.body_count);
    rtcSetGeometryBoundsFunction(circles, bound_circle, index);
    rtcSetGeometryIntersectFunction(circles, intersect_circle);
    rtcSetGeometryOccludedFunction(circles, occlude_by_circle);
    return circles;
}

void embree_commit_bodies(embree_index *index) {
    if (index->spheres != NULL) {
        for (size_t i = 0; i < index->world.body_count; i++) {
            float *sphere = index->spheres[i];
            sphere[0] = index->world.body_x[i];
            sphere[1] = index->world.body_y[i];
            sphere[2] = 0;
            sphere[3] = reach(index);
        }
        rtcUpdateGeometryBuffer(index->bodies, RTC_BUFFER_TYPE_VERTEX, 0);
    }
    rtcCommitGeometry(index->bodies);
}
