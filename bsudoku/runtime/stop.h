// Being asked to stop. The signal handlers only set a flag; the work looks at it.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum stop_reason { STOP_NONE, STOP_SIGNAL, STOP_TIME_LIMIT };

// From now on SIGINT and SIGTERM set the flag instead of ending the process.
void stop_on_signals(void);

// Sets the flag after this many seconds. 0 withdraws the limit, and a stop that it caused.
void stop_after(uint32_t seconds);

// For the engine's `cancel` arguments.
const atomic_bool *stop_flag(void);

enum stop_reason stop_reason(void);

// From now on SIGHUP is noted instead of ending the process.
void reload_on_hangup(void);

// Whether SIGHUP has come since the last call.
bool reload_requested(void);

// Sleeps, unless the flag is set. Any signal to this thread cuts the sleep short.
void stop_sleep(double seconds);

// The same, and does not sleep while a reload is requested.
void reload_sleep(double seconds);
