#include "board/symmetry.h"

#include "base/parse.h"
#include "base/util.h"

const char *const bs_symmetry_names[BS_SYMMETRY_COUNT + 1] = {
    "none", "rotate180", "mirror-xy", "mirror-x", "mirror-y", "rotate90", "diagonal",
};

// A motion of the square: transpose first, then flip.
enum { FLIP_ROWS = 1, FLIP_COLUMNS = 2, TRANSPOSE = 4, HALF_TURN = FLIP_ROWS | FLIP_COLUMNS };

// Each symmetry's motions. The zeros that pad a row leave a cell where it is.
static const uint8_t motions[BS_SYMMETRY_COUNT][BS_MAX_ORBIT] = {
    [BS_ROTATE180] = {0, HALF_TURN},
    [BS_MIRROR_XY] = {0, FLIP_ROWS, FLIP_COLUMNS, HALF_TURN},
    [BS_MIRROR_X] = {0, FLIP_ROWS},
    [BS_MIRROR_Y] = {0, FLIP_COLUMNS},
    [BS_ROTATE90] = {0, TRANSPOSE | FLIP_COLUMNS, HALF_TURN, TRANSPOSE | FLIP_ROWS},
    [BS_DIAGONAL] = {0, TRANSPOSE},
};

struct place {
    int row, column;
};

static struct place moved_place(int frame, int row, int column, int motion) {
    struct place to = {motion & TRANSPOSE ? column : row, motion & TRANSPOSE ? row : column};
    return (struct place){motion & FLIP_ROWS ? frame - 1 - to.row : to.row,
                          motion & FLIP_COLUMNS ? frame - 1 - to.column : to.column};
}

// BS_NO_CELL if the motion takes it off the board.
static int moved_cell(const bs_shape *shape, int cell, int motion) {
    const bs_cell *from = &shape->cells[cell];
    struct place to = moved_place(shape->frame, from->row, from->column, motion);
    return shape->cell_at[to.row][to.column];
}

int bs_symmetry_image(const bs_shape *shape, bs_symmetry symmetry, int motion, int cell) {
    return moved_cell(shape, cell, motions[symmetry][motion]);
}

bs_status bs_symmetry_parse(const char *text, bs_symmetry *symmetry, bs_error *error) {
    int index = 0;
    BS_TRY(bs_parse_name(text, bs_symmetry_names, "symmetry", &index, error));
    *symmetry = (bs_symmetry)index;
    return BS_OK;
}

static bool outline_has(const bs_blueprint *blueprint, bs_symmetry symmetry) {
    int frame = bs_blueprint_frame(blueprint);
    for (int at = 0; at < frame * frame * BS_MAX_ORBIT; at++) {
        int row = at / frame % frame;
        int column = at % frame;
        struct place to = moved_place(frame, row, column, motions[symmetry][at / frame / frame]);
        if (bs_blueprint_grids_at(blueprint, row, column) !=
            bs_blueprint_grids_at(blueprint, to.row, to.column)) {
            return false;
        }
    }
    return true;
}

bs_status bs_symmetry_check(bs_size size, bs_symmetry symmetry, bs_error *error) {
    bs_blueprint blueprint = bs_blueprint_of(size);
    if (symmetry == BS_SYMMETRY_ANY || outline_has(&blueprint, symmetry)) {
        return BS_OK;
    }
    const char *allowed[BS_SYMMETRY_COUNT + 1] = {0};
    for (int other = 0, count = 0; other < BS_SYMMETRY_COUNT; other++) {
        if (outline_has(&blueprint, other)) {
            allowed[count++] = bs_symmetry_names[other];
        }
    }
    return bs_fail(error, BS_INVALID, N_("the %s's outline has no %s symmetry; use %s"),
                   bs_size_name(size).text, bs_symmetry_names[symmetry],
                   bs_alternatives(allowed).text);
}

// Quarter turns group regions in fours, around at most one in the middle. In the other cases every
// layout has a whole line or is the plain boxes, or, on a 4x4 with diagonals, has no solution.
bs_symmetry bs_regions_symmetry(bs_size size, bs_symmetry symmetry) {
    int side = bs_size_side(size);
    switch (symmetry) {
    case BS_ROTATE90:
        return side % 4 >= 2 || (side == 4 && bs_size_has(size, BS_X)) ? BS_ROTATE180 : symmetry;
    case BS_MIRROR_XY:
        return side <= 5 || side == 7 ? BS_ROTATE180 : symmetry;
    case BS_MIRROR_X:
    case BS_MIRROR_Y:
        return side == 5 ? BS_SYMMETRY_NONE : symmetry;
    case BS_DIAGONAL:
        return side <= 6 ? BS_SYMMETRY_NONE : symmetry;
    default:
        return symmetry;
    }
}

int bs_symmetry_orbits(const bs_shape *shape, bs_symmetry symmetry, bs_orbit *orbits) {
    bool placed[BS_MAX_CELLS] = {false};
    int count = 0;
    for (int cell = 0; cell < shape->cell_count; cell++) {
        bs_orbit orbit = {0};
        for (int i = 0; i < BS_MAX_ORBIT; i++) {
            int partner = moved_cell(shape, cell, motions[symmetry][i]);
            if (!placed[partner]) {
                placed[partner] = true;
                orbit.cells[orbit.cell_count++] = (uint16_t)partner;
            }
        }
        if (orbit.cell_count > 0) {
            orbits[count++] = orbit;
        }
    }
    return count;
}

// Whether each motion takes every region, or every cage, onto a whole one.
static bool pieces_follow(const bs_shape *shape, const uint8_t *piece_of, bs_symmetry symmetry) {
    for (int motion = 1; motion < BS_MAX_ORBIT; motion++) {
        int image_of[BS_NO_CAGE + 1] = {[BS_NO_CAGE] = BS_NO_CAGE + 1}; // plus 1; 0 until it is met
        for (int cell = 0; cell < shape->cell_count; cell++) {
            int image = piece_of[bs_symmetry_image(shape, symmetry, motion, cell)] + 1;
            int *known = &image_of[piece_of[cell]];
            if (*known && *known != image) {
                return false;
            }
            *known = image;
        }
    }
    return true;
}

bool bs_symmetry_holds(const bs_shape *shape, const uint8_t *grid, bs_symmetry symmetry) {
    if (symmetry == BS_SYMMETRY_ANY) {
        return false;
    }
    for (int cell = 0; cell < shape->cell_count; cell++) {
        for (int i = 1; i < BS_MAX_ORBIT; i++) {
            int partner = moved_cell(shape, cell, motions[symmetry][i]);
            if (partner == BS_NO_CELL || !grid[cell] != !grid[partner]) {
                return false;
            }
        }
    }
    return (!bs_size_has(shape->size, BS_JIGSAW) ||
            pieces_follow(shape, shape->pieces.regions,
                          bs_regions_symmetry(shape->size, symmetry))) &&
           (shape->cage_count == 0 || pieces_follow(shape, shape->pieces.cages, symmetry));
}

bs_symmetry bs_symmetry_detect(const bs_shape *shape, const uint8_t *grid) {
    static const bs_symmetry strongest_first[] = {BS_MIRROR_XY, BS_ROTATE90, BS_ROTATE180,
                                                  BS_MIRROR_X,  BS_MIRROR_Y, BS_DIAGONAL};
    for (int i = 0; i < BS_COUNT(strongest_first); i++) {
        if (bs_symmetry_holds(shape, grid, strongest_first[i])) {
            return strongest_first[i];
        }
    }
    return BS_SYMMETRY_NONE;
}
