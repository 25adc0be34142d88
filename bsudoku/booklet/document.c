#include "booklet/document.h"

#include <stdio.h>

#include "booklet/plate.h"

void document_bookmark(cairo_t *cairo, const char *name, int page_number) {
    char link[32];
    snprintf(link, sizeof link, "page=%d", page_number);
    gfx.cairo_pdf_surface_add_outline(gfx.cairo_get_target(cairo), CAIRO_PDF_OUTLINE_ROOT, name,
                                      link, 0);
}

bs_status document_write(const struct document *document, bs_buffer *out, bs_error *error) {
    cairo_surface_t *surface =
        plate_surface_new(out, document->sheet->width, document->sheet->height);
    gfx.cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, document->title);
    if (document->author) {
        gfx.cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_AUTHOR, document->author);
    }
    cairo_t *cairo = gfx.cairo_create(surface);
    bs_status status = document->draw(cairo, document->context, error);

    cairo_status_t drawn = gfx.cairo_status(cairo);
    gfx.cairo_destroy(cairo);
    gfx.cairo_surface_finish(surface);
    if (drawn == CAIRO_STATUS_SUCCESS) {
        drawn = gfx.cairo_surface_status(surface);
    }
    gfx.cairo_surface_destroy(surface);
    BS_TRY(status);
    if (drawn != CAIRO_STATUS_SUCCESS) {
        return bs_fail(error, BS_FAILED, "cannot draw the booklet: %s",
                       gfx.cairo_status_to_string(drawn));
    }
    return plate_make_grey(out, error);
}
