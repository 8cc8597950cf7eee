#include "support/mesh_bed.h"

#include <stdlib.h>

static void *allocate(void *user, size_t size) {
    mesh_bed *bed = user;
    if (bed->refuse_in > 0 && --bed->refuse_in == 0) {
        return NULL;
    }
    bed->held += size;
    return malloc(size);
}

static void release(void *user, void *block, size_t size) {
    mesh_bed *bed = user;
    bed->held -= size;
    free(block);
}

static void *zeroed(size_t count, size_t size) {
    void *block = calloc(count + 1, size);
    if (!block) {
        abort();
    }
    return block;
}

static sc_set make_set(uint32_t first, size_t count) {
    return (sc_set){.first = first,
                    .count = (uint32_t)count,
                    .lines = zeroed(count, sizeof(sc_line)),
                    .radius = zeroed(count, sizeof(float)),
                    .flags = zeroed(count, 1),
                    .round = true};
}

static void free_set(sc_set *set) {
    free(set->lines);
    free(set->radius);
    free(set->flags);
}

static void fill(sc_set *set, size_t first, const mesh_segment *segments, size_t count) {
    for (size_t i = 0; i < count; i++) {
        set->lines[first + i] = segments[i].line;
        set->radius[first + i] = segments[i].radius;
    }
}

static void copy(sc_set *to, size_t to_first, const sc_set *from, size_t first, size_t count) {
    memcpy(to->lines + to_first, from->lines + first, count * sizeof *to->lines);
    memcpy(to->radius + to_first, from->radius + first, count * sizeof *to->radius);
    memcpy(to->flags + to_first, from->flags + first, count);
}

void bed_open(mesh_bed *bed, const mesh_segment *still, size_t count, size_t chunks,
              size_t chunk_room) {
    *bed =
        (mesh_bed){.memory = {.allocator = {.allocate = allocate, .release = release, .user = bed}},
                   .still = make_set(0, count),
                   .chunks = make_set(SEGCAST_FIRST_CHUNK_SEGMENT, chunks * chunk_room),
                   .present = zeroed(chunks * chunk_room, 1),
                   .sizes = zeroed(chunks, sizeof *bed->sizes),
                   .chunk_room = (uint32_t)chunk_room};
    fill(&bed->still, 0, still, count);
}

bool bed_build(mesh_bed *bed, size_t budget) {
    return sc_mesh_create(&bed->memory, &bed->still, &bed->chunks, budget, &bed->mesh);
}

bool bed_replace(mesh_bed *bed, size_t chunk, const mesh_segment *segments, size_t count) {
    uint32_t place = (uint32_t)chunk * bed->chunk_room;
    sc_set old = make_set(bed->chunks.first + place, bed->sizes[chunk]);
    copy(&old, 0, &bed->chunks, place, old.count);
    memset(bed->chunks.flags + place, 0, old.count);
    fill(&bed->chunks, place, segments, count);
    bool done = sc_mesh_replace(bed->mesh, &old, old.first, (uint32_t)count);
    if (done) {
        memset(bed->present + place, 0, old.count);
        memset(bed->present + place, 1, count);
        bed->sizes[chunk] = (uint32_t)count;
    } else {
        copy(&bed->chunks, place, &old, 0, old.count);
    }
    free_set(&old);
    return done;
}

static uint64_t mix(uint64_t hash, uint32_t word) {
    return (hash ^ word ^ hash >> 32) * 0x100000001B3U;
}

uint64_t bed_digest(const mesh_bed *bed) {
    uint64_t hash = mix(bed->mesh->triangle_count, sc_float_bits(bed->mesh->longest_path));
    for (uint32_t i = 0; i < bed->mesh->triangle_count; i++) {
        const sc_triangle *triangle = &bed->mesh->triangles[i];
        for (size_t k = 0; k < 3; k++) {
            const sc_mesh_corner *corner = &triangle->corner[k];
            hash = mix(mix(hash, sc_float_bits(corner->x)), sc_float_bits(corner->y));
            hash = mix(mix(mix(hash, corner->right), corner->left), triangle->walls[k]);
        }
        hash = mix(hash, triangle->flags);
    }
    for (uint32_t i = 0; i < bed->still.count; i++) {
        hash = mix(hash, bed->still.flags[i]);
    }
    for (uint32_t i = 0; i < bed->chunks.count; i++) {
        hash = mix(hash, bed->chunks.flags[i]);
    }
    return hash;
}

bool bed_close(mesh_bed *bed) {
    bool counted = bed->held == bed->memory.bytes && bed->held == sc_mesh_bytes(bed->mesh);
    sc_mesh_destroy(bed->mesh);
    free_set(&bed->still);
    free_set(&bed->chunks);
    free(bed->present);
    free(bed->sizes);
    return counted && bed->held == 0 && bed->memory.bytes == 0;
}
