#include "compute/base/core/files.h"
#include "compute/base/settings/input_settings.h"
#include "compute/stages/grid/settings.h"
#include "tests/ui/window_driver.h"
#include "ui/kit/views/export_dialog.h"
#include "ui/kit/views/table_actions.h"
#include "ui/kit/views/table_view.h"

#include <QApplication>

namespace seedbed::test {

class NothingLostTest : public QObject {
    Q_OBJECT

    static constexpr const char* twoEvents = "event,x,y,z\n1,30,0,1\n2,60,0,2\n2,90,0,3\n";
    static constexpr const char* damaged = "x,y,z\n1,2,oops\n";

    std::optional<Folder> m_folder;
    std::optional<Driver> m_window;
    std::filesystem::path m_hits;

    void drop(const std::filesystem::path& path) {
        m_window->drop(path);
        m_window->settle();
    }

private slots:
    void init() {
        m_hits = m_folder.emplace().write("data/hits.csv", twoEvents);
        m_window.emplace(ui::WindowOptions{.study = Study().set(settings::inputPaths, {m_hits.parent_path()}),
                                           .device = "reference"});
    }
    void cleanup() { m_window.reset(); }

    void aBadFileLeavesTheDataAndItsSettings() {
        ui::DataSource& source = m_window->bench().source();
        m_window->bench().document().setText("input.unit", "cm");
        m_window->bench().document().setText("grid.bins", "9");
        m_window->settle();
        source.showEvent(1);
        const ui::PreviewInput before = m_window->bench().input();
        const QString lastStep = m_window->bench().document().undoText();
        for (const auto& bad : {m_folder->write("bad.csv", damaged), m_folder->write("bad.zip", "PK"),
                                m_folder->write("none/readme.md", "").parent_path(), m_folder->path() / "absent"}) {
            drop(bad);
            VERIFY_CONTAINS(m_window->textOf("readFailure"), "The earlier data stays open");
            QVERIFY(m_window->bench().input().agreesWith(before));
            QCOMPARE(m_window->bench().document().undoText(), lastStep);
            QCOMPARE(m_window->enabledButtons(), 2);
        }
    }

    void aBadFileCanBeOpenedToMendItsSettings() {
        const std::string bad = m_folder->write("bad.csv", "x,y,z,height\n1,2,oops,3\n");
        drop(bad);
        m_window->click("insist");
        m_window->settle();
        QCOMPARE(m_window->bench().study()[settings::inputPaths], std::vector{bad});
        QVERIFY(!m_window->bench().source().data());
        m_window->bench().document().setText("input.columns.z", "height");
        m_window->settle();
        QCOMPARE(m_window->textOf("readFailure"), "");
    }

    void aStudyOfBadDataLeavesTheOpenOne() {
        const auto good = m_folder->write("good.toml", "input.paths = ['data']\ngrid.bins = 7\n");
        drop(good);
        m_folder->write("bad.csv", damaged);
        drop(m_folder->write("bad.toml", "input.paths = ['bad.csv']\ngrid.bins = 5\n"));
        QCOMPARE(m_window->keeper().file(), good.c_str());
        QCOMPARE(m_window->bench().study()[settings::gridBins], 7);
        QVERIFY(m_window->bench().source().data() && !m_window->isWindowModified());
        m_window->click("insist");
        m_window->settle();
        QCOMPARE(m_window->keeper().name(), "bad.toml");
        VERIFY_CONTAINS(m_window->textOf("readFailure"), "bad.csv:2");
    }

    void dataThatHasGoneBadIsNotKept() {
        m_folder->write("data/hits.csv", damaged);
        drop(m_hits.parent_path());
        QVERIFY(!m_window->bench().source().data());
    }

    void aSavedStudyKeepsItsComments() {
        const auto file = m_folder->write("s.toml", "# For the paper\n\n[grid]\nbins = 7 # coarse\n");
        drop(file);
        m_window->type("grid.bins", "9");
        m_window->keeper().save();
        m_window->keeper().saveAs();
        m_window->choosePath(m_folder->path() / "copy.toml");
        for (const auto& saved : {file, m_folder->path() / "copy.toml"}) {
            QVERIFY(readFile(saved).starts_with("# For the paper\n"));
            VERIFY_CONTAINS(readFile(saved), "bins = 9  # coarse\n");
        }
        m_folder->write("copy.toml", "[project]\nname = 'mine'\n");
        m_window->keeper().save();
        VERIFY_CONTAINS(m_window->textOf("studyFailure"), "it is no study");
    }

    void anExportDoesNotTouchTheInput() {
        QTimer::singleShot(0, this, [this] { m_window->choosePath(m_hits.parent_path() / "more.csv"); });
        ui::exportTable(m_window->find<ui::TableView>());
        VERIFY_CONTAINS(m_window->question(), "counts as part of the input");
        m_window->answer("OK");
        (new ui::ExportDialog(m_window->bench().study(), m_window->currentPage()))->saveAs(m_hits.c_str());
        QCOMPARE(readFile(m_hits), twoEvents);
        const WriteGuard guard = ui::writeGuardOf(m_window->find<ui::TableView>());
        VERIFY_CONTAINS(errorOf([&] { Destination(m_hits, OutputKind::Table, guard); }), "would replace this input");
    }
};

SEEDBED_TEST_IN(NothingLostTest, QApplication)

} // namespace seedbed::test

#include "nothing_lost_test.moc"
