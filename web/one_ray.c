/* The one-ray calls, with the ray in memory. JavaScript makes garbage of a float that it passes to
 * WebAssembly, but not of one that it stores. */
#include <segcast/segcast.h>

typedef struct one_ray {
    float x, y, end_x, end_y, radius;
    uint32_t mask, ignore, ignore2;
    float *safe;
} one_ray;

#define DECLARATION(name)                                                                          \
    segcast_status segcast_##name##_at(const void *subject, const one_ray *ray, void *result,      \
                                       const segcast_query_options *options)

#define ONE_RAY_CALL(name, ...)                                                                    \
    DECLARATION(name);                                                                             \
    DECLARATION(name) {                                                                            \
        return segcast_##name(subject, ray->x, ray->y, ray->end_x, ray->end_y, __VA_ARGS__,        \
                              options);                                                            \
    }

ONE_RAY_CALL(closest_one, ray->mask, ray->ignore, result)
ONE_RAY_CALL(blocked_one, ray->mask, ray->ignore, result)
ONE_RAY_CALL(flat_closest_one, ray->mask, ray->ignore, result)
ONE_RAY_CALL(flat_blocked_one, ray->mask, ray->ignore, result)
ONE_RAY_CALL(cast_one, ray->radius, ray->mask, ray->ignore, ray->ignore2, result, ray->safe)
