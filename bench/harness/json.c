#include "harness/json.h"

#include <math.h>

static void write_string(FILE *out, const char *before, const char *text) {
    fprintf(out, "%s\"", before);
    for (; *text != '\0'; text++) {
        if (*text == '"' || *text == '\\' || (unsigned char)*text < ' ') {
            fprintf(out, "\\u%04x", (unsigned)*text);
        } else {
            fputc(*text, out);
        }
    }
    fputc('"', out);
}

static void write_number(FILE *out, const char *before, double value) {
    fputs(before, out);
    if (isfinite(value)) {
        fprintf(out, "%.9g", value);
    } else {
        fputs("null", out);
    }
}

static const char *comma_unless(bool is_first) {
    return is_first ? "" : ",";
}

static void write_column(FILE *out, const table_column *figure, const summary *total) {
    static const char *const kinds[] = {[FIGURE_NANOSECONDS] = "nanoseconds",
                                        [FIGURE_MICROSECONDS] = "microseconds",
                                        [FIGURE_MILLISECONDS] = "milliseconds",
                                        [FIGURE_SPEEDUP] = "speedup",
                                        [FIGURE_COST] = "cost",
                                        [FIGURE_DIFFER] = "count",
                                        [FIGURE_AMOUNT] = "amount",
                                        [FIGURE_GROWTH] = "cost",
                                        [FIGURE_COUNT] = "count",
                                        [FIGURE_MILLIONS] = "amount"};
    write_string(out, "\n    {\"title\": ", figure->title);
    write_string(out, ", \"label\": ", figure->label);
    write_string(out, ", \"kind\": ", kinds[figure->kind]);
    write_number(out, ", \"mean\": ", total->mean);
    write_number(out, ", \"worst\": ", total->worst);
    fputc('}', out);
}

static void write_candidate_time(FILE *out, const candidate_time *timed) {
    write_string(out, "\n       {\"name\": ", timed->name);
    write_string(out, ", \"form\": ", timed->form);
    fprintf(out, ", \"items\": %zu, \"seconds\": %.6g}", timed->items, timed->seconds);
}

static void write_row(FILE *out, const result_table *results, const table_row *line) {
    write_string(out, "\n    {\"scene\": ", line->scene);
    write_string(out, ", \"load\": ", line->load);
    fprintf(out, ", \"in_mean\": %s", table_mean_counts(results, line) ? "true" : "false");
    fprintf(out, ", \"rounds\": %zu,\n     \"figures\": {", line->rounds);
    for (size_t i = 0, written = 0; i < table_columns(results); i++) {
        if (!isnan(line->figures[i])) {
            write_string(out, written++ == 0 ? "" : ", ", results->work->columns[i].title);
            write_number(out, ": ", line->figures[i]);
        }
    }
    fputs("},\n     \"entrants\": [", out);
    for (size_t i = 0; i < line->time_count; i++) {
        fputs(comma_unless(i == 0), out);
        write_candidate_time(out, &line->times[i]);
    }
    fputs("]}", out);
}

static void write_table(FILE *out, const result_table *results) {
    write_string(out, "\n  {\"name\": ", results->work->name);
    write_string(out, ", \"about\": ", results->work->about);
    fputs(",\n   \"columns\": [", out);
    for (size_t i = 0, written = 0; i < table_columns(results); i++) {
        summary total = table_summarise(results, i);
        if (total.rows > 0) {
            fputs(comma_unless(written++ == 0), out);
            write_column(out, &results->work->columns[i], &total);
        }
    }
    fputs("],\n   \"rows\": [", out);
    for (const table_row *line = results->first; line != NULL; line = line->next) {
        fputs(comma_unless(line == results->first), out);
        write_row(out, results, line);
    }
    fputs("]}", out);
}

void json_write(FILE *out, const machine *here, const result_table *tables, size_t count) {
    write_string(out, "{\"format\": 2, \"version\": ", here->version);
    write_string(out, ", \"backend\": ", here->backend);
    write_string(out, ", \"cpu\": ", here->cpu);
    write_string(out, ", \"compiler\": ", here->compiler);
    write_string(out, ",\n \"peers\": ", here->peers);
    fputs(",\n \"tables\": [", out);
    for (size_t i = 0; i < count; i++) {
        fputs(comma_unless(i == 0), out);
        write_table(out, &tables[i]);
    }
    fputs("]}\n", out);
}
