/* Sequences of changes to a scene, against a record of it and a scene made at once. */
#include "fuzz.h"
#include "support/edits.h"

enum { MOST_EDITS = 24 };

static void require_no_fault(const char *fault) {
    require(!fault, fault, __FILE__, __LINE__);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static edited_scene edited;
    if (size < EDIT_BYTES) {
        return 0;
    }
    REQUIRE(edits_begin(&edited, data, (segcast_allocator){0}) == SEGCAST_OK);
    for (size_t i = 1; i < size / EDIT_BYTES && i <= MOST_EDITS; i++) {
        REQUIRE(edits_apply(&edited, data + i * EDIT_BYTES) == SEGCAST_OK);
    }
    require_no_fault(record_fault(&edited));
    require_no_fault(answer_fault(&edited, SEGCAST_BACKEND_AUTO));
    segcast_scene_destroy(edited.scene);
    return 0;
}
