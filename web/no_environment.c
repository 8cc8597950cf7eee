/* A page has no environment variables. Saying so here keeps the module free of WASI imports. */
#include <stddef.h>

char *getenv(const char *name);

char *getenv(const char *name) {
    (void)name;
    return NULL;
}
