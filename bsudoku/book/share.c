#include "book/share.h"

#include <stdlib.h>
#include <string.h>

#include "base/util.h"

enum { NOBODY = -1 };

struct claim {
    int64_t id;
    int section; // or NOBODY
};

struct sharing {
    const struct listing *offers;
    struct claim *claims; // one for each puzzle on offer, by id
    size_t claim_count;
    int next[BOOK_MAX_SECTIONS]; // the offers before this one are all claimed
    bool asked[BOOK_MAX_SECTIONS];
};

static int compare_claims(const void *left, const void *right) {
    int64_t a = ((const struct claim *)left)->id, b = ((const struct claim *)right)->id;
    return (a > b) - (a < b);
}

static bs_status list_claims(struct sharing *sharing, int section_count, bs_error *error) {
    size_t count = 0;
    for (int i = 0; i < section_count; i++) {
        count += (size_t)sharing->offers[i].count;
    }
    struct claim *claims = sharing->claims = calloc(count + 1, sizeof *claims);
    if (!claims) {
        return bs_fail_memory(error);
    }
    for (int i = 0, next = 0; i < section_count; i++) {
        for (int j = 0; j < sharing->offers[i].count; j++) {
            claims[next++] = (struct claim){sharing->offers[i].ids[j], NOBODY};
        }
    }
    qsort(claims, count, sizeof *claims, compare_claims);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || claims[i].id != claims[i - 1].id) {
            claims[sharing->claim_count++] = claims[i];
        }
    }
    return BS_OK;
}

static struct claim *claim_on(const struct sharing *sharing, int section, int offer) {
    struct claim key = {.id = sharing->offers[section].ids[offer]};
    return bsearch(&key, sharing->claims, sharing->claim_count, sizeof key, compare_claims);
}

// Gives the section one more: a free puzzle, or one from a section that can find another.
static bool claim_one(struct sharing *sharing, int section) {
    int count = sharing->offers[section].count;
    sharing->asked[section] = true;
    while (sharing->next[section] < count) {
        struct claim *claim = claim_on(sharing, section, sharing->next[section]++);
        if (claim->section == NOBODY) {
            claim->section = section;
            return true;
        }
    }
    for (int offer = 0; offer < count; offer++) {
        struct claim *claim = claim_on(sharing, section, offer);
        if (!sharing->asked[claim->section] && claim_one(sharing, claim->section)) {
            claim->section = section;
            return true;
        }
    }
    return false;
}

// Gives how many the section has, which is `goal` unless no more can be found.
static int fill_section(struct sharing *sharing, int section, int count, int goal) {
    for (; count < goal; count++) {
        memset(sharing->asked, 0, sizeof sharing->asked);
        if (!claim_one(sharing, section)) {
            break;
        }
    }
    return count;
}

static bs_status fill_sections(struct sharing *sharing, const struct book *book, const int *kept,
                               struct lack *lack) {
    int counts[BOOK_MAX_SECTIONS];
    for (int i = 0; i < book->section_count; i++) {
        counts[i] = fill_section(sharing, i, 0, BS_MIN(kept[i], book->sections[i].count));
    }
    for (int i = 0; i < book->section_count; i++) {
        int count = fill_section(sharing, i, counts[i], book->sections[i].count);
        if (count < book->sections[i].count) {
            *lack = (struct lack){&book->sections[i], count};
            return BS_SHORT;
        }
    }
    return BS_OK;
}

bs_status book_share(const struct book *book, const struct listing *offers, const int *kept,
                     int64_t *ids, struct lack *lack, bs_error *error) {
    struct sharing sharing = {.offers = offers};
    BS_TRY(list_claims(&sharing, book->section_count, error));
    bs_status status = fill_sections(&sharing, book, kept, lack);
    for (int section = 0; section < book->section_count && status == BS_OK; section++) {
        for (size_t i = 0; i < sharing.claim_count; i++) {
            if (sharing.claims[i].section == section) {
                *ids++ = sharing.claims[i].id;
            }
        }
    }
    free(sharing.claims);
    return status;
}

// The rating tells most, but only if every puzzle has one.
static int compare_difficulty(const void *left, const void *right, void *all_rated) {
    const struct record *first = left, *second = right;
    const bs_puzzle *a = &first->puzzle, *b = &second->puzzle;
    int by_rating = a->rating.tenths - b->rating.tenths;
    int by_level = a->level - b->level;
    int orders[] = {*(bool *)all_rated ? by_rating : by_level, by_rating, a->effort - b->effort,
                    by_level, b->clues - a->clues};
    for (int i = 0; i < BS_COUNT(orders); i++) {
        if (orders[i]) {
            return orders[i];
        }
    }
    return (first->id > second->id) - (first->id < second->id);
}

void book_sort(const struct book *book, struct record *puzzles) {
    for (int i = 0; i < book->section_count; i++) {
        const struct book_section *section = &book->sections[i];
        bool all_rated = true;
        for (int j = 0; j < section->count; j++) {
            all_rated &= puzzles[section->first + j].puzzle.rating.tenths > 0;
        }
        qsort_r(puzzles + section->first, (size_t)section->count, sizeof *puzzles,
                compare_difficulty, &all_rated);
    }
}
