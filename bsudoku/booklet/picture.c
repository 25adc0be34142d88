#include "booklet/picture.h"

#include <math.h>
#include <stdlib.h>

#include "booklet/board.h"
#include "booklet/canvas.h"

const char *const picture_format_names[] = {"svg", "pdf", "eps", "png", NULL};

#define USUAL_WIDTH (85 * MM)
#define MAX_WIDTH (2000 * MM)
#define LEAST_CELL (2.5 * MM) // its symbol is 5 points

// Lines and sums are tuned for boards that fit a page. A poster is one of those, enlarged.
#define PAGE_WIDTH (190 * MM)
#define PAGE_CELL (10 * MM)

enum { MAX_PIXELS = 10000, LEAST_CELL_PIXELS = 12 };

// A killer's sums need cells twice as wide. A solution can do without them.
static double least_width(const struct picture_options *options, bs_size size) {
    bool has_sums = bs_size_has(size, BS_KILLER) && !options->solution;
    return bs_size_frame(size) * (has_sums ? LEAST_CELL_WITH_SUM : LEAST_CELL);
}

static double width_of(const struct picture_options *options, bs_size size) {
    return options->width > 0 ? options->width : fmax(USUAL_WIDTH, bs_size_frame(size) * MIN_CELL);
}

static bs_status check_pixels(const struct picture_options *options, bs_size size,
                              bs_error *error) {
    int pixels = canvas_pixels(width_of(options, size), options->dpi);
    int least = (int)lround(least_width(options, size) / LEAST_CELL * LEAST_CELL_PIXELS);
    if (pixels > MAX_PIXELS) {
        return bs_fail(error, BS_INVALID,
                       "at %d dpi the picture would be %d pixels wide, and the most is %d",
                       options->dpi, pixels, MAX_PIXELS);
    }
    if (pixels < least) {
        return bs_fail(
            error, BS_INVALID,
            "at %d dpi the picture would be %d pixels wide, and a %s needs %d to be read",
            options->dpi, pixels, bs_size_name(size).text, least);
    }
    return BS_OK;
}

bs_status picture_check(const struct picture_options *options, bs_size size, bs_error *error) {
    double width = width_of(options, size);
    double least = least_width(options, size);
    if (width > MAX_WIDTH + 0.01) {
        return bs_fail(error, BS_INVALID, "a picture is at most %gmm wide", MAX_WIDTH / MM);
    }
    if (width < least - 0.01) {
        return bs_fail(
            error, BS_INVALID,
            "a %s would be too small to read at %.4gmm; it needs a width of %gmm or more",
            bs_size_name(size).text, width / MM, least / MM);
    }
    return options->format == PICTURE_PNG ? check_pixels(options, size, error) : BS_OK;
}

struct subject {
    bs_shape_slot shapes;
    const bs_shape *shape;
    uint8_t givens[BS_MAX_CELLS];
    uint8_t solution[BS_MAX_CELLS];
    bool solved;
    struct symbol_font fonts[WEIGHT_COUNT];
};

static void draw_subject(cairo_t *cairo, double width, const void *context) {
    const struct subject *subject = context;
    double edge = fmin(width, fmax(PAGE_WIDTH, PAGE_CELL * subject->shape->frame));
    gfx.cairo_scale(cairo, width / edge, width / edge);
    board_draw(cairo, subject->fonts, subject->shape, subject->givens,
               subject->solved ? subject->solution : NULL, (struct rectangle){0, 0, edge, edge});
}

static bs_status render(struct subject *subject, const bs_puzzle *puzzle,
                        const struct picture_options *options, bs_buffer *out, bs_error *error) {
    BS_TRY(bs_shape_for(&subject->shapes, puzzle->size, puzzle->layout, &subject->shape, error));
    BS_TRY(bs_grid_from_line(subject->shape, puzzle->givens, subject->givens, error));
    BS_TRY(bs_grid_from_line(subject->shape, puzzle->solution, subject->solution, error));
    BS_TRY(symbol_fonts_load(subject->fonts, NULL, error));
    struct drawing drawing = {width_of(options, puzzle->size), draw_subject, subject};
    switch (options->format) {
    case PICTURE_SVG:
        return canvas_svg(&drawing, out, error);
    case PICTURE_PDF:
        return canvas_pdf(&drawing, out, error);
    case PICTURE_EPS:
        return canvas_eps(&drawing, out, error);
    default:
        return canvas_png(&drawing, options->dpi, out, error);
    }
}

bs_status picture_render(const bs_puzzle *puzzle, const struct picture_options *options,
                         bs_buffer *out, bs_error *error) {
    BS_TRY(picture_check(options, puzzle->size, error));
    BS_TRY(graphics_enter(error));
    struct subject subject = {.solved = options->solution};
    bs_status status = render(&subject, puzzle, options, out, error);
    symbol_fonts_free(subject.fonts);
    graphics_leave();
    free(subject.shapes.shape);
    return status;
}
