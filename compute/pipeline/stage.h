// All that the engine knows of a stage. docs/developing.md says how to add one.
#pragma once

#include "compute/base/device/device_info.h"
#include "compute/pipeline/batch.h"

namespace seedbed {

/// A table where its stage made it. The pipeline moves it to whichever side asks for it.
using MadeTable = std::variant<Table, DeviceTable>;

struct TableInfo {
    std::string_view name;
    OnBatch<MadeTable> rows;
    /// Its columns before anything runs. Fold takes only a table that has them.
    std::function<Schema(const Study&, const Dataset&)> schema;
    /// Without this, any input that has events has the table.
    std::function<bool(const Dataset&)> existsFor;
    /// Otherwise it describes the detector or the whole run, and is made once, on the host.
    bool perEvent = true;
    std::vector<std::string_view> addsUp; ///< of such a table, the UInt64 columns that add up over shards
    std::vector<std::string_view> fills;  ///< the columns that an earlier stage's table of this name leaves empty
    bool onlyOnRequest = false;
    bool comesFirst = false;
};

/// What a stage's settings are checked against, once they are known to be in range.
struct Checked {
    const Study& study;
    const Dataset* data = nullptr;
    const std::optional<DeviceInfo>& device; ///< none for the reference
    bool isBlocked = false;                  ///< by a problem of an earlier stage
};

/// What a batch takes while it is at work.
struct Memory {
    std::uint64_t deviceBytes = 0;
    std::uint64_t hostBytes = 0;
    std::uint64_t largestBufferBytes = 0;
    std::uint64_t cells = 0;
};

/// What a stage says of a whole run, apart from its batches.
struct RunFacts {
    Counts counts;
    std::string lines; ///< for the text summary
    std::vector<std::string> warnings;
    std::vector<InputFile> inputs; ///< that it reads besides the data
};

/// A small job whose result on a device must be the reference's, byte for byte, before the device gives any others.
struct SelfTestCase {
    using Assignments = std::vector<std::pair<std::string_view, std::string_view>>;

    Job job;
    Assignments settings;

    /// About 100,000 hits. That is several tiles of every sort and scan, and more turns of a serial loop than the
    /// 65,535 after which Mesa 22 leaves it.
    static SelfTestCase onFullEvent(Job job, Assignments settings);
    /// About 10,000 hits in all, so that the reference is quick to find their seeds.
    static SelfTestCase onSmallEvents(Job job, Assignments settings);
};

/// One for each family of kernels, so that a job waits for few that it would not have compiled anyway.
struct SelfTest {
    std::string_view name;
    std::function<std::vector<SelfTestCase>(const DeviceInfo&)> cases;
    std::function<bool(const Study&)> isNeeded = [](const Study&) { return true; };
    bool rare = false; ///< the window runs it only once it is needed
};

/// Its settings name it themselves. Only `id` and `reads` must be given.
struct Stage {
    StageId id;
    std::vector<StageId> reads;
    /// For a stage that reads whichever table the study names. It comes after all the others.
    std::function<std::optional<TableId>(const Study&, const Dataset&)> readsTable;
    const Job* job = nullptr; ///< whose tables and metrics it adds to
    std::string_view timedAs; ///< in `timings_ms`, if not under its own name

    std::vector<TableInfo> tables;
    std::vector<Metric> metrics;
    OnBatch<Counts> counts;
    /// Those whose counts are left out beside this stage's, since they would describe something else.
    std::function<Stages(const Study&)> silences;
    /// Called once for a run, on a pipeline of the reference that has all its events selected.
    std::function<RunFacts(Pipeline&)> facts;
    /// For the text summary, in place of a line for each metric.
    std::function<std::string(const Metrics&)> lines;
    /// Those that follow from a whole run's metrics.
    std::function<std::vector<std::string>(const Metrics&, const Study&)> warnings;

    /// It must be pure and quick, since the window calls it on every edit.
    std::function<std::vector<Problem>(const Checked&)> problems;
    std::function<Memory(const Study&, const Dataset&, std::uint64_t events, std::uint64_t hits)> memory;
    std::vector<SelfTest> selfTests;
    /// For `--verify`: names the first array on the device that does not hold the host's bytes, if no table shows it.
    OnBatch<std::optional<std::string>> readBack;

    std::string_view timingName() const { return timedAs.empty() ? id.name : timedAs; }
};

/// Define one at namespace scope, and the program has the stage.
class DeclaredStage {
public:
    explicit DeclaredStage(Stage stage) noexcept;
    DeclaredStage(const DeclaredStage&) = delete;
    DeclaredStage& operator=(const DeclaredStage&) = delete;

private:
    Stage m_stage;
};

/// Each after those that it reads.
const std::vector<const Stage*>& declaredStages();
std::vector<const Stage*> inOrder(const Stages& stages);
const Stage& stageNamed(StageId id);
Stages allStages();
/// The stage and all that it reads, directly or not.
const Stages& upTo(StageId stage);

const TableInfo& infoOf(TableId table);
/// Of several that share a name, the last.
std::vector<TableId> tablesOf(const Stages& stages);
/// Those that Fold can take from this data; again the last of each name.
std::vector<TableId> foldableTables(const Dataset& data);
std::vector<std::string> namesOf(std::span<const TableId> tables);

} // namespace seedbed
