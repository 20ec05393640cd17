#include "compute/base/core/machine.h"
#include "compute/base/core/parallel.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/paths.h"
#include "compute/input/loading/load.h"
#include "compute/input/simulate/straight_lines.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

void checkPaths(const std::vector<std::string>& paths, std::vector<Problem>& problems) {
    const auto add = [&](const std::string& message) {
        problems.push_back({std::string(settings::inputPaths.key), message});
    };
    if (paths.empty())
        add("There is no input. Give files or folders of hits, or example:silicon.");
    for (const std::string& path : paths) {
        if (!isExample(path))
            continue;
        if (!isBuiltInExample(path))
            add(fmt::format("There is no {}. Use example:silicon or example:tpc.", path));
        else if (paths.size() > 1)
            add(fmt::format("{} cannot be joined with other input. Give it alone.", path));
    }
}

void checkExampleSize(const Study& study, std::vector<Problem>& problems) {
    // Seven columns, and the truth both as simulated and as kept.
    constexpr double bytesPerHit = 64;
    const double atOnce = std::min<double>(study[settings::exampleEvents], coreCount());
    const Description description = descriptionOf(study);
    const double bytes = atOnce * (expectedHits(description) + description.particles.count) * bytesPerHit;
    constexpr double mostHits = 1 << 30; // in one event, whose rows are counted in 32 bits
    if (const double allowed = std::min(0.5 * static_cast<double>(hostMemoryBytes()), atOnce * mostHits * bytesPerHit);
        bytes > allowed)
        problems.push_back(
            {std::string(settings::exampleParticles.key),
             fmt::format("Simulating would take about {}, and {} can be spared. Lower example.particles.",
                         bytesText(bytes), bytesText(allowed))});
}

void checkExample(const Study& study, std::vector<Problem>& problems) {
    constexpr std::size_t mostShown = 10;
    const std::vector<DescriptionFault> faults = findDescriptionFaults(study);
    for (const DescriptionFault& fault : std::span(faults).first(std::min(faults.size(), mostShown)))
        problems.push_back(fault.problem);
    if (faults.size() > mostShown)
        problems.push_back({std::string(settings::exampleLayers.key),
                            fmt::format("The description has {}.", counted(faults.size() - mostShown, "more fault"))});
    if (!faults.empty())
        return;
    checkExampleSize(study, problems);
    const auto takesNoise = [](const ExampleLayer& layer) { return !layer.isPassive() && !layer.noise; };
    if (study[settings::exampleNoise] && std::ranges::none_of(descriptionOf(study).layers, takesNoise))
        problems.push_back({std::string(settings::exampleNoise.key),
                            "This has no effect, since each row of example.layers has a noise of its own.",
                            Severity::Caution});
}

void checkLayout(const Layout& layout, std::vector<Problem>& problems) {
    for (std::size_t i = 0; i < layout.size(); ++i) {
        const Layer& layer = layout[i];
        const auto add = [&](std::string_view fault) {
            problems.push_back({std::string(settings::inputLayout.key),
                                fmt::format("Volume {}, layer {} {}", layer.volumeId, layer.layerId, fault)});
        };
        if (!std::isfinite(layer.min) || !std::isfinite(layer.max) || layer.min >= layer.max)
            add("has no extent. Give finite ends, with min below max.");
        if (i > 0 && layout[i - 1].key() >= layer.key())
            add("is repeated or out of order. List each layer once, in rising order of the ids.");
    }
}

void checkUnused(const Study& study, InputKind kind, std::vector<Problem>& problems) {
    const char* why = kind == InputKind::Example ? "This applies to files, and has no effect on a built-in example."
                                                 : "This applies to built-in examples, and has no effect on files.";
    for (const auto& [key, value] : study.changes())
        if (findSetting(key).onlyFor.value_or(kind) != kind)
            problems.push_back({key, why, Severity::Caution});
}

} // namespace

std::vector<Problem> findInputProblems(const Study& study) {
    std::vector<Problem> problems;
    checkPaths(study[settings::inputPaths], problems);
    const bool example = exampleOf(study).has_value();
    if (example)
        checkExample(study, problems);
    if (const std::optional<Layout> layout = study[settings::inputLayout])
        checkLayout(*layout, problems);
    checkUnused(study, example ? InputKind::Example : InputKind::Files, problems);
    return problems;
}

} // namespace seedbed
