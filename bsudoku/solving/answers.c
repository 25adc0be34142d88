#include "solving/answers.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/console.h"
#include "runtime/pipeline.h"
#include "runtime/system.h"

// Questions travel in chunks, which grow with the input: the first answers come at once, and a
// short file of slow puzzles still spreads over all cores.
enum { MAX_CHUNK = 256, CHUNK_CELLS = MAX_CHUNK * 81, CHUNK_GROWTH = 32 };

// Large boards count for much more, so that they spread over the cores and are committed as they
// come.
enum { WEIGHT_PER_THREAD = 1000, MAX_LIGHT_SIDE = 12, LARGE_BOARD_WEIGHT = 50 };

// So do long notes, which would otherwise fill the memory.
enum { NOTE_BYTES_PER_WEIGHT = 4096 };

struct chunk {
    int count;
    struct question questions[MAX_CHUNK];
    uint8_t cells[CHUNK_CELLS + BS_MAX_CELLS];
    bs_buffer out;
};

struct worker {
    bs_analyst *analyst; // made on first use
    bs_shape_slot slot;
};

struct frame {
    struct solving solving;
    const struct question_source *source;
    const struct answerer *answerer;
    struct worker *workers;
    int64_t puzzle_count;
    bool variant_first;
    bool source_ended;
    int uncommitted;
    int uncommitted_weight;
};

static int weight_of(const struct question *question) {
    bool large = question->shape && question->shape->side > MAX_LIGHT_SIDE;
    return (large ? LARGE_BOARD_WEIGHT : 1) + (int)(question->note.length / NOTE_BYTES_PER_WEIGHT);
}

static void clear_chunk(struct chunk *chunk) {
    while (chunk->count > 0) {
        struct question *question = &chunk->questions[--chunk->count];
        bs_puzzle_free(&question->claim.puzzle);
        bs_puzzle_free(&question->graded);
        free((void *)question->progress.entries);
        free((void *)question->progress.candidates);
        bs_buffer_free(&question->layout);
        bs_buffer_free(&question->note);
        bs_buffer_free(&question->caveat);
        bs_buffer_free(&question->fault);
    }
}

static void release_chunk(void *job) {
    struct chunk *chunk = job;
    clear_chunk(chunk);
    bs_buffer_free(&chunk->out);
}

static bs_status ask_chunk(void *context, void *job, bool *end, bs_error *error) {
    struct frame *frame = context;
    struct chunk *chunk = job;
    int64_t wanted = BS_MIN(1 + frame->puzzle_count / CHUNK_GROWTH, MAX_CHUNK);
    wanted = frame->answerer->long_answers ? 1 : wanted;
    clear_chunk(chunk);
    for (int used = 0; !frame->source_ended && wanted > 0 && used < CHUNK_CELLS;) {
        struct question *question = &chunk->questions[chunk->count++];
        *question = (struct question){
            .givens = chunk->cells + used,
            .claim.puzzle = {.symmetry = BS_SYMMETRY_ANY, .level = BS_LEVEL_ANY},
            .budget = frame->solving.budget,
            .out = &chunk->out,
        };
        BS_TRY(frame->source->ask(frame->source->context, question, &frame->source_ended, error));
        if (frame->source_ended) {
            chunk->count--;
        } else if (question->shape) {
            question->index = frame->puzzle_count++;
            frame->variant_first |=
                question->index == 0 && bs_size_is_variant(question->shape->size);
            question->variant_first = frame->variant_first;
            used += question->shape->cell_count;
        }
        wanted -= weight_of(question);
    }
    *end = chunk->count == 0;
    return BS_OK;
}

// A shape is too large for each question of a chunk to have its own.
static bs_status answer(const struct answerer *answerer, struct worker *worker,
                        struct question *question, bs_error *error) {
    const bs_shape *of_size = question->shape;
    if (question->layout.length > 0) {
        BS_TRY(bs_shape_for(&worker->slot, of_size->size, question->layout.data, &question->shape,
                            error));
    }
    question->analyst = worker->analyst;
    bs_status status = answerer->answer(answerer->context, question, error);
    question->shape = of_size;
    return status;
}

static bs_status answer_chunk(void *context, int worker, void *job, bs_error *error) {
    const struct frame *frame = context;
    struct chunk *chunk = job;
    bs_analyst **analyst = &frame->workers[worker].analyst;
    if (!*analyst) {
        *analyst = bs_analyst_new(chosen_kernel());
        if (!*analyst) {
            return bs_fail_memory(error);
        }
    }
    for (int i = 0; i < chunk->count; i++) {
        struct question *question = &chunk->questions[i];
        if (question->shape) {
            BS_TRY(answer(frame->answerer, &frame->workers[worker], question, error));
        }
        if (question->fault.failed || question->note.failed || question->caveat.failed) {
            return bs_fail_memory(error);
        }
    }
    return BS_OK;
}

