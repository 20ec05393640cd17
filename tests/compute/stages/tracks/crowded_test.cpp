// An event of ten times the usual density, under the passes that it gets by itself.
#include "compute/engine/run/suited_study.h"
#include "compute/stages/tracks/settings.h"
#include "tests/compute/stages/tracks/tracking.h"
#include "tests/support/events.h"

using namespace seedbed;
using namespace seedbed::test;

class CrowdedTest : public QObject {
    Q_OBJECT

private slots:
    void onlyPassesThatWereNotGivenAreAddedTo() {
        const auto passCount = [](const Study& study, std::uint64_t hits) {
            return suitedTo(study, {.format = "TrackML", .mostHits = hits})[settings::trackPasses].size();
        };
        Study named;
        applyPreset(named, "trackml");
        for (const Study& study : {Study(), named}) {
            QCOMPARE(passCount(study, 150'000), 4U);
            QCOMPARE(passCount(study, 150'001), 10U);
        }
        QCOMPARE(passCount(edited({}, {"tracks.passes=[{}]"}), 1'000'000), 1U);
        QCOMPARE(passCount(edited({}, {"booklet.method=links"}), 1'000'000), 4U);
    }

    /// A wedge has the event's density, at a small part of its cost.
    void thinningFindsWhatTheUsualPassesMiss() {
        TrackInput input = exampleInput("silicon", 90'000);
        const Study suited = suitedTo(input.study, traitsOf(*input.data));
        Dataset data = *input.data;
        editEvents(data, [](Event& event) {
            const auto x = event.hits["x"].values<float>(), y = event.hits["y"].values<float>();
            std::vector<std::uint32_t> rows;
            for (std::uint32_t row = 0; row < x.size(); ++row)
                if (std::abs(y[row]) < 0.1F * x[row])
                    rows.push_back(row);
            for (std::uint32_t& start : event.layerStarts)
                start = std::ranges::lower_bound(rows, start) - rows.begin();
            event = {.hits = event.hits.gather(rows), .layerStarts = event.layerStarts};
        });
        input.data = std::make_shared<const Dataset>(std::move(data));
        const auto tracksOfFirstPasses = [&](Study study, std::size_t count) {
            SettingRows rows = study[settings::trackPasses];
            rows.edit().resize(count);
            return tracksOf(device(), {study.set(settings::trackPasses, rows), input.data}).hitIds.size();
        };
        const std::size_t usual = tracksOfFirstPasses(input.study, 1);
        QVERIFY(usual > 100);
        QVERIFY(tracksOfFirstPasses(suited, 3) > 2 * usual);
    }
};

SEEDBED_TEST(CrowdedTest)
#include "crowded_test.moc"
