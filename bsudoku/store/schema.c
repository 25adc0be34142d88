// Reads the migration files, so that they are the only description of the schema. It knows the
// forms that docs/database.md lists, in capitals and with unquoted names.
#include "store/schema.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/util.h"
#include "model/array.h"

const char *const object_kind_names[] = {"table", "column", "index", "view", "procedure"};

// A statement ends with a line that ends with the delimiter, which a DELIMITER line may change.
bool script_next(struct script *script, bs_buffer *statement) {
    bs_buffer_truncate(statement, 0);
    while (*script->rest) {
        const char *line = script->rest;
        size_t length = strcspn(line, "\r\n");
        script->rest += length + strspn(line + length, "\r\n");
        const char *delimiter = script->delimiter[0] ? script->delimiter : ";";
        size_t end = strlen(delimiter);
        if (sscanf(line, "DELIMITER %7s", script->delimiter) == 1 ||
            bs_starts(line + strspn(line, " "), "--")) {
            continue;
        }
        if (length >= end && memcmp(line + length - end, delimiter, end) == 0) {
            bs_buffer_append(statement, line, length - end);
            return true;
        }
        bs_buffer_printf(statement, "%.*s\n", (int)length, line);
    }
    return false;
}

void put_plain_sql(bs_buffer *out, const char *sql) {
    bool begun = false, gap = false;
    while (*sql) {
        size_t blank = bs_starts(sql, "-- ") ? strcspn(sql, "\n") : strspn(sql, " \t\r\n");
        if (blank == 0) {
            bs_buffer_puts(out, begun && gap ? " " : "");
            bs_buffer_putc(out, *sql++);
            begun = true;
        }
        gap = blank > 0;
        sql += blank;
    }
}

// Cuts the first item off a list, which ends with the text or with a bracket that it did not open.
static char *next_item(char **list) {
    char *item = *list, *at = item;
    if (!item) {
        return NULL;
    }
    for (int depth = 0; *at && (depth > 0 || (*at != ',' && *at != ')')); at++) {
        depth += (*at == '(') - (*at == ')');
    }
    *list = *at == ',' ? at + 1 : NULL;
    at[at > item && at[-1] == ' ' ? -1 : 0] = '\0';
    return item + strspn(item, " ");
}

static struct schema_object named(enum object_kind kind, const char *table, const char *text) {
    struct schema_object object = {.kind = kind};
    snprintf(object.table, sizeof object.table, "%s", table);
    snprintf(object.name, sizeof object.name, "%.*s", (int)strcspn(text, " ("), text);
    return object;
}

const struct schema_object *schema_find(const struct schema *schema,
                                        const struct schema_object *like) {
    for (int i = 0; i < schema->count; i++) {
        const struct schema_object *object = &schema->objects[i];
        if (object->kind == like->kind && strcmp(object->table, like->table) == 0 &&
            strcmp(object->name, like->name) == 0) {
            return object;
        }
    }
    return NULL;
}

// Takes over the shape. A later definition replaces an earlier one, in its place.
static bs_status define(struct schema *schema, struct schema_object object, const char *definition,
                        bs_buffer *shape, bs_error *error) {
    const struct schema_object *earlier = schema_find(schema, &object);
    int index = earlier ? (int)(earlier - schema->objects) : schema->count;
    bs_status status = bs_buffer_status(shape, error);
    if (status == BS_OK && index == schema->count) {
        status = array_add(schema->objects, schema->count, object, error);
    }
    if (status == BS_OK) {
        struct schema_object *kept = &schema->objects[index];
        free(kept->definition);
        free(kept->shape);
        kept->definition = strdup(definition);
        kept->shape = strdup(bs_buffer_text(shape));
        status = kept->definition && kept->shape ? BS_OK : bs_fail_memory(error);
    }
    bs_buffer_free(shape);
    return status;
}

static bs_status define_index(struct schema *schema, const char *table, const char *name,
                              bool unique, const char *columns, bs_error *error) {
    bs_buffer shape = {0};
    bs_buffer_printf(&shape, "%s%s", unique ? "unique " : "", columns);
    return define(schema, named(OBJECT_INDEX, table, name), columns, &shape, error);
}

