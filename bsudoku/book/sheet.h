// A book's trim size and margins.
#pragma once

#include "booklet/layout.h"
#include "config/settings.h"

// Reads paper, inner_margin, outer_margin and large_print.
bs_status sheet_read(const struct group *top, struct sheet *sheet);
