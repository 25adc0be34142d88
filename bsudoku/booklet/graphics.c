#include "booklet/graphics.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

// It depends on cairo, pango, fontconfig, GLib and zlib, so one handle finds the functions of them
// all.
#define LIBRARY "libpangocairo-1.0.so.0"

struct graphics gfx;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static PangoContext *text_context;

static bs_status load_functions(bs_error *error) {
    static const struct {
        const char *name;
        void *pointer;
    } functions[] = {
#define ENTRY(name) {#name, &gfx.name},
        GRAPHICS_FUNCTIONS(ENTRY)
#undef ENTRY
    };
    void *library = dlopen(LIBRARY, RTLD_LAZY);
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++) {
        void *address = library ? dlsym(library, functions[i].name) : NULL;
        if (!address) {
            return bs_fail(error, BS_FAILED, "drawing needs pango 1.44 and cairo 1.16 or later: %s",
                           dlerror());
        }
        memcpy(functions[i].pointer, &address, sizeof address);
    }
    return BS_OK;
}

static PangoContext *new_text_context(void) {
    PangoFontMap *fonts = gfx.pango_cairo_font_map_new();
    PangoContext *context = gfx.pango_font_map_create_context(fonts);
    gfx.g_object_unref(fonts);
    gfx.pango_cairo_context_set_resolution(context, 72);
    gfx.pango_context_set_round_glyph_positions(context, FALSE);

    cairo_font_options_t *options = gfx.cairo_font_options_create();
    gfx.cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    gfx.cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    gfx.pango_cairo_context_set_font_options(context, options);
    gfx.cairo_font_options_destroy(options);
    return context;
}

bs_status graphics_enter(bs_error *error) {
    pthread_mutex_lock(&lock);
    if (!text_context) {
        bs_status status = load_functions(error);
        if (status != BS_OK) {
            graphics_leave();
            return status;
        }
        text_context = new_text_context();
    }
    return BS_OK;
}

void graphics_leave(void) {
    pthread_mutex_unlock(&lock);
}

PangoContext *graphics_text_context(void) {
    return text_context;
}

// The buffer remembers a failed allocation, so cairo need not hear of it.
cairo_status_t graphics_write(void *out, const unsigned char *bytes, unsigned length) {
    bs_buffer_append(out, bytes, length);
    return CAIRO_STATUS_SUCCESS;
}

#ifdef BSUDOKU_SANITIZED
// The sanitizers look these names up.
// NOLINTBEGIN(clang-diagnostic-reserved-identifier)
#define SANITIZER_HOOK(name)                                                                       \
    __attribute__((visibility("default"))) const char *name(void);                                 \
    const char *name(void)

// fontconfig links its patterns by offsets, which the leak checker cannot follow.
SANITIZER_HOOK(__lsan_default_suppressions) {
    return "leak:libfontconfig.so\n";
}

SANITIZER_HOOK(__lsan_default_options) {
    return "print_suppressions=0";
}

// pango looks fonts up on threads of its own, under GLib's locks, which the race checker cannot
// see.
SANITIZER_HOOK(__tsan_default_suppressions) {
    return "race:libfontconfig.so\nrace:libpangoft2-1.0.so\nrace:libglib-2.0.so\n";
}
// NOLINTEND(clang-diagnostic-reserved-identifier)
#endif
