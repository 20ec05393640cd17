#include "app/commands.h"
#include "app/console.h"
#include "app/options.h"
#include "app/outputs.h"
#include "app/with_devices.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/paths.h"
#include "compute/pipeline/validate.h"
#include "compute/stages/track_picture/drawing_stage.h"
#include "ui/tools/report/gather.h"
#include "ui/tools/report/sheets.h"

#include <QGuiApplication>

#include <fmt/core.h>

#include <clocale>
#include <utility>

namespace seedbed::app {
namespace {

/// Qt's fonts and painters, without a display. It must outlive all that is painted.
class Headless {
public:
    Headless() {
        // A desktop's theme would look for the display by itself.
        qunsetenv("QT_QPA_PLATFORMTHEME");
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qInstallMessageHandler([](QtMsgType /*type*/, const QMessageLogContext& /*context*/, const QString& text) {
            // A batch job has no runtime folder, and needs none.
            if (!text.contains("XDG_RUNTIME_DIR"))
                printNotice("Qt", text.toStdString());
        });
        m_application.emplace(m_argumentCount, m_arguments.data());
        // Qt has adopted the user's locale, in which some OpenCL compilers misread decimal points.
        std::setlocale(LC_NUMERIC, "C");
    }

private:
    std::string m_name = "seedbed";
    int m_argumentCount = 1;
    std::array<char*, 2> m_arguments{m_name.data(), nullptr};
    std::optional<QGuiApplication> m_application;
};

ui::Imposition impositionFrom(const ReportOptions& report) {
    const auto* named = std::ranges::find(ui::sheetLayoutNames, report.layout);
    if (named == ui::sheetLayoutNames.end())
        throw InputError(fmt::format("--layout cannot be '{}'", report.layout), "Give pages, grid, booklet or fold");
    ui::Imposition imposition{static_cast<ui::SheetLayout>(named - ui::sheetLayoutNames.begin()),
                              report.paper,
                              report.pageSize,
                              report.margin,
                              report.pages,
                              report.twoSided};
    if (report.twoSided && imposition.layout != ui::SheetLayout::Grid)
        throw InputError("--two-sided is for a grid", "Add --layout grid, or leave it out");
    if (report.panels && imposition.layout != ui::SheetLayout::Fold)
        throw InputError("--panels is for a leaflet", "Add --layout fold, or leave it out");
    imposition.panels = report.panels.value_or(imposition.panels);
    ui::planSheets(imposition);
    ui::requirePageList(imposition.pages);
    return imposition;
}

void requirePdfPath(const std::filesystem::path& path) {
    std::error_code absent;
    if (lowerCase(path.extension().string()) != ".pdf" || is_directory(path, absent))
        throw InputError({path.string()}, "this is no name for a PDF file", "Give one that ends in .pdf");
    requireFolderOf(path);
}

std::size_t picturedEvent(std::optional<std::int64_t> number, const Dataset& data, EventRange events) {
    if (events.size() == 0)
        throw InputError("The input is a geometry without hits", "Add files of hits, or use `seedbed detector`");
    for (std::size_t position = events.first; position < events.end; ++position)
        if (!number || std::cmp_equal(data.events[position].number, *number))
            return position;
    throw InputError(fmt::format("There is no event {} to picture", *number),
                     fmt::format("Give an event's number, from {} to {}", data.events[events.first].number,
                                 data.events[events.end - 1].number));
}

} // namespace

void writeReport(const Options& options, const ReportOptions& own) {
    const ui::Imposition imposition = impositionFrom(own);
    requirePdfPath(options.out);
    ui::ReportRequest request{
        .input = {studyFrom(options)}, .verify = options.verify, .withTracks = options.isOfTracks()};
    const Job job = ui::reportJob(request.withTracks);
    ui::PreviewInput& input = request.input;
    for (const std::string& file : options.inputs)
        if (isStudyFile(file))
            std::ranges::copy(ui::pinsOf(readScenarios(file, input.study)), std::back_inserter(request.scenarios));
    const WriteGuard guard = guardOf(options, input.study);
    const Destination pdf(options.out, OutputKind::Report, guard);
    requireRoomForFiles(options, guard);
    const std::vector<DeviceInfo> chosen = chooseDevices(options.device);
    requireValid(validate(input.study, job, nullptr, bestOf(chosen)));
    input.data = loadInput(input.study);
    request.events = eventsFrom(options, input.data->events.size());
    input.event = picturedEvent(own.event, *input.data, request.events);
    requireValid(validate(input.study, job, input.data.get(), bestOf(chosen)));

    const SelfTests tests =
        selfTestsFor(request.withTracks ? job.with(stages::drawing) : job, input.study, *input.data);
    const Headless headless;
    withDevices(options, tests, input.study, "report", [&](auto devices, auto warnings) {
        printWarnings(warnings);
        const auto gathered = std::make_shared<const ui::Report>(
            ui::withHeading(ui::gatherReport(request, devices, consoleProgress("done", "event")),
                            QString::fromStdString(own.title), QString::fromStdString(own.note)));
        printWarnings(gathered->warnings);
        const ui::Sheets sheets(gathered, imposition);
        sheets.writePdf(pdf, consoleProgress("printed", "side"));
        printResult(fmt::format("{}: {}\n", options.out, sheets.describe().toStdString()));
    });
}

} // namespace seedbed::app
