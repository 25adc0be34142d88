// Tells a chain, a line for each statement, with the house or cell that forces it.
#include "logic/writer.h"

static const char suppose_on[] = N_("Suppose {this.either} is {this.values}.");
static const char suppose_off[] = N_("Suppose {this.cells} is not {this.values}.");
static const char suppose_group_off[] = N_("Suppose {this.cells} are not {this.values}.");
static const char on_in_house[] =
    N_("Then {this.either} is {this.values}: {house} has no other place for it.");
static const char on_in_cell[] =
    N_("Then {this.cells} is {this.values}: that cell has no other candidate.");
static const char off_in_house[] =
    N_("Then {this.cells} is not {this.values}: {house} has it in {that.either}.");
static const char group_off_in_house[] =
    N_("Then {this.cells} are not {this.values}: {house} has it in {that.either}.");
static const char off_in_cage[] =
    N_("Then {this.cells} is not {this.values}: its cage has it in {that.either}.");
static const char off_in_cell[] =
    N_("Then {this.cells} is not {this.values}: that cell is {that.values}.");
static const char off_by_lock[] = N_("Then {this.cells} is not {this.values}: locked candidates in "
                                     "{house} keep it from the rest of {second_house}.");
static const char off_by_naked_pair[] =
    N_("Then {this.cells} is not {this.values}: a naked pair of {pair} in {house} uses it up.");
static const char off_by_hidden_pair[] = N_(
    "Then {this.cells} is not {this.values}: a hidden pair of {pair} in {house} fills that cell.");
static const char off_by_x_wing[] = N_("Then {this.cells} is not {this.values}: an X-wing in "
                                       "{house} and {second_house} rules it out.");
static const char either_way[] =
    N_("Either {this.either} is {this.values}, or {that.either} is {that.values}: {effect}.");

static bool is_statement(const bs_mark *mark) {
    return mark->role == BS_ROLE_ON || mark->role == BS_ROLE_OFF;
}

// Returns how many there are.
static int list_statements(const bs_step *step, bs_marks *statements) {
    int count = 0;
    for (const bs_mark *mark = step->marks; mark < step->marks + step->mark_count; mark++) {
        if (mark->grouped && count > 0) {
            statements[count - 1].end++;
        } else if (is_statement(mark)) {
            statements[count++] = (bs_marks){mark, mark + 1};
        }
    }
    return count;
}

bs_marks bs_chain_end(const bs_step *step, bool last) {
    bs_marks statements[BS_MAX_MARKS];
    int count = list_statements(step, statements);
    return count ? statements[last ? count - 1 : 0] : (bs_marks){step->marks, step->marks};
}

static bool lies_in(const bs_shape *shape, bs_marks statement, int house) {
    int found = 0;
    for (const bs_mark *mark = statement.first; mark < statement.end; mark++) {
        for (int h = 0; h < shape->cells[mark->cell].house_count; h++) {
            found += shape->cells[mark->cell].houses[h] == house;
        }
    }
    return found == statement.end - statement.first;
}

// A line is easier to follow than a box, so it wins.
static int shared_house(const bs_shape *shape, bs_marks a, bs_marks b) {
    const bs_cell *cell = &shape->cells[a.first->cell];
    for (int h = 1; h <= cell->house_count; h++) {
        int house = cell->houses[h % cell->house_count];
        if (lies_in(shape, a, house) && lies_in(shape, b, house)) {
            return house;
        }
    }
    return BS_NO_HOUSE;
}

static bool exclude_each_other(const bs_shape *shape, bs_marks a, bs_marks b) {
    if (a.first->cell == b.first->cell) {
        return a.first->values != b.first->values;
    }
    int cage = shape->cells[a.first->cell].cage;
    bool caged = cage != BS_NO_CAGE && cage == shape->cells[b.first->cell].cage &&
                 a.end == a.first + 1 && b.end == b.first + 1;
    return a.first->values == b.first->values &&
           (caged || shared_house(shape, a, b) != BS_NO_HOUSE);
}

static const char *line_for_on(bs_step_writer *line) {
    line->house = line->subject.first->house;
    return line->house == BS_NO_HOUSE ? on_in_cell : on_in_house;
}

