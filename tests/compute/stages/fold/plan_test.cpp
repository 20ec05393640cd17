#include "compute/stages/fold/questions.h"
#include "tests/compute/stages/fold/folding.h"

using namespace seedbed;
using test::foldStudy;

class FoldPlanTest : public QObject {
    Q_OBJECT

    static Schema hitColumns() {
        using enum ColumnType;
        return {{"layer"},   {"start"},   {"x", Real},
                {"y", Real}, {"z", Real}, {"kind", Text, false, std::make_shared<Dictionary>()}};
    }

    /// The one problem, as "key[entry] <the text it points at> message".
    static std::string problemIn(const Study& study) {
        const std::vector<Problem> problems = findFoldProblems(study, hitColumns(), {});
        if (problems.size() != 1 || !problems.front().span)
            return std::to_string(problems.size()) + " problems";
        const Problem& problem = problems.front();
        const TextSpan span = problem.span.value_or(TextSpan());
        const std::string text = problem.key == settings::foldWhere.key
                                     ? study[settings::foldWhere]
                                     : std::get<test::Texts>(study.value(problem.key))[span.item];
        return problem.key + "[" + std::to_string(span.item) + "] <" + text.substr(span.first, span.length) + "> " +
               problem.message;
    }

    static test::Texts titlesAbout(std::string_view table, const Schema& columns) {
        test::Texts titles;
        for (const Question& question : questionsAbout(table, columns))
            titles.push_back(question.title);
        return titles;
    }

private slots:
    void pointsAtTheFaultInAKey() {
        for (const auto& [key, fault] : std::map<std::string, std::string>{{"lyer", "<lyer>"},
                                                                           {"z", "bin(z, COUNT, LOW, HIGH)"},
                                                                           {"start", "write it as (start)"},
                                                                           {"layer", "already has a column"},
                                                                           {"bin(z, 4, 0)", "4 arguments"},
                                                                           {"bin()", "Write bin(EXPR)"},
                                                                           {"bin(z, 1)", "from 2 to"},
                                                                           {"bin(z, [1])", "two edges"},
                                                                           {"bin(z, [1, 3, 2])", "<2>"},
                                                                           {"log_bin(z, 4, 0, 1)", "start above 0"},
                                                                           {"bin(kind, 4, 0, 1)", "<kind>"},
                                                                           {"bin(z, 0, -1, 1)", "<0>"},
                                                                           {"bin(z, 2.5, 0, 1)", "<2.5>"},
                                                                           {"bin(z, 1e12, 0, 1)", "<1e12>"},
                                                                           {"bin(z, 4, x, 1)", "<x>"},
                                                                           {"bin(z, 4, 0, 1 / 0)", "<1 / 0>"},
                                                                           {"bin(z, 4, 3, -3)", "<-3>"},
                                                                           {"bin(z, 99, 1e8, 1e8 + 9)", "narrower"}}) {
            VERIFY_CONTAINS(problemIn(foldStudy({"layer", key})), "fold.by[1]");
            VERIFY_CONTAINS(problemIn(foldStudy({"layer", key})), fault);
        }
        VERIFY_CONTAINS(problemIn(foldStudy({"layer", "kind", "z > 0", "x > 0"})), "fold.by[3] <x > 0>");
        QCOMPARE(problemIn(foldStudy({"(start)", "bin(phi, 8, -pi, pi)"})), "0 problems");
    }

    void pointsAtTheFaultInAValue() {
        for (const auto& [value, fault] : std::map<std::string, std::string>{{"z", "<z>"},
                                                                             {"sum(z) / x", "such as mean(x)"},
                                                                             {"1 + 2", "one statistic"},
                                                                             {"maen(z)", "Did you mean mean?"},
                                                                             {"mode(z)", "quantile(EXPR, Q)"},
                                                                             {"sum(z", "<(>"},
                                                                             {"sum(zz)", "<zz>"},
                                                                             {"max(x, y)", "max(EXPR)"},
                                                                             {"count(z)", "sum(CONDITION)"},
                                                                             {"count()", "already has a column"},
                                                                             {"mean(kind)", "<kind>"},
                                                                             {"quantile(z, x)", "<x>"},
                                                                             {"quantile(layer, 99)", "<99>"}}) {
            VERIFY_CONTAINS(problemIn(foldStudy({}, {"count()", value})), "fold.values[1]");
            VERIFY_CONTAINS(problemIn(foldStudy({}, {"count()", value})), fault);
        }
        QVERIFY(anyBlocking(findFoldProblems(foldStudy({}, {}), hitColumns(), {})));
    }

