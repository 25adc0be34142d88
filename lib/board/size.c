#include "board/size.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/util.h"

// In the order in which a name lists them.
static const struct {
    const char *name;
    bs_rules rule;
} suffixes[] = {
    {"jigsaw", BS_JIGSAW},
    {"killer", BS_KILLER},
    {"windoku", BS_WINDOKU},
    {"x", BS_X},
};

// The rules that a single grid can have together.
static const uint8_t variants[] = {
    BS_X,
    BS_WINDOKU,
    BS_JIGSAW,
    BS_JIGSAW | BS_X,
    BS_KILLER,
    BS_KILLER | BS_X,
    BS_JIGSAW | BS_KILLER,
};

// Reads up to three digits. Returns the text after them, or NULL if there are none.
static const char *scan_count(const char *text, int *count) {
    size_t digits = strspn(text, "0123456789");
    if (digits == 0 || digits > 3) {
        return NULL;
    }
    *count = (int)strtol(text, NULL, 10);
    return text + digits;
}

// Reads "AxB".
static const char *scan_pair(const char *text, int *rows, int *columns) {
    text = scan_count(text, rows);
    return text && (*text == 'x' || *text == 'X') ? scan_count(text + 1, columns) : NULL;
}

static bool is_box(int rows, int columns) {
    return rows >= 2 && columns >= 2 && rows * columns <= BS_MAX_SIDE;
}

bool bs_size_of_side(int side, bs_size *size) {
    for (int rows = 5; rows >= 2; rows--) {
        if (side % rows == 0 && rows <= side / rows && is_box(rows, side / rows)) {
            *size = (bs_size){(uint8_t)rows, (uint8_t)(side / rows), BS_CLASSIC};
            return true;
        }
    }
    return false;
}

bool bs_size_of_cells(int cell_count, bs_size *size) {
    if (cell_count == bs_size_cell_count(BS_SIZE_TWIN)) {
        *size = BS_SIZE_TWIN;
        return true;
    }
    int side = 4;
    while (side < BS_MAX_SIDE && side * side < cell_count) {
        side++;
    }
    return side * side == cell_count && bs_size_of_side(side, size);
}

bool bs_size_is_usual(bs_size size) {
    bs_size usual;
    return bs_size_of_cells(bs_size_cell_count(size), &usual) && bs_size_equal(size, usual);
}

int bs_size_compare(bs_size a, bs_size b) {
    int by_side = bs_size_side(a) - bs_size_side(b);
    return a.rules != b.rules ? a.rules - b.rules : by_side ? by_side : a.box_rows - b.box_rows;
}

// Why there is no board of this side with these rules, or NULL if there is one.
static const char *objection(int side, bs_rules rules) {
    if (!memchr(variants, (int)rules, sizeof variants)) {
        return N_(
            "x combines with jigsaw or with killer, and jigsaw with killer; no other rules do");
    }
    if (rules & BS_KILLER && (side > BS_MAX_KILLER_SIDE || !bs_size_of_side(side, &(bs_size){0}))) {
        return N_("a killer is 4x4, 6x6, 8x8 or 9x9");
    }
    if (rules & BS_JIGSAW) {
        return side < 4 || side > BS_MAX_JIGSAW_SIDE ? N_("a jigsaw is from 4x4 to 12x12") : NULL;
    }
    if (rules & BS_WINDOKU) {
        return side != 9 ? N_("a windoku is 9x9") : NULL;
    }
    return side > BS_MAX_X_SIDE || !bs_size_of_side(side, &(bs_size){0})
               ? N_("x needs a side from 4 to 16 that is not a prime")
               : NULL;
}

// Writes the sizes of one side and rules, and returns how many.
static int list_boxes(int side, bs_rules rules, bs_size *sizes) {
    if (rules & BS_JIGSAW) {
        *sizes = (bs_size){1, (uint8_t)side, rules};
        return 1;
    }
    int count = bs_size_of_side(side, sizes);
    sizes->rules = rules;
    for (int rows = 2; rows <= side / 2; rows++) {
        if (side % rows == 0 && rows != sizes->box_rows) {
            sizes[count++] = (bs_size){(uint8_t)rows, (uint8_t)(side / rows), rules};
        }
    }
    return count;
}

int bs_size_list(bs_size *sizes) {
    int count = 0;
    for (int side = 4; side <= BS_MAX_SIDE; side++) {
        count += list_boxes(side, BS_CLASSIC, sizes + count);
    }
    sizes[count++] = BS_SIZE_TWIN;
    sizes[count++] = BS_SIZE_SAMURAI;
    for (int i = 0; i < BS_COUNT(variants); i++) {
        for (int side = 4; side <= BS_MAX_X_SIDE; side++) {
            count +=
                objection(side, variants[i]) ? 0 : list_boxes(side, variants[i], sizes + count);
        }
    }
    return count;
}

bs_status bs_size_set_rules(bs_size *size, bs_rules rules, bs_error *error) {
    int side = bs_size_side(*size);
    bs_size ruled = {size->box_rows, size->box_columns, rules};
    if (rules & BS_JIGSAW) {
        ruled = (bs_size){1, (uint8_t)side, rules};
    }
    const char *reason = rules == BS_CLASSIC ? NULL : objection(side, rules);
    if (reason) {
        return bs_fail(error, BS_INVALID, N_("there is no size %s: %s"), bs_size_name(ruled).text,
                       reason);
    }
    *size = ruled;
    return BS_OK;
}

