// Times the real window: from the start of its process to the first picture, and from an edit to the next.
#include "compute/base/core/machine.h"
#include "compute/base/core/stopwatch.h"
#include "compute/stages/misalign/settings.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/pages/common/page.h"
#include "ui/pages/design/design_page.h"
#include "ui/pages/losses/loss_view.h"
#include "ui/shell/main_window.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QMouseEvent>
#include <QProcess>
#include <QTabWidget>
#include <QThread>

#include <fmt/core.h>

namespace seedbed {
namespace {

constexpr std::array usualEdits{"grid.bins=16;32;64",
                                "grid.phi_bins=64;256;1024",
                                "grid:misalign.shift=0.1,0.1,0;0.2,0.2,0",
                                "booklet.min_pt=0.5;0.51",
                                "booklet.impact_max=3;2.9",
                                "booklet.method=links;triplets",
                                "booklet.threads=128;256",
                                "truth.min_pt=1;1.1",
                                "booklet:misalign.shift=0.1,0.1,0;0.2,0.2,0",
                                "booklet:misalign.tilt=1e-3,1e-3,1e-3;2e-3,2e-3,2e-3",
                                "tracks:booklet.min_pt=0.5;0.51",
                                "tracks.max_chi2=30;29",
                                "tracks:misalign.shift=0.01,0.01,0;0.02,0.02,0",
                                "fold.where=r < 200;r < 300",
                                "fold.by=bin(eta, 80, -4, 4);bin(z, 200, -3000, 3000)",
                                "fold.by=layer, bin(phi, 64, -pi, pi);layer, bin(eta, 80, -4, 4)",
                                "fold.by=hit_id;hit_id + 1"};

/// "[PAGE:]KEY=A;B;C".
struct Edit {
    explicit Edit(const QString& written)
        : text(written),
          page(written.section('=', 0, 0).section(':', -2, -2)),
          key(written.section('=', 0, 0).section(':', -1).toStdString()),
          values(written.section('=', 1).split(';')) {
        if (values.size() < 2)
            throw InputError("An edit needs two values or more", "Write --edit 'KEY=A;B'");
    }

    QString text;
    QString page;
    std::string key;
    QStringList values;
};

void printTimes(const QString& job, std::vector<double> times) {
    std::ranges::sort(times);
    fmt::print("{:<44.44} median {:6.1f} ms   90% {:6.1f} ms   worst {:6.1f} ms\n", job.toStdString(),
               times[times.size() / 2], times[times.size() * 9 / 10], times.back());
}

void printPartTimes(const std::vector<double>& times, int repeats) {
    if (!times.empty())
        printTimes(QString("    to a first, partial picture (%1 of %2)").arg(times.size()).arg(repeats), times);
}

Study studyOf(const QCommandLineParser& options) {
    Study study;
    study.setText("input.paths", options.positionalArguments().value(0, "example:silicon").toStdString());
    for (const QString& setting : options.values("set"))
        study.setText(setting.section('=', 0, 0).toStdString(), setting.section('=', 1).toStdString());
    return study;
}

class PaintWatch : public QObject {
public:
    explicit PaintWatch(QWidget& widget) { widget.installEventFilter(this); }

    void waitForPaint() {
        for (m_painted = false; !m_painted;)
            QCoreApplication::processEvents();
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        m_painted |= event->type() == QEvent::Paint;
        return false;
    }

private:
    bool m_painted = false;
};

void sendMouse(QWidget& widget, QEvent::Type type, QPoint at) {
    QMouseEvent event(type, at, widget.mapToGlobal(at), type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                      type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton, {});
    QCoreApplication::sendEvent(&widget, &event);
}

class TimedWindow {
public:
    /// Returns once the first picture is painted.
    explicit TimedWindow(const QCommandLineParser& options)
        : m_window({.study = studyOf(options), .device = options.value("device").toStdString()}) {
        for (const QWidget* widget : m_window.findChildren<QWidget*>())
            if (const auto* losses = dynamic_cast<const ui::LossView*>(widget))
                m_losses = losses;
        const QString size = options.value("size");
        m_window.resize(size.section('x', 0, 0).toInt(), size.section('x', 1).toInt());
        for (QTabWidget* tabs : m_window.findChildren<QTabWidget*>("trackViews"))
            for (int tab = 0; tab < tabs->count(); ++tab)
                if (tabs->tabText(tab) == options.value("tab"))
                    tabs->setCurrentIndex(tab);
        m_window.show();
        waitForPictures();
    }

