#include "peers/registry.h"

#include "harness/support.h"

#include <stdio.h>
#include <string.h>

static const peer *const built_in[] = {
#ifdef BENCH_EMBREE_MAJOR
    &embree_peer,
#endif
#ifdef BENCH_BOX2D_VERSION
    &box2d_peer,
#endif
#ifdef BENCH_CHIPMUNK
    &chipmunk_peer,
#endif
#ifdef BENCH_CGAL
    &cgal_peer,
#endif
    &grid_peer,     &plain_peer, NULL};

static const peer *find_built_in(const char *name) {
    const peer *const *found = built_in;
    while (*found != NULL && !name_matches(name, (*found)->name)) {
        found++;
    }
    return *found;
}

const peer *registry_find(const settings *chosen, const char *name) {
    return !chosen->no_peers && name_selected(&chosen->peers, name) ? find_built_in(name) : NULL;
}

void registry_describe(const settings *chosen, char *text, size_t size) {
    for (size_t i = 0; i < chosen->peers.count; i++) {
        if (find_built_in(chosen->peers.name[i]) == NULL) {
            fail(EXIT_USAGE,
                 "--peer %s: the peers are embree, box2d, chipmunk, cgal, grid and plain, and each "
                 "of the "
                 "first four must be installed when the benchmark is built",
                 chosen->peers.name[i]);
        }
    }
    snprintf(text, size, "none");
    size_t used = 0;
    for (const peer *const *listed = built_in; *listed != NULL; listed++) {
        if (registry_find(chosen, (*listed)->name) != NULL) {
            snprintf(text + used, size - used, "%s%s %s", used > 0 ? ", " : "", (*listed)->name,
                     (*listed)->version);
            used = strlen(text);
        }
    }
}
