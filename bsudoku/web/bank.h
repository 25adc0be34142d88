// What a route may do with the bank. The results go into its exchange.
#pragma once

#include "web/exchange.h"

// Reads the kind that the request's fields ask of the bank. A tier gives it its size.
bs_status read_kind(struct exchange *exchange, bs_kind *kind, bs_error *error);

// Takes up to `count` puzzles into `records`, within the client's limit. A `fresh` take that falls
// short is 409.
bs_status take_puzzles(struct exchange *exchange, const bs_kind *kind, int count, bool fresh,
                       bs_error *error);

// The same, with the levels mixed if the kind names none.
bs_status take_mix(struct exchange *exchange, const bs_kind *kind, int count, bool fresh,
                   bs_error *error);

// Undoes either, when they cannot be delivered. It is done for a route that fails.
void give_back_puzzles(struct exchange *exchange);

// Reads the puzzle of the path's id into `records`, if it has been shown, and moves its last-shown
// time.
bs_status view_puzzle(struct exchange *exchange, bs_error *error);

// Reads the bank's `tiers`, if one of the `records` is in a tier.
bs_status load_tiers(struct exchange *exchange, bs_error *error);

// Reads what takes can give into `inventory`, with numbers that stop at SURVEY_CAP.
bs_status load_stock(struct exchange *exchange, bs_error *error);

// The same with exact numbers, `age` seconds old. It counts the whole bank, so no page may call it.
bs_status load_totals(struct exchange *exchange, double *age, bs_error *error);
