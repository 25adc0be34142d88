// Every route, and what routes share. routes.c has the table.
#pragma once

#include "web/bank.h"

// The server's `answer`, with the site as its context.
void routes_answer(void *site, struct request *request, struct response *response);

// Gives each entry of the site's traffic its route. The last is for requests that found none.
void routes_label_traffic(struct site *site);

route_function asset_get, openapi_get, robots_get;                    // assets.c
route_function home_page, pattern_fragment, take_form, find_form;     // home.c
route_function puzzle_page, solution_page, explanation_page;          // puzzle.c
route_function find_game;                                             // game.c
route_function puzzle_picture, solution_picture;                      // picture.c
route_function daily_page, daily_api;                                 // daily.c
route_function series_page, series_api;                               // series.c
route_function embed_page, embed_form;                                // embed.c
route_function take_api, puzzle_api, stock_api;                       // api.c
route_function solve_api, hint_api, verdict_fragment, steps_fragment; // solve.c
route_function solver_page, board_fragment, generate_post, save_post; // solver.c
route_function print_page, print_form;                                // print.c
route_function health_get, metrics_get;                               // status.c

// policy.c: what other sites' pages may do.
bool is_embed(const struct exchange *exchange);
bool is_preflight(const struct exchange *exchange);
route_function reply_preflight, check_origin;
void add_policy_headers(struct exchange *exchange);

// An error page that fits a frame. `failure` has the keys of error.html, and is released.
bs_status reply_embed_error(struct exchange *exchange, json_t *failure, bs_error *error);

// Takes one puzzle of the form's kind into the records, or none if there is none.
bs_status take_from_form(struct exchange *exchange, bs_kind *kind, bs_error *error);

// Reads the puzzle of the request's `series` and `date` into the records.
bs_status find_series_puzzle(struct exchange *exchange, struct series *series, bs_error *error);

bs_status print_check_site_url(const char *site_url, bs_error *error);

// Reads what a page needs to show the first of the `records`, and then gives that page's data.
// `shown` is the line on the board, and `suffix` ends the page's title.
bs_status prepare_puzzle(struct exchange *exchange, const bs_shape **shape, bs_error *error);
json_t *prepared_view(const struct exchange *exchange, const bs_shape *shape, const char *shown,
                      const char *suffix);
