/* The mesh's invariants, after a build and after each edit, some of which run out of memory. */
#include "fuzz.h"
#include "support/mesh_bed.h"

#include <segcast/segcast.h>

enum { CHUNKS = 4, ROOM = 32, MOST_EDITS = 12 };

typedef struct reader {
    const uint8_t *data;
    size_t left;
    float unit, shift;
} reader;

static uint32_t next_byte(reader *in) {
    if (in->left == 0) {
        return 0;
    }
    in->left--;
    return *in->data++;
}

static float clamped(float value) {
    return sc_maxf(sc_minf(value, 0x1p40F), -0x1p40F);
}

/* Mostly on a small lattice, where coincidences are common; else just off it, or of any size. */
static float next_coordinate(reader *in) {
    uint32_t byte = next_byte(in);
    float whole = (float)(byte & 15) - 8, value = whole * in->unit + in->shift;
    switch (byte >> 4) {
    case 12:
        return clamped(nextafterf(value, INFINITY));
    case 13:
        return clamped(-value);
    case 14:
        return clamped(value + (float)next_byte(in) / 256 * in->unit);
    case 15:
        return clamped(ldexpf(whole, (int)next_byte(in) % 190 - 149));
    default:
        return clamped(value);
    }
}

static size_t next_segments(reader *in, mesh_segment *segments) {
    size_t count = 0;
    for (size_t wanted = next_byte(in) % ROOM; count < wanted && in->left > 0; count++) {
        uint32_t kind = next_byte(in) % 16;
        sc_line line;
        line.ax = next_coordinate(in);
        line.ay = next_coordinate(in);
        line.bx = kind == 1 ? line.ax : next_coordinate(in);
        line.by = kind == 1 || kind == 2 ? line.ay : next_coordinate(in);
        segments[count] = (mesh_segment){line, kind == 3 ? fabsf(next_coordinate(in)) / 8 : 0};
    }
    return count;
}

static void check(const mesh_bed *bed, reader *in) {
    const char *fault = mesh_fault(bed->mesh, bed->present, true);
    require(!fault, fault, __FILE__, __LINE__);
    float x = next_coordinate(in);
    fault = location_fault(bed->mesh, bed->present, x, next_coordinate(in));
    require(!fault, fault, __FILE__, __LINE__);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const float units[] = {1, 1, 0.1F, 0x1p-149F, 0x1p-100F, 0x1p-20F, 0x1p20F, 0x1p37F};
    reader in = {data, size, 1, 0};
    uint32_t scale = next_byte(&in);
    in.unit = units[scale % 8];
    in.shift = scale / 8 % 4 == 3 ? in.unit * 0x1p22F : 0;

    mesh_segment segments[ROOM];
    mesh_bed bed;
    bed_open(&bed, segments, next_segments(&in, segments), CHUNKS, ROOM);
    REQUIRE(bed_build(&bed, SIZE_MAX));
    check(&bed, &in);
    for (size_t edit = 0; edit < MOST_EDITS && in.left > 0; edit++) {
        uint32_t choice = next_byte(&in);
        uint64_t before = bed_digest(&bed);
        bed.refuse_in = choice < 128 ? 0 : choice / CHUNKS % 32;
        bool may_fail = bed.refuse_in > 0;
        if (!bed_replace(&bed, choice % CHUNKS, segments, next_segments(&in, segments))) {
            REQUIRE(may_fail && bed_digest(&bed) == before);
        }
        check(&bed, &in);
    }
    REQUIRE(bed_close(&bed));
    return 0;
}
