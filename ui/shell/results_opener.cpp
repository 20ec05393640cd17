#include "ui/shell/results_opener.h"

#include "compute/base/core/mapped.h"
#include "compute/input/outside/result_paths.h"
#include "compute/stages/outside/outside_stage.h"
#include "compute/stages/tracks/following_stage.h"
#include "ui/pages/common/page.h"
#include "ui/pages/compare/pin_name.h"
#include "ui/shell/main_window.h"

namespace seedbed::ui {
namespace {

std::optional<ResultKind> kindOfAll(const std::vector<std::string>& paths) {
    const std::optional<ResultKind> kind = kindOfResultsIn(paths.front());
    const auto agrees = [&](const std::string& path) { return kindOfResultsIn(path) == kind; };
    return kind && std::all_of(paths.begin() + 1, paths.end(), agrees) ? kind : std::nullopt;
}

/// The shown event if the results have it, and else the first that they have. Throws InputError unless they fit it.
std::size_t eventToCompare(const std::vector<std::string>& paths, ResultKind kind, const PreviewInput& input) {
    if (!input.data || input.data->firstLook)
        throw InputError({paths.front()}, "these are another program's results, and their hits are not open yet",
                         "Open those, wait until they are read, and try again");
    const Dataset& data = *input.data;
    const OutsideResults results(paths, kind, data);
    for (std::size_t i = 0; i <= data.events.size(); ++i) {
        const std::size_t position = i == 0 ? input.event : i - 1;
        if (const auto [file, lists] = results.find(data.events[position].number); file) {
            locateHits(*file, *lists, data, *data.event(position), resultChecksOf(input.study));
            return position;
        }
    }
    return input.event;
}

} // namespace

ResultsOpener::ResultsOpener(MainWindow& window) : m_window(window) {
    QObject::connect(&m_worker, &Worker::failed, &window.keeper(), &StudyKeeper::failed);
}

void ResultsOpener::openDropped(const QStringList& paths) {
    const auto mayBeResults = [](const QString& path) { return mayHoldResults(path.toStdString()); };
    if (!paths.isEmpty() && std::ranges::all_of(paths, mayBeResults))
        return look(paths, false);
    m_worker.cancel();
    m_window.keeper().open(paths);
}

void ResultsOpener::look(const QStringList& paths, bool areResults) {
    m_worker.submit([this, paths, areResults, input = m_window.bench().input()](const Progress&) -> Delivery {
        const std::vector<std::string> names = mapped(paths, &QString::toStdString);
        const std::optional<ResultKind> recognised = kindOfAll(names);
        if (!recognised && !areResults)
            return [this, paths] { m_window.keeper().open(paths); };
        const ResultKind kind = recognised.value_or(ResultKind::Tracks);
        return [this, names, kind, data = input.data, event = eventToCompare(names, kind, input)] {
            if (data == m_window.bench().source().data())
                show(names, kind, event);
        };
    });
}

void ResultsOpener::show(const std::vector<std::string>& paths, ResultKind kind, std::size_t event) {
    Workbench& bench = m_window.bench();
    const bool areSeeds = kind == ResultKind::Seeds;
    bench.source().showEvent(event);
    PreviewInput own = bench.input();
    own.study.reset(settings::inputSeeds.key).reset(settings::inputTracks.key);
    const Study theirs = Study(own.study).set(areSeeds ? settings::inputSeeds : settings::inputTracks, paths);
    bench.document().replace(own.study);
    Page& page = m_window.page(areSeeds ? jobs::booklet : jobs::tracks);
    m_window.showPage(page.job());
    // The user's own result stays on show, to be edited, and is measured against theirs.
    ScenarioList& scenarios = bench.scenarios();
    scenarios.add({suggestedPinName({theirs}, {}, page.job()), {theirs, own.data, event}});
    const auto isTheirs = [&](const Pin& pin) { return pin.input.study == theirs; };
    scenarios.makeReference(std::ranges::find_if(scenarios.pins(), isTheirs) - scenarios.pins().begin());
    page.showComparison();
    page.preview();
}

} // namespace seedbed::ui