    void refusesWhatAWeightCannotDo() {
        VERIFY_CONTAINS(problemIn(foldStudy({}, {"median(z)"}).setText("fold.weight", "x")), "takes no weights");
        VERIFY_CONTAINS(problemIn(foldStudy({}, {"mean(phi)"}).setText("fold.weight", "x")), "sine and cosine");
    }

    void refusesJustPastEachLimit() {
        VERIFY_CONTAINS(problemIn(foldStudy({"bin(z, 1048577, 0, 1)"})), "Give a whole number from 1 to 1,048,576");
        VERIFY_CONTAINS(problemIn(foldStudy({"bin(z, 4, 3, 3)"})), "must end above where they start");
        VERIFY_CONTAINS(problemIn(foldStudy({}, {"quantile(layer, -0.1)"})), "lies between 0 and 1");
        VERIFY_CONTAINS(problemIn(foldStudy({}, {"quantile(layer, 0.5, 1)"})), "takes 2 arguments here, not 3");
        VERIFY_CONTAINS(problemIn(foldStudy({}, {"count"})), "one statistic");
    }

    void refusesTooManyBins() {
        QCOMPARE(problemIn(foldStudy({"bin(x, 4096, 0, 1)", "bin(y, 4096, 0, 1)"})), "0 problems");
        const Study tooMany = foldStudy({"bin(x, 4096, 0, 1)", "bin(y, 4097, 0, 1)"});
        VERIFY_CONTAINS(problemIn(tooMany), "fold.by[1] <4097>");
        VERIFY_CONTAINS(problemIn(tooMany), "too many groups");
    }

    void reportsEveryFaultyEntry() {
        const Study study = foldStudy({"a", "b"}, {"sum(c)"}, "z");
        QCOMPARE(findFoldProblems(study, hitColumns(), {}).size(), 4U);
        VERIFY_CONTAINS(test::errorOf([&] { planFold(study, hitColumns(), {}); }), "fold.where");
    }

    void measuresFromTheBeam() {
        const Table table{{"x", std::vector<float>{4}}, {"y", std::vector<float>{6}}, {"z", std::vector<float>{0}}};
        const FoldPlan plan = planFold(foldStudy({}, {"max(r)"}), table.schema(), {1, 2});
        Host host;
        QCOMPARE(finishFold(plan, foldBatch(host, plan, table)).table["max(r)"].number(0), 5.0);
    }

    void offersOnlyQuestionsThatTheColumnsAnswer() {
        using enum ColumnType;
        QCOMPARE(titlesAbout("hits", {{"layer"}}), test::Texts{"Hits per layer"});
        Schema hits = hitColumns();
        QCOMPARE(titlesAbout("hits", hits).size(), 4U);
        hits.push_back({"module_id"});
        QCOMPARE(titlesAbout("hits", hits).size(), 5U);
        QCOMPARE(titlesAbout("cells", {{"layer"}, {"count"}}).size(), 1U);
        QCOMPARE(titlesAbout("particles", {{"pt", Real}, {"eta", Real}, {"target", Flag}, {"found", Flag}}).size(), 2U);
        QCOMPARE(titlesAbout("seeds", {{"eta", Real}, {"is_true", Flag, true}}).size(), 1U);
        QCOMPARE(titlesAbout("middles", {{"bottom_pairs"}, {"top_pairs"}}).size(), 1U);
        QCOMPARE(titlesAbout("events", {{"seeds", UInt64, true}}).size(), 1U);
        QCOMPARE(titlesAbout("modules", {{"volume_id"}, {"layer_id"}, {"module_id"}, {"hits"}}).size(), 2U);
    }
};

SEEDBED_TEST(FoldPlanTest)
#include "plan_test.moc"
