// Being asked to stop. The signal handlers only set a flag; the work looks at it.
#pragma once

#include <stdatomic.h>
#include <stdint.h>

enum stop_reason { STOP_NONE, STOP_SIGNAL, STOP_TIME_LIMIT };

// From now on SIGINT and SIGTERM set the flag instead of ending the process.
void stop_on_signals(void);

// Sets the flag after this many seconds. 0 withdraws the limit, and a stop that it caused.
void stop_after(uint32_t seconds);

// For the engine's `cancel` arguments.
const atomic_bool *stop_flag(void);

enum stop_reason stop_reason(void);
