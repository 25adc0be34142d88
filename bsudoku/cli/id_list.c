#include "cli/id_list.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/parse.h"

static bs_status add_id(struct id_list *list, const char *word, bs_error *error) {
    uint64_t id = 0;
    BS_TRY(bs_parse_number(word, 1, INT64_MAX, &id, error));
    if (list->count == list->capacity) {
        return bs_fail(error, BS_INVALID, "there are more than %d ids", list->capacity);
    }
    for (int i = 0; i < list->count; i++) {
        if (list->ids[i] == (int64_t)id) {
            return bs_fail(error, BS_INVALID, "%" PRIu64 " is given twice", id);
        }
    }
    list->ids[list->count++] = (int64_t)id;
    return BS_OK;
}

bs_status id_list_read(struct id_list *list, const char *text, bs_error *error) {
    char *words = strdup(text);
    bs_status status = words ? BS_OK : bs_fail_memory(error);
    for (char *rest = words; rest && status == BS_OK;) {
        const char *word = strsep(&rest, ", \t\r\n");
        status = word[0] ? add_id(list, word, error) : BS_OK;
    }
    free(words);
    return status;
}
