// Times the real window from an edit to the repainted picture.
#include "compute/core/stopwatch.h"
#include "ui/main_window.h"
#include "ui/pages/page.h"

#include <QApplication>
#include <QCommandLineParser>

#include <fmt/core.h>

namespace seedbed {
namespace {

void waitForPictures(ui::Workbench& bench) {
    // A picture queues a replot, which queues a repaint, and either may ask for another picture.
    for (int quietTurns = 0; quietTurns < 4;) {
        const bool busy = bench.source().isReading() || bench.devices().isOpening() || bench.previewer().isBusy();
        quietTurns = busy ? 0 : quietTurns + 1;
        QCoreApplication::processEvents(busy ? QEventLoop::WaitForMoreEvents : QEventLoop::AllEvents);
    }
}

void requireFreshPicture(ui::MainWindow& window) {
    const auto& report = window.bench().previewer().report();
    if (window.currentPage()->isStale())
        throw InputError(report && !report->failure.isEmpty() ? report->failure.toStdString() : "No picture came",
                         "Try the same input and settings with `seedbed grid`");
}

/// Takes "KEY=A;B;C", and goes through the values in turn.
void timeEdits(ui::MainWindow& window, const QString& edit, int repeats) {
    const std::string key = edit.section('=', 0, 0).toStdString();
    const QStringList values = edit.section('=', 1).split(';');
    if (values.size() < 2)
        throw InputError("An edit needs two values or more", "Write --edit 'KEY=A;B'");
    window.showField(key);
    std::vector<double> times;
    // The first round may compile kernels, so it is not counted.
    for (int turn = -values.size(); turn < repeats; ++turn) {
        const Stopwatch stopwatch;
        window.bench().document().setText(key, values[(turn + values.size()) % values.size()].toStdString());
        waitForPictures(window.bench());
        if (turn >= 0)
            times.push_back(stopwatch.elapsedMs());
        requireFreshPicture(window);
    }
    std::ranges::sort(times);
    fmt::print("{:<44} median {:6.1f} ms   90% {:6.1f} ms   worst {:6.1f} ms\n", edit.toStdString(),
               times[times.size() / 2], times[times.size() * 9 / 10], times.back());
}

void measure(const QCommandLineParser& options) {
    Study study;
    study.setText("input.paths", options.positionalArguments().value(0, "example:silicon").toStdString());
    for (const QString& setting : options.values("set"))
        study.setText(setting.section('=', 0, 0).toStdString(), setting.section('=', 1).toStdString());
    ui::MainWindow window({.study = study, .device = options.value("device").toStdString()});
    window.resize(options.value("size").section('x', 0, 0).toInt(), options.value("size").section('x', 1).toInt());
    window.show();
    waitForPictures(window.bench());
    requireFreshPicture(window);
    const auto& device = window.bench().devices().state().info;
    fmt::print("{} hits on {}, in a window of {} x {}\n", window.bench().previewer().report()->hits,
               device ? device->name : "the reference", window.width(), window.height());
    const Study initial = window.bench().study();
    for (const QString& edit : options.values("edit")) {
        timeEdits(window, edit, std::max(1, options.value("repeats").toInt()));
        window.bench().document().replace(initial);
    }
}

} // namespace
} // namespace seedbed

int main(int argc, char** argv) {
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    QCommandLineOption edit("edit", "Edits a setting on its own page; repeatable.", "KEY=A;B");
    edit.setDefaultValues({"grid.bins=16;32;64", "grid.phi_bins=64;256;1024"});
    QCommandLineParser options;
    options.addHelpOption();
    options.addPositionalArgument("INPUT", "The default is example:silicon.");
    options.addOptions({edit,
                        {"set", "Holds a setting; repeatable.", "KEY=VALUE"},
                        {"device", "As for seedbed.", "D", "auto"},
                        {"size", "Of the window.", "WxH", "1366x768"},
                        {"repeats", "Timed edits for each setting.", "N", "60"}});
    options.process(application);
    try {
        seedbed::measure(options);
    } catch (const seedbed::Error& error) {
        fmt::print(stderr, "{}\n", error.what());
        return static_cast<int>(error.failure());
    }
    return 0;
}
