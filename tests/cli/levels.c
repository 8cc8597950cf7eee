/* Grids and WADs. */
#include "expect.h"
#include "io/level.h"
#include "sample_wad.h"
#include "worlds/world.h"

enum { FIRST_LINEDEF = 22, ENTRY = 16 };

static io_level read_well(const void *bytes, size_t size, const char *name) {
    io_report report = {0};
    io_source source = io_source_of("level", bytes, size, &report);
    io_level level;
    io_read_level(&source, name, &level);
    assert_string_equal(report.error, "");
    return level;
}

static void expect_refusal(const void *bytes, size_t size, const char *name, const char *words) {
    io_report report = {0};
    io_source source = io_source_of("level", bytes, size, &report);
    io_level level;
    assert_false(io_read_level(&source, name, &level));
    expect_words(report.error, words);
    assert_int_equal(level.walls.count, 0);
}

static bool has_wall(const io_level *level, const float ends[4]) {
    segcast_segments w = io_segments(&level->walls);
    bool found = false;
    for (size_t i = 0; i < w.count; i++) {
        found = found || (w.ax[i] == ends[0] && w.ay[i] == ends[1] && w.bx[i] == ends[2] &&
                          w.by[i] == ends[3]);
    }
    return found;
}

static void a_grid_gives_merged_walls_round_its_free_cells(void **state) {
    (void)state;
    static const char grid[] =
        "\xEF\xBB\xBFtype octile\r\nwidth 4\r\nheight 2\r\nmap\r\n.GS@\r\n.OTW\r\n\r\n";
    static const float outline[][4] = {{0, 0, 0, 2}, {0, 2, 1, 2}, {1, 2, 1, 1},
                                       {1, 1, 3, 1}, {3, 1, 3, 0}, {3, 0, 0, 0}};
    io_level level = read_well(grid, strlen(grid), NULL);
    assert_int_equal(level.walls.count, COUNT_OF(outline));
    for (size_t i = 0; i < COUNT_OF(outline); i++) {
        assert_true(has_wall(&level, outline[i]));
    }
    assert_int_equal(level.starts.count, 4);
    expect_row(&level.starts, 2, 2, (const float[]){2.5F, 0.5F});
    expect_row(&level.starts, 3, 2, (const float[]){0.5F, 1.5F});
    io_level_free(&level);
}

static void a_bad_grid_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"height 2\nwidth 2\nmap\n..\n.x\n", "level: line 6, column 2: 'x' is neither free"},
        {"height 2\nwidth 2\nmap\n..\n.\n", "line 6, column 2: the row has 1 cells"},
        {"height 1\nwidth 2\nmap\n...\n", "line 5, column 3: the row has 3 cells"},
        {"height 2\nwidth 2\nmap\n..\n", "ends after 1 rows"},
        {"height 1\nwidth 2\nmap\n..\n..\n", "line 6: more rows than the height"},
        {"height 2000000000\n", "line 2: height '2000000000'"},
        {"height 2\nmap\n", "line 3: a grid starts with"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char grid[128];
        snprintf(grid, sizeof grid, "type octile\n%s", cases[i][0]);
        expect_refusal(grid, strlen(grid), NULL, cases[i][1]);
    }
}

static void a_wad_gives_one_sided_linedefs_and_things(void **state) {
    (void)state;
    sample_wad wad = sample_wad_make();
    io_level doom = read_well(wad.bytes, wad.size, "e1m1");
    assert_int_equal(doom.walls.count, 3);
    assert_false(io_has(&doom.walls, WALL_ONE_SIDED));
    expect_row(&doom.walls, 0, 4, (const float[]){-64, -32, 128, -32});
    expect_row(&doom.walls, 2, 4, (const float[]){0, 300, -64, -32});
    expect_row(&doom.starts, 0, 2, (const float[]){10, -20});
    io_level_free(&doom);

    io_level hexen = read_well(wad.bytes, wad.size, "MAP02");
    assert_int_equal(hexen.walls.count, 1);
    expect_row(&hexen.walls, 0, 4, (const float[]){128, -32, 0, 300});
    expect_row(&hexen.starts, 0, 2, (const float[]){7, 8});
    io_level_free(&hexen);

    wad.bytes[4] = 4; /* lumps: now there is one level, which needs no name */
    io_level only = read_well(wad.bytes, wad.size, NULL);
    assert_int_equal(only.walls.count, 3);
    io_level_free(&only);
}

