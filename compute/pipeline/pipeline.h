#pragma once

#include "compute/engine/run/summary.h"
#include "compute/stages/fold/result.h"
#include "compute/stages/grid/picture.h"
#include "compute/stages/grid/plan.h"

#include <stop_token>

namespace seedbed {

class Device;
struct Misalignment;
struct SeedView;

/// One batch of events on its way through the stages, on a device or on the reference. It belongs to one thread.
///
/// A stage runs when something first asks for its result, which then stays on the device until a setting of that
/// stage, or of an earlier one, changes. After any exception the pipeline can be used again.
class Pipeline {
public:
    /// A null device gives the plain C++ reference. On a device, its buffers stay within `deviceBytes`.
    static std::unique_ptr<Pipeline> create(const Device* device, std::optional<std::uint64_t> deviceBytes = {});
    virtual ~Pipeline() = default;

    /// Says what the next calls are about. The study must be valid for the stages that they need. Once `stop` is
    /// requested they throw Cancelled at their next step.
    virtual void select(std::shared_ptr<const Dataset> data, EventRange events, const Study& study,
                        std::stop_token stop = {}) = 0;

    /// The token that was last selected, for other work on behalf of the same request.
    virtual std::stop_token stopToken() const = 0;

    /// The same selection without misalignment, in a twin that keeps its own results; null if there is none to undo.
    virtual Pipeline* nominal() = 0;

    virtual Table table(TableId id) = 0;
    virtual std::shared_ptr<const GridPlan> gridPlan() = 0;
    virtual GridFigures gridFigures() = 0;

    virtual std::shared_ptr<const Misalignment> misalignment() = 0;
    /// Reads the detector's arrays back from the device, and names the first that does not hold the host's bytes.
    virtual std::optional<std::string> checkDetector() = 0;

    virtual BookletFigures bookletFigures() = 0;
    virtual Table claimedParticles() = 0;

    /// This batch's share of a fold, which merges exactly with other batches'.
    virtual std::shared_ptr<const Aggregates> foldPart() = 0;
    /// The fold of this batch alone.
    virtual FoldResult fold() = 0;
    /// This batch's rows of the folded table that have a group's keys.
    virtual Table rowsOfGroup(std::span<const KeyValue> keys) = 0;

    virtual Picture draw(const HitView& view) = 0;
    virtual Picture draw(const MapView& view) = 0;
    virtual Picture draw(const ThumbnailView& view) = 0;
    virtual Picture draw(const SeedView& view) = 0;

    /// What the stages that now hold a result took when they ran.
    virtual Timings timings() const = 0;
};

/// Compares a job's tables and figures exactly, and words the first difference.
std::optional<std::string> findDifference(Pipeline& actual, Pipeline& reference, Job job);

} // namespace seedbed
