#include "compute/stages/fold/questions.h"

#include "compute/stages/fold/plan.h"

namespace seedbed {
namespace {

const std::vector<Question> allQuestions{
    {.title = "Hits per layer", .table = "hits", .by = {"layer"}, .values = {"count()"}},
    {.title = "Busiest modules",
     .table = "hits",
     .by = {"layer", "module_id"},
     .values = {"count()"},
     .largestFirst = true},
    {.title = "Occupancy against η", .table = "hits", .by = {"bin(eta, 80, -4, 4)"}, .values = {"count()"}},
    {.title = "Mean z by layer", .table = "hits", .by = {"layer"}, .values = {"mean(z)", "std(z)"}},
    {.title = "Hits against η and φ",
     .table = "hits",
     .by = {"bin(eta, 80, -4, 4)", "bin(phi, 64, -pi, pi)"},
     .values = {"count()"}},
    {.title = "Hits in an occupied cell, by layer",
     .table = "cells",
     .by = {"layer"},
     .values = {"mean(count)", "quantile(count, 0.99)", "max(count)"}},
    {.title = "Efficiency against pT",
     .table = "particles",
     .where = "target",
     .by = {"bin(pt, 20, 0, 10)"},
     .values = {"mean(found)", "count()"}},
    {.title = "Efficiency against η",
     .table = "particles",
     .where = "target",
     .by = {"bin(eta, 32, -4, 4)"},
     .values = {"mean(found)", "count()"}},
    {.title = "Fake rate against η",
     .table = "seeds",
     .by = {"bin(eta, 32, -4, 4)"},
     .values = {"mean(not is_true)", "count()"}},
    {.title = "Seed pT against true pT",
     .table = "seeds",
     .where = "is_true",
     .by = {"log_bin(true_pt)", "log_bin(pt)"},
     .values = {"count()"}},
    {.title = "Seed pT resolution against pT",
     .table = "seeds",
     .where = "is_true",
     .by = {"log_bin(true_pt, 12)"},
     .values = {"core_width(pt / true_pt - 1)", "median(pt / true_pt - 1)", "count()"}},
    {.title = "Track pT residual",
     .table = "tracks",
     .where = "match == 'matched'",
     .by = {"bin(pt / true_pt - 1)"},
     .values = {"count()"}},
    {.title = "Track pT resolution against pT",
     .table = "tracks",
     .where = "match == 'matched'",
     .by = {"log_bin(true_pt, 12)"},
     .values = {"core_width(pt / true_pt - 1)", "median(pt / true_pt - 1)", "count()"}},
    {.title = "Track pT resolution against pT, in ranges of |η|",
     .table = "tracks",
     .where = "match == 'matched'",
     .by = {"log_bin(true_pt, 8)", "bin(abs(true_eta), [0, 1, 2, 4])"},
     .values = {"core_width(pt / true_pt - 1)", "median(pt / true_pt - 1)", "count()"}},
    {.title = "Track d0 resolution against pT",
     .table = "tracks",
     .where = "match == 'matched'",
     .by = {"log_bin(true_pt, 12)"},
     .values = {"core_width(d0 - true_d0)", "median(d0 - true_d0)", "count()"}},
    {.title = "Track z0 resolution against η",
     .table = "tracks",
     .where = "match == 'matched'",
     .by = {"bin(true_eta, 20)"},
     .values = {"core_width(z0 - true_z0)", "median(z0 - true_z0)", "count()"}},
    {.title = "Pull of q/p",
     .table = "tracks",
     .where = "match == 'matched'",
     .by = {"bin((qop - true_qop) / sigma_qop, 50, -5, 5)"},
     .values = {"count()"}},
    {.title = "Widths of the five pulls",
     .table = "tracks",
     .where = "match == 'matched'",
     .values = {"core_width((qop - true_qop) / sigma_qop)", "core_width((d0 - true_d0) / sigma_d0)",
                "core_width((z0 - true_z0) / sigma_z0)", "core_width(delta_phi(phi, true_perigee_phi) / sigma_phi)",
                "core_width((theta - true_theta) / sigma_theta)"}},
    {.title = "χ² per degree of freedom, by match",
     .table = "tracks",
     .by = {"bin(chi2 / ndf)", "match"},
     .values = {"count()"}},
    {.title = "Hit residuals by layer",
     .table = "track_hits",
     .by = {"layer"},
     .values = {"core_width(residual_u)", "median(residual_u)", "core_width(residual_v)", "median(residual_v)"}},
    {.title = "Hit pulls, in ranges of track pT",
     .table = "track_hits",
     .by = {"bin(residual_u / sigma_u, 50, -5, 5)", "bin(track_pt, [0, 1, 3, 1000])"},
     .values = {"count()"}},
    {.title = "Pairs of a middle hit: the 99.9% quantile",
     .table = "middles",
     .values = {"quantile(bottom_pairs, 0.999)", "quantile(top_pairs, 0.999)", "max(bottom_pairs)", "max(top_pairs)"}},
    {.title = "Share of events over a capacity of 50,000 seeds",
     .table = "events",
     .values = {"mean(seeds > 50000)", "max(seeds)", "count()"}},
    {.title = "Modules without a hit, by layer",
     .table = "modules",
     .by = {"volume_id", "layer_id"},
     .values = {"sum(hits == 0)", "count()"},
     .largestFirst = true},
    {.title = "Hottest modules",
     .table = "modules",
     .where = "hits > 0",
     .by = {"volume_id", "layer_id", "module_id"},
     .values = {"sum(hits)"},
     .largestFirst = true},
};

} // namespace

std::vector<Question> questionsAbout(std::string_view table, const Schema& columns) {
    std::vector<Question> answerable;
    for (const Question& question : allQuestions)
        if (question.table == table && findFoldProblems(ask({}, question), columns, {}).empty())
            answerable.push_back(question);
    return answerable;
}

Study ask(Study study, const Question& question) {
    study.set(settings::foldTable, question.table)
        .set(settings::foldWhere, question.where)
        .set(settings::foldWeight, std::string())
        .set(settings::foldBy, question.by)
        .set(settings::foldValues, question.values)
        .set(settings::foldRunning, false);
    return study;
}

} // namespace seedbed
