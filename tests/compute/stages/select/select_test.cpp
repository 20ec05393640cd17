#include "compute/stages/select/select.h"
#include "tests/compute/base/expression/fixtures.h"

using namespace seedbed;

class SelectTest : public QObject {
    Q_OBJECT

    static Table sixHits() {
        return {{"hit_id", std::vector<std::uint32_t>{0, 1, 2, 0, 1, 2}},
                {"x", std::vector<float>{10, 20, 30, 40, 50, 60}},
                {"y", std::vector<float>(6)},
                {"z", std::vector<float>(6)}};
    }

    /// Events 7 and 9, with two layers each.
    template <class Backend>
    static Hits<Backend> selectFromSix(Backend& backend, const Study& study) {
        return selectHits(backend, makeHits(backend, upload(backend, sixHits()), {{7, 9}, 2, {0, 1, 3, 5, 6}}), study,
                          {5, 0});
    }

    template <class Backend>
    static void checkSelection(Backend& backend) {
        Study study;
        COMPARE_TABLES(download(backend, selectFromSix(backend, study).table), sixHits());

        study.setText("define.twice", "2 * r").setText("define.hard", "pt > 1").setText("input.where", "twice >= 50");
        Hits<Backend> hits = selectFromSix(backend, study);
        Table expected = sixHits().slice(2, 4);
        expected.set("twice", std::vector<float>{50, 70, 90, 110});
        COMPARE_TABLES(download(backend, hits.table), expected);
        QCOMPARE(hits.segments.starts, (std::vector<std::uint32_t>{0, 0, 1, 3, 4}));

        hits = selectFromSix(backend, study.setText("input.where", "event == 9 and layer == 0"));
        QCOMPARE(test::spelled(download(backend, hits.table)["x"]), "40 50");

        study.setText("define.share", "6 // hit_id");
        VERIFY_CONTAINS(test::errorOf([&] { selectFromSix(backend, study); }), "where event = 9, hit_id = 0");
        hits = selectFromSix(backend, study.setText("input.where", "hit_id > 0"));
        QCOMPARE(test::spelled(download(backend, hits.table)["share"]), "6 3 6 3");
    }

private slots:
    void selectsOnTheReference() {
        Host host;
        checkSelection(host);
    }

    void selectsOnADevice() {
        SKIP_WITHOUT_DEVICE();
        Stream stream(*test::device());
        checkSelection(stream);
    }

    void listsTheDefinesThatBecomeColumns() {
        const Study study = Study().setText("define.far", "r > 30").setText("define.hard", "pt > 1");
        const Schema schema = selectedSchema(study, sixHits().schema());
        QCOMPARE(schema.size(), 5U);
        QCOMPARE(schema.back().name, "far");
        QCOMPARE(schema.back().type, ColumnType::Flag);
    }

    void findsProblemsByKey() {
        const auto faultyKeys = [](const Study& study, const std::vector<Schema>& others = {}) {
            QStringList keys;
            for (const Problem& problem : findSelectProblems(study, sixHits().schema(), others))
                keys << QString::fromStdString(problem.key);
            return keys.join(' ');
        };
        QCOMPARE(faultyKeys(Study().setText("input.where", "layer < 3 and r < 200")), "");
        QCOMPARE(faultyKeys(Study().setText("input.where", "r")), "input.where");
        QCOMPARE(faultyKeys(Study().setText("define.x", "1").setText("define.cell", "2")), "define.cell define.x");
        QCOMPARE(faultyKeys(Study().setText("define.a", "b").setText("define.b", "a")), "define.a define.b");

        Study study = Study().setText("define.hard", "pt > 1");
        const std::vector<Schema> seeds{{{"pt", ColumnType::Real}}};
        QCOMPARE(faultyKeys(study), "define.hard");
        QCOMPARE(faultyKeys(study, seeds), "");
        QCOMPARE(faultyKeys(study.setText("input.where", "hard"), seeds), "input.where");
    }
};

SEEDBED_TEST(SelectTest)
#include "select_test.moc"
