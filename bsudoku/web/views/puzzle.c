#include "web/views/views.h"

#include "runtime/language.h"

static json_t *tier_view(const struct tier *tier, bs_size size) {
    return JSON_OF({"title", json_text(tier->title)}, {"size", json_string(size_label(size).text)});
}

json_t *puzzle_view(const bs_shape *shape, const struct record *record, const struct tier *tier,
                    const char *shown, const char *suffix) {
    const bs_puzzle *puzzle = &record->puzzle;
    bs_label kind = kind_label(puzzle->size, puzzle->level);
    bs_buffer title = {0};
    bs_fill_in(&title, _("No. {id}"), "id", bs_numeral_of(record->id).text, NULL);
    bs_buffer_printf(&title, ", %s%s%s", tier ? tier->title : kind.text, *suffix ? ", " : "",
                     suffix);
    return JSON_OF(
        {"id", json_integer(record->id)}, {"title", json_from_buffer(&title)},
        {"kind", json_string(kind.text)},
        {"tier", tier ? tier_view(tier, puzzle->size) : json_null()},
        {"symmetry", json_string(symmetry_label(puzzle->symmetry))},
        {"rating", json_string(bs_rating_name(puzzle->rating).text)},
        {"clues", json_integer(puzzle->clues)}, {"has_clues", json_boolean(puzzle->clues > 0)},
        {"cage_count", shape->cage_count ? json_integer(shape->cage_count) : json_null()},
        {"minutes", puzzle->effort ? json_integer((puzzle->effort + 59) / 60) : json_null()},
        {"solution", json_string(puzzle->solution)},
        {"board", board_view(shape, puzzle->givens, shown)});
}
