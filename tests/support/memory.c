/* A stack of blocks and scenes, freed from the top. */
#include "support/harness.h"

#include <stdlib.h>

#if (defined(__unix__) || defined(__APPLE__)) && !defined(__EMSCRIPTEN__)
#define HAVE_FENCES
#include <sys/mman.h>
#include <unistd.h>
#endif

typedef struct holding_record {
    void (*release)(void *block, size_t size);
    void *block;
    size_t size;
    struct holding_record *below;
} holding_record;

static holding_record *top;
static size_t depth;

static void *allocate_or_exit(size_t size) {
    void *block = calloc(size == 0 ? 1 : size, 1);
    if (!block) {
        print_error("the test ran out of memory\n");
        exit(EXIT_FAILURE);
    }
    return block;
}

static void *hold(void *block, size_t size, void (*release)(void *, size_t)) {
    holding_record *record = allocate_or_exit(sizeof *record);
    *record = (holding_record){release, block, size, top};
    top = record;
    depth++;
    return block;
}

size_t memory_mark(void) {
    return depth;
}

void release_to(size_t mark) {
    for (; depth > mark; depth--) {
        holding_record *record = top;
        top = record->below;
        record->release(record->block, record->size);
        free(record);
    }
}

static void release_block(void *block, size_t size) {
    (void)size;
    free(block);
}

void *temporary(size_t count, size_t size) {
    return hold(allocate_or_exit(count * size), count * size, release_block);
}

void *temporary_copy(const void *from, size_t count, size_t size) {
    return memcpy(temporary(count, size), from, count * size);
}

#ifdef HAVE_FENCES
static void release_pages(void *block, size_t size) {
    munmap(block, size);
}

void *temporary_fenced(size_t size) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE), usable = (size + page - 1) / page * page;
    char *pages = mmap(NULL, usable + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    /* Protecting fails too if the mapping did. */
    assert_int_equal(mprotect(pages + usable, page, PROT_NONE), 0);
    hold(pages, usable + page, release_pages);
    return pages + usable - size;
}
#else
void *temporary_fenced(size_t size) {
    return temporary(size, 1);
}
#endif

static void release_scene(void *scene, size_t size) {
    (void)size;
    segcast_scene_destroy(scene);
}

segcast_scene *temporary_scene(const segcast_segments *segments) {
    segcast_scene *scene = NULL;
    EXPECT_OK(segcast_scene_create(segments, NULL, &scene));
    return hold(scene, 0, release_scene);
}
