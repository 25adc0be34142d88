#include <inttypes.h>
#include <string.h>

#include "cli/answers.h"
#include "cli/bank.h"
#include "cli/grader.h"
#include "runtime/console.h"

static const struct cli_option option_fill_ratings = {
    .name = "fill-ratings",
    .help = "store a rating and an effort for each sound puzzle that has none",
};
static const struct cli_option option_skip_ratings = {
    .name = "no-rating",
    .help = "do not check the stored ratings, which is much faster",
};

struct check {
    struct store *store;
    struct grader *grader;
    bool compare_ratings;
    bool fill_ratings;
    bs_buffer out;
    int64_t checked;
    int64_t bad;
    int64_t unrated;
    int64_t filled;
};

// Above 9x9, a bound tells where a budget ran out, and that may move from release to release.
static bool rating_agrees(bs_size size, bs_rating stored, bs_rating found) {
    if ((stored.lower_bound || found.lower_bound) &&
        bs_size_cell_count(size) > bs_size_cell_count(BS_SIZE_9X9)) {
        return true;
    }
    return stored.tenths == found.tenths || (stored.lower_bound && stored.tenths < found.tenths) ||
           (found.lower_bound && found.tenths < stored.tenths);
}

// Appends "; <fault>" for each way in which the row is wrong.
static void list_faults(bs_buffer *out, const struct grading *grading) {
    const bs_puzzle *stored = &grading->record.puzzle;
    const bs_puzzle *found = &grading->graded;
    if (grading->verdict != BS_UNIQUE) {
        bs_buffer_printf(out, "; %s", grading->reason);
        return;
    }
    if (strcmp(stored->solution, found->solution) != 0) {
        bs_buffer_puts(out, "; its stored solution is wrong");
    }
    if (stored->level != found->level) {
        bs_buffer_printf(out, "; its level is %s, not %s", bs_level_names[found->level],
                         bs_level_names[stored->level]);
    }
    if (stored->clues != found->clues) {
        bs_buffer_printf(out, "; it has %d clues, not %d", found->clues, stored->clues);
    }
    if (stored->symmetry != found->symmetry) {
        bs_buffer_printf(out, "; its symmetry is %s, not %s", bs_symmetry_names[found->symmetry],
                         bs_symmetry_names[stored->symmetry]);
    }
    if (grading->rate && stored->rating.tenths &&
        !rating_agrees(stored->size, stored->rating, found->rating)) {
        bs_buffer_printf(out, "; its rating is %s, not %s", bs_rating_name(found->rating).text,
                         bs_rating_name(stored->rating).text);
    }
}

static bs_status judge_rows(void *context, const struct grading *gradings, int count,
                            bs_error *error) {
    struct check *check = context;
    struct record rated[GRADER_MAX_DELIVERY];
    int rated_count = 0;
    bs_buffer faults = {0};
    for (const struct grading *grading = gradings; grading < gradings + count; grading++) {
        bs_buffer_truncate(&faults, 0);
        list_faults(&faults, grading);
        bool unrated = grading->record.puzzle.rating.tenths == 0;
        if (faults.length > 0) {
            bs_buffer_printf(&check->out, "puzzle %" PRId64 ":%s\n", grading->record.id,
                             faults.data + 1);
            check->bad++;
        } else if (unrated && grading->rate) {
            rated[rated_count++] = (struct record){grading->graded, .id = grading->record.id};
        } else {
            check->unrated += unrated;
        }
    }
    check->checked += count;
    check->out.failed |= faults.failed;
    bs_buffer_free(&faults);
    BS_TRY(console_flush(&check->out, error));
    if (rated_count > 0) {
        BS_TRY(store_set_grades(check->store, rated, rated_count, error));
        check->filled += rated_count;
    }
    return BS_OK;
}

static bs_status take_row(void *context, const struct record *record, const char *damage,
                          bs_error *error) {
    struct check *check = context;
    if (damage) {
        BS_TRY(grader_flush(check->grader, error)); // keeps the list in order of id
        bs_buffer_printf(&check->out, "puzzle %" PRId64 ": %s\n", record->id, damage);
        check->checked++;
        check->bad++;
        return console_flush(&check->out, error);
    }
    bool rate = record->puzzle.rating.tenths ? check->compare_ratings : check->fill_ratings;
    return grader_add(check->grader, &(struct grading){.record = *record, .rate = rate}, error);
}

static void sum_up(const struct check *check) {
    bs_buffer text = {0};
    bs_buffer_printf(&text, "%" PRId64 " checked, %" PRId64 " bad", check->checked, check->bad);
    if (check->fill_ratings) {
        bs_buffer_printf(&text, ", %" PRId64 " newly rated", check->filled);
    } else if (check->unrated > 0) {
        bs_buffer_printf(&text, ", %" PRId64 " unrated (--fill-ratings rates them)",
                         check->unrated);
    }
    console_message("%s: %s", store_name(check->store), bs_buffer_text(&text));
    bs_buffer_free(&text);
}

static bs_status check_bank(struct store *store, const struct arguments *arguments,
                            bs_error *error) {
    struct check check = {
        .store = store,
        .compare_ratings = !arguments_has(arguments, &option_skip_ratings),
        .fill_ratings = arguments_has(arguments, &option_fill_ratings),
    };
    check.grader = grader_new(arguments, judge_rows, &check);
    if (!check.grader) {
        return bs_fail_memory(error);
    }
    bs_status status = store_scan(store, NULL, take_row, &check, error);
    if (status == BS_OK) {
        status = grader_flush(check.grader, error);
    }
    if (status == BS_OK && (check.bad > 0 || !arguments_has(arguments, &option_quiet))) {
        sum_up(&check);
    }
    grader_free(check.grader);
    bs_buffer_free(&check.out);
    return status == BS_OK && check.bad > 0 ? bs_fail(error, BS_SHORT, "%s", "") : status;
}

static bs_status run(const struct arguments *arguments, bs_error *error) {
    struct bank bank;
    bs_status status = bank_open(arguments, STORE_EXISTING, &bank, error);
    if (status == BS_OK) {
        status = check_bank(bank.store, arguments, error);
    }
    bank_close(&bank);
    return status;
}

const struct command check_command = {
    .name = "check",
    .summary = "Solve and grade the whole bank again, and name each bad row",
    .details = "A row is bad if its puzzle is not unique, or if its solution, level, rating,\n"
               "clue count, symmetry or fingerprint is wrong. The exit status is then 1.\n"
               "Nothing is changed, except by --fill-ratings.",
    .options = (const struct cli_option *const[]){&option_fill_ratings, &option_skip_ratings,
                                                  &option_threads, &option_work_limit, BANK_OPTIONS,
                                                  &option_quiet, NULL},
    .examples = (const char *const[]){"bsudoku check", "bsudoku check --fill-ratings", NULL},
    .run = run,
};
