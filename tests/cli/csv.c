/* CSV as people save it, and CSV that must be refused. */
#include "io/csv.h"
#include "expect.h"
#include "io/caps.h"
#include "io/print.h"
#include "io/schemas.h"

typedef struct outcome {
    bool ok;
    io_table table;
    io_report report;
} outcome;

static outcome read_all(const io_schema *schema, const char *names, io_options options,
                        const void *bytes, size_t size) {
    outcome result = {0};
    io_source source = io_source_of("f.csv", bytes, size, &result.report);
    source.options = &options;
    result.ok = io_read_csv(&source, schema, names, &result.table);
    return result;
}

static outcome read_bytes(const io_schema *schema, const char *names, const void *bytes,
                          size_t size) {
    return read_all(schema, names, (io_options){0}, bytes, size);
}

static outcome read_with(const io_schema *schema, io_options options, const char *text) {
    return read_all(schema, NULL, options, text, strlen(text));
}

static outcome read_well(const io_schema *schema, const char *names, const char *text) {
    outcome result = read_bytes(schema, names, text, strlen(text));
    if (!result.ok) {
        fail_msg("%s, in:\n%s", result.report.error, text);
    }
    return result;
}

static void expect_refusal(outcome result, const char *words) {
    expect_words(result.report.error, words);
    assert_false(result.ok);
    assert_int_equal(result.table.count, 0);
}

static void expect_the_two_walls(outcome result) {
    assert_string_equal(result.report.error, "");
    assert_int_equal(result.table.count, 2);
    expect_row(&result.table, 0, 4, (const float[]){0.5F, 1, 2, -3});
    expect_row(&result.table, 1, 4, (const float[]){4, 5, 6.25F, 7});
    io_table_free(&result.table);
}

