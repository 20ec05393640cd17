#include "compute/input/loading/load.h"

#include "compute/base/core/parallel.h"
#include "compute/base/core/stopwatch.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/run_settings.h"
#include "compute/input/dataset/event_store.h"
#include "compute/input/geometry/modules.h"
#include "compute/input/loading/event_reader.h"
#include "compute/input/loading/layer_layout.h"
#include "compute/input/loading/simulated_folder.h"
#include "compute/input/true_tracks/evidence.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

/// Enough to step back and forth through the events, and to hold a small input whole.
std::uint64_t keptBytesOf(const Study& study) {
    return std::min<std::uint64_t>(hostBudgetBytes(study) / 8, 256 << 20);
}

/// Builds a Dataset from the index of a study's input, step by step.
class Loader {
public:
    Loader(const Study& study, std::shared_ptr<SourceReader> reader, const Progress& progress)
        : m_study(study),
          m_reader(std::move(reader)),
          m_index(indexSources(*m_reader, keptBytesOf(study), progress)),
          m_data{.format = m_index.facts.format,
                 .beam = beamOf(study),
                 .exactPositions = m_index.facts.exactPositions,
                 .skipped = m_index.skipped,
                 .warnings = m_reader->sources().warnings()} {}

    Dataset load() && {
        adoptGeometry();
        listFiles();
        passOnWarnings();
        adoptOwnPreset();
        if (m_index.events.empty()) {
            arrangeGeometryAlone();
        } else {
            arrangeLayers();
            arrangeEvents();
        }
        if (m_data.geometry)
            checkGeometry();
        if (!m_data.skipped.empty())
            warn(fmt::format("Skipped {} that could not be read. The first: {}", counted(m_data.skipped.size(), "file"),
                             m_data.skipped.front()));
        return std::move(m_data);
    }

private:
    void warn(std::string text) { m_data.warnings.push_back(std::move(text)); }

    void adoptGeometry() {
        if (const GeometryFile* file = m_reader->geometry()) {
            m_data.geometry = {m_reader, &file->geometry};
            m_data.files = file->files;
            m_data.moduleHits = m_index.modules.hits;
            m_data.moduleHits.resize(file->geometry.moduleCount());
            m_data.hitsOffModule = m_index.modules.offModule;
        }
        if (!m_reader->geometryFailure().empty())
            m_data.skipped.push_back(m_reader->geometryFailure());
    }

    void listFiles() {
        std::vector<EventRange> spans(m_index.facts.files.size());
        for (std::size_t event = 0; event < m_index.events.size(); ++event)
            for (const std::uint32_t file : m_index.sourceFiles[m_index.events[event].source])
                spans[file] = {spans[file].size() > 0 ? spans[file].first : event, event + 1};
        m_data.eventsOfFiles.resize(m_data.files.size(), {0, m_index.events.size()});
        std::ranges::copy(spans, std::back_inserter(m_data.eventsOfFiles));
        std::ranges::copy(m_index.facts.files, std::back_inserter(m_data.files));
    }

    void passOnWarnings() {
        // A thousand files with one habit must not bury the other warnings.
        std::vector<std::string> ofFiles = m_index.facts.warnings;
        ofFiles.erase(std::unique(ofFiles.begin(), ofFiles.end()), ofFiles.end());
        const std::size_t shown = std::min<std::size_t>(ofFiles.size(), 10);
        m_data.warnings.insert(m_data.warnings.end(), ofFiles.begin(), ofFiles.begin() + shown);
        if (ofFiles.size() > shown)
            warn(fmt::format("The files gave {} of this sort.", counted(ofFiles.size() - shown, "more warning")));
        if (const LeftOut& leftOut = m_index.facts.leftOut; leftOut.count > 0)
            warn(fmt::format("Left out {} whose position is missing or not finite; the first is at {}.",
                             counted(leftOut.count, "hit"), leftOut.firstPlace));
    }

    void adoptOwnPreset() try {
        m_data.ownPreset = readSimulatedPreset(m_study[settings::inputPaths]);
    } catch (const Error& error) {
        warn(std::string(error.what()) + " Seedbed does without that file.");
    }

