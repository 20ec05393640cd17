#include "compute/engine/run/self_test_cases.h"

#include "compute/base/expression/settings.h"
#include "compute/input/loading/load.h"
#include "compute/pipeline/pipeline.h"
#include "compute/pipeline/schemas.h"
#include "compute/stages/grid/settings.h"
#include "compute/stages/misalign/misalignment.h"
#include "compute/stages/misalign/settings.h"
#include "compute/stages/seeding/settings.h"

#include <array>
#include <utility>

namespace seedbed {
namespace {

using Assignments = std::vector<std::pair<std::string_view, std::string_view>>;

struct SelfTestCase {
    Job job;
    Assignments settings;
};

/// About 100,000 hits. That is several tiles of every sort and scan, and more turns of a serial loop than the 65,535
/// after which Mesa 22 leaves it.
SelfTestCase onFullEvent(Job job, Assignments settings) {
    settings.insert(settings.end(), {{"input.paths", "example:silicon"}, {"example.events", "1"}});
    return {job, std::move(settings)};
}

/// About 10,000 hits in all, so that the reference is quick to find their seeds.
SelfTestCase onSmallEvents(Job job, Assignments settings) {
    settings.insert(settings.end(),
                    {{"input.paths", "example:silicon"}, {"example.events", "2"}, {"example.particles", "400"}});
    return {job, std::move(settings)};
}

std::vector<SelfTestCase> strategyCases() {
    return {onSmallEvents(Job::Grid, {{"grid.strategy", "local"}}),
            onFullEvent(Job::Grid, {{"grid.strategy", "mixed"}}),
            onFullEvent(Job::Grid, {{"grid.strategy", "global"}})};
}

std::vector<SelfTestCase> casesOf(SelfTest test, const DeviceInfo& info) {
    switch (test) {
    case SelfTest::Grid:
        // Left to itself, a CPU has one strategy, and a GPU takes any.
        return info.prefersSerialLoops() ? std::vector{onFullEvent(Job::Grid, {})} : strategyCases();
    case SelfTest::GridStrategies:
        return strategyCases();
    case SelfTest::Selection:
        return {onFullEvent(Job::Grid, {{"define.slope", "z / sqrt(x * x + y * y)"},
                                        {"input.where", "abs(slope) < 3 and atan2(y, x) > -2"},
                                        {"grid.z_max", "100"},
                                        {"grid.outside", "drop"}})};
    case SelfTest::Misalignment:
        return {onSmallEvents(Job::Detector, {{"misalign.shift", "0.1, 0.2, 0.3"},
                                              {"misalign.tilt", "0.001, 0.002, 0.003"},
                                              {"input.smear", "0.01, 0.02"}})};
    case SelfTest::Triplets:
        return {onSmallEvents(Job::Booklet, {{"booklet.method", "triplets"}}),
                onSmallEvents(Job::Booklet, {{"booklet.method", "triplets"}, {"booklet.field", "0"}})};
    case SelfTest::Links:
        return {{Job::Booklet,
                 {{"input.paths", "example:tpc"},
                  {"example.events", "2"},
                  {"example.particles", "100"},
                  {"booklet.method", "links"}}}};
    case SelfTest::Fold:
        break;
    }
    // A GPU tallies few groups in local memory, and many in global memory.
    return {
        onFullEvent(Job::Fold, {{"fold.where", "z > -500"},
                                {"fold.by", "layer_id"},
                                {"fold.values", R"-(["count()", "std(z)", "max(r)", "quantile(round(x), 0.9)"])-"}}),
        onFullEvent(Job::Fold, {{"fold.by", R"-(["bin(x, 200, -1000, 1000)", "bin(y, 200, -1000, 1000)"])-"},
                                {"fold.values", R"-(["count()", "sum(z)"])-"}})};
}

} // namespace

std::string_view nameOf(SelfTest test) {
    constexpr std::array names{"grid", "strategies", "selection", "misalignment", "triplets", "links", "fold"};
    return names.at(static_cast<std::size_t>(test));
}

SelfTests selfTestsFor(Job job, const Study& study, const Dataset& data) {
    SelfTests tests{SelfTest::Grid};
    if (study[settings::gridStrategy] != Strategy::Auto)
        tests.insert(SelfTest::GridStrategies);
    if (!study[settings::inputWhere].empty() || !study.family(settings::defines).empty() ||
        study[settings::gridOutside] == Outside::Drop)
        tests.insert(SelfTest::Selection);
    if (job == Job::Detector || withoutMisalignment(study) != study ||
        study[settings::inputSmear] != Study()[settings::inputSmear])
        tests.insert(SelfTest::Misalignment);
    const std::optional<TableId> folded = job == Job::Fold ? findFoldedTable(study, data) : std::nullopt;
    if (job == Job::Booklet || (folded && stageOf(*folded) > Stage::Grid))
        tests.insert(study[settings::bookletMethod] == Method::Links ? SelfTest::Links : SelfTest::Triplets);
    if (job == Job::Fold)
        tests.insert(SelfTest::Fold);
    return tests;
}

SelfTests usualSelfTests(const Study& study) {
    SelfTests tests = allSelfTests();
    if (study[settings::gridStrategy] == Strategy::Auto)
        tests.erase(SelfTest::GridStrategies);
    return tests;
}

SelfTests allSelfTests() {
    using enum SelfTest;
    return {Grid, GridStrategies, Selection, Misalignment, Triplets, Links, Fold};
}

std::optional<std::string> findDifference(SelfTest test, const Device& device, const std::stop_token& stop) {
    const std::unique_ptr<Pipeline> actual = Pipeline::create(&device);
    const std::unique_ptr<Pipeline> reference = Pipeline::create(nullptr);
    Study previous;
    std::shared_ptr<const Dataset> data;
    for (const auto& [job, assignments] : casesOf(test, device.info())) {
        Study study;
        for (const auto& [key, text] : assignments)
            study.setText(key, text);
        if (differIn(Stage::Input, std::exchange(previous, study), study))
            data = loadDataset(study, {.stop = stop});
        for (Pipeline* pipeline : {actual.get(), reference.get()})
            pipeline->select(data, {0, data->events.size()}, study, stop);
        if (auto difference = findDifference(*actual, *reference, job))
            return difference;
    }
    return std::nullopt;
}

} // namespace seedbed
