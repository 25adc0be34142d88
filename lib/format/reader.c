#include "format/reader.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "format/formats.h"
#include "format/loose/text.h"
#include "format/pencil_marks.h"
#include "format/variant.h"

static const bs_document_format *const documents[] = {&bs_json_format, &bs_opensudoku_format, NULL};

struct memory {
    const char *bytes;
    size_t length;
};

struct bs_reader {
    struct memory memory;
    bs_source source;
    bs_lookahead ahead;
    bs_emitter out;
    bs_csv csv;
    bs_solo solo;
    bs_loose loose;
    bs_buffer title_layout; // goes with the title in `loose`
    const bs_document_format *document;
    void *document_state; // NULL between documents
    bool seen_document;
    char why_nothing[128];
};

static bs_status read_memory(void *context, char *bytes, size_t capacity, size_t *length,
                             bs_error *error) {
    (void)error;
    struct memory *memory = context;
    *length = BS_MIN(capacity, memory->length);
    if (*length > 0) {
        memcpy(bytes, memory->bytes, *length);
        memory->bytes += *length;
        memory->length -= *length;
    }
    return BS_OK;
}

bs_reader *bs_reader_new(bs_read_function *read, void *context, const bs_read_options *options) {
    bs_reader *reader = calloc(1, sizeof *reader);
    if (reader) {
        reader->source.read = read;
        reader->source.context = context;
        reader->source.line = 1;
        reader->ahead.source = &reader->source;
        reader->ahead.documents = documents;
        reader->out.options = options ? *options : (bs_read_options){0};
    }
    return reader;
}

bs_reader *bs_reader_from_memory(const void *bytes, size_t length, const bs_read_options *options) {
    bs_reader *reader = bs_reader_new(read_memory, NULL, options);
    if (reader) {
        reader->memory = (struct memory){bytes, length};
        reader->source.context = &reader->memory;
    }
    return reader;
}

static void end_document(bs_reader *reader) {
    if (reader->document_state && reader->document->clear) {
        reader->document->clear(reader->document_state);
    }
    free(reader->document_state);
    reader->document_state = NULL;
}

void bs_reader_free(bs_reader *reader) {
    if (reader) {
        end_document(reader);
        bs_csv_free(&reader->csv);
        bs_emitter_free(&reader->out);
        bs_buffer_free(&reader->title_layout);
        bs_lookahead_free(&reader->ahead);
        bs_buffer_free(&reader->source.raw);
        bs_buffer_free(&reader->source.text);
        free(reader);
    }
}

// Most input is a plain 9x9 on each line, perhaps after a short id and before a rating.
static bool has_plain_puzzle(bs_span line) {
    enum { CELLS = 81, LONGEST_ID = 16 };
    if (bs_span_length(line) > CELLS) {
        size_t id = strcspn(line.start, " \t,");
        line.start += id <= LONGEST_ID ? id + 1 : 0;
    }
    return bs_span_length(line) >= CELLS && bs_is_digits_and_dots(line.start, CELLS) &&
           (!line.start[CELLS] || bs_is_one_of(line.start[CELLS], " \t,"));
}

// False if no variant starts here in a form that says so itself.
static bool read_variant(bs_reader *reader, const bs_line *line, bool plain) {
    bs_lookahead *ahead = &reader->ahead;
    bs_emitter *out = &reader->out;
    bs_loose *loose = &reader->loose;
    bool bare = plain && bs_span_length(line->text) == bs_size_cell_count(BS_SIZE_9X9);
    bs_span unquoted = bs_span_trim(line->text, " \t>");
    if (!bare && (bs_is_comment(unquoted) || bs_is_variant_name(unquoted))) {
        bool fault = bs_read_variant_title(unquoted, line->number, &loose->title,
                                           &reader->title_layout, out);
        bs_drop_lines(ahead, fault);
        bs_forget_stated(out);
        return fault;
    }
    if (bs_size_has_pieces(loose->title)) {
        bs_state_layout(out, bs_span_of(bs_buffer_text(&reader->title_layout)));
    }
    bool is_line = !bare && bs_read_variant_line(line->text, line->number, out);
    bs_drop_lines(ahead, is_line);
    is_line = is_line || (plain && bs_read_samurai_lines(ahead, out));
    // A samurai's frame can pass for a 21x21, so a large board's title counts too.
    if (bs_size_side(loose->title) > 9 && bs_size_is_classic(loose->title)) {
        out->stated_size = loose->title;
    }
    if (is_line || (!plain && (bs_read_drawing(ahead, out) || bs_read_samurai_frame(ahead, out)))) {
        bs_loose_settle(loose, out, is_line);
        return true;
    }
    return false;
}

static void add_pencil_grid(bs_reader *reader) {
    if (reader->out.options.positions && reader->out.entry.kind == BS_ENTRY_PUZZLE) {
        bs_add_pencil_grid(&reader->ahead, &reader->out);
    }
}

// False if no named format takes the line.
static bool read_named_line(bs_reader *reader, const bs_line *line) {
    bs_emitter *out = &reader->out;
    return bs_read_hashed_line(line->text, line->number, out) ||
           bs_read_notation(line->text, line->number, out) ||
           bs_read_solo(&reader->solo, line, out);
}