    void arrangeLayers() {
        if (!findField(m_index.schema, "layer_id") && !findField(m_index.schema, "volume_id"))
            warn(m_study[settings::inputInferLayers]
                     ? "The input names no layers and its hits show none, so all are in one. Give a geometry in "
                       "input.detector, or set input.columns.layer to a column or an expression."
                     : "The input names no layers and input.infer_layers is false, so all hits are in one. Set it to "
                       "true, or input.columns.layer to a column or an expression.");
        LayerHints hints{.stored = m_study[settings::inputLayout], .declared = m_index.facts.declaredLayers};
        if (m_data.geometry && m_index.facts.layersInferred) {
            hints.fromGeometry = InferredLayers{.geometry = m_data.geometry}.axes();
        } else if (m_data.geometry && m_data.geometry->idsAreShared) {
            for (const Layer& layer : layoutOf(*m_data.geometry))
                hints.fromGeometry[layer.key()] = layer.axis;
        }
        layOut(m_data, m_index.layers, hints);
    }

    void arrangeEvents() {
        const auto events = std::make_shared<EventReader>(m_reader, m_index, m_data.layout, keptBytesOf(m_study));
        m_data.store = std::make_shared<EventStore>([events](std::size_t position) { return events->read(position); },
                                                    keptBytesOf(m_study));
        for (const auto& [entry, source, index] : m_index.events) {
            if (const auto kept = m_index.kept.find(source); kept != m_index.kept.end())
                m_data.store->put(m_data.events.size(),
                                  events->finished(m_data.events.size(), kept->second->events[index]));
            m_data.events.push_back(entry);
        }
        m_data.evidence = weighEvidence(m_data.events);
        keepFullestEvent(m_data);
        m_data.schema = m_data.fullest->hits.schema();
    }

    void arrangeGeometryAlone() {
        if (!m_data.geometry)
            throw InputError("The input holds no events", "Give files that have hits");
        m_data.format = "geometry";
        const Column none = std::vector<float>();
        m_data.schema = withRowsAsHitIds({{"x", none}, {"y", none}, {"z", none}}).schema();
        m_data.layout = layoutOf(*m_data.geometry);
        m_data.otherAxis = layoutOf(*m_data.geometry, LayerAxes::Other);
        m_data.layerHits.resize(m_data.layout.size());
    }

    void checkGeometry() {
        const Geometry& geometry = *m_data.geometry;
        if (geometryMisfits(m_data))
            warn(fmt::format("The geometry {} does not fit the hits: {} lie off their modules. Give the right one in "
                             "input.detector.",
                             geometry.source, withCommas(m_data.hitsOffModule)));
        if (const std::size_t count = geometry.otherShapeCount(); count > 0)
            warn(fmt::format("The shape of {} in {} is not modelled. Hits that name such a module move with it, but it "
                             "has no outline.",
                             counted(count, "module"), geometry.source));
    }

    const Study& m_study;
    std::shared_ptr<SourceReader> m_reader;
    DatasetIndex m_index;
    Dataset m_data;
};

enum class Share { All, FirstSource };

std::shared_ptr<const Dataset> loadShare(const Study& study, Share share, const Progress& progress,
                                         const std::shared_ptr<Simulator>& simulator) {
    const Stopwatch clock;
    requireValidInput(study);
    Sources sources(study, simulator);
    if (share == Share::FirstSource && sources.size() <= 4 * coreCount())
        return nullptr;
    const std::size_t count = share == Share::All ? sources.size() : 1;
    Dataset data = Loader(study, std::make_shared<SourceReader>(std::move(sources), count), progress).load();
    data.firstLook = share == Share::FirstSource;
    data.readMs = clock.elapsedMs();
    return std::make_shared<const Dataset>(std::move(data));
}

} // namespace

void requireValidInput(const Study& study) {
    requireValid(findRangeProblems(study, {stages::run, stages::input}));
    requireValid(findInputProblems(study));
}

std::shared_ptr<const Dataset> loadDataset(const Study& study, const Progress& progress,
                                           const std::shared_ptr<Simulator>& simulator) {
    return loadShare(study, Share::All, progress, simulator);
}

std::shared_ptr<const Dataset> loadFirstLook(const Study& study, const std::stop_token& stop) try {
    return loadShare(study, Share::FirstSource, {stop}, nullptr);
} catch (const Error&) {
    return nullptr;
}

} // namespace seedbed
