#include "render/record.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "format/writer.h"
#include "render/csv.h"

const char *const record_format_names[] = {"line", "grid", "csv", "json", "sql", NULL};

// Keeps a statement of 32x32 puzzles well under the server's max_allowed_packet.
enum { ROWS_PER_INSERT = 1000 };

#define INSERT_END "\nON DUPLICATE KEY UPDATE times_shown=times_shown;\n"

// ISO 8601, or "" for UTC_NEVER.
static bs_name iso_time(utc_time time) {
    bs_name name = {""};
    if (time != UTC_NEVER) {
        snprintf(name.text, sizeof name.text, "%.29sZ", utc_time_text(time).text);
        *strchr(name.text, ' ') = 'T';
    }
    return name;
}

void reopen_line(bs_buffer *out) {
    bs_buffer_truncate(out, out->length - (out->length > 0));
}

void extend_csv_line(bs_buffer *out, const char *field) {
    reopen_line(out);
    bs_buffer_printf(out, ",%s\n", field);
}

static void render_csv(bs_buffer *out, const struct record *record,
                       const struct record_style *style) {
    const bs_puzzle *puzzle = &record->puzzle;
    render_csv_size(out, puzzle->size, puzzle->layout, style->layout_column);
    put_puzzle_columns_after_size(out, puzzle, false);
    if (style->from_bank) {
        bs_buffer_printf(out, ",%" PRId64 ",%s,%s,%" PRId64, record->id,
                         iso_time(record->created_at).text, iso_time(record->last_shown).text,
                         record->times_shown);
    }
    render_csv_end(out, puzzle->layout, style->layout_column);
    if (style->tier_column) {
        extend_csv_line(out, record->tier.text);
    }
}

static void render_sql(bs_buffer *out, const struct record *record,
                       const struct record_style *style) {
    bs_buffer_putc(out, '(');
    put_puzzle_columns(out, &record->puzzle, true);
    if (style->layout_column) {
        const char *layout = record->puzzle.layout;
        const char *quote = layout ? "'" : "";
        bs_buffer_printf(out, ",%s%s%s", quote, layout ? layout : "NULL", quote);
    }
    bs_buffer_puts(out, ",x'");
    struct fingerprint fingerprint = fingerprint_of(&record->puzzle);
    bs_buffer_puts(out, fingerprint_text(&fingerprint).text);
    if (!style->from_bank) {
        bs_buffer_puts(out, "',UTC_TIMESTAMP(6))");
        return;
    }
    bs_buffer_printf(out, "','%s',%" PRId64 ",%" PRId64, utc_time_text(record->created_at).text,
                     record->id, record->times_shown);
    if (record->last_shown) {
        bs_buffer_printf(out, ",'%s')", utc_time_text(record->last_shown).text);
    } else {
        bs_buffer_puts(out, ",NULL)");
    }
}

static void render_grid(bs_buffer *out, const struct record *record, bool from_bank) {
    const bs_puzzle *puzzle = &record->puzzle;
    const bs_shape *shape = NULL;
    bs_shape_slot slot = {0};
    uint8_t givens[BS_MAX_CELLS];
    bs_error error;
    bs_status status = puzzle->layout
                           ? bs_shape_for(&slot, puzzle->size, puzzle->layout, &shape, &error)
                           : shape_of(puzzle->size, &shape, &error);
    if (status != BS_OK || bs_grid_from_line(shape, puzzle->givens, givens, &error) != BS_OK) {
        out->failed = true;
        free(slot.shape);
        return;
    }
    bs_buffer_puts(out, "# ");
    if (from_bank) {
        bs_buffer_printf(out, "No. %" PRId64 ", ", record->id);
    }
    bs_kind kind = {.size = puzzle->size, .level = puzzle->level, .symmetry = puzzle->symmetry};
    bs_buffer_printf(out, "%s, %d clues", bs_kind_describe(&kind).text, puzzle->clues);
    if (puzzle->rating.tenths) {
        bs_buffer_printf(out, ", rated %s", bs_rating_name(puzzle->rating).text);
    }
    if (puzzle->effort) {
        bs_buffer_printf(out, ", about %d min", (puzzle->effort + 59) / 60);
    }
    if (record->tier.text[0]) {
        bs_buffer_printf(out, ", tier %s", record->tier.text);
    }
    bs_buffer_putc(out, '\n');
    bs_write_legend(out, NULL, puzzle->size);
    bs_write_grid(out, shape, givens, NULL);
    bs_buffer_putc(out, '\n');
    free(slot.shape);
}

json_t *time_to_json(utc_time time) {
    return time == UTC_NEVER ? json_null() : json_string(iso_time(time).text);
}

