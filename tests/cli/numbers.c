/* Reading and writing numbers, against the C library's. */
#include "io/number.h"
#include "io/print.h"
#include "support/harness.h"
#include "worlds/random.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

static float read_float(const char *text) {
    io_number number = {0};
    assert_true(io_parse_number(io_text_of(text), &number));
    return number.value;
}

static void print_into(char text[IO_NUMBER_ROOM], float value) {
    size_t length = io_print_float(text, value);
    assert_in_range(length, 1, IO_NUMBER_ROOM - 1);
    text[length] = '\0';
}

static float random_float(world_random *random) {
    float value = NAN;
    while (!(fabsf(value) < FLT_MAX)) {
        uint32_t bits = (uint32_t)world_random_bits(random);
        memcpy(&value, &bits, sizeof value);
    }
    return value;
}

static void floats_are_written_briefly(void **state) {
    (void)state;
    static const struct {
        float value;
        const char *text;
    } cases[] = {{0, "0"},
                 {-0.0F, "-0"},
                 {-17, "-17"},
                 {0.1F, "0.1"},
                 {1.0F / 3, "0.33333334"},
                 {-1234.5F, "-1234.5"},
                 {0.00025F, "0.00025"},
                 {1e-7F, "1e-7"},
                 {0x1p40F, "1099511627776"},
                 {0x1p-149F, "1e-45"},
                 {FLT_MAX, "3.4028235e38"},
                 {INFINITY, "inf"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[IO_NUMBER_ROOM];
        print_into(text, cases[i].value);
        assert_string_equal(text, cases[i].text);
    }
}

static void expect_round_trip(float value) {
    char text[IO_NUMBER_ROOM];
    print_into(text, value);
    assert_int_equal(bits_of(strtof(text, NULL)), bits_of(value));
    assert_int_equal(bits_of((float)strtod(text, NULL)), bits_of(value));
    assert_int_equal(bits_of(read_float(text)), bits_of(value));
}

static void written_floats_read_back_to_the_same_bits(void **state) {
    (void)state;
    world_random random = {1};
    for (size_t i = 0; i < scaled(100000); i++) {
        expect_round_trip(random_float(&random));
    }
    for (int exponent = -149; exponent <= 127; exponent++) {
        float power = ldexpf(1, exponent); /* where the gaps on its two sides differ */
        expect_round_trip(power);
        expect_round_trip(nextafterf(power, 0));
        expect_round_trip(nextafterf(power, INFINITY));
    }
}

static void coordinates_from_an_origin_read_back_to_the_same_bits(void **state) {
    (void)state;
    static const double origins[] = {4649776, -500008, 52.515625, 0x1p39};
    world_random random = {3};
    for (size_t i = 0; i < scaled(20000); i++) {
        double origin = origins[i % COUNT_OF(origins)];
        float value = (float)origin * world_random_between(&random, 1e-6F, 1e-2F);
        char text[IO_NUMBER_ROOM];
        text[io_print_from(text, origin, value)] = '\0';
        io_number number = {0};
        assert_true(io_parse_number(io_text_of(text), &number));
        assert_true(number.finer == strtod(text, NULL));
        assert_int_equal(bits_of((float)(number.finer - origin)), bits_of(value));

        text[io_print_from(text, origin, i % 3 == 0 ? 1e-30F : -1e-30F)] = '\0';
        assert_true(i % 3 == 0 ? strtod(text, NULL) > origin : strtod(text, NULL) < origin);
    }
}

static void text_near_a_midpoint_is_rounded_once(void **state) {
    (void)state;
    world_random random = {2};
    for (size_t i = 0; i < scaled(20000); i++) {
        float value = random_float(&random);
        char text[200];
        int digits = i % 4 == 0 ? 150 : (int)world_random_below(&random, 30);
        snprintf(text, sizeof text, "%.*e", digits, ((double)value + nextafterf(value, 0)) / 2);
        assert_int_equal(bits_of(read_float(text)), bits_of(strtof(text, NULL)));
    }
    char tie[300];
    snprintf(tie, sizeof tie, "1,000000059604644775390625%0200d", 0);
    assert_true(read_float(tie) == 1);
    tie[strlen(tie) - 1] = '1';
    assert_true(read_float(tie) == 1 + FLT_EPSILON);
}

static void only_whole_fields_are_numbers(void **state) {
    (void)state;
    assert_true(read_float("+.5") == 0.5F && read_float("5.") == 5 && read_float("2,5E+1") == 25);
    assert_true(read_float("\xE2\x88\x92"
                           "3") == -3);
    assert_true(read_float("1e99999999999") == INFINITY && read_float("0e99999999999") == 0);
    static const char *const bad[] = {"",        "-",  ".",   "1e",   "e1", "1 2", "1.2.3",
                                      "1,200.5", "3-", "(3)", "0x10", "1m", "--1", "1e2.5"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        io_number number;
        assert_false(io_parse_number(io_text_of(bad[i]), &number));
    }
}

static void groups_must_be_regular(void **state) {
    (void)state;
    static const char *const bad[] = {
        "1,20.5",      "1,2000.5", "1200,000.5", "0,200.5",      "1 2",     "1.2.3", "1,200,5",
        "1 200,000.5", "1,200,",   "1.23.456",   "1,234,56,789", "1 200 m", ",200.5"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        io_number number;
        assert_false(io_parse_grouped(io_text_of(bad[i]), &number));
    }
}

static void whole_numbers_are_never_rounded_or_wrapped(void **state) {
    (void)state;
    static const char *const twelve[] = {
        "12", "+12", "12.0", "1.2e1", "0xC", "0X0c", "1.200000000000000000e+01"};
    static const char *const bad[] = {"-1",  "1.5",   "4294967296",   "0x100000000", "0x",
                                      "0xG", "1.000", "4294967294.5", "1e-9"};
    uint32_t value = 0;
    for (size_t i = 0; i < COUNT_OF(twelve); i++) {
        assert_true(io_parse_whole(io_text_of(twelve[i]), &value));
        assert_int_equal(value, 12);
    }
    assert_true(io_parse_whole(io_text_of("4294967295"), &value));
    assert_int_equal(value, UINT32_MAX);
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_false(io_parse_whole(io_text_of(bad[i]), &value));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(floats_are_written_briefly),
        TEST(written_floats_read_back_to_the_same_bits),
        TEST(coordinates_from_an_origin_read_back_to_the_same_bits),
        TEST(text_near_a_midpoint_is_rounded_once),
        TEST(only_whole_fields_are_numbers),
        TEST(groups_must_be_regular),
        TEST(whole_numbers_are_never_rounded_or_wrapped),
    };
    return RUN_TESTS(tests);
}
