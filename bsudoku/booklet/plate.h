// Puts a PDF's black and greys on the black plate alone. cairo can write them only as RGB, which a
// press would print with all four inks.
#pragma once

#include "base/buffer.h"
#include "booklet/graphics.h"

// A surface that writes a PDF to `out`, in a version that these can rewrite.
cairo_surface_t *plate_surface_new(bs_buffer *out, double width, double height);

// Rewrites such a PDF. Other colours stay as they are. BS_FAILED, leaving it alone, if this release
// of cairo writes it in an unknown way.
bs_status plate_require_grey(bs_buffer *pdf, bs_error *error);

// The same, but that is only a warning: unlike a picture, a booklet has no other format.
bs_status plate_make_grey(bs_buffer *pdf, bs_error *error);
