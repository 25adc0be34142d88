#include "web/analysis.h"

#include "render/report.h"
#include "runtime/language.h"
#include "runtime/system.h"

// As JSON in memory, a step takes about ten kilobytes.
enum { MAX_STEPS = 3000, WORK_A_SECOND = 1000 };

struct solving {
    struct exchange *exchange;
    const struct grid *grid;
    bs_solve_request request;
    analysis_reply *reply;
};

static bs_status solve_and_reply(struct solving *solving, bs_analyst *analyst, bs_error *error) {
    struct analysis analysis = {
        .exchange = solving->exchange, .grid = solving->grid, .analyst = analyst};
    bs_solve_report *report = &analysis.report;
    if (bs_solve(analyst, solving->grid->shape, solving->grid->cells, &solving->request, report,
                 error) == BS_NO_MEMORY) {
        return BS_NO_MEMORY;
    }
    bs_history first;
    if (report->steps && report->steps->count > MAX_STEPS) {
        first = *report->steps;
        first.count = MAX_STEPS;
        report->steps = &first;
        report->truncated = true;
    }
    return solving->reply(&analysis, error);
}

static bs_status run_solving(void *context, const atomic_bool *cancel, bs_error *error) {
    struct solving *solving = context;
    solving->request.budget.cancel = cancel;
    bs_analyst *analyst = bs_analyst_new(chosen_kernel());
    bs_status status = analyst ? solve_and_reply(solving, analyst, error) : bs_fail_memory(error);
    bs_analyst_free(analyst);
    return status;
}

uint32_t analysis_work(const struct exchange *exchange) {
    return exchange->site->options.solve_seconds * WORK_A_SECOND;
}

bs_status analyse(struct exchange *exchange, const struct grid *grid, bs_solve_request request,
                  analysis_reply *reply, bs_error *error) {
    BS_TRY(grid_check_layout(grid, error));
    if (request.budget.work == 0) {
        request.budget.work = analysis_work(exchange);
    }
    request.progress = (bs_progress){grid->entries, grid->candidates, grid->candidates_bind};
    request.catalogue = language();
    return run_work(exchange, run_solving, &(struct solving){exchange, grid, request, reply},
                    error);
}

bs_status reply_report(const struct analysis *analysis, bs_error *error) {
    const bs_solve_report *report = &analysis->report;
    json_t *json =
        report->request.hint ? hint_report_to_json(report) : solve_report_to_json(report);
    if (analysis->grid->caveat[0]) {
        json = JSON_WITH(json, {"warning", json_string(analysis->grid->caveat)});
    }
    return reply_json(analysis->exchange, json, error);
}
