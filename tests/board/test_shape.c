// Sizes, and the shapes' tables checked against plain geometry.
#include "board/words.h"
#include "support/testing.h"

#include "base/util.h"
#include "every_shape.h"

static void sizes_have_one_name_each(void **state) {
    (void)state;
    const struct {
        const char *text, *name;
        int box_rows, cells;
    } cases[] = {
        {"9", "9x9", 3, 81},
        {"9X9", "9x9", 3, 81},
        {"6x6:2x3", "6x6", 2, 36},
        {"12", "12x12", 3, 144},
        {"6x6:3x2", "6x6:3x2", 3, 36},
        {"30x30", "30x30", 5, 900},
        {"32", "32x32", 4, 1024},
        {"twin", "twin", 3, 153},
        {"samurai", "samurai", 3, 369},
        {"Samurai", "samurai", 3, 369},
        {"killer", "9x9:killer", 3, 81},
        {"7:jigsaw", "7x7:jigsaw", 1, 49},
        {"6x6:3x2:X", "6x6:3x2:x", 3, 36},
        {"killer:jigsaw", "9x9:jigsaw:killer", 1, 81},
    };
    for (int i = 0; i < BS_COUNT(cases); i++) {
        const bs_shape *shape = test_shape(cases[i].text);
        assert_string_equal(shape->name.text, cases[i].name);
        assert_int_equal(shape->size.box_rows, cases[i].box_rows);
        assert_int_equal(shape->cell_count, cases[i].cells);
    }
}

static void a_bad_size_is_told_what_to_write(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"3x3", "--box 3x3"},
        {"2x3", "--box 2x3"},
        {"7", "not a prime"},
        {"36", "from 4 to 32"},
        {"0", "from 4 to 32"},
        {"", "from 4 to 32"},
        {"9x", "from 4 to 32"},
        {"9x9 ", "from 4 to 32"},
        {"4294967305", "from 4 to 32"},
        {"6x6:3x3", "not make a 6x6"},
        {"6x6:1x6", "at least 2x2"},
        {"25x25:x", "from 4 to 16"},
        {"7x7:x", "not a prime"},
        {"12x12:killer", "8x8 or 9x9"},
        {"7x7:jigsaw:killer", "8x8 or 9x9"},
        {"13x13:jigsaw", "to 12x12"},
        {"6x6:windoku", "is 9x9"},
        {"windoku:x", "no other rules do"},
        {"jigsaw:killer:x", "no other rules do"},
        {"6x6:3x2:jigsaw", "no boxes"},
        {"samurai:x", "no other rules"},
        {"9x9:thermo", "'thermo' is not one of the rules"},
    };
    for (int i = 0; i < BS_COUNT(cases); i++) {
        bs_size size;
        bs_error error;
        assert_int_equal(bs_size_parse(cases[i][0], &size, &error), BS_INVALID);
        assert_contains(error.message, cases[i][1]);
    }
}

static void check_name(const bs_shape *shape) {
    bs_size size = {0};
    bs_error error;
    assert_int_equal(bs_size_parse(shape->name.text, &size, &error), BS_OK);
    assert_true(bs_size_equal(size, shape->size));
    assert_int_equal(bs_size_cell_count(size), shape->cell_count);
}

static void every_name_reads_back(void **state) {
    (void)state;
    for_every_shape(check_name);
}

static bool are_peers(const bs_shape *shape, const bs_cell *a, const bs_cell *b) {
    int lower_start = shape->frame - shape->side;
    bool both_upper = BS_MAX(BS_MAX(a->row, a->column), BS_MAX(b->row, b->column)) < shape->side;
    bool both_lower = BS_MIN(BS_MIN(a->row, a->column), BS_MIN(b->row, b->column)) >= lower_start;
    bool same_box = a->row / shape->size.box_rows == b->row / shape->size.box_rows &&
                    a->column / shape->size.box_columns == b->column / shape->size.box_columns;
    return a != b && (both_upper || both_lower) &&
           (a->row == b->row || a->column == b->column || same_box);
}

