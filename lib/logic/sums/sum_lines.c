// A killer's arithmetic in words, and the lines of a trial.
#include <stdlib.h>
#include <string.h>

#include "cages/combinations.h"
#include "logic/pencil_grid.h"
#include "logic/sums/open_sum.h"
#include "logic/writer.h"

// By the sum's kind, and then for an area of one house or of several.
static const char *const workings[][2] = {
    [BS_CAGE_SUM] = {N_("The cage of {sum_cells} adds up to {total}.")},
    [BS_INNIE_SUM] =
        // TRANSLATORS: {Area} is {area} with a capital: one house here, and several in the next.
    {N_("{Area} adds up to {area_total}; the cages inside it make {cage_total}; so {equation}."),
     N_("{Area} add up to {area_total}; the cages inside them make {cage_total}; so {equation}.")},
    [BS_OUTIE_SUM] = {N_("{Area} adds up to {area_total}; the cages that cover it make "
                         "{cage_total}; so outside it, {equation}."),
                      N_("{Area} add up to {area_total}; the cages that cover them make "
                         "{cage_total}; so outside them, {equation}.")},
    [BS_DIFFERENCE] =
        {N_("{Area} adds up to {area_total}. Add {sum_cells} and take away {minus_cells}, and you "
            "have whole cages, which make {cage_total}; so {equation}."),
         N_("{Area} add up to {area_total}. Add {sum_cells} and take away {minus_cells}, and you "
            "have whole cages, which make {cage_total}; so {equation}.")},
};
static const char *const no_cage_inside[] = {
    N_("{Area} adds up to {area_total}, and no cage lies inside it; so {equation}."),
    N_("{Area} add up to {area_total}, and no cage lies inside them; so {equation}."),
};
static const char less_filled[] = N_("The filled cells make {filled_total}, so {rest}.");
static const char with_filled[] = N_("With the filled cells put in, {rest}.");
static const char all_filled[] = N_("Its digits make {filled_total}.");
static const char unreachable[] = N_("The candidates that are left cannot make that.");

static const char one_combination[] = N_("The only combination is {ways}: {effect}.");
static const char combinations[] = N_("The combination must be {ways}: {effect}.");
static const char one_unused_combination[] =
    N_("With no digit twice in the cage, the only combination is {ways}: {effect}.");
static const char unused_combinations[] =
    N_("With no digit twice in the cage, the combination must be {ways}: {effect}.");

// For a few ways in the order of the cells, for a few in any order, and for many.
enum { IN_ORDER, ANY_ORDER, TOO_MANY };
static const char *const narrowings[] = {
    N_("Cell by cell, the candidates allow only {ways}: {effect}."),
    N_("The candidates allow only {ways}, and only in some orders: {effect}."),
    N_("Try each way to make that from {open_options}. Some candidates occur in none: {effect}."),
};
static const char in_no_way[] = N_("The candidates allow only {ways}: {effect}.");
static const char *const requirements[] = {
    [ANY_ORDER] = N_("The candidates allow only {ways}."),
    N_("Try each way to make that from {open_options}."),
};
static const char required[] = N_("So the {values} must be in {pivot.either}, and is in no cell "
                                  "that sees all of those: {effect}.");

static const char suppose[] = N_("Suppose {this.cells} is {this.values}.");
static const char on_in_cell[] =
    N_("Then {this.cells} is {this.values}: that cell has no other candidate left.");
static const char on_in_house[] =
    N_("Then {this.cells} is {this.values}: {house} has no other place left for it.");
static const char off_by_house[] =
    N_("Then {this.cells} is not {this.values}: it sees every place that {house} has left for it.");
static const char off_by_cage[] = N_("Then {this.cells} is not {this.values}: the cage of "
                                     "{sum_cells} needs that digit to make {total}.");
static const char no_candidate[] = N_("Then {this.cells} has no candidate left.");
static const char no_place[] = N_("Then {house} has no place left for {this_value}.");
static const char *const by_cage[BS_ROLE_COUNT] = {
    [BS_ROLE_ON] = N_("Then {this.cells} is {this.values}: in their cage, {equation}."),
    [BS_ROLE_OFF] = N_("Then {this.cells} is not {this.values}: in their cage, {equation}."),
    [BS_ROLE_CONFLICT] = N_("Then the cage of {sum_cells} cannot make {total}."),
};
static const char on_by_area[] =
    N_("Then {this.cells} is {this.values}: by the rule of {house_total} on {area}, {equation}.");
static const char off_by_area[] = N_(
    "Then {this.cells} is not {this.values}: by the rule of {house_total} on {area}, {equation}.");
