// OpenSudoku's XML: collections, and saved games whose givens are marked as not editable.
#pragma once

#include "format/finding.h"
#include "format/source.h"

typedef struct {
    struct XML_ParserStruct *parser; // NULL outside a document
    bs_finding *finding;
    int64_t first_line;
    int depth;
    size_t undigested; // bytes given to the parser since it last reported something
    bool suspended;
    bool broken;
} bs_opensudoku;

// Whether an XML document starts at `offset`.
bool bs_opensudoku_starts(bs_source *source, size_t offset);

// Makes some progress, and may find an entry. The document takes the rest of the input.
void bs_read_opensudoku(bs_opensudoku *xml, bs_source *source, bs_finding *finding);

void bs_opensudoku_free(bs_opensudoku *xml);
