// The booklet form and its PDF.
#include "runtime/language.h"
#include "web/routes/routes.h"

#if BSUDOKU_PDF

#include <inttypes.h>
#include <stdlib.h>

#include "booklet/booklet.h"
#include "logic/technique.h"
#include "runtime/console.h"
#include "web/fields.h"
#include "web/views/views.h"

// Cells in all, which keeps a booklet of large boards to a few seconds.
enum { USUAL_PUZZLES = 20, MAX_PUZZLES = 200, MAX_CELLS = 200 * 256 };

struct order {
    bs_kind kind;
    int count;
    bool fresh;
    struct booklet_options options;
    struct exchange *exchange;
    bool by_level;    // the form offers sizes and levels, even if there are tiers
    bool understood;  // the kind has no mistake
    int64_t first_id; // that was taken; it names the file
};

bs_status print_check_site_url(const char *site_url, bs_error *error) {
    struct booklet_options options = {.site_url = site_url};
    if (site_url && booklet_check(&options, BS_SIZE_9X9, error) != BS_OK) {
        return bs_error_prefix(error, "--site-url");
    }
    return BS_OK;
}

static json_t *layout_view(const struct booklet_options *options) {
    static const char *const paper_labels[] = {[BOOKLET_A4] = "A4",
                                               [BOOKLET_LETTER] = NC_("paper", "Letter"),
                                               [BOOKLET_A5] = "A5",
                                               [BOOKLET_6X9] = N_("6×9 in")};
    json_t *papers = json_array();
    for (int paper = 0; paper < BS_COUNT(paper_labels); paper++) {
        json_append(&papers, option_view(booklet_paper_names[paper], _(paper_labels[paper]),
                                         paper == (int)options->paper));
    }
    json_t *counts = JSON_LIST(option_view("", _("Automatic"), options->per_page == 0));
    for (const char *const *name = booklet_per_page_names; *name; name++) {
        json_append(&counts,
                    option_view(*name, *name, strtol(*name, NULL, 10) == options->per_page));
    }
    json_t *solutions = JSON_LIST(option_view("1", _("At the back"), !options->no_solutions),
                                  option_view("0", _("Left out"), options->no_solutions));
    return JSON_OF(
        {"choices", JSON_LIST(choice_view("paper", _("Paper"), papers),
                              choice_view("per_page", _("Puzzles on a page, at most"), counts),
                              choice_view("solutions", _("Solutions"), solutions))});
}

static const char *technique_title(const char *name) {
    bs_technique technique;
    bs_error unknown;
    return name && bs_technique_parse(name, &technique, &unknown) == BS_OK
               ? _(bs_techniques[technique].title)
               : name;
}

// The limits that the form has no choice for come back as boxes to untick.
static json_t *limits_view(const struct order *order, bool by_tier) {
    const bs_kind *kind = &order->kind;
    const struct {
        const char *key, *label, *in_words;
        bool has_choice;
    } limits[] = {
        {"level", _("Only this level: {value}"), level_label(kind->level), !by_tier},
        {"symmetry", _("Only this symmetry: {value}"), symmetry_label(kind->symmetry), !by_tier},
        {"rating", _("Only those rated {value}"), NULL, false},
        {"clues", _("Only those with {value} clues"), NULL, false},
        {"effort", _("Only those that take {value} seconds"), NULL, false},
        {"hardest", _("Only this hardest step: {value}"), technique_title(kind->hardest), false},
    };
    json_t *boxes = json_array();
    for (int i = 0; order->understood && i < BS_COUNT(limits); i++) {
        const char *value = request_field(order->exchange->request, limits[i].key);
        if (value && !limits[i].has_choice) {
            bs_buffer label = {0};
            bs_fill_in(&label, limits[i].label, "value",
                       limits[i].in_words ? limits[i].in_words : value, NULL);
            json_append(&boxes,
                        JSON_OF({"key", json_string(limits[i].key)}, {"value", json_text(value)},
                                {"label", json_from_buffer(&label)}));
        }
    }
    return boxes;
}

static int most_of_size(bs_size size) {
    return BS_MIN(MAX_PUZZLES, MAX_CELLS / bs_size_cell_count(size));
}

static int most_on_offer(const struct exchange *exchange, bs_size size) {
    int allowed = exchange->site->options.take_limit;
    return BS_MIN(most_of_size(size), allowed > 0 ? allowed : MAX_PUZZLES);
}