static void every_way_to_save_gives_the_same_walls(void **state) {
    (void)state;
    static const char *const files[] = {
        "ax,ay,bx,by\n0.5,1,2,-3\n4,5,6.25,7\n",
        "ax;ay;bx;by\r\n0,5;1;2;-3\r\n4;5;6,25;7",
        "ax\tay\tbx\tby\r0,5\t1\t2\t-3\r4\t5\t6,25\t7\r",
        "  ax   ay bx\tby\n 0.5  1 \t2 -3 \n4 5 6.25 7\n",
        "ax|ay|bx|by\n0.5|1|2|-3\n4|5|6.25|7\n",
        "\xEF\xBB\xBF\"ax\",\"ay\",\"bx\",\"by\"\n\"0,5\", \"1\" ,\"2\",\"-3\"\n4,5,\"6,25\",7\n",
        "BY , Bx,aY,AX\n-3,2,1,0.5\n7,6.25,5,4\n",
        "X1 (m),Y_1 (m),x2 [m],y 2\n0.5,1,2,-3\n4,5,6.25,7\n",
        ",note,ax,ay,bx,by,\n0,\"a, \"\"b\"\"\n\nc\",0.5,1,2,-3,\n1,,4,5,6.25,7,\n",
        "ax,ay,bx,by,note\n0.5,1,2,-3,5\" pipe\n4,5,6.25,7\n",
        "\n# made today\nax,ay,bx,by\n\n0.5,1,2,-3\n   \n,,,\n# next\n4,5,6.25,7\n,,,\n\n",
        "Level 3, east wing,,\nExported,2024-01-02\n,,,\nax,ay,bx,by\n0.5,1,2,-3\n4,5,6.25,7\n",
        "Level,3,of,4\nVersion 2 3\nax,ay,bx,by\n0.5,1,2,-3\n4,5,6.25,7\n",
        "sep=;\nax;ay;bx;by\n5e-1;1;2;-3\n4;5;625E-2;7\n",
        "```csv\nax,ay,bx,by\n0.5,1,2,-3\n4,5,6.25,7\n```\n",
        " 0.5, 1, 2,-3\n 4, 5, 6.25, 7\n",
        "\"0.5\",\"1\",\"2\",\"-3\"\n\"4\",\"5\",\"6.25\",\"7\"\n",
        "0,5;1;2;-3\n4;5;6,25;7\n",
        "0,5 1 2 -3\n4 5 6,25 7\n",
        "ax,ay,bx,by,note\n-,m,,m,\n0.5,1,2,-3\n4,5,6.25,7\n",
        "ax;ay;bx;by\n[px];[px];[px];[px]\n0,5;1;2;-3\n4;5;6,25;7\n",
        "#,ax,ay,bx,by\n1,0.5,1,2,-3\n# 9,9,9,9,9\n2,4,5,6.25,7\n",
        "| ax | ay | bx | by |\n|---|:---|---:|---|\n| 0.5 | 1 | 2 | -3 |\n| 4 | 5 | 6.25 | 7 |\n",
        "x0,y0,x1,y1\n0.5,1,2,-3\n4,5,6.25,7\n",
        "Y1 (m),X1 (m),Y0 (m),X0 (m)\n-3,2,1,0.5\n7,6.25,5,4\n",
        "ax_m,ay_m,bx in metres,byM\n0.5,1,2,-3\n4,5,6.25,7\n",
        "ax_px,ax,ay,bx,by\n9,0.5,1,2,-3\n9,4,5,6.25,7\n",
        "0,1,2,3\n0.5,1.0,2.0,-3.0\n4.0,5.0,6.25,7.0\n",
        ",0,1,2,3\n0,0.5,1,2,-3\n1,4,5,6.25,7\n",
        "\"ax\" \"ay\" \"bx\" \"by\"\n\"3\" 0.5 1 2 -3\n\"7\" 4 5 6.25 7\n",
        "\"\",\"ax\",\"ay\",\"bx\",\"by\"\n\"1\",0.5,1,2,-3\n\"2\",4,5,6.25,7\n",
        "ax,ay,bx,by\n1,0.5,1,2,-3\n2,4,5,6.25,7\n",
        "ax\tay\tbx\tby\nnorth\t0.5\t1\t2\t-3\nsouth\t4\t5\t6.25\t7\n",
        "# exported by me\n0.5 1 2 -3\n4 5 6.25 7\n",
        "# columns: ax,bx,ay,by,note\n0.5,2,1,-3,a\n4,6.25,5,7,b\n",
        "#9,9,9,9\n0.5,1,2,-3\n##9,9,9,9\n4,5,6.25,7\n",
        "#size,1,2,3\nax,ay,bx,by\n########\n#a, b, c, d\n0.5,1,2,-3\n4,5,6.25,7\n",
        "#9.5, 9, 9, 9\n0.5, 1, 2, -3\n4, 5, 6.25, 7\n",
        "# ax bx ay by\n0.5,2,1,-3\n4,6.25,5,7\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        expect_the_two_walls(read_well(&io_wall_schema, NULL, files[i]));
    }
}

