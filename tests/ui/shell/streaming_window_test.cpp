#include "compute/engine/run/stored_table.h"
#include "compute/stages/fold/fold_stage.h"
#include "compute/stages/grid/grid_stage.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "tests/support/csv_text.h"
#include "tests/ui/window_driver.h"
#include "ui/kit/views/headlines.h"
#include "ui/kit/views/plot.h"
#include "ui/kit/views/table_actions.h"
#include "ui/kit/views/table_model.h"
#include "ui/kit/views/table_view.h"
#include "ui/state/run_so_far.h"
#include "ui/tools/devices/devices_panel.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QTableView>

namespace seedbed::test {

class StreamingWindowTest : public QObject {
    Q_OBJECT

    /// Many events that go one at a time.
    static Study manyBatches(const char* events) {
        Study study = smallExample();
        study.setText("example.events", events).setText("example.particles", "20").setText("run.memory", "48 MiB");
        return study.setText("grid.bins", "128").setText("grid.phi_bins", "256");
    }

private slots:
    void initTestCase() { qputenv("POCL_DEVICES", "pthread pthread"); }

    void allDevicesShareAGo() {
        const std::vector<DeviceInfo> all = chooseDevices("all");
        if (all.size() != 2 || all[0].name != all[1].name)
            QSKIP("this needs PoCL alone, as two equal devices");
        Driver window({.study = manyBatches("12").setText("run.memory", "64 MiB")});
        window.choose("device", "All 2 devices");
        window.settle();
        QVERIFY(!window.devicesPanel().isVisible());
        window.goAndWait();
        const std::vector<DeviceWork>& works = window.bench().runner().result()->summary.devices;
        QCOMPARE(works.at(0).events + works.at(1).events, 12U);
        for (const int i : {0, 1}) {
            QCOMPARE(window.textOf(QString("deviceState:%1").arg(i)), "done");
            VERIFY_CONTAINS(window.textOf(QString("deviceShare:%1").arg(i)), "%, " + std::to_string(works[i].events));
        }
    }

    void plotsFillInDuringAGo() {
        Driver window({.study = manyBatches("1000")});
        window.showPage(jobs::booklet);
        window.settle();
        window.click("go");
        const ui::Plot& plot = window.find<ui::Plot>("efficiencyPt");
        waitUntil([&] { return plot.content().series.size() > 1; });
        VERIFY_CONTAINS(plot.content().series[1].name.toStdString(), " of 1,000 events");
        window.click("cancel");
        waitUntil([&] { return !window.bench().runner().isRunning(); });

        window.showPage(jobs::fold);
        window.settle();
        window.click("go");
        const ui::HeadlineRow& figures = window.find<ui::HeadlineRow>("figures");
        waitUntil([&] { return figures.headlines().at(0).detail.contains("1,000 events"); });
        VERIFY_CONTAINS(figures.headlines()[0].detail.toStdString(), " of 1,000 events");
    }

    void aLargeTableIsBrowsedOnDiskAndSaved() {
        Study study = smallExample().setText("example.events", "20").setText("example.particles", "40");
        Driver window({.study = study.setText("run.memory", "4 MiB"), .device = "reference"});
        window.goAndWait();
        const auto data = window.bench().source().data();
        const Table hits = run({jobs::grid, study, data, {0, 20}, jobs::grid.tablesNamed()}, nullptr).tables.at("hits");
        QVERIFY(window.bench().runner().result()->stored.contains("hits"));

        const ui::TableView& view = window.find<ui::TableView>("table:hits");
        QAbstractItemModel* model = view.view()->model();
        const QAbstractItemModelTester tester(model);
        const int last = static_cast<int>(hits.rowCount()) - 1;
        QCOMPARE(model->rowCount(), last + 1);
        for (const int row : {last, 0, 1023, 1024})
            QCOMPARE(model->index(row, 4).data(Qt::EditRole).toString().toStdString(), hits["x"].toText(row));
        view.view()->selectionModel()->select({model->index(1020, 0), model->index(1029, 0)},
                                              QItemSelectionModel::Select | QItemSelectionModel::Rows);
        QCOMPARE(toCsv(view.selectedRows().read(2, 8)), toCsv(hits.slice(1022, 8)));

        const Folder folder;
        window.bench().runner().save(folder.path());
        waitUntil([&] { return !window.bench().runner().isSaving(); });
        QVERIFY(readFile(folder.path() / "hits.csv") == toCsv(hits));

        const std::filesystem::path exported = folder.path() / "exported.csv";
        QTimer::singleShot(0, [&] { window.choosePath(exported); });
        ui::exportTable(window.find<ui::TableView>("table:hits"));
        waitUntil([&] { return exists(exported); });
        QVERIFY(readFile(exported) == toCsv(hits));
    }
};

SEEDBED_TEST_IN(StreamingWindowTest, QApplication)

} // namespace seedbed::test

#include "streaming_window_test.moc"
