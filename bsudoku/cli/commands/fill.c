#include "batch/fill.h"
#include "cli/options.h"
#include "runtime/stop.h"

static const struct cli_option option_dry_run = {
    .name = "dry-run",
    .help = "print what would be made, and change nothing",
};

static bs_status read_one_kind(const struct arguments *arguments, struct quota *quota,
                               uint8_t *base, bs_error *error) {
    if (arguments_has(arguments, &option_config) && !arguments_has(arguments, &option_count)) {
        return bs_fail(error, BS_INVALID,
                       "options that name a kind replace the plan's stock; add --count N to make "
                       "that kind, or leave them out to run the plan");
    }
    bs_recipe recipe;
    BS_TRY(options_recipe(arguments, &recipe, base, error));
    bs_status status = recipe.kind.tier.text[0] ? BS_OK : bs_recipe_check(&recipe, error);
    *quota = (struct quota){
        .kind = recipe.kind,
        .mode = QUOTA_ADD,
        .target = (int64_t)arguments_number(arguments, &option_count, 1),
        .technique = recipe.technique,
        .base = recipe.base,
    };
    return status == BS_SHORT ? BS_OK : status; // the run reports and records that
}

static void apply_quota_flags(const struct arguments *arguments, struct quota *quota) {
    quota->call_limit =
        (uint32_t)arguments_number(arguments, &option_call_limit, quota->call_limit);
    quota->no_rating |= arguments_has(arguments, &option_no_rating);
}

static void apply_flags(const struct arguments *arguments, struct plan *plan) {
    plan->threads = (int)arguments_number(arguments, &option_threads, (uint64_t)plan->threads);
    plan->time_limit = (uint32_t)arguments_number(arguments, &option_time_limit, plan->time_limit);
    plan->seed = arguments_number(arguments, &option_seed, plan->seed);
    plan->seeded |= arguments_has(arguments, &option_seed);
    apply_quota_flags(arguments, &plan->inherited); // which the series' puzzles follow
    for (int i = 0; i < plan->quota_count; i++) {
        apply_quota_flags(arguments, &plan->quotas[i]);
    }
}

static bs_status run(const struct arguments *arguments, struct bank *bank, bs_error *error) {
    bool dry_run = arguments_has(arguments, &option_dry_run);
    BS_TRY(bank_find(bank, dry_run ? STORE_OPTIONAL : STORE_CREATE, error));
    struct plan plan = bank->plan;
    struct fill fill = {
        .plan = &plan,
        .bank = bank->options,
        .alone = arguments_any(
            arguments, OPTIONS(KIND_OPTIONS, &option_technique, &option_base, &option_count)),
        .quiet = arguments_has(arguments, &option_quiet),
    };
    struct quota one_kind;
    uint8_t base[BS_MAX_CELLS];
    if (fill.alone) {
        BS_TRY(read_one_kind(arguments, &one_kind, base, error));
        plan.quotas = &one_kind;
        plan.quota_count = 1;
    } else if (!plan.path) {
        return bs_fail(error, BS_INVALID,
                       "nothing to fill; name a plan with --config FILE, or one kind to add, "
                       "such as --level easy --count 100");
    } else {
        BS_TRY(plan_require_stock(&plan, error));
    }
    apply_flags(arguments, &plan);
    if (dry_run) {
        return fill_preview(&fill, error);
    }
    stop_on_signals();
    return fill_run(&fill, error);
}

const struct command fill_command = {
    .name = "fill",
    .summary = "Make the puzzles that the plan asks for and store them",
    .details = "Runs the plan once, and makes the bank first if the database is empty. With\n"
               "--count or any option that names a kind, it adds that one kind instead. Other\n"
               "options override the plan's keys of the same name. If the plan lists tiers,\n"
               "they become the bank's, and its puzzles are sorted into them. Series\n"
               "are booked ahead, on top of the stock's targets.\n\n"
               "Several runs, on any hosts, may share a plan. SIGTERM, SIGINT and the time\n"
               "limit commit the finished puzzles and stop. A run that falls short says why\n"
               "and exits 1.",
    .options = OPTIONS(BANK_OPTIONS, &option_dry_run, &option_quiet, &option_threads,
                       &option_time_limit, &option_count, &option_tier, RECIPE_OPTIONS),
    .examples =
        EXAMPLES("bsudoku fill --config /etc/bsudoku/bsudoku.conf",
                 "bsudoku fill --config /etc/bsudoku/bsudoku.conf --dry-run",
                 "bsudoku fill --level hard --count 500", "bsudoku fill --tier tough --count 50",
                 "bsudoku fill --size 16x16 --level easy --count 20 --database sqlite:bank.db"),
    .run_on_bank = run,
};
