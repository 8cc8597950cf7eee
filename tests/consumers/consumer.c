/* A C99 program that knows segcast only by its header. */
#include <segcast/segcast.h>

#include <stdio.h>

int main(void) {
    const float zero = 0, one = 1, four = 4;
    const segcast_segments wall = {.count = 1, .ax = &one, .ay = &zero, .bx = &one, .by = &four};
    segcast_hit hit;
    const segcast_status status =
        segcast_flat_closest_one(&wall, 0, 2, 4, 2, SEGCAST_ALL_LAYERS, SEGCAST_NONE, &hit, NULL);
    printf("segcast %s: %s\n", segcast_version_string(), segcast_status_message(status));
    return status == SEGCAST_OK && hit.t == 0.25F && hit.nx == -1 ? 0 : 1;
}