static void check_peers(const bs_shape *shape) {
    // Of the large boards' cells, a sample that meets every row and column.
    int stride = shape->side > 12 ? shape->side + 1 : 1;
    for (int a = 0; a < shape->cell_count; a += stride) {
        const bs_cell *cell = &shape->cells[a];
        assert_int_equal(shape->cell_at[cell->row][cell->column], a);
        int listed[BS_MAX_CELLS] = {0};
        for (int i = 0; i < cell->peer_count; i++) {
            listed[shape->peers[a][i]]++;
        }
        for (int b = 0; b < shape->cell_count; b++) {
            assert_int_equal(listed[b], are_peers(shape, cell, &shape->cells[b]));
        }
    }
}

static void peers_share_a_row_column_or_box(void **state) {
    (void)state;
    for_every_shape(check_peers);
}

static void check_crossings(const bs_shape *shape) {
    int next = 0;
    for (int box = 0; box < shape->box_count; box++) {
        bool in_box[BS_MAX_CELLS] = {false};
        for (int i = 0; i < shape->side; i++) {
            in_box[shape->houses[box].cells[i]] = true;
        }
        for (int line = shape->box_count; line < shape->house_count; line++) {
            uint16_t shared[BS_MAX_SIDE];
            int count = 0;
            for (int i = 0; i < shape->side; i++) {
                shared[count] = shape->houses[line].cells[i];
                count += in_box[shared[count]];
            }
            if (count > 0) {
                const bs_crossing *crossing = &shape->crossings[next++];
                assert_true(crossing->box == box && crossing->line == line);
                assert_int_equal(crossing->cell_count, count);
                assert_memory_equal(crossing->cells, shared, count * sizeof *shared);
            }
        }
    }
    assert_int_equal(shape->crossing_count, next);
}

static void crossings_are_where_boxes_meet_lines(void **state) {
    (void)state;
    for_every_shape(check_crossings);
}

static void the_twins_shared_box_is_in_both_grids(void **state) {
    (void)state;
    const bs_shape *twin = test_shape("twin");
    assert_int_equal(twin->cell_at[0][9], BS_NO_CELL);
    int cell = twin->cell_at[6][7];
    assert_string_equal(bs_cell_name(twin, cell).text, "r7c8");
    const char *houses[] = {"box 9", "row 7 of the upper grid", "row 7 of the lower grid",
                            "column 8 of the upper grid", "column 8 of the lower grid"};
    assert_int_equal(twin->cells[cell].house_count, BS_COUNT(houses));
    for (int i = 0; i < BS_COUNT(houses); i++) {
        assert_string_equal(bs_house_label(NULL, twin, twin->cells[cell].houses[i]).text,
                            houses[i]);
    }
}

static void the_list_of_sizes_is_whole_and_the_cache_holds_it(void **state) {
    (void)state;
    bs_size sizes[BS_MAX_SIZES];
    int count = bs_size_list(sizes);
    int boxes = 0;
    for (int rows = 2; rows <= BS_MAX_BOX_SIDE; rows++) {
        boxes += BS_MAX_SIDE / rows - 1;
    }
    // X in 19 box shapes; killer in 6, with and without X; jigsaw on 9 sides likewise, and as a
    // killer on 4.
    int variants = 19 + 2 * 6 + 2 * 9 + 4;
    assert_int_equal(count, boxes + variants + 3); // and the twin, samurai and windoku
    for (int i = 0; i < count; i++) {
        const bs_shape *shape = test_shape(bs_size_name(sizes[i]).text);
        assert_true(bs_size_equal(shape->size, sizes[i]));
        assert_ptr_equal(shape, test_shape(shape->name.text));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_have_one_name_each),
        cmocka_unit_test(a_bad_size_is_told_what_to_write),
        cmocka_unit_test(every_name_reads_back),
        cmocka_unit_test(peers_share_a_row_column_or_box),
        cmocka_unit_test(crossings_are_where_boxes_meet_lines),
        cmocka_unit_test(the_twins_shared_box_is_in_both_grids),
        cmocka_unit_test(the_list_of_sizes_is_whole_and_the_cache_holds_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
