/* Faults for the check and bench commands to find. A second build of the command calls these in
 * place of the library's functions; the environment's FAULT says which one misbehaves. */
#include <segcast/segcast.h>

#include <stdlib.h>
#include <string.h>

segcast_status faulty_closest(const segcast_scene *scene, const segcast_rays *rays,
                              const segcast_hits *hits, const segcast_query_options *options);
segcast_status faulty_all(const segcast_scene *scene, const segcast_rays *rays,
                          const segcast_contacts *contacts, size_t *count,
                          const segcast_query_options *options);

segcast_status faulty_view(const segcast_scene *scene, const segcast_agents *observers,
                           const segcast_polygons *polygons, size_t *count,
                           const segcast_query_options *options);

static int strikes(const char *fault, const segcast_query_options *options) {
    const char *chosen = getenv("FAULT");
    return chosen != NULL && strcmp(chosen, fault) == 0 &&
           options->backend == SEGCAST_BACKEND_PORTABLE;
}

/* A contact in the second half of its ray comes a little early. */
segcast_status faulty_closest(const segcast_scene *scene, const segcast_rays *rays,
                              const segcast_hits *hits, const segcast_query_options *options) {
    segcast_status status = segcast_closest(scene, rays, hits, options);
    for (size_t i = 0; i < rays->count && hits->t != NULL && strikes("closest", options); i++) {
        if (hits->segment[i] != SEGCAST_NONE && hits->t[i] > 0.5F) {
            hits->t[i] -= 0x1p-24F;
        }
    }
    return status;
}

/* A batch of several rays loses its last contact. */
segcast_status faulty_all(const segcast_scene *scene, const segcast_rays *rays,
                          const segcast_contacts *contacts, size_t *count,
                          const segcast_query_options *options) {
    segcast_status status = segcast_all(scene, rays, contacts, count, options);
    if (status == SEGCAST_OK && rays->count > 1 && *count > 0 && strikes("all", options)) {
        --*count;
    }
    return status;
}

/* The first edge names another segment. */
segcast_status faulty_view(const segcast_scene *scene, const segcast_agents *observers,
                           const segcast_polygons *polygons, size_t *count,
                           const segcast_query_options *options) {
    segcast_status status = segcast_view(scene, observers, polygons, count, options);
    if (status == SEGCAST_OK && *count > 0 && strikes("view", options)) {
        polygons->segment[0] ^= 1;
    }
    return status;
}
