#include "runtime/stop.h"

#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <unistd.h>

static atomic_bool stopping;
static atomic_bool signalled;
static atomic_bool hung_up;

static void note_signal(int number) {
    if (number == SIGHUP) {
        hung_up = true;
        return;
    }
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

void reload_on_hangup(void) {
    handle(SIGHUP);
}

bool reload_requested(void) {
    return atomic_exchange(&hung_up, false);
}

// Signals are held back between the look at the flags and the sleep, so that none is missed.
static void sleep_unless(const atomic_bool *flag, double seconds) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    if (!stopping && !*flag && seconds > 0) {
        struct timespec span = {.tv_sec = (time_t)seconds};
        span.tv_nsec = (long)((seconds - (double)span.tv_sec) * 1e9);
        ppoll(NULL, 0, &span, &before);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void stop_sleep(double seconds) {
    sleep_unless(&stopping, seconds);
}

void reload_sleep(double seconds) {
    sleep_unless(&hung_up, seconds);
}
