#include "batch/stream.h"

#include <string.h>
#include <xxhash.h>

#include "base/random.h"
#include "base/util.h"

enum {
    MAX_SHARED_SIDE = 9,  // larger boards, dug as far as they go, are all difficult
    SHARED_PATIENCE = 32, // after this many unwanted puzzles in a row, aiming is faster
    MAX_JOB_CELLS = 1 << 20,
    FIRST_JOB = 16, // attempts; about one for each vector lane
};

static const double short_job_seconds = 0.05;
static const double long_job_seconds = 1.0;

// Streams must not share a seed: they would dig their puzzles from the same boards.
static void seed_stream(struct stream *stream, uint64_t seed, const char *name) {
    uint64_t hash = XXH3_64bits_withSeed(name, strlen(name), stream->recipe.call_limit);
    stream->recipe.seed = bs_random_stream(seed, hash).state;
}

// Whether boards that are dug as far as they go give a useful mix of levels. Nearly all such X
// puzzles are difficult, and the other variants are made more quickly by aiming.
static bool levels_mix(bs_size size) {
    return bs_size_side(size) <= MAX_SHARED_SIDE &&
           (!bs_size_is_variant(size) || size.rules == BS_WINDOKU);
}

// The side of a classic board that costs about as much to make, and at most BS_MAX_SIDE.
static int side_by_cost(bs_size size) {
    if (bs_size_has(size, BS_SAMURAI)) {
        return bs_size_frame(size);
    }
    return bs_size_side(size) * (bs_size_has_pieces(size) ? 2 : 1);
}

static bool may_share(const struct quota_queue *queue) {
    const struct quota *quota = queue->quota;
    return queue_is_open(queue) && quota->kind.level != BS_LEVEL_ANY &&
           levels_mix(quota->kind.size) && !bs_kind_needs_rating(&quota->kind) &&
           !bs_range_is_set(quota->kind.clues) && !quota->tiers && !quota->technique &&
           !quota->base;
}

// Finds or adds the shared stream with a place for this queue, and puts the queue there.
static struct stream *share(struct quota_queue *queue, uint64_t seed, struct stream *streams,
                            int *count) {
    bs_recipe recipe = quota_recipe(queue->quota);
    recipe.kind.level = BS_LEVEL_ANY;
    struct stream *stream = streams;
    while (stream < streams + *count &&
           (stream->queue || !bs_size_equal(stream->recipe.kind.size, recipe.kind.size) ||
            stream->recipe.kind.symmetry != recipe.kind.symmetry ||
            stream->recipe.call_limit != recipe.call_limit)) {
        stream++;
    }
    if (stream == streams + *count) {
        streams[(*count)++] = (struct stream){.recipe = recipe};
        seed_stream(stream, seed, bs_kind_describe(&recipe.kind).text);
    }
    struct quota_queue **place = &stream->by_level[queue->quota->kind.level];
    if (*place) {
        return NULL;
    }
    *place = queue;
    return stream;
}

void stream_review(struct stream *stream) {
    if (stream->queue) {
        return;
    }
    int wanting = 0;
    for (int level = 0; level < BS_LEVEL_COUNT; level++) {
        wanting += stream->by_level[level] && queue_wanted(stream->by_level[level]) > 0;
    }
    stream->retired |= wanting < 2;
}

static void add_streams(struct quota_queue *queue, uint64_t seed, struct stream *streams,
                        int *count) {
    const struct stream *shared = may_share(queue) ? share(queue, seed, streams, count) : NULL;
    struct stream *stream = &streams[(*count)++];
    *stream =
        (struct stream){.recipe = quota_recipe(queue->quota), .queue = queue, .after = shared};
    seed_stream(stream, seed, quota_name(queue->quota).text);
    for (int level = 0; level < BS_LEVEL_COUNT; level++) {
        bs_level aim = stream->recipe.kind.level;
        stream->by_level[level] = aim == BS_LEVEL_ANY || aim == level ? queue : NULL;
    }
}

int streams_plan(struct quota_queue *queues, int queue_count, uint64_t seed,
                 struct stream *streams) {
    int count = 0;
    for (int side = 1; side <= BS_MAX_SIDE; side++) {
        for (int i = 0; i < queue_count; i++) {
            if (side_by_cost(queues[i].quota->kind.size) == side) {
                add_streams(&queues[i], seed, streams, &count);
            }
        }
    }
    for (int i = 0; i < count; i++) {
        stream_review(&streams[i]);
    }
    return count;
}

static int64_t puzzles_wanted(const struct stream *stream) {
    if (stream->retired || (stream->after && !stream->after->retired)) {
        return 0;
    }
    if (stream->queue) {
        return queue_wanted(stream->queue);
    }
    int64_t wanted = 0;
    for (int level = 0; level < BS_LEVEL_COUNT; level++) {
        wanted += stream->by_level[level] ? queue_wanted(stream->by_level[level]) : 0;
    }
    return wanted;
}

bool stream_is_wanted(const struct stream *stream) {
    return puzzles_wanted(stream) > 0;
}

// For one puzzle, by the yield so far.
static double attempts_each(const struct stream *stream) {
    return (double)(stream->delivered + 1) / (double)(stream->accepted + 1);
}

// Those that are out included.
static double attempts_needed(const struct stream *stream) {
    return (double)puzzles_wanted(stream) * attempts_each(stream);
}

