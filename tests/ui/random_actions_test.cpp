// SEEDBED_ACTIONS sets how many actions there are, and SEEDBED_SEED which.
#include "compute/formats/example.h"
#include "tests/ui/window_driver.h"
#include "ui/views/figures.h"
#include "ui/views/plot.h"

#include <QApplication>

#include <random>

namespace seedbed {
namespace {

/// A user who never waits for the window.
class Monkey {
public:
    Monkey(test::Driver& window, std::vector<std::filesystem::path> droppable, unsigned seed)
        : m_window(window), m_bench(window.bench()), m_droppable(std::move(droppable)), m_random(seed) {}

    /// Returns what it did.
    QString act() {
        const int choice = below(100);
        if (!m_window.question().empty()) {
            m_window.answer("Cancel");
            return "dismiss a question";
        }
        if (choice < 40)
            return edit();
        if (choice < 55)
            return switchTab();
        if (choice < 62)
            return drop();
        if (choice < 67)
            return changeDevice();
        if (choice < 73)
            return clickPlot();
        if (choice < 78) {
            m_bench.source().showEvent(below(3));
            return "show another event";
        }
        if (choice < 90) {
            choice < 87 ? m_bench.document().undo() : m_bench.document().redo();
            return choice < 87 ? "undo" : "redo";
        }
        if (choice < 96 && m_window.currentPage()) {
            m_window.click("go");
            return "Go";
        }
        m_bench.runner().cancel();
        return "Cancel";
    }

    void dawdle() { QTest::qWait(below(4) == 0 ? below(40) : 0); }

private:
    int below(std::size_t count) { return static_cast<int>(m_random() % count); }

    QString edit() {
        // Each has good values, one that is out of range or unreadable, and a way back to its default.
        static const std::vector<std::pair<QString, QStringList>> edits{
            {"grid.bins", {"1", "7", "64", "0", "32"}},
            {"grid.phi_bins", {"3", "256", "x", "128"}},
            {"grid.z_min", {"-200", "0", "", ""}},
            {"booklet.min_pt", {"0.4", "2", "-1", "0.5"}},
            {"booklet.seeds_per_middle", {"1", "4", "2"}},
            {"booklet.blocks", {"2", "100", "30"}},
            {"truth.min_pt", {"0", "0.5", "1"}},
            {"fold.where", {"z > 0", "layer in (7, 8)", "z >", "", ""}},
            {"input.where", {"r < 300", "z > 1e9", "nothing", "", ""}},
            {"misalign.seed", {"1", "2", "3"}},
            {"run.memory", {"64 MiB", "1 GiB", "1 KiB", "", ""}}};
        const auto& [key, texts] = edits[below(edits.size())];
        const QString& text = texts[below(texts.size())];
        m_window.type(key, text);
        return "type " + key + " = " + text;
    }

    QString switchTab() {
        const Job job = std::array{Job::Grid, Job::Booklet, Job::Fold}.at(below(3));
        m_window.showPage(job);
        return "show " + QString::fromUtf8(nameOf(job));
    }

    QString drop() {
        const std::filesystem::path& path = m_droppable[below(m_droppable.size())];
        m_window.drop(path);
        return "drop " + QString(path.filename().c_str());
    }

    QString changeDevice() {
        const char* device = std::array{"auto", "reference", "all"}.at(below(3));
        m_bench.devices().choose(device);
        return QString("choose ") + device;
    }

    QString clickPlot() {
        const QList<ui::Plot*> plots = m_window.findChildren<ui::Plot*>();
        QWidget* canvas = plots[below(plots.size())]->canvas();
        if (canvas->isVisible())
            QTest::mouseClick(canvas, Qt::LeftButton, {}, {below(canvas->width() + 1), below(canvas->height() + 1)});
        return "click a plot";
    }

    test::Driver& m_window;
    ui::Workbench& m_bench;
    std::vector<std::filesystem::path> m_droppable;
    std::mt19937 m_random;
};

/// The page's headlines follow the study, the data and the event, and not what was picked.
QStringList headlinesOf(const test::Driver& window) {
    QStringList texts;
    for (const ui::Figure& figure : window.find<ui::Figures>().figures())
        texts.push_back(figure.label + " " + figure.value);
    return texts;
}

} // namespace

class RandomActionsTest : public QObject {
    Q_OBJECT

private slots:
    void theWindowEndsUpShowingWhatANewOneWould() {
        const int wanted = qEnvironmentVariableIntValue("SEEDBED_ACTIONS");
        const test::Folder folder;
        writeExample(test::smallExample(), folder.path() / "three");
        writeExample(test::smallExample().setText("example.events", "12").setText("example.particles", "20"),
                     folder.path() / "twelve");
        test::Driver window;
        Monkey monkey(window,
                      {folder.path() / "three", folder.path() / "twelve", folder.path() / "three",
                       folder.write("bad.csv", "x,y,z\n1,2\n"), test::sourcePath("tests/stored/format-1/fold")},
                      qEnvironmentVariableIntValue("SEEDBED_SEED"));
        int compared = 0;
        for (int done = 0; done < (wanted > 0 ? wanted : 100); done += 20) {
            QStringList actions;
            while (actions.size() < 20) {
                actions.push_back(monkey.act());
                monkey.dawdle();
            }
            const QByteArray story = ("after " + QString::number(done) + " actions: " + actions.join("; ")).toUtf8();
            if (!window.currentPage())
                window.showPage(Job::Grid);
            window.settle();
            if (!window.currentPage()->canRun()) {
                window.bench().document().replace(test::smallExample());
                window.settle();
            }
            QVERIFY2(!window.currentPage()->isStale(), story);
            if (window.currentPage()->job() == Job::Fold && window.bench().runner().result())
                continue; // it may rightly show all events
            test::Driver fresh({.study = window.bench().study(), .device = "reference"});
            fresh.bench().source().showEvent(window.bench().source().shownEvent());
            fresh.showPage(window.currentPage()->job());
            fresh.settle();
            QVERIFY2(headlinesOf(window) == headlinesOf(fresh), story);
            ++compared;
        }
        QVERIFY(compared > 0);
    }
};

SEEDBED_TEST_IN(RandomActionsTest, QApplication)

} // namespace seedbed

#include "random_actions_test.moc"
