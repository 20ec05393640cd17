#include "compute/pipeline/stage.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/seeding/triplet_cost.h"
#include "tests/compute/stages/seeding/triplet_fixtures.h"

namespace seedbed::test::triplets {
namespace {

/// A line for each problem, such as "blocking booklet.field: …".
std::string problemsOf(const Study& study, const Dataset* data, const std::optional<DeviceInfo>& device = {}) {
    std::string text;
    for (const Problem& problem : findTripletProblems(study, data, device))
        text += (problem.severity == Severity::Blocking ? "blocking " : "caution ") + problem.key + ": " +
                problem.message + "\n";
    return text;
}

} // namespace

class TripletProblemsTest : public QObject {
    Q_OBJECT
private slots:
    void findsNoneInTheDefaults() {
        const Dataset data = eventsOf({trackHits(500, 3.2), {}});
        const Dataset empty = eventsOf({{}});
        for (const Dataset* given : {&data, &empty, static_cast<const Dataset*>(nullptr)})
            QCOMPARE(problemsOf({}, given), "");
        for (const char* setting : {"booklet.field=0", "booklet.min_pt=0.01"})
            QCOMPARE(problemsOf(studyWith({setting}), &data), "");
        QCOMPARE(problemsOf(studyWith({"booklet.impact_max=50", "booklet.r_max=inf"}), &data), "");
        QCOMPARE(problemsOf(studyWith({"booklet.sigma_scattering=0", "booklet.variance_z=0.1"}), &data), "");
    }

    void namesBothKeys_data() {
        QTest::addColumn<QByteArrayList>("assignments");
        QTest::addColumn<QByteArray>("start");
        QTest::addColumn<QByteArray>("otherKey");
        const auto add = [](const QByteArray& assignments, const QByteArray& start, const QByteArray& otherKey) {
            QTest::newRow(assignments) << assignments.split(' ') << start << otherKey;
        };
        add("vertex_z_min=251", "blocking booklet.vertex_z_min", "booklet.vertex_z_max");
        add("vertex_z_min=inf vertex_z_max=inf", "blocking booklet.vertex_z_min", "booklet.vertex_z_max");
        add("middle_r_min=90 middle_r_max=80", "blocking booklet.middle_r_min", "booklet.middle_r_max");
        add("delta_r_min=101", "blocking booklet.delta_r_min", "booklet.delta_r_max");
        add("top_delta_r_min=101", "blocking booklet.top_delta_r_min", "booklet.delta_r_max");
        add("bottom_delta_r_max=19", "blocking booklet.delta_r_min", "booklet.bottom_delta_r_max");
        add("r_max=40", "blocking booklet.r_max", "booklet.delta_r_min");
        add("middle_r_min=180", "blocking booklet.r_max", "booklet.middle_r_min");
        add("middle_r_max=19", "blocking booklet.middle_r_max", "booklet.delta_r_min");
        add("delta_r_min=40 top_delta_r_max=40", "caution booklet.delta_r_min", "booklet.top_delta_r_max");
        add("sigma_scattering=0 variance_r=0 variance_z=0", "caution booklet.sigma_scattering", "");
        add("impact_max=0", "caution booklet.impact_max: At 0", "");
        add("cot_theta_max=0", "caution booklet.cot_theta_max: At 0", "");
        add("delta_z_max=0", "caution booklet.delta_z_max: At 0", "");
        add("vertex_z_min=250", "caution booklet.vertex_z_min: This equals", "booklet.vertex_z_max");
        add("middle_r_min=80 middle_r_max=80", "caution booklet.middle_r_min: This equals", "booklet.middle_r_max");
        add("bottom_delta_r_max=20", "caution booklet.delta_r_min: This equals", "booklet.bottom_delta_r_max");
        add("r_max=60", "caution booklet.r_max", "booklet.delta_r_min");
        add("middle_r_max=45", "caution booklet.middle_r_max", "booklet.delta_r_min");
        add("r_max=900 middle_r_min=300", "caution booklet.middle_r_min", "booklet.delta_r_min");
    }
    void namesBothKeys() {
        QFETCH(QByteArrayList, assignments);
        QFETCH(QByteArray, start);
        QFETCH(QByteArray, otherKey);
        Study study;
        for (const QByteArray& assignment : assignments)
            study = studyWith({"booklet." + assignment.toStdString()}, study);
        const Dataset data = eventsOf({trackHits(100, 3.2)});
        const std::string problems = problemsOf(study, &data);
        QVERIFY2(problems.starts_with(start.toStdString()) && std::ranges::count(problems, '\n') == 1,
                 problems.c_str());
        VERIFY_CONTAINS(problems, otherKey.toStdString());
    }

    void leavesNaNToTheRanges() {
        for (const SettingInfo* info : allSettings()) {
            if (info->stage != stages::seeding || info->type != ValueType::Real)
                continue;
            const Study study = Study().setValue(info->key, std::nan(""));
            QVERIFY2(anyBlocking(findRangeProblems(study, upTo(stages::seeding))), info->key.data());
            QCOMPARE(problemsOf(study, nullptr), "");
        }
    }

    void checksTheVarianceColumns() {
        Dataset data = withColumn(eventsOf({trackHits(9, 3)}), "var_r", [](std::size_t row) { return row - 2.5f; });
        VERIFY_CONTAINS(problemsOf({}, &data), "caution booklet.variance_r: In event 0, var_r is negative for 3");
        data = withColumn(data, "var_r", [](std::size_t row) { return row < 2 ? NAN : 0.0f; });
        QCOMPARE(problemsOf({}, &data), ""); // as where only some of the detectors give one
        test::editEvents(data, [](Event& event) {
            event.hits.set("var_z", Column::text(std::vector<std::string>(event.hits.rowCount(), "wide")));
        });
        VERIFY_CONTAINS(problemsOf({}, &data), "blocking booklet.variance_z: The input's var_z column holds text");
    }

    void estimatesTheWork() {
        const Dataset data = eventsOf({trackHits(1500, 0.5)});
        for (const char* field : {"booklet.field=2", "booklet.field=0"}) {
            const Study study = studyWith({"booklet.variance_z=9", field});
            const Outcome found = reference(data, study);
            const TripletCost cost = estimateTripletCost(data.event(0)->hits, data.beam, deriveTripletCuts(study), 128);
            for (const double ratio : {cost.pairs / found.pairs(), cost.triplets / found.triplets()})
                QVERIFY2(ratio > 0.5 && ratio < 2, QByteArray::number(ratio));
        }
    }

    void warnsOfLongRuns() {
        const DeviceInfo laptop{.name = "a laptop", .computeUnits = 2};
        const Dataset data = eventsOf({trackHits(100000, 3.2)});
        const std::string loose = problemsOf(studyWith({"booklet.impact_max=30"}), &data, laptop);
        VERIFY_CONTAINS(loose, "caution booklet.min_pt: The search would try about");
        VERIFY_CONTAINS(loose, "for 1 event on a laptop");
        const Study tight = studyWith({"booklet.min_pt=5", "booklet.impact_max=0.1"});
        QCOMPARE(problemsOf(tight, &data, laptop), "");
        VERIFY_CONTAINS(problemsOf(studyWith({"grid.phi_bins=1"}, tight), &data, laptop), "caution grid.phi_bins");
    }
};

} // namespace seedbed::test::triplets

using seedbed::test::triplets::TripletProblemsTest;
SEEDBED_TEST(TripletProblemsTest)
#include "triplet_problems_test.moc"
