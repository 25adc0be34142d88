#include "web/workers.h"

#include <pthread.h>
#include <stdbool.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "runtime/system.h"

enum { WORKER_NICENESS = 5, WORKER_STACK_BYTES = 8 << 20 };

struct job {
    work_function *work;
    void *context;
    bs_error *error;
    bs_status status;
    atomic_bool cancel;
};

static void *run_job(void *context) {
    struct job *job = context;
    // Linux gives each thread its own priority. It cannot be raised again, hence a thread per job.
    id_t thread = (id_t)gettid();
    setpriority(PRIO_PROCESS, thread, getpriority(PRIO_PROCESS, thread) + WORKER_NICENESS);
    job->status = job->work(job->context, &job->cancel, job->error);
    return NULL;
}

static bool start_thread(pthread_t *thread, struct job *job) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
    bool started = pthread_attr_setstacksize(&attributes, WORKER_STACK_BYTES) == 0 &&
                   pthread_create(thread, &attributes, run_job, job) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

bs_status workers_run(struct workers *workers, int seconds, work_function *work, void *context,
                      bs_error *error) {
    struct job job = {.work = work, .context = context, .error = error};
    pthread_t thread;
    if (++workers->busy <= workers->limit && start_thread(&thread, &job)) {
        int64_t now = utc_now();
        struct timespec deadline = {now / 1000000 + seconds, now % 1000000 * 1000};
        if (pthread_timedjoin_np(thread, NULL, &deadline) != 0) {
            job.cancel = true;
            pthread_join(thread, NULL);
        }
    } else {
        job.status = bs_fail(error, BS_RETRY, "the server is busy; try again in a moment");
    }
    workers->busy--;
    return job.status;
}
