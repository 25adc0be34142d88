#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bank/maintenance.h"
#include "runtime/console.h"
#include "store/tiers.h"

struct check {
    struct check_options options;
    struct store *store;
    pthread_mutex_t store_lock; // one thread reads rows while another writes ratings
    struct store_scan scan;
    BS_LIST_OF(struct record) rated; // since the last commit
    bool has_hardest;                // the bank can hold it
    bool has_tiers; // the account can read them, and they have not changed during the check
    struct tiers tiers;
    int64_t sorted_to;
    int schema_faults;
    int64_t checked;
    int64_t bad;
    int64_t unrated;
    int64_t without_hardest;
    int64_t unsorted;
};

// NULL if the row's last_shown is the mark that its booking or withdrawal calls for.
static const char *mark_fault(const struct scanned_row *row) {
    const struct holds *holds = &row->holds;
    utc_time shown = row->record.last_shown, mark = holds_mark(holds);
    if (mark == UTC_WITHDRAWN && shown == mark) {
        bool booked = holds->booking.series.text[0] || holds->given_up.series.text[0];
        return booked == (holds->shown_before >= UTC_BOOKED)
                   ? NULL
                   : "its withdrawal's last_shown does not agree with its booking";
    }
    if (mark == UTC_WITHDRAWN) {
        return "it is withdrawn, but its last_shown is not 9999-12-31";
    }
    if (shown >= UTC_WITHDRAWN) {
        return "its last_shown marks it as withdrawn, but table withdrawals does not have it";
    }
    if (mark == UTC_BOOKED) {
        return shown == mark ? NULL : "it is booked, but its last_shown is not 9999-01-01";
    }
    return shown >= UTC_BOOKED
               ? "its last_shown marks it as booked, but table bookings does not have it"
               : NULL;
}

static bs_status read_row(void *context, struct question *question, bool *end, bs_error *error) {
    struct check *check = context;
    const struct scanned_row *row = NULL;
    pthread_mutex_lock(&check->store_lock);
    bs_status status = store_scan_next(check->store, &check->scan, &row, error);
    pthread_mutex_unlock(&check->store_lock);
    *end = !row;
    if (!row) {
        return status;
    }
    question->claim.id = row->record.id;
    if (row->damage) {
        bs_buffer_puts(&question->fault, row->damage);
        return BS_OK;
    }
    const char *fault = check->scan.with_holds ? mark_fault(row) : NULL;
    if (fault) {
        bs_buffer_puts(&question->fault, fault);
        return BS_OK;
    }
    const bs_puzzle *stored = &row->record.puzzle;
    question->claim.tier = row->record.tier;
    BS_TRY(bs_puzzle_copy(&question->claim.puzzle, stored, error));
    BS_TRY(question_set_board(question, stored->size, stored->layout, error));
    return bs_grid_from_line(question->shape, stored->givens, question->givens, error);
}

// Above 9x9, a bound tells where a budget ran out, and that may move from release to release.
static bool rating_agrees(bs_size size, bs_rating stored, bs_rating found) {
    if ((stored.lower_bound || found.lower_bound) &&
        bs_size_cell_count(size) > bs_size_cell_count(BS_SIZE_9X9)) {
        return true;
    }
    return stored.tenths == found.tenths || (stored.lower_bound && stored.tenths < found.tenths) ||
           (found.lower_bound && found.tenths < stored.tenths);
}

// Gives the list, ready for one more fault.
static bs_buffer *next_fault(bs_buffer *faults) {
    bs_buffer_puts(faults, faults->length > 0 ? "; " : "");
    return faults;
}

