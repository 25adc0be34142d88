#include "solving/input.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "runtime/console.h"

static bs_status read_file(void *context, char *bytes, size_t capacity, size_t *length,
                           bs_error *error) {
    const struct input_file *file = context;
    ssize_t count;
    do {
        count = read(file->descriptor, bytes, capacity);
    } while (count < 0 && errno == EINTR);
    if (count < 0) {
        return bs_fail(error, BS_FAILED, "cannot read %s: %s", file->name, strerror(errno));
    }
    *length = (size_t)count;
    return BS_OK;
}

static void file_close(struct input_file *file) {
    if (file->reader && !file->is_standard_input) {
        close(file->descriptor);
    }
    bs_reader_free(file->reader);
    file->reader = NULL;
}

static bool is_puzzle_text(const char *text) {
    bs_reader *reader = bs_reader_from_memory(text, strlen(text), NULL);
    bs_entry entry;
    bs_error ignored;
    bool found =
        reader && bs_reader_next(reader, &entry, &ignored) == BS_OK &&
        (entry.kind == BS_ENTRY_PUZZLE || (entry.kind == BS_ENTRY_MALFORMED && !strchr(text, '/')));
    bs_reader_free(reader);
    return found;
}

static void explain_open_failure(const char *path, int cause, bs_error *error) {
    if ((cause == ENOENT || cause == ENAMETOOLONG) && is_puzzle_text(path)) {
        bs_error_set(error, BS_FAILED,
                     "cannot open %.81s%s: that is a puzzle, not a file; pipe it in, as in "
                     "'echo PUZZLE | bsudoku solve'",
                     path, strlen(path) > 81 ? "..." : "");
    } else {
        bs_error_set(error, BS_FAILED, "cannot open %s: %s", path, strerror(cause));
    }
}

static bs_status file_open(struct input_file *file, const char *path,
                           const bs_read_options *options, bs_error *error) {
    bool standard = strcmp(path, "-") == 0;
    *file = (struct input_file){
        .name = standard ? "standard input" : path,
        .is_standard_input = standard,
        .reader = bs_reader_new(read_file, file, options),
    };
    if (!file->reader) {
        return bs_fail_memory(error);
    }
    file->descriptor = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (file->descriptor < 0) {
        explain_open_failure(path, errno, error);
        bs_reader_free(file->reader);
        file->reader = NULL;
        return BS_FAILED;
    }
    return BS_OK;
}

// The next entry of the current file, which is opened first if need be.
static bs_status next_entry(struct input *input, bs_entry *entry, bs_error *error) {
    struct input_file *file = &input->file;
    if (!file->reader) {
        BS_TRY(file_open(file, input->paths[input->opened_count++], &input->options, error));
    }
    return bs_reader_next(file->reader, entry, error);
}

static void note_position(struct input *input, const bs_progress *progress, struct place place) {
    bool used = input->options.positions || (input->uses_candidates && progress->candidates_bind);
    if (!used && (progress->entries || progress->candidates)) {
        struct tally *tally =
            progress->candidates_bind ? &input->without_givens : &input->with_progress;
        tally->first = tally->count++ == 0 ? place : tally->first;
    }
}

static void report_tally(struct tally tally, const char *what) {
    if (tally.count == 1) {
        input_report(tally.first, "%s", what);
    } else if (tally.count > 1) {
        input_report(tally.first, "here and in %" PRId64 " more, %s", tally.count - 1, what);
    }
}

static bs_status pose(struct input *input, const bs_entry *entry, struct question *question,
                      bs_error *error) {
    question->place = (struct place){input->file.name, entry->line};
    if (entry->kind == BS_ENTRY_MALFORMED) {
        bs_buffer_puts(&question->fault, entry->cause);
        return BS_OK;
    }
    if (input->needs_givens && entry->progress.candidates_bind) {
        bs_buffer_puts(&question->fault, "a grid of candidates, which does not show the givens");
        return BS_OK;
    }
    if (entry->cause) {
        bs_buffer_puts(&question->caveat, entry->cause);
    }
    note_position(input, &entry->progress, question->place);
    input->puzzle_count++;
    BS_TRY(question_set_board(question, entry->size, entry->layout, error));
    memcpy(question->givens, entry->grid, question->shape->cell_count);
    question->first_symbol = entry->first_symbol;
    BS_TRY(question_keep_progress(question, &entry->progress, error));
    return input->annotate ? input->annotate(input->context, input->file.reader, question, error)
                           : BS_OK;
}

static bs_status ask(void *context, struct question *question, bool *end, bs_error *error) {
    struct input *input = context;
    struct input_file *file = &input->file;
    while (file->reader || input->opened_count < input->path_count) {
        bs_entry entry;
        bs_status status = next_entry(input, &entry, error);
        if (status == BS_FAILED) {
            bs_buffer_puts(&question->fault, error->message);
            input->file_failed = true;
            file_close(file);
            return BS_OK;
        }
        BS_TRY(status);
        if (entry.kind != BS_ENTRY_END) {
            file->gave_entry = true;
            return pose(input, &entry, question, error);
        }
        if (!file->gave_entry) {
            bs_buffer_printf(&question->fault, "%s: %s", file->name,
                             bs_reader_why_nothing(file->reader));
            input->file_was_empty = true;
            file_close(file);
            return BS_OK;
        }
        file_close(file);
    }
    *end = true;
    return BS_OK;
}

static bs_status reject(void *context, const struct question *question, bs_error *error) {
    (void)error;
    struct input *input = context;
    if (question->caveat.length > 0) {
        input_report(question->place, "%s", question->caveat.data);
        input->had_caveat = true;
    }
    if (question->fault.length == 0) {
        return BS_OK;
    }
    if (question->place.file) {
        const char *lead = question->shape && input->rejection ? input->rejection : "";
        input_report(question->place, "%s%s", lead, question->fault.data);
        input->rejected_count++;
    } else {
        console_message("%s", question->fault.data);
    }
    return BS_OK;
}

bs_status input_answer(struct input *input, struct solving solving, const struct answerer *answerer,
                       bs_error *error) {
    bs_status status =
        answer_all(solving, &(struct question_source){input, ask, reject}, answerer, error);
    file_close(&input->file);
    report_tally(input->with_progress,
                 "only the givens are used; 'bsudoku hint' uses the entries and pencil marks too");
    report_tally(input->without_givens, "the candidates are left out, and the solved cells stand "
                                        "for the givens; 'bsudoku hint' uses both");
    return status;
}

bs_status input_status(const struct input *input, bs_error *error) {
    bs_status status = BS_OK;
    if (input->file_failed) {
        status = BS_FAILED;
    } else if (input->puzzle_count == 0) {
        status = BS_INVALID;
    } else if (input->rejected_count > 0 || input->file_was_empty || input->had_caveat) {
        status = BS_SHORT;
    }
    return fail_as_reported(error, status);
}

void input_report(struct place place, const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    console_message("%s:%" PRId64 ": %s", place.file, place.line, message);
}

bs_status input_read_one(const char *path, const bs_read_options *options, bs_size *size,
                         uint8_t *grid, bs_error *error) {
    struct input_file file;
    BS_TRY(file_open(&file, path, options, error));
    bs_status status = bs_reader_only_puzzle(file.reader, file.name, size, grid, error);
    file_close(&file);
    return status;
}
