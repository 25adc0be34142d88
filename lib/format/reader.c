#include "format/reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct bs_reader {
    bs_read_function *read;
    void *context;
    bs_read_options options;
    const char *next;
    size_t left;
    int64_t line;
    char block[1 << 16];
    char cause[128];
    uint8_t grid[BS_MAX_CELLS];
};

bs_reader *bs_reader_new(bs_read_function *read, void *context, const bs_read_options *options) {
    bs_reader *reader = calloc(1, sizeof *reader);
    if (reader) {
        reader->read = read;
        reader->context = context;
        reader->options = options ? *options : (bs_read_options){0};
    }
    return reader;
}

bs_reader *bs_reader_from_memory(const void *bytes, size_t length, const bs_read_options *options) {
    bs_reader *reader = bs_reader_new(NULL, NULL, options);
    if (reader) {
        reader->next = bytes;
        reader->left = length;
    }
    return reader;
}

void bs_reader_free(bs_reader *reader) {
    free(reader);
}

static bs_status next_line(bs_reader *reader, char *line, size_t size, bool *end, bs_error *error) {
    size_t length = 0;
    for (;;) {
        if (!reader->left && reader->read) {
            reader->next = reader->block;
            BS_TRY(reader->read(reader->context, reader->block, sizeof reader->block, &reader->left,
                                error));
        }
        *end = !reader->left && !length;
        if (!reader->left || (reader->left--, *reader->next++ == '\n')) {
            break;
        }
        if (length + 1 < size) {
            line[length++] = reader->next[-1];
        }
    }
    line[length] = '\0';
    reader->line++;
    return BS_OK;
}

bs_status bs_reader_next(bs_reader *reader, bs_entry *entry, bs_error *error) {
    char line[2 * BS_MAX_CELLS];
    int length = 0;
    while (length == 0) {
        bool end = false;
        BS_TRY(next_line(reader, line, sizeof line, &end, error));
        if (end) {
            *entry = (bs_entry){.kind = BS_ENTRY_END};
            return BS_OK;
        }
        length = (int)strcspn(line, " \t\r#");
    }
    bs_size size = reader->options.size;
    if (!size.box_rows) {
        int side = 4;
        while ((side + 1) * (side + 1) <= length) {
            side++;
        }
        if (length == 153 || !bs_size_of_side(side, &size)) {
            size = length == 153 ? BS_SIZE_TWIN : BS_SIZE_9X9;
        }
    }
    *entry = (bs_entry){BS_ENTRY_MALFORMED, reader->line, size, reader->grid, reader->cause};
    if (length != bs_size_cell_count(size)) {
        snprintf(reader->cause, sizeof reader->cause, "%d cells found, %d expected", length,
                 bs_size_cell_count(size));
        return BS_OK;
    }
    for (int cell = 0; cell < length; cell++) {
        char c = line[cell];
        int value = c == '.' ? 0 : c >= 'A' ? c - 'A' + 10 : c - '0';
        if (value < 0 || value > bs_size_side(size)) {
            snprintf(reader->cause, sizeof reader->cause, "%c is not allowed", c);
            return BS_OK;
        }
        reader->grid[cell] = (uint8_t)value;
    }
    entry->kind = BS_ENTRY_PUZZLE;
    return BS_OK;
}

const char *bs_reader_field(const bs_reader *reader, const char *name) {
    (void)reader;
    (void)name;
    return NULL;
}

const char *bs_reader_why_nothing(const bs_reader *reader) {
    return reader->line > 1 ? "no puzzle found" : "no puzzle found; the file is empty";
}
