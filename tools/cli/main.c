#include "cli/help.h"
#include "cli/progress.h"
#include "cli/replace.h"

#include <string.h>

enum { EXIT_DONE, EXIT_BAD_DATA, EXIT_BAD_USAGE };

static bool show_help(session *s, const command *subject) {
    output_open(&s->out, NULL, &s->report);
    help_write(&s->out, subject);
    return output_close(&s->out, true);
}

static bool show_version(session *s) {
    output_open(&s->out, NULL, &s->report);
    output_format(&s->out, "segcast %s\n", segcast_version_string());
    return output_close(&s->out, true);
}

static bool parse(session *s, const command *chosen, char **words) {
    size_t most = 0;
    while (most < MOST_OPERANDS && chosen->operands[most] != NULL) {
        most++;
    }
    if (!arguments_parse(words, chosen->options | EVERY_COMMAND, most, &s->args, &s->report)) {
        s->misused = true;
        return false;
    }
    for (size_t i = 0; i < most && !given(&s->args, OPTION_HELP); i++) {
        if (s->args.operands[i] == NULL && chosen->operands[i][0] != '[') {
            return MISUSE(s, "%s is missing", chosen->operands[i]);
        }
    }
    return true;
}

static bool run_command(session *s, const command *chosen, char **words) {
    if (!parse(s, chosen, words)) {
        return false;
    }
    if (given(&s->args, OPTION_HELP)) {
        return show_help(s, chosen);
    }
    if (!session_apply_options(s)) {
        return false;
    }
    bool done = output_open(&s->out, s->args.text[OPTION_OUTPUT], &s->report) && chosen->run(s);
    return output_close(&s->out, done || s->keeps_output) && done;
}

static bool run_other(session *s, char **words) {
    const char *word = words[0];
    if (word == NULL) {
        return MISUSE(s, "a command is missing");
    }
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0) {
        return show_help(s, words[1] != NULL ? command_find(words[1]) : NULL);
    }
    if (strcmp(word, "--version") == 0) {
        return show_version(s);
    }
    return MISUSE(s, "there is no command '%s'", word);
}

int main(int argc, char **argv) {
    static session s = {.report.progress = progress_reading};
    replace_prepare_process();
    progress_start();
    const command *chosen = argc > 1 ? command_find(argv[1]) : NULL;
    bool done =
        chosen != NULL ? run_command(&s, chosen, argv + 2) : run_other(&s, argv + (argc > 0));
    session_free(&s);
    if (done) {
        session_warn(&s);
        return EXIT_DONE;
    }
    progress_clear();
    fprintf(stderr, "segcast: %s\n", s.report.error);
    if (s.misused) {
        fprintf(stderr, "Try 'segcast %s%s--help'.\n", chosen != NULL ? chosen->name : "",
                chosen != NULL ? " " : "");
    }
    return s.misused ? EXIT_BAD_USAGE : EXIT_BAD_DATA;
}