bool stream_has_work(const struct stream *stream, int threads) {
    int jobs_out = 0;
    for (const struct job *job = stream->jobs; job; job = job->next) {
        if (job->state == JOB_WAITING) {
            return stream_is_wanted(stream);
        }
        jobs_out++;
    }
    return jobs_out < 4 * threads &&
           attempts_needed(stream) > (double)(stream->next_attempt - stream->delivered);
}

// A job should be long enough to keep the generator's lanes busy and the lock rare, and make no
// more than is wanted or than the queue holds. Jobs grow step by step, more warily once they are
// long, since a stop loses those that are under way.
static int job_size(const struct stream *stream, int threads, int queue_capacity) {
    double size = bs_recipe_batch_size(&stream->recipe);
    int most = FIRST_JOB;
    if (stream->largest_job > 0) {
        size = BS_MAX(size, short_job_seconds / stream->attempt_seconds);
        bool is_long = stream->largest_job * stream->attempt_seconds > long_job_seconds;
        most = BS_MAX(stream->largest_job * (is_long ? 2 : 8), FIRST_JOB);
    }
    most = BS_MIN(most, MAX_JOB_CELLS / bs_size_cell_count(stream->recipe.kind.size));
    double needed = attempts_needed(stream);
    size = BS_MIN(size, (needed + threads - 1) / threads);
    size = BS_MIN(size, 2 * (needed - (double)(stream->next_attempt - stream->delivered)));
    size = BS_MIN(size, queue_capacity * attempts_each(stream) / threads);
    return size < most ? BS_MAX((int)size, 1) : most;
}

static void fail(struct stream *stream, const bs_error *error) {
    for (int level = 0; level < BS_LEVEL_COUNT; level++) {
        if (stream->by_level[level] && stream->by_level[level]->end.status == BS_OK) {
            stream->by_level[level]->end = *error;
        }
    }
}

static struct job *new_job(struct stream *stream, int size) {
    bs_recipe recipe = stream->recipe;
    uint64_t salt = 0;
    for (int level = 0; level < BS_LEVEL_COUNT; level++) {
        salt |= stream->by_level[level] ? stream->by_level[level]->salt : 0;
    }
    if (salt != 0) {
        recipe.seed = bs_random_stream(recipe.seed, salt).state;
    }
    struct job *job = job_new(&recipe, stream->next_attempt, size);
    if (job) {
        job->quota = stream->queue ? stream->queue->quota : NULL;
        stream->next_attempt = job->end;
    }
    return job;
}

struct job *stream_start_job(struct stream *stream, int threads, int queue_capacity) {
    struct job **link = &stream->jobs;
    while (*link && (*link)->state != JOB_WAITING) {
        link = &(*link)->next;
    }
    if (!*link) {
        *link = new_job(stream, job_size(stream, threads, queue_capacity));
    }
    struct job *job = *link;
    if (!job) {
        bs_error error;
        (void)bs_fail_memory(&error);
        fail(stream, &error);
        return NULL;
    }
    job->state = JOB_RUNNING;
    for (int level = 0; level < BS_LEVEL_COUNT; level++) {
        const struct quota_queue *queue = stream->by_level[level];
        if (queue) {
            job->room[level] = queue_wanted(queue);
            job->rate[level] = !queue->quota->no_rating;
            job->may_repeat = queue->may_repeat;
        }
    }
    return job;
}

// Gives up on the stream if the attempts before this one were fruitless for too long.
static void check_patience(struct stream *stream, uint64_t attempt) {
    uint64_t fruitless = attempt - stream->fruitless_since;
    if (!stream->queue) {
        stream->retired |= fruitless >= SHARED_PATIENCE;
        stream_review(stream);
    } else if (!stream_is_wanted(stream)) {
        stream->fruitless_since = attempt;
    } else if (fruitless >= bs_patience_after(bs_recipe_patience(&stream->recipe),
                                              stream->fruitless_since, stream->accepted)) {
        queue_check_patience(stream->queue, fruitless);
    }
}

static void deliver_first_job(struct stream *stream) {
    struct job *job = stream->jobs;
    const bs_puzzle *puzzles = job->puzzles.items;
    for (int i = 0; i < job->puzzles.count; i++) {
        if (!stream->queue) {
            check_patience(stream, job->attempts[i]);
        }
        if (!stream->retired && queue_accept(stream->by_level[puzzles[i].level], &puzzles[i])) {
            stream->accepted++;
            stream->fruitless_since = job->attempts[i] + 1;
        }
    }
    if (stream->queue) {
        stream->queue->went_elsewhere |= job->went_elsewhere;
    }
    // Attempts that were never made say nothing against the kind.
    stream->fruitless_since += job->end - job->resume;
    check_patience(stream, job->end);
    stream->delivered = job->end;
    stream->jobs = job->next;
    job_free(job);
}

void stream_end_job(struct stream *stream, struct job *job, double seconds,
                    const bs_error *result) {
    stream->seconds += seconds;
    stream->longest_job = BS_MAX(stream->longest_job, seconds);
    if (result->status == BS_CANCELLED) {
        job->state = JOB_WAITING;
        return;
    }
    if (result->status != BS_OK) {
        fail(stream, result);
    }
    int made = BS_MAX((int)(job->resume - job->first), 1);
    stream->attempt_seconds = BS_MAX(seconds, 1e-6) / made;
    stream->largest_job = BS_MAX(stream->largest_job, made);
    job->state = JOB_DONE;
    while (stream->jobs && stream->jobs->state == JOB_DONE) {
        deliver_first_job(stream);
    }
}

void stream_drain(struct stream *stream) {
    while (stream->jobs) {
        deliver_first_job(stream);
    }
}
