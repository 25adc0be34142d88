#include "cli/grader.h"

#include <stdlib.h>
#include <string.h>

#include "cli/answers.h"
#include "runtime/pipeline.h"
#include "runtime/system.h"
#include "solve/grade.h"

// A batch is graded while nothing else happens, so it is large enough to keep every thread busy
// and small enough that a slow import commits as it goes. Large boards count for much more.
enum { BATCH_PER_THREAD = 1000, LARGEST_BATCH = 32000, LARGE_BOARD_WEIGHT = 50 };

struct item {
    bs_buffer claimed; // the givens, the claimed solution and the note
    bs_buffer found;   // the solution's line or the reason
};

struct grader {
    grading_sink *sink;
    void *context;
    bs_budget budget;
    bs_shape_cache shapes;
    int threads;
    bs_analyst **analysts; // made on first use
    int capacity;
    int count;
    int weight;
    atomic_int next;
    struct grading *gradings;
    struct item *items;
};

struct grader *grader_new(const struct arguments *arguments, grading_sink *sink, void *context) {
    struct grader *grader = calloc(1, sizeof *grader);
    if (!grader) {
        return NULL;
    }
    grader->sink = sink;
    grader->context = context;
    grader->budget.work = (uint32_t)arguments_number(arguments, &option_work_limit, 0);
    grader->threads = options_threads(arguments);
    grader->capacity = BS_MIN(grader->threads * BATCH_PER_THREAD, LARGEST_BATCH);
    grader->analysts = calloc((size_t)grader->threads, sizeof(bs_analyst *));
    grader->gradings = calloc((size_t)grader->capacity, sizeof *grader->gradings);
    grader->items = calloc((size_t)grader->capacity, sizeof *grader->items);
    if (!grader->analysts || !grader->gradings || !grader->items) {
        grader_free(grader);
        return NULL;
    }
    return grader;
}

void grader_free(struct grader *grader) {
    if (!grader) {
        return;
    }
    for (int i = 0; grader->analysts && i < grader->threads; i++) {
        bs_analyst_free(grader->analysts[i]);
    }
    for (int i = 0; grader->items && i < grader->capacity; i++) {
        bs_buffer_free(&grader->items[i].claimed);
        bs_buffer_free(&grader->items[i].found);
    }
    bs_shape_cache_clear(&grader->shapes);
    free(grader->analysts);
    free(grader->gradings);
    free(grader->items);
    free(grader);
}

static bs_status grade(struct grader *grader, bs_analyst *analyst, int index, bs_error *error) {
    struct grading *grading = &grader->gradings[index];
    const bs_puzzle *claimed = &grading->record.puzzle;
    const bs_shape *shape = bs_shape_cache_get(&grader->shapes, claimed->size);
    if (!shape) {
        return bs_fail_memory(error);
    }
    uint8_t givens[BS_MAX_CELLS];
    bs_grade_report report;
    BS_TRY(bs_grid_from_line(shape, claimed->givens, givens, error));
    BS_TRY(bs_grade(analyst, shape, givens, grading->rate ? BS_GRADE_RATING : BS_GRADE_LEVEL,
                    grader->budget, &report, error));

    char solution[BS_MAX_CELLS + 1];
    if (report.solution) {
        bs_grid_to_line(shape, report.solution, solution);
    }
    bs_buffer *found = &grader->items[index].found;
    bs_buffer_truncate(found, 0);
    bs_buffer_puts(found, report.solution ? solution : report.reason);
    BS_TRY(bs_buffer_status(found, error));
    grading->verdict = report.verdict;
    grading->reason = report.solution ? "" : found->data;
    grading->graded = (bs_puzzle){
        .size = shape->size,
        .symmetry = bs_symmetry_holds(shape, givens, claimed->symmetry)
                        ? claimed->symmetry
                        : bs_symmetry_detect(shape, givens),
        .level = report.level,
        .rating = report.rated.rating,
        .effort = report.rated.effort,
        .clues = report.clues,
        .givens = claimed->givens,
        .solution = found->data,
    };
    return BS_OK;
}

// Each job takes puzzles until none is left, so that one slow puzzle holds up no other.
static bs_status make_job(void *context, void *job, bool *end, bs_error *error) {
    (void)job;
    (void)error;
    struct grader *grader = context;
    *end = atomic_load(&grader->next) >= grader->count;
    return BS_OK;
}

static bs_status do_job(void *context, int worker, void *job, bs_error *error) {
    (void)job;
    struct grader *grader = context;
    bs_analyst **analyst = &grader->analysts[worker];
    if (!*analyst) {
        *analyst = bs_analyst_new();
        if (!*analyst) {
            return bs_fail_memory(error);
        }
        bs_analyst_use_kernel(*analyst, chosen_kernel());
    }
    for (int index; (index = atomic_fetch_add(&grader->next, 1)) < grader->count;) {
        BS_TRY(grade(grader, *analyst, index, error));
    }
    return BS_OK;
}

static bs_status finish_job(void *context, void *job, bool *end, bs_error *error) {
    (void)context;
    (void)job;
    (void)error;
    *end = false;
    return BS_OK;
}

bs_status grader_flush(struct grader *grader, bs_error *error) {
    atomic_store(&grader->next, 0);
    struct pipeline pipeline = {
        .context = grader,
        .threads = grader->threads,
        .jobs = grader, // of no size
        .make = make_job,
        .work = do_job,
        .finish = finish_job,
    };
    bs_status status = pipeline_run(&pipeline, error);
    for (int first = 0; status == BS_OK && first < grader->count; first += GRADER_MAX_DELIVERY) {
        status = grader->sink(grader->context, grader->gradings + first,
                              BS_MIN(grader->count - first, GRADER_MAX_DELIVERY), error);
    }
    grader->count = grader->weight = 0;
    return status;
}

bs_status grader_add(struct grader *grader, const struct grading *grading, bs_error *error) {
    struct grading *copy = &grader->gradings[grader->count];
    bs_buffer *text = &grader->items[grader->count].claimed;
    *copy = *grading;
    const char **texts[] = {&copy->record.puzzle.givens, &copy->record.puzzle.solution,
                            &copy->note};
    size_t starts[BS_COUNT(texts)];
    bs_buffer_truncate(text, 0);
    for (int i = 0; i < BS_COUNT(texts); i++) {
        starts[i] = text->length;
        bs_buffer_puts(text, *texts[i] ? *texts[i] : "");
        bs_buffer_putc(text, '\0');
    }
    BS_TRY(bs_buffer_status(text, error));
    for (int i = 0; i < BS_COUNT(texts); i++) {
        *texts[i] = *texts[i] ? text->data + starts[i] : NULL;
    }
    grader->count++;
    grader->weight += bs_size_side(copy->record.puzzle.size) > 12 ? LARGE_BOARD_WEIGHT : 1;
    return grader->weight >= grader->capacity ? grader_flush(grader, error) : BS_OK;
}

bs_status grader_add_input(struct grader *grader, const struct input_puzzle *puzzle,
                           struct grading grading, bs_error *error) {
    char givens[BS_MAX_CELLS + 1];
    bs_grid_to_line(puzzle->shape, puzzle->grid, givens);
    grading.place = puzzle->place;
    grading.record.puzzle.size = puzzle->shape->size;
    grading.record.puzzle.givens = givens;
    return grader_add(grader, &grading, error);
}
