#include "render/stock.h"

#include <inttypes.h>
#include <stdlib.h>

#include "bank/series.h"
#include "cli/options.h"
#include "runtime/console.h"
#include "store/tiers.h"

static const struct cli_option option_check = {
    .name = "check",
    .help = "name each kind that is under its target in the plan and each series that lacks a "
            "day, and then exit with 1",
};
static const struct cli_option option_tiers = {
    .name = "tiers",
    .help = "give a row for each tier instead",
};
static const struct cli_option option_format =
    FORMAT_OPTION("how to write the stock (default: line)", stock_format_names);

static bs_status list(struct store *store, enum stock_format format, bs_error *error) {
    struct stock stock;
    bs_buffer text = {0};
    bs_status status = store_stock(store, &stock, error);
    if (status == BS_OK) {
        render_stock(&text, format, &stock);
        status = console_flush(&text, error);
    }
    bs_buffer_free(&text);
    free(stock.rows);
    return status;
}

static bs_status list_tiers(struct store *store, enum stock_format format, bs_error *error) {
    BS_TRY(store_require(store, STORE_READ_TIERS, error));
    struct tier_stock stock;
    bs_buffer text = {0};
    bs_status status = store_tier_stock(store, 0, &stock, error);
    if (status == BS_OK) {
        render_tier_stock(&text, format, &stock);
        status = console_flush(&text, error);
    }
    if (status == BS_OK && stock.count == 0) {
        console_message("the bank has no tiers until 'bsudoku fill' runs a plan that lists them");
    }
    bs_buffer_free(&text);
    free(stock.rows);
    return status;
}

static bool has_targets(const struct plan *plan) {
    for (int i = 0; i < plan->quota_count; i++) {
        if (plan->quotas[i].mode == QUOTA_UNSHOWN) {
            return true;
        }
    }
    return false;
}

// A check with nothing to check would always pass.
static bs_status open_for_check(struct bank *bank, bs_error *error) {
    const struct plan *plan = &bank->plan;
    if (!plan->path) {
        return bs_fail(error, BS_INVALID, "--check needs a plan; name one with --config");
    }
    if (has_targets(plan) || plan->series.count > 0) {
        return store_open(&bank->options, &bank->store, error);
    }
    bank->options.mode = STORE_OPTIONAL;
    BS_TRY(store_open(&bank->options, &bank->store, error));
    struct series_list series;
    bs_status status = series_in_force(bank->store, plan, &series, error);
    free(series.items);
    return status == BS_OK && series.count == 0
               ? bs_fail(error, BS_INVALID, "%s has no 'unshown' target to check", plan->path)
               : status;
}

// A tier of the plan that no fill has stored yet has no puzzles.
static bs_status count_unshown(struct store *store, const struct plan *plan,
                               const struct quota *quota, int64_t *unshown, bs_error *error) {
    bs_kind kind = quota->kind;
    *unshown = 0;
    bs_status status = store_settle_kind(store, &kind, NULL, error);
    if (status == BS_INVALID) {
        return plan->lists_tiers ? BS_OK : bs_error_prefix(error, "%s: tier", quota->place);
    }
    BS_TRY(status);
    return store_count_unshown(store, &kind, quota->target, unshown, error);
}

static bs_status check(struct store *store, const struct plan *plan, bs_error *error) {
    bool under = false;
    for (int i = 0; i < plan->quota_count; i++) {
        const struct quota *quota = &plan->quotas[i];
        if (quota->mode != QUOTA_UNSHOWN) {
            continue;
        }
        int64_t unshown;
        BS_TRY(count_unshown(store, plan, quota, &unshown, error));
        if (unshown < quota->target) {
            console_message("%s: %" PRId64 " unshown, under the target of %" PRId64,
                            bs_kind_describe(&quota->kind).text, unshown, quota->target);
            under = true;
        }
    }
    BS_TRY(series_check(store, plan, &under, error));
    return under ? fail_as_reported(error, BS_SHORT) : BS_OK;
}

static bs_status run(const struct arguments *arguments, struct bank *bank, bs_error *error) {
    bool checking = arguments_has(arguments, &option_check);
    BS_TRY(bank_find(bank, STORE_EXISTING, error));
    BS_TRY(checking ? open_for_check(bank, error)
                    : store_open(&bank->options, &bank->store, error));
    if (!checking || !arguments_has(arguments, &option_quiet)) {
        enum stock_format format = arguments_number(arguments, &option_format, STOCK_LINE);
        BS_TRY((arguments_has(arguments, &option_tiers) ? list_tiers : list)(bank->store, format,
                                                                             error));
    }
    return checking ? check(bank->store, &bank->plan, error) : BS_OK;
}

const struct command stock_command = {
    .name = "stock",
    .summary = "Count the puzzles in the bank, in all and never shown",
    .details = "Gives a row for each size, level and symmetry. For monitoring, --check compares\n"
               "the bank with the plan's 'unshown' targets. With --quiet it leaves the listing\n"
               "out, and then costs the same however large the bank is. Withdrawn puzzles are\n"
               "not counted.",
    .options = OPTIONS(&option_tiers, &option_check, &option_format, BANK_OPTIONS, &option_quiet),
    .examples = EXAMPLES("bsudoku stock", "bsudoku stock --tiers --format json",
                         "bsudoku stock --check --quiet --config /etc/bsudoku/bsudoku.conf"),
    .run_on_bank = run,
};