bs_status bs_size_parse_box(const char *text, bs_size *size, bs_error *error) {
    int rows = 0;
    int columns = 0;
    const char *end = scan_pair(text, &rows, &columns);
    if (!end || *end || !is_box(rows, columns)) {
        return bs_fail(
            error, BS_INVALID,
            N_("'%.80s' is not a box; write ROWSxCOLS, at least 2x2 and at most %d cells, "
               "such as 2x3"),
            text, BS_MAX_SIDE);
    }
    *size = (bs_size){(uint8_t)rows, (uint8_t)columns, BS_CLASSIC};
    return BS_OK;
}

static bs_status parse_classic(const char *text, bs_size *size, bs_error *error) {
    int rows = 0;
    int columns = 0;
    const char *end = scan_pair(text, &rows, &columns);
    if (!end) {
        end = scan_count(text, &rows);
        columns = rows;
    }
    if (end && rows == columns && bs_size_of_side(rows, size)) {
        if (*end == '\0') {
            return BS_OK;
        }
        if (*end == ':') {
            BS_TRY(bs_size_parse_box(end + 1, size, error));
            if (bs_size_side(*size) == rows) {
                return BS_OK;
            }
            return bs_fail(error, BS_INVALID, N_("boxes of %s do not make a %dx%d board"), end + 1,
                           rows, rows);
        }
    }
    if (end && *end == '\0' && is_box(rows, columns)) {
        bs_size meant = {(uint8_t)rows, (uint8_t)columns, BS_CLASSIC};
        return bs_fail(error, BS_INVALID,
                       N_("'%s' is not a board size; for boxes of %d by %d use --box %dx%d, "
                          "which is size %s"),
                       text, rows, columns, rows, columns, bs_size_name(meant).text);
    }
    return bs_fail(
        error, BS_INVALID,
        N_("'%.80s' is not a board size; use a side from 4 to %d that is not a prime, such "
           "as 6x6, 9x9 or 16x16, or twin, samurai, killer, jigsaw, windoku or x"),
        text, BS_MAX_SIDE);
}

// Cuts the rules off the end of a name, and returns them.
static bs_rules cut_rules(char *name) {
    char *colon = strrchr(name, ':');
    for (int i = 0; i < BS_COUNT(suffixes); i++) {
        if (strcasecmp(colon ? colon + 1 : name, suffixes[i].name) == 0) {
            *(colon ? colon : name) = '\0';
            return suffixes[i].rule | cut_rules(name);
        }
    }
    return BS_CLASSIC;
}

bool bs_size_names_boxes(const char *text) {
    const char *colon = strchr(text, ':');
    return colon && scan_count(colon + 1, &(int){0});
}

// `board` is a name without its rules.
static bs_status parse_variant(const char *board, bs_rules rules, bs_size *size, bs_error *error) {
    int side = 9;
    int columns = 0;
    const char *end = scan_pair(board, &side, &columns);
    if (!end) {
        end = *board ? scan_count(board, &side) : board;
        columns = side;
    }
    bs_size plain = {1, (uint8_t)side, BS_CLASSIC};
    if (end && *end == '\0' && side == columns && side <= BS_MAX_SIDE) {
        bs_size_of_side(side, &plain);
    } else if (rules & BS_JIGSAW && bs_size_names_boxes(board)) {
        return bs_fail(error, BS_INVALID, N_("a jigsaw has no boxes; write it as in 6x6:jigsaw"));
    } else {
        BS_TRY(parse_classic(board, &plain, error));
    }
    BS_TRY(bs_size_set_rules(&plain, rules, error));
    *size = plain;
    return BS_OK;
}

bs_status bs_size_parse(const char *text, bs_size *size, bs_error *error) {
    char board[81];
    snprintf(board, sizeof board, "%s", text);
    bs_rules rules = cut_rules(board);
    if (strcasecmp(board, "twin") == 0 || strcasecmp(board, "samurai") == 0) {
        *size = strcasecmp(board, "twin") == 0 ? BS_SIZE_TWIN : BS_SIZE_SAMURAI;
        return rules == BS_CLASSIC
                   ? BS_OK
                   : bs_fail(error, BS_INVALID,
                             N_("there is no size %.80s: the %s takes no other rules"), text,
                             board);
    }
    const char *colon = strrchr(board, ':');
    if (colon && isalpha((uint8_t)colon[1])) {
        return bs_fail(
            error, BS_INVALID,
            N_("'%.80s' is not a board size: '%s' is not one of the rules jigsaw, killer, "
               "windoku and x"),
            text, colon + 1);
    }
    return rules == BS_CLASSIC ? parse_classic(text, size, error)
                               : parse_variant(board, rules, size, error);
}

// Without printf: every row of output has a size name.
static char *put_pair(char *end, int rows, int columns) {
    for (int i = 0; i < 2; i++) {
        int number = i == 0 ? rows : columns;
        if (number >= 10) {
            *end++ = (char)('0' + number / 10);
        }
        *end++ = (char)('0' + number % 10);
        *end++ = i == 0 ? 'x' : '\0';
    }
    return end - 1;
}

bs_name bs_size_name(bs_size size) {
    if (bs_size_has_several_grids(size)) {
        return size.rules == BS_TWIN ? (bs_name){"twin"} : (bs_name){"samurai"};
    }
    bs_name name = {""};
    int side = bs_size_side(size);
    char *end = put_pair(name.text, side, side);
    bs_size usual;
    if (size.box_rows > 1 && bs_size_of_side(side, &usual) && usual.box_rows != size.box_rows) {
        *end++ = ':';
        end = put_pair(end, size.box_rows, size.box_columns);
    }
    for (int i = 0; i < BS_COUNT(suffixes); i++) {
        if (bs_size_has(size, suffixes[i].rule)) {
            *end++ = ':';
            end = stpcpy(end, suffixes[i].name);
        }
    }
    return name;
}
