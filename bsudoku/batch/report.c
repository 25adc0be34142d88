#include "batch/report.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "runtime/console.h"
#include "runtime/stop.h"
#include "runtime/system.h"

enum { BAR_WIDTH = 24, USUAL_COLUMNS = 80 };
static const double redraw_seconds = 0.1;

struct report report_begin(bool quiet) {
    const char *terminal = getenv("TERM");
    return (struct report){
        .quiet = quiet,
        .on_terminal = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0),
        .began = monotonic_seconds(),
    };
}

static void clear_bar(struct report *report) {
    if (report->bar_shown) {
        fputs("\r\033[K", stderr);
        report->bar_shown = false;
    }
}

void report_progress(struct report *report, int64_t made, int64_t total) {
    double now = monotonic_seconds();
    if (report->quiet || !report->on_terminal || total == 0 ||
        now - report->drawn < redraw_seconds) {
        return;
    }
    char bar[BAR_WIDTH + 1] = "";
    memset(bar, '-', BAR_WIDTH);
    memset(bar, '#', (size_t)(made * BAR_WIDTH / total));
    char line[160];
    int elapsed = (int)(now - report->began);
    snprintf(line, sizeof line, "[%s] %3d%%  %" PRId64 " of %" PRId64 "  %d:%02d", bar,
             (int)(made * 100 / total), made, total, elapsed / 60, elapsed % 60);

    struct winsize window;
    bool measured = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
    fprintf(stderr, "\r%.*s\033[K", (measured ? window.ws_col : USUAL_COLUMNS) - 1, line);
    report->bar_shown = true;
    report->drawn = now;
}

void report_retry(struct report *report, const bs_error *error, int seconds) {
    if (!report->quiet) {
        clear_bar(report);
        console_message("%s; trying again for up to %d s", error->message, seconds);
    }
}

void report_sorted(struct report *report, int64_t moved) {
    if (!report->quiet && moved > 0) {
        clear_bar(report);
        console_message("set the tier of %" PRId64 " puzzle%s", moved, plural(moved));
    }
}

static const char *stop_cause(void) {
    return stop_reason() == STOP_SIGNAL ? "stopped by a signal" : "reached the time limit";
}

bs_status report_stopped_sorting(bs_error *error) {
    return bs_fail(error, BS_SHORT,
                   "%s while sorting puzzles into tiers; the next run goes on from there",
                   stop_cause());
}

bs_status report_dead_tiers(int count, bs_error *error) {
    return count == 0
               ? BS_OK
               : bs_fail(error, BS_SHORT, "%d tier%s can get no puzzle", count, plural(count));
}

bs_status report_outcome(const struct plan_progress *quotas, int dead_tiers, bs_error *error) {
    int64_t kinds = 0;
    int64_t missing = 0;
    bool interrupted = false;
    for (int i = 0; i < quotas->count; i++) {
        const struct quota_progress *progress = &quotas->items[i];
        if (progress->counter.remaining > 0 && progress->end && progress->end->status != BS_SHORT) {
            *error = *progress->end;
            return error->status;
        }
        kinds += progress->counter.remaining > 0;
        missing += progress->counter.remaining;
        interrupted |= progress_is_open(progress);
    }
    if (kinds == 0) {
        return report_dead_tiers(dead_tiers, error);
    }
    const char *cause = interrupted ? stop_cause() : "fell short";
    return bs_fail(error, BS_SHORT, "%s, with %" PRId64 " puzzle%s of %" PRId64 " kind%s not made",
                   cause, missing, plural(missing), kinds, plural(kinds));
}

bs_status report_bookings(struct report *report, const struct bookings *bookings, bs_error *error) {
    clear_bar(report);
    int open = 0;
    const char *failed = NULL;
    for (int i = 0; i < bookings->series.count; i++) {
        const char *name = bookings->series.items[i].name.text;
        const struct series_progress *progress = &bookings->progress[i];
        int booked = bookings->booked[i];
        report->booked |= booked > 0;
        const char *why = progress->obstacle.message;
        if (progress->obstacle.status == BS_FAILED) {
            console_message("series %s: %s", name, why);
            failed = name;
        } else if (progress->open.count > 0) {
            console_message("series %s: booked %d day%s, %d short, the first on %s%s%s", name,
                            booked, plural(booked), progress->open.count,
                            day_text(progress->open.days[0]).text, *why ? ": " : "", why);
            open += progress->open.count;
        } else if (!report->quiet && booked > 0) {
            console_message("series %s: booked %d day%s", name, booked, plural(booked));
        }
    }
    if (failed) {
        return bs_fail(error, BS_FAILED, "series %s could not be booked", failed);
    }
    return open == 0 ? BS_OK
                     : bs_fail(error, BS_SHORT, "%s, with %d day%s not booked",
                               stop_reason() == STOP_NONE ? "fell short" : stop_cause(), open,
                               plural(open));
}

static void report_quota(const struct quota_progress *progress, bool with_successes) {
    const struct quota_counter *counter = &progress->counter;
    if (counter->remaining > 0) {
        console_message("%s: added %" PRId64 ", %" PRId64 " short%s%s",
                        quota_describe(progress->quota).text, counter->added, counter->remaining,
                        progress->end ? ": " : "", progress->end ? progress->end->message : "");
    } else if (with_successes && counter->added > 0) {
        console_message("%s: added %" PRId64, quota_describe(progress->quota).text, counter->added);
    }
}

void report_end(struct report *report, const struct plan_progress *quotas, const char *bank,
                bs_status status) {
    clear_bar(report);
    if (report->quiet && status == BS_OK) {
        return;
    }
    int64_t added = report->added_for_series;
    int64_t duplicates = 0;
    bool resting = false;
    for (int i = 0; i < quotas->count; i++) {
        if (status == BS_OK || status == BS_SHORT) {
            report_quota(&quotas->items[i], !report->quiet && quotas->count > 1);
        }
        added += quotas->items[i].counter.added;
        duplicates += quotas->items[i].counter.duplicates;
        resting |= quotas->items[i].counter.resting;
    }
    char skipped[64] = "";
    if (duplicates > 0) {
        snprintf(skipped, sizeof skipped, "; skipped %" PRId64 " duplicate%s", duplicates,
                 plural(duplicates));
    }
    const char *idle = resting ? "; nothing is due yet" : "; nothing is needed";
    // With the database gone, the last commit may have landed unanswered.
    console_message("added %s%" PRId64 " puzzle%s to %s in %.1f s%s%s",
                    status == BS_RETRY ? "at least " : "", added, plural(added), bank,
                    monotonic_seconds() - report->began, skipped,
                    status == BS_OK && added == 0 && !report->booked ? idle : "");
}