static bs_status commit_if_due(struct frame *frame, const struct question *last, bs_error *error) {
    frame->uncommitted++;
    frame->uncommitted_weight += weight_of(last);
    if (frame->uncommitted < MAX_UNCOMMITTED &&
        frame->uncommitted_weight < WEIGHT_PER_THREAD * frame->solving.threads) {
        return BS_OK;
    }
    frame->uncommitted = frame->uncommitted_weight = 0;
    return frame->answerer->commit(frame->answerer->context, error);
}

static bs_status hand_on_chunk(void *context, void *job, bool *end, bs_error *error) {
    (void)end;
    struct frame *frame = context;
    const struct answerer *answerer = frame->answerer;
    struct chunk *chunk = job;
    BS_TRY(console_flush(&chunk->out, error));
    for (int i = 0; i < chunk->count; i++) {
        const struct question *question = &chunk->questions[i];
        if (question->fault.length > 0 || question->caveat.length > 0) {
            BS_TRY(frame->source->reject(frame->source->context, question, error));
        }
        if (question->fault.length == 0 && answerer->accept) {
            BS_TRY(answerer->accept(answerer->context, question, error));
        }
        if (answerer->commit) {
            BS_TRY(commit_if_due(frame, question, error));
        }
    }
    return BS_OK;
}

bs_status answer_all(struct solving solving, const struct question_source *source,
                     const struct answerer *answerer, bs_error *error) {
    struct frame frame = {solving, source, answerer,
                          .workers = calloc((size_t)solving.threads, sizeof(struct worker))};
    struct pipeline pipeline = {
        .context = &frame,
        .threads = solving.threads,
        .job_size = sizeof(struct chunk),
        .make = ask_chunk,
        .work = answer_chunk,
        .finish = hand_on_chunk,
        .release = release_chunk,
    };
    bs_status status = frame.workers ? pipeline_run(&pipeline, error) : bs_fail_memory(error);
    for (int i = 0; frame.workers && i < solving.threads; i++) {
        bs_analyst_free(frame.workers[i].analyst);
        free(frame.workers[i].slot.shape);
    }
    free(frame.workers);
    return status == BS_OK && answerer->commit ? answerer->commit(answerer->context, error)
                                               : status;
}

bs_status question_set_board(struct question *question, bs_size size, const char *layout,
                             bs_error *error) {
    if (layout) {
        bs_buffer_puts(&question->layout, layout);
        BS_TRY(bs_buffer_status(&question->layout, error));
    }
    return shape_of(size, &question->shape, error);
}

static void *copy_of(const void *bytes, size_t length) {
    void *copy = bytes ? malloc(length) : NULL;
    return copy ? memcpy(copy, bytes, length) : NULL;
}

bs_status question_keep_progress(struct question *question, const bs_progress *progress,
                                 bs_error *error) {
    size_t cells = (size_t)question->shape->cell_count;
    bs_progress *kept = &question->progress;
    kept->entries = copy_of(progress->entries, cells);
    kept->candidates = copy_of(progress->candidates, cells * sizeof(bs_mask));
    kept->candidates_bind = progress->candidates_bind;
    bool copied =
        !kept->entries == !progress->entries && !kept->candidates == !progress->candidates;
    return copied ? BS_OK : bs_fail_memory(error);
}

bs_status question_grade(struct question *question, bs_grade_depth depth, bs_error *error) {
    const bs_shape *shape = question->shape;
    bs_grade_report report;
    BS_TRY(bs_grade(question->analyst, shape, question->givens, depth, question->budget, &report,
                    error));
    if (report.verdict != BS_UNIQUE) {
        bs_buffer_puts(&question->fault, report.reason);
        return BS_OK;
    }
    char givens[BS_MAX_CELLS + 1];
    char solution[BS_MAX_CELLS + 1];
    bs_grid_to_line(shape, question->givens, givens);
    bs_grid_to_line(shape, report.solution, solution);
    bs_symmetry claimed = question->claim.puzzle.symmetry;
    bs_puzzle graded = {
        .size = shape->size,
        .symmetry = bs_symmetry_holds(shape, question->givens, claimed)
                        ? claimed
                        : bs_symmetry_detect(shape, question->givens),
        .level = report.level,
        .rating = report.rated.rating,
        .effort = report.rated.effort,
        .hardest = report.rated.hardest,
        .clues = report.clues,
        .givens = givens,
        .solution = solution,
        .layout = bs_shape_layout(shape),
    };
    return bs_puzzle_copy(&question->graded, &graded, error);
}

bs_status answer_with_level(const void *context, struct question *question, bs_error *error) {
    (void)context;
    return question_grade(question, BS_GRADE_LEVEL, error);
}
