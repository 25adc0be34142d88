#include "runtime/language.h"

#include <limits.h>
#include <locale.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

#include "base/util.h"

static bs_catalogue *chosen;

const bs_catalogue *language(void) {
    return chosen;
}

void language_set(bs_catalogue *catalogue) {
    bs_catalogue_free(chosen);
    chosen = catalogue;
}

// Returns how many bytes of `text` the capital stands for.
static size_t append_capital(bs_buffer *out, const char *text) {
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (!utf8) {
        return 0;
    }
    locale_t usual = uselocale(utf8);
    wchar_t letter = 0;
    size_t length = mbrtowc(&letter, text, strlen(text), &(mbstate_t){0});
    if (length > 0 && length <= MB_LEN_MAX) {
        char capital[MB_LEN_MAX];
        bs_buffer_append(out, capital,
                         wcrtomb(capital, (wchar_t)towupper(letter), &(mbstate_t){0}));
    } else {
        length = 0;
    }
    uselocale(usual);
    freelocale(utf8);
    return length;
}

static bool has_end_mark(const char *text) {
    static const char *const marks[] = {".", "!", "?", "…", "。", "！", "？", "؟", "।"};
    size_t length = strlen(text);
    for (int i = 0; i < BS_COUNT(marks); i++) {
        size_t size = strlen(marks[i]);
        if (length >= size && strcmp(text + length - size, marks[i]) == 0) {
            return true;
        }
    }
    return false;
}

void append_sentence(bs_buffer *out, const char *message) {
    bs_buffer translated = {0};
    bs_translate_error(&translated, chosen, message);
    const char *text = bs_buffer_text(&translated);
    bool cell_name = text[0] == 'r' && bs_is_digit(text[1]);
    bs_buffer_puts(out, text + (cell_name ? 0 : append_capital(out, text)));
    if (*text && !has_end_mark(text)) {
        // TRANSLATORS: The mark that ends a sentence. It is added to error messages.
        bs_buffer_puts(out, C_("full stop", "."));
    }
    out->failed |= translated.failed;
    bs_buffer_free(&translated);
}
