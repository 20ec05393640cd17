#include "compute/base/settings/study_file.h"
#include "compute/input/archives/extras.h"
#include "tests/compute/stages/seeding/booklet_fixtures.h"

using namespace seedbed;

namespace {

/// How a preset does on the data that it was made for.
Metrics metricsWith(const std::string& name, Study study, std::optional<Method> method = std::nullopt) {
    applyPreset(study, name);
    if (method)
        study.set(settings::bookletMethod, *method);
    const auto data = loadDataset(study.set(settings::exampleEvents, 1));
    [&] {
        QCOMPARE(std::ranges::count(std::ranges::find(builtInPresets(), name, &Preset::name)->fits, data->format), 1);
        QVERIFY(findBookletProblems(study, data.get(), std::nullopt).empty());
    }();
    if (!test::device())
        return test::referenceBooklet(*data, study).metrics;
    Stream stream(*test::device());
    return test::bookletOn(stream, *data, study).metrics;
}

} // namespace

class PresetsTest : public QObject {
    Q_OBJECT
private slots:
    void trackml() {
        SKIP_WITHOUT_DATA("trackml-truth");
        const Metrics metrics = metricsWith("trackml", test::studyOf(test::publicData("trackml-truth")));
        QCOMPARE(metrics["targets"].count(), 879U);
        QVERIFY(std::abs(*metrics["efficiency"].counts.value() - 0.966) <= 0.003);
        QVERIFY(std::abs(*metrics["fake_rate"].counts.value() - 0.660) <= 0.003);
        QVERIFY(std::abs(*metrics["duplicate_rate"].counts.value() - 0.273) <= 0.003);
    }

    void odd() {
        SKIP_WITHOUT_DATA("colliderml");
        if (findExtraProgram("seedbed-read-parquet").empty())
            QSKIP("the readers are not installed; run ./dev extras");
        const Metrics metrics = metricsWith("odd", test::studyOf(test::publicData("colliderml")));
        QCOMPARE(metrics["targets"].count(), 337U);
        QVERIFY(metrics["efficiency"].counts.value() > 0.99);
        QVERIFY(metrics["fake_rate"].counts.value().value() < 0.08);
    }

    void velo() {
        SKIP_WITHOUT_DATA("velo");
        const Metrics metrics = metricsWith("velo", test::studyOf(test::publicData("velo")));
        QVERIFY(metrics["efficiency"].counts.value() > 0.6);
        QVERIFY(metrics["fake_rate"].counts.value().value() < 0.03);
    }

    void veloWithTriplets() {
        SKIP_WITHOUT_DATA("velo-100");
        const Metrics metrics = metricsWith("velo", test::studyOf(test::publicData("velo-100")), Method::Triplets);
        QVERIFY(metrics["efficiency"].counts.value() > 0.9);
        QVERIFY(metrics["fake_rate"].counts.value().value() < 0.05);
    }

    void silicon() {
        QVERIFY(metricsWith("silicon", test::studyOf("example:silicon"))["efficiency"].counts.value() > 0.95);
    }

    void tpc() {
        const Metrics metrics = metricsWith("tpc", test::studyOf("example:tpc"));
        QVERIFY(metrics["efficiency"].counts.value() > 0.98);
        QVERIFY(metrics["duplicate_rate"].counts.value().value() < 0.05);
    }
};

SEEDBED_TEST(PresetsTest)
#include "presets_test.moc"
