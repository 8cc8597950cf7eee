/* Casts do not use the mesh. These take the place of src/scene/mesh.c in the module that has only
 * casts, so that its builder is left out. */
#include "scene/mesh.h"

bool sc_store_start_mesh(sc_store *store) {
    (void)store;
    return true;
}

bool sc_store_change_mesh(sc_store *store, sc_range added, sc_range removed) {
    (void)store, (void)added, (void)removed;
    return true;
}

void sc_store_review_mesh(sc_store *store, size_t changes) {
    (void)store, (void)changes;
}
