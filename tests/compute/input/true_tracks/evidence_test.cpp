#include "compute/base/core/text.h"
#include "compute/base/settings/study_file.h"
#include "tests/compute/stages/truth/toy_event.h"
#include "tests/support/csv_text.h"

using namespace seedbed;
using namespace seedbed::test;

class EvidenceTest : public QObject {
    Q_OBJECT
private slots:
    void takesTheFieldFromTheTruth_data() {
        QTest::addColumn<double>("field");
        for (const double field : {2.0, 3.0, 3.8, 0.5, -2.0, -1.7, 0.0})
            QTest::addRow("%g T", field) << field;
    }

    void takesTheFieldFromTheTruth() {
        QFETCH(double, field);
        const Result result = bookletOf({ToyEvent{.field = field, .smear = 0.01}.files()});
        QCOMPARE(result.summary.origin.field, field);
        QCOMPARE(truthOf(result)["efficiency"].counts, (Rate{20, 20}));
        QCOMPARE(joined(result.summary.warnings), "");
    }

    void usesAFieldThatWasSet() {
        const Result wrong = bookletOf({ToyEvent{.field = 3}.files()}, {{"booklet.field", "2"}});
        QCOMPARE(wrong.summary.origin.field, 2.0);
        VERIFY_CONTAINS(joined(wrong.summary.warnings), "bend as in 3.00 T, not 2 T, so the seeds' pT");
        const Result flipped = bookletOf({ToyEvent{.field = -2}.files()}, {{"booklet.field", "2"}});
        VERIFY_CONTAINS(joined(flipped.summary.warnings), "the seeds' charge");
        QVERIFY(bookletOf({ToyEvent{.field = 20}.files()}, {{"booklet.field", "20"}}).summary.warnings.empty());
    }

    void takesTheFieldsSizeWhereChargesLackTheirSign() {
        ToyEvent::Files files = ToyEvent{.field = 3}.files();
        while (files.particles.find(",-1\n") != std::string::npos)
            files.particles = replaced(files.particles, ",-1\n", ",1\n");
        const Result result = bookletOf({files});
        QCOMPARE(result.summary.origin.field, 3.0);
        VERIFY_CONTAINS(result.summary.origin.fieldNote, "sign");
    }

    void usesNoRoughField() {
        const Result vague = bookletOf({ToyEvent{.smear = 0.05, .ptScale = 1000}.files()});
        QCOMPARE(vague.summary.origin.field, 2.0);
        VERIFY_CONTAINS(vague.summary.origin.fieldNote, "assumed");
        VERIFY_CONTAINS(refusalOf({ToyEvent{.field = 0.5, .smear = 0.03, .ptScale = 15}.files()}), "too rough to use");
    }

    void savesNoFieldThatWrongUnitsGave() {
        const Folder folder;
        writeEvent(folder, ToyEvent{.momentumUnit = 0.001}.files());
        const Study suited = suitedTo({}, traitsOf(loadPath(folder.path())));
        Study saved;
        applyStudyFile(saved, folder.write("saved.toml", studyFileText(suited, folder.path())));
        VERIFY_CONTAINS(errorOf([&] { bookletOf(folder.path(), saved); }), "input.momentum_unit=MeV");
    }

    void findsABeamOffTheAxis() {
        const ToyEvent::Files files = ToyEvent{.beamX = 3}.files();
        VERIFY_CONTAINS(refusalOf({files}), "Set input.beam=3.00,");
        const Result mended = bookletOf({files}, {{"input.beam", "3,0"}});
        QCOMPARE(truthOf(mended)["efficiency"].counts, (Rate{20, 20}));
        QVERIFY(mended.summary.warnings.empty());
        QCOMPARE(refusalOf({files}, {{"input.beam", "0,0"}}), "");
    }

    void acceptsOddDetectors() {
        QCOMPARE(refusalOf({ToyEvent{.firstRadius = 4}.files()}), "");
        ToyEvent::Files straws = ToyEvent().files();
        for (int particle = 1; particle <= 40; ++particle) {
            for (const int layer : {4, 5, 6}) {
                const int hit = 1000 * layer + particle;
                straws.hits += fmt::format("{},{},{},0,{}\n", hit, 150 * layer, particle, layer);
                straws.truth += fmt::format("{},{}\n", hit, particle);
            }
        }
        QCOMPARE(truthOf(bookletOf({straws}))["efficiency"].counts, (Rate{20, 20}));
    }

    void namesTheUnitsThatFit_data() {
        QTest::addColumn<double>("length");
        QTest::addColumn<double>("momentum");
        QTest::addColumn<double>("field");
        QTest::addColumn<QString>("unit");
        QTest::addColumn<QString>("momentumUnit");
        QTest::newRow("MeV") << 1.0 << 0.001 << 2.0 << "mm" << "MeV";
        QTest::newRow("cm") << 10.0 << 1.0 << 2.0 << "cm" << "GeV";
        QTest::newRow("cm in a weak field") << 10.0 << 1.0 << 0.5 << "cm" << "GeV";
        QTest::newRow("m, which bends as MeV does") << 1000.0 << 1.0 << 2.0 << "m" << "GeV";
        QTest::newRow("um") << 0.001 << 1.0 << 2.0 << "um" << "GeV";
        QTest::newRow("um and MeV, which cancel") << 0.001 << 0.001 << 2.0 << "um" << "MeV";
        QTest::newRow("cm and MeV") << 10.0 << 0.001 << 2.0 << "cm" << "MeV";
    }

