#include "logic/rungs.h"

#include <stdlib.h>

bs_ladder *bs_ladder_new(void) {
    bs_ladder *ladder = malloc(sizeof *ladder);
    if (!ladder) {
        return NULL;
    }
    bs_sheet_init(&ladder->sheet);
    ladder->chains = bs_chain_memory_new();
    if (!ladder->chains) {
        free(ladder);
        return NULL;
    }
    return ladder;
}

void bs_ladder_free(bs_ladder *ladder) {
    if (ladder) {
        free(ladder->chains);
        free(ladder);
    }
}

bs_ladder_result bs_ladder_next(bs_ladder *ladder, const bs_position *position,
                                const bs_ladder_settings *settings, bs_step *step) {
    if (bs_cancelled(settings->cancel)) {
        return BS_LADDER_CANCELLED;
    }
    if (position->empty_count == 0) {
        return BS_LADDER_SOLVED;
    }
    if (bs_position_find_contradiction(position, step)) {
        return BS_LADDER_STEP;
    }
    bs_position_copy(&ladder->sheet.position, position);
    bs_sheet_index(&ladder->sheet);
    bs_scan scan = {
        .sheet = &ladder->sheet,
        .step = step,
        .explain = true,
        .budget = settings->budget ? *settings->budget : INT64_MAX,
        .cancel = settings->cancel,
        .chains = ladder->chains,
    };
    int highest = settings->highest_rung ? settings->highest_rung : BS_RUNG_COUNT;
    int cleared = 0;
    bs_ladder_result result =
        bs_climb(&scan, settings->unique, BS_MIN(highest, BS_RUNG_COUNT), &cleared);
    if (settings->budget) {
        *settings->budget = BS_MAX(scan.budget, 0);
    }
    return result;
}
