// Makes a recipe's puzzles on several threads and writes them to standard output, in order.
#pragma once

#include "generate/recipe.h"
#include "render/record.h"

// Stops early when runtime/stop.h says so, or with BS_SHORT when the kind runs out. Whatever the
// status, the output is complete as far as it goes, and *written counts its puzzles.
bs_status puzzle_stream_write(const bs_recipe *recipe, enum record_format format, uint64_t count,
                              int threads, uint64_t *written, bs_error *error);
