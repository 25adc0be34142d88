#include "web/link.h"

#include <stdio.h>
#include <string.h>

#include "web/fields.h"

// Without a size, a line no longer than this could be meant for a smaller board.
enum { CELLS_OF_8X8 = 64, CELLS_OF_9X9 = 81 };

static bs_status read_line(const char *text, struct grid *grid, bs_error *error) {
    size_t length = strlen(text), count = (size_t)grid->shape->cell_count;
    // The full stop of the sentence that the link stood in.
    if (length == count + 1 && text[count] == '.') {
        length = count;
    }
    // Beside dots a zero would be a symbol. And no zero is cut off unless clues may be too.
    bool zeros = memchr(text, '0', length);
    if (length > count || (zeros && (length < count || memchr(text, '.', length)))) {
        return bs_grid_from_line(grid->shape, text, grid->cells, error);
    }
    char line[BS_MAX_CELLS + 1] = {0};
    for (size_t cell = 0; cell < count; cell++) {
        line[cell] = (char)(cell < length && text[cell] != '0' ? text[cell] : '.');
    }
    if (length < count) {
        snprintf(grid->caveat, sizeof grid->caveat,
                 N_("this link was cut short after cell %zu of %zu, so the rest is left empty; "
                    "mail and chat programs often drop the dots that stand for empty cells"),
                 length, count);
    }
    return bs_grid_from_line(grid->shape, line, grid->cells, error);
}

static bool is_changed_9x9(const char *text) {
    size_t length = strlen(text);
    if (length == CELLS_OF_9X9 + 1) {
        return text[CELLS_OF_9X9] == '.' && strspn(text, ".0123456789") == length;
    }
    return length > CELLS_OF_8X8 && length < CELLS_OF_9X9 && strspn(text, ".123456789") == length;
}

// For a field that can end a link, but has no dots of its own.
static void drop_full_stop(struct request *request, const char *name) {
    const char *text = request_field(request, name);
    if (text && text[strlen(text) - 1] == '.') {
        json_string_setn_nocheck(json_object_get(request->fields, name), text, strlen(text) - 1);
    }
}

bs_status grid_from_link(struct exchange *exchange, struct grid *grid, bs_error *error) {
    struct request *request = exchange->request;
    for (const char *const *name = FIELDS(BS_SIZE_KEYS, "layout"); *name; name++) {
        drop_full_stop(request, *name);
    }
    const char *text = request_field(request, "puzzle");
    if (text && !fields_name_size(request) && !request_field(request, "layout") &&
        !is_changed_9x9(text)) {
        return grid_from_text(exchange, text, strlen(text), NULL, grid, NULL, error);
    }
    BS_TRY(empty_grid_from_fields(exchange, grid, error));
    return text ? read_line(text, grid, error) : BS_OK;
}
