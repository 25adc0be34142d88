// The patterns that a branch may use once its links run out. They are the ordinary finders, run on
// what the branch has left of the position.
#include "logic/techniques/branch.h"
#include "logic/techniques/finders.h"

static const bs_rung patterns[] = {
    {.find = bs_find_locked, .technique = BS_POINTING},
    {.find = bs_find_hidden_subset, .technique = BS_HIDDEN_PAIR, .size = 2},
    {.find = bs_find_naked_subset, .technique = BS_NAKED_PAIR, .size = 2},
    {.find = bs_find_fish, .technique = BS_X_WING, .size = 2},
};

// Notes which of a cell's `digits` the branch has turned off.
static void blame(bs_branch *branch, int cell, bs_mask digits) {
    bs_mask gone =
        branch->scan->sheet->position.candidates[cell] & ~branch->working.position.candidates[cell];
    BS_EACH_BIT(digit, gone & digits) {
        branch->pattern_parents[branch->pattern_parent_count++] =
            branch->graph->node_at[cell][digit];
    }
}

// Whether the cell may hold the pattern's digits without spoiling it.
static bool is_within(const bs_sheet *sheet, const bs_step *step, int cell) {
    for (const bs_mark *mark = step->marks; mark < step->marks + step->mark_count; mark++) {
        if (mark->role == BS_ROLE_COVER ? bs_sheet_slot_bit(sheet, mark->house, cell) != 0
                                        : mark->cell == cell) {
            return true;
        }
    }
    return false;
}

// A naked pair needed its cells' other digits gone. The others needed their digits gone from the
// rest of their houses.
static void blame_obstacles(bs_branch *branch, const bs_step *step) {
    const bs_sheet *sheet = &branch->working;
    bool naked = step->technique == BS_NAKED_PAIR;
    for (const bs_mark *mark = step->marks; mark < step->marks + step->mark_count; mark++) {
        if (naked && mark->cell != BS_NO_CELL) {
            blame(branch, mark->cell, ~step->values);
        } else if (!naked && mark->cell == BS_NO_CELL && mark->role == BS_ROLE_PATTERN) {
            BS_EACH_BIT(slot, sheet->empty[mark->house]) {
                int cell = bs_sheet_cell(sheet, mark->house, slot);
                blame(branch, cell, is_within(sheet, step, cell) ? 0 : step->values);
            }
        }
    }
}

static void take_pattern(void *context, const bs_step *step) {
    bs_branch *branch = context;
    int first = branch->pattern_parent_count;
    if (first > BS_MAX_PATTERN_PARENTS - 2 * BS_MAX_SIDE) {
        return;
    }
    blame_obstacles(branch, step);
    int count = branch->pattern_parent_count - first;
    const uint16_t *nodes = &branch->pattern_parents[first];
    for (int i = 0; count > 0 && i < step->removal_count; i++) {
        int node = branch->graph->node_at[step->removals[i].cell][step->removals[i].value - 1];
        bs_branch_add_off(branch, node, (bs_parents){nodes, bs_off(nodes[0]), count});
    }
}

void bs_branch_apply_patterns(bs_branch *branch, int applied) {
    bs_sheet *working = &branch->working;
    int known = branch->off_count;
    if (applied == 0) {
        bs_position_copy(&working->position, &branch->scan->sheet->position);
        bs_sheet_index(working);
        branch->pattern_parent_count = 0;
    }
    for (int i = applied; i < known; i++) {
        const bs_node *node = &branch->graph->nodes[branch->offs[i]];
        bs_sheet_remove(working, node->cell, node->digit);
    }
    bs_step step;
    bs_scan scan = {.sheet = working,
                    .step = &step,
                    .explain = true,
                    .sink = take_pattern,
                    .sink_context = branch};
    for (int i = 0; i < BS_COUNT(patterns) && branch->off_count == known; i++) {
        patterns[i].find(&scan, &patterns[i]);
        branch->scan->budget -= 2 * working->position.shape->cell_count;
    }
}