    void describe() {
        const auto& device = m_bench.devices().state().info;
        fmt::print("{} hits on {}, in a window of {} x {}\n", m_bench.previewer().report()->hits,
                   device ? device->name : "the reference", m_window.width(), m_window.height());
    }

    bool hasGeometry() const { return m_bench.source().data()->geometry != nullptr; }

    /// Goes through the edit's values in turn, and then undoes it.
    void time(const Edit& edit, int repeats, std::chrono::milliseconds pause) {
        const Study before = m_bench.study();
        m_window.showField(edit.key);
        if (auto* page = edit.page.isEmpty() ? nullptr : m_window.findChild<ui::Page*>(edit.page))
            m_window.showPage(page->job());
        std::vector<double> toPart, times;
        // The first round may compile kernels, so it is not counted.
        for (qsizetype turn = 0; std::ssize(times) < repeats; ++turn) {
            for (const QDeadlineTimer rest(pause); !rest.hasExpired(); QThread::msleep(1))
                QCoreApplication::processEvents();
            const Stopwatch stopwatch;
            m_bench.document().setText(edit.key, edit.values[turn % edit.values.size()].toStdString());
            const bool hadPart = waitForPart();
            const double partMs = stopwatch.elapsedMs();
            waitForPictures();
            if (turn < edit.values.size())
                continue;
            times.push_back(stopwatch.elapsedMs());
            if (hadPart)
                toPart.push_back(partMs);
        }
        printTimes(edit.text, times);
        printPartTimes(toPart, repeats);
        m_bench.document().replace(before);
    }

    bool isSimulated() const { return exampleOf(m_bench.study()).has_value(); }

    /// Moves the first layer to and fro with the mouse, on the Design page, and then undoes that.
    void timeDrag(int repeats) {
        const Study before = m_bench.study();
        m_window.showField(settings::exampleLayers.key);
        auto& drawing = *static_cast<ui::LayerDrawing*>(m_design->findChild<ui::Plot*>("layerDrawing"));
        drawing.zoomToLayer();
        waitForPictures();
        const ExampleLayer first = descriptionOf(before).layers.front();
        const QPoint grip = drawing.pixelOf(ui::segmentOf(first).center());
        const QPoint inwards = first.isDisc() ? QPoint(-1, 0) : QPoint(0, 1);
        PaintWatch watch(*drawing.canvas());
        std::vector<double> toDrawing, toPart, toTracks;
        sendMouse(*drawing.canvas(), QEvent::MouseButtonPress, grip);
        waitForPictures();
        for (int turn = 0; std::ssize(toTracks) < repeats; ++turn) {
            const Study last = m_bench.study();
            const Stopwatch stopwatch;
            sendMouse(*drawing.canvas(), QEvent::MouseMove, grip + (4 + 4 * (turn % 3)) * inwards);
            if (m_bench.study() == last)
                throw InputError("The drag moved no layer", "Use a window or a first layer that is larger");
            watch.waitForPaint();
            const double drawnMs = stopwatch.elapsedMs();
            const bool hadPart = waitForPart();
            const double partMs = stopwatch.elapsedMs();
            waitForPictures();
            if (turn < 2) // these may compile kernels
                continue;
            toDrawing.push_back(drawnMs);
            toTracks.push_back(stopwatch.elapsedMs());
            if (hadPart)
                toPart.push_back(partMs);
        }
        sendMouse(*drawing.canvas(), QEvent::MouseButtonRelease, grip);
        printTimes("a dragged layer, to the drawing", toDrawing);
        printTimes("a dragged layer, to the track plots", toTracks);
        printPartTimes(toPart, repeats);
        m_bench.document().replace(before);
    }

private:
    /// A picture queues a replot, which queues a repaint, and either may ask for another picture.
    static constexpr int turnsToRepaint = 4;

    /// Returns once a partial picture is painted, or false if the preview ends without one.
    bool waitForPart() {
        bool hasCome = false;
        const QObject listener;
        QObject::connect(m_window.currentPage(), &ui::Page::presentedPart, &listener, [&] { hasCome = true; });
        while (!hasCome && (m_bench.previewer().isBusy() || m_bench.source().isReading()))
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        for (int turn = 0; hasCome && turn < turnsToRepaint; ++turn)
            QCoreApplication::processEvents();
        return hasCome;
    }

