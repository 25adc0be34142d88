#include "logic/ladder.h"

#include <stdlib.h>

#include "logic/chains/branch.h"
#include "logic/chains/implications.h"
#include "logic/chains/shortest.h"
#include "logic/shortcuts/shortcuts.h"
#include "logic/sums/trial.h"
#include "logic/techniques/als.h"

static const bs_technique rating_rungs[] = {
    BS_FULL_HOUSE,
    BS_HIDDEN_SINGLE,
    BS_DIRECT_POINTING,
    BS_DIRECT_HIDDEN_PAIR,
    BS_NAKED_SINGLE,
    BS_DIRECT_HIDDEN_TRIPLE,
    BS_POINTING,
    BS_COMMON_PEERS,
    BS_NAKED_PAIR,
    BS_X_WING,
    BS_HIDDEN_PAIR,
    BS_NAKED_TRIPLE,
    BS_SWORDFISH,
    BS_HIDDEN_TRIPLE,
    BS_XY_WING,
    BS_XYZ_WING,
    BS_UNIQUE_RECTANGLE,
    BS_NAKED_QUAD,
    BS_JELLYFISH,
    BS_HIDDEN_QUAD,
    BS_BUG,
    BS_ALIGNED_PAIR,
    BS_X_CYCLE,
    BS_ALIGNED_TRIPLE,
    BS_NISHIO,
    BS_MULTIPLE_CHAINS,
    BS_DYNAMIC_CHAINS,
    BS_DYNAMIC_CHAINS_PLUS,
};
const bs_ladder bs_rating_ladder = {rating_rungs, BS_COUNT(rating_rungs)};

static const bs_technique basic_rungs[] = {
    BS_FULL_HOUSE,  BS_HIDDEN_SINGLE, BS_NAKED_SINGLE,  BS_POINTING,   BS_NAKED_PAIR,
    BS_HIDDEN_PAIR, BS_NAKED_TRIPLE,  BS_HIDDEN_TRIPLE, BS_NAKED_QUAD, BS_HIDDEN_QUAD,
};

// Those that do not suit a board are skipped there.
static const bs_technique variant_rungs[] = {
    BS_FULL_HOUSE,        BS_CAGE_REMAINDER,
    BS_HIDDEN_SINGLE,     BS_NAKED_SINGLE,
    BS_CAGE_COMBINATION,  BS_INNIE,
    BS_CAGE_PERMUTATION,  BS_POINTING,
    BS_REQUIRED_DIGIT,    BS_COMMON_PEERS,
    BS_MULTI_HOUSE_INNIE, BS_NAKED_PAIR,
    BS_HIDDEN_PAIR,       BS_LAW_OF_LEFTOVERS,
    BS_NAKED_TRIPLE,      BS_HIDDEN_TRIPLE,
    BS_MULTIPLE_INNIES,   BS_NAKED_QUAD,
    BS_HIDDEN_QUAD,       BS_INNIE_OUTIE_DIFFERENCE,
};

bs_ladder bs_basics_for(const bs_shape *shape) {
    return bs_size_is_variant(shape->size) ? (bs_ladder){variant_rungs, BS_COUNT(variant_rungs)}
                                           : (bs_ladder){basic_rungs, BS_COUNT(basic_rungs)};
}

static const bs_technique pattern_rungs[] = {
    BS_X_WING,           BS_FINNED_X_WING,    BS_SWORDFISH,        BS_XY_WING,   BS_XYZ_WING,
    BS_UNIQUE_RECTANGLE, BS_HIDDEN_RECTANGLE, BS_FINNED_SWORDFISH, BS_JELLYFISH, BS_BUG,
};
const bs_ladder bs_pattern_ladder = {pattern_rungs, BS_COUNT(pattern_rungs)};

static const bs_technique chain_rungs[] = {BS_AIC};
const bs_ladder bs_chain_ladder = {chain_rungs, BS_COUNT(chain_rungs)};

static const bs_technique last_rungs[] = {
    BS_ALS_XZ,          BS_ALIGNED_PAIR,   BS_ALIGNED_TRIPLE,      BS_NISHIO,
    BS_MULTIPLE_CHAINS, BS_DYNAMIC_CHAINS, BS_DYNAMIC_CHAINS_PLUS,
};

static const bs_technique killer_rungs[] = {BS_X_WING, BS_SWORDFISH, BS_XY_WING, BS_XYZ_WING,
                                            BS_TRIAL};
const bs_ladder bs_killer_ladder = {killer_rungs, BS_COUNT(killer_rungs)};

static const bs_technique last_killer_rungs[] = {BS_TRIAL};

bs_ladder bs_last_resort_for(const bs_shape *shape) {
    return shape->cage_count > 0 ? (bs_ladder){last_killer_rungs, BS_COUNT(last_killer_rungs)}
                                 : (bs_ladder){last_rungs, BS_COUNT(last_rungs)};
}

bs_ladder bs_ladder_up_to(bs_ladder ladder, int rating) {
    while (ladder.count > 0 && bs_techniques[ladder.rungs[ladder.count - 1]].rating > rating) {
        ladder.count--;
    }
    return ladder;
}

struct bs_climber {
    bs_pencil_grid grid;
    bs_graph graph;
    bs_implications implications;
    bs_branch branch;
    bs_terms terms;
    bs_chain_search chain_search;
    bs_als_search als_search;
    bs_sum_table sum_table;
    bs_trial trial;
    bs_shortcuts shortcuts;
};

