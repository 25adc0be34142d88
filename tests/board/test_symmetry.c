#include "support/testing.h"

#include "board/symmetry.h"
#include "every_shape.h"

// One cell that (r, c) goes with. With its own partner in turn, and so on, they make the orbit.
static int partner(const bs_shape *shape, bs_symmetry symmetry, int cell) {
    int r = shape->cells[cell].row;
    int c = shape->cells[cell].column;
    int m = shape->frame - 1;
    // The two mirrors take turns, which leads through all four quarters.
    bool mirror_rows = (2 * r < m) == (2 * c < m) ? 2 * r != m : 2 * c == m;
    const int moved[BS_SYMMETRY_COUNT][2] = {
        [BS_SYMMETRY_NONE] = {r, c},
        [BS_ROTATE180] = {m - r, m - c},
        [BS_MIRROR_XY] = {mirror_rows ? m - r : r, mirror_rows ? c : m - c},
        [BS_MIRROR_X] = {m - r, c},
        [BS_MIRROR_Y] = {r, m - c},
        [BS_ROTATE90] = {c, m - r},
        [BS_DIAGONAL] = {c, r},
    };
    return shape->cell_at[moved[symmetry][0]][moved[symmetry][1]];
}

static void check_orbits_of(const bs_shape *shape, bs_symmetry symmetry) {
    bs_orbit orbits[BS_MAX_CELLS];
    int count = bs_symmetry_orbits(shape, symmetry, orbits);
    int orbit_of[BS_MAX_CELLS] = {0};
    for (int o = 0; o < count; o++) {
        for (int i = 0; i < orbits[o].cell_count; i++) {
            assert_int_equal(orbit_of[orbits[o].cells[i]], 0);
            orbit_of[orbits[o].cells[i]] = o + 1;
        }
    }
    for (int cell = 0; cell < shape->cell_count; cell++) {
        int length = 0;
        int other = cell;
        do {
            other = partner(shape, symmetry, other);
            assert_int_equal(orbit_of[other], orbit_of[cell]);
        } while (++length <= BS_MAX_ORBIT && other != cell);
        assert_in_range(orbit_of[cell], 1, count);
        assert_int_equal(orbits[orbit_of[cell] - 1].cell_count, length);
    }
}

static void check_orbits(const bs_shape *shape) {
    for (bs_symmetry symmetry = 0; symmetry < BS_SYMMETRY_COUNT; symmetry++) {
        bool stays_on_board = true;
        for (int cell = 0; cell < shape->cell_count; cell++) {
            stays_on_board &= partner(shape, symmetry, cell) != BS_NO_CELL;
        }
        bs_error error;
        assert_int_equal(bs_symmetry_check(shape->size, symmetry, &error),
                         stays_on_board ? BS_OK : BS_INVALID);
        if (!stays_on_board) {
            continue;
        }
        check_orbits_of(shape, symmetry);

        // The orbit of r1c2 has its own symmetry and no other that is as strong.
        uint8_t grid[BS_MAX_CELLS] = {0};
        for (int cell = 1; !grid[cell]; cell = partner(shape, symmetry, cell)) {
            grid[cell] = 1;
        }
        assert_int_equal(bs_symmetry_detect(shape, grid), symmetry);
    }
}

static void orbits_follow_the_definitions_and_are_detected(void **state) {
    (void)state;
    for_every_shape(check_orbits);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(orbits_follow_the_definitions_and_are_detected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
