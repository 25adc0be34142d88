#include "render/labels.h"

#include <time.h>

#include "board/grid.h"
#include "runtime/language.h"

static bs_label dimensions(int rows, int columns) {
    return bs_label_of("{rows}×{columns}", "rows", bs_numeral_of(rows).text, "columns",
                       bs_numeral_of(columns).text, NULL);
}

static const char *name_of_variant(bs_size size) {
    bool x = bs_size_has(size, BS_X);
    if (bs_size_has(size, BS_JIGSAW) && bs_size_has(size, BS_KILLER)) {
        // TRANSLATORS: in the names of boards, {size} is such as 9×9.
        return _("{size} jigsaw killer");
    }
    if (bs_size_has(size, BS_JIGSAW)) {
        return x ? _("{size} jigsaw X") : _("{size} jigsaw");
    }
    if (bs_size_has(size, BS_KILLER)) {
        return x ? _("{size} killer X") : _("{size} killer");
    }
    return x ? _("{size} X") : "{size}";
}

// These have one side, so their labels name none. NULL for any other board.
static const char *name_of_board(bs_size size, bool alone) {
    if (bs_size_has(size, BS_TWIN)) {
        return alone ? _("Twin") : C_("beside a level", "twin");
    }
    if (bs_size_has(size, BS_SAMURAI)) {
        return alone ? _("Samurai") : C_("beside a level", "samurai");
    }
    if (bs_size_has(size, BS_WINDOKU)) {
        return alone ? _("Windoku") : C_("beside a level", "windoku");
    }
    return NULL;
}

static bs_label board_label(bs_size size, bool alone) {
    const char *name = name_of_board(size, alone);
    int side = bs_size_side(size);
    bs_label board =
        bs_label_of(name ? name : name_of_variant(size), "size", dimensions(side, side).text, NULL);
    if (size.box_rows == 1 || bs_size_is_usual((bs_size){size.box_rows, size.box_columns, 0})) {
        return board;
    }
    // TRANSLATORS: "6×6 killer with 3×2 boxes".
    return bs_label_of(_("{board} with {size} boxes"), "board", board.text, "size",
                       dimensions(size.box_rows, size.box_columns).text, NULL);
}

bs_label size_label(bs_size size) {
    return board_label(size, true);
}

bs_label kind_label(bs_size size, bs_level level) {
    bs_label board = board_label(size, false);
    if (level == BS_LEVEL_ANY) {
        return board;
    }
    // TRANSLATORS: a kind of puzzle, such as "Very easy 9×9 killer".
    return bs_label_of(_("{level} {board}"), "level", level_label(level), "board", board.text,
                       NULL);
}

const char *level_label(bs_level level) {
    static const char *const labels[BS_LEVEL_COUNT] = {
        NC_("level", "Very easy"),
        NC_("level", "Easy"),
        NC_("level", "Medium"),
        NC_("level", "Hard"),
        // TRANSLATORS: the highest level, above Hard.
        NC_("level", "Difficult"),
    };
    return level == BS_LEVEL_ANY ? C_("level", "Any") : bs_gettext(language(), labels[level]);
}

const char *symmetry_label(bs_symmetry symmetry) {
    static const char *const labels[BS_SYMMETRY_COUNT] = {
        [BS_SYMMETRY_NONE] = NC_("symmetry", "None"),
        [BS_ROTATE180] = NC_("symmetry", "Half turn"),
        [BS_MIRROR_XY] = NC_("symmetry", "Both mirrors"),
        [BS_MIRROR_X] = NC_("symmetry", "Top–bottom"),
        [BS_MIRROR_Y] = NC_("symmetry", "Left–right"),
        [BS_ROTATE90] = NC_("symmetry", "Quarter turn"),
        [BS_DIAGONAL] = NC_("symmetry", "Diagonal"),
    };
    return symmetry == BS_SYMMETRY_ANY ? C_("symmetry", "Any")
                                       : bs_gettext(language(), labels[symmetry]);
}

static bs_label up_to_last_symbol(const char *range, int side) {
    return bs_label_of(range, "last", (char[]){bs_symbol(side), '\0'}, NULL);
}

bs_label symbols_label(int side) {
    // TRANSLATORS: the symbols of a board. {last} is a digit or a letter.
    return up_to_last_symbol(side <= 9    ? _("1 to {last}")
                             : side == 10 ? _("1 to 9 and A")
                                          : _("1 to 9 and A to {last}"),
                             side);
}

bs_label short_symbols_label(int side) {
    return up_to_last_symbol(side <= 9    ? _("1–{last}")
                             : side == 10 ? _("1–9 and A")
                                          : _("1–9 and A–{last}"),
                             side);
}

bs_label date_label(day_number day) {
    static const char *const weekdays[DAYS_A_WEEK] = {
        NC_("date", "Monday"),   NC_("date", "Tuesday"), NC_("date", "Wednesday"),
        NC_("date", "Thursday"), NC_("date", "Friday"),  NC_("date", "Saturday"),
        NC_("date", "Sunday"),
    };
    static const char *const months[] = {
        NC_("date", "January"), NC_("date", "February"), NC_("date", "March"),
        NC_("date", "April"),   NC_("date", "May"),      NC_("date", "June"),
        NC_("date", "July"),    NC_("date", "August"),   NC_("date", "September"),
        NC_("date", "October"), NC_("date", "November"), NC_("date", "December"),
    };
    struct tm date;
    gmtime_r(&(time_t){(time_t)day * SECONDS_A_DAY}, &date);
    return bs_label_of(C_("date", "{weekday} {day} {month} {year}"), "weekday",
                       bs_gettext(language(), weekdays[day_of_week(day)]), "day",
                       bs_numeral_of(date.tm_mday).text, "month",
                       bs_gettext(language(), months[date.tm_mon]), "year",
                       bs_numeral_of(date.tm_year + 1900).text, NULL);
}
