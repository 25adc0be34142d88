#include "web/http/server.h"

#include <microhttpd.h>
#include <netdb.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/util.h"
#include "runtime/console.h"
#include "runtime/system.h"
#include "web/http/connections.h"

enum {
    // Room to tell connections over the limit that they are, where the library would just close.
    SPARE_CONNECTIONS = 64,
    OTHER_FILES = 128,
    // A body of unknown length cannot be answered before its end. Past this, it is cut off.
    MAX_DISCARDED_BYTES = 8 * MAX_BODY_BYTES,
    THREAD_STACK_BYTES = 2 << 20,
    DRAIN_SECONDS = 10,
    TICK_MICROSECONDS = 100000,
};

struct server {
    struct server_options options;
    server_answer *answer;
    void *context;
    struct listener listener;
    struct connections connections;
    struct MHD_Daemon *daemon;
    atomic_int answering;
    atomic_bool stopping;
};

struct transfer {
    struct request request;
    size_t received;
    bool begun;
    bool answered;
};

static struct connection *connection_of(struct MHD_Connection *handle) {
    return MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

static void on_connection(void *context, struct MHD_Connection *handle, void **connection,
                          enum MHD_ConnectionNotificationCode event) {
    struct server *server = context;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        int socket = MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
        *connection = connections_add(&server->connections, socket);
    } else if (*connection) {
        connections_remove(&server->connections, *connection);
    }
}

static enum MHD_Result add_field(void *fields, enum MHD_ValueKind kind, const char *name,
                                 const char *value) {
    (void)kind;
    json_object_set_new_nocheck(fields, name, json_string_nocheck(value ? value : ""));
    return MHD_YES;
}

static void check_length(struct request *request, unsigned long long length) {
    if (length > MAX_BODY_BYTES) {
        request->refusal = MHD_HTTP_CONTENT_TOO_LARGE;
        request->reason = N_("the request is larger than 256 KiB");
    }
}

static bool begin_request(const struct server *server, struct request *request) {
    struct MHD_Connection *handle = request->connection;
    const struct connection *connection = connection_of(handle);
    request->fields = json_object();
    if (!connection || !request->fields) {
        return false;
    }
    int count =
        MHD_get_connection_values(handle, MHD_GET_ARGUMENT_KIND, add_field, request->fields);
    const struct sockaddr *peer =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
    getnameinfo(peer,
                peer->sa_family == AF_INET6 ? sizeof(struct sockaddr_in6)
                                            : sizeof(struct sockaddr_in),
                request->peer, sizeof request->peer, NULL, 0, NI_NUMERICHOST);

    const char *length = request_header(request, MHD_HTTP_HEADER_CONTENT_LENGTH);
    check_length(request, length ? strtoull(length, NULL, 10) : 0);
    if (!connection->admitted || server->stopping) {
        request->refusal = MHD_HTTP_SERVICE_UNAVAILABLE;
        request->reason =
            N_("the server has no room for another connection; try again in a moment");
    }
    return count == 0 || json_object_size(request->fields) > 0;
}

// Takes the body.
static enum MHD_Result queue_response(const struct request *request, struct response *response) {
    struct MHD_Response *reply =
        response->body.failed
            ? NULL
            : MHD_create_response_from_buffer(response->body.length, response->body.data,
                                              MHD_RESPMEM_MUST_FREE);
    if (!reply) {
        bs_buffer_free(&response->body);
        return MHD_NO;
    }
    bool complete = !response->type ||
                    MHD_add_response_header(reply, MHD_HTTP_HEADER_CONTENT_TYPE, response->type);
    for (int i = 0; i < response->header_count; i++) {
        complete &= MHD_add_response_header(reply, response->headers[i].name,
                                            response->headers[i].value) == MHD_YES;
    }
    if (request->refusal) {
        complete &= MHD_add_response_header(reply, MHD_HTTP_HEADER_CONNECTION, "close") == MHD_YES;
    }
    enum MHD_Result result =
        complete ? MHD_queue_response(request->connection, (unsigned)response->status, reply)
                 : MHD_NO;
    MHD_destroy_response(reply);
    return result;
}

static enum MHD_Result respond(struct server *server, struct transfer *transfer) {
    struct connection *connection = connection_of(transfer->request.connection);
    struct response response = {.status = MHD_HTTP_OK};
    transfer->answered = true;
    server->answering++;
    connection->waiting_since = 0;
    server->answer(server->context, &transfer->request, &response);
    enum MHD_Result result = queue_response(&transfer->request, &response);
    response_free_headers(&response);
    return result;
}