static json_t *most_by_size_view(const struct exchange *exchange) {
    json_t *sizes = json_object();
    for (int i = 0; i < exchange->inventory.stock.count; i++) {
        bs_size size = exchange->inventory.stock.rows[i].size;
        json_put(&sizes, bs_size_name(size).text, json_integer(most_on_offer(exchange, size)));
    }
    return sizes;
}

static json_t *kind_view(const struct order *order) {
    const struct inventory *inventory = &order->exchange->inventory;
    const struct tier *tier = choose_tier_from_stock(&inventory->tiers, order->kind.tier.text);
    bool by_tier = tier && !order->by_level;
    bs_kind kind = order->kind;
    choose_size_from_stock(&inventory->stock, &kind);
    choose_level_from_stock(&inventory->stock, &kind);
    int most = most_on_offer(order->exchange, by_tier ? tier->kind.size : kind.size);
    return JSON_WITH(by_tier ? tier_choices_view(&inventory->tiers, tier)
                             : stock_choices_view(&inventory->stock, &kind, CHOOSE_ANY),
                     {"limits", limits_view(order, by_tier)}, {"has_tiers", json_boolean(tier)},
                     {"by_tier", json_boolean(by_tier)}, {"max_count", json_integer(most)},
                     {"count", json_integer(BS_MIN(order->count, most))},
                     {"most_by_size", most_by_size_view(order->exchange)});
}

// `notice` says why the order was not met, or is "".
static bs_status reply_form(const struct order *order, const char *notice, bs_error *error) {
    struct exchange *exchange = order->exchange;
    BS_TRY(load_stock(exchange, error));
    json_t *data =
        JSON_WITH(kind_view(order), {"title", json_string(_("Print a booklet"))},
                  {"notice", json_sentence(notice)}, {"layout", layout_view(&order->options)},
                  {"booklet_title", json_text(order->options.title)},
                  {"repeats", json_boolean(!order->fresh)},
                  {"binding", json_integer(order->options.binding_mm)},
                  {"max_title", json_integer(BOOKLET_MAX_TITLE)},
                  {"max_binding", json_integer(BOOKLET_MAX_BINDING_MM)});
    if (exchange->inventory.stock.count > 0) {
        json_put(&data, "script", json_string("booklet"));
    }
    return reply_page(exchange, "print", data, error);
}

static struct order usual_order(struct exchange *exchange) {
    return (struct order){.kind = BS_ANY_9X9,
                          .count = USUAL_PUZZLES,
                          .options.site_url = exchange->site->options.site_url,
                          .exchange = exchange};
}

bs_status print_page(struct exchange *exchange, bs_error *error) {
    struct order order = usual_order(exchange);
    order.by_level = fields_name_size(exchange->request);
    order.fresh = true;
    return reply_form(&order, "", error);
}

static bs_status read_order(struct request *request, struct order *order, bs_error *error) {
    struct booklet_options *options = &order->options;
    int paper = BOOKLET_A4;
    int per_page = -1;
    bool solutions = true;
    BS_TRY(request_read_form(request, error));
    options->title = request_field(request, "title");
    order->by_level = !request_field(request, "tier");
    BS_TRY(fields_only(request,
                       FIELDS(BS_KIND_KEYS, "count", "fresh", "title", "paper", "per_page",
                              "binding", "solutions"),
                       error));
    BS_TRY(field_switch(request, "fresh", &order->fresh, error));
    BS_TRY(read_kind(order->exchange, &order->kind, error));
    order->understood = true;
    BS_TRY(field_choice(request, "paper", booklet_paper_names, &paper, error));
    BS_TRY(field_choice(request, "per_page", booklet_per_page_names, &per_page, error));
    BS_TRY(field_switch(request, "solutions", &solutions, error));
    options->paper = paper;
    options->per_page = per_page < 0 ? 0 : (int)strtol(booklet_per_page_names[per_page], NULL, 10);
    options->no_solutions = !solutions;
    BS_TRY(
        field_number(request, "binding", 0, BOOKLET_MAX_BINDING_MM, &options->binding_mm, error));
    return field_number(request, "count", 1, most_of_size(order->kind.size), &order->count, error);
}

static bs_status draw(void *context, const atomic_bool *cancel, bs_error *error) {
    (void)cancel; // the limits on an order bound the time
    struct order *order = context;
    const struct store_records *records = &order->exchange->records;
    struct booklet booklet = {.items = records->items, .count = records->count};
    order->first_id = records->items[0].id;
    booklet_sort(&booklet, &order->options.tiers);
    bs_status status =
        booklet_render(&booklet, &order->options, &order->exchange->response->body, error);
    if (status == BS_FAILED) {
        console_message("%s", error->message);
        return refuse(order->exchange, 500, error, N_("the booklet could not be drawn"));
    }
    return status;
}

