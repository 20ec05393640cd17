#include "tests/ui/window_driver.h"
#include "ui/kit/views/headlines.h"
#include "ui/kit/views/plot.h"
#include "ui/kit/views/table_view.h"
#include "ui/tools/results/stored_result_view.h"

#include <QApplication>
#include <QPushButton>
#include <QTabWidget>

namespace seedbed {

class StoredResultTest : public QObject {
    Q_OBJECT

    static std::filesystem::path fixture(const std::string& name) {
        return test::sourcePath("tests/compute/engine/results/format-1") / name;
    }

    static ui::StoredResultView& opened(test::Driver& window, const std::filesystem::path& folder) {
        window.drop(folder);
        auto& view = dynamic_cast<ui::StoredResultView&>(*window.tabs().currentWidget());
        test::waitUntil([&] { return !view.isBusy(); });
        return view;
    }

    static double sumOf(const ui::Plot& plot) {
        double sum = 0;
        for (const ui::Datum& datum : plot.content().series.at(0).data)
            sum += datum.y;
        return sum;
    }

private slots:
    void eachKindOfResultOpensWithItsPlots() {
        test::Driver window;
        for (const auto& [name, plots] :
             {std::pair{"grid", 2}, {"booklet", 3}, {"explain", 3}, {"fold", 2}, {"sweep", 1}, {"shard", 2}}) {
            const ui::StoredResultView& view = opened(window, fixture(name));
            QCOMPARE(view.findChildren<ui::Plot*>().size(), plots);
            for (const ui::Plot* plot : view.findChildren<ui::Plot*>())
                QVERIFY2(sumOf(*plot) > 0, name);
        }
        QCOMPARE(window.bench().study(), window.bench().document().suited(test::smallExample()));
    }

    void thePlotsAgreeWithTheTablesAndTheSummary() {
        test::Driver window;
        const ui::StoredResultView& view = opened(window, fixture("grid"));
        const std::size_t hits = view.findChild<ui::TableView*>("table:hits")->allRows().count;
        QCOMPARE(sumOf(*view.findChild<ui::Plot*>("plot:Hits by layer")), hits);
        QCOMPARE(view.findChild<ui::HeadlineRow*>()->headlines().at(1).value, QString::number(hits));
        QVERIFY(
            std::ranges::all_of(opened(window, fixture("fold")).findChildren<ui::Plot*>(), [](const ui::Plot* plot) {
                return plot->content().series.at(0).data.at(0).error.has_value();
            }));
    }

    void itsSettingsStartAnUntitledStudy() {
        test::Driver window;
        opened(window, fixture("grid")).findChild<QPushButton*>("useStudy")->click();
        window.settle();
        QCOMPARE(window.bench().study().value("grid.bins"), Value(std::int64_t{4}));
        QCOMPARE(window.bench().source().data()->events.size(), 2U);
        QVERIFY(window.keeper().file().isEmpty());
    }

    void aNewerFormatIsRefusedByName() {
        const test::Folder folder;
        folder.write("study.toml", "format = 1\n");
        folder.write("summary.json", R"({"format": 2})");
        test::Driver window;
        opened(window, folder.path());
        VERIFY_CONTAINS(window.textOf("notes"), "this result has format 2");
    }

    void aLargeInputIsShownBeforeItIsReadAndGoWaits() {
        test::Driver window;
        window.bench().document().replace(
            test::smallExample().setText("example.events", "1000000").setText("run.cache", "0 GiB"));
        test::waitUntil([&] { return window.bench().source().data() && !window.currentPage()->isStale(); });
        QVERIFY(window.bench().source().data()->firstLook);
        QVERIFY(window.find<QPushButton>("preview").isEnabled());
        QVERIFY(!window.find<QPushButton>("go").isEnabled());
    }
};

SEEDBED_TEST_IN(StoredResultTest, QApplication)

} // namespace seedbed

#include "stored_result_test.moc"
