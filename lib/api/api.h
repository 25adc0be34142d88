// What the handles of the public library share.
#pragma once

#include <bsudoku/bsudoku.h>

#include "board/puzzle.h"

struct bsudoku_puzzle {
    bs_puzzle facts; // its solution is NULL unless the verdict is unique
    bs_name size;
    bs_verdict verdict;
    const char *reason;
};

bsudoku_status bs_api_status(bs_status status);
