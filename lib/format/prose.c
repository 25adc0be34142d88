#include "format/prose.h"

#include "base/util.h"

static bool names_a_cell(bs_span text) {
    for (const char *at = text.start; text.end - at >= 4; at++) {
        if ((*at == 'r' || *at == 'R') && bs_is_digit(at[1])) {
            const char *column = at + 2 + bs_is_digit(at[2]);
            if (text.end - column >= 2 && *column == *at + 'c' - 'r' && bs_is_digit(column[1])) {
                return true;
            }
        }
    }
    return false;
}

// A saved game ends with its moves, such as "I0105" and "E12003".
static bool is_simple_sudoku_move(bs_span text) {
    int length = bs_span_length(text);
    return length >= 4 && length <= 6 && (*text.start == 'I' || *text.start == 'E') &&
           bs_span_count(text, "0123456789") == length - 1;
}

// An .sdk file's headers, such as "#B20240102".
static bool is_sdk_header(bs_span text) {
    return bs_span_length(text) >= 2 && bs_span_length(text) < 16 && text.start[0] == '#' &&
           bs_is_one_of(text.start[1], "ABCDLSU") && bs_span_count(text, "#") == 1;
}

bool bs_is_notation(bs_span text) {
    text = bs_span_trim(text, " \t");
    bs_size size;
    // From side 27, R and C are both symbols.
    return (bs_span_length(text) < 27 && names_a_cell(text)) || is_simple_sudoku_move(text) ||
           is_sdk_header(text) || (bs_span_count(text, "xw") > 0 && bs_span_find_size(text, &size));
}

bool bs_is_prose(bs_span text, int cell_count) {
    uint32_t letters = 0;
    bool digits = false;
    bool upper = false;
    bool lower = false;
    for (const char *at = text.start; at < text.end; at++) {
        digits = digits || (*at >= '1' && *at <= '9');
        if (bs_is_letter(*at) && *at != 'x' && *at != 'X') {
            letters |= 1U << bs_letter_index(*at);
            upper = upper || *at <= 'Z';
            lower = lower || *at >= 'a';
        }
    }
    if (__builtin_popcount(letters) < 2) {
        return false;
    }
    int shortest = bs_span_length(text);
    int longest = 0;
    for (bs_span word; bs_span_next_word(&text, " \t|!\x1e", &word);) {
        shortest = BS_MIN(shortest, bs_span_length(word));
        longest = BS_MAX(longest, bs_span_length(word));
    }
    int usable = BS_MIN(BS_MAX(digits ? cell_count - 9 : cell_count, 0), 26);
    bool foreign = __builtin_popcount(letters >> usable) >= 2;
    return longest > 1 && (shortest != longest || (upper && lower) || foreign);
}

bool bs_is_comment(bs_span line) {
    while (line.start < line.end && bs_is_space(*line.start)) {
        line.start++;
    }
    return (bs_span_length(line) >= 1 && line.start[0] == '#') ||
           (bs_span_length(line) >= 2 && line.start[0] == '/' && line.start[1] == '/');
}
