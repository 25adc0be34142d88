#include "booklet/canvas.h"

#include <math.h>
#include <string.h>

#include "booklet/flate.h"
#include "booklet/plate.h"

static bs_status status_of(cairo_status_t status, bs_error *error) {
    return status == CAIRO_STATUS_SUCCESS ? BS_OK
                                          : bs_fail(error, BS_FAILED, "cannot draw the picture: %s",
                                                    gfx.cairo_status_to_string(status));
}

// Where the drawing goes on a surface.
struct view {
    double top;
    double scale;
    bool on_white;
};

static bs_status draw(cairo_surface_t *surface, const struct drawing *drawing, struct view view,
                      bs_error *error) {
    cairo_t *cairo = gfx.cairo_create(surface);
    gfx.cairo_translate(cairo, 0, view.top);
    gfx.cairo_scale(cairo, view.scale, view.scale);
    if (view.on_white) {
        gfx.cairo_set_source_rgb(cairo, 1, 1, 1);
        gfx.cairo_rectangle(cairo, 0, 0, drawing->width, drawing->width);
        gfx.cairo_fill(cairo);
        gfx.cairo_set_source_rgb(cairo, 0, 0, 0);
    }
    drawing->draw(cairo, drawing->width, drawing->context);
    cairo_status_t drawn = gfx.cairo_status(cairo);
    gfx.cairo_destroy(cairo);
    return status_of(drawn, error);
}

// Draws on a surface that writes to `written`, and destroys it.
static bs_status write_surface(cairo_surface_t *surface, const bs_buffer *written,
                               const struct drawing *drawing, struct view view, bs_error *error) {
    bs_status status = draw(surface, drawing, view, error);
    gfx.cairo_surface_finish(surface);
    if (status == BS_OK) {
        status = status_of(gfx.cairo_surface_status(surface), error);
    }
    gfx.cairo_surface_destroy(surface);
    return status == BS_OK ? bs_buffer_status(written, error) : status;
}

// Turns `fill:none;stroke-width:2;"` into attributes, and gives what follows it.
static const char *put_style(bs_buffer *out, const char *style) {
    while (*(style += strspn(style, "; ")) && *style != '"') {
        int name = (int)strcspn(style, ":");
        int value = (int)strcspn(style + name + 1, ";\"");
        bs_buffer_printf(out, " %.*s=\"%.*s\"", name, style, value, style + name + 1);
        style += name + 1 + value;
    }
    return style + (*style == '"');
}

// cairo 1.16 writes an id that counts the process's surfaces, and styles, which a site's content
// security policy would block.
static void put_plain_svg(bs_buffer *out, const char *svg) {
    while (*svg) {
        if (strncmp(svg, " id=\"", 5) == 0) {
            svg += 5 + strcspn(svg + 5, "\"") + 1;
        } else if (strncmp(svg, " style=\"", 8) == 0) {
            svg = put_style(out, svg + 8);
        } else {
            size_t word = 1 + strcspn(svg + 1, " ");
            bs_buffer_append(out, svg, word);
            svg += word;
        }
    }
}

bs_status canvas_svg(const struct drawing *drawing, bs_buffer *out, bs_error *error) {
    bs_buffer svg = {0};
    cairo_surface_t *surface = gfx.cairo_svg_surface_create_for_stream(
        graphics_write, &svg, drawing->width, drawing->width);
    gfx.cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PT);
    bs_status status =
        write_surface(surface, &svg, drawing, (struct view){.scale = 1, .on_white = true}, error);
    if (status == BS_OK) {
        put_plain_svg(out, bs_buffer_text(&svg));
    }
    bs_buffer_free(&svg);
    return status == BS_OK ? bs_buffer_status(out, error) : status;
}

bs_status canvas_pdf(const struct drawing *drawing, bs_buffer *out, bs_error *error) {
    cairo_surface_t *surface = plate_surface_new(out, drawing->width, drawing->width);
    // cairo leaves out what is not a date.
    gfx.cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "none");
    BS_TRY(write_surface(surface, out, drawing, (struct view){.scale = 1}, error));
    return plate_require_grey(out, error);
}

// Without the date, and with the exact size beside the one in whole points.
static void put_exact_eps(bs_buffer *out, const char *eps, double width) {
    for (size_t length = 0; *eps; eps += length) {
        length = strcspn(eps, "\n");
        length += eps[length] == '\n';
        if (strncmp(eps, "%%CreationDate:", 15) != 0) {
            bs_buffer_append(out, eps, length);
        }
        if (strncmp(eps, "%%BoundingBox:", 14) == 0) {
            bs_buffer_printf(out, "%%%%HiResBoundingBox: 0 0 %.3f %.3f\n", width, width);
        }
    }
}

