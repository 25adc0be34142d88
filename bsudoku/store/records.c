// Lists that grow.
#include <stdlib.h>
#include <string.h>

#include "store/rows.h"

void *with_room(void *items, int count, int *capacity, size_t item_size) {
    if (count < *capacity) {
        return items;
    }
    int larger = 2 * *capacity + 16;
    void *moved = reallocarray(items, (size_t)larger, item_size);
    if (moved) {
        *capacity = larger;
    }
    return moved;
}

static bool make_room(struct store_records *records) {
    if (records->count < records->capacity) {
        return true;
    }
    size_t larger = 2 * (size_t)records->capacity + 4;
    struct record *items = reallocarray(records->items, larger, sizeof *items);
    if (!items) {
        return false;
    }
    records->items = items;
    utc_time *times = reallocarray(records->shown_before, larger, sizeof *times);
    if (!times) {
        return false;
    }
    records->shown_before = times;
    records->capacity = (int64_t)larger;
    return true;
}

// Both lines share one allocation, which `givens` points to.
bs_status records_append(struct store_records *records, const struct record *record,
                         utc_time shown_before, bs_error *error) {
    size_t size = (size_t)bs_size_cell_count(record->puzzle.size) + 1;
    char *lines = make_room(records) ? malloc(2 * size) : NULL;
    if (!lines) {
        return bs_fail_memory(error);
    }
    records->shown_before[records->count] = shown_before;
    struct record *copy = &records->items[records->count++];
    *copy = *record;
    copy->puzzle.givens = memcpy(lines, record->puzzle.givens, size);
    copy->puzzle.solution = memcpy(lines + size, record->puzzle.solution, size);
    return BS_OK;
}

void records_truncate(struct store_records *records, int64_t count) {
    while (records->count > count) {
        free((char *)records->items[--records->count].puzzle.givens);
    }
}

void store_records_clear(struct store_records *records) {
    records_truncate(records, 0);
}

void store_records_free(struct store_records *records) {
    records_truncate(records, 0);
    free(records->items);
    free(records->shown_before);
    *records = (struct store_records){0};
}