// Only here is the path seen whole. Once decoded it ends at a NUL, so a proxy and the routes would
// take it for different addresses.
static void *on_address(void *context, const char *address, struct MHD_Connection *handle) {
    (void)context;
    struct transfer *transfer = calloc(1, sizeof *transfer);
    if (!transfer) {
        return NULL;
    }
    transfer->request.connection = handle;
    if (address && memmem(address, strcspn(address, "?"), "%00", strlen("%00"))) {
        transfer->request.refusal = MHD_HTTP_BAD_REQUEST;
        transfer->request.reason = N_("the address holds a NUL character");
    }
    return transfer;
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *handle, const char *path,
                                  const char *method, const char *version, const char *data,
                                  size_t *length, void **state) {
    (void)handle;
    (void)version;
    struct transfer *transfer = *state;
    if (!transfer) {
        return MHD_NO;
    }
    if (!transfer->begun) {
        transfer->begun = true;
        transfer->request.method = method;
        transfer->request.path = path;
        if (!begin_request(context, &transfer->request)) {
            return MHD_NO;
        }
        return transfer->request.refusal ? respond(context, transfer) : MHD_YES;
    }
    if (*length == 0) {
        return respond(context, transfer);
    }
    transfer->received += *length;
    check_length(&transfer->request, transfer->received);
    if (!transfer->request.refusal) {
        bs_buffer_append(&transfer->request.body, data, *length);
    }
    *length = 0;
    return transfer->received > MAX_DISCARDED_BYTES || transfer->request.body.failed ? MHD_NO
                                                                                     : MHD_YES;
}

static void on_completed(void *context, struct MHD_Connection *handle, void **state,
                         enum MHD_RequestTerminationCode cause) {
    (void)cause;
    struct server *server = context;
    struct transfer *transfer = *state;
    if (!transfer) {
        return;
    }
    if (transfer->answered) {
        connection_of(handle)->waiting_since = monotonic_seconds();
        server->answering--;
    }
    json_decref(transfer->request.fields);
    bs_buffer_free(&transfer->request.body);
    free(transfer);
    *state = NULL;
}

static bs_status allow_files(int connections, bs_error *error) {
    rlim_t needed = (rlim_t)connections + SPARE_CONNECTIONS + OTHER_FILES;
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= needed) {
        return BS_OK;
    }
    limit.rlim_cur = needed;
    if (setrlimit(RLIMIT_NOFILE, &limit) != 0) {
        return bs_fail(error, BS_INVALID,
                       "%d connections need %llu open files, and the limit is %llu; lower "
                       "--max-connections or raise the limit",
                       connections, (unsigned long long)needed, (unsigned long long)limit.rlim_max);
    }
    return BS_OK;
}

static bs_status start_daemon(struct server *server, bs_error *error) {
    BS_TRY(allow_files(server->options.max_connections, error));
    BS_TRY(listener_open(server->options.listen, &server->listener, error));
    // clang-format off
    server->daemon = MHD_start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC,
        0, NULL, NULL, on_request, server,
        MHD_OPTION_LISTEN_SOCKET, server->listener.socket,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)server->options.max_connections + SPARE_CONNECTIONS,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)server->options.idle_seconds,
        MHD_OPTION_THREAD_STACK_SIZE, (size_t)THREAD_STACK_BYTES,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, server,
        MHD_OPTION_URI_LOG_CALLBACK, on_address, NULL,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, server,
        MHD_OPTION_END);
    // clang-format on
    if (!server->daemon) {
        return bs_fail(error, BS_FAILED, "cannot start the HTTP server on %s",
                       server->listener.address);
    }
    return BS_OK;
}

bs_status server_run(const struct server_options *options, server_answer *answer, void *context,
                     const atomic_bool *stop, bs_error *error) {
    struct server server = {
        .options = *options,
        .answer = answer,
        .context = context,
        .connections = {.limit = options->max_connections, .lock = PTHREAD_MUTEX_INITIALIZER},
    };
    BS_TRY(start_daemon(&server, error));
    console_message("serving http://%s%s/", server.listener.address, options->prefix);
    while (!bs_cancelled(stop)) {
        usleep(TICK_MICROSECONDS);
        connections_sweep(&server.connections, options->idle_seconds);
    }

    // A puzzle that has been taken should reach its reader.
    server.stopping = true;
    double deadline = monotonic_seconds() + DRAIN_SECONDS;
    while (server.answering > 0 && monotonic_seconds() < deadline) {
        usleep(10000);
    }
    MHD_stop_daemon(server.daemon);
    return BS_OK;
}
