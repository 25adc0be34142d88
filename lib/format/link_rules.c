#include "format/link_rules.h"

#include "format/json_text.h"

enum { WINDOKU_SIDE = 9, ALL_WINDOWS = 15 };

bool bs_link_refuse(bs_link_rules *rules, bs_span rule) {
    static const char *const names[][2] = {{"a", "arrows"}, {"o", "overlays"}, {"u", "underlays"}};
    for (int i = 0; i < BS_COUNT(names); i++) {
        rule = bs_span_is(rule, names[i][0]) ? bs_span_of(names[i][1]) : rule;
    }
    bs_emit_fault(rules->out, rules->line,
                  N_("the link has a rule or a drawing that is not supported: %s"),
                  bs_quote(rule).text);
    return false;
}

bs_span bs_link_get(bs_span object, const char *name, const char *short_name) {
    bs_span value = bs_json_get(object, name);
    return value.start ? value : bs_json_get(object, short_name);
}

// Takes "R12" or the like from the front, and gives the number less one. -1 if it is not there.
static int take_place(bs_span *name, const char *letters) {
    if (name->start == name->end || !bs_is_one_of(*name->start, letters)) {
        return -1;
    }
    name->start++;
    return bs_span_take_number(name) - 1;
}

int bs_link_cell(bs_span place, int side) {
    int row = -1;
    int column = -1;
    if (bs_json_is_string(place)) {
        bs_span name = bs_json_bare(place);
        row = take_place(&name, "Rr");
        column = take_place(&name, "Cc");
        column = name.start == name.end ? column : -1;
    } else {
        bs_json_items part = bs_json_open(place);
        row = bs_json_next(&part) ? bs_json_whole(part.value) : -1;
        column = bs_json_next(&part) ? bs_json_whole(part.value) : -1;
    }
    bool on_board = row >= 0 && row < side && column >= 0 && column < side;
    return on_board ? row * side + column : BS_NO_CELL;
}

static unsigned diagonals_of(int cell, int side) {
    int row = cell / side;
    int column = cell % side;
    return (row == column ? BS_FALLING : 0) | (row + column == side - 1 ? BS_RISING : 0);
}

static unsigned window_of(int cell, int side) {
    int row = cell / side;
    int column = cell % side;
    bool inside = side == WINDOKU_SIDE && row % 4 && column % 4;
    return inside ? 1U << (row / 4 * 2 + column / 4) : 0;
}

static bool add_house(bs_link_rules *rules, const int *cells, int count, const char *name) {
    unsigned diagonals = count == rules->side ? BS_BOTH_DIAGONALS : 0;
    unsigned windows = count == rules->side ? ALL_WINDOWS : 0;
    bool seen[BS_MAX_CELLS] = {0};
    for (int i = 0; i < count; i++) {
        diagonals &= seen[cells[i]] ? 0 : diagonals_of(cells[i], rules->side);
        windows &= seen[cells[i]] ? 0 : window_of(cells[i], rules->side);
        seen[cells[i]] = true;
    }
    rules->diagonals |= diagonals;
    rules->windows |= windows;
    return diagonals || windows || bs_link_refuse(rules, bs_span_of(name));
}

static bool add_cage(bs_link_rules *rules, const int *cells, int count, bs_span sum) {
    bs_size size = {1, (uint8_t)rules->side, BS_CLASSIC};
    bs_error error;
    if (bs_json_whole(sum) < 0) {
        bs_emit_fault(rules->out, rules->line, N_("a cage's sum %s is not a number"),
                      bs_quote(bs_json_bare(sum)).text);
        return false;
    }
    bs_size_of_side(rules->side, &size);
    if (bs_size_set_rules(&size, BS_KILLER, &error) != BS_OK ||
        bs_pieces_add_cage(&rules->pieces, size, bs_json_whole(sum), cells, count, &error) !=
            BS_OK) {
        bs_emit_fault(rules->out, rules->line, "%s", error.message);
        return false;
    }
    return true;
}

bool bs_link_add_group(bs_link_rules *rules, bs_span cells, bs_span sum, const char *name) {
    int group[BS_MAX_CELLS];
    int count = 0;
    BS_JSON_EACH (place, cells) {
        int cell = bs_link_cell(place.value, rules->side);
        if (cell == BS_NO_CELL || count == BS_MAX_CELLS) {
            bs_emit_fault(rules->out, rules->line, N_("a cage's cell %s is not on the board"),
                          bs_quote(bs_json_bare(place.value)).text);
            return false;
        }
        group[count++] = cell;
    }
    return bs_json_is_blank(sum) ? add_house(rules, group, count, name)
                                 : add_cage(rules, group, count, sum);
}

// Its points are corners of cells.
static unsigned diagonal_along(bs_span points, int side) {
    bs_json_items point = bs_json_open(points);
    int from = bs_json_next(&point) ? bs_link_cell(point.value, side + 1) : BS_NO_CELL;
    int to = bs_json_next(&point) ? bs_link_cell(point.value, side + 1) : BS_NO_CELL;
    int top = BS_MIN(from, to);
    bool across = from + to == side * (side + 2) && !bs_json_next(&point);
    return !across ? 0 : top == 0 ? BS_FALLING : top == side ? BS_RISING : 0;
}

bool bs_link_add_lines(bs_link_rules *rules, bs_span lines) {
    BS_JSON_EACH (line, lines) {
        unsigned diagonal = diagonal_along(bs_link_get(line.value, "waypoints", "wp"), rules->side);
        if (!diagonal) {
            return bs_link_refuse(rules, bs_span_of("lines"));
        }
        rules->diagonals |= diagonal;
    }
    return true;
}

bool bs_link_check_text(bs_link_rules *rules, bs_span text) {
    static const char *const words[] = {"knight",     "anti-king",   "antiking", "king's",
                                        " kings ",    "consecutive", "disjoint", "adjacent",
                                        "diagonally", "diagonal"};
    for (int i = 0; i < BS_COUNT(words) - (rules->diagonals != 0); i++) {
        if (bs_span_find(text, bs_span_of(words[i]))) {
            return bs_link_refuse(rules, bs_span_trim(bs_span_of(words[i]), " "));
        }
    }
    return true;
}

bool bs_link_sum_up(bs_link_rules *rules, bs_rules *all) {
    if (rules->diagonals && rules->diagonals != BS_BOTH_DIAGONALS) {
        return bs_link_refuse(rules, bs_span_of("one diagonal without the other"));
    }
    if (rules->windows && rules->windows != ALL_WINDOWS) {
        return bs_link_refuse(rules, bs_span_of("only some of the four windows"));
    }
    *all |= (rules->diagonals ? BS_X : BS_CLASSIC) | (rules->windows ? BS_WINDOKU : BS_CLASSIC) |
            (rules->pieces.cage_count > 0 ? BS_KILLER : BS_CLASSIC);
    return true;
}
