// The one language of the process, which `--language` sets before any thread starts.
#pragma once

#include "base/catalogue.h"

// NULL for English.
const bs_catalogue *language(void);

#define _(text) bs_gettext(language(), text)
#define C_(context, text) bs_pgettext(language(), context, text)
#define P_(one, many, count) bs_ngettext(language(), one, many, count)

// Takes over the catalogue.
void language_set(bs_catalogue *catalogue);

// Appends an error's message for a reader: translated, with a capital and a full stop.
void append_sentence(bs_buffer *out, const char *message);
