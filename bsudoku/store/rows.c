#include "store/rows.h"

#include <limits.h>
#include <string.h>

#include "board/grid.h"
#include "board/pieces.h"
#include "logic/kind_parser.h"

enum column {
    ID,
    SIZE,
    SYMMETRY,
    LEVEL,
    RATING,
    LOWER_BOUND,
    EFFORT,
    CLUES,
    PUZZLE,
    SOLUTION,
    CREATED_AT,
    LAST_SHOWN,
    TIMES_SHOWN,
    TIER,
    HARDEST,
    LAYOUT,
};

#define FIRST_COLUMNS "id," PUZZLE_COLUMNS ",created_at,last_shown,times_shown"

const char *record_columns(const struct store *store) {
    return store->version < 2 ? FIRST_COLUMNS ",NULL,NULL,NULL"
                              : FIRST_COLUMNS ",tier,hardest,layout";
}

static bool is_line(const char *line, bs_size size, bool full) {
    int length = 0;
    for (char last = bs_symbol(bs_size_side(size)); line[length]; length++) {
        char symbol = line[length];
        bool value = symbol >= '1' && symbol <= last && (symbol <= '9' || symbol >= 'A');
        if (!value && (full || symbol != '.')) {
            return false;
        }
    }
    return length == bs_size_cell_count(size);
}

static bool is_layout(const char *layout, bs_size size) {
    if (!bs_size_has_pieces(size)) {
        return !layout;
    }
    bs_pieces pieces;
    bs_error ignored;
    return bs_pieces_parse(layout, size, &pieces, &ignored) == BS_OK &&
           strcmp(bs_pieces_text(&pieces, size).text, layout) == 0;
}

static const char *read_kind(const char *const *columns, bs_puzzle *puzzle) {
    bs_error ignored;
    if (bs_size_parse(sql_to_text(columns[SIZE]), &puzzle->size, &ignored) != BS_OK ||
        strcmp(bs_size_name(puzzle->size).text, columns[SIZE]) != 0) {
        return "its size is not a known name";
    }
    if (bs_symmetry_parse(sql_to_text(columns[SYMMETRY]), &puzzle->symmetry, &ignored) != BS_OK) {
        return "its symmetry is not a known name";
    }
    if (bs_level_parse(sql_to_text(columns[LEVEL]), &puzzle->level, &ignored) != BS_OK) {
        return "its level is not a known name";
    }
    return NULL;
}

static const char *read_grades(const char *const *columns, bs_puzzle *puzzle) {
    bs_error ignored;
    bs_range rating = {0};
    if (columns[RATING] &&
        bs_parse_tenths_range(columns[RATING], BS_MAX_RATING, &rating, &ignored) != BS_OK) {
        return "its rating is out of range";
    }
    int64_t effort = sql_to_number(columns[EFFORT]);
    int64_t clues = sql_to_number(columns[CLUES]);
    if (effort < 0 || effort > INT_MAX) {
        return "its effort is out of range";
    }
    if (clues < 0 || clues > BS_MAX_CELLS) {
        return "its clue count is out of range";
    }
    if (columns[HARDEST] &&
        bs_hardest_parse(columns[HARDEST], &puzzle->hardest, &ignored) != BS_OK) {
        return "its hardest technique is not a known name";
    }
    puzzle->rating = (bs_rating){(uint8_t)rating.max, sql_to_number(columns[LOWER_BOUND]) != 0};
    puzzle->effort = (int)effort;
    puzzle->clues = (int)clues;
    return NULL;
}

const char *row_to_record(const char *const *columns, struct record *record) {
    *record = (struct record){
        .id = sql_to_number(columns[ID]),
        .times_shown = sql_to_number(columns[TIMES_SHOWN]),
        .puzzle = {.givens = sql_to_text(columns[PUZZLE]),
                   .solution = sql_to_text(columns[SOLUTION]),
                   .layout = columns[LAYOUT]},
    };
    if (!sql_to_time(columns[LAST_SHOWN], &record->last_shown) || !columns[CREATED_AT] ||
        !sql_to_time(columns[CREATED_AT], &record->created_at)) {
        return "its created_at or last_shown is not a time";
    }
    if (record->times_shown == INT64_MAX) {
        return "its times_shown is out of range";
    }
    bs_puzzle *puzzle = &record->puzzle;
    const char *damage = read_kind(columns, puzzle);
    if (damage) {
        return damage;
    }
    if (!is_line(puzzle->givens, puzzle->size, false)) {
        return "its puzzle is not a line of its size";
    }
    if (!is_line(puzzle->solution, puzzle->size, true)) {
        return "its solution is not a full line of its size";
    }
    if (!is_layout(puzzle->layout, puzzle->size)) {
        return "its layout is not one of its size";
    }
    bs_error ignored;
    if (columns[TIER] && bs_tier_name_parse(columns[TIER], &record->tier, &ignored) != BS_OK) {
        return "its tier is not a name";
    }
    return read_grades(columns, puzzle);
}

