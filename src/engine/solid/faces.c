#include "engine/solid/faces.h"

#include "engine/gather.h"
#include "exact/area.h"

static bool has_area(const sc_world *world, sc_line first, sc_face_run run) {
    for (uint32_t number = run.first + 1; number < run.end; number++) {
        const sc_line line = sc_line_of_face(world, number);
        if (sc_side(first, line.bx, line.by) != 0) {
            return true;
        }
    }
    return false;
}

static bool follows(sc_line line, sc_line last) {
    return line.ax == last.bx && line.ay == last.by;
}

/* Faces that are given from opposite ends are of one outline only if they are alike. */
static SC_NOINLINE bool are_alike(const sc_world *world, uint32_t first, uint32_t second) {
    const sc_segment a = sc_world_segment(world, first), b = sc_world_segment(world, second);
    return (b.flags & SC_FACE) && !((a.flags | b.flags) & SC_SEAM) && a.layers == b.layers &&
           sc_compare_prisms(a.prism, b.prism) == 0;
}

bool sc_next_run(const sc_world *world, sc_call call, sc_face_run *run) {
    sc_bare_face first;
    uint32_t next = run->end;
    do {
        if (next >= call.end) {
            return false;
        }
        first = sc_bare_face_of(world, next++);
    } while (!sc_bounds_solid(first));
    run->first = next - 1;
    bool closed = false, backward = false;
    sc_line start = sc_face_line(first.line, first.flags), last = start;
    for (; next < call.end && !closed; next++) {
        const sc_bare_face face = sc_bare_face_of(world, next);
        const sc_line given = sc_face_line(face.line, face.flags);
        if (next == run->first + 1 && !follows(given, last)) {
            backward = true;
            start = last = sc_reversed(start);
        }
        const sc_line line = backward ? sc_reversed(given) : given;
        if (!follows(line, last) ||
            (((face.flags ^ first.flags) & SC_FACE) && !are_alike(world, run->first, next))) {
            break;
        }
        last = line;
        closed = follows(start, last);
    }
    /* Faces that only lead into a ring stop short of it. */
    for (uint32_t number = run->first + 1; !closed && number + 2 < next; number++) {
        const sc_line line = sc_line_of_face(world, number);
        next = follows(backward ? sc_reversed(line) : line, last) ? number : next;
    }
    run->end = next;
    run->ring = closed && has_area(world, first.line, *run);
    return true;
}

sc_solid_outline sc_ring_of(const sc_world *world, sc_call call, sc_face_run run) {
    const sc_segment first = sc_world_segment(world, run.first);
    sc_box box = sc_line_box(first.line);
    uint32_t layers = first.layers;
    double area = 0;
    for (uint32_t number = run.first + 1; number < run.end; number++) {
        const sc_line line = sc_line_of_face(world, number);
        area += sc_triangle_area(first.line.ax, first.line.ay, line);
        box = sc_box_union(box, sc_line_box(line));
        layers |= layers != SEGCAST_ALL_LAYERS ? sc_world_segment(world, number).layers : 0;
    }
    return (sc_solid_outline){.place.box = box,
                              .kind = area >= 0 ? SC_SOLID_RING : SC_HOLLOW_RING,
                              .first = run.first,
                              .end = run.end,
                              .count = run.end - run.first,
                              .layers = layers,
                              .call = call.first,
                              .parent = SEGCAST_NONE,
                              .has_holes = true,
                              .prism = first.prism,
                              .area = fabs(area)};
}

void sc_add_loose_face(sc_solid_outline *outline, sc_call call, const sc_segment *face) {
    if (outline->count == 0) {
        *outline = (sc_solid_outline){.place.box = sc_empty_box(),
                                      .kind = SC_OPEN_LOOSE,
                                      .first = face->number,
                                      .low_id = SEGCAST_NONE,
                                      .call = call.first,
                                      .parent = SEGCAST_NONE,
                                      .has_holes = true,
                                      .prism = face->prism};
    }
    outline->place.box = sc_box_union(outline->place.box, sc_line_box(face->line));
    outline->end = face->number + 1;
    outline->layers |= face->layers;
    if (face->id != SEGCAST_NONE) {
        outline->low_id = face->id < outline->low_id ? face->id : outline->low_id;
        outline->high_id = face->id > outline->high_id ? face->id : outline->high_id;
    }
    outline->count++;
}

void sc_next_loose_outline(const sc_world *world, const sc_flat *flat, const sc_prism *after,
                           sc_solid_outline *outline) {
    const sc_call call = sc_flat_call(flat);
    sc_survey *survey = !after ? flat->surveys
                        : outline->survey && outline->survey + 1 < flat->surveys + SC_FLAT_SURVEYS
                            ? outline->survey + 1
                            : NULL;
    outline->count = 0;
    if (after && !sc_gives_prisms(flat->segments)) {
        return;
    }
    for (sc_face_run run = {.end = call.first}; sc_next_run(world, call, &run);) {
        for (uint32_t number = run.first; !run.ring && number < run.end; number++) {
            const sc_segment face = sc_read_segment(flat->segments, number - call.first, number);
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
    outline->survey = survey;
}

/* For flat loose faces with other segments among them. Runs are found from the call's start, as
 * they were at first. */
uint32_t sc_next_unlisted(const sc_world *world, const sc_solid_outline *outline,
                          sc_face_cursor *cursor) {
    const sc_call call = {outline->call, sc_flat_call(sc_flat_with(world, outline->first)).end};
    cursor->run.end = cursor->done == 0 ? call.first : cursor->run.end;
    for (uint32_t number = call.first + cursor->done; number < outline->end;) {
        if (number >= cursor->run.end) {
            if (!sc_next_run(world, call, &cursor->run)) {
                break;
            }
            number = cursor->run.ring ? cursor->run.end : cursor->run.first;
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
    return sc_gather_grids(world, &(sc_region){box, SC_IN_ALL | SC_EVEN_IF_OFF, mask},
                           gather_grid_faces, &gatherer);
}
