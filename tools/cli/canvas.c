#include "cli/canvas.h"

#include "cli/escape.h"

#include <math.h>

enum { SIZE = 960, LEAST_WIDTH = 480, MARGIN = 20, CAPTION = 24, FAR = 3 * SIZE };

canvas canvas_open(output *out, io_bounds view, bool y_down, const char *caption) {
    double wide = (double)view.high_x - view.low_x, high = (double)view.high_y - view.low_y;
    canvas c = {.out = out, .y_way = y_down ? 1 : -1};
    c.pixel = wide > 0 || high > 0 ? fmax(wide, high) / SIZE : 1;
    c.width = fmax(round(wide / c.pixel), LEAST_WIDTH) + 2 * MARGIN;
    c.height = round(high / c.pixel) + 2 * MARGIN + CAPTION;
    c.left = view.low_x + wide / 2 - c.width / 2 * c.pixel;
    c.top = (y_down ? view.low_y : view.high_y) - c.y_way * MARGIN * c.pixel;

    output_format(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
                  "viewBox=\"0 0 %.0f %.0f\" stroke-linecap=\"round\">\n<title>",
                  c.width, c.height, c.width, c.height);
    output_as_xml(out, caption);
    output_format(out,
                  "</title>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fbfaf7\"/>\n"
                  "<text x=\"%d\" y=\"%.0f\" font-family=\"sans-serif\" font-size=\"14\" "
                  "fill=\"#555\">",
                  MARGIN, c.height - 10);
    output_as_xml(out, caption);
    /* An inner picture keeps the shapes off the caption. */
    output_format(out, "</text>\n<svg width=\"%.0f\" height=\"%.0f\">\n", c.width,
                  c.height - CAPTION - 4);
    return c;
}

void canvas_close(const canvas *c) {
    output_text(c->out, "</svg>\n</svg>\n");
}

void canvas_layer(const canvas *c, const char *name, const char *look) {
    output_format(c->out, "<g class=\"%s\" %s>\n", name, look);
}

void canvas_end_layer(const canvas *c) {
    output_text(c->out, "</g>\n");
}

/* Writes `before`, a number of pixels to two decimals, and `after`. */
static void put(const canvas *c, const char *before, double pixels, char after) {
    output_text(c->out, before);
    output_float(c->out, (float)(round(pixels * 100) / 100 + 0.0), after);
}

static double across(const canvas *c, spot at) {
    return (at.x - c->left) / c->pixel;
}

static double down(const canvas *c, spot at) {
    return (at.y - c->top) * c->y_way / c->pixel;
}

double canvas_far(const canvas *c) {
    return FAR * c->pixel;
}

static double not_far(const canvas *c, double length) {
    return fmin(length, canvas_far(c));
}

static void start_line(const canvas *c, spot from, spot to) {
    double length = hypot(to.x - from.x, to.y - from.y);
    if (not_far(c, length) < length) {
        double part = not_far(c, length) / length;
        to = (spot){from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part};
    }
    put(c, "<line x1=\"", across(c, from), '"');
    put(c, " y1=\"", down(c, from), '"');
    put(c, " x2=\"", across(c, to), '"');
    put(c, " y2=\"", down(c, to), '"');
}

void canvas_line(const canvas *c, spot from, spot to) {
    start_line(c, from, to);
    output_text(c->out, "/>\n");
}

void canvas_capsule(const canvas *c, spot from, spot to, double radius) {
    start_line(c, from, to);
    put(c, " stroke-width=\"", fmax(1, 2 * not_far(c, radius) / c->pixel), '"');
    output_text(c->out, "/>\n");
}

void canvas_circle(const canvas *c, spot centre, double radius) {
    put(c, "<circle cx=\"", across(c, centre), '"');
    put(c, " cy=\"", down(c, centre), '"');
    put(c, " r=\"", not_far(c, radius) / c->pixel, '"');
    output_text(c->out, "/>\n");
}

void canvas_polygon(const canvas *c, const float *x, const float *y, size_t count) {
    for (size_t i = 0; i < count; i++) {
        spot at = {x[i], y[i]};
        put(c, i == 0 ? "<polygon points=\"" : "", across(c, at), ',');
        put(c, "", down(c, at), i + 1 < count ? ' ' : '"');
    }
    output_text(c->out, count > 0 ? "/>\n" : "");
}

void canvas_box(const canvas *c, spot low, spot high) {
    put(c, "<rect x=\"", across(c, low), '"');
    put(c, " y=\"", fmin(down(c, low), down(c, high)), '"');
    put(c, " width=\"", (high.x - low.x) / c->pixel, '"');
    put(c, " height=\"", (high.y - low.y) / c->pixel, '"');
    output_text(c->out, "/>\n");
}
