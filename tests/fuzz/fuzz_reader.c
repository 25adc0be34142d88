// Any bytes give entries that make sense, the same ones however the bytes arrive, and every puzzle
// among them survives being written and read again.
#include "fuzz_reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "format/exchange.h"
#include "format/json_text.h"
#include "format/link.h"
#include "format/reader.h"
#include "format/variant.h"
#include "format/writer.h"

#define REQUIRE(condition) require(condition, #condition)

static void require(bool holds, const char *condition) {
    if (!holds) {
        fprintf(stderr, "the reader broke a promise: %s\n", condition);
        abort();
    }
}

struct drip {
    const uint8_t *bytes;
    size_t left;
};

static bs_status read_drip(void *context, char *bytes, size_t capacity, size_t *length,
                           bs_error *error) {
    (void)error;
    struct drip *drip = context;
    *length = BS_MIN(BS_MIN(capacity, drip->left), 1 + drip->left % 7);
    for (size_t i = 0; i < *length; i++, drip->left--) {
        bytes[i] = (char)*drip->bytes++;
    }
    return BS_OK;
}

static bs_entry next_entry(bs_reader *reader) {
    bs_entry entry;
    bs_error error;
    REQUIRE(reader != NULL);
    REQUIRE(bs_reader_next(reader, &entry, &error) == BS_OK);
    return entry;
}

static bool same_puzzle(bs_entry a, bs_entry b) {
    return a.kind == BS_ENTRY_PUZZLE && b.kind == BS_ENTRY_PUZZLE &&
           bs_size_equal(a.size, b.size) &&
           strcmp(a.layout ? a.layout : "", b.layout ? b.layout : "") == 0 &&
           memcmp(a.grid, b.grid, (size_t)bs_size_cell_count(a.size)) == 0;
}

static bool same_bytes(const void *a, const void *b, size_t length) {
    return a && b ? memcmp(a, b, length) == 0 : a == b;
}

// Each cell has at most one of a given, an entry and marks.
static void check_progress(bs_entry entry, bs_progress again) {
    bs_progress progress = entry.progress;
    size_t cells = (size_t)bs_size_cell_count(entry.size);
    int side = bs_size_side(entry.size);
    REQUIRE(same_bytes(progress.entries, again.entries, cells));
    REQUIRE(same_bytes(progress.candidates, again.candidates, cells * sizeof(bs_mask)));
    REQUIRE(progress.candidates || !progress.candidates_bind);
    for (size_t cell = 0; cell < cells; cell++) {
        int value = progress.entries ? progress.entries[cell] : 0;
        bs_mask marks = progress.candidates ? progress.candidates[cell] : 0;
        REQUIRE(value <= side && marks <= bs_mask_all(side));
        REQUIRE((entry.grid[cell] != 0) + (value != 0) + (marks != 0) <= 1);
    }
}

// In the form that `choice` picks, or as a line if that cannot hold it.
static void write_variant(bs_buffer *text, const bs_shape *shape, const uint8_t *grid,
                          size_t choice) {
    bs_error error;
    // A link does not tell a jigsaw whose regions are boxes from a classic.
    bool boxed = bs_size_has(shape->size, BS_JIGSAW) &&
                 bs_size_is_classic(bs_size_of_regions(shape->pieces.regions, shape->side));
    if (choice % 4 == 0) {
        bs_buffer_printf(text, "# %s\n", shape->name.text);
        bs_write_legend(text, NULL, shape->size);
        bs_write_grid(text, shape, grid, NULL);
    } else if (boxed ||
               (choice % 4 == 1   ? bs_write_solo_id
                : choice % 4 == 2 ? bs_write_fpuzzles_link
                                  : bs_write_perfect)(text, shape, grid, &error) != BS_OK) {
        bs_write_line(text, shape, grid);
    }
}