static const char *const by_area[BS_ROLE_COUNT] = {
    [BS_ROLE_ON] = on_by_area,
    [BS_ROLE_OFF] = off_by_area,
    [BS_ROLE_CONFLICT] =
        N_("By the rule of {house_total} on {area}, {equation}, which can no longer be."),
};

static const char broken_cage[] = N_("no way to make {total} in the cage of {sum_cells}");
static const char broken_area[] =
    N_("no way to meet the rule of {house_total} on {area} ({equation})");
static const char cage_broken_later[] =
    N_("solving leaves no way to make {total} in the cage of {sum_cells}");
static const char area_broken_later[] =
    N_("solving leaves no way to meet the rule of {house_total} on {area} ({equation})");
static const char lone_cell[] = N_("{sum_cells} is a cage by itself, so {equation}.");

// TRANSLATORS: an {equation} with one cell. The others are such as "r1c8 + r1c9 = 12".
static const char lone_equation[] = NC_("equation", "{sum_cells} is {total}");
// TRANSLATORS: an {area} such as "row 1 to row 3". It takes the forms of a house.
static const char run_of_lines[] = NC_("house", "{house} to {last_house}");

static void say_with(const bs_step_writer *out, const bs_equation *sum, const char *template) {
    bs_step_writer line = *out;
    line.sum = sum;
    bs_say(&line, template);
}

// As a list, or else as the terms of a sum.
static void put_cell_set(const bs_step_writer *out, bs_cell_set cells, bool listed) {
    int count = bs_cell_set_count(cells);
    int index = 0;
    for (bs_cell_walk at = bs_cells_of(cells); bs_next_cell(&at); index++) {
        if (listed) {
            bs_separate(out, index, count, bs_all_of);
        } else if (index > 0) {
            bs_buffer_puts(out->text, " + ");
        }
        bs_buffer_puts(out->text, bs_cell_name(out->shape, at.cell).text);
    }
}

static void put_sum_cells(const bs_step_writer *out) {
    put_cell_set(out, out->sum->plus, true);
}

static void put_minus_cells(const bs_step_writer *out) {
    put_cell_set(out, out->sum->minus, true);
}

// "r1c9 is 7", "r1c8 + r1c9 = 12" or "r2c1 = r1c9 + 3".
static void put_equation(const bs_step_writer *out) {
    bs_equation sum = *out->sum;
    if (bs_cell_set_any(sum.minus) && (!bs_cell_set_any(sum.plus) || sum.total < 0)) {
        sum = (bs_equation){.plus = sum.minus, .minus = sum.plus, .total = -sum.total};
    }
    if (!bs_cell_set_any(sum.minus) && bs_cell_set_count(sum.plus) == 1) {
        say_with(out, &sum, lone_equation);
        return;
    }
    put_cell_set(out, sum.plus, false);
    bs_buffer_puts(out->text, " = ");
    put_cell_set(out, sum.minus, false);
    if (!bs_cell_set_any(sum.minus)) {
        bs_buffer_printf(out->text, "%d", sum.total);
    } else if (sum.total != 0) {
        bs_buffer_printf(out->text, " + %d", sum.total);
    }
}

static bs_cell_set open_cells(const bs_step *step) {
    bs_cell_set cells = BS_NO_CELLS;
    for (const bs_mark *mark = step->marks; mark < step->marks + step->mark_count; mark++) {
        if (mark->cell != BS_NO_CELL &&
            (mark->role == BS_ROLE_PATTERN || mark->role == BS_ROLE_COVER)) {
            cells |= bs_cell_set_of(mark->cell);
        }
    }
    return cells;
}

static void put_rest(const bs_step_writer *out) {
    bs_cell_set open = open_cells(out->step);
    bs_equation rest = {
        .plus = out->sum->plus & open, .minus = out->sum->minus & open, .total = out->step->left};
    bs_step_writer line = *out;
    line.sum = &rest;
    put_equation(&line);
}

static void put_area(const bs_step_writer *out) {
    bs_mask houses = out->sum->houses;
    int count = bs_mask_count(houses);
    if (count > 2 && out->shape->houses[bs_lowest(houses)].kind != BS_BOX) {
        bs_step_writer run = *out;
        run.house = bs_lowest(houses);
        bs_say(&run, run_of_lines);
        return;
    }
    int index = 0;
    BS_EACH_BIT(house, houses) {
        bs_separate(out, index++, count, bs_all_of);
        bs_say_house(out, house);
    }
}

static void put_last_house(const bs_step_writer *out) {
    bs_say_house(out, bs_lowest(out->sum->houses) + bs_mask_count(out->sum->houses) - 1);
}

