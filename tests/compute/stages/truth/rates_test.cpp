#include "tests/compute/stages/truth/toy_event.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace seedbed;
using namespace seedbed::test;

class RatesTest : public QObject {
    Q_OBJECT
private slots:
    /// Of four targets, one is whole. The outer cut leaves the others three hits, of which the truth omits the middle.
    void showsTheRangeThatUnknownSeedsLeave() {
        ToyEvent::Files files = ToyEvent{.particles = 8}.files();
        for (const char* row : {"\n10,3\n", "\n18,5\n", "\n26,7\n"})
            files.truth = replaced(files.truth, row, "\n");
        const Result result = bookletOf({files}, {{"booklet.r_max", "130"}, {"input.where", "hit_id != 25"}});
        const Metrics truth = truthOf(result);
        QCOMPARE(truth["efficiency"].counts, (Rate{1, 4}));
        QCOMPARE(truth["efficiency"].range, (Interval{0.25, 0.75}));
        QCOMPARE(truth["fake_rate"].range, (Interval{0, 2.0 / 7}));
        VERIFY_CONTAINS(toText(result.summary), "seed efficiency 25.0–75.0% with the unknown seeds");
        const QJsonObject json = QJsonDocument::fromJson(QByteArray::fromStdString(toJson(result.summary))).object();
        QCOMPARE(json["efficiency"].toDouble(), 0.25);
        QCOMPARE(json["efficiency_range"].toArray(), (QJsonArray{0.25, 0.75}));
    }

    void saysWhichHitsHaveTruth() {
        // Each layer is a volume, and truth is kept for the hits that pass.
        const auto textWith = [](const auto& isLabelled) {
            ToyEvent::Files files = ToyEvent{.particles = 10}.files();
            files.hits = replaced(files.hits, "layer", "volume_id");
            for (int hit = 0; hit < 40; ++hit)
                if (!isLabelled(hit))
                    files.truth = replaced(files.truth, fmt::format("\n{},{}\n", hit + 1, hit / 4 + 1), "\n");
            return toText(bookletOf({files}).summary);
        };
        VERIFY_CONTAINS(textWith([](int hit) { return hit % 4 != 2; }),
                        "\ntruth           for volumes 0–1, 3 only (75% of hits)\n");
        VERIFY_CONTAINS(textWith([](int hit) { return hit % 4 != 2 || hit > 16; }), "for about 90% of hits\n");
        QVERIFY(textWith([](int) { return true; }).find("\ntruth ") == std::string::npos);
    }

    void showsNoRangeWithWholeTruth() {
        const Result result = bookletOf({ToyEvent().files()});
        QCOMPARE(truthOf(result)["efficiency"].range, (Interval{1, 1}));
        QVERIFY(toText(result.summary).find("both ways") == std::string::npos);
    }

    void dropsTheTargetsOfEventsThatAreLeftOut() {
        ToyEvent::Files empty = ToyEvent{.particles = 2}.files();
        empty.hits = ToyEvent::Files().hits;
        empty.truth = ToyEvent::Files().truth;
        const std::vector events{ToyEvent().files(), ToyEvent{.seed = 2}.files(), empty};
        const Metrics first = truthOf(bookletOf(events, {{"input.where", "event == 0"}}));
        QCOMPARE(first["efficiency"].counts, (Rate{20, 20}));
        QCOMPARE(first["acceptance"].counts, (Rate{20, 20}));
        QCOMPARE(truthOf(bookletOf(events, {{"input.where", "event > 0"}}))["acceptance"].counts, (Rate{20, 21}));
        QCOMPARE(truthOf(bookletOf(events, {{"input.where", "event == 1 and r < 130"}}))["efficiency"].counts,
                 (Rate{20, 20}));
    }

    void countsHitsWhereThereAreNoLayers() {
        ToyEvent::Files files = ToyEvent().files();
        files.hits = replaced(files.hits, "layer", "note");
        files.particles.clear();
        QCOMPARE(truthOf(bookletOf({files}, {{"input.infer_layers", "false"}}))["efficiency"].counts, (Rate{20, 20}));
    }

    void keepsThoseOfAnEventWhoseHitsAreSwitchedOff() {
        QCOMPARE(truthOf(bookletOf({ToyEvent().files()}, {{"input.where", "r > 500"}}))["efficiency"].counts,
                 (Rate{0, 20}));
    }
};

SEEDBED_TEST(RatesTest)
#include "rates_test.moc"
