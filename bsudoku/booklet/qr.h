// The address of a puzzle's solution on the site, and its QR code.
#pragma once

#include "booklet/graphics.h"
#include "booklet/layout.h"

bs_status qr_check_site(const char *site_url, bs_error *error);

// The length of a checked URL without the slashes at its end.
int qr_site_length(const char *site_url);

// The side of a square in which this site's codes are coarse enough to scan from paper.
double qr_side(const char *site_url);

// The caller leaves white space around the square.
bs_status qr_draw(cairo_t *cairo, const char *site_url, int64_t id, struct rectangle square,
                  bs_error *error);
