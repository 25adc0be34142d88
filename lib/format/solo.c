// Solo's game ids, links and saved games.
#include <stdio.h>

#include "format/formats.h"
#include "format/solo_game.h"

struct parameters {
    int rows; // of a box
    int columns;
    bs_rules rules;
};

// "3x3", "9j" or "3x3xk", perhaps with a symmetry and a difficulty: "3x3r4db".
static bool parse_parameters(bs_span text, struct parameters *parameters) {
    *parameters = (struct parameters){.rows = bs_span_take_number(&text), .columns = 1};
    if (parameters->rows == 0 || bs_span_length(text) < 1) {
        return false;
    }
    if (*text.start == 'x' && bs_span_length(text) > 1 && bs_is_digit(text.start[1])) {
        text.start++;
        parameters->columns = bs_span_take_number(&text);
    } else if (*text.start != 'j') {
        return false;
    }
    parameters->rules = (bs_span_count(text, "j") > 0 ? BS_JIGSAW : BS_CLASSIC) |
                        (bs_span_count(text, "k") > 0 ? BS_KILLER : BS_CLASSIC) |
                        (bs_span_count(text, "x") > 0 ? BS_X : BS_CLASSIC);
    return bs_span_only(text, "jkxrmdatbieu248");
}

static void read_game(struct parameters parameters, bs_span game, int64_t line, bs_emitter *out) {
    int side = parameters.rows * parameters.columns;
    bool boxed = parameters.rows >= 2 && parameters.columns >= 2;
    if (side > BS_MAX_SIDE || side == 0 || (!boxed && !(parameters.rules & BS_JIGSAW))) {
        bs_emit_fault(out, line, N_("Solo boxes of %d by %d cells are not supported"),
                      parameters.rows, parameters.columns);
        return;
    }
    bs_size boxes = {(uint8_t)parameters.rows, (uint8_t)parameters.columns, BS_CLASSIC};
    bs_read_solo_game(boxes, parameters.rules, game, line, out);
}

// A saved game's lines are a key of eight characters, a length and a value: "PARAMS  :3:2x3".
static bool read_saved_line(bs_solo *solo, const bs_line *line, bs_emitter *out) {
    enum { KEY_LENGTH = 8 };
    const char *text = line->text.start;
    if (bs_span_length(line->text) < KEY_LENGTH + 3 || text[KEY_LENGTH] != ':' ||
        strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ ") != KEY_LENGTH) {
        return false;
    }
    bs_span value = {text + KEY_LENGTH + 1, line->text.end};
    if (bs_span_take_number(&value) == 0 || *value.start != ':') {
        return false;
    }
    value = bs_span_trim(value, ": ");
    struct parameters parameters;
    if (bs_span_starts(line->text, "CPARAMS ")) {
        snprintf(solo->saved_parameters, sizeof solo->saved_parameters, "%.*s",
                 bs_span_length(value), value.start);
    } else if (bs_span_starts(line->text, "DESC    ") &&
               parse_parameters(bs_span_of(solo->saved_parameters), &parameters)) {
        read_game(parameters, value, line->number, out);
    }
    return true;
}

static bool read_id(bs_span word, int64_t line, bs_emitter *out) {
    // In a link, the id follows the '#'.
    const char *page = memmem(word.start, (size_t)bs_span_length(word), "solo.html#", 10);
    word.start = page ? page + 10 : word.start;
    const char *mark = word.start;
    while (mark < word.end && *mark != ':' && *mark != '#') {
        mark++;
    }
    struct parameters parameters;
    bs_size size;
    bs_span game = {mark + (mark < word.end), word.end};
    if (bs_span_length(game) == 0 || !parse_parameters((bs_span){word.start, mark}, &parameters) ||
        (*mark == ':' && bs_span_find_size(word, &size)) || bs_span_count(game, ".") > 1) {
        return false;
    }
    if (*mark == '#') {
        bs_emit_fault(
            out, line,
            N_("a Solo random seed, which holds no grid; copy the id from Game, Specific"));
    } else {
        read_game(parameters, bs_span_trim(game, ".,"), line, out);
    }
    return true;
}

bool bs_read_solo(bs_solo *solo, const bs_line *line, bs_emitter *out) {
    bs_span rest = line->text;
    if (!strpbrk(rest.start, ":#") || rest.start[strspn(rest.start, " \t")] == '#') {
        return false;
    }
    if (read_saved_line(solo, line, out)) {
        return true;
    }
    for (bs_span word; bs_span_next_word(&rest, " \t\"'()<>", &word);) {
        if (read_id(word, line->number, out)) {
            return true;
        }
    }
    return false;
}
