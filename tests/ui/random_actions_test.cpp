// SEEDBED_ACTIONS sets how many actions there are, and SEEDBED_SEED which.
#include "compute/base/settings/study_file.h"
#include "compute/input/simulate/example.h"
#include "compute/stages/fold/fold_stage.h"
#include "compute/stages/grid/grid_stage.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/tracks/following_stage.h"
#include "tests/ui/monkey.h"
#include "tests/ui/page_twin.h"
#include "tests/ui/watchdog.h"
#include "ui/pages/tracks/event_tab.h"
#include "ui/shell/panel.h"
#include "ui/tools/results/stored_result_view.h"
#include "ui/tools/sweep/sweep_window.h"

#include <QApplication>
#include <QCheckBox>
#include <QDir>
#include <QPixmapCache>
#include <QTabWidget>

#include <malloc.h>

// A sanitizer's allocator takes the place of the C library's, and keeps its own count.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes();

namespace seedbed {
namespace {

constexpr int actionsPerRound = 25;
constexpr int periodCount = 5;
/// Caches in Qt and the driver fill in some periods, whereas a leak grows in most. With PoCL, the median period of a
/// short run adds up to 500 KiB. Over 10,000 actions, this limit is 1 KiB an action.
constexpr std::int64_t usualGrowthKiB = 2048;

/// A CPU device's buffers are among them.
std::int64_t liveHeapKiB() {
    const struct mallinfo2 heap = mallinfo2();
    const std::size_t bytes = __sanitizer_get_current_allocated_bytes ? __sanitizer_get_current_allocated_bytes()
                                                                      : heap.uordblks + heap.hblkhd;
    return static_cast<std::int64_t>(bytes / 1024);
}

std::int64_t medianGrowth(const QList<std::int64_t>& readings) {
    std::vector<std::int64_t> steps;
    for (int i = 1; i < readings.size(); ++i)
        steps.push_back(readings[i] - readings[i - 1]);
    std::ranges::sort(steps);
    return steps.at(steps.size() / 2);
}

/// With only the modules that were hit, since drawing all the others would take most of the test's time.
std::filesystem::path writeTinyEvents(const std::filesystem::path& folder, const char* events, const char* particles) {
    writeExample(test::smallExample().setText("example.events", events).setText("example.particles", particles),
                 folder);
    const auto linesOf = [](const std::filesystem::path& file) {
        return QString::fromStdString(readFile(file)).split('\n', Qt::SkipEmptyParts);
    };
    QSet<QString> hitModules;
    for (const std::filesystem::directory_entry& file : std::filesystem::directory_iterator(folder))
        if (file.path().string().ends_with("-hits.csv"))
            for (const QString& line : linesOf(file.path()))
                hitModules.insert(line.section(',', -3));
    QStringList modules = linesOf(folder / "detectors.csv");
    modules.removeIf([&](const QString& line) { return !hitModules.contains(line.section(',', 0, 2)); });
    writeFile(folder / "detectors.csv", (modules.join('\n') + '\n').toStdString());
    return folder;
}

/// Previews and runs every page.
void tour(test::Driver& window) {
    for (const Job& job : {jobs::fold, jobs::tracks, jobs::booklet, jobs::grid}) {
        window.showPage(job);
        window.settle();
        window.goAndWait();
    }
    window.showPage(jobs::grid);
    window.settle();
}

/// Leads the window to one and the same state. Starting a study also ends the undo history, which may rightly grow.
void comeToRest(test::Driver& window, test::Monkey& monkey, const Study& study) {
    delete window.findChild<ui::SweepWindow*>();
    delete window.findChild<ui::StoredResultView*>();
    window.showPage(jobs::booklet);
    monkey.unpin();
    for (ui::Panel* panel : window.panels())
        panel->hide();
    window.resetLayout();
    window.resize(1100, 680);
    window.find<QCheckBox>("verify").setChecked(false);
    window.bench().setLive(true);
    window.bench().document().start(study);
    window.bench().source().restart();
    window.bench().devices().choose("auto");
    test::waitUntil([&] { return !window.bench().runner().isRunning(); });
    // Hidden views keep their pictures, at the size that they last had.
    for (const int tab : {4, 3, 2, 1, 0}) {
        window.find<QTabWidget>("bookletViews").setCurrentIndex(tab);
        window.settle();
    }
    window.showPage(jobs::tracks);
    window.find<ui::EventTab>().setPick({});
    for (const int tab : {4, 2, 1, 0}) {
        window.find<QTabWidget>("trackViews").setCurrentIndex(tab);
        window.settle();
    }
    tour(window);
    QPixmapCache::clear();
}

/// Lets the page catch up, with no more help than it is meant to need.
void catchUp(test::Driver& window, test::Monkey& monkey) {
    test::waitUntil([&] { return !window.bench().runner().isRunning(); });
    // The Result tab may come to the front at any turn.
    do {
        if (const auto& result = window.bench().runner().result(); !window.currentPage())
            window.showPage(result ? result->summary.job : jobs::grid);
        window.settle();
    } while (!monkey.mend().isEmpty() || !window.currentPage());
    if (!window.bench().isLive() && window.currentPage()->isStale())
        window.click("preview");
    window.settle();
    if (ui::Page* page = window.currentPage(); test::showsPartOfAGo(*page)) {
        window.goAndWait();
        window.tabs().setCurrentWidget(page);
        window.settle();
    }
}

/// Empty if nothing is. Pictures of a difference go to files whose names start with `stem`.
QString whatIsStale(test::Driver& window, const QString& stem) {
    const ui::Page& page = *window.currentPage();
    if (page.isStale())
        return "the whole page: " + window.find<QWidget>("preview").toolTip();
    test::PageTwin twin(page, window.bench().input(), window.bench().scenarios().pins());
    // Losses and comparisons come in later, from workers of their own.
    const QDeadlineTimer patience(std::chrono::seconds(30));
    QString difference;
    do {
        twin.imitate();
        difference = twin.difference();
        QTest::qWait(difference.isEmpty() ? 0 : 50);
    } while (!difference.isEmpty() && !patience.hasExpired());
    if (difference.isEmpty())
        return {};
    twin.savePictures(stem);
    return difference + "; see " + stem + "-*.png";
}

} // namespace

class RandomActionsTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;
    std::vector<std::filesystem::path> m_droppable;
    Study m_study;

private slots:
    void initTestCase() {
        const std::filesystem::path three = writeTinyEvents(m_folder.path() / "three", "3", "20");
        const std::filesystem::path twelve = writeTinyEvents(m_folder.path() / "twelve", "12", "5");
        m_study.setText("input.paths", three.string()).setText("grid.bins", "8").setText("grid.phi_bins", "16");
        m_droppable = {three,
                       twelve,
                       twelve,
                       m_folder.write("study.toml", studyFileText(m_study, m_folder.path())),
                       m_folder.write("bad.csv", "x,y,z\n1,2\n"),
                       test::sourcePath("tests/compute/engine/results/format-1/fold")};
    }

