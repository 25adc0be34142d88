#include "runtime/stop.h"

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <unistd.h>

static atomic_bool stopping;
static atomic_bool signalled;

static void note_signal(int number) {
    if (number != SIGALRM) {
        signalled = true;
    }
    stopping = true;
}

static void handle(int number) {
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    sigaction(number, &action, NULL);
}

void stop_on_signals(void) {
    handle(SIGINT);
    handle(SIGTERM);
}

void stop_after(uint32_t seconds) {
    handle(SIGALRM);
    alarm(0);
    // Cleared and then set, so that a signal in between is not lost.
    stopping = false;
    if (signalled) {
        stopping = true;
    }
    alarm(seconds);
}

const atomic_bool *stop_flag(void) {
    return &stopping;
}

enum stop_reason stop_reason(void) {
    return signalled ? STOP_SIGNAL : stopping ? STOP_TIME_LIMIT : STOP_NONE;
}
