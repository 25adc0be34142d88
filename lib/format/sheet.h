// A grid on a spreadsheet that has spare rows or columns round it, or whose rows have lost their
// trailing tabs. One that fills its lines exactly is an ordinary block.
#pragma once

#include "format/block.h"

// False if the lines at the front of the window are not such a sheet. `side` is 0 if not known.
bool bs_sheet_gather(bs_window *window, int side, bs_block *block);