    void noPictureIsStaleAndMemoryStaysLevel() {
        test::wantDevice();
        const int wanted = qEnvironmentVariableIntValue("SEEDBED_ACTIONS");
        const int seed = qEnvironmentVariableIntValue("SEEDBED_SEED");
        const int roundsPerPeriod = std::max(wanted / actionsPerRound / periodCount, 1);
        test::Watchdog watchdog("SEEDBED_SEED=" + std::to_string(seed));
        test::Driver window({.study = m_study, .slowPreviewMs = 0}); // so that partial pictures come too
        test::Monkey monkey(window, m_droppable, seed);
        std::array<int, 2> pictures{}; // by the reference, and by a device
        for (const Job& job : {jobs::grid, jobs::booklet, jobs::tracks, jobs::fold})
            connect(&window.page(job), &ui::Page::presented, this,
                    [&] { ++pictures.at(window.bench().devices().choice() != "reference"); });
        comeToRest(window, monkey, m_study);
        QList<std::int64_t> heapKiB{liveHeapKiB()};
        for (int round = 1; round <= periodCount * roundsPerPeriod; ++round) {
            for (int i = 0; i < actionsPerRound; ++i) {
                watchdog.note(monkey.act().toStdString());
                monkey.dawdle();
            }
            catchUp(window, monkey);
            const QString stem =
                QDir::temp().filePath(QString("seedbed-%1-%2").arg(QCoreApplication::applicationPid()).arg(round));
            if (const QString stale = whatIsStale(window, stem); !stale.isEmpty()) {
                qInfo("%s", watchdog.story().c_str());
                QTest::qFail(qPrintable("Stale: " + stale), __FILE__, __LINE__); // a long run carries on
            }
            if (round % roundsPerPeriod == 0) {
                comeToRest(window, monkey, m_study);
                heapKiB.push_back(liveHeapKiB());
                qInfo() << round * actionsPerRound << "actions; heap in KiB:" << heapKiB;
            }
        }
        qInfo() << monkey.tally() << "pictures by the reference:" << pictures[0] << "by a device:" << pictures[1];
        // On a busy machine, a short run may leave the reference each time before it has drawn.
        QVERIFY(wanted == 0 || (pictures[0] > 0 && pictures[1] > 0));
        QCOMPARE_LE(medianGrowth(heapKiB), usualGrowthKiB);
    }

    /// Random actions reopen the device too often to show this.
    void aDeviceThatStaysOpenDoesNotFillUp() {
        SKIP_WITHOUT_DEVICE();
        // With one stream, the peak does not depend on how batches overlap.
        test::Driver window({.study = Study(m_study).setText("run.streams", "1")});
        QList<std::int64_t> peakBytes;
        for (int lap = 0; lap <= periodCount; ++lap) {
            for (const char* bins : {"4", "8"}) {
                window.bench().document().setText("grid.bins", bins);
                tour(window);
            }
            peakBytes.push_back(static_cast<std::int64_t>(window.bench().devices().state().device->peakBytes()));
        }
        qInfo() << "peak bytes on the device:" << peakBytes;
        QVERIFY(peakBytes.front() > 0);
        QCOMPARE(medianGrowth(peakBytes), 0);
    }
};

SEEDBED_TEST_IN(RandomActionsTest, QApplication)

} // namespace seedbed

#include "random_actions_test.moc"