static const char *line_for_pattern(bs_step_writer *line) {
    line->house = line->subject.first->pattern.houses[0];
    switch (line->subject.first->pattern.technique) {
    case BS_NAKED_PAIR:
        return off_by_naked_pair;
    case BS_HIDDEN_PAIR:
        return off_by_hidden_pair;
    case BS_X_WING:
        return off_by_x_wing;
    default:
        return off_by_lock;
    }
}

// The reason is the latest "on" of the branch that excludes the statement, or else a pattern.
static const char *line_for_off(bs_step_writer *line, const bs_marks *earlier, int count) {
    while (count-- > 0) {
        line->other = earlier[count];
        if (line->other.first->role != BS_ROLE_ON ||
            !exclude_each_other(line->shape, line->subject, line->other)) {
            continue;
        }
        if (line->other.first->cell == line->subject.first->cell) {
            return off_in_cell;
        }
        line->house = shared_house(line->shape, line->subject, line->other);
        if (line->house == BS_NO_HOUSE) {
            return off_in_cage;
        }
        return line->subject.end - line->subject.first > 1 ? group_off_in_house : off_in_house;
    }
    return line_for_pattern(line);
}

// A branch starts wherever another mark comes between statements.
void bs_say_chain(const bs_step_writer *out) {
    bs_marks statements[BS_MAX_MARKS];
    int count = list_statements(out->step, statements);
    for (int i = 0, start = 0; i < count; i++) {
        bs_step_writer line = *out;
        line.subject = statements[i];
        bool on = line.subject.first->role == BS_ROLE_ON;
        bool group = line.subject.end - line.subject.first > 1;
        start = i > 0 && statements[i - 1].end == line.subject.first ? start : i;
        bs_buffer_puts(out->text, i > 0 ? "\n" : "");
        if (i == start) {
            bs_say(&line, on ? suppose_on : group ? suppose_group_off : suppose_off);
        } else {
            bs_say(&line,
                   on ? line_for_on(&line) : line_for_off(&line, statements + start, i - start));
        }
    }
}

void bs_say_closing(const bs_step_writer *out) {
    bs_step_writer line = *out;
    line.subject = bs_chain_end(out->step, false);
    bs_say(&line, line_for_on(&line));
}

static bool rules_out(const bs_shape *shape, bs_marks statement, bs_candidate candidate) {
    bs_mark target = {.cell = candidate.cell, .values = bs_mask_of(candidate.value)};
    bool all = true;
    for (const bs_mark *mark = statement.first; mark < statement.end; mark++) {
        all &=
            exclude_each_other(shape, (bs_marks){mark, mark + 1}, (bs_marks){&target, &target + 1});
    }
    return all;
}

// Tells the removals that both statements of the line rule out, if any are still untold.
static void say_reason(bs_step_writer line, bool *told, int *lines) {
    const bs_step *step = line.step;
    bs_mask lost[BS_MAX_CELLS] = {0};
    bool any = false;
    for (int r = 0; r < step->removal_count; r++) {
        if (!told[r] && rules_out(line.shape, line.subject, step->removals[r]) &&
            rules_out(line.shape, line.other, step->removals[r])) {
            lost[step->removals[r].cell] |= bs_mask_of(step->removals[r].value);
            told[r] = any = true;
        }
    }
    if (any) {
        line.lost = lost;
        bs_buffer_puts(line.text, (*lines)++ ? "\n" : "");
        bs_say(&line, either_way);
    }
}

// Of two statements an odd distance apart, one is true. Neighbours make the plainest reasons.
void bs_say_either_way(const bs_step_writer *out) {
    bs_marks statements[BS_MAX_MARKS];
    int count = list_statements(out->step, statements);
    bool told[BS_MAX_REMOVALS] = {false};
    int lines = 0;
    for (int gap = 1; gap < count; gap += 2) {
        for (int i = 0; i + gap < count; i++) {
            bs_step_writer line = *out;
            line.subject = statements[i];
            line.other = statements[i + gap];
            say_reason(line, told, &lines);
        }
    }
}