static void list_faults(bs_buffer *faults, const bs_puzzle *stored, const bs_puzzle *found,
                        bool rated) {
    if (strcmp(stored->solution, found->solution) != 0) {
        bs_buffer_puts(next_fault(faults), "its stored solution is wrong");
    }
    if (stored->level != found->level) {
        bs_buffer_printf(next_fault(faults), "its level is %s, not %s",
                         bs_level_names[found->level], bs_level_names[stored->level]);
    }
    if (stored->clues != found->clues) {
        bs_buffer_printf(next_fault(faults), "it has %d clues, not %d", found->clues,
                         stored->clues);
    }
    if (stored->symmetry != found->symmetry) {
        bs_buffer_printf(next_fault(faults), "its symmetry is %s, not %s",
                         bs_symmetry_names[found->symmetry], bs_symmetry_names[stored->symmetry]);
    }
    if (stored->effort && bs_size_is_variant(stored->size)) {
        bs_buffer_puts(next_fault(faults), "a variant has no effort");
    }
    if ((stored->rating.tenths || stored->hardest) && !bs_size_is_rated(stored->size)) {
        bs_buffer_puts(next_fault(faults), "a killer has no rating");
    } else if (rated && stored->rating.tenths &&
               !rating_agrees(stored->size, stored->rating, found->rating)) {
        bs_buffer_printf(next_fault(faults), "its rating is %s, not %s",
                         bs_rating_name(found->rating).text, bs_rating_name(stored->rating).text);
    }
    if (stored->hardest && found->hardest && strcmp(stored->hardest, found->hardest) != 0) {
        bs_buffer_printf(next_fault(faults), "its hardest technique is %s, not %s", found->hardest,
                         stored->hardest);
    }
}

static bool lacks_rating(const bs_puzzle *stored) {
    return stored->rating.tenths == 0 && bs_size_is_rated(stored->size);
}

// Release 1.0.0 and SQL files leave it out. A lower bound has none.
static bool lacks_hardest(const struct check *check, const bs_puzzle *stored) {
    return check->has_hardest && stored->rating.tenths && !stored->rating.lower_bound &&
           !stored->hardest && stored->clues < bs_size_cell_count(stored->size);
}

static bs_status judge_row(const void *context, struct question *question, bs_error *error) {
    const struct check *check = context;
    const bs_puzzle *stored = &question->claim.puzzle;
    bool lacking = lacks_rating(stored) || lacks_hardest(check, stored);
    bool rate = (lacking && check->options.fill_ratings) ||
                (stored->rating.tenths && check->options.compare_ratings);
    BS_TRY(question_grade(question, rate ? BS_GRADE_RATING : BS_GRADE_LEVEL, error));
    if (question->graded.solution) {
        list_faults(&question->fault, stored, &question->graded, rate);
    }
    return BS_OK;
}

static bs_status report_bad(struct check *check, int64_t id, const char *fault, bs_error *error) {
    check->bad++;
    bs_buffer line = {0};
    bs_buffer_printf(&line, "puzzle %" PRId64 ": %s\n", id, fault);
    bs_status status = console_flush(&line, error);
    bs_buffer_free(&line);
    return status;
}

static bs_status name_bad_row(void *context, const struct question *question, bs_error *error) {
    struct check *check = context;
    check->checked++;
    return report_bad(check, question->claim.id, question->fault.data, error);
}

// The row is not at fault if a fill has changed the tiers since the check began.
static bs_status report_wrong_tier(struct check *check, const struct record *row, bs_tier_name tier,
                                   bs_error *error) {
    int64_t sorted_to = 0;
    pthread_mutex_lock(&check->store_lock);
    bs_status status = store_sorted_to(check->store, &check->tiers, &sorted_to, error);
    pthread_mutex_unlock(&check->store_lock);
    BS_TRY(status);
    if (row->id > sorted_to) {
        check->has_tiers = false;
        console_message(
            "a fill is sorting the bank again, so tiers are not checked from puzzle %" PRId64 " on",
            row->id);
        return BS_OK;
    }
    char fault[160];
    snprintf(fault, sizeof fault, "its tier is %s, not %s (--fill-ratings moves it)",
             tier.text[0] ? tier.text : "NULL", row->tier.text[0] ? row->tier.text : "NULL");
    return report_bad(check, row->id, fault, error);
}

static bs_status note_sound_row(void *context, const struct question *question, bs_error *error) {
    struct check *check = context;
    const struct record *row = &question->claim;
    bool fills = check->options.fill_ratings;
    bool unrated = lacks_rating(&row->puzzle);
    bool without_hardest =
        lacks_hardest(check, &row->puzzle) && (!fills || question->graded.hardest);
    bs_tier_name tier = tiers_sort(&check->tiers, &row->puzzle);
    bool misplaced = check->has_tiers && strcmp(tier.text, row->tier.text) != 0;
    check->checked++;
    check->unrated += unrated;
    check->without_hardest += without_hardest;
    if (misplaced && !fills && row->id <= check->sorted_to) {
        return report_wrong_tier(check, row, tier, error);
    }
    check->unsorted += misplaced;
    if (!fills || !(unrated || without_hardest || misplaced)) {
        return BS_OK;
    }
    struct record mended = {unrated || without_hardest ? question->graded : row->puzzle,
                            .id = row->id};
    return bs_list_add(&check->rated, &mended, error);
}

