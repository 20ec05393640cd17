#include "compute/base/core/machine.h"
#include "compute/base/core/parallel.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/paths.h"
#include "compute/input/loading/load.h"
#include "compute/input/simulate/example.h"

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
        if (!findExample(path))
            add(fmt::format("There is no {}. Use example:silicon or example:tpc.", path));
        else if (paths.size() > 1)
            add(fmt::format("{} cannot be joined with other input. Give it alone.", path));
    }
}

void checkExampleSize(const Study& study, const ExampleDetector& example, std::vector<Problem>& problems) {
    // Seven columns, and the truth both as simulated and as kept.
    constexpr double bytesPerHit = 64;
    const double atOnce = std::min<double>(study[settings::exampleEvents], coreCount());
    const double bytes = atOnce * exampleParticleCount(study, example) * example.hitsPerParticle * bytesPerHit;
    if (const double allowed = 0.5 * static_cast<double>(hostMemoryBytes()); bytes > allowed)
        problems.push_back(
            {std::string(settings::exampleParticles.key),
             fmt::format("Simulating would take about {}, and {} can be spared. Lower example.particles.",
                         bytesText(bytes), bytesText(allowed))});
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
    const ExampleDetector* example = exampleOf(study);
    if (example)
        checkExampleSize(study, *example, problems);
    if (const std::optional<Layout> layout = study[settings::inputLayout])
        checkLayout(*layout, problems);
    checkUnused(study, example ? InputKind::Example : InputKind::Files, problems);
    return problems;
}

} // namespace seedbed
