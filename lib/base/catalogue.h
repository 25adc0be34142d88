// The words that a reader sees, in one language. A catalogue never changes once it is read, and
// NULL is English. A message that it lacks stays English.
//
// A translation is text: never use one as a printf format or as markup.
#pragma once

#include <stdarg.h>
#include <stdint.h>

#include "base/buffer.h"

typedef struct bs_catalogue bs_catalogue;

// Reads a gettext PO file. Its errors start with `name` and the line. Free the result.
bs_status bs_catalogue_read(const char *name, const char *bytes, size_t length,
                            bs_catalogue **catalogue, bs_error *error);
void bs_catalogue_free(bs_catalogue *catalogue);

const char *bs_gettext(const bs_catalogue *catalogue, const char *text);

// The context tells apart messages that are the same in English. Both are string literals.
#define bs_pgettext(catalogue, context, text) bs_gettext(catalogue, NC_(context, text))

const char *bs_ngettext(const bs_catalogue *catalogue, const char *one, const char *many,
                        int64_t count);

// As HTML names it, such as "en" or "pt-BR".
const char *bs_catalogue_language(const bs_catalogue *catalogue);
bool bs_catalogue_is_right_to_left(const bs_catalogue *catalogue);

// Appends the finished English message of an error, translated if it was made from a marked format.
// So are the messages within it, but not a single word or what stands in quotes.
void bs_translate_error(bs_buffer *out, const bs_catalogue *catalogue, const char *message);

// Appends `text` with its placeholders replaced. Names and values alternate:
//     bs_fill_in(&out, "{cell} is {digit}.", "cell", "r1c2", "digit", "5", NULL);
void bs_fill_in(bs_buffer *out, const char *text, ...) __attribute__((sentinel));
void bs_fill_in_from(bs_buffer *out, const char *text, va_list all_pairs);

// The length of the `{name}` that `text` starts with, or 0.
size_t bs_placeholder_length(const char *text);
