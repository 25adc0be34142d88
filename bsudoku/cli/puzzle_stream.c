#include "cli/puzzle_stream.h"

#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "generate/generator.h"
#include "generate/tally.h"
#include "runtime/console.h"
#include "runtime/pipeline.h"
#include "runtime/stop.h"
#include "runtime/system.h"

// The first jobs are small, so that output starts at once and an early stop has something to keep.
enum { FIRST_JOB_SIZE = 8, JOB_GROWTH = 8, WRITE_SIZE = 1 << 16 };

struct entry {
    uint64_t attempt;
    size_t givens; // where its line starts in the job's text
    size_t start;  // where its rendering starts and ends there
    size_t end;
};

struct job {
    const struct record_style *style;
    uint64_t first;
    int size;
    bs_buffer text;
    bs_buffer entries;
};

struct stream {
    const bs_recipe *recipe;
    struct record_style style;
    bs_shape_cache shapes;
    uint64_t wanted;
    int threads;
    bs_generator **generators; // one for each worker, made on first use

    // Owned by make_job.
    uint64_t next_attempt;
    uint64_t round_end;
    int even_share; // of a round, for each thread
    int job_size;

    // Owned by finish_job.
    bs_tally tally;
    bs_buffer output;
};

static bs_status make_job(void *context, void *slot, bool *end, bs_error *error) {
    (void)error;
    struct stream *stream = context;
    struct job *job = slot;
    job->style = &stream->style;
    job->first = stream->next_attempt;
    job->size = (int)BS_MIN((uint64_t)BS_MIN(stream->job_size, stream->even_share),
                            stream->round_end - job->first);
    stream->next_attempt += (uint64_t)job->size;
    stream->job_size = BS_MIN(stream->job_size * JOB_GROWTH, bs_recipe_batch_size(stream->recipe));
    *end = job->size == 0 || stop_reason() != STOP_NONE;
    return BS_OK;
}

static bool keep_puzzle(void *context, uint64_t attempt, bs_puzzle *puzzle) {
    struct job *job = context;
    struct entry entry = {.attempt = attempt, .givens = job->text.length};
    bs_buffer_append(&job->text, puzzle->givens, strlen(puzzle->givens) + 1);
    entry.start = job->text.length;
    render_record(&job->text, job->style, &(struct record){.puzzle = *puzzle});
    entry.end = job->text.length;
    bs_buffer_append(&job->entries, &entry, sizeof entry);
    return !job->text.failed;
}

static bs_status do_job(void *context, int worker, void *slot, bs_error *error) {
    struct stream *stream = context;
    struct job *job = slot;
    bs_generator **generator = &stream->generators[worker];
    if (!*generator) {
        BS_TRY(bs_generator_new(stream->recipe, chosen_kernel(), stop_flag(), generator, error));
    }
    bs_buffer_truncate(&job->text, 0);
    bs_buffer_truncate(&job->entries, 0);
    bs_status status = bs_generator_run(*generator, job->first, job->size, keep_puzzle, job, error);
    if (status != BS_OK && status != BS_CANCELLED) {
        return status;
    }
    BS_TRY(bs_buffer_status(&job->text, error));
    return bs_buffer_status(&job->entries, error);
}

static bs_status finish_job(void *context, void *slot, bool *end, bs_error *error) {
    struct stream *stream = context;
    const struct job *job = slot;
    bs_tally *tally = &stream->tally;
    const struct entry *entries = (const void *)job->entries.data;
    size_t count = job->entries.length / sizeof *entries;
    for (size_t i = 0; i < count && tally->accepted < stream->wanted; i++) {
        const struct entry *entry = &entries[i];
        if (bs_tally_accept(tally, entry->attempt, job->text.data + entry->givens)) {
            render_record_lead(&stream->output, &stream->style, (int64_t)tally->accepted - 1);
            bs_buffer_append(&stream->output, job->text.data + entry->start,
                             entry->end - entry->start);
        }
        if (stream->output.length >= WRITE_SIZE) {
            BS_TRY(console_flush(&stream->output, error));
        }
    }
    BS_TRY(console_flush(&stream->output, error));
    *end = tally->accepted == stream->wanted;
    if (*end || stop_reason() != STOP_NONE) {
        return BS_OK;
    }
    return bs_tally_check(tally, job->first + (uint64_t)job->size, error);
}

// A round is the attempts that the yield so far says are still needed. So a request for one large
// puzzle makes one, and not one for each lane of each thread.
static void plan_round(struct stream *stream) {
    double missing = (double)(stream->wanted - stream->tally.accepted);
    double tried = (double)stream->next_attempt;
    double found = (double)stream->tally.accepted;
    double needed = tried == 0 ? missing : found < 4 ? 3 * tried : missing * tried / found * 1.05;
    uint64_t attempts = (uint64_t)BS_MIN(BS_MAX(needed, missing), 1e15);
    uint64_t threads = (uint64_t)stream->threads;
    stream->round_end = stream->next_attempt + attempts;
    stream->even_share = (int)BS_MIN((attempts + threads - 1) / threads, INT32_MAX);
}

static bs_status run_rounds(struct stream *stream, struct job *jobs, bs_error *error) {
    struct pipeline pipeline = {
        .context = stream,
        .threads = stream->threads,
        .jobs = jobs,
        .job_size = sizeof *jobs,
        .make = make_job,
        .work = do_job,
        .finish = finish_job,
    };
    BS_TRY(bs_tally_init(&stream->tally, stream->recipe, error));
    bs_status status = BS_OK;
    while (status == BS_OK && stream->tally.accepted < stream->wanted &&
           stop_reason() == STOP_NONE) {
        plan_round(stream);
        status = pipeline_run(&pipeline, error);
    }
    if (status == BS_OK || status == BS_SHORT) {
        render_records_end(&stream->output, &stream->style, (int64_t)stream->tally.accepted);
        BS_TRY(console_flush(&stream->output, error));
    }
    return status;
}

bs_status puzzle_stream_write(const bs_recipe *recipe, enum record_format format, uint64_t count,
                              int threads, uint64_t *written, bs_error *error) {

    struct stream stream = {
        .recipe = recipe,
        .style = {.format = format, .shapes = &stream.shapes},
        .wanted = count,
        .threads = threads,
        .generators = calloc((size_t)threads, sizeof(bs_generator *)),
        .job_size = FIRST_JOB_SIZE,
    };
    struct job *jobs = calloc((size_t)pipeline_slots(threads), sizeof *jobs);
    bs_status status =
        jobs && stream.generators ? run_rounds(&stream, jobs, error) : bs_fail_memory(error);
    *written = stream.tally.accepted;

    for (int i = 0; jobs && i < pipeline_slots(threads); i++) {
        bs_buffer_free(&jobs[i].text);
        bs_buffer_free(&jobs[i].entries);
    }
    for (int i = 0; stream.generators && i < threads; i++) {
        bs_generator_free(stream.generators[i]);
    }
    free(jobs);
    free(stream.generators);
    bs_tally_free(&stream.tally);
    bs_buffer_free(&stream.output);
    bs_shape_cache_clear(&stream.shapes);
    return status;
}
