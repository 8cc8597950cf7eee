#include "index/set.h"

#include "base/check.h"

/* Fills an array of words, if the set has it. */
static SC_NOINLINE void fill_words(void *words, size_t count, sc_column column, size_t from,
                                   uint32_t otherwise) {
    if (words) {
        sc_read_words_or(column, from, count, otherwise, words);
    }
}

static SC_NOINLINE bool any_but_zero(const float *values, size_t count) {
    uint32_t bits = 0;
    for (size_t i = 0; values && i < count; i++) {
        bits |= values[i] != 0;
    }
    return bits != 0;
}

static bool fill_motion(const sc_set *set, const segcast_segments *segments, size_t from) {
    if (!segments->move_x && !segments->move_y) {
        return false;
    }
    fill_words(set->move_x, set->count, SC_COLUMN(segments, move_x), from, 0);
    fill_words(set->move_y, set->count, SC_COLUMN(segments, move_y), from, 0);
    return any_but_zero(set->move_x, set->count) || any_but_zero(set->move_y, set->count);
}

/* Returns the union of the flags. */
static uint32_t fill_flags(const sc_set *set, const segcast_segments *segments, size_t from) {
    uint32_t flags = 0;
    memset(set->flags, 0, set->count + SC_FLAG_PAD);
    for (uint32_t i = 0; (segments->one_sided || segments->solid) && i < set->count; i++) {
        set->flags[i] = (uint8_t)sc_read_flags(segments, from + i);
        flags |= set->flags[i];
    }
    return flags;
}

void sc_set_id_range(const sc_set *set, sc_range places, uint32_t *low_id, uint32_t *high_id) {
    uint32_t low = SEGCAST_NONE, above = 0; /* SEGCAST_NONE + 1 wraps round to 0. */
    for (size_t i = places.first; set->id && i < (size_t)places.first + places.count; i++) {
        low = set->id[i] < low ? set->id[i] : low;
        above = set->id[i] + 1 > above ? set->id[i] + 1 : above;
    }
    *low_id = low;
    *high_id = above - (above > 0);
}

void sc_set_fill(sc_set *set, const segcast_segments *segments, size_t from) {
    const segcast_segments source = *segments; /* A copy, which the stores below cannot alias. */
    const sc_set to = *set;
    for (uint32_t i = 0; i < to.count; i++) {
        to.lines[i] = sc_read_line(&source, from + i);
    }
    fill_words(to.id, to.count, SC_COLUMN(segments, id), from, SEGCAST_NONE);
    fill_words(to.radius, to.count, SC_COLUMN(segments, radius), from, 0);
    fill_words(to.layers, to.count, SC_COLUMN(segments, layers), from, SEGCAST_ALL_LAYERS);
    uint32_t hidden = 0, heights = 0;
    for (uint32_t i = 0; i < to.count; i++) {
        hidden |= to.layers[i] == 0;
    }
    for (uint32_t i = 0; set->prisms && i < set->count; i++) {
        set->prisms[i] = sc_read_prism(segments, from + i, SC_DEFAULT_PRISM);
        heights |= sc_has_height(set->prisms[i]);
    }
    const uint32_t flags = to.count > 0 ? fill_flags(set, segments, from) : 0;
    sc_set_id_range(&to, (sc_range){0, to.count}, &set->low_id, &set->high_id);
    set->moves = fill_motion(set, segments, from);
    set->round = set->moves || any_but_zero(to.radius, to.count);
    set->switched = hidden;
    set->hidden = hidden || (flags & SC_SEAM);
    set->one_sided = (flags & SC_ONE_SIDED) != 0;
    set->faces = (flags & SC_FACE) != 0;
    set->heights = heights;
}

static bool move_prisms(sc_set *set, size_t capacity, sc_memory *memory) {
    sc_prism *prisms = sc_allocate(memory, ((uint64_t)capacity + 1) * sizeof *prisms);
    if (!prisms) {
        return false;
    }
    for (size_t i = 0; i < capacity; i++) {
        prisms[i] = i < set->count ? sc_set_prism(set, i) : SC_DEFAULT_PRISM;
    }
    sc_release(memory, set->prisms);
    set->prisms = prisms;
    return true;
}

bool sc_set_admit_prisms(sc_set *set, size_t capacity, const segcast_segments *segments,
                         sc_memory *memory) {
    return set->prisms || !sc_gives_prisms(segments) || move_prisms(set, capacity, memory);
}

bool sc_set_resize_prisms(sc_set *set, size_t capacity, sc_memory *memory) {
    return !set->prisms || move_prisms(set, capacity, memory);
}

/* A loop with no way out, which compilers turn into vector code. */
static bool packed_coordinates_valid(const unsigned char *values, size_t count) {
    uint32_t excess = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, values + i * sizeof bits, sizeof bits);
        excess |= sc_float_bits(SEGCAST_MAX_COORDINATE) - (bits & 0x7FFFFFFFU);
    }
    return excess >> 31 == 0;
}

/* The index of a column's first bad coordinate, or `count`. */
static SC_NOINLINE size_t first_bad_coordinate(sc_column column, size_t count) {
    if (!column.base ||
        (column.step == sizeof(float) && packed_coordinates_valid(column.base, count))) {
        return count;
    }
    size_t index = 0;
    while (index < count && sc_valid_coordinate(sc_get_float(column, index))) {
        index++;
    }
    return index;
}

segcast_status sc_check_segments_struct(const segcast_segments *segments, size_t most) {
    if (!segments) {
        return SEGCAST_NULL_ARGUMENT;
    }
    return segments->count > most ? SEGCAST_TOO_MANY : SEGCAST_OK;
}

static segcast_status check_body(const segcast_segments *segments, size_t index) {
    const int solid = sc_get_sign(SC_COLUMN(segments, solid), index);
    return solid < SEGCAST_SEAM_IN_FRONT || solid > SEGCAST_SEAM_BEHIND
               ? SEGCAST_BAD_SOLID
               : sc_check_prism(sc_read_prism(segments, index, SC_DEFAULT_PRISM));
}

segcast_status sc_check_segment_values(const segcast_segments *segments, size_t first,
                                       size_t *bad_index) {
    size_t good = first_bad_coordinate(SC_COLUMN(segments, ax), segments->count);
    good = first_bad_coordinate(SC_COLUMN(segments, ay), good);
    good = first_bad_coordinate(SC_COLUMN(segments, bx), good);
    good = first_bad_coordinate(SC_COLUMN(segments, by), good);
    good = first_bad_coordinate(SC_COLUMN(segments, move_x), good);
    good = first_bad_coordinate(SC_COLUMN(segments, move_y), good);
    for (size_t i = 0; segments->radius && i < good; i++) {
        if (!sc_valid_radius(sc_get_float(SC_COLUMN(segments, radius), i))) {
            good = i;
        }
    }
    for (size_t i = 0; (segments->solid || sc_gives_prisms(segments)) && i < good; i++) {
        const segcast_status status = check_body(segments, i);
        if (status != SEGCAST_OK) {
            sc_report_index(bad_index, first + i);
            return status;
        }
    }
    if (good == segments->count) {
        return SEGCAST_OK;
    }
    sc_report_index(bad_index, first + good);
    return SEGCAST_BAD_SEGMENT;
}

segcast_status sc_check_segments(const segcast_segments *segments, size_t first,
                                 size_t *bad_index) {
    SC_TRY(sc_check_segments_struct(segments, SEGCAST_MAX_SEGMENTS));
    if (!sc_has_coordinates(segments)) {
        return SEGCAST_MISSING_COLUMN;
    }
    return sc_check_segment_values(segments, first, bad_index);
}
