#pragma once

#include "compute/engine/run/suited_study.h"
#include "compute/input/dataset/dataset.h"
#include "compute/pipeline/job.h"
#include "compute/stages/grid/settings.h"
#include "compute/stages/seeding/figures.h"

#include <nlohmann/json_fwd.hpp>

namespace seedbed {

/// Wall time, less any time spent compiling, which is counted apart. Steps add up over the workers of a run, which
/// overlap, so together they can exceed the total.
struct Timings {
    double read = 0;
    double compile = 0;
    double upload = 0;
    double misalign = 0;
    double select = 0;
    double grid = 0;
    double booklet = 0;
    double explain = 0;
    double fold = 0;
    double write = 0;
    double total = 0;

    Timings& operator+=(const Timings& more);
};

struct GridFigures {
    std::uint64_t inputHits = 0; ///< before `input.where` and `grid.outside` left any out
    std::uint64_t hits = 0;      ///< in the grid
    std::uint64_t below = 0;
    std::uint64_t above = 0;
    Strategy strategy = Strategy::Local; ///< of several batches, the one that kept least in local memory

    GridFigures& operator+=(const GridFigures& more);
};

struct DetectorFigures {
    std::uint64_t modules = 0;
    std::uint64_t otherShapes = 0; ///< modules whose shape is not modelled
    std::uint64_t movedModules = 0;
    std::uint64_t hitsOffModule = 0;
};

/// What became of a batch on a device. A timing probe only measures the device, and its result is not used.
enum class BatchStatus { Counted, TimingProbe, Failed };

/// In milliseconds from the start of the run.
struct BatchSpan {
    double startMs = 0;
    double endMs = 0;
    BatchStatus status = BatchStatus::Counted;
};

/// One device's part in a run.
struct DeviceWork {
    std::string name;
    std::uint64_t events = 0;
    std::uint64_t batches = 0;
    double busyMs = 0; ///< while it held any batch
    bool retired = false;
    std::size_t heldBatches = 0; ///< at this moment
    std::vector<BatchSpan> timeline;

    /// "used", "unused" or "retired".
    std::string_view state() const { return retired ? "retired" : batches > 0 ? "used" : "unused"; }
};

/// What a command that builds on a job, as `explain` does on Booklet, adds to its summary.
struct Supplement {
    virtual ~Supplement() = default;

    virtual std::string_view command() const = 0;
    virtual void addFields(nlohmann::ordered_json& json) const = 0;
    virtual std::string lines() const = 0;
};

struct Summary {
    Job job = Job::Grid;
    std::vector<InputFile> inputs;
    std::string device; ///< the names of all that were given
    std::vector<DeviceWork> devices;
    std::uint64_t peakDeviceBytes = 0;
    std::uint64_t events = 0;
    EventRange eventRange;
    std::uint64_t layers = 0;
    SettingsOrigin origin;
    GridFigures grid;
    std::optional<DetectorFigures> detector;
    std::optional<BookletFigures> booklet;
    std::string truthCuts; ///< in words
    std::shared_ptr<const Supplement> supplement;
    std::optional<std::uint64_t> groups;
    std::vector<std::string> skipped; ///< why each file was left out under `input.skip_bad`
    std::vector<std::string> warnings;
    Timings timingsMs;
    std::optional<bool> verified;
    std::string difference; ///< the first that verification found
};

std::string toJson(const Summary& summary);
std::string toText(const Summary& summary);

} // namespace seedbed
