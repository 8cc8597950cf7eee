/* The library's words: its version and its messages. */
#include <segcast/segcast.h>

#define QUOTE(text) #text
#define DOTTED(major, minor, patch) QUOTE(major) "." QUOTE(minor) "." QUOTE(patch)

uint32_t segcast_version(void) {
    return SEGCAST_VERSION_MAJOR * 10000 + SEGCAST_VERSION_MINOR * 100 + SEGCAST_VERSION_PATCH;
}

const char *segcast_version_string(void) {
    return DOTTED(SEGCAST_VERSION_MAJOR, SEGCAST_VERSION_MINOR, SEGCAST_VERSION_PATCH);
}

const char *segcast_status_message(segcast_status status) {
    switch (status) {
    case SEGCAST_OK:
        return "success";
    case SEGCAST_BAD_RAY:
        return "a ray or bullet has a position or height that is NaN, infinite or beyond 2^40, or "
               "a negative radius, or a "
               "loss outside 0 to 1; the others were answered";
    case SEGCAST_BAD_AGENT:
        return "an observer has a bad position, height, range, facing, field of view or radius; "
               "the others "
               "were answered";
    case SEGCAST_BAD_TARGET:
        return "a target has a bad position, height, range, facing, field of view or radius; the "
               "others "
               "were answered";
    case SEGCAST_BAD_PROBE:
        return "a probe is NaN, infinite or beyond 2^40, or has a negative or NaN radius; the "
               "others were answered";
    case SEGCAST_NO_ROOM:
        return "the list does not fit its buffer; the count says how much room it needs";
    case SEGCAST_NO_MEMORY:
        return "out of memory";
    case SEGCAST_BAD_SEGMENT:
        return "a segment is NaN, infinite or beyond 2^40, or has a negative radius";
    case SEGCAST_BAD_POINT:
        return "a point is NaN, infinite or beyond 2^40";
    case SEGCAST_BAD_INDEX:
        return "there is no such segment or agent";
    case SEGCAST_NULL_ARGUMENT:
        return "a required argument is NULL";
    case SEGCAST_MISSING_COLUMN:
        return "a required column is NULL";
    case SEGCAST_AMBIGUOUS_RAYS:
        return "rays have both deltas and ends; give one or the other";
    case SEGCAST_BAD_STRIDE:
        return "an output's stride is constant, or smaller than its element";
    case SEGCAST_BAD_OPTION:
        return "an option is out of range or incomplete, or this call does not allow it";
    case SEGCAST_COUNT_MISMATCH:
        return "counts that must agree do not";
    case SEGCAST_TOO_MANY:
        return "too many elements: the limits are 100,000,000 segments and batches of "
               "2,000,000,000";
    case SEGCAST_UNKNOWN_BACKEND:
        return "the option or SEGCAST_BACKEND names no back end: they are scalar, portable, sse2, "
               "avx2, avx512, neon and wasm";
    case SEGCAST_UNSUPPORTED_BACKEND:
        return "the back end that the option or SEGCAST_BACKEND names cannot run on this CPU and "
               "OS, or is not in this build";
    case SEGCAST_SMALL_WORKSPACE:
        return "the workspace is smaller than segcast_workspace_size(1)";
    case SEGCAST_BAD_CHUNK:
        return "there is no such chunk: it was removed, or never added to this scene";
    case SEGCAST_NO_FACES:
        return "the scene's walls do not say which side is solid: give them the column `solid`";
    case SEGCAST_BAD_HEIGHT:
        return "a height is NaN or beyond 2^40, a top is below its bottom, or `z` is given at only "
               "one end";
    case SEGCAST_BAD_DENSITY:
        return "a density is negative, NaN or beyond 2^40";
    case SEGCAST_BAD_SOLID:
        return "`solid` must be 1, -1 or 0, or for a seam 2 or -2; and a path with it must be "
               "closed";
    default:
        return "unknown status";
    }
}
