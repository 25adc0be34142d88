// Grids as lines, clashes, and kinds.
#include "board/words.h"
#include "support/testing.h"

#include "base/util.h"
#include "board/kind.h"
#include "board/list.h"
#include "every_shape.h"

static void check_line(const bs_shape *shape) {
    uint8_t grid[BS_MAX_CELLS];
    char line[BS_MAX_CELLS + 1];
    for (int cell = 0; cell < shape->cell_count; cell++) {
        grid[cell] = (uint8_t)(cell % (shape->side + 1));
    }
    bs_grid_to_line(shape, grid, line);
    assert_memory_equal(line, ".123456789ABCDEFGHIJKLMNOPQRSTUVW", shape->side + 1);
    assert_memory_equal(test_grid(shape, line).cells, grid, shape->cell_count);
}

static void a_grid_survives_as_a_line(void **state) {
    (void)state;
    for_every_shape(check_line);
}

static void a_bad_line_is_told_where(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"1234", "4 cells found, 16 expected"},
        {"......5.........", "r2c3"},
        {"...............0", "r4c4"},
        {"\xff...............", "r1c1"},
    };
    for (int i = 0; i < BS_COUNT(cases); i++) {
        uint8_t grid[16];
        bs_error error;
        assert_int_equal(bs_grid_from_line(test_shape("4"), cases[i][0], grid, &error), BS_INVALID);
        assert_contains(error.message, cases[i][1]);
    }
}

static void clashes_are_found_in_rows_then_columns_then_boxes(void **state) {
    (void)state;
    const bs_shape *shape = test_shape("4");
    const char *cases[][2] = {
        {"1....1..2..22...", "2 twice in row 3 (r3c1,r3c4)"},
        {"1....1..2...2...", "2 twice in column 1 (r3c1,r4c1)"},
        {"1....1..2.......", "1 twice in box 1 (r1c1,r2c2)"},
    };
    bs_clash clash;
    for (int i = 0; i < BS_COUNT(cases); i++) {
        assert_true(bs_grid_find_clash(shape, test_grid(shape, cases[i][0]).cells, &clash));
        assert_string_equal(bs_clash_describe(shape, &clash).text, cases[i][1]);
    }
    assert_false(bs_grid_find_clash(shape, test_grid(shape, "1234341221434321").cells, &clash));
}

static void a_kind_includes_only_what_meets_every_limit(void **state) {
    (void)state;
    const bs_kind narrow = {BS_SIZE_9X9, BS_HARD, BS_ROTATE180, .rating = {0, 60},
                            .clues = {24, 30}};
    const bs_kind wide = BS_ANY_9X9;
    assert_string_equal(bs_kind_describe(&narrow).text,
                        "9x9 hard rotate180, rated 0.0-6.0, 24-30 clues");
    assert_string_equal(bs_kind_describe(&wide).text, "9x9");

    bs_puzzle fits = {BS_SIZE_9X9, BS_ROTATE180, BS_HARD, {60, false}, .clues = 24};
    assert_true(bs_kind_includes(&narrow, &fits));
    bs_puzzle misfits[] = {fits, fits, fits, fits, fits};
    misfits[0].level = BS_EASY;
    misfits[1].symmetry = BS_DIAGONAL;
    misfits[2].rating.tenths = 61;
    misfits[3].rating.tenths = 0; // not rated
    misfits[4].clues = 23;
    for (int i = 0; i < BS_COUNT(misfits); i++) {
        assert_false(bs_kind_includes(&narrow, &misfits[i]));
        assert_true(bs_kind_includes(&wide, &misfits[i]));
    }
    fits.size = BS_SIZE_TWIN;
    assert_false(bs_kind_includes(&wide, &fits));
}

static void a_rating_shows_whether_it_is_a_lower_bound(void **state) {
    (void)state;
    assert_string_equal(bs_rating_name((bs_rating){72, false}).text, "7.2");
    assert_string_equal(bs_rating_name((bs_rating){100, true}).text, "10.0+");
    assert_string_equal(bs_rating_name((bs_rating){0, false}).text, "");
}

static void a_list_owns_its_lines(void **state) {
    (void)state;
    struct numbered {
        bs_puzzle puzzle;
        int number;
    };
    BS_LIST_OF(struct numbered) list = {0};
    char line[] = "1...";
    for (int i = 0; i < 100; i++) {
        line[0] = (char)('0' + i % 10);
        struct numbered item = {{.givens = line, .solution = i % 2 ? "1234" : NULL}, i};
        assert_int_equal(bs_list_add(&list, &item, &(bs_error){0}), BS_OK);
    }
    bs_list_truncate(&list, 44);
    assert_int_equal(list.count, 44);
    assert_int_equal(list.items[43].number, 43);
    assert_string_equal(list.items[43].puzzle.givens, "3...");
    assert_string_equal(list.items[43].puzzle.solution, "1234");
    assert_null(list.items[42].puzzle.solution);
    bs_list_free(&list);
    assert_int_equal(list.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_survives_as_a_line),
        cmocka_unit_test(a_bad_line_is_told_where),
        cmocka_unit_test(clashes_are_found_in_rows_then_columns_then_boxes),
        cmocka_unit_test(a_kind_includes_only_what_meets_every_limit),
        cmocka_unit_test(a_rating_shows_whether_it_is_a_lower_bound),
        cmocka_unit_test(a_list_owns_its_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