static bs_status define_column(struct schema *schema, const char *table, const char *clause,
                               bs_error *error) {
    struct schema_object column = named(OBJECT_COLUMN, table, clause);
    const char *type = bs_after(clause + strlen(column.name), " ");
    type = bs_starts(type, "BOOLEAN") ? "TINYINT" : type;
    size_t length = column_type_length(type);
    bs_buffer shape = {0};
    for (size_t i = 0; i < length; i++) {
        if (type[i] != ' ') {
            bs_buffer_putc(&shape, (char)tolower(type[i]));
        }
    }
    bs_buffer_printf(&shape, "%s%s%s%s", strstr(clause, " NOT NULL") ? " not null" : "",
                     strstr(clause, " NOT NULL DEFAULT ") ? " with default" : "",
                     strstr(clause, "INCREMENT") ? " auto_increment" : "",
                     strstr(clause, " STORED") ? " computed" : "");
    BS_TRY(define(schema, column, clause, &shape, error));
    if (!strstr(clause, " UNIQUE") && !strstr(clause, " NOT NULL PRIMARY KEY")) {
        return BS_OK;
    }
    char columns[sizeof column.name + 2];
    snprintf(columns, sizeof columns, "(%s)", column.name);
    return define_index(schema, table, column.name, true, columns, error);
}

static bs_status define_clause(struct schema *schema, const char *table, const char *clause,
                               bs_error *error) {
    const char *key = bs_after(clause, "UNIQUE ");
    if (bs_starts(clause, "PRIMARY KEY ")) {
        return define_index(schema, table, "PRIMARY", true, strchrnul(clause, '('), error);
    }
    if (bs_starts(key, "KEY ")) {
        return define_index(schema, table, bs_after(key, "KEY "), key != clause,
                            strchrnul(key, '('), error);
    }
    return islower(*clause) ? define_column(schema, table, clause, error) : BS_OK;
}

static bs_status define_view(struct schema *schema, const char *name, char *list,
                             const char *statement, bs_error *error) {
    bs_buffer columns = {0};
    for (char *item; (item = next_item(&list));) {
        char *from = strstr(item, " FROM ");
        if (from) {
            *from = '\0';
            list = NULL;
        }
        const char *last_word = item + strlen(item);
        while (last_word > item && last_word[-1] != ' ' && last_word[-1] != '.') {
            last_word--;
        }
        bs_buffer_printf(&columns, "%s%s", columns.length ? ", " : "", last_word);
    }
    return define(schema, named(OBJECT_VIEW, "", name), statement, &columns, error);
}

static bs_status read_statement(struct schema *schema, const char *statement, char *plain,
                                bs_error *error) {
    char name[64], table[64];
    int end = 0;
    bs_buffer shape = {0};
    if (sscanf(plain, "CREATE PROCEDURE %63[a-z0-9_]", name) == 1 && strstr(plain, "BEGIN ")) {
        bs_buffer_puts(&shape, strstr(plain, "BEGIN "));
        return define(schema, named(OBJECT_PROCEDURE, "", name), statement, &shape, error);
    }
    if (sscanf(plain, "CREATE TABLE %63s (%n", table, &end) == 1) {
        BS_TRY(define(schema, named(OBJECT_TABLE, "", table), statement, &shape, error));
    } else if (sscanf(plain, "ALTER TABLE %63s%n", table, &end) != 1) {
        const char *what = bs_after(plain, "CREATE "), *index = bs_after(what, "UNIQUE ");
        char *view = strstr(plain, " VIEW ");
        if (sscanf(index, "INDEX %63s ON %63s", name, table) == 2) {
            return define_index(schema, table, name, index != what, strchrnul(index, '('), error);
        }
        if (view && sscanf(view, " VIEW %63s AS SELECT %n", name, &end) == 1 && end > 0) {
            return define_view(schema, name, view + end, statement, error);
        }
        return BS_OK;
    }
    for (char *list = plain + end, *item; (item = next_item(&list));) {
        const char *clause = bs_after(bs_after(bs_after(item, "ADD "), "MODIFY "), "COLUMN ");
        BS_TRY(define_clause(schema, table, clause, error));
    }
    return BS_OK;
}

bs_status schema_read(const struct embedded_file *migrations, int version, struct schema *schema,
                      bs_error *error) {
    bs_buffer statement = {0}, plain = {0};
    bs_status status = BS_OK;
    for (const struct embedded_file *file = migrations; file < migrations + version; file++) {
        struct script script = {.rest = file->data};
        while (status == BS_OK && script_next(&script, &statement)) {
            bs_buffer_truncate(&plain, 0);
            put_plain_sql(&plain, bs_buffer_text(&statement));
            if (statement.failed || plain.failed) {
                status = bs_fail_memory(error);
            } else if (plain.length > 0) {
                status = read_statement(schema, statement.data, plain.data, error);
            }
        }
    }
    bs_buffer_free(&statement);
    bs_buffer_free(&plain);
    return status;
}

void schema_free(struct schema *schema) {
    for (int i = 0; i < schema->count; i++) {
        free(schema->objects[i].definition);
        free(schema->objects[i].shape);
    }
    free(schema->objects);
}
