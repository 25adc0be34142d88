#include "store/sqlite_files.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/util.h"

// A byte of the file's header, and its value in WAL mode.
enum { READ_VERSION_OFFSET = 19, WAL_VERSION = 2 };

struct path {
    char text[PATH_MAX];
};

// SQLite's name for the bank is absolute, with links followed.
static struct path path_of(sqlite3 *database, const char *suffix) {
    struct path path;
    snprintf(path.text, sizeof path.text, "%s%s", sqlite3_db_filename(database, "main"), suffix);
    return path;
}

static struct path folder_of(sqlite3 *database) {
    struct path path = path_of(database, "");
    dirname(path.text);
    return path;
}

static bool may(struct path path, int what) {
    return faccessat(AT_FDCWD, path.text, what, AT_EACCESS) == 0;
}

// SQLite would never let the group write. Closing a file drops the locks that other threads hold
// on it, so this opens none. If it fails, opening the bank says why.
void files_create(const char *path) {
    mknod(path, S_IFREG | 0666, 0);
}

bool files_are_writable(sqlite3 *database) {
    return !sqlite3_db_readonly(database, "main") && may(folder_of(database), W_OK);
}

bool files_have_log(sqlite3 *database) {
    return may(path_of(database, "-shm"), F_OK) && may(path_of(database, "-wal"), F_OK);
}

bool files_lack_index(sqlite3 *database) {
    struct stat log;
    return stat(path_of(database, "-wal").text, &log) == 0 && log.st_size > 0 &&
           !may(path_of(database, "-shm"), F_OK);
}

void files_share_log(sqlite3 *database) {
    static const char *const suffixes[] = {"-wal", "-shm"};
    struct stat bank;
    bool found = stat(path_of(database, "").text, &bank) == 0;
    for (int i = 0; found && i < BS_COUNT(suffixes); i++) {
        if (lchown(path_of(database, suffixes[i]).text, (uid_t)-1, bank.st_gid) != 0) {
            return; // there is no log, or it is another user's, who has seen to it
        }
    }
}

static int open_immutable(const char *path, sqlite3 **opened) {
    bs_buffer uri = {0};
    bs_buffer_puts(&uri, "file:");
    for (const char *at = path; *at; at++) {
        bs_buffer_printf(&uri, "%%%02x", (unsigned char)*at);
    }
    bs_buffer_puts(&uri, "?immutable=1");
    int flags = SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX;
    int code = uri.failed ? SQLITE_NOMEM : sqlite3_open_v2(uri.data, opened, flags, NULL);
    bs_buffer_free(&uri);
    return code;
}

// A writer changes the file only from a log, and needs the exclusive lock to remove that. So under
// the shared lock, no log means no change.
int files_open_at_rest(sqlite3 *database, sqlite3 **at_rest) {
    sqlite3_file *file = NULL;
    unsigned char version = 0;
    int code = open_immutable(path_of(database, "").text, at_rest);
    if (code == SQLITE_OK) {
        code = sqlite3_file_control(*at_rest, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
    }
    if (code == SQLITE_OK) {
        code = file->pMethods->xLock(file, SQLITE_LOCK_SHARED);
    }
    if (code == SQLITE_OK) {
        code = file->pMethods->xRead(file, &version, 1, READ_VERSION_OFFSET);
    }
    if (version != WAL_VERSION) {
        sqlite3_close(*at_rest);
        *at_rest = NULL;
    }
    return code == SQLITE_IOERR_SHORT_READ ? SQLITE_OK : code;
}

void files_explain(sqlite3 *database, bs_error *error) {
    if (!sqlite3_db_filename(database, "main")) {
        return;
    }
    const struct path paths[] = {path_of(database, ""), path_of(database, "-wal"),
                                 path_of(database, "-shm"), folder_of(database)};
    for (int i = 0; i < BS_COUNT(paths); i++) {
        struct stat file;
        if (stat(paths[i].text, &file) != 0 || may(paths[i], W_OK)) {
            continue;
        }
        int cause = errno;
        char owner[80] = "";
        if (cause == EACCES) {
            snprintf(owner, sizeof owner, " (owner %u, group %u, mode %o)", file.st_uid,
                     file.st_gid, file.st_mode & ALLPERMS);
        }
        bs_error_set(error, error->status, "%s; cannot write to %s%s: %s%s", error->message,
                     S_ISDIR(file.st_mode) ? "the folder " : "", paths[i].text, strerror(cause),
                     owner);
        return;
    }
}