// Beyond ASCII, a translation gives the capital as a form.
static void put_capital_area(const bs_step_writer *out) {
    size_t start = out->text->length;
    put_area(out);
    if (out->text->length > start && out->text->data[start] >= 'a' &&
        out->text->data[start] <= 'z') {
        out->text->data[start] += 'A' - 'a';
    }
}

static void put_total(const bs_step_writer *out) {
    bs_buffer_printf(out->text, "%d", out->sum->total);
}

static void put_house_total(const bs_step_writer *out) {
    bs_buffer_printf(out->text, "%d", bs_area_total(out->shape, &(bs_equation){.houses = 1}));
}

static void put_area_total(const bs_step_writer *out) {
    bs_buffer_printf(out->text, "%d", bs_area_total(out->shape, out->sum));
}

static void put_cage_total(const bs_step_writer *out) {
    int beyond = out->sum->kind == BS_INNIE_SUM ? -out->sum->total : out->sum->total;
    bs_buffer_printf(out->text, "%d", bs_area_total(out->shape, out->sum) + beyond);
}

static void put_filled_total(const bs_step_writer *out) {
    bs_buffer_printf(out->text, "%d", out->sum->total - out->step->left);
}

// Where the total comes from, and what it leaves for the empty cells.
static void put_working(const bs_step_writer *out) {
    const bs_equation *sum = out->sum;
    bool several = bs_more_than(sum->houses, 1);
    bool lone = sum->kind == BS_CAGE_SUM && bs_cell_set_count(sum->plus) == 1;
    bs_say(out, lone                          ? lone_cell
                : bs_cell_set_any(sum->caged) ? workings[sum->kind][several]
                                              : no_cage_inside[several]);
    bool open = bs_cell_set_any(open_cells(out->step));
    if (out->step->used) {
        bs_say_line(out, sum->kind == BS_DIFFERENCE ? with_filled
                         : open                     ? less_filled
                                                    : all_filled);
    }
    if (out->step->kind == BS_CONTRADICTION && open) {
        bs_say_line(out, unreachable);
    }
}

enum { MOST_IN_ORDER = 4, MOST_WAYS = BS_MAX_COMBINATIONS };

struct bs_ways {
    int length; // digits in each
    bool sorted;
    int count;
    uint8_t list[MOST_WAYS + 1][BS_KILLER_SIDE];
};

static void put_ways(const bs_step_writer *out) {
    const struct bs_ways *ways = out->ways;
    for (int w = 0; w < ways->count; w++) {
        bs_separate(out, w, ways->count, bs_one_of);
        for (int i = 0; i < ways->length; i++) {
            bs_buffer_printf(out->text, "%s%d", i > 0 ? "+" : "", ways->list[w][i]);
        }
    }
}

static void say_ways(const bs_step_writer *out, const struct bs_ways *ways, const char *template) {
    bs_step_writer line = *out;
    line.ways = ways;
    bs_say(&line, template);
}

static void put_combinations(const bs_step_writer *out) {
    bs_mask sets[BS_MAX_COMBINATIONS];
    struct bs_ways ways = {.length = bs_cell_set_count(open_cells(out->step))};
    bs_mask spare = bs_mask_all(out->shape->side) & ~out->step->used;
    ways.count = bs_list_combinations(spare, ways.length, out->step->left, sets);
    for (int w = 0; w < ways.count; w++) {
        uint8_t *next = ways.list[w];
        BS_EACH_BIT(digit, sets[w]) {
            *next++ = digit + 1;
        }
    }
    if (out->step->used) {
        say_ways(out, &ways, ways.count == 1 ? one_unused_combination : unused_combinations);
    } else {
        say_ways(out, &ways, ways.count == 1 ? one_combination : combinations);
    }
}

static int by_value(const void *a, const void *b) {
    return *(const uint8_t *)a - *(const uint8_t *)b;
}

static int by_digits(const void *a, const void *b) {
    return memcmp(a, b, BS_KILLER_SIDE);
}

static bool note_way(void *context, const uint8_t *values) {
    struct bs_ways *ways = context;
    uint8_t *way = memcpy(ways->list[ways->count], values, ways->length);
    if (ways->sorted) {
        qsort(way, ways->length, 1, by_value);
    }
    bool known = false;
    for (int w = 0; w < ways->count; w++) {
        known |= memcmp(ways->list[w], way, ways->length) == 0;
    }
    ways->count += !known;
    return ways->count <= (ways->sorted ? MOST_WAYS : MOST_IN_ORDER);
}

