#include "tests/fuzz/targets.h"

#include "compute/analysis/export/acts_import.h"
#include "compute/analysis/tune/record.h"
#include "compute/base/core/files.h"
#include "compute/base/expression/evaluate.h"
#include "compute/base/settings/scenario_file.h"
#include "compute/base/settings/study_file.h"
#include "compute/input/experiments/read_source.h"
#include "compute/input/geometry/geometry_file.h"
#include "compute/input/loading/load.h"
#include "compute/input/outside/flight_order.h"
#include "compute/input/outside/locate_hits.h"
#include "compute/input/simulate/simulate.h"
#include "compute/pipeline/pipeline.h"
#include "compute/pipeline/stage.h"
#include "compute/pipeline/validate.h"
#include "compute/stages/tracks/field_map.h"
#include "compute/stages/tracks/following_stage.h"

#include <array>
#include <cmath>
#include <fstream>
#include <numeric>

namespace seedbed::fuzz {
namespace {

namespace fs = std::filesystem;

void promise(bool kept, const char* what) {
    if (!kept)
        throw std::logic_error(what);
}

/// Runs what may not refuse its input, since Seedbed wrote that or has accepted it.
void promiseToAccept(const std::string& what, const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        throw std::logic_error(what + " is refused: " + error.what());
    }
}

std::string_view takeUpTo(char end, std::string_view& bytes) {
    const std::string_view part = bytes.substr(0, bytes.find(end));
    bytes.remove_prefix(std::min(bytes.size(), part.size() + 1));
    return part;
}

/// One folder serves the whole run, since making one costs more than most readings.
class Scratch {
public:
    Scratch() { fs::create_directory(m_folder); }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        fs::remove_all(m_folder, ignored);
    }

    /// Moves the bytes up to the next form feed into a file. If there are none, there is no file and no path.
    static fs::path take(std::string_view& bytes, std::string_view name) { return write(takeUpTo('\f', bytes), name); }

    static fs::path write(std::string_view part, std::string_view name) {
        static const Scratch scratch;
        fs::path path = scratch.m_folder / name;
        fs::remove(path);
        if (part.empty())
            return {};
        std::ofstream(path, std::ios::binary) << part;
        return path;
    }

private:
    fs::path m_folder = scratchNameBeside(fs::temp_directory_path() / "seedbed-fuzz");
};

void checkEvent(const RawEvent& event) {
    const std::size_t hits = event.hits.rowCount();
    promise(event.lines.size() == hits, "every hit has a line");
    for (const auto& [name, column] : event.hits.columns()) {
        promise(column.size() == hits, "columns have one length");
        if (name == "x" || name == "y" || name == "z")
            promise(column.type() == ColumnType::Real, "positions are real");
        if (name == "hit_id" || name == "volume_id" || name == "layer_id" || name == "module_id")
            promise(column.type() == ColumnType::UInt32 || column.type() == ColumnType::UInt64, "ids are unsigned");
        for (std::size_t row = 0; row < hits; ++row)
            promise(column.toText(row).empty() || !column.isMissing(row), "a missing value has no text");
    }
    if (event.truth)
        for (const RawTruth::Link& link : event.truth->links)
            promise(link.row < hits && event.truth->labelled.at(link.row) != 0, "a hit with a particle is labelled");
}

bool startsReaderProgram(std::string_view bytes) {
    using namespace std::string_view_literals;
    return bytes.find("PAR1") != std::string_view::npos || bytes.find("root\0"sv) != std::string_view::npos;
}

void readCsv(std::string_view bytes) {
    if (startsReaderProgram(bytes))
        return;
    HitSource source;
    source.hits = Scratch::take(bytes, "hits.csv");
    source.truth = Scratch::take(bytes, "truth.csv");
    source.particles = Scratch::take(bytes, "particles.csv");
    source.simHits = Scratch::take(bytes, "simhits.csv");
    source.simHitMap = Scratch::take(bytes, "map.csv");
    for (const RawEvent& event : readTableEvents(source, Study(), {}).events)
        checkEvent(event);
}

/// The first line is the expression, and the next two define `a` and `b`.
void readExpression(std::string_view bytes) {
    using Limits = std::numeric_limits<std::int64_t>;
    static const Table table{{"x", std::vector{1.5F, -0.0F, NAN, INFINITY}},
                             {"y", std::vector{2.0F, 0.0F, 1e38F, 1e-40F}},
                             {"z", std::vector{-3.0F, 0.0F, 7.0F, 1.0F}},
                             {"n", Column(std::vector{-1, 0, 0, INT32_MIN}).withMissing({0, 0, 1, 0})},
                             {"u", std::vector{0U, 1U, 7U, UINT32_MAX}},
                             {"w", std::vector<std::int64_t>{0, -1, Limits::min(), Limits::max()}},
                             {"id", std::vector<std::uint64_t>{0, 1, 1ULL << 52, UINT64_MAX}},
                             {"flag", Column::flags({0, 1, 1, 0})},
                             {"tag", Column::text(std::vector<std::string>{"a", "b", "", "a"})}};
    const auto takeLine = [&] { return std::string(takeUpTo('\n', bytes)); };
    const std::string text = takeLine();
    const Expression expression({table.schema(), {{"a", takeLine()}, {"b", takeLine()}}}, {"input.where", text});
    const Column column = evaluate(table, expression);
    promise(column.size() == table.rowCount() && column.type() == expression.field().type, "the type is as checked");
}

