// A board's size as users name it: "9x9", "6x6:3x2" or "twin".
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"

enum { BS_MAX_SIDE = 32, BS_MAX_BOX_SIDE = BS_MAX_SIDE / 2 };

typedef struct {
    uint8_t box_rows;
    uint8_t box_columns;
    bool twin; // two 9x9 grids that share a corner box
} bs_size;

#define BS_SIZE_9X9 ((bs_size){3, 3, false})
#define BS_SIZE_TWIN ((bs_size){3, 3, true})

// A short name returned by value, so that it needs no buffer: bs_size_name(size).text.
typedef struct {
    char text[32];
} bs_name;

static inline int bs_size_side(bs_size size) {
    return size.box_rows * size.box_columns;
}

static inline int bs_size_cell_count(bs_size size) {
    int side = bs_size_side(size);
    return size.twin ? 2 * side * side - side : side * side;
}

static inline bool bs_size_equal(bs_size a, bs_size b) {
    return a.box_rows == b.box_rows && a.box_columns == b.box_columns && a.twin == b.twin;
}

// The squarest boxes with no more rows than columns. False if the side has no boxes.
bool bs_size_of_side(int side, bs_size *size);

// "9", "9x9", "6x6:3x2" or "twin".
bs_status bs_size_parse(const char *text, bs_size *size, bs_error *error);

// "3x2": the rows and columns of one box.
bs_status bs_size_parse_box(const char *text, bs_size *size, bs_error *error);

bs_name bs_size_name(bs_size size);
