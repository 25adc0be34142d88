// cairo and pango, loaded on first use. They bring some 35 more shared libraries with them, and
// linking those would double the start-up time of every command that draws nothing.
#pragma once

#include <cairo-pdf.h>
#include <cairo-ps.h>
#include <cairo-svg.h>
#include <fontconfig/fontconfig.h>
#include <pango/pangocairo.h>
#include <zlib.h>

#include "base/buffer.h"

// clang-format off
#define GRAPHICS_FUNCTIONS(F) \
    F(FcFontList) \
    F(FcFontSetDestroy) \
    F(FcPatternBuild) \
    F(FcPatternDestroy) \
    F(cairo_arc) \
    F(cairo_create) \
    F(cairo_destroy) \
    F(cairo_fill) \
    F(cairo_fill_preserve) \
    F(cairo_font_options_create) \
    F(cairo_font_options_destroy) \
    F(cairo_font_options_set_hint_metrics) \
    F(cairo_font_options_set_hint_style) \
    F(cairo_get_target) \
    F(cairo_glyph_path) \
    F(cairo_image_surface_create) \
    F(cairo_image_surface_get_data) \
    F(cairo_move_to) \
    F(cairo_new_path) \
    F(cairo_pdf_surface_add_outline) \
    F(cairo_pdf_surface_create_for_stream) \
    F(cairo_pdf_surface_restrict_to_version) \
    F(cairo_pdf_surface_set_metadata) \
    F(cairo_ps_surface_create_for_stream) \
    F(cairo_ps_surface_set_eps) \
    F(cairo_rectangle) \
    F(cairo_rel_line_to) \
    F(cairo_restore) \
    F(cairo_save) \
    F(cairo_scale) \
    F(cairo_scaled_font_get_font_face) \
    F(cairo_scaled_font_glyph_extents) \
    F(cairo_scaled_font_text_to_glyphs) \
    F(cairo_set_dash) \
    F(cairo_set_font_face) \
    F(cairo_set_font_size) \
    F(cairo_set_line_cap) \
    F(cairo_set_line_width) \
    F(cairo_set_source_rgb) \
    F(cairo_show_glyphs) \
    F(cairo_show_page) \
    F(cairo_status) \
    F(cairo_status_to_string) \
    F(cairo_stroke) \
    F(cairo_surface_destroy) \
    F(cairo_surface_finish) \
    F(cairo_surface_flush) \
    F(cairo_surface_get_type) \
    F(cairo_surface_status) \
    F(cairo_svg_surface_create_for_stream) \
    F(cairo_svg_surface_set_document_unit) \
    F(cairo_translate) \
    F(cairo_user_to_device_distance) \
    F(compress) \
    F(compressBound) \
    F(crc32) \
    F(g_object_unref) \
    F(g_unichar_get_script) \
    F(g_unichar_to_utf8) \
    F(g_unichar_type) \
    F(g_utf8_find_next_char) \
    F(g_utf8_get_char) \
    F(g_utf8_validate) \
    F(pango_attr_language_new) \
    F(pango_attr_list_insert) \
    F(pango_attr_list_new) \
    F(pango_attr_list_unref) \
    F(pango_cairo_context_set_font_options) \
    F(pango_cairo_context_set_resolution) \
    F(pango_cairo_font_get_scaled_font) \
    F(pango_cairo_font_map_new) \
    F(pango_cairo_show_layout) \
    F(pango_cairo_show_layout_line) \
    F(pango_context_load_font) \
    F(pango_context_set_round_glyph_positions) \
    F(pango_font_description_free) \
    F(pango_font_description_new) \
    F(pango_font_description_set_family_static) \
    F(pango_font_description_set_size) \
    F(pango_font_description_set_weight) \
    F(pango_font_map_create_context) \
    F(pango_language_from_string) \
    F(pango_layout_get_extents) \
    F(pango_layout_get_line_count) \
    F(pango_layout_get_line_readonly) \
    F(pango_layout_get_lines_readonly) \
    F(pango_layout_get_log_attrs_readonly) \
    F(pango_layout_line_get_extents) \
    F(pango_layout_new) \
    F(pango_layout_set_attributes) \
    F(pango_layout_set_ellipsize) \
    F(pango_layout_set_font_description) \
    F(pango_layout_set_text) \
    F(pango_layout_set_width) \
    F(pango_layout_set_wrap) \
    F(pango_script_get_sample_language) \
    F(uncompress)
// clang-format on

// Each function under its own name and type: gfx.cairo_fill(cairo).
struct graphics {
#define DECLARE(name) __typeof__(name) *(name);
    GRAPHICS_FUNCTIONS(DECLARE)
#undef DECLARE
};
extern struct graphics gfx;

// `gfx` and the fonts are used only between these two, by one thread at a time, because pango's
// objects may not be shared. After a failure there is nothing to leave.
bs_status graphics_enter(bs_error *error);
void graphics_leave(void);

// Lays out unhinted text at one unit to the point. It lasts as long as the process, so that fonts
// are looked up and opened once.
PangoContext *graphics_text_context(void);

// For a surface that writes to `out`, which is a bs_buffer.
cairo_status_t graphics_write(void *out, const unsigned char *bytes, unsigned length);
