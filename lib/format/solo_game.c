// In GIVENS and SUMS a letter is a run of empty cells, and '_' parts two numbers. REGIONS and CAGES
// go over the borders between cells: '_' is a wall, 'a' to 'y' are that many open borders and then
// a wall, and 'z' is 26 open ones. One more wall closes the list.
#include "format/solo_game.h"

#include "format/exchange.h"
#include "format/variant.h"
#include "format/walls.h"

enum { LONGEST_RUN = 26, LARGEST_SIDE = 31 };

static int border_count(int side) {
    return 2 * side * (side - 1);
}

// The upright borders come row by row, and then the level ones column by column.
static bool *border_at(bs_walls *walls, int side, int index) {
    int line = index / (side - 1);
    int along = index % (side - 1);
    return line < side ? &walls->right[line * side + along]
                       : &walls->below[along * side + line - side];
}

struct game {
    bs_span rest;
    int side;
    int64_t line;
    bs_emitter *out;
};

enum part { GIVENS, REGIONS, CAGES, SUMS };

// This and the other readers give false after a fault.
static bool take_part(struct game *game, enum part which, const char *symbols, bs_span *part) {
    static const char *const lacks[] = {
        [GIVENS] = N_("the Solo game id lacks its givens"),
        [REGIONS] = N_("the Solo game id lacks its regions"),
        [CAGES] = N_("the Solo game id lacks its cages"),
        [SUMS] = N_("the Solo game id lacks its sums"),
    };
    if (!bs_span_next_word(&game->rest, ",", part)) {
        bs_emit_fault(game->out, game->line, "%s", lacks[which]);
        return false;
    }
    for (const char *at = part->start; at < part->end; at++) {
        if (!bs_is_one_of(*at, symbols) && (*at < 'a' || *at > 'z')) {
            bs_emit_fault(game->out, game->line, N_("'%c' is not allowed in a Solo game id"), *at);
            return false;
        }
    }
    return true;
}

// `highest` is 0 for sums, which are checked with their cages.
static bool read_numbers(struct game *game, enum part which, int highest, int *numbers) {
    int cell_count = game->side * game->side;
    bs_span text;
    if (!take_part(game, which, BS_DIGITS "_", &text)) {
        return false;
    }
    int count = 0;
    while (text.start < text.end) {
        if (!bs_is_digit(*text.start)) {
            count += *text.start == '_' ? 0 : bs_letter_index(*text.start) + 1;
            text.start++;
            continue;
        }
        int number = bs_span_take_number(&text);
        if (highest && (number < 1 || number > highest)) {
            bs_emit_fault(game->out, game->line, N_("%d is not allowed in a %dx%d puzzle (1-%d)"),
                          number, highest, highest, highest);
            return false;
        }
        numbers[BS_MIN(count, cell_count - 1)] = number;
        count++;
    }
    if (count != cell_count) {
        bs_emit_fault(game->out, game->line,
                      highest ? N_("%d cells found, %d expected")
                              : N_("%d cells found in the sums, %d expected"),
                      count, cell_count);
    }
    return count == cell_count;
}

static bool read_pieces(struct game *game, enum part which, uint8_t *labels) {
    int borders = border_count(game->side);
    bs_walls walls = {0};
    bs_span text;
    if (!take_part(game, which, "_", &text)) {
        return false;
    }
    int index = 0;
    for (const char *at = text.start; at < text.end; at++) {
        index += *at == '_' ? 0 : bs_letter_index(*at) + 1;
        if (*at != 'z' && index++ < borders) {
            *border_at(&walls, game->side, index - 1) = true;
        }
    }
    if (index != borders + 1) {
        bs_emit_fault(game->out, game->line,
                      which == CAGES ? N_("the Solo game id's cages have %d borders, not %d")
                                     : N_("the Solo game id's regions have %d borders, not %d"),
                      index - 1, borders);
        return false;
    }
    bs_walls_enclose(&walls, game->side, labels);
    return true;
}

static bool read_cages(struct game *game, bs_pieces *pieces) {
    int side = game->side;
    int sums[BS_MAX_CAGES] = {0};
    if (!read_pieces(game, CAGES, pieces->cages) || !read_numbers(game, SUMS, 0, sums)) {
        return false;
    }
    for (int cell = 0; cell < side * side; cell++) {
        int first = pieces->cages[cell];
        if (sums[cell] && pieces->sums[first]) {
            bs_emit_fault(game->out, game->line, N_("the cage at r%dc%d has two sums"),
                          first / side + 1, first % side + 1);
            return false;
        }
        pieces->sums[first] += sums[cell];
    }
    return true;
}

