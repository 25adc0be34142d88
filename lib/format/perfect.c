// Perfect Sudoku's killers: "3x3::k:", or "3x3:d:k:" with diagonals, and then a number and a colon
// for each cell. The number is 256 times the sum of the cell's cage, plus any id for that cage.
#include "format/exchange.h"
#include "format/formats.h"
#include "format/variant.h"

enum { CELLS = 81, IDS = 256 };

static void read_cages(bs_span numbers, bs_rules rules, int64_t line, bs_emitter *out) {
    bs_pieces pieces = bs_no_pieces();
    int codes[CELLS];
    int count = 0;
    for (bs_span word; bs_span_next_word(&numbers, ":", &word); count++) {
        if (bs_span_length(word) > 5 || !bs_span_only(word, BS_DIGITS)) {
            bs_emit_fault(out, line, N_("%s is not allowed in a Perfect Sudoku string"),
                          bs_quote(word).text);
            return;
        }
        int code = 0;
        for (const char *at = word.start; at < word.end; at++) {
            code = 10 * code + *at - '0';
        }
        codes[BS_MIN(count, CELLS - 1)] = code;
    }
    if (count != CELLS) {
        bs_emit_fault(out, line, N_("%d cells found, %d expected"), count, CELLS);
        return;
    }
    for (int cell = 0; cell < CELLS; cell++) {
        int first = 0;
        while (codes[first] != codes[cell]) {
            first++;
        }
        pieces.sums[first] = codes[cell] / IDS;
        pieces.cages[cell] = pieces.sums[first] ? (uint8_t)first : BS_NO_CAGE;
    }
    memset(out->grid, 0, CELLS);
    bs_emit_variant(out, line, BS_SIZE_9X9, rules, &pieces);
}

bool bs_read_perfect(bs_span word, int64_t line, bs_emitter *out) {
    const char *colon = memchr(word.start, ':', (size_t)bs_span_length(word));
    bs_span head = {word.start, word.start + BS_MIN(bs_span_length(word), 12)};
    const char *numbers =
        colon && bs_is_digit(*word.start) ? bs_span_find(head, bs_span_of(":k:")) : NULL;
    if (!numbers) {
        return false;
    }
    head.end = numbers;
    bool diagonals = bs_span_is(head, "3x3:d:k:");
    if (diagonals || bs_span_is(head, "3x3::k:")) {
        read_cages(bs_span_trim((bs_span){numbers, word.end}, "."),
                   diagonals ? BS_KILLER | BS_X : BS_KILLER, line, out);
    } else {
        bs_emit_fault(out, line, N_("Perfect Sudoku's kind %s is not supported"),
                      bs_quote(head).text);
    }
    return true;
}

bs_status bs_write_perfect(bs_buffer *out, const bs_shape *shape, const uint8_t *givens,
                           bs_error *error) {
    if (shape->cell_count != CELLS || (shape->size.rules & ~BS_X) != BS_KILLER) {
        return bs_fail(error, BS_INVALID, "perfect holds 9x9:killer and 9x9:killer:x, and not %s",
                       shape->name.text);
    }
    if (bs_grid_count_filled(shape, givens) > 0) {
        return bs_fail(error, BS_INVALID, "perfect cannot hold givens; use solo or fpuzzles");
    }
    bs_buffer_puts(out, bs_size_has(shape->size, BS_X) ? "3x3:d:k:" : "3x3::k:");
    for (int cell = 0; cell < CELLS; cell++) {
        int cage = shape->cells[cell].cage;
        bs_buffer_printf(
            out, "%d:",
            cage == BS_NO_CAGE ? cell : IDS * shape->cages[cage].sum + shape->cages[cage].cells[0]);
    }
    bs_buffer_putc(out, '\n');
    return BS_OK;
}
