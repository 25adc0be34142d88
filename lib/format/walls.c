#include "format/walls.h"

#include <string.h>

#include "base/util.h"

bs_walls bs_walls_between(const uint8_t *labels, int side) {
    bs_walls walls = {0};
    for (int cell = 0; cell < side * side; cell++) {
        walls.right[cell] = cell % side == side - 1 || labels[cell] != labels[cell + 1];
        walls.below[cell] = cell / side == side - 1 || labels[cell] != labels[cell + side];
    }
    return walls;
}

// Gives both the lower label. True if that changes one.
static bool join(uint8_t *one, uint8_t *other) {
    bool differ = *one != *other;
    *one = *other = BS_MIN(*one, *other);
    return differ;
}

void bs_walls_enclose(const bs_walls *walls, int side, uint8_t *labels) {
    for (int cell = 0; cell < side * side; cell++) {
        labels[cell] = (uint8_t)cell;
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (int cell = 0; cell < side * side; cell++) {
            if (cell % side < side - 1 && !walls->right[cell]) {
                changed |= join(&labels[cell], &labels[cell + 1]);
            }
            if (cell / side < side - 1 && !walls->below[cell]) {
                changed |= join(&labels[cell], &labels[cell + side]);
            }
        }
    }
}

static bool is_connected(const uint8_t *labels, int side) {
    bs_walls walls = bs_walls_between(labels, side);
    uint8_t firsts[BS_MAX_PIECE_CELLS] = {0};
    bs_walls_enclose(&walls, side, firsts);
    for (int cell = 0; cell < side * side; cell++) {
        if (labels[cell] != BS_NO_CAGE && memchr(labels, labels[cell], firsts[cell])) {
            return false;
        }
    }
    return true;
}

bool bs_pieces_are_connected(const bs_shape *shape) {
    const bs_pieces *pieces = &shape->pieces;
    return (!bs_size_has(shape->size, BS_JIGSAW) || is_connected(pieces->regions, shape->side)) &&
           (!bs_size_has(shape->size, BS_KILLER) || is_connected(pieces->cages, shape->side));
}
