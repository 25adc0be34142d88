#include "format/one_line.h"

#include <stdlib.h>

#include "base/util.h"
#include "format/prose.h"
#include "format/row.h"

#define SEPARATORS " \t,;:|\"'#/=&()[]{}<>`"
#define DIGITS "0123456789"

enum { SMALLEST = 16 }; // the cells of a 4x4, and also of a 16x16's row

int bs_puzzle_name_rank(bs_span name) {
    static const char *const names[] = {"givens",  "board",   "grid",     "sudoku",
                                        "problem", "mission", "question", "quiz",
                                        "quizzes", "puzzles", "puzzle"};
    for (int i = 0; i < BS_COUNT(names); i++) {
        if (bs_span_is(name, names[i])) {
            return i + 1;
        }
    }
    return 0;
}

struct census {
    int length;
    int digits;  // with zeros
    int empties; // without zeros
    int zeros;
    int dots;
};

static struct census take_census(bs_span word) {
    struct census census = {.length = bs_span_length(word)};
    for (const char *at = word.start; at < word.end; at++) {
        census.digits += bs_is_digit(*at);
        census.zeros += *at == '0';
        census.dots += *at == '.';
    }
    census.empties = census.dots;
    if (census.digits + census.dots < census.length) {
        census.empties += bs_span_count(word, "_-*xX?");
    }
    return census;
}

// Such as "4.30021E+78".
static bool is_scientific(bs_span word) {
    const char *sign = memchr(word.start, '+', (size_t)bs_span_length(word));
    if (!sign || sign == word.start || (sign[-1] != 'E' && sign[-1] != 'e')) {
        return false;
    }
    bs_span exponent = {sign + 1, word.end};
    return bs_span_length(exponent) >= 2 && bs_span_length(exponent) <= 3 && sign[1] != '0' &&
           bs_span_count(word, DIGITS ".,") == bs_span_length(word) - 2;
}

static bool is_uuid(bs_span word) {
    return bs_span_length(word) == 36 && bs_span_count(word, "-") == 4 && word.start[8] == '-' &&
           word.start[13] == '-' && word.start[18] == '-' && word.start[23] == '-';
}

static bool is_lettered_puzzle(bs_span word, struct census census) {
    bs_size size;
    bool sparse = 4 * BS_MAX(census.empties, census.zeros) >= census.length;
    if (!bs_size_of_cells(census.length, &size)) {
        return sparse && census.length >= 60;
    }
    // A nearly full board is told from a hash by how evenly it uses its symbols.
    int counts[128] = {0};
    int most = 0;
    for (const char *at = word.start; at < word.end; at++) {
        int count = bs_mark_is_empty((bs_mark)*at) || *at == '0' ? 0 : ++counts[*at & 127];
        most = BS_MAX(most, count);
    }
    int side = bs_size_side(size);
    return sparse || (side > 9 && most <= side && !bs_is_prose(word, side)) ||
           (side > 9 && census.dots >= side);
}

bool bs_looks_like_puzzle(bs_span word) {
    if (bs_span_length(word) <= BS_LONGEST_ROW || is_uuid(word)) {
        return false;
    }
    struct census census = take_census(word);
    bs_size size;
    if (census.digits == 0 && census.empties + bs_span_count(word, "+") == census.length) {
        return census.dots == census.length && bs_size_of_cells(census.length, &size);
    }
    return 10 * (census.digits + census.empties) >= 9 * census.length ||
           is_lettered_puzzle(word, census);
}

static void found_scientific(bs_finding *finding, int64_t line, bs_span word) {
    bs_size size = bs_size_is_set(finding->options.size) ? finding->options.size : BS_SIZE_9X9;
    bs_found_fault(finding, line,
                   "a number in scientific notation (%.*s) instead of %d cells; a spreadsheet "
                   "destroyed the digits, so open the original with that column as text",
                   BS_MIN(bs_span_length(word), 30), word.start, bs_size_cell_count(size));
}

// The size that the rest of the line or the title names, if it has this many cells.
static bs_size named_size(bs_span line, bs_span cells, int count, bs_size title) {
    bs_size size = title;
    if (!bs_span_find_size((bs_span){cells.end, line.end}, &size)) {
        bs_span_find_size((bs_span){line.start, cells.start}, &size);
    }
    return bs_size_cell_count(size) == count ? size : BS_NO_SIZE;
}