/// A study file, and then one setting as `--set` gives it.
void readStudy(std::string_view bytes) {
    const fs::path path = Scratch::take(bytes, "study.toml");
    Study study;
    applyStudyFile(study, path);
    findRangeProblems(study, allStages());
    const std::string written = studyFileText(study, path.parent_path());
    Study again;
    promiseToAccept("a written study", [&] { applyStudyFile(again, Scratch::write(written, "study.toml")); });
    promise(studyFileText(again, path.parent_path()) == written, "a written study reads back the same");
    if (const std::size_t equals = bytes.find('='); equals != std::string_view::npos)
        study.setText(bytes.substr(0, equals), bytes.substr(equals + 1));
}

void readStudyScenarios(std::string_view bytes) {
    const auto rewritten = [](std::string_view text) {
        const fs::path path = Scratch::write(text, "study.toml");
        Study study;
        applyStudyFile(study, path);
        return studyFileText(study, readScenarios(path, study), path.parent_path());
    };
    const std::string written = rewritten(bytes);
    promiseToAccept("a written scenario",
                    [&] { promise(rewritten(written) == written, "written scenarios read back the same"); });
}

/// The rows of `example.layers`, and then a line such as `1-2.r=40` for each value that is set over them.
void readLayers(std::string_view bytes) {
    Study study;
    study.setText("input.paths", "example:silicon").setText("example.layers", takeUpTo('\f', bytes));
    while (!bytes.empty()) {
        const std::string name(takeUpTo('=', bytes));
        study.setText("example.layers." + name, takeUpTo('\n', bytes));
    }
    requireValid(findRangeProblems(study, allStages()));
    const Description description = descriptionOf(study); // the window draws faulty ones too
    requireValidInput(study);
    promise(planSimulation(description, 1).moduleCount > 0, "a detector has modules");
    const Study written = withDescription(study, description);
    promiseToAccept("a written detector", [&] { requireValidInput(written); });
    promise(descriptionOf(written) == description, "a written detector reads back the same");
}

/// One event of 160 hits in five barrels.
struct SmallExample {
    Study study;
    std::shared_ptr<const Dataset> data;
};

const SmallExample& smallExample() {
    static const SmallExample example = [] {
        Study study;
        study.setText("input.paths", "example:silicon").setText("example.events", "1");
        study.setText("example.particles", "32").setText("example.noise", "0");
        study.setText("example.pt", "1, 10").setText("example.eta", "-1, 1");
        std::string layers;
        for (const char* r : {"30", "60", "90", "120", "150"})
            layers += std::string("{r = ") + r + ", half_z = 500, material = 0.01, resolution = [0.02, 0.02]},";
        study.setText("example.layers", "[" + layers + "]");
        return SmallExample{study, loadDataset(study)};
    }();
    return example;
}

/// The passes, and then the other tables that finding tracks reads.
void readPasses(std::string_view bytes) {
    Study study = smallExample().study;
    for (const char* key :
         {"tracks.passes", "tracks.layers", "tracks.passive", "booklet.middle_ranges", "input.sensors"})
        if (const std::string_view rows = takeUpTo('\f', bytes); !rows.empty())
            study.setText(key, rows);
    const std::vector<Problem> problems = validate(study, jobs::tracks, smallExample().data.get(), std::nullopt);
    const std::string written = studyFileText(study, ".");
    Study again;
    promiseToAccept("a written table", [&] { applyStudyFile(again, Scratch::write(written, "study.toml")); });
    promise(studyFileText(again, ".") == written, "written tables read back the same");
    requireValid(problems);
}

void readFieldMap(std::string_view bytes) {
    if (startsReaderProgram(bytes))
        return;
    Study study;
    study.setText("field.shape", "map").setValue("field.map", Scratch::write(bytes, "field.csv").string());
    const FieldMap map = planField(study, {.r = 100, .zFrom = -100, .zTo = 100});
    promise(map.nodes.size() == std::size_t{map.grid.rCount} * map.grid.zCount, "every node has a value");
    for (const float z : {-1e9F, -100.0F, 0.0F, 100.0F, 1e9F})
        for (const float x : {0.0F, 100.0F, 1e9F}) {
            const shared::FieldValue value = shared::fieldAt(map.view(), x, 0, z);
            promise(std::abs(z) + x > 200 || std::isfinite(value.axial + value.radialPerR), "the field is finite");
        }
}