void bs_read_solo_game(bs_size boxes, bs_rules rules, bs_span text, int64_t line, bs_emitter *out) {
    struct game game = {text, bs_size_side(boxes), line, out};
    bs_pieces pieces = bs_no_pieces();
    int givens[BS_MAX_CELLS] = {0};
    bs_error error;
    if (bs_size_set_rules(&boxes, rules, &error) != BS_OK) {
        bs_emit_fault(out, line, "%s", error.message);
        return;
    }
    if (!read_numbers(&game, GIVENS, game.side, givens) ||
        (rules & BS_JIGSAW && !read_pieces(&game, REGIONS, pieces.regions)) ||
        (rules & BS_KILLER && !read_cages(&game, &pieces))) {
        return;
    }
    if (game.rest.start < game.rest.end) {
        bs_emit_fault(out, line, N_("the Solo game id has more parts than a %s: %s"),
                      bs_size_name(boxes).text, bs_quote(game.rest).text);
        return;
    }
    for (int cell = 0; cell < game.side * game.side; cell++) {
        out->grid[cell] = (uint8_t)givens[cell];
    }
    bs_emit_variant(out, line, boxes, rules, &pieces);
}

static void write_numbers(bs_buffer *out, const uint8_t *numbers, int count) {
    int run = 0;
    for (int cell = 0; cell < count; cell++) {
        if (numbers[cell]) {
            bs_buffer_printf(out, "%s%d", cell > 0 && numbers[cell - 1] ? "_" : "", numbers[cell]);
        } else if (++run == LONGEST_RUN || cell == count - 1 || numbers[cell + 1]) {
            bs_buffer_putc(out, (char)('a' + run - 1));
            run = 0;
        }
    }
}

static void write_pieces(bs_buffer *out, const uint8_t *labels, int side) {
    bs_walls walls = bs_walls_between(labels, side);
    bs_buffer_putc(out, ',');
    for (int index = 0, run = 0; index <= border_count(side); index++) {
        bool wall = index == border_count(side) || *border_at(&walls, side, index);
        if (wall || ++run == LONGEST_RUN) {
            bs_buffer_putc(out, run == 0 ? '_' : (char)('a' + run - 1));
            run = 0;
        }
    }
}

// What Solo cannot hold of the shape, or NULL.
static const char *objection(const bs_shape *shape) {
    if (shape->grid_count > 1 || bs_size_has(shape->size, BS_WINDOKU) ||
        shape->side > LARGEST_SIDE) {
        return "such size";
    }
    for (int cell = 0; shape->cage_count > 0 && cell < shape->cell_count; cell++) {
        if (shape->cells[cell].cage == BS_NO_CAGE) {
            return "cells outside every cage";
        }
        if (shape->cages[shape->cells[cell].cage].cell_count == 1) {
            return "cages of one cell";
        }
    }
    return bs_pieces_are_connected(shape) ? NULL : "regions or cages in several parts";
}

bs_status bs_write_solo_id(bs_buffer *out, const bs_shape *shape, const uint8_t *givens,
                           bs_error *error) {
    bs_size size = shape->size;
    if (objection(shape)) {
        return bs_fail(error, BS_INVALID, "solo cannot hold this %s puzzle, as Solo has no %s",
                       shape->name.text, objection(shape));
    }
    if (bs_size_has(size, BS_JIGSAW)) {
        bs_buffer_printf(out, "%dj", shape->side);
    } else {
        bs_buffer_printf(out, "%dx%d", size.box_rows, size.box_columns);
    }
    bs_buffer_printf(out, "%s%s:", bs_size_has(size, BS_X) ? "x" : "",
                     bs_size_has(size, BS_KILLER) ? "k" : "");
    write_numbers(out, givens, shape->cell_count);
    if (bs_size_has(size, BS_JIGSAW)) {
        write_pieces(out, shape->pieces.regions, shape->side);
    }
    if (bs_size_has(size, BS_KILLER)) {
        uint8_t sums[BS_MAX_CAGES] = {0};
        for (int cage = 0; cage < shape->cage_count; cage++) {
            sums[shape->cages[cage].cells[0]] = shape->cages[cage].sum;
        }
        write_pieces(out, shape->pieces.cages, shape->side);
        bs_buffer_putc(out, ',');
        write_numbers(out, sums, shape->cell_count);
    }
    bs_buffer_putc(out, '\n');
    return BS_OK;
}
