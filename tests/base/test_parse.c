#include "support/testing.h"

#include "base/parse.h"
#include "base/util.h"

static void numbers_may_sit_on_either_limit(void **state) {
    (void)state;
    uint64_t number = 0;
    bs_error error;
    assert_int_equal(bs_parse_number("5", 5, 9, &number, &error), BS_OK);
    assert_int_equal(number, 5);
    assert_int_equal(bs_parse_number("009", 5, 9, &number, &error), BS_OK);
    assert_int_equal(number, 9);
    assert_int_equal(bs_parse_number("18446744073709551615", 0, UINT64_MAX, &number, &error),
                     BS_OK);
    assert_int_equal(number, UINT64_MAX);
}

static void only_digits_in_range_are_a_number(void **state) {
    (void)state;
    // The last is 2^64 + 7, which would wrap into the range.
    const char *bad[] = {"",   "4",  "10",  "-7",  "+7",  " 7",
                         "7 ", "7x", "7.0", "0x7", "7e0", "18446744073709551623"};
    for (int i = 0; i < BS_COUNT(bad); i++) {
        uint64_t number = 0;
        bs_error error;
        assert_int_equal(bs_parse_number(bad[i], 5, 9, &number, &error), BS_INVALID);
        assert_contains(error.message, bad[i]);
        assert_contains(error.message, "from 5 to 9");
    }
}

typedef bs_status range_parser(const char *, int, bs_range *, bs_error *);

static void check_range(range_parser *parse, const char *text, int min, int max) {
    bs_range range = {0};
    bs_error error;
    assert_int_equal(parse(text, 200, &range, &error), BS_OK);
    assert_int_equal(range.min, min);
    assert_int_equal(range.max, max);
}

static void ranges_have_one_end_or_two(void **state) {
    (void)state;
    check_range(bs_parse_range, "36-45", 36, 45);
    check_range(bs_parse_range, "40", 40, 40);
    check_range(bs_parse_range, "0-200", 0, 200);
    check_range(bs_parse_tenths_range, "4-6.5", 40, 65);
    check_range(bs_parse_tenths_range, "7.2", 72, 72);
    check_range(bs_parse_tenths_range, "0.0-20", 0, 200);
}

static void a_bad_range_changes_nothing(void **state) {
    (void)state;
    range_parser *parsers[] = {bs_parse_range, bs_parse_tenths_range};
    const char *bad[] = {"",   "-",  "4-",   "-4",    "6-4", "0",          "1-201",
                         "4.", ".5", "4.25", "1-2-3", "4,5", "4294967300", "1844674407370955162"};
    for (int p = 0; p < BS_COUNT(parsers); p++) {
        for (int i = 0; i < BS_COUNT(bad); i++) {
            bs_range range = {1, 2};
            bs_error error;
            assert_int_equal(parsers[p](bad[i], 200, &range, &error), BS_INVALID);
            assert_contains(error.message, "MIN-MAX");
            assert_true(range.min == 1 && range.max == 2);
        }
    }
}

static void a_range_includes_its_ends_and_an_unset_one_everything(void **state) {
    (void)state;
    for (int value = 0; value < 8; value++) {
        assert_int_equal(bs_range_allows((bs_range){3, 5}, value), value >= 3 && value <= 5);
        assert_true(bs_range_allows((bs_range){0, 0}, value));
    }
}

static void a_name_must_match_whole(void **state) {
    (void)state;
    const char *const names[] = {"red", "green", "blue", NULL};
    int index = 0;
    bs_error error;
    assert_int_equal(bs_parse_name("blue", names, "colour", &index, &error), BS_OK);
    assert_int_equal(index, 2);
    assert_int_equal(bs_parse_name("gree", names, "colour", &index, &error), BS_INVALID);
    assert_string_equal(error.message, "unknown colour 'gree'; use red, green or blue");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_may_sit_on_either_limit),
        cmocka_unit_test(only_digits_in_range_are_a_number),
        cmocka_unit_test(ranges_have_one_end_or_two),
        cmocka_unit_test(a_bad_range_changes_nothing),
        cmocka_unit_test(a_range_includes_its_ends_and_an_unset_one_everything),
        cmocka_unit_test(a_name_must_match_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
