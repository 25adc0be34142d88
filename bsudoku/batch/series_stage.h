// The two stages of a run that book its series.
#pragma once

#include "batch/writer.h"

// Stores the plan's series and books their open days. It spends a few seconds at most on making
// the puzzles that the stock lacks.
bs_status book_series(struct writer *writer, const struct fill *fill);

// Meets the plan's quotas, and beside them makes and books what the series still lack. The factory
// stays open, with the plan's quotas alone.
bs_status stock_beside_series(struct writer *writer, const struct fill *fill);
