// Steps as text and as JSON. docs/solving.md lists the keys.
#pragma once

#include "render/json.h"
#include "solve/history.h"

// One numbered line for each step.
void render_steps(bs_buffer *out, const bs_shape *shape, const bs_history *steps);

// An array. NULL when out of memory.
json_t *steps_to_json(const bs_shape *shape, const bs_history *steps);

// An array of names, such as "r1c2". NULL when out of memory.
json_t *cells_to_json(const bs_shape *shape, const uint16_t *cells, int count);
