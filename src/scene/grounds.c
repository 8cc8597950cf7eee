#include "scene/grounds.h"

#include "engine/solid/cover.h"

static bool has_prism(const sc_set *set, uint32_t number, sc_prism prism) {
    return sc_compare_prisms(sc_set_prism(set, number), prism) == 0;
}

/* Whether what is free in plan is free at every height, and a prism says all about a solid's caps.
 */
static bool is_upright(const sc_store *store) {
    const sc_set *set = &store->scene.still;
    const sc_outlines *outlines = store->still_outlines;
    bool upright = !(set->heights && set->one_sided);
    for (uint32_t i = 0; set->prisms && i < outlines->count; i++) {
        const sc_solid_outline *outline = &outlines->all[i];
        const uint32_t model = outline->room ? store->scene.solids->rooms->first : outline->parent;
        upright &= model >= SC_LOOSE_PARENT || has_prism(set, model, outline->prism);
        for (uint32_t number = outline->first; sc_is_ring(outline) && number < outline->end;
             number++) {
            upright &= has_prism(set, number, outline->prism);
        }
    }
    return upright;
}

static bool add_solid(void *user, const sc_holder *holder) {
    sc_ground *ground = user;
    ground->face = ground->layers ? SEGCAST_NONE : holder->segment.number;
    ground->layers |= holder->layers;
    return true;
}

typedef struct painter {
    sc_world world;
    sc_solid_raster raster;
    uint32_t used; /* grounds */
} painter;

/* The last of the room is for grounds that name no face, of which there are few. */
static uint8_t name_of(painter *paint, sc_ground ground) {
    const sc_set *set = &paint->world.scene->still;
    sc_ground *grounds = paint->raster.grounds;
    const bool named = ground.face != SEGCAST_NONE;
    for (uint32_t i = SC_MIXED + 1; i < paint->used; i++) {
        if (grounds[i].layers == ground.layers &&
            (grounds[i].face == SEGCAST_NONE
                 ? !named || paint->used >= SC_UNFILLED - SC_LAYER_COUNT
                 : named && has_prism(set, grounds[i].face, sc_set_prism(set, ground.face)))) {
            return (uint8_t)i;
        }
    }
    if (paint->used == SC_UNFILLED) {
        return SC_MIXED;
    }
    grounds[paint->used] = (sc_ground){
        ground.layers, paint->used < SC_UNFILLED - SC_LAYER_COUNT ? ground.face : SEGCAST_NONE};
    return (uint8_t)paint->used++;
}

static uint8_t ask(painter *paint, uint32_t column, uint32_t row) {
    const sc_solid_raster *raster = &paint->raster;
    const sc_site site = sc_site_at((float)(raster->low_x + (column + 0.5) / raster->scale),
                                    (float)(raster->low_y + (row + 0.5) / raster->scale),
                                    SEGCAST_ALL_LAYERS, SEGCAST_NONE, SEGCAST_NONE);
    sc_ground ground = {0, SEGCAST_NONE};
    sc_visit_each_solid(&paint->world, &site, site.path, SC_LEFT, add_solid, &ground);
    return name_of(paint, ground);
}

/* A run of unfilled cells takes its ground from any cell below it that has one. */
static void fill_row(painter *paint, uint32_t row) {
    const uint32_t width = paint->raster.width;
    uint8_t *cells = paint->raster.cells + (size_t)row * width;
    for (uint32_t first = 0, end; first < width; first = end + 1) {
        const uint8_t *mixed = cells[first] == SC_MIXED
                                   ? cells + first
                                   : memchr(cells + first, SC_MIXED, width - first);
        end = mixed ? (uint32_t)(mixed - cells) : width;
        uint8_t name = SC_MIXED;
        for (uint32_t column = first; row > 0 && name == SC_MIXED && column < end; column++) {
            name = (cells - width)[column];
        }
        if (first < end) {
            memset(cells + first, name != SC_MIXED ? name : ask(paint, first, row), end - first);
        }
    }
}

bool sc_fill_grounds(sc_store *store) {
    segcast_scene *scene = &store->scene;
    if (!scene->solids || scene->solids->open || !is_upright(store)) {
        return true;
    }
    painter paint = {.world = {.scene = scene, .count = scene->still.count}, .used = SC_MIXED + 1};
    if (!sc_raster_outline(&paint.raster, &scene->still, &scene->memory)) {
        return false;
    }
    for (uint32_t row = 0; row < paint.raster.height; row++) {
        fill_row(&paint, row);
    }
    scene->solids->raster = paint.raster;
    return true;
}
