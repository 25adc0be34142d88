// A kind, from the BS_KIND_KEYS of a group of settings.
#pragma once

#include "board/kind.h"
#include "config/settings.h"

// For a group in which each key holds one text. It leaves alone what is not given.
bs_status group_kind(const struct group *group, bs_kind *kind);

// The same with texts that the caller chooses among the group's.
bs_status group_kind_from(const struct group *group, bs_kind_source source, bs_kind *kind);

// A value for one of the keys, to show in an error.
const char *kind_key_example(const char *key);