static void doubtful_lines_are_refused_until_the_user_says_what_they_are(void **state) {
    (void)state;
    static const struct {
        const char *text, *words;
        size_t rows_if_read;
    } cases[] = {
        {"wall,ax,ay,bx,by\n#1,9,9,9,9\na,0.5,1,2,-3\nb,4,5,6.25,7\n",
         "line 2: a line that starts with #", 3},
        {"id,ax,ay,bx,by\n1,0.5,1,2,-3\n#2,9,9,9,9\n3,4,5,6.25,7\n", "line 3: a line that", 0},
        {"0.5 1 2 -3\n#rooms 1 2 3\n4 5 6.25 7\n", "line 2: a line that", 0},
        {"name,ax,ay,bx,by\na,0.5,1,2,-3\nb,4,5,6.25,7\nTotal,4.5,6,8.25,4\n",
         "line 4: by its label", 3},
        {"ax,ay,bx,by,name\n0.5,1,2,-3,a\n1,1,1,1,East average:\n4,5,6.25,7,b\n", "line 3: by its",
         3},
        {"id;ax;ay;bx;by\n1;0,5;1;2;-3\n2;4;5;6,25;7\nSumme;4,5;;;\n", "line 4: by its label", 0},
        {"0,1,2,3\n0.5,1,2,-3\n4,5,6.25,7\n", "line 1: a first row that counts from 0", 3},
        {"# x_m, y_m, w_right, w_left\n0.5,1,2,-3\n4,5,6.25,7\n", "may name other columns", 0},
        {"# left top width height\n0.5 1 2 -3\n4 5 6.25 7\n", "line 1: the comment 'left top", 0},
        {"# by and bx follow ay and ax\n0.5 1 2 -3\n4 5 6.25 7\n", "line 1: the comment", 0},
        {"East wing\n0.5\t1\t2\t-3\n4\t5\t6.25\t7\n", "line 1: 'East' is neither", 0},
        {"0.5,1,2,-3\n#size,9,9\n#x,,,\n4,5,6.25,7\n", "line 2: a line that starts with #", 0},
        {"# x y w h\n# made today\n0.5 1 2 -3\n4 5 6.25 7\n", "line 1: the comment 'x y w h'", 0},
        {"left top right bottom\n0.5 1 2 -3\n4 5 6.25 7\n", "line 1: ", 0},
        {"V1,V2,V3,V4\n0.5,1,2,-3\n4,5,6.25,7\n", "'V1' is neither a number nor", 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        outcome result = read_with(&io_wall_schema, (io_options){0}, cases[i].text);
        expect_refusal(result, cases[i].words);
        expect_words(result.report.error, "--doubtful skip");
        expect_the_two_walls(
            read_with(&io_wall_schema, (io_options){.doubtful = IO_SKIP}, cases[i].text));
        result = read_with(&io_wall_schema, (io_options){.doubtful = IO_READ}, cases[i].text);
        assert_int_equal(result.table.count, cases[i].rows_if_read);
        io_table_free(&result.table);
    }
    expect_refusal(
        read_with(&io_wall_schema, (io_options){.doubtful = IO_SKIP}, "0,0,one,1\n0,0,1,1\n"),
        "line 1: 'one' is neither");
    outcome only = read_well(&io_wall_schema, NULL, "0,1,2,3\n");
    expect_row(&only.table, 0, 4, (const float[]){0, 1, 2, 3});
    io_table_free(&only.table);
}

static void expect_first_x(io_options options, const char *text, float x) {
    outcome result = read_with(&io_wall_schema, options, text);
    assert_string_equal(result.report.error, "");
    expect_row(&result.table, 0, 1, &x);
    io_table_free(&result.table);
}

static void a_mark_that_nothing_decides_needs_the_option(void **state) {
    (void)state;
    static const char *const files[] = {"1.200;0;1.200;950\n", "1.200 0 1.200 950\n",
                                        "1.200\t0\t3\t4\n",    "1,200\t0\t3\t4\n",
                                        "\"1,200\",0,3,4\n",   "1,200|0|3|4\n"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        bool has_point = strchr(files[i], '.') != NULL;
        expect_refusal(read_with(&io_wall_schema, (io_options){0}, files[i]),
                       "pass --decimal point or --decimal comma");
        expect_first_x((io_options){.decimal = '.'}, files[i], has_point ? 1.2F : 1200);
        expect_first_x((io_options){.decimal = ','}, files[i], has_point ? 1200 : 1.2F);
    }
    expect_first_x((io_options){0}, "1.200,0,1.200,500\n", 1.2F);
    expect_first_x((io_options){0}, "1,200;0;1,200;500\n", 1.2F);
    expect_first_x((io_options){0}, "1.200;0;3;4\n0;0.5;3;4\n", 1.2F);
    /* The option is for the other file of the run. */
    expect_first_x((io_options){.decimal = ','}, "1.200;0;3;4\n0;0.5;3;4\n", 1.2F);
    expect_refusal(read_with(&io_wall_schema, (io_options){0}, "1.200;0;3;4\n# 0;0.5;3;4\n"),
                   "pass --decimal");
}

static void expect_facing(io_angles angles, const char *text, float x, float y, float fov) {
    outcome result = read_with(&io_agent_schema, (io_options){.heading = angles}, text);
    assert_string_equal(result.report.error, "");
    segcast_agents agents = io_agents(&result.table);
    EXPECT_NEAR(agents.facing_x[0], x, 0);
    EXPECT_NEAR(agents.facing_y[0], y, 0);
    EXPECT_NEAR(agents.fov[0], fov, 0);
    io_table_free(&result.table);
}

static void angles_are_converted_and_exact_at_eighths_of_a_turn(void **state) {
    (void)state;
    expect_facing(IO_UNSAID, "x,y,heading (deg),fov\n0,0,90,90\n", 0, 1, 90);
    expect_facing(IO_UNSAID, "x,y,yaw_rad,fov (rad)\n0,0,1.5707963267948966,1.5707964\n", 0, 1, 90);
    expect_facing(IO_UNSAID, "x,y,heading,fov\nm,m,rad,rad\n0,0,-2.3561945,3.1415927\n", -1, -1,
                  180);
    expect_facing(IO_DEGREES, "x,y,heading,fov\n0,0,-765,1\n", 1, -1, 1);
    expect_facing(IO_DEGREES, "x,y,heading,fov\n0,0,60,1\n", 0.5F, (float)sqrt(0.75), 1);
    expect_facing(IO_RADIANS, "x,y,theta,fov_deg\n0,0,3.141592653589793,1\n", -1, 0, 1);
    expect_facing(IO_COMPASS, "x,y,bearing (deg),fov\n0,0,135,1\n", 1, -1, 1);
    expect_facing(IO_COMPASS, "x,y,azimuth_rad,fov_deg\n0,0,1.5707964,1\n", 1, 0, 1);
}

static void an_origin_keeps_the_digits_of_every_file(void **state) {
    (void)state;
    io_frame frame = {0};
    io_options options = {.frame = &frame};
    outcome walls =
        read_with(&io_wall_schema, options,
                  "ax (m),ay,bx,by\n500000.101,4649776.3,500010,4.649776000000000000e+06\n");
    outcome points = read_with(&io_probe_schema, options, "500000.101,4649776\n");
    assert_true(io_floats(&walls.table, WALL_AX)[0] == io_floats(&points.table, PROBE_X)[0]);
    assert_true(io_floats(&walls.table, WALL_BY)[0] == io_floats(&points.table, PROBE_Y)[0]);
    char text[IO_NUMBER_ROOM];
    text[io_print_from(text, frame.origin.at[1], io_floats(&walls.table, WALL_AY)[0])] = '\0';
    assert_string_equal(text, "4649776.3");
    io_table_free(&walls.table);
    io_table_free(&points.table);
    expect_refusal(read_with(&io_probe_schema, options, "x (cm),y\n0,0\n"),
                   "x is in 'cm', but an earlier column is in 'm'");
    expect_refusal(read_with(&io_probe_schema, options, "0.3,0.3\n2.3,5.1\n"), "pass --origin");

    frame = (io_frame){0};
    expect_first_x(options, "1000.1,0,1020,0\n", 1000.1F);
}

static void optional_columns_reach_the_library(void **state) {
    (void)state;
    outcome w =
        read_well(&io_wall_schema, NULL,
                  "One-sided,radius,layers,id,ax,ay,bx,by\nTRUE,0.5,0xF0,4000000001,1,2,3,4\n");
    segcast_segments walls = io_segments(&w.table);
    assert_true(walls.one_sided[0] == 1 && walls.radius[0] == 0.5F);
    assert_true(walls.layers[0] == 240 && walls.id[0] == 4000000001);
    io_table_free(&w.table);

    outcome r =
        read_well(&io_ray_schema, NULL, "x1,y1,x2,y2,mask,ignore,ignore2,radius\n1,2,3,4,5,,7,8\n");
    segcast_rays rays = io_rays(&r.table);
    assert_true(rays.dx == NULL && rays.end_x[0] == 3 && rays.end_y[0] == 4 && rays.mask[0] == 5);
    assert_true(rays.ignore[0] == SEGCAST_NONE && rays.ignore2[0] == 7 && rays.radius[0] == 8);
    io_table_free(&r.table);

    w = read_well(
        &io_wall_schema, NULL,
        "ax,ay,bx,by,id,layers,solid,bottom,top,density\n1,2,3,4,-1,-1.0,-1,-inf,2,0.5\n");
    walls = io_segments(&w.table);
    assert_true(walls.id[0] == SEGCAST_NONE && walls.layers[0] == SEGCAST_ALL_LAYERS &&
                walls.solid[0] == -1);
    assert_true(walls.bottom[0] == -INFINITY && walls.top[0] == 2 && walls.density[0] == 0.5F);
    io_table_free(&w.table);

    r = read_well(&io_ray_schema, NULL, "x0,y0,z0,x1,y1,z1,ignore\n1,2,3,4,5,6,NA\n");
    rays = io_rays(&r.table);
    assert_true(rays.z[0] == 3 && rays.end_z[0] == 6 && rays.ignore[0] == SEGCAST_NONE);
    io_table_free(&r.table);

    outcome a = read_well(&io_agent_schema, NULL,
                          "x,y,range,Facing X,facing_y,FOV,id,mask\n1,2,inf,4,5,6,7,8\n");
    segcast_agents agents = io_agents(&a.table);
    assert_true(agents.range[0] == INFINITY && agents.facing_x[0] == 4 && agents.facing_y[0] == 5);
    assert_true(agents.fov[0] == 6 && agents.id[0] == 7 && agents.mask[0] == 8);
    io_table_free(&a.table);
}

static void grouped_numbers_are_read_when_the_file_proves_their_meaning(void **state) {
    (void)state;
    static const char *const files[] = {
        "ax,ay,bx,by\n\"999,999\",1.250,0,0\n\"-1,200.5\",\"1,234,567\",\"2,000\",0\n",
        "999,999;1.25;0;0\n-1,200.5;12,34,567;2,000;0\n",
        "999.999;1,250;0;0\n-1.200,5;1.234.567;2.000;0\n",
        "999 999\t1,25\t0\t0\n-1 200,5\t1 234 567\t2 000\t0\n",
        "999\xC2\xA0"
        "999 1,25 0 0\n-1\xE2\x80\xAF"
        "200,5 1\xC2\xA0"
        "234\xC2\xA0"
        "567 2000 0\n",
        "999 999,1.25,0,0\n-1 200.5,1 234 567,2 000,0\n",
        "999'999,1.25,0,0\n-1'200.5,1'234'567,2'000,0\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        outcome result = read_well(&io_wall_schema, NULL, files[i]);
        assert_string_equal(result.report.warnings, "");
        expect_row(&result.table, 0, 4, (const float[]){999999, 1.25F, 0, 0});
        expect_row(&result.table, 1, 4, (const float[]){-1200.5F, 1234567, 2000, 0});
        io_table_free(&result.table);
    }
    outcome ids = read_well(&io_agent_schema, NULL, "id;x;y\n1.000;1.200,5;0\n");
    assert_int_equal(io_agents(&ids.table).id[0], 1000);
    io_table_free(&ids.table);

    outcome plain = read_well(&io_agent_schema, NULL, "1,5 100,5\n");
    expect_row(&plain.table, 0, 2, (const float[]){1.5F, 100.5F});
    io_table_free(&plain.table);
}

static void other_formats_are_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"<?xml version=\"1.0\"?>\n<map version=\"1.10\">\n1,1,1,1\n", "a Tiled map"},
        {"{ \"compressionlevel\":-1,\n \"height\":2 }", "a Tiled map"},
        {"{\n\t\"__header__\": {},\n\"layers\": []}", "export it from LDtk"},
        {"\xEF\xBB\xBF{\"type\":\"FeatureCollection\",\"features\":[]}", "GeoJSON"},
        {"<!-- a plan -->\n<svg>\n</svg>", "an SVG drawing"},
        {"P5\n# a map\n2 1\n255\n\xFE\xFE", "a PGM image"},
        {"image: m.pgm\norigin: [0, 0, 0]\nfree_thresh: 0.2\n", "a ROS occupancy map"},
        {"POLYGON ((0 0, 1 0, 1 1, 0 0))", "this is WKT"},
        {"name,geometry\nhall,\"POLYGON ((0 0, 1 0, 1 1, 0 0))\"\n", "a table with a WKT column"},
        {"WKT,id\n\"LINESTRING (0 0,1 0)\",1\n", "a table with a WKT column"},
        {"  0\r\nSECTION\r\n  2\r\nENTITIES\r\n", "a DXF drawing"},
        {"999\nby hand\n0\nSECTION\n", "a DXF drawing"},
        {"{\"maps\": [{\"fileName\": \"a.tmx\"}], \"type\": \"world\"}", "a Tiled world"},
        {"{\"header\": {\"creation_build\": \"1\"}, \"layers\": {}}", "a Dungeondraft map"},
        {"{\"format\": 0.3, \"resolution\": {\"pixels_per_grid\": 64}}", "a Universal VTT map"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        outcome result = read_bytes(&io_wall_schema, NULL, cases[i][0], strlen(cases[i][0]));
        expect_refusal(result, cases[i][1]);
        expect_words(result.report.error, "OUTPUT.csv");
    }
    expect_the_two_walls(
        read_well(&io_wall_schema, NULL, "P2\nax,ay,bx,by\n0.5,1,2,-3\n4,5,6.25,7\n"));
}