bs_climber *bs_climber_new(void) {
    bs_climber *climber = aligned_alloc(_Alignof(bs_climber), sizeof *climber);
    if (climber) {
        climber->grid.shape_id = climber->branch.working.shape_id = climber->sum_table.shape_id = 0;
        bs_shortcuts_init(&climber->shortcuts);
    }
    return climber;
}

bs_pencil_grid *bs_climber_load(bs_climber *climber, const bs_position *position, bs_scan *scan) {
    bs_pencil_load(&climber->grid, position);
    scan->grid = &climber->grid;
    scan->graph = &climber->graph;
    scan->implications = &climber->implications;
    scan->branch = &climber->branch;
    scan->terms = &climber->terms;
    scan->chain_search = &climber->chain_search;
    scan->als_search = &climber->als_search;
    scan->sum_table = &climber->sum_table;
    scan->trial = &climber->trial;
    return &climber->grid;
}

void bs_climber_take_shortcuts(bs_climber *climber, bs_kernel kernel, const uint8_t *solution,
                               bs_scan *scan) {
    bs_shortcuts_start(&climber->shortcuts, kernel, &climber->grid, solution);
    scan->shortcuts = &climber->shortcuts;
}

static bool try_rung(bs_scan *scan, bs_technique technique) {
    return bs_technique_suits(technique, scan->grid->position.shape->size) &&
           (scan->shortcuts ? bs_find_by_shortcut : bs_techniques[technique].find)(scan, technique);
}

bs_ladder_result bs_climb(bs_scan *scan, bs_ladder ladder, bool unique, int *cleared) {
    const bs_shape *shape = scan->grid->position.shape;
    int64_t budget = scan->budget;
    int rung = 0;
    for (; rung < ladder.count && bs_techniques[ladder.rungs[rung]].level <= BS_MEDIUM; rung++) {
        if (try_rung(scan, ladder.rungs[rung])) {
            scan->budget = budget;
            *cleared = rung;
            return BS_LADDER_STEP;
        }
    }
    scan->budget = budget;
    // A move found as the budget ran out may not be the rung's best, so it does not count.
    bool found = false;
    while (rung < ladder.count && bs_scan_spend(scan, shape->house_count)) {
        const bs_technique_row *row = &bs_techniques[ladder.rungs[rung]];
        found = (unique || !row->needs_unique) && try_rung(scan, ladder.rungs[rung]);
        if (found || !bs_scan_spend(scan, 0)) {
            break;
        }
        rung++;
    }
    *cleared = rung;
    if (rung == ladder.count) {
        return BS_LADDER_STUCK;
    }
    return found && bs_scan_spend(scan, 0) ? BS_LADDER_STEP : BS_LADDER_EXHAUSTED;
}

// `scan` brings the step and the sink.
static bs_ladder_result climb_from(bs_climber *climber, const bs_position *position,
                                   const bs_climb_settings *settings, bs_scan scan) {
    bs_climber_load(climber, position, &scan);
    scan.explain = true;
    scan.budget = settings->budget ? *settings->budget : INT64_MAX;
    scan.cancel = settings->cancel;
    scan.givens_suffice = settings->givens_suffice;
    scan.every_house = settings->every_house;
    scan.most_links = settings->most_links;
    int cleared = 0;
    bs_ladder_result result = bs_climb(&scan, settings->ladder, settings->unique, &cleared);
    if (settings->budget) {
        *settings->budget = BS_MAX(scan.budget, 0);
    }
    return result;
}

bs_ladder_result bs_next_move(bs_climber *climber, const bs_position *position,
                              const bs_climb_settings *settings, bs_step *step) {
    if (position->empty_count == 0) {
        return BS_LADDER_SOLVED;
    }
    if (bs_position_find_contradiction(position, step)) {
        return BS_LADDER_STEP;
    }
    return climb_from(climber, position, settings, (bs_scan){.step = step});
}

bool bs_all_moves(bs_climber *climber, const bs_position *position,
                  const bs_climb_settings *settings, bs_sink *sink, void *context) {
    bs_step step;
    bs_scan scan = {.step = &step, .sink = sink, .sink_context = context};
    return climb_from(climber, position, settings, scan) == BS_LADDER_STUCK;
}

typedef struct {
    bs_technique technique;
    bs_sink *sink;
    void *context;
} filter;

static void pass_on_wanted(void *context, const bs_step *step) {
    const filter *wanted = context;
    if (step->technique == wanted->technique) {
        wanted->sink(wanted->context, step);
    }
}

// The technique whose finder reports this one.
static bs_technique rung_of(bs_technique technique) {
    switch (technique) {
    case BS_DIRECT_CLAIMING:
        return BS_DIRECT_POINTING;
    case BS_CLAIMING:
        return BS_POINTING;
    case BS_UNIQUE_LOOP:
        return BS_UNIQUE_RECTANGLE;
    case BS_OUTIE:
    case BS_MULTI_HOUSE_OUTIE:
    case BS_MULTIPLE_OUTIES:
        return technique - 1;
    default:
        return bs_techniques[technique].find ? technique : BS_X_CYCLE;
    }
}

bool bs_moves_of(bs_climber *climber, const bs_position *position,
                 const bs_climb_settings *settings, bs_technique technique, bs_sink *sink,
                 void *context) {
    bs_technique rung = rung_of(technique);
    bs_climb_settings one_rung = *settings;
    one_rung.ladder = (bs_ladder){&rung, 1};
    bs_step step;
    filter wanted = {technique, sink, context};
    bs_scan scan = {.step = &step, .alone = true, .sink = pass_on_wanted, .sink_context = &wanted};
    return climb_from(climber, position, &one_rung, scan) == BS_LADDER_STUCK;
}
