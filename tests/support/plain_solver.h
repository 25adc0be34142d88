// A slow and obvious solver to check the engine against. It shares no code with the engine: it
// works on text, and builds its own houses from the size.
#pragma once

#include <stdbool.h>

#include "board/size.h"

// The number of solutions of a line, up to `limit`. `first`, unless NULL, gets one as a line.
int plain_count_solutions(bs_size size, const char *line, int limit, char *first);

// "very-easy" to "difficult", for a line with one solution.
const char *plain_level(bs_size size, const char *line);

// The cells that go with `cell`, itself included and perhaps repeated. Returns how many.
int plain_orbit(bs_size size, const char *symmetry, int cell, int partners[4]);
