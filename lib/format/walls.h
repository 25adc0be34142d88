// Regions and cages as the walls round them, which is how a drawing and a Solo id show them.
#pragma once

#include "board/shape.h"

// Whether each cell of a square board has a wall towards the next one across and down.
typedef struct {
    bool right[BS_MAX_PIECE_CELLS];
    bool below[BS_MAX_PIECE_CELLS];
} bs_walls;

bs_walls bs_walls_between(const uint8_t *labels, int side);

// Labels each cell with the first cell of the piece that the walls put it in.
void bs_walls_enclose(const bs_walls *walls, int side, uint8_t *labels);

// Whether walls can show the regions and cages, each of which must then be in one part.
bool bs_pieces_are_connected(const bs_shape *shape);
