// Regions and cages: their one text, their faults, and the shapes that they give.
#include "board/words.h"
#include "support/testing.h"

#include <stdlib.h>

#include "base/util.h"
#include "board/list.h"

#define REGIONS "1112132233243444"
#define CAGES "3:r1c1r1c2/9:r1c3r2c2r2c3"

static bs_size size_named(const char *name) {
    return test_shape(name)->size;
}

static void equal_layouts_have_equal_text(void **state) {
    (void)state;
    const char *cases[][3] = {
        {"4x4:jigsaw", "zzz0zA00AA07A777", REGIONS},
        {"4x4:killer", "9:R2C3r1c3r2c2/3:r1c2r1c1", CAGES},
        {"4x4:jigsaw:killer", REGIONS "/" CAGES, REGIONS "/" CAGES},
        {"4x4:x", NULL, ""},
    };
    for (int i = 0; i < BS_COUNT(cases); i++) {
        bs_pieces pieces;
        bs_error error;
        bs_size size = size_named(cases[i][0]);
        assert_int_equal(bs_pieces_parse(cases[i][1], size, &pieces, &error), BS_OK);
        assert_string_equal(bs_pieces_text(&pieces, size).text, cases[i][2]);
    }
}

static void a_bad_layout_names_its_fault(void **state) {
    (void)state;
    const char *cases[][3] = {
        {"4x4:jigsaw", NULL, "needs its regions"},
        {"4x4:jigsaw", "111213223324344", "15 cells, not 16"},
        {"4x4:jigsaw", "1112132233243344", "region at r2c2 has 5 cells, not 4"},
        {"4x4:jigsaw", "111213223324344?", "r4c4 is not a digit or a letter"},
        {"4x4:jigsaw", REGIONS "/" CAGES, "has no cages"},
        {"4x4:jigsaw:killer", CAGES, "needs its regions"},
        {"4x4:killer", "", "needs its cages"},
        {"4x4:killer", "3:r1c1r1c2/5:r1c2r1c3", "r1c2 is in two cages"},
        {"4x4:killer", "3:r1c1r1c1", "r1c1 is twice in one cage"},
        {"4x4:killer", "8:r1c1r1c2", "sum of 8 that no digits reach; its cells make from 3 to 7"},
        {"4x4:killer", "15:r1c1r1c2r1c3r1c4r2c1", "5 cells, but there are only 4 digits"},
        {"4x4:killer", "3:r1c4r1c5", "r1c5 is not on the board"},
        {"4x4:killer", "3=r1c1r1c2", "'3=r1c1r1c2' is not a cage"},
        {"4x4", CAGES, "has no regions or cages"},
    };
    for (int i = 0; i < BS_COUNT(cases); i++) {
        bs_pieces pieces;
        bs_error error;
        assert_int_equal(bs_pieces_parse(cases[i][1], size_named(cases[i][0]), &pieces, &error),
                         BS_INVALID);
        assert_contains(error.message, cases[i][2]);
    }
}

static const bs_shape *shape_in(bs_shape_slot *slot, const char *size, const char *layout) {
    const bs_shape *shape = NULL;
    assert_int_equal(bs_shape_for(slot, size_named(size), layout, &shape, &(bs_error){0}), BS_OK);
    return shape;
}

static void a_slot_follows_the_layout(void **state) {
    (void)state;
    bs_shape_slot slot = {0};
    const bs_shape *shape = shape_in(&slot, "4x4:killer", CAGES);
    uint64_t id = shape->id;
    assert_false(shape->classic);
    assert_int_equal(shape->cages[shape->cells[5].cage].sum, 9);
    assert_int_equal(shape->cells[5].peer_count, 8); // r2c2 also sees r1c3
    assert_true(shape_in(&slot, "4x4:killer", "4:r1c1r1c2/9:r1c3r2c2r2c3")->id != id);
    assert_true(shape_in(&slot, "4x4:killer", CAGES)->id == id);
    assert_string_equal(bs_house_label(NULL, shape_in(&slot, "4x4:jigsaw", REGIONS), 1).text,
                        "region 2");
    assert_null(bs_shape_layout(shape_in(&slot, "4x4:x", NULL)));
    free(slot.shape);
}

static void cages_clash(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"..4..4..........", "4 twice in the 9 cage at r1c3 (r1c3,r2c2)"},
        {"13..............", "the digits in the 3 cage at r1c1 miss its sum"},
        {"3...............", "the digits in the 3 cage at r1c1 miss its sum"},
        {"124..32.........", NULL},
    };
    bs_shape_slot slot = {0};
    const bs_shape *shape = shape_in(&slot, "4x4:killer", CAGES);
    for (int i = 0; i < BS_COUNT(cases); i++) {
        bs_clash clash;
        bool found = bs_grid_find_clash(shape, test_grid(shape, cases[i][0]).cells, &clash);
        assert_int_equal(found, cases[i][1] != NULL);
        if (found) {
            assert_string_equal(bs_clash_describe(shape, &clash).text, cases[i][1]);
        }
    }
    free(slot.shape);
}

static void a_list_keeps_its_own_layout(void **state) {
    (void)state;
    char layout[] = CAGES;
    bs_puzzle puzzle = {.givens = "................", .layout = layout};
    bs_puzzle_list list = {0};
    assert_int_equal(bs_list_add(&list, &puzzle, &(bs_error){0}), BS_OK);
    layout[0] = '4';
    assert_string_equal(list.items[0].layout, CAGES);
    bs_list_free(&list);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_layouts_have_equal_text),
        cmocka_unit_test(a_bad_layout_names_its_fault),
        cmocka_unit_test(a_slot_follows_the_layout),
        cmocka_unit_test(cages_clash),
        cmocka_unit_test(a_list_keeps_its_own_layout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
