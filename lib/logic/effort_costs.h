// The constants of the effort model.
#pragma once

// Fitted by scripts/fit_effort.py. Whole numbers give the same estimate on every platform.
enum {
    MS_PER_CELL_TO_FILL = 2417,
    MS_PER_RATING_TENTH = 2665,
    // For each cell that is empty during a pass:
    MS_BOX_PASS = 403,
    MS_LINE_PASS = 761,
    MS_NAKED_PASS = 2336,
    MS_STUCK_PASS = 3230,
    // How much a single that shows only in a line counts, beside those in boxes, in percent.
    LINE_SINGLE_WEIGHT = 25,
};
