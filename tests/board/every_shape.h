#pragma once

#include "board/shape.h"

// Calls `check` with the shape of every box from 2x2 to 32 cells, and with the twin.
void for_every_shape(void (*check)(const bs_shape *shape));
