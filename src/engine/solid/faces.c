#include "engine/solid/faces.h"

#include "engine/gather.h"
#include "exact/area.h"

bool sc_next_run(const sc_world *world, sc_call call, uint32_t *number, sc_solid_outline *run) {
    uint32_t next = *number;
    while (next < call.end && !sc_bounds_solid(sc_bare_face_of(world, next))) {
        next++;
    }
    if (next >= call.end) {
        return false;
    }
    const sc_segment first = sc_world_segment(world, next);
    *run = (sc_solid_outline){.place.box = sc_line_box(first.line),
                              .kind = SC_OPEN_LOOSE,
                              .first = next,
                              .layers = first.layers,
                              .call = call.first,
                              .parent = SEGCAST_NONE,
                              .has_holes = true,
                              .prism = first.prism};
    const float x = first.line.ax, y = first.line.ay;
    bool closed = false, has_area = false;
    sc_line last = first.line;
    for (next++; next < call.end && !closed; next++) {
        const sc_bare_face face = sc_bare_face_of(world, next);
        if (face.line.ax != last.bx || face.line.ay != last.by ||
            ((face.flags ^ first.flags) & SC_FACE)) {
            break;
        }
        last = face.line;
        const double area = sc_triangle_area(x, y, last);
        has_area |= area != 0;
        closed = last.bx == x && last.by == y;
        run->area += area;
        run->place.box = sc_box_union(run->place.box, sc_line_box(last));
        run->layers |= sc_world_segment(world, next).layers;
    }
    if (closed && has_area) {
        const bool solid = first.flags & SC_SOLID_BEHIND ? run->area >= 0 : run->area <= 0;
        run->kind = solid ? SC_SOLID_RING : SC_HOLLOW_RING;
        run->area = fabs(run->area);
    }
    run->count = next - run->first;
    run->end = *number = next;
    return true;
}

void sc_add_loose_face(sc_solid_outline *outline, sc_call call, const sc_segment *face) {
    if (outline->count == 0) {
        *outline = (sc_solid_outline){.place.box = sc_empty_box(),
                                      .kind = SC_OPEN_LOOSE,
                                      .first = face->number,
                                      .call = call.first,
                                      .parent = SEGCAST_NONE,
                                      .has_holes = true,
                                      .prism = face->prism};
    }
    outline->place.box = sc_box_union(outline->place.box, sc_line_box(face->line));
    outline->end = face->number + 1;
    outline->layers |= face->layers;
    outline->count++;
}

bool sc_next_loose_outline(const sc_world *world, sc_call call, const sc_prism *after,
                           sc_solid_outline *outline) {
    outline->count = 0;
    sc_solid_outline run;
    for (uint32_t next = call.first; sc_next_run(world, call, &next, &run);) {
        for (uint32_t number = run.first; !sc_is_ring(&run) && number < run.end; number++) {
            const sc_segment face = sc_world_segment(world, number);
            if (sc_is_point(face.line) || (after && sc_compare_prisms(face.prism, *after) <= 0)) {
                continue;
            }
            const int order = outline->count ? sc_compare_prisms(face.prism, outline->prism) : 0;
            outline->count = order < 0 ? 0 : outline->count;
            if (order <= 0) {
                sc_add_loose_face(outline, call, &face);
            }
        }
    }
    return outline->count > 0;
}

/* For loose faces that have no list. Runs are found from the call's start, as they were at first.
 */
static uint32_t next_unlisted(const sc_world *world, const sc_solid_outline *outline,
                              sc_face_cursor *cursor) {
    const sc_flat *flat =
        &world->flat[world->flat_count == 2 && outline->first >= world->flat[1].first];
    const sc_call call = sc_flat_call(flat);
    for (uint32_t number = call.first + cursor->done; number < outline->end;) {
        if (number >= cursor->run_end) {
            sc_solid_outline run;
            if (!sc_next_run(world, call, &number, &run)) {
                break;
            }
            cursor->run_end = run.end;
            number = sc_is_ring(&run) ? run.end : run.first;
            continue;
        }
        const sc_segment face = sc_world_segment(world, number++);
        if (!sc_is_point(face.line) && sc_compare_prisms(face.prism, outline->prism) == 0) {
            cursor->done = number - call.first;
            return face.number;
        }
    }
    return SEGCAST_NONE;
}

uint32_t sc_next_face(const sc_world *world, const sc_solid_outline *outline,
                      sc_face_cursor *cursor) {
    if (!sc_is_ring(outline) && !outline->members) {
        return next_unlisted(world, outline, cursor);
    }
    if (cursor->done == outline->count) {
        return SEGCAST_NONE;
    }
    return outline->members ? outline->members[cursor->done++] : outline->first + cursor->done++;
}

/* Half are spread evenly, and half are the first to bring a layer. */
sc_samples sc_sample_faces(const sc_world *world, const sc_solid_outline *outline) {
    const uint32_t stride = outline->count / (SC_MOST_SAMPLES / 2) + 1;
    sc_samples samples = {0};
    sc_face_cursor cursor = {0};
    uint32_t seen = 0, bringers = 0;
    for (uint32_t i = 0, number; (number = sc_next_face(world, outline, &cursor)) != SEGCAST_NONE;
         i++) {
        const uint32_t layers = sc_world_segment(world, number).layers;
        if (i % stride == 0 || ((layers & ~seen) && bringers++ < SC_MOST_SAMPLES / 2)) {
            samples.number[samples.count++] = number;
            seen |= layers;
        }
    }
    return samples;
}

typedef struct face_gatherer {
    sc_box box;
    uint32_t mask;
    sc_segment_visitor visit;
    void *user;
} face_gatherer;

static bool is_wanted(const face_gatherer *gatherer, sc_line line, uint32_t flags) {
    return (flags & SC_FACE) && sc_boxes_meet(sc_line_box(line), gatherer->box) &&
           !sc_is_point(line);
}

static bool offer_face(const face_gatherer *gatherer, sc_segment face) {
    return !(face.layers & gatherer->mask) || gatherer->visit(gatherer->user, &face);
}

static bool gather_grid_faces(void *user, const sc_set *set, const sc_grid *grid) {
    const face_gatherer *gatherer = user;
    sc_leaves leaves = sc_leaves_in(sc_grid_cells(grid, gatherer->box));
    uint32_t last = UINT32_MAX;
    for (uint32_t block; set->faces && sc_next_leaf(grid, &leaves, &block);) {
        do {
            for (size_t lane = 0; lane < SC_BLOCK; lane++) {
                const uint32_t member = grid->members[(size_t)block * SC_BLOCK + lane];
                if (member != last && is_wanted(gatherer, set->lines[member], set->flags[member]) &&
                    !offer_face(gatherer, sc_set_segment(set, member))) {
                    return false;
                }
                last = member;
            }
        } while (grid->rects[block++].high & SC_CHAINED);
    }
    return true;
}

bool sc_gather_faces(const sc_world *world, sc_box box, uint32_t mask, sc_segment_visitor visit,
                     void *user) {
    face_gatherer gatherer = {box, mask, visit, user};
    for (uint32_t i = 0; i < world->flat_count; i++) {
        const sc_call call = sc_flat_call(&world->flat[i]);
        for (uint32_t number = call.first; number < call.end; number++) {
            const sc_bare_face face = sc_bare_face_of(world, number);
            if (is_wanted(&gatherer, face.line, face.flags) &&
                !offer_face(&gatherer, sc_world_segment(world, number))) {
                return false;
            }
        }
    }
    return sc_gather_grids(world, &(sc_region){box, SC_IN_ALL, mask}, gather_grid_faces, &gatherer);
}