    void namesTheUnitsThatFit() {
        QFETCH(double, length);
        QFETCH(double, momentum);
        QFETCH(double, field);
        QFETCH(QString, unit);
        QFETCH(QString, momentumUnit);
        const ToyEvent::Files files = ToyEvent{.field = field, .lengthUnit = length, .momentumUnit = momentum}.files();
        const QString refusal = QString::fromStdString(refusalOf({files}));
        QCOMPARE(refusal.contains("input.unit=" + unit), unit != "mm");
        QCOMPARE(refusal.contains("input.momentum_unit=" + momentumUnit), momentumUnit != "GeV");
        const Result mended = bookletOf(
            {files}, {{"input.unit", unit.toStdString()}, {"input.momentum_unit", momentumUnit.toStdString()}});
        QCOMPARE(truthOf(mended)["efficiency"].counts, (Rate{20, 20}));
    }

    void judgesTheUnitBySizeWithoutMomenta() {
        for (const auto& [length, unit] : {std::pair{10.0, "cm"}, {1000.0, "m"}, {0.001, "um"}}) {
            ToyEvent::Files files = ToyEvent{.lengthUnit = length}.files();
            files.particles.clear();
            VERIFY_CONTAINS(refusalOf({files}), fmt::format("Set input.unit={},", unit));
            QCOMPARE(truthOf(bookletOf({files}, {{"input.unit", unit}}))["efficiency"].counts, (Rate{20, 20}));
            QCOMPARE(refusalOf({files}, {{"input.unit", "mm"}}), "");
        }
    }

    void noticesAUnitThatWasSetInVain() {
        VERIFY_CONTAINS(refusalOf({ToyEvent().files()}, {{"input.momentum_unit", "MeV"}}), "input.momentum_unit=GeV");
    }

    void refusesTruthThatIsNotOfTheseHits() {
        ToyEvent::Files shuffled = ToyEvent().files();
        shuffled.truth = "hit_id,particle_id\n";
        for (int hit = 0; hit < 160; ++hit)
            shuffled.truth += fmt::format("{},{}\n", hit + 1, (hit / 4 + 7 * (hit % 4)) % 40 + 1);
        VERIFY_CONTAINS(refusalOf({ToyEvent().files(), shuffled}), "The truth does not fit the hits in event 1");
        VERIFY_CONTAINS(joined(bookletOf({shuffled}, {{"truth.check", "false"}}).summary.warnings), "does not fit");
    }

    void refusesParticlesOfAnotherEvent() {
        ToyEvent::Files files = ToyEvent().files();
        files.particles = ToyEvent{.seed = 2}.files().particles;
        VERIFY_CONTAINS(refusalOf({files}), "The particles file does not fit the hits in event 0");
        files.particles = ToyEvent{.particles = 100, .firstId = 500}.files().particles;
        VERIFY_CONTAINS(refusalOf({files}), "lists none of the particles");
    }

    void addsUpSmallEvents() {
        std::vector<ToyEvent::Files> events(20);
        for (std::uint32_t seed = 0; seed < events.size(); ++seed)
            events[seed] = ToyEvent{.particles = 1, .field = 3, .seed = seed}.files();
        QCOMPARE(bookletOf(events).summary.origin.field, 3.0);
        for (std::size_t i = 1; i < events.size(); ++i)
            std::swap(events[i - 1].particles, events[i].particles);
        VERIFY_CONTAINS(refusalOf(events), "The particles file does not fit the hits: of 20 particles");
    }

    void acceptsACoarseDetector() { QCOMPARE(refusalOf({ToyEvent{.smear = 3}.files()}), ""); }

    void holdsEventsAgainstEachOther() {
        const ToyEvent::Files usual = ToyEvent().files();
        ToyEvent::Files bare = usual;
        bare.particles.clear();
        VERIFY_CONTAINS(refusalOf({usual, bare}), "particles of event 1 are missing");
        VERIFY_CONTAINS(refusalOf({usual, usual, ToyEvent{.momentumUnit = 0.001}.files()}), "event 2 as in 2e+03 T");
        ToyEvent::Files small = ToyEvent{.lengthUnit = 10}.files();
        small.particles.clear();
        VERIFY_CONTAINS(refusalOf({bare, bare, small}), "event 2 start at r = 3.2 mm");
        const std::vector fields{usual, ToyEvent{.field = 3}.files()};
        VERIFY_CONTAINS(refusalOf(fields), "those of event 1 as in 3 T");
        QCOMPARE(refusalOf(fields, {{"booklet.field", "2"}}), "");
    }

    /// The hard case: most hits then go to a neighbour in the same module.
    void refusesRealTruthThatIsOffByOne() {
        SKIP_WITHOUT_DATA("trackml-barrel");
        const Dataset data = loadPath(publicData("trackml-barrel"));
        QVERIFY(data.evidence.contradictions.empty());
        const Event& event = *data.fullest;
        std::vector<std::uint32_t> owners(event.hits.rowCount());
        for (std::size_t row = 1; row < owners.size(); ++row)
            if (const std::uint32_t link = event.truth->ownerStarts[row]; link < event.truth->ownerStarts[row + 1])
                owners[row - 1] = event.truth->owners[link] + 1;
        Table hits = event.hits;
        hits.set("particle_id", owners);
        VERIFY_CONTAINS(joined(loadText(toCsv(hits)).evidence.contradictions), "The truth does not fit the hits");
    }
};

SEEDBED_TEST(EvidenceTest)
#include "evidence_test.moc"