void readActsConfig(std::string_view bytes) {
    const ImportedCuts imported = importActsCuts(readTextFile(Scratch::write(bytes, "seeding.json")));
    Study again;
    promiseToAccept("an imported study", [&] {
        applyStudyFile(again, Scratch::write(studyFileText(imported), "study.toml"));
        requireValid(findRangeProblems(again, allStages()));
    });
    promise(again == imported.study, "an imported study reads back the same");
}

/// A history without its checksum, which would keep all damage from the reader.
void readTuneHistory(std::string_view bytes) {
    const fs::path path = Scratch::write(checksum(bytes).append(bytes), tuneRecordName);
    const TuneHistory history = loadTuneHistory(path.parent_path(), products::seeds);
    for (const TuneTrial& trial : history.trials)
        promise(trial.point.size() == history.start.point.size(), "every trial has a value for each setting");
}

/// A detectors.csv, or detray's JSON and its surface grids.
void readGeometry(std::string_view bytes) {
    const fs::path path = Scratch::take(bytes, bytes.starts_with('{') ? "geometry.json" : "detectors.csv");
    Scratch::take(bytes, "surface_grids.json");
    const Geometry geometry = readGeometryFile(path).geometry;
    promise(layoutOf(geometry).size() == geometry.layers.size(), "every layer has an extent");
    for (std::uint32_t module = 0; module < geometry.moduleCount(); ++module) {
        promise(geometry.findModule(geometry.keyOf(module)) == module, "a module is found by its key");
        promise(findNearestModule(geometry.view(), geometry.transforms[module].centre) < geometry.moduleCount(),
                "some module is nearest");
    }
}

/// Another program's seeds or tracks, for an event of five hits.
void readResults(std::string_view bytes) {
    if (startsReaderProgram(bytes))
        return;
    static const Event event{.hits = {{"hit_id", std::vector{1U, 2U, 3U, 4U, 5U}},
                                      {"x", std::vector{10.0F, 20.0F, 30.0F, 40.0F, 40.0F}},
                                      {"y", std::vector{0.0F, 1.0F, 3.0F, 6.0F, 6.0F}},
                                      {"z", std::vector{1.0F, 2.0F, 3.0F, 4.0F, 4.0F}}}};
    const ResultFile file = readResultFile(Scratch::take(bytes, "results.csv"));
    for (const EventLists& lists : file.events) {
        promise(lists.starts.size() == lists.count() + 1 && lists.weights.size() == lists.count(), "lists are whole");
        promise(lists.places.empty() || lists.places.size() == lists.hits.size(), "all hits have a place, or none");
        std::vector<std::uint32_t> rows = locateHits(file, lists, Dataset(), event, {});
        for (std::size_t i = 0; i < lists.count(); ++i) {
            promise(lists.starts[i] < lists.starts[i + 1] && lists.starts[i + 1] <= rows.size(), "a list has hits");
            HitPositions(event.hits, {})
                .sortByFlight(std::span(rows).first(lists.starts[i + 1]).subspan(lists.starts[i]));
        }
    }
}

/// Another program's seeds, and then its tracks, as far as the tables of the tracks that they give.
void runOutsideResults(std::string_view bytes) {
    if (startsReaderProgram(bytes))
        return;
    // A file that keeps its name, size and time is not read again.
    static unsigned turn = 0;
    const char letter = static_cast<char>('a' + ++turn % 26);
    Study study = smallExample().study;
    for (const std::string kind : {"seeds", "tracks"})
        if (const fs::path path = Scratch::take(bytes, letter + kind + ".csv"); !path.empty())
            study.setValue("input." + kind, std::vector{path.string()});
    const std::unique_ptr<Pipeline> pipeline = Pipeline::create(nullptr);
    pipeline->select(smallExample().data, {0, 1}, study);
    const std::vector<double> hits = pipeline->table(tables::tracks)["hits"].numbers();
    promise(std::reduce(hits.begin(), hits.end()) == static_cast<double>(pipeline->table(tables::trackHits).rowCount()),
            "each hit of a track has a row");
    pipeline->metrics(jobs::tracks);
}

} // namespace

std::span<const Target> targets() {
    static constexpr auto all = std::to_array<Target>({{"csv", readCsv},
                                                       {"expression", readExpression},
                                                       {"study", readStudy},
                                                       {"scenarios", readStudyScenarios},
                                                       {"layers", readLayers},
                                                       {"passes", readPasses},
                                                       {"field", readFieldMap},
                                                       {"acts", readActsConfig},
                                                       {"tune", readTuneHistory},
                                                       {"geometry", readGeometry},
                                                       {"results", readResults},
                                                       {"outside", runOutsideResults}});
    return all;
}

} // namespace seedbed::fuzz
