// The way back to a game that a browser saved. It goes by its clues, since release 1.0.0 saved no
// number, and another bank at the same address would give the number to another puzzle.
#include <inttypes.h>

#include "web/fields.h"
#include "web/routes/routes.h"

static bs_status view_by_clues(struct exchange *exchange, struct store *store,
                               const bs_puzzle *puzzle, bs_error *error) {
    BS_TRY(store_find(store, puzzle, &exchange->id, error));
    return store_view(store, exchange->id, &exchange->records, error);
}

bs_status find_game(struct exchange *exchange, bs_error *error) {
    bs_puzzle puzzle = {.size = BS_SIZE_9X9,
                        .givens = request_field(exchange->request, "puzzle"),
                        .layout = request_field(exchange->request, "layout")};
    BS_TRY(field_size(exchange->request, &puzzle.size, NULL, error));
    if (!puzzle.givens) {
        return bs_fail(error, BS_INVALID, N_("this link names no puzzle"));
    }
    struct pool *pool = &exchange->site->pool;
    struct store *store = NULL;
    BS_TRY(pool_borrow(pool, &store, error));
    bs_status status = view_by_clues(exchange, store, &puzzle, error);
    status = pool_return(pool, store, status, error);
    if (status == BS_SHORT) { // one that is not out yet must look like one that does not exist
        return bs_fail(error, BS_SHORT, N_("this puzzle is not published on this site"));
    }
    if (status == BS_OK || status == BS_GONE) { // its page says that it was withdrawn
        reply_redirect(exchange, "puzzle/%" PRId64, exchange->id);
        return BS_OK;
    }
    return status;
}
