#include "tests/fuzz/targets.h"

#include "compute/base/core/files.h"
#include "compute/base/expression/evaluate.h"
#include "compute/base/settings/study_file.h"
#include "compute/input/experiments/read_source.h"
#include "compute/input/geometry/geometry_file.h"
#include "compute/input/outside/flight_order.h"
#include "compute/input/outside/locate_hits.h"
#include "compute/pipeline/stage.h"

#include <array>
#include <cmath>
#include <fstream>

namespace seedbed::fuzz {
namespace {

namespace fs = std::filesystem;

void promise(bool kept, const char* what) {
    if (!kept)
        throw std::logic_error(what);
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
    static fs::path take(std::string_view& bytes, std::string_view name) {
        static const Scratch scratch;
        const std::string_view part = bytes.substr(0, bytes.find('\f'));
        bytes.remove_prefix(std::min(bytes.size(), part.size() + 1));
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
    const auto takeLine = [&] {
        std::string line(bytes.substr(0, bytes.find('\n')));
        bytes.remove_prefix(std::min(bytes.size(), line.size() + 1));
        return line;
    };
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
    try {
        std::string_view text = written;
        applyStudyFile(again, Scratch::take(text, "study.toml"));
    } catch (const Error& error) {
        throw std::logic_error(std::string("a written study is refused: ") + error.what());
    }
    promise(studyFileText(again, path.parent_path()) == written, "a written study reads back the same");
    if (const std::size_t equals = bytes.find('='); equals != std::string_view::npos)
        study.setText(bytes.substr(0, equals), bytes.substr(equals + 1));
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

} // namespace

std::span<const Target> targets() {
    static constexpr std::array<Target, 5> all{{{"csv", readCsv},
                                                {"expression", readExpression},
                                                {"study", readStudy},
                                                {"geometry", readGeometry},
                                                {"results", readResults}}};
    return all;
}

} // namespace seedbed::fuzz