bs_status row_to_sound_record(const char *const *columns, struct record *record, bs_error *error) {
    const char *damage = row_to_record(columns, record);
    return damage
               ? bs_fail(error, BS_FAILED, "puzzle %" PRId64 " is damaged: %s", record->id, damage)
               : BS_OK;
}

bs_status check_storable(const bs_puzzle *puzzle, bs_error *error) {
    if (puzzle->level == BS_LEVEL_ANY || puzzle->symmetry == BS_SYMMETRY_ANY ||
        !is_line(puzzle->givens, puzzle->size, false) ||
        !is_line(puzzle->solution, puzzle->size, true)) {
        return bs_fail(error, BS_INVALID,
                       "a stored puzzle needs a level, a symmetry and lines of its size");
    }
    return is_layout(puzzle->layout, puzzle->size)
               ? BS_OK
               : bs_fail(error, BS_INVALID, "a stored puzzle needs the layout that its size has");
}

bs_status may_insert_all_columns(struct store *store, bool variant, bool *all, bs_error *error) {
    BS_TRY(store_may(store, STORE_WRITE_COLUMNS, all, error));
    return variant && !*all ? BS_FAILED : BS_OK;
}

void sql_start_puzzles(struct store *store, bool all_columns, const char *own) {
    sql_add(store, "INSERT INTO puzzles (" PUZZLE_COLUMNS ",fingerprint%s,%s) VALUES ",
            all_columns ? ",tier,hardest,layout" : "", own);
}

int sql_puzzle_bytes(bs_size size) {
    enum { OTHER_COLUMNS = 340 };
    return 2 * bs_size_cell_count(size) + OTHER_COLUMNS +
           (bs_size_has_pieces(size) ? BS_MAX_LAYOUT_LENGTH : 0);
}

// Names and layouts hold nothing that needs escaping.
static void put_name_or_null(bs_buffer *sql, const char *name) {
    if (!name || !*name) {
        bs_buffer_puts(sql, ",NULL");
        return;
    }
    bs_buffer_puts(sql, ",'");
    bs_buffer_puts(sql, name);
    bs_buffer_putc(sql, '\'');
}

// The server waits while this runs, so it avoids printf.
void sql_add_puzzle(struct store *store, bool all_columns, const bs_puzzle *puzzle,
                    const char *tier, const struct fingerprint *fingerprint) {
    put_puzzle_columns(&store->sql, puzzle, true);
    bs_buffer_puts(&store->sql, ",x'");
    bs_buffer_puts(&store->sql, fingerprint_text(fingerprint).text);
    bs_buffer_putc(&store->sql, '\'');
    if (all_columns) {
        put_name_or_null(&store->sql, tier);
        put_name_or_null(&store->sql, puzzle->hardest);
        put_name_or_null(&store->sql, puzzle->layout);
    }
}

void record_stamp(struct record *record, utc_time now) {
    record->shown_before = record->last_shown;
    record->last_shown = now;
    record->times_shown++;
}

struct lookup {
    struct store_records *records;
    bool found;
};

static bs_status keep_row(void *context, const char *const *columns, bs_error *error) {
    struct lookup *lookup = context;
    struct record record;
    BS_TRY(row_to_sound_record(columns, &record, error));
    lookup->found = true;
    return bs_list_add(lookup->records, &record, error);
}

bs_status read_record(struct store *store, int64_t id, struct store_records *records,
                      bs_error *error) {
    struct lookup lookup = {.records = records};
    sql_add(store, "SELECT %s FROM puzzles WHERE id = %" PRId64, record_columns(store), id);
    BS_TRY(sql_read(store, keep_row, &lookup, error));
    return lookup.found ? BS_OK : bs_fail(error, BS_SHORT, "there is no puzzle %" PRId64, id);
}

void store_records_free(struct store_records *records) {
    bs_list_free(records);
    records->first_stamp = records->last_stamp = UTC_NEVER;
}
