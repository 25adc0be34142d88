// The puzzles in one JSON value.
#pragma once

#include <jansson.h>

#include "format/finding.h"

// A new array of the parts of `value` that each hold one puzzle. NULL when out of memory.
json_t *bs_json_list_puzzles(json_t *value);

// Reads one of those parts.
void bs_json_read_puzzle(json_t *part, int64_t line, bs_finding *finding);
