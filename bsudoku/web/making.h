// Making one puzzle for a reader, within the site's limits.
#pragma once

#include "generate/recipe.h"
#include "web/grid.h"

// A jigsaw or a killer keeps the layout of `grid`, if that has one, and else gets its own. The
// puzzle then takes the place of `grid`, whose cells may be the recipe's base.
bs_status make_puzzle(struct exchange *exchange, const bs_recipe *recipe, struct grid *grid,
                      bs_error *error);