static void given_names_settle_unnamed_rays(void **state) {
    (void)state;
    outcome r = read_well(&io_ray_schema, "dx,dy,tag,x,y", "1;2;a;3;4\n");
    expect_row(&r.table, 0, 4, (const float[]){3, 4, 1, 2});
    io_table_free(&r.table);
    r = read_all(&io_ray_schema, "tag,x,y,dx,dy", (io_options){.doubtful = IO_READ}, "#1,1,2,3,4",
                 10);
    expect_row(&r.table, 0, 4, (const float[]){1, 2, 3, 4});
    io_table_free(&r.table);
    expect_refusal(read_bytes(&io_ray_schema, "x,y,end_x,end_y", "x,y,dx,dy", 9),
                   "the header differs from --columns");
    expect_refusal(read_bytes(&io_ray_schema, "x,y", "1,2,3,4", 7), "--columns x,y is not enough");
}

static void bad_data_is_refused_with_its_place_and_cause(void **state) {
    (void)state;
    const io_schema *walls = &io_wall_schema, *rays = &io_ray_schema, *agents = &io_agent_schema;
    const struct {
        const io_schema *schema;
        const char *text, *words;
    } cases[] = {
        {walls, "", "f.csv: the file is empty"},
        {walls, "ax,ay,bx,by\n0,0,1,1\n\n0,abc,1,1\n",
         "f.csv: line 4, column 2: ay 'abc' is not a number"},
        {walls, "by,bx,ay,ax\n0,,1,1\n", "line 2, column 2: bx is empty"},
        {walls, "ax,ay,bx,by\n0,0,1\n", "line 2, column 4: by is empty"},
        {walls, "ax,ay,bx,by\n0,5,0,1,1\n", "line 2, column 5: 5 fields, where 4"},
        {walls, "ax,ay,bx,by\nNaN,0,1,1\n", "column 1: ax 'NaN' is not a finite number"},
        {walls, "ax,ay,bx,by\n0,0,-inf,1\n", "column 3: bx '-inf' is not a finite number"},
        {walls, "ax,ay,bx,by\n0,0,1,2e12\n", "column 4: by '2e12' is out of range"},
        {walls, "ax,ay,bx,by\n#N/A,0,1,1\n", "line 2: a line that starts with #"},
        {walls, "ax,ay,bx,by,radius\n0,0,1,1,-1\n", "column 5: radius '-1' is negative"},
        {walls, "ax,ay,bx,by,id\n0,0,1,1,1.5\n", "column 5: id '1.5' is not a whole number"},
        {walls, "ax,ay,bx,by,one_sided\n0,0,1,1,2\n", "column 5: one_sided '2'"},
        {walls, "ax,ay,bx,by\n0,\"1\n2,3\n", "line 2, column 2: a quote is never closed"},
        {walls, "ax,ay,bx,by\n0,\"1\"2,3,4\n", "column 2: text follows the closing quote"},
        {walls, "ax;ay;bx;by\n0,5;1.200;3;4\n", "column 2: ay '1.200' is ambiguous"},
        {walls, "ax;ay;bx;by\n0,5;1.5;3;4\n", "column 2: ay '1.5' is ambiguous"},
        {walls, "1.200,5;1,200.5;3;4\n", "column 2: ay '1,200.5' is ambiguous"},
        {walls, "1.200.000;0.5;3;4\n", "column 2: ay '0.5' is ambiguous"},
        {walls, "1.200;1,200;3;4\n", "is ambiguous"},
        {walls, "ax;ay;bx;by;id\n0;0;1;1;1.000\n", "column 5: id '1.000' is ambiguous"},
        {walls, "ax,ay,bx,by\n#NV,0,1,1\n", "line 2: a line that starts with #"},
        {walls, "ax;ay;bx;by\n0;0;1;1\n#WERT!;#WERT!;#WERT!;#WERT!\n",
         "line 3: a line that starts with #"},
        {walls, "ax\tay\tbx\tby\n#NOM?\t0,5\t1\t1\n", "line 2: a line"},
        {walls, "ax ay bx by\n######## 0 1 1\n", "line 2: a line"},
        {walls, "#SPILL!,0,1,1\n0,0,1,1\n", "line 1: '#SPILL!"},
        {walls, "0,0,1,1\n#Fehler,0,1,1\n", "line 2: a line"},
        {agents, "x;y\n#\xD0\x9D/\xD0\x94;2\n", "line 2: a line"},
        {walls, "id,ax,ay,bx,by\n#1,0,0,1,1\n#2,0,0,1,1\n", "line 2: a line"},
        {walls, "ax,ay,bx,by\nn/a,n/a,n/a,n/a\n", "ax 'n/a'"},
        {walls, "ax,ay,bx,by\nm,m,1,1\n", "ax 'm'"},
        {walls, "ax,ay,bx,by\n0,0,1,1\nm,m,m,m\n", "line 3, column 1: ax 'm'"},
        {walls, "ax,ay,bx,by\n0,\"1,200\",3,4\n", "line 2, column 2: ay '1,200' is ambiguous"},
        {walls, "Title\nax,ay,bx\n0,0,1\n", "line 2: the header has no column by"},
        {walls, "ax,ay,bx,by,x1\n", "line 1, column 5: a second column for ax"},
        {walls, "0,0,1,1\nax,ay,bx,by\n", "line 2, column 1: ax 'ax'"},
        {walls, "0,0,one,1\n0,0,1,1\n", "line 1: 'one' is neither"},
        {walls, "\"0,0,1,1\n0,0,1,1\n", "line 1: '\"' is neither"},
        {walls, "7\n0,0,1,1\n", "line 1: '7' is the only value"},
        {walls, "0,0,1,1,9\n", "line 1: 5 columns with no header"},
        {rays, "0,0,1,1\n", "--columns x,y,dx,dy or --columns x,y,end_x,end_y"},
        {rays, "x,y,dx,dy,end_x,end_y\n", "line 1, column 5: end_x is one too many"},
        {rays, "x,y,dx,dy\n1,1e12,1,1e12\n",
         "line 2, column 4: dy '1e12' puts the end out of range"},
        {walls, "ax,ay,bx,by,solid\n0,0,1,1,yes\n", "column 5: solid 'yes' is not 1, -1 or 0"},
        {walls, "ax,ay,bx,by,bottom,top\n0,0,1,1,2,1\n",
         "line 2, column 6: top '1' is below the bottom"},
        {walls, "ax,ay,bx,by,top\n0,0,1,1,nan\n", "column 5: top 'nan'"},
        {walls, "ax,ay,bx,by,density\n0,0,1,1,-1\n", "column 5: density '-1' is negative"},
        {walls, "ax,ay,bx,by,id\n0,0,1,1,-2\n", "column 5: id '-2' is not a whole number"},
        {walls, "ax,ay,bx,by\nm,m,mm,mm\n0,0,1,1\n", "line 2, column 3: bx is in 'mm'"},
        {walls, "ax,ay,bx,by\n-,-,-,-\n0,0,1,1\n", "line 2: a row of dashes"},
        {walls, "ax,ay,bx,by\n1,5,0,1,1\n7,5,0,1,1\n",
         "line 3, column 1: the first row has a field more"},
        {rays, "x,y,dx,dy,z\n0,0,1,1,2\n", "the header has no column dz"},
        {rays, "x,y,end_x,end_y,end_z\n0,0,1,1,2\n", "the header has no column z"},
        {agents, "x (m),y (m),range (cm)\n0,0,1\n", "column 3: range is in 'cm'"},
        {agents,
         "x (m),y,range\xEF\xBC\x88"
         "cm\xEF\xBC\x89\n0,0,1\n",
         "column 3: range is in 'cm'"},
        {agents, "x (deg),y (deg)\n0,0\n", "project longitudes and latitudes"},
        {agents, "x,y,heading (gon)\n0,0,1\n", "heading is in 'gon', which is neither"},
        {agents, "x,y,yaw (rad),fov\n0,0,1,90\n0,0,1,1.57\n",
         "line 3, column 4: fov '1.57' may be in radians"},
        {agents, "x,y,heading\n0,0,1\n", "--heading degrees or --heading radians"},
        {agents, "x,y,bearing (deg)\n0,0,1\n", "--heading compass"},
        {agents, "x,y,direction (deg)\n0,0,1\n", "--heading compass"},
        {agents, "x,y,facing_x,facing_y,heading\n", "heading is one too many"},
        {agents, "x,y,facing_x,facing_y,fov\n0,0,0,0,360\n0,0,0,0,90\n", "agent 1 has an fov"},
        {agents, "x,y,fov\n0,0,360\n0,0,90\n", "agent 1 has an fov below 360, and no facing"},
        {agents, "x,y,facing_x\n0,0,1\n", "the header has no column facing_y"},
        {agents, "x,y,range\n0,0,-2\n", "column 3: range '-2' is negative"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_refusal(read_bytes(cases[i].schema, NULL, cases[i].text, strlen(cases[i].text)),
                       cases[i].words);
    }
    expect_refusal(read_bytes(walls, NULL, "PK\3\4\0\0", 6), "a spreadsheet");
    expect_refusal(read_bytes(walls, NULL,
                              "\xFF\xFE"
                              "a\0x\0",
                              6),
                   "if it is UTF-16");
}

static void columns_that_are_not_read_are_named(void **state) {
    (void)state;
    outcome result = read_well(&io_wall_schema, NULL, ",ax,ay,bx,by,raduis\n0,0,0,1,1,5\n");
    expect_words(result.report.warnings, "ignored: 'raduis'\n");
    io_table_free(&result.table);
}

static void limits_are_reached_but_not_passed(void **state) {
    (void)state;
    char *line = memset(temporary(IO_MAX_LINE_BYTES + 1, 1), ' ', IO_MAX_LINE_BYTES + 1);
    line[0] = '1';
    line[2] = '2';
    outcome longest = read_bytes(&io_agent_schema, NULL, line, IO_MAX_LINE_BYTES);
    expect_row(&longest.table, 0, 2, (const float[]){1, 2});
    io_table_free(&longest.table);
    expect_refusal(read_bytes(&io_agent_schema, NULL, line, IO_MAX_LINE_BYTES + 1),
                   "line 1: the line is longer than the limit");

    memset(line, '\n', IO_MAX_PREAMBLE_LINES + 1);
    snprintf(line + IO_MAX_PREAMBLE_LINES + 1, 4, "3,4");
    outcome latest = read_well(&io_agent_schema, NULL, line + 1);
    expect_row(&latest.table, 0, 2, (const float[]){3, 4});
    io_table_free(&latest.table);
    expect_refusal(read_bytes(&io_agent_schema, NULL, line, strlen(line)),
                   "within the limit of 100000 lines");

    io_schema two_at_most = io_wall_schema;
    two_at_most.limit = 2;
    static const char three[] = "0.5,1,2,-3\n4,5,6.25,7\n0,0,1,1";
    expect_the_two_walls(read_bytes(&two_at_most, NULL, three, strlen(three) - 7));
    expect_refusal(read_bytes(&two_at_most, NULL, three, strlen(three)),
                   "more than the limit of 2 walls");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_way_to_save_gives_the_same_walls),
        TEST(doubtful_lines_are_refused_until_the_user_says_what_they_are),
        TEST(a_mark_that_nothing_decides_needs_the_option),
        TEST(angles_are_converted_and_exact_at_eighths_of_a_turn),
        TEST(an_origin_keeps_the_digits_of_every_file),
        TEST(optional_columns_reach_the_library),
        TEST(grouped_numbers_are_read_when_the_file_proves_their_meaning),
        TEST(other_formats_are_named),
        TEST(given_names_settle_unnamed_rays),
        TEST(bad_data_is_refused_with_its_place_and_cause),
        TEST(columns_that_are_not_read_are_named),
        TEST(limits_are_reached_but_not_passed),
    };
    return RUN_TESTS(tests);
}