static bool holds_9x9(const bs_line *line) {
    bs_span rest = line ? line->text : bs_span_of("");
    for (bs_span word; bs_span_next_word(&rest, SEPARATORS, &word);) {
        if (bs_looks_like_puzzle(word)) {
            return bs_span_length(word) == bs_size_cell_count(BS_SIZE_9X9);
        }
    }
    return false;
}

static void found_word(bs_window *window, bs_span word, bs_size title, bs_finding *finding) {
    const bs_line *line = bs_window_peek(window, 0);
    int count = bs_span_length(word);
    if (count < bs_size_cell_count(BS_SIZE_9X9) && !bs_size_is_set(finding->last_size) &&
        holds_9x9(bs_window_peek(window, 1))) {
        finding->last_size = BS_SIZE_9X9;
    }
    bs_found_cells(finding, line->number, (const bs_mark *)word.start, count,
                   named_size(line->text, word, count, title));
}

// The line's first word, if it is about as long as a 4x4 and made of cells.
static bool short_word(const bs_line *line, bs_span *word) {
    bs_span rest = line ? line->text : bs_span_of("");
    return bs_span_next_word(&rest, " \t,;\"", word) &&
           abs(bs_span_length(*word) - SMALLEST) <= 4 && !bs_is_comment(*word) &&
           !bs_is_prose(*word, SMALLEST) && bs_span_count(*word, "|!+=:/") == 0;
}

static bool exceeds_4x4(bs_span word) {
    return bs_span_count(word, "01234._-*xX") < bs_span_length(word);
}

// Whether lines of 16 symbols are 4x4 puzzles, rather than the rows of a 16x16.
static bool lines_are_4x4(bs_window *window, bs_size title, const bs_finding *finding) {
    bs_size named = bs_size_is_set(finding->options.size) ? finding->options.size : title;
    int lines = 0;
    int exact = 0;
    int large = 0;
    int lettered = 0;
    for (bs_span word; lines <= SMALLEST && short_word(bs_window_peek(window, lines), &word);) {
        bs_size remark;
        if (bs_span_find_size(bs_window_peek(window, lines++)->text, &remark) &&
            bs_size_side(remark) > 4 && lines == bs_size_side(remark)) {
            return false;
        }
        exact += bs_span_length(word) == SMALLEST;
        large += exceeds_4x4(word);
        lettered += bs_span_count(word, DIGITS "._-*xX") < bs_span_length(word);
    }
    if (bs_size_side(named) == 4 || bs_size_side(named) == SMALLEST) {
        return bs_size_side(named) == 4 && exact > 0;
    }
    return 2 * exact >= lines && 2 * large <= lines && !(lettered && lines == SMALLEST);
}

// A word too short to be told from a grid's row by its length.
static bool read_short(bs_window *window, bs_size title, bool in_list, bs_finding *finding) {
    const bs_line *line = bs_window_peek(window, 0);
    bs_span word;
    if (short_word(line, &word)) {
        struct census census = take_census(word);
        bool ruler = census.digits == 0 && census.dots < census.length;
        if (!ruler && ((in_list && bs_size_side(finding->last_size) == 4) ||
                       lines_are_4x4(window, title, finding))) {
            found_word(window, word, title, finding);
            return true;
        }
    }
    // What is left of a line that was cut short, unless a grid starts here.
    word = bs_span_trim(line->text, " \t");
    struct census census = take_census(word);
    if (census.digits == 0 || census.digits + census.dots < census.length ||
        (census.length < 12 && !(in_list && (census.dots > 2 || census.zeros > 2)))) {
        return false;
    }
    const bs_line *next = bs_window_peek(window, 1);
    bs_span rest = next ? next->text : bs_span_of("");
    bool alone = !bs_span_next_word(&rest, SEPARATORS, &word);
    if (alone ? !in_list : !bs_looks_like_puzzle(word)) {
        return false;
    }
    bs_found_cells(finding, line->number, (const bs_mark *)line->text.start, census.length,
                   bs_size_is_set(finding->last_size) ? finding->last_size : BS_SIZE_9X9);
    return true;
}

