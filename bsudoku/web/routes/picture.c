// A puzzle of the bank, or its solution, as the SVG that `bsudoku draw` makes.
#include "web/routes/routes.h"

#if BSUDOKU_PDF

#include "booklet/picture.h"
#include "runtime/console.h"

// It takes a few milliseconds, so it does not count as work for the solver.
static bs_status reply_picture(struct exchange *exchange, bool solution, bs_error *error) {
    BS_TRY(view_puzzle(exchange, error));
    struct picture_options options = {.format = PICTURE_SVG, .solution = solution};
    bs_status status = picture_render(&exchange->records.items->puzzle, &options,
                                      &exchange->response->body, error);
    if (status == BS_FAILED) {
        console_message("%s", error->message);
        return refuse(exchange, 501, error, N_("this site cannot make pictures"));
    }
    exchange->response->type = "image/svg+xml";
    return status;
}

#else

static bs_status reply_picture(struct exchange *exchange, bool solution, bs_error *error) {
    (void)solution;
    return refuse(exchange, 501, error, N_("this site cannot make pictures"));
}

#endif

bs_status puzzle_picture(struct exchange *exchange, bs_error *error) {
    return reply_picture(exchange, false, error);
}

bs_status solution_picture(struct exchange *exchange, bs_error *error) {
    return reply_picture(exchange, true, error);
}