    /// That includes the gauges of the cuts, which come after the preview.
    void waitForPictures() {
        for (int quietTurns = 0; quietTurns < turnsToRepaint;) {
            const bool busy = m_bench.source().isReading() || m_bench.devices().isOpening() ||
                              m_bench.previewer().isBusy() || m_losses->isBusy() || m_design->isBusy();
            quietTurns = busy ? 0 : quietTurns + 1;
            QCoreApplication::processEvents(busy ? QEventLoop::WaitForMoreEvents : QEventLoop::AllEvents);
        }
        const auto& report = m_bench.previewer().report();
        if (m_window.currentPage()->isStale())
            throw InputError(report && !report->failure.isEmpty() ? report->failure.toStdString() : "No picture came",
                             "Try the same input and settings with `seedbed grid`");
    }

    ui::MainWindow m_window;
    ui::Workbench& m_bench = m_window.bench();
    const ui::LossView* m_losses = nullptr;
    const ui::DesignPage* m_design = static_cast<ui::DesignPage*>(m_window.findChild<ui::Page*>("design"));
};

/// Starts this program again, with the same input, and waits for the line that follows its first picture.
double timeStart() {
    const Stopwatch stopwatch;
    QProcess child;
    child.start(QCoreApplication::applicationFilePath(), QCoreApplication::arguments().mid(1) << "--first-picture");
    const bool painted = child.waitForReadyRead(-1);
    const double ms = stopwatch.elapsedMs();
    child.waitForFinished(-1);
    if (!painted)
        throw Error(Failure::Run, "The window did not start. " + child.readAllStandardError().toStdString());
    return ms;
}

void measure(const QCommandLineParser& options) {
    TimedWindow window(options); // which also warms the caches for the timed starts
    window.describe();
    std::fflush(stdout);
    if (options.isSet("first-picture"))
        return;
    std::vector<double> starts(std::max(0, options.value("starts").toInt()));
    std::ranges::generate(starts, timeStart);
    if (!starts.empty())
        printTimes("from a warm start to the first picture", starts);
    const int repeats = options.value("repeats").toInt();
    if (options.isSet("drag") && !window.isSimulated())
        throw InputError("Only a simulated layer can be dragged", "Give an example as the input");
    const bool timesAll = !options.isSet("edit") && !options.isSet("drag");
    if (repeats > 0 && window.isSimulated() && (timesAll || options.isSet("drag")))
        window.timeDrag(repeats);
    for (const QString& text :
         repeats > 0 && (timesAll || options.isSet("edit")) ? options.values("edit") : QStringList()) {
        const Edit edit(text);
        if (options.isSet("edit") || window.hasGeometry() || findSetting(edit.key).stage != stages::misalign)
            window.time(edit, repeats, std::chrono::milliseconds(options.value("pause").toInt()));
    }
}

} // namespace
} // namespace seedbed

int main(int argc, char** argv) {
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    seedbed::prepareDrivers();
    const QApplication application(argc, argv);
    seedbed::keepFreedMemory();
    seedbed::ui::adoptStyle();
    QCommandLineOption edit("edit", "Edits a setting, on its own page or on PAGE; repeatable.", "[PAGE:]KEY=A;B");
    edit.setDefaultValues({seedbed::usualEdits.begin(), seedbed::usualEdits.end()});
    QCommandLineParser options;
    options.addHelpOption();
    options.addPositionalArgument("INPUT", "The default is example:silicon.");
    options.addOptions({edit,
                        {"drag", "Drags the first layer of an example, on the Design page."},
                        {"set", "Holds a setting; repeatable.", "KEY=VALUE"},
                        {"tab", "The Tracks page's tab to show.", "NAME", "Event"},
                        {"device", "As for seedbed.", "D", "auto"},
                        {"size", "Of the window.", "WxH", "1366x768"},
                        {"pause", "Before each edit, so that work in the background starts.", "MS", "0"},
                        {"repeats", "Timed edits for each setting.", "N", "40"},
                        {"starts", "Timed starts of the window.", "N", "5"},
                        {"first-picture", "Ends after the first picture, as each timed start does."}});
    options.process(application);
    try {
        seedbed::measure(options);
    } catch (const seedbed::Error& error) {
        fmt::print(stderr, "{}\n", error.what());
        return static_cast<int>(error.failure());
    }
    return 0;
}
