// The scripts' part of the catalogue, which takes the place of assets/messages.js.
#pragma once

#include "base/buffer.h"

// Appends a module with the translations of the scripts' messages, or nothing for English.
bs_status messages_write(bs_buffer *out, bs_error *error);