static const char *how_to_widen(const bs_kind *kind) {
    if (bs_range_is_set(kind->rating) || bs_range_is_set(kind->clues)) {
        return _("You can widen the choice to any rating and number of clues.");
    }
    if (bs_kind_needs_rating(kind)) {
        return _("You can widen the choice to any effort and technique.");
    }
    return kind->symmetry != BS_SYMMETRY_ANY ? _("You can widen the choice to any symmetry.")
           : kind->level != BS_LEVEL_ANY     ? _("You can widen the choice to any level.")
           : kind->tier.text[0]              ? _("You can choose another kind.")
                                             : _("You can choose another size.");
}

static bs_status refuse_short(const struct order *order, bs_error *error) {
    struct exchange *exchange = order->exchange;
    const char *advice = how_to_widen(&order->kind);
    if (exchange->records.count == 0) {
        return refuse(exchange, 409, error, N_("there are no puzzles of that kind. %s"), advice);
    }
    return refuse(exchange, 409, error,
                  N_("only %d of the %d puzzles that you asked for can be had, so nothing was "
                     "printed. %s"),
                  exchange->records.count, order->count, advice);
}

static bs_status refuse_repeats(const struct order *order, bs_error *error) {
    struct pool *pool = &order->exchange->site->pool;
    struct store *store = NULL;
    int64_t unshown = 0;
    BS_TRY(pool_borrow(pool, &store, error));
    BS_TRY(pool_return(pool, store,
                       store_count_unshown(store, &order->kind, order->count, &unshown, error),
                       error));
    return refuse(order->exchange, 409, error,
                  N_("the unseen puzzles of that kind make only %d of the %d that you asked for, "
                     "so nothing was printed. Ask for fewer, or allow repeats"),
                  (int)unshown, order->count);
}

static bs_status fill_order(struct exchange *exchange, struct order *order, bs_error *error) {
    BS_TRY(read_order(exchange->request, order, error));
    bs_status status = booklet_check(&order->options, order->kind.size, error);
    if (status == BS_FAILED) {
        console_message("%s", error->message);
        return refuse(exchange, 501, error, N_("this site cannot make booklets"));
    }
    BS_TRY(status);
    status = take_mix(exchange, &order->kind, order->count, order->fresh, error);
    BS_TRY(status == BS_SHORT ? refuse_repeats(order, error) : status);
    if (exchange->records.count < order->count) {
        return refuse_short(order, error);
    }
    BS_TRY(load_tiers(exchange, error));
    order->options.tiers = exchange->tiers;
    return run_work(exchange, draw, order, error);
}

static int count_repeats(const struct store_records *records) {
    int repeats = 0;
    for (int i = 0; i < records->count; i++) {
        repeats += records->items[i].times_shown > 1;
    }
    return repeats;
}

bs_status print_form(struct exchange *exchange, bs_error *error) {
    struct response *response = exchange->response;
    struct order order = usual_order(exchange);
    bs_status status = fill_order(exchange, &order, error);
    if (status == BS_INVALID) {
        bs_error reason = *error;
        give_back_puzzles(exchange);
        if (response->status == 409) { // the form offered more than there is
            stock_cache_renew(&exchange->site->survey);
        }
        bs_buffer_free(&response->body);
        response->status = BS_MAX(response->status, 400);
        return reply_form(&order, reason.message, error);
    }
    BS_TRY(status);
    stock_cache_renew(&exchange->site->survey);
    response->type = "application/pdf";
    response_header(response, "X-Repeats", "%d", count_repeats(&exchange->records));
    response_header(response, "Content-Disposition",
                    "attachment; filename=\"sudoku-%" PRId64 ".pdf\"", order.first_id);
    return BS_OK;
}

#else

bs_status print_check_site_url(const char *site_url, bs_error *error) {
    return site_url ? bs_fail(error, BS_INVALID,
                              "--site-url is for booklets, which this build cannot make")
                    : BS_OK;
}

bs_status print_page(struct exchange *exchange, bs_error *error) {
    return refuse(
        exchange, 501, error,
        N_("this site cannot make booklets, but your browser can print any puzzle's page"));
}

bs_status print_form(struct exchange *exchange, bs_error *error) {
    return print_page(exchange, error);
}

#endif
