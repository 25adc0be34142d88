// The expression after "plural=" in a PO file's header, worked out as it is read. The length of a
// rule bounds the recursion.
#include <stdlib.h>
#include <string.h>

#include "base/catalogue/entries.h"
#include "base/util.h"

struct expression {
    const char *at;
    uint64_t n;
    bool malformed;
};

enum operation { OR, AND, SAME, OTHER, AT_MOST, AT_LEAST, BELOW, ABOVE, ADD, SUB, MUL, DIV, MOD };

static const struct {
    char sign[3];
    int precedence;
} operations[] = {
    [OR] = {"||", 1},      [AND] = {"&&", 2},      [SAME] = {"==", 3}, [OTHER] = {"!=", 3},
    [AT_MOST] = {"<=", 4}, [AT_LEAST] = {">=", 4}, [BELOW] = {"<", 4}, [ABOVE] = {">", 4},
    [ADD] = {"+", 5},      [SUB] = {"-", 5},       [MUL] = {"*", 6},   [DIV] = {"/", 6},
    [MOD] = {"%", 6},
};

static uint64_t apply(enum operation operation, uint64_t a, uint64_t b) {
    const uint64_t results[] = {
        [OR] = a || b,         [AND] = a && b,      [SAME] = a == b,   [OTHER] = a != b,
        [AT_MOST] = a <= b,    [AT_LEAST] = a >= b, [BELOW] = (a < b), [ABOVE] = (a > b),
        [ADD] = a + b,         [SUB] = a - b,       [MUL] = a * b,     [DIV] = b ? a / b : 0,
        [MOD] = b ? a % b : 0,
    };
    return results[operation];
}

static bool take(struct expression *rule, const char *sign) {
    rule->at += strspn(rule->at, " \t");
    bool found = strncmp(rule->at, sign, strlen(sign)) == 0;
    rule->at += found ? strlen(sign) : 0;
    return found;
}

static uint64_t conditional(struct expression *rule);

static uint64_t operand(struct expression *rule) {
    if (take(rule, "n")) {
        return rule->n;
    }
    if (take(rule, "!")) {
        return !operand(rule);
    }
    if (take(rule, "(")) {
        uint64_t value = conditional(rule);
        rule->malformed |= !take(rule, ")");
        return value;
    }
    rule->malformed |= !bs_is_digit(*rule->at);
    char *end = NULL;
    uint64_t number = strtoull(rule->at, &end, 10);
    rule->at = end;
    return number;
}

// Takes the operations that bind more tightly than `precedence`.
static uint64_t binary(struct expression *rule, int precedence) {
    uint64_t value = operand(rule);
    for (int i = 0; i < BS_COUNT(operations);) {
        if (operations[i].precedence > precedence && take(rule, operations[i].sign)) {
            value = apply(i, value, binary(rule, operations[i].precedence));
            i = 0;
        } else {
            i++;
        }
    }
    return value;
}

static uint64_t conditional(struct expression *rule) {
    uint64_t condition = binary(rule, 0);
    if (!take(rule, "?")) {
        return condition;
    }
    uint64_t then = conditional(rule);
    rule->malformed |= !take(rule, ":");
    uint64_t otherwise = conditional(rule);
    return condition ? then : otherwise;
}

bool bs_apply_plural_rule(const char *rule, uint64_t n, uint64_t *form) {
    struct expression expression = {rule, n, false};
    *form = conditional(&expression);
    return !expression.malformed && !expression.at[strspn(expression.at, " \t")];
}