// Lists the fillings in the first form from `form` on that suits their number, and returns it.
static int list_ways(const bs_step_writer *out, int form, struct bs_ways *ways) {
    bs_open_sum open;
    bs_sum_reopen(out->shape, out->step, &open);
    for (form = open.added == open.group.count ? form : TOO_MANY; form < TOO_MANY; form++) {
        *ways = (struct bs_ways){.length = open.group.count, .sorted = form == ANY_ORDER};
        if (bs_each_filling(&open, note_way, ways)) {
            break;
        }
    }
    qsort(ways->list, ways->count, sizeof ways->list[0], by_digits);
    return form;
}

// Whether the step removes a digit that some way has, in another cell.
static bool order_matters(const bs_step *step, const struct bs_ways *ways) {
    bool matters = false;
    for (int i = 0; i < step->removal_count; i++) {
        for (int w = 0; w < ways->count; w++) {
            matters |= memchr(ways->list[w], step->removals[i].value, ways->length) != NULL;
        }
    }
    return matters;
}

static void put_narrowing(const bs_step_writer *out) {
    struct bs_ways ways = {0};
    int form = list_ways(out, IN_ORDER, &ways);
    say_ways(out, &ways,
             form == ANY_ORDER && !order_matters(out->step, &ways) ? in_no_way : narrowings[form]);
}

static void put_requirement(const bs_step_writer *out) {
    struct bs_ways ways = {0};
    say_ways(out, &ways, requirements[list_ways(out, ANY_ORDER, &ways)]);
    bs_say_line(out, required);
}

// The marks of the empty cells follow those of the area.
static void put_open_options(const bs_step_writer *out) {
    bs_step_writer line = *out;
    line.subject.first = out->step->marks + bs_mask_count(out->sum->houses);
    line.subject.end = line.subject.first + bs_cell_set_count(open_cells(out->step));
    bs_say(&line, "{this.options}");
}

static void put_this_value(const bs_step_writer *out) {
    bs_buffer_printf(out->text, "%d", bs_mask_first(out->subject.first->values));
}

static const char *trial_line(const bs_mark *mark, const bs_equation *sum) {
    if (sum && sum->kind == BS_CAGE_SUM && !bs_cell_set_has(sum->plus, mark->cell)) {
        return off_by_cage;
    }
    if (sum) {
        return (sum->kind == BS_CAGE_SUM ? by_cage : by_area)[mark->role];
    }
    if (mark->role == BS_ROLE_OFF) {
        return off_by_house;
    }
    if (mark->role == BS_ROLE_CONFLICT) {
        return mark->house == BS_NO_HOUSE ? no_candidate : no_place;
    }
    return mark[-1].role == BS_ROLE_PIVOT ? suppose
           : mark->house == BS_NO_HOUSE   ? on_in_cell
                                          : on_in_house;
}

// It ends with the first conflict.
static void put_trial(const bs_step_writer *out) {
    for (const bs_mark *mark = out->step->marks + 1; mark[-1].role != BS_ROLE_CONFLICT; mark++) {
        bs_step_writer line = *out;
        line.subject = (bs_marks){mark, mark + 1};
        line.house = mark->house;
        line.sum = mark->sum ? &out->step->sums[mark->sum - 1] : NULL;
        bs_buffer_puts(out->text, mark > out->step->marks + 1 ? "\n" : "");
        bs_say(&line, trial_line(mark, line.sum));
    }
}

void bs_describe_broken_sum(const bs_catalogue *catalogue, const bs_shape *shape,
                            const bs_step *step, bool at_once, bs_buffer *text) {
    bs_step_writer out = {
        .catalogue = catalogue, .shape = shape, .step = step, .text = text, .sum = step->sums};
    if (step->sums[0].kind == BS_CAGE_SUM) {
        bs_say(&out, at_once ? broken_cage : cage_broken_later);
    } else {
        bs_say(&out, at_once ? broken_area : area_broken_later);
    }
}

const bs_phrase bs_sum_phrases[] = {
    {"working", put_working},
    {"combinations", put_combinations},
    {"narrowing", put_narrowing},
    {"requirement", put_requirement},
    {"trial", put_trial},
    {"this_value", put_this_value},
    {"area", put_area},
    {"Area", put_capital_area},
    {"last_house", put_last_house},
    {"sum_cells", put_sum_cells},
    {"minus_cells", put_minus_cells},
    {"open_options", put_open_options},
    {"equation", put_equation},
    {"rest", put_rest},
    {"ways", put_ways},
    {"total", put_total},
    {"house_total", put_house_total},
    {"area_total", put_area_total},
    {"cage_total", put_cage_total},
    {"filled_total", put_filled_total},
    {NULL, NULL},
};