static void check_puzzle(bs_entry entry, size_t choice) {
    static bs_shape_slot slot;
    const bs_shape *shape = NULL;
    bs_error error;
    REQUIRE(bs_shape_for(&slot, entry.size, entry.layout, &shape, &error) == BS_OK);
    for (int cell = 0; cell < shape->cell_count; cell++) {
        REQUIRE(entry.grid[cell] <= shape->side);
    }
    bs_buffer text = {0};
    bs_file_kind kind = choice % BS_FILE_KIND_COUNT;
    if (bs_file_check(kind, entry.size, &error) == BS_OK) {
        bs_write_file_start(&text, kind);
        bs_write_file_puzzle(&text, kind, 0, shape, entry.grid);
        bs_write_file_end(&text, kind);
    } else {
        write_variant(&text, shape, entry.grid, choice);
    }
    bs_reader *reader = bs_reader_from_memory(text.data, text.length, NULL);
    REQUIRE(same_puzzle(entry, next_entry(reader)));
    bs_reader_free(reader);
    bs_buffer_free(&text);
}

int fuzz_reader(const uint8_t *bytes, size_t length, int option_choice) {
    static const bs_read_options choices[] = {
        {.positions = true},
        {.size = {3, 3, BS_CLASSIC}},
        {.size = {3, 2, BS_CLASSIC}, .fixed_boxes = true},
        {.size = {2, 2, BS_CLASSIC}},
        {.size = {4, 4, BS_CLASSIC}},
        {.size = {3, 3, BS_TWIN}},
        {.positions = false},
        {.size = {3, 3, BS_X}, .fixed_boxes = true},
        {.size = {3, 3, BS_SAMURAI}, .fixed_boxes = true},
        {.size = {2, 2, BS_KILLER}, .fixed_boxes = true},
    };
    const bs_read_options *options =
        &choices[option_choice < BS_COUNT(choices) ? option_choice : 0];
    bs_reader *whole = bs_reader_from_memory(bytes, length, options);
    bs_reader *dripped = bs_reader_new(read_drip, &(struct drip){bytes, length}, options);
    int puzzles = 0;
    for (bs_entry entry; (entry = next_entry(whole)).kind != BS_ENTRY_END;) {
        bs_entry again = next_entry(dripped);
        REQUIRE(entry.line >= 1 && entry.line <= (int64_t)length + 1 && entry.line == again.line);
        if (entry.kind == BS_ENTRY_MALFORMED) {
            REQUIRE(again.kind == BS_ENTRY_MALFORMED && entry.cause[0]);
        } else {
            REQUIRE(same_puzzle(entry, again));
            REQUIRE(!entry.cause == !again.cause);
            check_progress(entry, again.progress);
            check_puzzle(entry, length + (size_t)puzzles++);
            bs_reader_field(whole, "id");
        }
    }
    REQUIRE(next_entry(dripped).kind == BS_ENTRY_END && next_entry(whole).kind == BS_ENTRY_END);
    bs_reader_free(whole);
    bs_reader_free(dripped);
    return puzzles;
}

// Mutations seldom get through a link's compression, so its JSON is also tried unpacked.
static void fuzz_unpacked(const uint8_t *bytes, size_t length) {
    static bs_emitter out;
    bs_span text = {(const char *)bytes, (const char *)bytes + length};
    const char *where = NULL;
    text = bs_span_trim(text, " \t\r\n");
    for (bs_json_dialect dialect = BS_JSON; dialect <= BS_JSON_ZIPPED; dialect++) {
        if (bs_json_is_object(text) && !bs_json_check(text, dialect, &where)) {
            for (int site = 0; site < 2; site++) {
                out.entry = (bs_entry){0};
                bs_forget_stated(&out);
                (site ? bs_read_sudokupad : bs_read_fpuzzles)(text, 1, &out);
                REQUIRE(out.entry.kind != BS_ENTRY_END);
                if (out.entry.kind == BS_ENTRY_PUZZLE) {
                    check_progress(out.entry, out.entry.progress);
                    check_puzzle(out.entry, length);
                }
            }
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    fuzz_reader(bytes, length, (int)(length % 19));
    fuzz_unpacked(bytes, length);
    return 0;
}
