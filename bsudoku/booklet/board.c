#include "booklet/board.h"

#include <math.h>

#include "board/edges.h"
#include "board/outline.h"

#define SHADE_GREY 0.9

// In cells. The dashes repeat at the inset, which divides a cell, so each corner is on a dash.
#define CAGE_INSET 0.125
#define SUM_INSET 0.1

struct point {
    double x, y;
};

struct board {
    cairo_t *cairo;
    const bs_shape *shape;
    double x, y; // where the centres of the top and left edges cross
    double cell;
    double pixel; // its width, or 0 on a surface that has none
    bool has_cages;
    double least_type;
};

static double clamp(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

static cairo_surface_type_t surface_type(cairo_t *cairo) {
    return gfx.cairo_surface_get_type(gfx.cairo_get_target(cairo));
}

static double pixel_of(cairo_t *cairo) {
    double across = 1, down = 0;
    gfx.cairo_user_to_device_distance(cairo, &across, &down);
    return surface_type(cairo) == CAIRO_SURFACE_TYPE_IMAGE ? 1 / across : 0;
}

// Lines cover whole pixels, or they would be blurred, and each one differently. Widths lean
// upwards, since a hairline may not print.
static double snap_width(double pixel, double width) {
    return pixel > 0 ? fmax(1, round(width / pixel + 0.25)) * pixel : width;
}

// The point, given in cells, moved so that lines of this width through it cover whole pixels.
static struct point snap(const struct board *board, double column, double row, double width) {
    struct point point = {board->x + column * board->cell, board->y + row * board->cell};
    if (board->pixel > 0) {
        // Halves always go the same way, whatever the error in their last bit.
        double nudge = 0.501;
        point.x = floor((point.x - width / 2) / board->pixel + nudge) * board->pixel + width / 2;
        point.y = floor((point.y - width / 2) / board->pixel + nudge) * board->pixel + width / 2;
    }
    return point;
}

static void add_line(const struct board *board, struct point from, struct point to) {
    gfx.cairo_move_to(board->cairo, from.x, from.y);
    gfx.cairo_rel_line_to(board->cairo, to.x - from.x, to.y - from.y);
}

static void draw_shading(const struct board *board) {
    for (int i = 0; i < board->shape->cell_count; i++) {
        const bs_cell *cell = &board->shape->cells[i];
        if (cell->shaded) {
            gfx.cairo_rectangle(board->cairo, board->x + cell->column * board->cell,
                                board->y + cell->row * board->cell, board->cell, board->cell);
        }
    }
    gfx.cairo_set_source_rgb(board->cairo, SHADE_GREY, SHADE_GREY, SHADE_GREY);
    gfx.cairo_fill(board->cairo);
    gfx.cairo_set_source_rgb(board->cairo, 0, 0, 0);
}

// They are solid black, since a press would break grey lines into dots.
static void draw_edges(const struct board *board, bs_edge weight, double width) {
    bs_stroke strokes[BS_MAX_STROKES];
    int count = bs_shape_strokes(board->shape, weight, strokes);
    for (const bs_stroke *stroke = strokes; stroke < strokes + count; stroke++) {
        int right = stroke->down ? 0 : stroke->length;
        int down = stroke->down ? stroke->length : 0;
        add_line(board, snap(board, stroke->column, stroke->row, width),
                 snap(board, stroke->column + right, stroke->row + down, width));
    }
    gfx.cairo_save(board->cairo);
    gfx.cairo_set_line_cap(board->cairo, CAIRO_LINE_CAP_SQUARE); // fills the corners
    gfx.cairo_set_line_width(board->cairo, width);
    gfx.cairo_stroke(board->cairo);
    gfx.cairo_restore(board->cairo);
}

static void show_glyphs(const struct board *board, const struct symbol_font *font, double size,
                        const cairo_glyph_t *glyphs, int count) {
    gfx.cairo_set_font_face(board->cairo, font->face);
    gfx.cairo_set_font_size(board->cairo, size);
    if (surface_type(board->cairo) == CAIRO_SURFACE_TYPE_PDF) {
        gfx.cairo_show_glyphs(board->cairo, glyphs, count);
    } else {
        // As outlines. Editors swap an EPS's fonts, and SVGs on one page would mix their glyphs up.
        gfx.cairo_glyph_path(board->cairo, glyphs, count);
        gfx.cairo_fill(board->cairo);
    }
}

// In cells. Small ones give a larger share of their room to the sum.
static double sum_size(const struct board *board) {
    return fmax(fmin(MAX_SUM_SIZE, 0.18 + 2.6 / board->cell), board->least_type / board->cell);
}

static void draw_outlines(const struct board *board, const struct symbol_font *font) {
    double size = sum_size(board);
    double width = snap_width(board->pixel, clamp(board->cell / 55, 0.35, 0.9));
    bs_outline_style style = {CAGE_INSET, size * font->widths[1] + 0.01,
                              size * font->height + 0.03};
    for (int cage = 0; cage < board->shape->cage_count; cage++) {
        bs_outline_side sides[BS_MAX_OUTLINE_SIDES];
        int count = bs_cage_outline(board->shape, cage, style, sides);
        for (const bs_outline_side *side = sides; side < sides + count; side++) {
            // Backwards, so that the dashes start at a corner and not at the gap for a sum.
            double right = side->down ? 0 : side->length;
            double down = side->down ? side->length : 0;
            add_line(board, snap(board, side->x + right, side->y + down, width),
                     snap(board, side->x, side->y, width));
        }
    }
    double period = CAGE_INSET * board->cell;
    double dash = fmax(0.55 * period - width, 0.01); // its caps add the rest
    gfx.cairo_save(board->cairo);
    gfx.cairo_set_line_cap(board->cairo, CAIRO_LINE_CAP_SQUARE);
    gfx.cairo_set_dash(board->cairo, (double[]){dash, period - dash}, 2, dash / 2);
    gfx.cairo_set_line_width(board->cairo, width);
    gfx.cairo_stroke(board->cairo);
    gfx.cairo_restore(board->cairo);
}

static void draw_sums(const struct board *board, const struct symbol_font *font) {
    double size = sum_size(board) * board->cell;
    cairo_glyph_t glyphs[2 * BS_MAX_CAGES];
    int count = 0;
    for (int i = 0; i < board->shape->cage_count; i++) {
        const bs_cage *cage = &board->shape->cages[i];
        const bs_cell *cell = &board->shape->cells[cage->cells[0]];
        double x = board->x + (cell->column + SUM_INSET) * board->cell;
        double y = board->y + (cell->row + SUM_INSET) * board->cell + size * font->height;
        if (cage->sum > 9) {
            glyphs[count++] = (cairo_glyph_t){font->glyphs[cage->sum / 10], x, y};
            x += size * font->widths[cage->sum / 10];
        }
        glyphs[count++] = (cairo_glyph_t){font->glyphs[cage->sum % 10], x, y};
    }
    show_glyphs(board, font, size, glyphs, count);
}

// Draws the values of `grid`, but not in the cells that `except` fills.
static void draw_symbols(const struct board *board, const struct symbol_font *font,
                         const uint8_t *grid, const uint8_t *except) {
    // Small cells give a larger share of their room to the symbol.
    double size = fmin(0.72 * board->cell, 0.56 * board->cell + 2);
    double middle = 0.5;
    if (board->has_cages) {
        // Smaller and lower, to keep clear of the sums.
        size = 0.54 * board->cell;
        middle = 0.56;
    }
    size = fmax(size, board->least_type);
    cairo_glyph_t glyphs[BS_MAX_CELLS];
    int count = 0;
    for (int i = 0; i < board->shape->cell_count; i++) {
        const bs_cell *cell = &board->shape->cells[i];
        if (!grid[i] || (except && except[i])) {
            continue;
        }
        if (font->stand_ins) {
            stand_in_draw(board->cairo, font, grid[i],
                          board->x + (cell->column + 0.5) * board->cell,
                          board->y + (cell->row + middle) * board->cell, size);
        } else {
            glyphs[count++] = (cairo_glyph_t){
                .index = font->glyphs[grid[i]],
                .x = board->x + (cell->column + 0.5) * board->cell -
                     size * font->widths[grid[i]] / 2,
                .y = board->y + (cell->row + middle) * board->cell + size * font->height / 2,
            };
        }
    }
    show_glyphs(board, font, size, glyphs, count);
}

void board_draw(cairo_t *cairo, const struct symbol_font fonts[WEIGHT_COUNT], const bs_shape *shape,
                const uint8_t *givens, const uint8_t *solution, struct rectangle square) {
    double pixel = pixel_of(cairo);
    // Box lines grow with the board as well as the cell, or they would be lost among 900 cells.
    double thick = clamp(0.5 + square.width * (0.002 + 0.03 / shape->frame), 1.1, 2.6);
    thick *= bs_size_has(shape->size, BS_JIGSAW) ? 1.4 : 1; // the eye cannot guess where these run
    thick *= fonts[REGULAR].least > 0 ? 1.35 : 1;           // large print wants bolder boxes too
    thick = snap_width(pixel, fmax(thick, 2 * pixel));
    double least_cell = fmax(LEAST_CELL_WITH_SUM, fonts[REGULAR].least / MAX_SUM_SIZE);
    bool fits_sums = !solution || square.width > least_cell * shape->frame - 0.01;
    struct board board = {
        .cairo = cairo,
        .shape = shape,
        .x = square.x + thick / 2,
        .y = square.y + thick / 2,
        .cell = (square.width - thick) / shape->frame,
        .pixel = pixel,
        .has_cages = shape->cage_count > 0 && fits_sums,
        .least_type = fonts[REGULAR].least,
    };
    draw_shading(&board);
    draw_edges(&board, BS_THIN, snap_width(pixel, clamp(board.cell / 60, 0.25, 0.6)));
    draw_edges(&board, BS_THICK, thick);
    if (board.has_cages) {
        draw_outlines(&board, &fonts[REGULAR]);
        draw_sums(&board, &fonts[REGULAR]);
    }

    draw_symbols(&board, &fonts[solution ? BOLD : REGULAR], givens, NULL);
    if (solution) {
        draw_symbols(&board, &fonts[REGULAR], solution, givens);
    }
}
