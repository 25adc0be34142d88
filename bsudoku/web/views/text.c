#include "web/views/views.h"

#include <ctype.h>
#include <string.h>

#include "runtime/language.h"

json_t *json_sentence(const char *text) {
    bs_buffer sentence = {0};
    append_sentence(&sentence, text);
    return json_from_buffer(&sentence);
}

json_t *day_label(day_number day) {
    return json_string(date_label(day).text);
}

void query_add(bs_buffer *query, const char *name, const char *value) {
    bs_buffer_printf(query, "%s%s=", query->length ? "&" : "", name);
    for (const unsigned char *next = (const unsigned char *)value; *next; next++) {
        bs_buffer_printf(query, isalnum(*next) || strchr("-._", *next) ? "%c" : "%%%02X", *next);
    }
}
