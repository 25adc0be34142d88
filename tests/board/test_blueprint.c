// Shapes whose houses are not a classic board's, and the edges that draw them.
#include "board/words.h"
#include "support/testing.h"

#include <stdlib.h>
#include <string.h>

#include "board/edges.h"
#include "every_shape.h"
#include "support/odd_shapes.h"

static bool plain_peers(const struct plain_board *plain, int a, int b) {
    bool peers = false;
    for (int house = 0; house < plain->houses; house++) {
        peers |= a != b && plain->holds[house][a] && plain->holds[house][b];
    }
    return peers;
}

static void odd_shapes_have_the_plain_solvers_peers(void **state) {
    (void)state;
    for (int i = 0; i < ODD_SHAPE_COUNT; i++) {
        const struct odd_shape *odd = odd_shape(i);
        const bs_shape *shape = odd->shape;
        assert_false(shape->classic);
        assert_int_equal(shape->cell_count, odd->plain->cells);
        for (int a = 0; a < shape->cell_count; a++) {
            int listed[BS_MAX_CELLS] = {0};
            for (int k = 0; k < shape->cells[a].peer_count; k++) {
                listed[shape->peers[a][k]]++;
            }
            for (int b = 0; b < shape->cell_count; b++) {
                assert_int_equal(listed[b], plain_peers(odd->plain, a, b));
            }
        }
        char line[BS_MAX_CELLS + 1];
        odd_puzzle(odd, 1, line);
        assert_false(bs_grid_find_clash(shape, test_grid(shape, line).cells, &(bs_clash){0}));
    }
}

static void shapes_of_one_size_differ_in_their_ids(void **state) {
    (void)state;
    for (int i = 0; i < ODD_SHAPE_COUNT; i++) {
        const bs_shape *shape = odd_shape(i)->shape;
        assert_true(shape->id != test_shape(shape->name.text)->id);
        for (int k = 0; k < i; k++) {
            assert_true(shape->id != odd_shape(k)->shape->id);
        }
    }
    bs_shape *again = bs_shape_new(BS_SIZE_9X9);
    assert_true(again->id == test_shape("9x9")->id);
    free(again);
}

static void extra_houses_are_named_shaded_and_crossed(void **state) {
    (void)state;
    const bs_shape *x = odd_shape_named("x")->shape;
    assert_int_equal(x->cells[40].house_count, 5);
    assert_string_equal(bs_house_label(NULL, x, x->cells[40].houses[4]).text,
                        "the rising diagonal");
    assert_true(x->cells[10].shaded && !x->cells[11].shaded);
    assert_int_equal(x->crossing_count, 54 + 2 * 3);
    // A window meets six lines, and three boxes in more than one cell.
    assert_int_equal(odd_shape_named("windoku")->shape->crossing_count, 54 + 4 * (6 + 3));

    const bs_shape *samurai = odd_shape_named("samurai")->shape;
    assert_int_equal(samurai->cell_count, 369);
    assert_int_equal(samurai->house_count, 131);
    assert_string_equal(bs_house_label(NULL, samurai, 130).text,
                        "column 21 of the bottom-right grid");
}

static void assert_refused(const bs_blueprint *blueprint, const char *message) {
    bs_shape *shape = NULL;
    bs_error error;
    assert_int_equal(bs_shape_from_blueprint(blueprint, &shape, &error), BS_INVALID);
    assert_contains(error.message, message);
}

static void a_blueprint_that_does_not_fit_is_refused(void **state) {
    (void)state;
    bs_blueprint blueprint = bs_blueprint_of((bs_size){2, 2, BS_CLASSIC});
    blueprint.regions = (const uint8_t[]){0, 0, 0, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3};
    assert_refused(&blueprint, "box 1 has 5 cells, not 4");

    blueprint.regions = NULL;
    blueprint.extra_count = 1;
    blueprint.extras = &(bs_extra_house){"the stray", {0, 5, 10, 16}};
    assert_refused(&blueprint, "the stray is not 4 cells");

    bs_extra_house diagonals[BS_MAX_CELL_HOUSES];
    for (int i = 0; i < BS_MAX_CELL_HOUSES; i++) {
        diagonals[i] = (bs_extra_house){"the diagonal", {0, 5, 10, 15}};
    }
    blueprint.extra_count = BS_MAX_CELL_HOUSES;
    blueprint.extras = diagonals;
    assert_refused(&blueprint, "houses on one cell");
}

static int stroke_length(const bs_shape *shape, bs_edge weight) {
    bs_stroke strokes[BS_MAX_STROKES];
    int length = 0;
    for (int i = bs_shape_strokes(shape, weight, strokes) - 1; i >= 0; i--) {
        length += strokes[i].length;
    }
    return length;
}

static void check_strokes(const bs_shape *shape) {
    int side = shape->side;
    int thick = side * (shape->size.box_rows + 1 + shape->size.box_columns + 1);
    int thin = 2 * side * (side + 1) - thick;
    // The twin's grids both draw the box that they share.
    assert_int_equal(stroke_length(shape, BS_THICK), shape->classic ? thick : 2 * thick - 12);
    assert_int_equal(stroke_length(shape, BS_THIN), shape->classic ? thin : 2 * thin - 12);
}

static void thick_edges_go_round_the_boxes(void **state) {
    (void)state;
    for_every_shape(check_strokes);
    bs_stroke strokes[BS_MAX_STROKES];
    assert_int_equal(bs_shape_strokes(test_shape("9x9"), BS_THICK, strokes), 8);

    bs_blueprint blueprint = bs_blueprint_of((bs_size){2, 2, BS_CLASSIC});
    blueprint.regions = (const uint8_t[]){0, 0, 0, 1, 0, 2, 1, 1, 2, 2, 3, 1, 2, 3, 3, 3};
    bs_shape *jigsaw = NULL;
    assert_int_equal(bs_shape_from_blueprint(&blueprint, &jigsaw, &(bs_error){0}), BS_OK);
    assert_int_equal(bs_edge_left_of(jigsaw, 0, 2), BS_THIN);
    assert_int_equal(bs_edge_left_of(jigsaw, 0, 3), BS_THICK);
    assert_int_equal(bs_edge_above(jigsaw, 1, 1), BS_THICK);
    assert_int_equal(bs_edge_above(jigsaw, 4, 0), BS_THICK);
    assert_int_equal(bs_edge_above(jigsaw, 0, 4), BS_NO_EDGE);
    free(jigsaw);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(odd_shapes_have_the_plain_solvers_peers),
        cmocka_unit_test(shapes_of_one_size_differ_in_their_ids),
        cmocka_unit_test(extra_houses_are_named_shaded_and_crossed),
        cmocka_unit_test(a_blueprint_that_does_not_fit_is_refused),
        cmocka_unit_test(thick_edges_go_round_the_boxes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
