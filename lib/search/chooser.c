#include "search/chooser.h"

#include "search/singles.h"

// Each conflict counts a sixteenth more than the one before, so no weight passes 17 bumps for each
// of 32 candidates, and MAX_BUMP keeps that within 32 bits.
enum { FIRST_BUMP = 1 << 10, MAX_BUMP = 1 << 20, GROWTH_SHIFT = 4, RESCALE_SHIFT = 8 };

void bs_chooser_start(bs_chooser *chooser, const bs_cover *cover, const uint8_t *preferred,
                      bs_random random) {
    chooser->cover = cover;
    chooser->random = random;
    chooser->bump = FIRST_BUMP;
    for (int group = 0; group < cover->open_count; group++) {
        chooser->weights[group] = FIRST_BUMP;
        chooser->preferred[group] = chooser->last_held[group] = 0;
        for (int v = cover->starts[group]; preferred && v < cover->starts[group + 1]; v++) {
            if (cover->values[v] == preferred[cover->open_cells[group]]) {
                chooser->preferred[group] = 1U << (v - cover->starts[group]);
            }
        }
    }
}

// A candidate's first seat is in its cell.
static const bs_seats *candidate_seats(const bs_cover *cover, bs_literal literal) {
    bool is_candidate = literal % 2 == 0 && literal < 2 * cover->starts[cover->open_count];
    return is_candidate ? &cover->seats[literal] : NULL;
}

void bs_chooser_note_conflict(bs_chooser *chooser, const int *variables, int count) {
    for (int i = 0; i < count; i++) {
        const bs_seats *seats = candidate_seats(chooser->cover, 2 * variables[i]);
        if (seats) {
            chooser->weights[seats->groups[0]] += chooser->bump;
        }
    }
    chooser->bump += chooser->bump >> GROWTH_SHIFT;
    if (chooser->bump > MAX_BUMP) {
        chooser->bump >>= RESCALE_SHIFT;
        for (int group = 0; group < chooser->cover->open_count; group++) {
            chooser->weights[group] = (chooser->weights[group] >> RESCALE_SHIFT) + 1;
        }
    }
}

void bs_chooser_remember(bs_chooser *chooser, const bs_trail *trail, int depth) {
    for (int i = trail->guess_at[depth]; i < trail->length; i++) {
        const bs_seats *seats = candidate_seats(chooser->cover, trail->literals[i]);
        if (seats) {
            chooser->last_held[seats->groups[0]] = 1U << seats->positions[0];
        }
    }
}

// The highest weight / (candidates - 1)^2, or -1.
static int pick_cell(const bs_chooser *chooser, const bs_trail *trail) {
    int best = -1;
    uint64_t best_weight = 0;
    uint64_t best_cost = 1;
    for (int group = 0; group < chooser->cover->open_count; group++) {
        uint64_t weight = chooser->weights[group];
        if (weight * best_cost <= best_weight || bs_is_settled(trail->alive[group])) {
            continue;
        }
        uint64_t others = bs_mask_count(trail->alive[group]) - 1;
        if (weight * best_cost > best_weight * others * others) {
            best = group;
            best_weight = weight;
            best_cost = others * others;
        }
    }
    return best;
}

bs_literal bs_chooser_pick(bs_chooser *chooser, const bs_trail *trail) {
    int group = pick_cell(chooser, trail);
    if (group < 0) {
        return BS_NO_LITERAL;
    }
    uint32_t options = trail->alive[group];
    if (options & chooser->preferred[group]) {
        options = chooser->preferred[group];
    } else if (options & chooser->last_held[group]) {
        options = chooser->last_held[group];
    } else {
        for (int skip = bs_random_below(&chooser->random, bs_mask_count(options)); skip; skip--) {
            options &= options - 1;
        }
    }
    return bs_cover_group(chooser->cover, group).literals[__builtin_ctz(options)];
}
