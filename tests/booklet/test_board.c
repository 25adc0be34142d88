// The booklet draws boards that no size names. Each is drawn into pixels, which are then measured.
#include "board/edges.h"
#include "booklet/board.h"
#include "support/odd_shapes.h"
#include "support/testing.h"

// A board of EDGE points with a margin round it, at SCALE pixels to the point.
enum { EDGE = 360, MARGIN = 60, SCALE = 5, PIXELS = (EDGE + 2 * MARGIN) * SCALE };

struct picture {
    cairo_surface_t *surface;
    double origin, cell; // in pixels
};

// From 0 for black to 255, at some pixels from a point that is given in cells.
static int grey_at(const struct picture *picture, double row, double column, int down, int right) {
    int y = (int)(picture->origin + row * picture->cell) + down;
    int x = (int)(picture->origin + column * picture->cell) + right;
    const unsigned char *pixels = cairo_image_surface_get_data(picture->surface);
    return pixels[y * cairo_image_surface_get_stride(picture->surface) + 4 * x + 1];
}

static struct picture draw(const bs_shape *shape, const struct symbol_font *fonts) {
    struct picture picture = {.surface =
                                  cairo_image_surface_create(CAIRO_FORMAT_RGB24, PIXELS, PIXELS)};
    cairo_t *cairo = cairo_create(picture.surface);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_paint(cairo);
    cairo_set_source_rgb(cairo, 0, 0, 0);
    cairo_scale(cairo, SCALE, SCALE);
    uint8_t empty[BS_MAX_CELLS] = {0};
    board_draw(cairo, fonts, shape, empty, NULL, (struct rectangle){MARGIN, MARGIN, EDGE, EDGE});
    cairo_destroy(cairo);
    cairo_surface_flush(picture.surface);

    // The outline lies inside the square, so its width gives the origin.
    int outline = 0;
    while (grey_at(&picture, 0, 0, (MARGIN + 8) * SCALE, MARGIN * SCALE + outline) < 128) {
        outline++;
    }
    picture.origin = MARGIN * SCALE + outline / 2.0;
    picture.cell = (double)(EDGE * SCALE - outline) / shape->frame;
    return picture;
}

// What a short cut through the middle of an edge crosses.
static bs_edge edge_at(const struct picture *picture, int row, int column, bool upright) {
    int dark = 0;
    for (int across = -12; across <= 12; across++) {
        dark += (upright ? grey_at(picture, row + 0.5, column, 0, across)
                         : grey_at(picture, row, column + 0.5, across, 0)) < 160;
    }
    return dark == 0 ? BS_NO_EDGE : dark < 6 ? BS_THIN : BS_THICK;
}

static void check_picture(const struct picture *picture, const struct odd_shape *odd) {
    const struct plain_board *plain = odd->plain;
    for (int row = 0; row <= plain->frame; row++) {
        for (int column = 0; column <= plain->frame; column++) {
            assert_int_equal(edge_at(picture, row, column, false),
                             bs_edge_above(odd->shape, row, column));
            assert_int_equal(edge_at(picture, row, column, true),
                             bs_edge_left_of(odd->shape, row, column));
        }
    }
    for (int cell = 0; cell < plain->cells; cell++) {
        int houses = 0;
        for (int house = 0; house < plain->houses; house++) {
            houses += plain->holds[house][cell];
        }
        int grey = grey_at(picture, plain->row[cell] + 0.5, plain->column[cell] + 0.5, 0, 0);
        assert_in_range(grey, houses > 3 ? 225 : 255, houses > 3 ? 235 : 255);
    }
    assert_int_equal(grey_at(picture, 0, 0, -2, -2), 0); // the corners are filled
    assert_int_equal(grey_at(picture, plain->frame, plain->frame, 2, 2), 0);
}

static void lines_and_shading_follow_the_shape(void **state) {
    (void)state;
    bs_error error;
    struct symbol_font fonts[WEIGHT_COUNT] = {0};
    assert_int_equal(graphics_enter(&error), BS_OK);
    assert_int_equal(symbol_fonts_load(fonts, NULL, &error), BS_OK);
    for (int i = 0; i < ODD_SHAPE_COUNT; i++) {
        struct picture picture = draw(odd_shape(i)->shape, fonts);
        check_picture(&picture, odd_shape(i));
        cairo_surface_destroy(picture.surface);
    }
    symbol_fonts_free(fonts);
    graphics_leave();
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(lines_and_shading_follow_the_shape)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