// The named formats have the first say, and what none of them claims is guessed at.
static void read_lines(bs_reader *reader, const bs_line *line) {
    bs_lookahead *ahead = &reader->ahead;
    bs_emitter *out = &reader->out;
    bool plain = has_plain_puzzle(line->text);
    if (bs_read_csv(&reader->csv, ahead, out) || (!plain && bs_read_source_save(ahead, out))) {
        bs_loose_interrupt(&reader->loose, false);
        return;
    }
    bool dismissed = bs_loose_dismisses(&reader->loose, line, out);
    if (!dismissed && read_variant(reader, line, plain)) {
        add_pencil_grid(reader);
    } else if (dismissed || (!plain && read_named_line(reader, line))) {
        bs_drop_lines(ahead, 1);
    } else if (plain ? bs_read_candidate_lines(ahead, out) : bs_read_pencil_grid(ahead, out)) {
        bs_loose_settle(&reader->loose, out, false);
        bs_refuse_table(out);
    } else {
        bs_read_loose(&reader->loose, ahead, out);
        add_pencil_grid(reader);
    }
}

// Takes some of the input, and may emit an entry. False at its end.
static bool advance(bs_reader *reader) {
    if (reader->document_state) {
        if (!reader->document->read(reader->document_state, &reader->source, &reader->out)) {
            end_document(reader);
        }
    } else if (bs_peek_line(&reader->ahead, 0)) {
        read_lines(reader, bs_peek_line(&reader->ahead, 0));
    } else {
        reader->document = bs_next_document(&reader->ahead);
        if (!reader->document) {
            return false;
        }
        reader->document_state = calloc(1, reader->document->state_size);
        reader->out.out_of_memory |= !reader->document_state;
        reader->seen_document = true;
        bs_loose_interrupt(&reader->loose, true);
    }
    return true;
}

static void explain_end(bs_reader *reader) {
    const char *file = reader->source.not_text;
    const char *why = N_("no puzzle found");
    if (!reader->ahead.first_character && !reader->seen_document) {
        why = N_("no puzzle found; the file is empty");
    } else if (reader->ahead.first_character == '<' && !reader->seen_document) {
        why = N_("no puzzle found; the file is XML or HTML of a kind that is not read");
    }
    // TRANSLATORS: %s is such as "an image" or "compressed with gzip".
    snprintf(reader->why_nothing, sizeof reader->why_nothing,
             file ? N_("no puzzle found; the file is %s") : "%s", file ? file : why);
}

bs_status bs_reader_next(bs_reader *reader, bs_entry *entry, bs_error *error) {
    bs_emitter *out = &reader->out;
    *entry = out->entry = (bs_entry){.kind = BS_ENTRY_END};
    bs_buffer_truncate(&out->fields, 0);
    reader->loose.stray_rows = 0;
    for (bool more = true; more && out->entry.kind == BS_ENTRY_END;) {
        out->stray.text[0] = out->missing.text[0] = '\0';
        bs_forget_stated(out);
        out->stated_size =
            bs_size_is_variant(reader->loose.title) ? reader->loose.title : BS_NO_SIZE;
        more = advance(reader);
        if (out->out_of_memory || out->fields.failed) {
            return bs_fail_memory(error);
        }
        // What was found may have been cut short by the failure.
        if (reader->source.error.status != BS_OK) {
            *error = reader->source.error;
            return error->status;
        }
    }
    if (out->entry.kind == BS_ENTRY_END) {
        explain_end(reader);
    }
    *entry = out->entry;
    return BS_OK;
}

bs_status bs_reader_only_puzzle(bs_reader *reader, const char *name, bs_size *size, uint8_t *grid,
                                bs_error *error) {
    bs_entry entry;
    BS_TRY(bs_reader_next(reader, &entry, error));
    if (entry.kind == BS_ENTRY_END) {
        return bs_fail(error, BS_INVALID, "%s: %s", name, reader->why_nothing);
    }
    if (entry.layout) {
        return bs_fail(error, BS_INVALID, "%s: a grid with regions or cages cannot be used here",
                       name);
    }
    if (entry.kind == BS_ENTRY_PUZZLE) {
        *size = entry.size;
        memcpy(grid, entry.grid, (size_t)bs_size_cell_count(entry.size));
        BS_TRY(bs_reader_next(reader, &entry, error));
    }
    return entry.kind == BS_ENTRY_END
               ? BS_OK
               : bs_fail(error, BS_INVALID, "%s:%" PRId64 ": %s", name, entry.line,
                         entry.cause ? entry.cause : "a second puzzle, where only one is wanted");
}

static const char *find_field(const bs_reader *reader, const char *name, bool even_empty) {
    const bs_buffer *fields = &reader->out.fields;
    for (size_t at = 0; at < fields->length;) {
        const char *key = fields->data + at;
        const char *value = key + strlen(key) + 1;
        if (strcmp(key, name) == 0 && (*value || even_empty)) {
            return value;
        }
        at = (size_t)(value - fields->data) + strlen(value) + 1;
    }
    return NULL;
}

const char *bs_reader_field(const bs_reader *reader, const char *name) {
    return find_field(reader, name, false);
}

bool bs_reader_has_field(const bs_reader *reader, const char *name) {
    return find_field(reader, name, true) != NULL;
}

const uint8_t *bs_reader_skipped(const bs_reader *reader, int cell_count) {
    return reader->loose.skipped_cell_count == cell_count ? reader->loose.skipped : NULL;
}

const char *bs_reader_why_nothing(const bs_reader *reader) {
    return reader->why_nothing;
}