static bs_status store_ratings(void *context, bs_error *error) {
    struct check *check = context;
    if (check->rated.count == 0) {
        return BS_OK;
    }
    pthread_mutex_lock(&check->store_lock);
    bs_status status =
        store_set_grades(check->store, check->rated.items, check->rated.count, error);
    pthread_mutex_unlock(&check->store_lock);
    bs_list_truncate(&check->rated, 0);
    return status;
}

static void sum_up(const struct check *check) {
    bs_buffer text = {0};
    bs_buffer_printf(&text, "%" PRId64 " checked, %" PRId64 " bad", check->checked, check->bad);
    if (check->options.fill_ratings) {
        bs_buffer_printf(&text, ", %" PRId64 " newly rated", check->unrated);
    } else if (check->unrated > 0) {
        bs_buffer_printf(&text, ", %" PRId64 " unrated (--fill-ratings rates them)",
                         check->unrated);
    }
    if (check->without_hardest > 0) {
        bs_buffer_printf(&text,
                         check->options.fill_ratings
                             ? ", %" PRId64 " given their hardest technique"
                             : ", %" PRId64 " without a hardest technique (--fill-ratings adds it)",
                         check->without_hardest);
    }
    if (check->unsorted > 0) {
        bs_buffer_printf(&text,
                         check->options.fill_ratings
                             ? ", %" PRId64 " moved to their tier"
                             : ", %" PRId64 " waiting for their tier (the next fill sorts them)",
                         check->unsorted);
    }
    if (check->schema_faults > 0) {
        bs_buffer_printf(&text, ", and %d fault%s in the schema (run 'bsudoku migrate')",
                         check->schema_faults, plural(check->schema_faults));
    }
    console_message("%s: %s", store_name(check->store), bs_buffer_text(&text));
    bs_buffer_free(&text);
}

static bs_status begin_check(struct check *check, bs_error *error) {
    struct store *store = check->store;
    bool fills = check->options.fill_ratings;
    BS_TRY(store_may(store, fills ? STORE_WRITE_COLUMNS : STORE_READ_COLUMNS, &check->has_hardest,
                     error));
    BS_TRY(store_may(store, STORE_READ_TIERS, &check->has_tiers, error));
    check->has_hardest &= check->has_tiers;
    BS_TRY(store_may(store, STORE_READ_SERIES, &check->scan.with_holds, error));
    BS_TRY(store_read_tiers(store, &check->tiers, error));
    return check->has_tiers ? store_sorted_to(store, &check->tiers, &check->sorted_to, error)
                            : BS_OK;
}

bs_status bank_check(struct store *store, struct check_options options, bs_error *error) {
    struct check check = {options, store, .store_lock = PTHREAD_MUTEX_INITIALIZER,
                          .scan.ids = options.ids};
    BS_TRY(bank_check_schema(store, options.quiet, &check.schema_faults, error));
    struct question_source rows = {&check, .ask = read_row, .reject = name_bad_row};
    struct answerer answerer = {&check, .answer = judge_row, .accept = note_sound_row,
                                .commit = store_ratings};
    bs_status status = begin_check(&check, error);
    if (status == BS_OK) {
        status = answer_all(options.solving, &rows, &answerer, error);
    }
    free(check.tiers.items);
    bs_list_free(&check.scan.page);
    bs_list_free(&check.rated);
    if (status == BS_FAILED && check.schema_faults > 0) {
        return bs_error_prefix(error, "run 'bsudoku migrate', then check the rows again");
    }
    BS_TRY(status);
    bool faulty = check.bad > 0 || check.schema_faults > 0;
    if (faulty || !options.quiet) {
        sum_up(&check);
    }
    return faulty ? fail_as_reported(error, BS_SHORT) : BS_OK;
}
