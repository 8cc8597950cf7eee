#include "cases/recipe.h"

#include <stdio.h>
#include <string.h>

static const char debian_wads[] = "/usr/share/games/doom";

recipe recipe_generated(const char *kind, world_maker make, size_t walls) {
    recipe made = {.make = make, .walls = walls};
    snprintf(made.name, sizeof made.name, "%s-%zu", kind, walls);
    return made;
}

recipe recipe_soup(size_t walls) {
    return recipe_generated("soup", world_soup, walls);
}

recipe recipe_blank(const char *kind, size_t walls) {
    return recipe_generated(kind, world_soup, walls);
}

recipe recipe_town(void) {
    return (recipe){.name = "town", .make = world_town, .walls = WORLD_TOWN_WALLS};
}

static recipe from_file(const char *name, const char *folder, const char *file, float length) {
    recipe read = {.length = length};
    snprintf(read.name, sizeof read.name, "%s", name);
    if (snprintf(read.path, sizeof read.path, "%s%s%s", folder, *folder != '\0' ? "/" : "", file) >=
        PATH_SIZE) {
        fail(EXIT_USAGE, "the path of %s is longer than %d bytes", name, PATH_SIZE - 1);
    }
    return read;
}

static bool folder_has(const char *folder, const char *name) {
    const recipe whole = from_file(name, folder, name, 0);
    FILE *file = fopen(whole.path, "rb");
    return file != NULL && fclose(file) == 0;
}

recipe recipe_freedoom(const settings *chosen, const char *level, size_t walls) {
    const char *wad = level[0] == 'E' ? "freedoom1.wad" : "freedoom2.wad";
    const char *folder =
        chosen->maps != NULL && folder_has(chosen->maps, wad) ? chosen->maps : debian_wads;
    if (chosen->generated || !folder_has(folder, wad)) {
        return recipe_generated("dungeon", world_dungeon, walls);
    }
    char file[NAME_SIZE];
    snprintf(file, sizeof file, "%s:%s", wad, level);
    return from_file(level, folder, file, 2048);
}

recipe recipe_map(const settings *chosen, map_role role) {
    bool has_maps = chosen->maps != NULL && !chosen->generated;
    switch (role) {
    case SMALL_GAME_MAP:
        return recipe_freedoom(chosen, "E1M3", 1100);
    case LARGE_GAME_MAP:
        return recipe_freedoom(chosen, "MAP12", 4800);
    case FLOOR_PLAN:
        return has_maps ? from_file("GDC3", chosen->maps, "GDC3.vectormap.txt", 30)
                        : recipe_generated("city", world_city, 6400);
    default:
        return has_maps ? from_file("Berlin", chosen->maps, "Berlin_1_256.map", 128)
                        : recipe_generated("city", world_city, 3100);
    }
}

void recipe_list_maps(const settings *chosen, recipe_list *list) {
    list->count = 0;
    for (size_t i = 0; i < chosen->levels.count; i++) {
        const char *path = chosen->levels.name[i], *slash = strrchr(path, '/');
        list->item[list->count++] =
            from_file(slash != NULL ? slash + 1 : path, "", path, chosen->length);
    }
    for (int role = 0; role < MAP_ROLES && chosen->levels.count == 0; role++) {
        list->item[list->count++] = recipe_map(chosen, (map_role)role);
    }
}

void recipe_list_maps_and_town(const settings *chosen, recipe_list *list) {
    recipe_list_maps(chosen, list);
    if (chosen->levels.count == 0) {
        list->item[list->count++] = recipe_town();
    }
}

void recipe_list_standard(const settings *chosen, recipe_list *list) {
    recipe_list_maps(chosen, list);
    if (chosen->levels.count == 0) {
        list->item[list->count++] = recipe_soup(WORLD_SOUP_WALLS);
    }
}
