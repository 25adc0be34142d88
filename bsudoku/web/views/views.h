// What the templates want to know of boards, puzzles, reports and choices. A view knows nothing of
// the request or the bank, and is NULL when out of memory.
#pragma once

#include "render/json.h"
#include "render/labels.h"
#include "solve/solve.h"
#include "web/inventory.h"

// For board.html. Shows the line `values`, marking as clues the cells that `givens` fills. NULL is
// an empty line.
json_t *board_view(const bs_shape *shape, const char *givens, const char *values);

// A picture of a symmetry: clues without symbols.
json_t *pattern_view(const bs_shape *shape, bs_symmetry symmetry);

// For the templates heading, facts, board and play. `shown` is the line on the board, and `suffix`
// is a last word for the page's title, or "". `tier` is the puzzle's, or NULL.
json_t *puzzle_view(const bs_shape *shape, const struct record *record, const struct tier *tier,
                    const char *shown, const char *suffix);

// For again.html: what takes another puzzle of its tier, or else of its size and level, or else
// null. Only a booked puzzle needs the `inventory`.
json_t *again_view(const struct record *record, const struct tier *tier,
                   const struct inventory *inventory);

// The keys of stock_choices_view, offering the tiers that are in stock.
json_t *tier_choices_view(const struct tier_stock *tiers, const struct tier *chosen);

// The tier of this name if it is in stock, or else the first that is, or else NULL.
const struct tier *choose_tier_from_stock(const struct tier_stock *tiers, const char *name);

// For steps.html, of a report with steps, and for verdict.html.
json_t *steps_view(const bs_solve_report *report);
json_t *verdict_view(const bs_solve_report *report);

// Any bytes, translated and with a capital and a full stop, for a message that goes on a page.
json_t *json_sentence(const char *text);

// "Friday 25 December 2026".
json_t *day_label(day_number day);

// Appends a field to a query, as in "size=9x9%3Akiller&level=hard".
void query_add(bs_buffer *query, const char *name, const char *value);

// One option of a group in choose.html.
json_t *option_view(const char *value, const char *label, bool checked);

// The group.
json_t *choice_view(const char *field, const char *legend, json_t *options);

// The sizes in stock, or with a NULL stock every size.
json_t *size_options_view(const struct stock *stock, bs_size chosen);

// These move a kind to the nearest one in stock, but never to a variant.
void choose_size_from_stock(const struct stock *stock, bs_kind *kind);
void choose_level_from_stock(const struct stock *stock, bs_kind *kind);

enum choices {
    CHOOSE_DAILY, // a size and a definite level
    CHOOSE_ANY,   // a size, a level or any, and a symmetry or any
};

// The keys `choices`, `choices_exist`, `stock` and `stock_cap`, offering what is in stock.
json_t *stock_choices_view(const struct stock *stock, const bs_kind *chosen, enum choices choices);

// The levels and symmetries that can be asked of the generator.
json_t *generator_choices_view(void);
