// What the site and the booklet call sizes, levels, symmetries and days, in the reader's language.
#pragma once

#include "base/label.h"
#include "board/kind.h"
#include "model/date.h"

// "9×9", "6×6 with 3×2 boxes", "9×9 killer X" or "Twin".
bs_label size_label(bs_size size);

// "Easy 9×9", "Hard twin", or "9×9" for any level.
bs_label kind_label(bs_size size, bs_level level);

// "Very easy", or "Any".
const char *level_label(bs_level level);

// "Half turn", or "Any".
const char *symmetry_label(bs_symmetry symmetry);

// "1 to 9 and A to G", and "1–9 and A–G".
bs_label symbols_label(int side);
bs_label short_symbols_label(int side);

// "Thursday 31 January 2030".
bs_label date_label(day_number day);
