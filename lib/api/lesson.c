// Steps and mistakes as the public header gives them.
#include "api.h"

#include <string.h>

#include "solve/heading.h"

static void add_mark(bs_buffer *marks, const char *role, int cell, int value) {
    bs_buffer_append(marks, &(bsudoku_mark){role, cell, bs_symbol(value)}, sizeof(bsudoku_mark));
}

static void add_marks(bs_buffer *marks, const bs_step *step) {
    if (step->place.value) {
        add_mark(marks, "place", step->place.cell, step->place.value);
    }
    for (int i = 0; i < step->removal_count; i++) {
        add_mark(marks, "remove", step->removals[i].cell, step->removals[i].value);
    }
    for (const bs_mark *mark = step->marks; mark < step->marks + step->mark_count; mark++) {
        if (mark->cell == BS_NO_CELL) {
            continue;
        }
        bs_mask values = mark->values;
        do {
            add_mark(marks, bs_role_names[mark->role], mark->cell,
                     values ? bs_mask_first(values) : 0);
            values &= values - 1;
        } while (values);
    }
}

static void add_step(struct lesson *lesson, const bs_shape *shape, const bs_step *step) {
    size_t before = lesson->marks.length;
    add_marks(&lesson->marks, step);
    bs_step_describe(NULL, shape, NULL, step, &lesson->texts);
    bs_buffer_putc(&lesson->texts, '\0');
    if (step->kind == BS_DEDUCE) {
        bs_step_define(NULL, shape, step, &lesson->texts);
    }
    bs_buffer_putc(&lesson->texts, '\0');
    bsudoku_step shown = {
        .name = bs_step_name(step),
        .title = bs_step_title(NULL, step),
        .mark_count = (int)((lesson->marks.length - before) / sizeof(bsudoku_mark)),
    };
    bs_buffer_append(&lesson->steps, &shown, sizeof shown);
}

// NULL past the last.
static void *item_of(const bs_buffer *items, size_t size, int index) {
    return index >= 0 && (size_t)index < items->length / size ? items->data + index * size : NULL;
}

// Only once the buffers have stopped moving.
static void point_steps(struct lesson *lesson, int count) {
    const char *text = lesson->texts.data;
    for (int i = 0, first_mark = 0; i < count; i++) {
        bsudoku_step *step = item_of(&lesson->steps, sizeof *step, i);
        step->text = text;
        step->marks = item_of(&lesson->marks, sizeof *step->marks, first_mark);
        text += strlen(text) + 1;
        step->definition = *text ? text : NULL;
        text += strlen(text) + 1;
        first_mark += step->mark_count;
    }
}

void bs_api_lesson_free(struct lesson *lesson) {
    bs_buffer_free(&lesson->steps);
    bs_buffer_free(&lesson->marks);
    bs_buffer_free(&lesson->texts);
    bs_buffer_free(&lesson->mistakes);
}

bs_status bs_api_lesson_write(struct lesson *lesson, const bs_solve_report *report,
                              bs_error *error) {
    bs_api_lesson_free(lesson);
    lesson->truncated = report->truncated;
    for (int i = 0; i < report->wrong.count; i++) {
        add_mark(&lesson->mistakes, "wrong", report->wrong.cells[i], 0);
    }
    for (int i = 0; i < report->doubtful.count; i++) {
        add_mark(&lesson->mistakes, "doubtful", report->doubtful.cells[i], 0);
    }
    bs_step step;
    for (int i = 0; i < report->steps->count; i++) {
        bs_history_get(report->steps, i, &step);
        add_step(lesson, report->shape, &step);
    }
    if (lesson->steps.failed || lesson->marks.failed || lesson->texts.failed ||
        lesson->mistakes.failed) {
        return bs_fail_memory(error);
    }
    point_steps(lesson, report->steps->count);
    return BS_OK;
}

const bsudoku_step *bsudoku_puzzle_step(const bsudoku_puzzle *puzzle, int index) {
    return puzzle->lesson ? item_of(&puzzle->lesson->steps, sizeof(bsudoku_step), index) : NULL;
}

const bsudoku_mark *bsudoku_puzzle_mistake(const bsudoku_puzzle *puzzle, int index) {
    return puzzle->lesson ? item_of(&puzzle->lesson->mistakes, sizeof(bsudoku_mark), index) : NULL;
}

bool bsudoku_puzzle_truncated(const bsudoku_puzzle *puzzle) {
    return puzzle->lesson && puzzle->lesson->truncated;
}
