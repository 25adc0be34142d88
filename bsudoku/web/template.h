// HTML templates, filled in from JSON. Every value is escaped, and there is no way to ask for less.
//
//   {{name}}, {{a.b}}, {{.}}   a value; an array or an object is written as JSON
//   {{#name}}...{{/name}}      once for each item of an array, or once if the value is not empty
//   {{^name}}...{{/name}}      once if the value is missing, null, false, "" or []
//   {{>name}}                  the template name.html
//   {{_ Play {id} again}}      a message, translated and escaped. In it {name} is a value and
//                              [[Shift]] a key. It may run over several lines.
//   {{_menu Print}}            a message with the context "menu"
//
// A name is looked for in the innermost section's value first, then outwards.
#pragma once

#include <jansson.h>

#include "base/buffer.h"
#include "runtime/embedded.h"

// Appends the template `name`.html of `templates`. BS_FAILED if a template is missing or malformed.
bs_status template_render(bs_buffer *out, const struct embedded_file *templates, const char *name,
                          const json_t *data, bs_error *error);
