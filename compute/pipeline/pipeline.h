#pragma once

#include "compute/base/settings/study.h"
#include "compute/input/dataset/dataset.h"
#include "compute/pipeline/job.h"
#include "compute/pipeline/metrics.h"
#include "compute/pipeline/timings.h"

#include <stop_token>

namespace seedbed {

class Device;

/// A result holds for the selected events only, or for all of their dataset.
enum class Lifetime { Batch, Dataset };

/// One batch of events on its way through the stages, on a device or on the reference. It belongs to one thread.
///
/// A result is made when something first asks for it. It then stays on the device until a setting changes of its stage,
/// or of one that its stage reads. After any exception the pipeline can be used again.
class Pipeline {
public:
    /// A null device gives the plain C++ reference. On a device, its buffers stay within `deviceBytes`.
    static std::unique_ptr<Pipeline> create(const Device* device, std::optional<std::uint64_t> deviceBytes = {});
    Pipeline(const Pipeline&) = delete;
    Pipeline& operator=(const Pipeline&) = delete;
    virtual ~Pipeline() = default;

    /// Says what the next calls are about. The study must be valid for the stages that they need. Once `stop` is
    /// requested they throw Cancelled at their next step.
    void select(std::shared_ptr<const Dataset> data, EventRange events, const Study& study, std::stop_token stop = {});

    const Dataset& data() const { return *m_data; }
    EventRange events() const { return m_events; }
    const Study& study() const { return m_study; }
    const std::stop_token& stopToken() const { return m_stop; }

    /// The same events under other settings. The two share every result that the difference does not reach, and the
    /// branch keeps its others for the next call with this name.
    Pipeline& branch(const std::string& name, const Study& study);

    Table table(TableId id);
    Counts counts(const Stages& stages);
    Metrics metrics(const Job& job);

    /// What these stages' results took to make, as far as they are still held.
    Timings timings(const Stages& stages) const;
    /// From here on, the results that are held count as having taken no time.
    void restartTimings();

protected:
    /// The Host or the Stream, which a pipeline shares with its branches.
    struct Engine;
    struct Recipe {
        const void* key = nullptr;
        StageId stage;
        Lifetime lifetime = Lifetime::Batch;
        bool isTimed = true;
    };

    explicit Pipeline(std::shared_ptr<Engine> engine) : m_engine(std::move(engine)) {}

    Engine& engine() const { return *m_engine; }
    const void* resultOf(const Recipe& recipe, const std::function<std::shared_ptr<const void>()>& make);
    template <class Wanted>
    const Wanted& tableAs(TableId id);

private:
    struct Making;
    struct Kept {
        Recipe recipe;
        Stages dependsOn;
        double ms = 0;
        std::shared_ptr<const void> result;
    };

    static std::unique_ptr<Pipeline> on(std::shared_ptr<Engine> engine);
    const Kept* find(const void* key) const;
    const Kept& makeAndKeep(const Recipe& recipe, const std::function<std::shared_ptr<const void>()>& make);

    std::shared_ptr<Engine> m_engine; ///< first, since the results must go before their stream
    std::shared_ptr<const Dataset> m_data;
    EventRange m_events;
    Study m_study;
    std::stop_token m_stop;
    double m_compileMsBefore = 0;
    double m_keptMs = 0; ///< of all results so far
    std::map<const void*, Kept> m_kept;

    Pipeline* m_trunk = nullptr;
    Stages m_overridden; ///< the stages whose settings are not the trunk's
    std::map<std::string, std::unique_ptr<Pipeline>> m_branches;
};

} // namespace seedbed