// Cells with spaces, commas or bars between them.
static bool read_spaced(const bs_line *line, bs_size title, bs_finding *finding) {
    bs_row row;
    if (bs_row_from_cells(line->text, &row) != BS_LINE_CELLS) {
        return false;
    }
    bs_size size;
    row.count -= row.count <= BS_MAX_CELLS && row.marks[row.count - 1] == BS_BLANK &&
                 bs_size_of_cells(row.count - 1, &size);
    bool small = row.count == SMALLEST &&
                 (bs_size_side(finding->options.size) == 4 || bs_span_count(line->text, "[") > 4);
    int symbols = 0;
    int letters = 0;
    int strange = 0;
    for (int i = 0; i < row.count && i < BS_MAX_CELLS; i++) {
        symbols += bs_label_rank(row.marks[i]) >= 0 && !bs_is_letter(row.marks[i]);
        letters += bs_is_letter(row.marks[i]);
        strange += bs_label_rank(row.marks[i]) < 0 && !bs_mark_is_empty(row.marks[i]) &&
                   row.marks[i] != BS_MISSING;
    }
    bool one_word = bs_span_count(bs_span_trim(line->text, " \t"), " \t,;|/") == 0;
    if ((row.count <= BS_LONGEST_ROW && !small) || symbols == 0 || strange > 2 || one_word ||
        (4 * letters > row.count && !bs_size_of_cells(row.count, &size))) {
        return false;
    }
    bs_span cells = {line->text.start, row.remark.start};
    bs_found_cells(finding, line->number, row.marks, row.count,
                   named_size(line->text, cells, row.count, title));
    return true;
}

// Some tables put the solution before the puzzle.
static bs_span puzzle_of_solution(bs_span first, bs_span rest) {
    int length = bs_span_length(first);
    if (bs_span_length(rest) < length || bs_span_count(first, "0._-*") > 0) {
        return first;
    }
    for (bs_span word; bs_span_next_word(&rest, SEPARATORS, &word);) {
        bool solved = bs_span_length(word) == length;
        for (int i = 0; solved && i < length; i++) {
            solved = word.start[i] == first.start[i] || bs_is_one_of(word.start[i], "0._-*");
        }
        if (solved) {
            return word;
        }
    }
    return first;
}

bool bs_read_one_line(bs_window *window, bs_size title, bool in_list, bs_finding *finding) {
    const bs_line *line = bs_window_peek(window, 0);
    if (bs_is_comment(line->text)) {
        return false;
    }
    bs_span rest = line->text;
    bs_span scientific = {0};
    for (bs_span word; bs_span_next_word(&rest, SEPARATORS, &word);) {
        if (bs_looks_like_puzzle(word)) {
            if (scientific.start) {
                break;
            }
            found_word(window, puzzle_of_solution(word, rest), title, finding);
            return true;
        }
        scientific = !scientific.start && is_scientific(word) ? word : scientific;
    }
    if (scientific.start && (rest.start < rest.end || !bs_span_count(line->text, " "))) {
        found_scientific(finding, line->number, scientific);
        return true;
    }
    return read_short(window, title, in_list, finding) || read_spaced(line, title, finding);
}

bool bs_read_size_field(bs_span field, int64_t line, bs_size *size, bs_finding *finding) {
    *size = BS_NO_SIZE;
    // Other programs have a "size" too, and mean the side, a box's side or the cell count by it.
    if (!bs_span_find_size(field, size) && bs_span_count(field, ":") > 0) {
        bs_found_fault(finding, line, "'%.*s' is not a board size",
                       BS_MIN(bs_span_length(field), 30), field.start);
        return false;
    }
    return true;
}

void bs_read_field(bs_span field, bs_span size_field, int64_t line, bs_finding *finding) {
    bs_size size;
    if (!bs_read_size_field(size_field, line, &size, finding)) {
        return;
    }
    field = bs_span_trim(field, " \t'\"="); // spreadsheets mark text as '000 or ="000"
    bs_row row;
    if (bs_span_length(field) == 0) {
        bs_found_fault(finding, line, "the puzzle field is empty");
    } else if (is_scientific(field)) {
        found_scientific(finding, line, field);
    } else if (bs_span_count(field, " ,|/") > 0 &&
               bs_row_from_cells(field, &row) == BS_LINE_CELLS) {
        bs_found_cells(finding, line, row.marks, row.count, size);
    } else {
        bs_found_cells(finding, line, (const bs_mark *)field.start, bs_span_length(field), size);
    }
}