static io_level read_sectors(io_options options, const char *name, const char *error) {
    const sample_wad wad = sample_wad_make();
    io_report report = {0};
    io_source source = io_source_of("level", wad.bytes, wad.size, &report);
    source.options = &options;
    io_level level;
    io_read_level(&source, name, &level);
    assert_string_equal(report.error, error);
    return level;
}

static void sectors_give_shut_doors_steps_lintels_and_floors(void **state) {
    (void)state;
    io_level level = read_sectors((io_options){.open_doors = true}, "MAP03", "");
    assert_int_equal(level.walls.count, 8);
    io_level_free(&level);

    level = read_sectors((io_options){0}, "MAP03", "");
    segcast_segments walls = io_segments(&level.walls);
    assert_true(walls.count == 9 && walls.top == NULL);
    assert_true(walls.solid[0] == 1 && walls.solid[7] == -1 && walls.solid[8] == 0);
    assert_true(walls.layers[7] == 1 && walls.layers[8] == 2 && walls.ax[8] == 128);
    io_level_free(&level);

    world place = {.level = read_sectors((io_options){.heights = true}, "MAP03", "")};
    walls = io_segments(&place.level.walls);
    assert_true(walls.count == 11 && walls.bottom[0] == -INFINITY && walls.top[8] == INFINITY);
    assert_true(walls.ax[9] == 64 && walls.bottom[9] == -8 && walls.top[9] == 48);
    assert_true(walls.ax[10] == 64 && walls.bottom[10] == 96 && walls.top[10] == 128);
    static const float x[] = {5, 63, 64, 100, 190}, y[] = {60, 1, 5, 5, 5},
                       expected[] = {-8, -8, 48, 48, 48};
    float floors[COUNT_OF(x)];
    assert_true(world_floors(&place, COUNT_OF(x), x, y, floors, &(io_report){0}));
    assert_memory_equal(floors, expected, sizeof floors);
    world_free(&place);

    read_sectors((io_options){.heights = true}, "E1M1", "level: level E1M1: SECTORS is missing");
}

static void a_bad_wad_is_refused(void **state) {
    (void)state;
    const sample_wad good = sample_wad_make();
    expect_refusal(good.bytes, good.size, NULL,
                   "name a level, as in FILE.wad:LEVEL; it has E1M1 MAP02 MAP03");
    expect_refusal(good.bytes, good.size, "MAP0", "no level 'MAP0'; it has E1M1 MAP02");
    for (size_t size = 0; size < good.size; size++) {
        expect_refusal(temporary_copy(good.bytes, size, 1), size, "E1M1",
                       size < 12 ? "not a WAD" : "cut short");
    }
    const size_t linedefs = good.directory + (size_t)2 * ENTRY;
    const struct {
        size_t at;
        unsigned char value;
        const char *words;
    } damage[] = {
        {7, 0x7F, "lumps, over the limit"},
        {4, 0, "holds no level"},
        {4, 3, "level E1M1: VERTEXES is missing"},
        {FIRST_LINEDEF, 3, "record 0 names vertex 3, but there are only 3"},
        {linedefs + 3, 0xFF, "LINEDEFS runs past the end"},
        {linedefs + 7, 0xFF, "LINEDEFS runs past the end"},
        {linedefs + 4, 15, "LINEDEFS ends in the middle of a record"},
    };
    for (size_t i = 0; i < COUNT_OF(damage); i++) {
        sample_wad wad = good;
        wad.bytes[damage[i].at] = damage[i].value;
        expect_refusal(wad.bytes, wad.size, "E1M1", damage[i].words);
    }
    sample_wad text = good;
    memcpy(text.bytes + linedefs + 8, "TEXTMAP", 8);
    expect_refusal(text.bytes, text.size, "E1M1", "UDMF");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_grid_gives_merged_walls_round_its_free_cells),
        TEST(a_bad_grid_is_refused),
        TEST(a_wad_gives_one_sided_linedefs_and_things),
        TEST(sectors_give_shut_doors_steps_lintels_and_floors),
        TEST(a_bad_wad_is_refused),
    };
    return RUN_TESTS(tests);
}
