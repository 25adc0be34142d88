#include <stdlib.h>
#include <string.h>

#include "booklet/booklet.h"

static bs_status make_room(struct booklet *booklet, bs_error *error) {
    if (booklet->count == BOOKLET_MAX_PUZZLES) {
        return bs_fail(error, BS_INVALID, "a booklet holds at most %d puzzles",
                       BOOKLET_MAX_PUZZLES);
    }
    if (booklet->count == booklet->capacity) {
        int capacity = 2 * booklet->capacity + 16;
        struct record *records = realloc(booklet->records, (size_t)capacity * sizeof *records);
        if (!records) {
            return bs_fail_memory(error);
        }
        booklet->records = records;
        booklet->capacity = capacity;
    }
    return BS_OK;
}

bs_status booklet_add(void *context, const struct record *record, bs_error *error) {
    struct booklet *booklet = context;
    BS_TRY(make_room(booklet, error));
    char *givens = strdup(record->puzzle.givens);
    char *solution = strdup(record->puzzle.solution);
    if (!givens || !solution) {
        free(givens);
        free(solution);
        return bs_fail_memory(error);
    }
    struct record *copy = &booklet->records[booklet->count++];
    *copy = *record;
    copy->puzzle.givens = givens;
    copy->puzzle.solution = solution;
    return BS_OK;
}

void booklet_free(struct booklet *booklet) {
    for (int i = 0; i < booklet->count; i++) {
        free((char *)booklet->records[i].puzzle.givens);
        free((char *)booklet->records[i].puzzle.solution);
    }
    free(booklet->records);
    *booklet = (struct booklet){0};
}

static int compare_records(const void *left, const void *right) {
    const struct record *a = left;
    const struct record *b = right;
    if (a->puzzle.level != b->puzzle.level) {
        return a->puzzle.level - b->puzzle.level;
    }
    return (a->id > b->id) - (a->id < b->id);
}

void booklet_sort(struct booklet *booklet) {
    if (booklet->count > 1) {
        qsort(booklet->records, (size_t)booklet->count, sizeof *booklet->records, compare_records);
    }
}
