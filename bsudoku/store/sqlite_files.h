// An SQLite bank's files, when several users share them. Beside the bank lie its log (-wal) and
// the log's index (-shm). The first connection makes them, and the last removes them if it can
// write.
#pragma once

#include <sqlite3.h>
#include <stdbool.h>

#include "base/error.h"

// Makes an empty file, if there is none, with the mode that the umask gives.
void files_create(const char *path);

// Whether this process can write to the bank and make files beside it.
bool files_are_writable(sqlite3 *database);

bool files_have_log(sqlite3 *database);

// Gives the log and its index the bank's group in place of this user's own.
void files_share_log(sqlite3 *database);

// Opens the bank's file alone, so that reading makes no log, and locks it so that no log can be
// removed. Its answers are right for as long as files_have_log() is false. Gives SQLite's code, and
// a connection only if the file is in WAL mode.
int files_open_at_rest(sqlite3 *database, sqlite3 **at_rest);

// Whether the log holds anything and has no index.
bool files_lack_index(sqlite3 *database);

// Adds to the message the first of the files, or their folder, that cannot be written, and why.
void files_explain(sqlite3 *database, bs_error *error);
