#include "cli/answers.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/console.h"
#include "runtime/pipeline.h"
#include "runtime/system.h"

const struct cli_option option_work_limit = {
    .name = "work-limit",
    .value_name = "N",
    .help = "work allowed for one puzzle, in units of about a millisecond (default: 5000)",
    .min = 1,
    .max = 1000000000,
};

// Puzzles travel in batches, which grow with the input: the first answers come at once, and a
// short file of slow puzzles still spreads over all cores.
enum { MAX_BATCH = 256, BATCH_CELLS = MAX_BATCH * 81, BATCH_GROWTH = 32 };

struct job {
    int count;
    struct input_puzzle puzzles[MAX_BATCH];
    uint8_t cells[BATCH_CELLS + BS_MAX_CELLS];
    bs_buffer out;
    bs_buffer reasons; // one for each puzzle, each ended by a NUL
};

struct run {
    const struct answerer *answerer;
    bs_budget budget;
    bs_kernel kernel;
    struct input *input;
    int64_t read_count;
    bool input_ended;
    bs_analyst **analysts; // by worker
    bool fell_short;
};

static bs_status read_batch(void *context, void *slot, bool *end, bs_error *error) {
    struct run *run = context;
    struct job *job = slot;
    int64_t wanted = BS_MIN(1 + run->read_count / BATCH_GROWTH, MAX_BATCH);
    wanted = run->answerer->long_answers ? 1 : wanted;
    job->count = 0;
    for (int used = 0; !run->input_ended && job->count < wanted && used < BATCH_CELLS;) {
        struct input_puzzle *puzzle = &job->puzzles[job->count];
        BS_TRY(input_next(run->input, puzzle, error));
        run->input_ended = !puzzle->grid;
        if (puzzle->grid) {
            puzzle->grid = memcpy(job->cells + used, puzzle->grid, puzzle->shape->cell_count);
            used += puzzle->shape->cell_count;
            job->count++;
        }
    }
    if (run->read_count == 0 && run->answerer->header) {
        bs_buffer_puts(&job->out, run->answerer->header);
    }
    run->read_count += job->count;
    *end = job->count == 0;
    return BS_OK;
}

static bs_status answer_batch(void *context, int worker, void *slot, bs_error *error) {
    const struct run *run = context;
    struct job *job = slot;
    bs_analyst **analyst = &run->analysts[worker];
    *analyst = *analyst ? *analyst : bs_analyst_new();
    if (!*analyst) {
        return bs_fail_memory(error);
    }
    bs_analyst_use_kernel(*analyst, run->kernel);
    bs_buffer_truncate(&job->reasons, 0);
    for (int i = 0; i < job->count; i++) {
        struct question question = {job->puzzles[i].shape, job->puzzles[i].grid, run->budget};
        const char *reason = "";
        BS_TRY(run->answerer->answer(run->answerer->context, *analyst, &question, &job->out,
                                     &reason, error));
        bs_buffer_append(&job->reasons, reason, strlen(reason) + 1);
    }
    return bs_buffer_status(&job->reasons, error);
}

static bs_status write_batch(void *context, void *slot, bool *end, bs_error *error) {
    (void)end;
    struct run *run = context;
    struct job *job = slot;
    BS_TRY(console_flush(&job->out, error));
    const char *reason = job->reasons.data;
    for (int i = 0; i < job->count; i++, reason += strlen(reason) + 1) {
        if (*reason) {
            input_report(job->puzzles[i].place, "%s", reason);
            run->fell_short = true;
        }
    }
    return BS_OK;
}

static bs_status run_on_threads(struct run *run, int threads, bs_error *error) {
    struct job *jobs = calloc(pipeline_slots(threads), sizeof *jobs);
    run->analysts = calloc(threads, sizeof(bs_analyst *));
    struct pipeline pipeline = {
        .context = run,
        .threads = threads,
        .jobs = jobs,
        .job_size = sizeof *jobs,
        .make = read_batch,
        .work = answer_batch,
        .finish = write_batch,
    };
    bs_status status =
        jobs && run->analysts ? pipeline_run(&pipeline, error) : bs_fail_memory(error);
    for (int i = 0; jobs && i < pipeline_slots(threads); i++) {
        bs_buffer_free(&jobs[i].out);
        bs_buffer_free(&jobs[i].reasons);
    }
    for (int i = 0; run->analysts && i < threads; i++) {
        bs_analyst_free(run->analysts[i]);
    }
    free(run->analysts);
    free(jobs);
    return status;
}

bs_status answer_puzzles(const struct arguments *arguments, const struct answerer *answerer,
                         bs_error *error) {
    struct run run = {
        .answerer = answerer,
        .kernel = chosen_kernel(),
        .budget.work = (uint32_t)arguments_number(arguments, &option_work_limit, BS_DEFAULT_WORK),
    };
    BS_TRY(input_open(arguments, &run.input, error));
    bs_status status = run_on_threads(&run, options_threads(arguments), error);
    if (status == BS_OK) {
        status = input_status(run.input, run.fell_short, error);
    }
    input_close(run.input);
    return status;
}
