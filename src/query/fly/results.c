#include "query/fly/results.h"

#include "query/fly/batch.h"

static void add_field(sc_fields *fields, sc_output to, size_t offset, size_t size) {
    if (to.base) {
        fields->each[fields->count++] = (struct sc_field){to, (uint32_t)offset, (uint32_t)size};
    }
}

#define FIELD(type, member, owner, name)                                                           \
    add_field(fields, SC_OUTPUT(owner, name), offsetof(type, member), sizeof *(owner)->name)

void sc_list_bullet_fields(sc_fields *fields, const segcast_flight *flight) {
    fields->count = 0;
    FIELD(sc_bullet, leg.path.ax, flight, x);
    FIELD(sc_bullet, leg.path.ay, flight, y);
    FIELD(sc_bullet, leg.rise.az, flight, z);
    FIELD(sc_bullet, dx, flight, dx);
    FIELD(sc_bullet, dy, flight, dy);
    FIELD(sc_bullet, dz, flight, dz);
    FIELD(sc_bullet, bounces_left, flight, bounces_left);
    FIELD(sc_bullet, bounces, flight, bounces);
    FIELD(sc_bullet, flags, flight, flags);
    FIELD(sc_bullet, pierces_left, flight, pierces_left);
    FIELD(sc_bullet, next_ignore2, flight, ignore2);
}

void sc_list_impact_fields(sc_fields *fields, const segcast_impacts *impacts) {
    const segcast_hits *hits = &impacts->hits;
    fields->count = 0;
    FIELD(sc_impact, index, impacts, bullet);
    FIELD(sc_impact, dx, impacts, dx);
    FIELD(sc_impact, dy, impacts, dy);
    FIELD(sc_impact, dz, impacts, dz);
    FIELD(sc_impact, t, hits, t);
    FIELD(sc_impact, segment, hits, segment);
    FIELD(sc_impact, id, hits, id);
    FIELD(sc_impact, surface.x, hits, x);
    FIELD(sc_impact, surface.y, hits, y);
    FIELD(sc_impact, surface.nx, hits, nx);
    FIELD(sc_impact, surface.ny, hits, ny);
    FIELD(sc_impact, elevation.z, hits, z);
    FIELD(sc_impact, elevation.nz, hits, nz);
    FIELD(sc_impact, safe_x, hits, safe_x);
    FIELD(sc_impact, safe_y, hits, safe_y);
    FIELD(sc_impact, safe_z, hits, safe_z);
    FIELD(sc_impact, entering, hits, entering);
}

static void scatter(struct sc_field field, size_t first, const uint32_t *places, sc_column from,
                    size_t count) {
    for (size_t i = 0; field.size == 1 && i < count; i++) {
        sc_put_u8(field.to, first + places[i], from.base[i * from.step]);
    }
    for (size_t i = 0; field.size > 1 && i < count; i++) {
        sc_put_u32(field.to, first + places[i], sc_get_u32(from, i));
    }
}

static sc_column column_of(sc_structs rows, const struct sc_field *field) {
    return (sc_column){(const unsigned char *)rows.structs + field->offset, rows.pitch};
}

void sc_write_rows(const sc_fields *fields, sc_structs rows, size_t first) {
    for (size_t i = 0; i < fields->count; i++) {
        scatter(fields->each[i], first, rows.places, column_of(rows, &fields->each[i]), rows.count);
    }
}

uint32_t *sc_save_rows(const sc_fields *fields, sc_structs rows, uint32_t *journal) {
    *journal++ = (uint32_t)rows.count;
    memcpy(journal, rows.places, rows.count * sizeof *journal);
    for (size_t i = 0; i < fields->count; i++) {
        journal += rows.count;
        sc_read_words(column_of(rows, &fields->each[i]), 0, rows.count, journal);
    }
    return journal + rows.count;
}

const uint32_t *sc_replay_rows(const sc_fields *fields, const uint32_t *journal, size_t *first) {
    const size_t count = *journal++;
    const uint32_t *places = journal;
    for (size_t i = 0; i < fields->count; i++) {
        journal += count;
        scatter(fields->each[i], *first, places, sc_column_make(journal, 0, sizeof *journal),
                count);
    }
    *first += count;
    return journal + count;
}
