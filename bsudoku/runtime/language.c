#include "runtime/language.h"

static bs_catalogue *chosen;

const bs_catalogue *language(void) {
    return chosen;
}
