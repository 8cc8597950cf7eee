#include "peers/grid.h"

#include "harness/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *create(const peer_world *world, size_t form, char *name, size_t name_size) {
    (void)form;
    const segcast_tiles *tiles = &world->tiles;
    if (tiles->solid == NULL) {
        return NULL;
    }
    snprintf(name, name_size, "a byte for each tile");
    const size_t margin = GRID_MARGIN;
    size_t pitch = tiles->width + 2 * margin, size = pitch * (tiles->height + 2 * margin);
    grid_index *map = allocate(1, sizeof *map + size);
    uint8_t *solid = (uint8_t *)memset(map->padded, 1, size) + margin * pitch + margin;
    for (size_t row = 0; row < tiles->height; row++) {
        memcpy(solid + row * pitch, tiles->solid + row * tiles->width, tiles->width);
    }
    map->width = (ptrdiff_t)tiles->width;
    map->height = (ptrdiff_t)tiles->height;
    map->pitch = (ptrdiff_t)pitch;
    map->solid = solid;
    return map;
}

static const peer_mode modes[] = {{"walk with branches", 1, grid_walk_with_branches},
                                  {"walk with selects", 1, grid_walk_with_selects},
                                  {NULL, 0, NULL}};

static const peer_near_mode near_modes[] = {
    {"scan of a square", GRID_MARGIN, false, grid_scan_square},
    {"scan of rings", 0, false, grid_scan_rings},
    {NULL, 0, false, NULL}};

const peer grid_peer = {"grid", "of tiles", 1, create, free, NULL, modes, near_modes};