bs_status canvas_eps(const struct drawing *drawing, bs_buffer *out, bs_error *error) {
    bs_buffer eps = {0};
    double page = ceil(drawing->width);
    cairo_surface_t *surface =
        gfx.cairo_ps_surface_create_for_stream(graphics_write, &eps, page, page);
    gfx.cairo_ps_surface_set_eps(surface, true);
    struct view at_bottom = {.top = page - drawing->width, .scale = 1};
    bs_status status = write_surface(surface, &eps, drawing, at_bottom, error);
    // cairo keeps the page in a temporary file, and misses a failure to write the end of that.
    if (status != BS_NO_MEMORY && !strstr(bs_buffer_text(&eps), "\nshowpage\n%%Trailer")) {
        status = bs_fail(error, BS_FAILED, "cannot draw the picture: an EPS needs room in /tmp");
    }
    if (status == BS_OK) {
        put_exact_eps(out, bs_buffer_text(&eps), drawing->width);
    }
    bs_buffer_free(&eps);
    return status == BS_OK ? bs_buffer_status(out, error) : status;
}

int canvas_pixels(double points, int dpi) {
    return (int)lround(points / 72 * dpi);
}

// Rows that are drawn at a time, since cairo needs four bytes to a pixel.
enum { BAND_ROWS = 1024 };

// Appends rows as PNG has them: a zero for "not filtered", and then a byte for each pixel.
static bs_status put_band(bs_buffer *rows, const struct drawing *drawing, int pixels, int top,
                          bs_error *error) {
    int height = MIN(BAND_ROWS, pixels - top);
    cairo_surface_t *band = gfx.cairo_image_surface_create(CAIRO_FORMAT_RGB24, pixels, height);
    struct view view = {.top = -top, .scale = pixels / drawing->width, .on_white = true};
    bs_status status = draw(band, drawing, view, error);
    gfx.cairo_surface_flush(band);
    const uint32_t *pixel = (const void *)gfx.cairo_image_surface_get_data(band);
    for (int y = 0; y < height && status == BS_OK; y++) {
        bs_buffer_putc(rows, 0);
        char *row = bs_buffer_extend(rows, (size_t)pixels);
        for (int x = 0; row && x < pixels; x++) {
            row[x] = (char)(*pixel++ & 0xff);
        }
    }
    gfx.cairo_surface_destroy(band);
    return status;
}

static void put_number(bs_buffer *out, uint32_t number) {
    number = GUINT32_TO_BE(number);
    bs_buffer_append(out, &number, sizeof number);
}

static void put_chunk(bs_buffer *out, const char *type, const void *data, size_t length) {
    put_number(out, (uint32_t)length);
    bs_buffer_puts(out, type);
    bs_buffer_append(out, data, length);
    uLong of_type = gfx.crc32(0, (const Bytef *)type, 4);
    put_number(out, (uint32_t)gfx.crc32(of_type, data, (uInt)length));
}

// cairo's own PNG would be RGB, and without a resolution.
static void put_png(bs_buffer *out, int pixels, int dpi, const bs_buffer *packed_rows) {
    uint32_t side = GUINT32_TO_BE(pixels);
    uint32_t per_metre = GUINT32_TO_BE(lround(dpi / 0.0254));
    struct __attribute__((packed)) {
        uint32_t width, height;
        uint8_t bits, colours, compression, filters, interlace; // zeros mean grey, and the usual
    } header = {side, side, .bits = 8};
    struct __attribute__((packed)) {
        uint32_t across, down;
        uint8_t is_metric;
    } resolution = {per_metre, per_metre, true};
    bs_buffer_puts(out, "\x89PNG\r\n\x1a\n");
    put_chunk(out, "IHDR", &header, sizeof header);
    put_chunk(out, "pHYs", &resolution, sizeof resolution);
    put_chunk(out, "IDAT", packed_rows->data, packed_rows->length);
    put_chunk(out, "IEND", "", 0);
}

bs_status canvas_png(const struct drawing *drawing, int dpi, bs_buffer *out, bs_error *error) {
    int pixels = canvas_pixels(drawing->width, dpi);
    bs_buffer rows = {0}, packed = {0};
    bs_status status = BS_OK;
    for (int top = 0; top < pixels && status == BS_OK; top += BAND_ROWS) {
        status = put_band(&rows, drawing, pixels, top, error);
    }
    if (status == BS_OK) {
        status = flate_pack(&packed, &rows, error);
    }
    if (status == BS_OK) {
        put_png(out, pixels, dpi, &packed);
    }
    bs_buffer_free(&rows);
    bs_buffer_free(&packed);
    return status == BS_OK ? bs_buffer_status(out, error) : status;
}
