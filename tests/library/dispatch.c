/* Listing, naming and forcing back ends. CTest also runs this under several SEGCAST_BACKEND. */
#include "support/calls.h"

#include <stdlib.h>

static const char *const names[] = {"auto", "scalar", "portable", "sse2",
                                    "avx2", "neon",   "wasm",     "avx512"};

/* What asking for this name should give. */
static segcast_status look_up(const char *name, segcast_backend *backend) {
    for (size_t i = 0; i < backend_count(); i++) {
        if (strcmp(name, names[backend_at(i)]) == 0) {
            *backend = backend_at(i);
            return SEGCAST_OK;
        }
    }
    for (size_t i = 1; i < COUNT_OF(names); i++) {
        if (strcmp(name, names[i]) == 0) {
            return SEGCAST_UNSUPPORTED_BACKEND;
        }
    }
    return SEGCAST_UNKNOWN_BACKEND;
}

static void names_and_numbers(void **state) {
    (void)state;
    segcast_backend found = SEGCAST_BACKEND_AUTO;
    for (segcast_backend backend = 1; backend < COUNT_OF(names); backend++) {
        segcast_backend wanted = found;
        segcast_status status = look_up(names[backend], &wanted);
        assert_string_equal(segcast_backend_name(backend), names[backend]);
        EXPECT_STATUS(segcast_backend_find(names[backend], &found), status);
        assert_int_equal(found, wanted);
    }
    assert_string_equal(segcast_backend_name(SEGCAST_BACKEND_AUTO), names[0]);
    assert_null(segcast_backend_name((segcast_backend)COUNT_OF(names)));
    EXPECT_STATUS(segcast_backend_find("sse", &found), SEGCAST_UNKNOWN_BACKEND);
    EXPECT_STATUS(segcast_backend_find(NULL, &found), SEGCAST_NULL_ARGUMENT);
    EXPECT_STATUS(segcast_backend_find("scalar", NULL), SEGCAST_NULL_ARGUMENT);
    EXPECT_STATUS(segcast_backend_chosen(NULL), SEGCAST_NULL_ARGUMENT);
}

static void a_short_list_is_not_overrun(void **state) {
    (void)state;
    segcast_backend two[2] = {SEGCAST_NONE, SEGCAST_NONE};
    assert_int_equal(segcast_backend_list(NULL, 0), backend_count());
    assert_int_equal(segcast_backend_list(two, 1), backend_count());
    assert_true(two[0] == backend_at(0) && two[1] == SEGCAST_NONE);
}

static void the_environment_chooses_unless_the_options_do(void **state) {
    (void)state;
    const char *forced = getenv("SEGCAST_BACKEND");
    segcast_backend wanted = backend_at(0), chosen = wanted;
    bool named = forced && *forced && strcmp(forced, names[0]) != 0;
    segcast_status status = named ? look_up(forced, &wanted) : SEGCAST_OK;
    EXPECT_STATUS(segcast_backend_chosen(&chosen), status);
    assert_int_equal(chosen, wanted);

    for (const api_call *call = api_calls; call < api_calls + api_call_count; call++) {
        arguments *valid = valid_arguments();
        EXPECT_STATUS(call->make(valid), call->takes & ARG_OPTIONS ? status : SEGCAST_OK);
        valid->options.backend = SEGCAST_BACKEND_PORTABLE;
        EXPECT_OK(call->make(valid));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(names_and_numbers),
        TEST(a_short_list_is_not_overrun),
        TEST(the_environment_chooses_unless_the_options_do),
    };
    return RUN_TESTS(tests);
}
