#include "io/foreign.h"

#include "io/text.h"

#include <string.h>

enum { SAMPLE_BYTES = 4096 };

#define CONVERT(input)                                                                             \
    "convert it with segcast's Python package: python -m segcast convert " input " OUTPUT.csv"

#define FROM_UNIVERSAL_VTT                                                                         \
    "write its walls and shut doors with: jq -r '\"ax,ay,bx,by\", ((.line_of_sight + "             \
    ".objects_line_of_sight + "                                                                    \
    "[.portals[]? | select(.closed).bounds])[] | . as $p | range(1; length) | "                    \
    "[$p[. - 1].x, $p[. - 1].y, $p[.].x, $p[.].y] | @csv)' INPUT > OUTPUT.csv"

/* A file matches if it starts with one of `starts` and holds one of `holds`, both in lower case.
 * The first match counts. */
static const struct {
    const char *starts[8], *holds[8];
    const char *advice;
} formats[] = {
    {{"{"},
     {"\"creation_build\""},
     "this is a Dungeondraft map, not CSV; export it from Dungeondraft as Universal VTT, "
     "then " FROM_UNIVERSAL_VTT},
    {{"{"},
     {"\"pixels_per_grid\"", "\"line_of_sight\""},
     "this is a Universal VTT map, not CSV; " FROM_UNIVERSAL_VTT},
    {{"{"},
     {"\"onlyshowadjacentmaps\"", "\"filename\"", "\"regexp\""},
     "this is a Tiled world, not CSV; take each map that it lists, and " CONVERT("MAP.tmx")},
    {{"{"},
     {"\"__header__\"", "\"layerinstances\"", "\"jsonversion\""},
     "this is an LDtk project or level, not CSV; export it from LDtk as Tiled TMX files, "
     "then " CONVERT("INPUT.tmx")},
    {{"{"},
     {"\"featurecollection\"", "\"feature\"", "\"coordinates\""},
     "this is GeoJSON, not CSV; " CONVERT("INPUT")},
    {{"{"},
     {"\"tiledversion\"", "\"tilewidth\"", "\"compressionlevel\"", "\"tilelayer\"",
      "\"objectgroup\"", "\"infinite\"", "\"layers\""},
     "this is a Tiled map, not CSV; " CONVERT("INPUT")},
    {{"<"},
     {"<svg"},
     "this is an SVG drawing, not CSV; export its lines as CSV with the columns ax,ay,bx,by, or "
     "export GeoJSON or WKT and " CONVERT("INPUT")},
    {{"<"}, {"<map"}, "this is a Tiled map, not CSV; " CONVERT("INPUT")},
    {{"p2 ", "p5 "},
     {""},
     "this is a PGM image, not CSV; if it is a ROS occupancy map, take the YAML file that "
     "describes it and " CONVERT("INPUT.yaml")},
    {{"point", "linestring", "polygon", "multi", "geometrycollection", "srid="},
     {"linestring (", "linestring(", "polygon (", "polygon(", " z (", "point (", "point("},
     "this is WKT, not CSV; " CONVERT("INPUT")},
    {{"0 ", "999 ", "autocad binary dxf"},
     {" section ", "binary dxf"},
     "this is a DXF drawing, not CSV; " CONVERT("INPUT.dxf")},
    {{"sqlite format 3"}, {"gpkg"}, "this is a GeoPackage, not CSV; " CONVERT("INPUT.gpkg")},
    {{""},
     {"linestring (", "linestring(", "polygon (", "polygon(", " z (", "point (", "point("},
     "this is a table with a WKT column, which the command does not read; " CONVERT("INPUT.csv")},
    {{""},
     {"occupied_thresh:", "free_thresh:"},
     "this is the YAML file of a ROS occupancy map, not CSV; " CONVERT("INPUT")},
};

/* ASCII only, in lower case, with line ends as spaces. */
static io_text take_sample(io_source *source, char sample[SAMPLE_BYTES + 1]) {
    io_source_fill(source, SAMPLE_BYTES);
    size_t length = 0;
    for (size_t i = 0; i < source->size && i < SAMPLE_BYTES; i++) {
        unsigned char c = source->bytes[i];
        if (c != 0 && c < 0x80) {
            sample[length++] = io_lower((char)(c < ' ' ? ' ' : c));
        }
    }
    sample[length] = '\0';
    return io_trim((io_text){sample, length});
}

const char *io_foreign_advice(io_source *source) {
    char sample[SAMPLE_BYTES + 1];
    io_text text = take_sample(source, sample);
    if (source->size >= 4 && memcmp(source->bytes, "PK\3\4", 4) == 0) {
        return "this is a spreadsheet or another zip archive, not CSV; save the table as CSV";
    }
    if (source->size >= 4 && memcmp(source->bytes, "\0\0\x27\x0A", 4) == 0) {
        return "this is a Shapefile, not CSV; " CONVERT("INPUT.shp");
    }
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        bool starts = false, holds = false;
        for (size_t k = 0; k < sizeof formats->starts / sizeof *formats->starts; k++) {
            const char *start = formats[i].starts[k], *part = formats[i].holds[k];
            starts = starts || (start != NULL && io_starts_with(text, start));
            holds = holds || (part != NULL && strstr(sample, part) != NULL);
        }
        if (starts && holds) {
            return formats[i].advice;
        }
    }
    return NULL;
}