json_t *record_to_json(const struct record *record, bool from_bank) {
    const bs_puzzle *puzzle = &record->puzzle;
    json_t *object = from_bank ? JSON_OF({"id", json_integer(record->id)}) : json_object();
    object = JSON_WITH(object, {"size", json_string(bs_size_name(puzzle->size).text)},
                       {"symmetry", json_string(bs_symmetry_names[puzzle->symmetry])},
                       {"level", json_string(bs_level_names[puzzle->level])});
    object = json_with_grades(object, puzzle->rating, puzzle->effort, puzzle->hardest);
    object = JSON_WITH(object, {"clues", json_integer(puzzle->clues)},
                       {"puzzle", json_string(puzzle->givens)},
                       {"solution", json_string(puzzle->solution)});
    if (puzzle->layout) {
        bs_pieces pieces;
        if (bs_pieces_parse(puzzle->layout, puzzle->size, &pieces, &(bs_error){0}) != BS_OK) {
            json_decref(object);
            return NULL;
        }
        object = json_with_pieces(object, puzzle->size, &pieces);
    }
    if (!from_bank) {
        return object;
    }
    return JSON_WITH(object, {"created_at", time_to_json(record->created_at)},
                     {"last_shown", time_to_json(record->last_shown)},
                     {"times_shown", json_integer(record->times_shown)},
                     {"tier", record->tier.text[0] ? json_string(record->tier.text) : json_null()});
}

void render_record(bs_buffer *out, const struct record_style *style, const struct record *record) {
    switch (style->format) {
    case RECORD_LINE:
        bs_buffer_puts(out, record->puzzle.givens);
        bs_write_line_end(out, record->puzzle.size, record->puzzle.layout);
        break;
    case RECORD_GRID:
        render_grid(out, record, style->from_bank);
        break;
    case RECORD_CSV:
        render_csv(out, record, style);
        break;
    case RECORD_JSON:
        render_json_line(out, record_to_json(record, style->from_bank));
        break;
    case RECORD_SQL:
        render_sql(out, record, style);
        break;
    }
}

static void put_csv_header(struct record_output *output) {
    render_csv_header(&output->text,
                      output->style.from_bank ? PUZZLE_COLUMNS
                          ",id,created_at,last_shown,times_shown"
                                              : PUZZLE_COLUMNS,
                      output->style.layout_column);
    if (output->style.tier_column) {
        extend_csv_line(&output->text, "tier");
    }
}

void record_style_admit(struct record_style *style, bs_size size) {
    style->layout_column |=
        style->format == RECORD_SQL ? bs_size_has_pieces(size) : bs_size_is_variant(size);
}

static void end_statement(struct record_output *output) {
    bs_buffer_puts(&output->text, output->statement_rows > 0 ? INSERT_END : "");
    output->statement_rows = 0;
}

static void lead_sql_row(struct record_output *output) {
    const struct record_style *style = &output->style;
    if (output->statement_rows == ROWS_PER_INSERT) {
        end_statement(output);
    }
    if (output->statement_rows++ > 0) {
        bs_buffer_puts(&output->text, ",\n");
    } else {
        bs_buffer_printf(&output->text,
                         "INSERT INTO puzzles (" PUZZLE_COLUMNS
                         "%s,fingerprint,created_at%s) VALUES\n",
                         style->layout_column ? ",layout" : "",
                         style->from_bank ? ",id,times_shown,last_shown" : "");
    }
}

void record_output_lead(struct record_output *output) {
    const struct record_style *style = &output->style;
    int64_t index = output->count++;
    if (style->format == RECORD_CSV && index == 0) {
        put_csv_header(output);
    } else if (style->format == RECORD_SQL) {
        lead_sql_row(output);
    }
}

void record_output_add(struct record_output *output, const struct record *record) {
    struct record_style *style = &output->style;
    if (style->format == RECORD_SQL && record->puzzle.layout && !style->layout_column) {
        end_statement(output);
    }
    if (style->format == RECORD_SQL || output->count == 0) {
        record_style_admit(style, record->puzzle.size);
    }
    record_output_lead(output);
    render_record(&output->text, &output->style, record);
}

void record_output_end(struct record_output *output) {
    if (output->style.format == RECORD_CSV && output->count == 0) {
        put_csv_header(output);
    } else if (output->style.format == RECORD_SQL) {
        end_statement(output);
    }
}

void render_bare_puzzle(bs_buffer *out, struct record_style style, int64_t index,
                        const bs_shape *shape, const uint8_t *givens) {
    if (style.format == RECORD_GRID) {
        bs_buffer_printf(out, "# %s\n", shape->name.text);
        bs_write_legend(out, NULL, shape->size);
        bs_write_grid(out, shape, givens, NULL);
        bs_buffer_putc(out, '\n');
    } else if (style.format == RECORD_CSV) {
        char line[BS_MAX_CELLS + 1];
        bs_grid_to_line(shape, givens, line);
        if (index == 0) {
            render_csv_header(out, "size,puzzle", style.layout_column);
        }
        render_csv_size(out, shape->size, bs_shape_layout(shape), style.layout_column);
        bs_buffer_printf(out, ",%s", line);
        render_csv_end(out, bs_shape_layout(shape), style.layout_column);
    } else {
        bs_write_line(out, shape, givens);
    }
}
