#include "compute/io/load.h"

#include "compute/core/stopwatch.h"
#include "compute/core/text.h"
#include "compute/detector/modules.h"
#include "compute/detector/settings.h"
#include "compute/io/common_schema.h"
#include "compute/io/example.h"
#include "compute/io/geometry_file.h"
#include "compute/io/read_sources.h"
#include "compute/io/settings.h"

#include <fmt/core.h>

#include <future>

namespace seedbed {
namespace {

void requireSoundInput(const Study& study) {
    for (const std::vector<Problem>& problems : {findRangeProblems(study, Stage::Input), findInputProblems(study)})
        for (const Problem& problem : problems)
            if (problem.severity == Severity::Blocking)
                throw Error(Failure::Input, problem.key + ": " + problem.message);
}

/// Builds a Dataset from the study's input, step by step.
class Loader {
public:
    Loader(const Study& study, const Progress& progress)
        : m_study(study), m_progress(progress), m_data{.beam = beamOf(study)} {}

    Dataset load() {
        if (const ExampleDetector* example = exampleOf(m_study))
            simulate(*example);
        else
            readFiles();
        m_data.files.insert(m_data.files.begin(), m_input.files.begin(), m_input.files.end());
        m_data.exactPositions = m_input.exactPositions;
        if (m_input.events.empty())
            arrangeGeometryAlone();
        else
            arrangeHits();
        if (m_data.geometry)
            countHitsOnModules();
        if (!m_data.skipped.empty())
            warn(fmt::format("Skipped {} that could not be read. The first: {}", counted(m_data.skipped.size(), "file"),
                             m_data.skipped.front()));
        return std::move(m_data);
    }

private:
    void warn(std::string text) { m_data.warnings.push_back(std::move(text)); }
    std::string chosenGeometry() const { return m_study[settings::inputDetector].value_or(""); }

    void adopt(GeometryFile file) {
        // Layers that the user made up are not the geometry's.
        if ((m_study[settings::inputColumnLayer] || m_study[settings::inputColumnVolume]) &&
            !m_study[settings::inputColumnModule] && !exampleOf(m_study))
            file.geometry.idsAreShared = false;
        m_data.geometry = std::make_shared<const Geometry>(std::move(file.geometry));
        m_data.files = std::move(file.files);
        m_actsLayout = file.actsLayout;
    }

    void simulate(const ExampleDetector& example) {
        adopt(chosenGeometry().empty() ? GeometryFile{geometryOf(example)} : readGeometryFile(chosenGeometry()));
        m_input = {.format = std::string(example.name), .events = simulateExample(m_study, example, m_progress)};
        for (const ExampleLayer& layer : example.layers)
            m_input.declaredLayers[{layer.volumeId, layer.layerId}] = layer.axis;
    }

    void readFiles() {
        const InputFiles found = findInputFiles(m_study[settings::inputPaths]);
        m_data.warnings = found.warnings;
        const std::filesystem::path path =
            chosenGeometry().empty() ? found.geometry : std::filesystem::path(chosenGeometry());
        std::future<GeometryFile> geometry;
        if (!path.empty())
            geometry = std::async(std::launch::async, readGeometryFile, path);
        m_input = readSources(found.sources, m_study, m_progress, m_data.skipped);
        try {
            if (geometry.valid())
                adopt(geometry.get());
        } catch (const Error& error) {
            if (m_input.events.empty())
                throw;
            if (!m_study[settings::inputSkipBad])
                throw Error(Failure::Input,
                            fmt::format("{} To go on without a geometry, set input.skip_bad.", error.what()));
            m_data.skipped.emplace_back(error.what());
        }
        decodeGeometryIds(m_input.events, m_actsLayout);
        unifyColumns(m_input.events, m_input.warnings);

        // A thousand files with one habit must not bury the other warnings.
        const std::size_t shown = std::min<std::size_t>(m_input.warnings.size(), 10);
        m_data.warnings.insert(m_data.warnings.end(), m_input.warnings.begin(), m_input.warnings.begin() + shown);
        if (m_input.warnings.size() > shown)
            warn(fmt::format("The files gave {} of this sort.",
                             counted(m_input.warnings.size() - shown, "more warning")));
    }

    void arrangeHits() {
        m_data.format = m_input.format;
        // An event without hits has no missing marks to show.
        m_data.schema = std::ranges::max_element(m_input.events, {}, [](const RawEvent& event) {
                            return event.hits.rowCount();
                        })->hits.schema();
        if (!findField(m_data.schema, "layer_id") && !findField(m_data.schema, "volume_id"))
            warn("The input names no layers, so all hits are in one. Set input.columns.layer to a column or an "
                 "expression.");
        LayerHints hints{.stored = m_study[settings::inputLayout], .declared = m_input.declaredLayers};
        for (const Layer& layer :
             m_data.geometry&& m_data.geometry->idsAreShared ? layoutOf(*m_data.geometry) : Layout())
            hints.fromGeometry[{layer.volumeId, layer.layerId}] = layer.axis;
        arrangeEvents(m_data, std::move(m_input.events), hints);
    }

    void arrangeGeometryAlone() {
        m_data.format = "geometry";
        const Column none = std::vector<float>();
        m_data.schema = withRowsAsHitIds({{"x", none}, {"y", none}, {"z", none}}).schema();
        m_data.layout = layoutOf(*m_data.geometry);
        m_data.otherAxis = layoutOf(*m_data.geometry, LayerAxes::Other);
    }

    void countHitsOnModules() {
        const Geometry& geometry = *m_data.geometry;
        ModuleCounts counts = countModuleHits(m_data, {0, m_data.events.size()}, m_progress.stop);
        m_data.moduleHits = std::move(counts.hits);
        m_data.hitsOffModule = counts.offModule;
        if (geometryMisfits(m_data))
            warn(fmt::format("The geometry {} does not fit the hits: {} lie off their modules. Give the right one in "
                             "input.detector.",
                             geometry.source, withCommas(counts.offModule)));
        if (const std::size_t count = geometry.otherShapeCount(); count > 0)
            warn(fmt::format("The shape of {} in {} is not modelled. Hits that name such a module move with it, but it "
                             "has no outline.",
                             counted(count, "module"), geometry.source));
    }

    const Study& m_study;
    const Progress& m_progress;
    Dataset m_data;
    FileEvents m_input;
    std::optional<ActsIdLayout> m_actsLayout;
};

} // namespace

std::shared_ptr<const Dataset> loadDataset(const Study& study, const Progress& progress) {
    const Stopwatch clock;
    requireSoundInput(study);
    Dataset data = Loader(study, progress).load();
    data.readMs = clock.elapsedMs();
    return std::make_shared<const Dataset>(std::move(data));
}

} // namespace seedbed
