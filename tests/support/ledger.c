#include "support/ledger.h"

#include "support/columns.h"

#include <stdlib.h>

enum { HEADER = 16 }; /* keeps malloc's alignment */

static void *allocate_counted(void *user, size_t size) {
    ledger *book = user;
    char *block = ++book->calls == book->failing_call ? NULL : malloc(HEADER + size);
    if (!block) {
        return NULL;
    }
    memcpy(block, &size, sizeof size);
    book->bytes += size;
    book->blocks++;
    return memset(block + HEADER, UNWRITTEN, size);
}

static void release_counted(void *user, void *block, size_t size) {
    ledger *book = user;
    char *header = (char *)block - HEADER;
    assert_memory_equal(header, &size, sizeof size);
    book->bytes -= size;
    book->blocks--;
    free(header);
}

segcast_allocator ledger_allocator(ledger *book) {
    return (segcast_allocator){allocate_counted, release_counted, book};
}

void expect_accounted_and_destroy(segcast_scene *scene, const ledger *book) {
    segcast_scene_info info;
    memset(&info, UNWRITTEN, sizeof info);
    EXPECT_OK(segcast_scene_get_info(scene, &info));
    assert_int_equal(info.bytes, book->bytes);
    assert_true(info.index_bytes + info.mesh_bytes < info.bytes);
    segcast_scene_destroy(scene);
    assert_int_equal(book->blocks, 0);
}
