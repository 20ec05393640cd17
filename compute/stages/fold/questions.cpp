#include "compute/stages/fold/questions.h"

#include "compute/stages/fold/plan.h"

namespace seedbed {
namespace {

const std::vector<Question>& allQuestions() {
    static const std::vector<Question> questions{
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
        {.title = "Pairs of a middle hit: the 99.9% quantile",
         .table = "middles",
         .values = {"quantile(bottom_pairs, 0.999)", "quantile(top_pairs, 0.999)", "max(bottom_pairs)",
                    "max(top_pairs)"}},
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
    return questions;
}

} // namespace

std::vector<Question> questionsAbout(std::string_view table, const Schema& columns) {
    std::vector<Question> answerable;
    for (const Question& question : allQuestions())
        if (question.table == table && findFoldProblems(ask({}, question), columns, {}).empty())
            answerable.push_back(question);
    return answerable;
}

Study ask(Study study, const Question& question) {
    study.set(settings::foldTable, question.table)
        .set(settings::foldWhere, question.where)
        .set(settings::foldBy, question.by)
        .set(settings::foldValues, question.values)
        .set(settings::foldRunning, false);
    return study;
}

} // namespace seedbed
