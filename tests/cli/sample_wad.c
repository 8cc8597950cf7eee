#include "sample_wad.h"

#include <string.h>

typedef struct lump {
    char name[9];
    size_t count;
    int words[90]; /* of 16 bits */
} lump;

static const lump lumps[] = {
    {"E1M1", 0, {0}},
    {"THINGS", 5, {10, -20, 90, 1, 7}},
    {"LINEDEFS", 28, {0, 1, 1, 0, 0, 0, -1, 1, 2, 1, 0, 0, 1, -1,
                      0, 2, 4, 0, 0, 2, 3,  2, 0, 1, 0, 0, 4, -1}},
    {"VERTEXES", 6, {-64, -32, 128, -32, 0, 300}},
    {"MAP02", 0, {0}},
    {"THINGS", 10, {99, 7, 8}},
    {"LINEDEFS", 16, {0, 1, 4, 0, 0, 0, 0, 1, 1, 2, 1, 0, 0, 0, 2, -1}},
    {"VERTEXES", 6, {-64, -32, 128, -32, 0, 300}},
    {"BEHAVIOR", 0, {0}},
    {"MAP03", 0, {0}},
    {"THINGS", 5, {5, 5}},
    {"LINEDEFS", 70, {0,  4, 1, 0,  0, 0, -1, 4, 5, 1, 0,  0, 0, -1, 1, 0, 1, 0,  0, 0, -1, 5, 6, 1,
                      0,  0, 1, -1, 2, 1, 1,  0, 0, 1, -1, 6, 7, 1,  0, 0, 2, -1, 3, 2, 1,  0, 0, 2,
                      -1, 3, 7, 1,  0, 0, -1, 2, 5, 1, 4,  0, 0, 0,  1, 6, 2, 4,  0, 0, 1,  2}},
    {"SIDEDEFS", 45, {[29] = 1, [44] = 2}},
    {"VERTEXES", 16, {0, 0, 64, 0, 128, 0, 192, 0, 0, 64, 64, 64, 128, 64, 192, 64}},
    {"SECTORS", 39, {-8, 128, [13] = 48, 96, [26] = 48, 48}},
};

enum { LUMPS = sizeof lumps / sizeof *lumps, HEADER = 12 };

static void put(sample_wad *wad, size_t value, int bytes) {
    for (int i = 0; i < bytes; i++) {
        wad->bytes[wad->size++] = (unsigned char)(value >> 8 * i);
    }
}

sample_wad sample_wad_make(void) {
    sample_wad wad = {.bytes = "PWAD", .size = 4, .directory = HEADER};
    for (size_t i = 0; i < LUMPS; i++) {
        wad.directory += 2 * lumps[i].count;
    }
    put(&wad, LUMPS, 4);
    put(&wad, wad.directory, 4);
    for (size_t i = 0; i < LUMPS; i++) {
        for (size_t word = 0; word < lumps[i].count; word++) {
            put(&wad, (size_t)lumps[i].words[word], 2);
        }
    }
    for (size_t i = 0, offset = HEADER; i < LUMPS; offset += 2 * lumps[i++].count) {
        put(&wad, offset, 4);
        put(&wad, 2 * lumps[i].count, 4);
        memcpy(wad.bytes + wad.size, lumps[i].name, 8);
        wad.size += 8;
    }
    return wad;
}
