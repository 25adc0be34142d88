#include "bank/bank.h"

#include <errno.h>
#include <fcntl.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"

// Appends one of the XDG base directories. False if the user has no home.
static bool put_user_folder(bs_buffer *path, const char *variable, const char *below_home) {
    const char *chosen = getenv(variable);
    if (chosen && chosen[0] == '/') {
        bs_buffer_puts(path, chosen);
        return true;
    }
    const char *home = getenv("HOME");
    if (!home || !*home) {
        const struct passwd *user = getpwuid(geteuid());
        home = user ? user->pw_dir : NULL;
    }
    if (home) {
        bs_buffer_printf(path, "%s/%s", home, below_home);
    }
    return home != NULL;
}

static bs_status read_plan(const char *named, struct plan *plan, bs_error *error) {
    if (named) {
        return plan_read(named, plan, error);
    }
    bs_buffer path = {0};
    bool has_home = put_user_folder(&path, "XDG_CONFIG_HOME", ".config");
    bs_buffer_puts(&path, "/bsudoku/bsudoku.conf");
    bs_status status = bs_buffer_status(&path, error);
    if (status == BS_OK && has_home && access(path.data, F_OK) == 0) {
        status = plan_read(path.data, plan, error);
    }
    bs_buffer_free(&path);
    return status;
}

static bs_status make_parent_folders(char *path, bs_error *error) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (access(path, F_OK) != 0 && mkdir(path, 0700) != 0 && errno != EEXIST) {
            return bs_fail(error, BS_FAILED, "cannot make the folder %s for the bank: %s", path,
                           strerror(errno));
        }
        *slash = '/';
    }
    return BS_OK;
}

static bs_status use_default_bank(struct bank *bank, bs_error *error) {
    static const char scheme[] = "sqlite:";
    bs_buffer url = {0};
    bs_buffer_puts(&url, scheme);
    bool has_home = put_user_folder(&url, "XDG_DATA_HOME", ".local/share");
    bs_buffer_puts(&url, "/bsudoku/bank.sqlite");
    bank->options.url = bank->default_url = url.data;
    BS_TRY(bs_buffer_status(&url, error));
    if (!has_home) {
        return bs_fail(error, BS_INVALID,
                       "this user has no home folder for the bank; name one with --database");
    }
    bool creates = bank->options.mode == STORE_CREATE || bank->options.mode == STORE_MIGRATE;
    return creates ? make_parent_folders(url.data + strlen(scheme), error) : BS_OK;
}

// The connection would get a closed stream's number, and with it the output or the messages. The
// stand-in is opened the wrong way round, so that using it fails as it would have.
static bs_status hold_closed_streams(bs_error *error) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0 &&
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) < 0) {
            return bs_fail(error, BS_FAILED, "cannot open /dev/null: %s", strerror(errno));
        }
    }
    return BS_OK;
}

bs_status bank_find(struct bank *bank, enum store_mode mode, bs_error *error) {
    bank->plan = plan_default();
    bank->options = (struct store_options){.url = bank->database, .mode = mode};
    BS_TRY(hold_closed_streams(error));
    BS_TRY(read_plan(bank->config, &bank->plan, error));
    if (bank->options.url) {
        return store_check_url(bank->options.url, error);
    }
    if (!bank->plan.database) {
        return use_default_bank(bank, error);
    }
    bank->options.url = bank->plan.database;
    bank->options.folder = bank->plan.folder;
    if (store_check_url(bank->options.url, error) != BS_OK) {
        return bs_error_prefix(error, "%s: database", bank->plan.database_place);
    }
    return BS_OK;
}

bs_status bank_open(struct bank *bank, enum store_mode mode, bs_error *error) {
    BS_TRY(bank_find(bank, mode, error));
    return store_open(&bank->options, &bank->store, error);
}

void bank_close(struct bank *bank) {
    store_close(bank->store);
    plan_free(&bank->plan);
    free(bank->default_url);
}
