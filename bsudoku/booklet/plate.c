#include "booklet/plate.h"

#include <string.h>

#include "booklet/flate.h"
#include "booklet/pdf_objects.h"
#include "runtime/console.h"

#define SPACES " \n"

cairo_surface_t *plate_surface_new(bs_buffer *out, double width, double height) {
    cairo_surface_t *surface =
        gfx.cairo_pdf_surface_create_for_stream(graphics_write, out, width, height);
    // The first in which ligatures and joined scripts keep their text, for searching and copying.
    gfx.cairo_pdf_surface_restrict_to_version(surface, CAIRO_PDF_VERSION_1_5);
    gfx.cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "bsudoku");
    return surface;
}

static void append(bs_buffer *out, const char *start, const char *end) {
    bs_buffer_append(out, start, (size_t)(end - start));
}

// A word and the spaces after it. A string is part of one word, whatever it says.
static const char *end_of_word(const char *next, const char *end) {
    for (int depth = 0; next < end && (depth > 0 || (*next != ' ' && *next != '\n')); next++) {
        depth += (*next == '(') - (*next == ')');
        next += *next == '\\' && next + 1 < end;
    }
    return next + strspn(next, SPACES);
}

static bool are_same_word(const char *a, const char *b) {
    size_t length = strcspn(a, SPACES);
    return length == strcspn(b, SPACES) && memcmp(a, b, length) == 0;
}

// "0.9 0.9 0.9 rg" becomes "0.9 g", and likewise "RG", which sets the colour of lines.
static void put_operators(bs_buffer *out, const bs_buffer *operators) {
    const char *copied = bs_buffer_text(operators);
    const char *end = copied + operators->length;
    const char *red = copied, *green = copied, *blue = copied;
    for (const char *word = copied; word < end; word = end_of_word(word, end)) {
        if ((word[0] == 'r' || word[0] == 'R') &&
            (are_same_word(word, "rg") || are_same_word(word, "RG")) && are_same_word(red, green) &&
            are_same_word(red, blue)) {
            append(out, copied, green);
            copied = word + 1;
        }
        red = green;
        green = blue;
        blue = word;
    }
    append(out, copied, end);
}

static bs_status make_contents_grey(struct pdf_object *contents, bs_error *error) {
    bs_buffer rgb = {0}, grey = {0}, packed = {0};
    bs_status status = pdf_stream_unpack(&rgb, contents->body, error);
    if (status == BS_OK) {
        put_operators(&grey, &rgb);
        status = flate_pack(&packed, &grey, error);
    }
    if (status == BS_OK) {
        bs_buffer *own = &contents->own;
        bs_buffer_printf(own, "<< /Length %zu /Filter /FlateDecode >>\nstream\n", packed.length);
        bs_buffer_append(own, packed.data, packed.length);
        bs_buffer_puts(own, "\nendstream\n");
        contents->body = span_of(own);
        status = bs_buffer_status(own, error);
    }
    bs_buffer_free(&rgb);
    bs_buffer_free(&grey);
    bs_buffer_free(&packed);
    return status;
}

// A page's transparency group would have it composed in RGB.
static bs_status remove_group(struct pdf_object *page, bs_error *error) {
    const char *group = span_after(page->body, "/Group <<");
    const char *rest = group ? span_after((struct span){group, page->body.end}, ">>") : NULL;
    if (rest) {
        append(&page->own, page->body.start, group - strlen("/Group <<"));
        append(&page->own, rest, page->body.end);
        page->body = span_of(&page->own);
    }
    return bs_buffer_status(&page->own, error);
}

static bs_status rewrite(struct pdf_objects *objects, const bs_buffer *rgb, bs_buffer *grey,
                         bs_error *error) {
    BS_TRY(bs_buffer_status(rgb, error));
    BS_TRY(pdf_objects_read(objects, rgb, error));
    int pages = 0;
    for (long i = 0; i < objects->count; i++) {
        struct pdf_object *page = &objects->items[i];
        if (!span_starts(page->body, "<< /Type /Page ")) {
            continue;
        }
        long contents = span_number(page->body, "/Contents ");
        if (contents < 1 || contents >= objects->count) {
            return pdf_fail_unknown(error);
        }
        BS_TRY(make_contents_grey(&objects->items[contents], error));
        BS_TRY(remove_group(page, error));
        pages++;
    }
    return pages ? pdf_objects_write(objects, grey, error) : pdf_fail_unknown(error);
}

bs_status plate_require_grey(bs_buffer *pdf, bs_error *error) {
    struct pdf_objects objects = {0};
    bs_buffer grey = {0};
    bs_status status = rewrite(&objects, pdf, &grey, error);
    pdf_objects_free(&objects);
    if (status != BS_OK) {
        bs_buffer_free(&grey);
        return status;
    }
    bs_buffer_free(pdf);
    *pdf = grey;
    return BS_OK;
}

bs_status plate_make_grey(bs_buffer *pdf, bs_error *error) {
    bs_status status = plate_require_grey(pdf, error);
    if (status == BS_FAILED) {
        console_message("black stays RGB, which a press prints with four inks: %s", error->message);
        return BS_OK;
    }
    return status;
}
