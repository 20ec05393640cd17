// A whole stage, which picks the seeds at high |η|. Linking this file is all that it takes to add it to the program.
#include "compute/pipeline/stage.h"
#include "compute/stages/truth/truth_stage.h"

#include <cmath>

namespace seedbed {
namespace {

constexpr StageId forward{"forward"};

const Setting<double> minEta{1,
                             {.key = "forward.min_eta",
                              .stage = forward,
                              .label = "Forward from |η|",
                              .group = "Forward",
                              .range = {0, 10},
                              .help = "Seeds beyond this are forward."}};

const Table& forwardSeeds(auto& batch) {
    return batch.keep(forward, [&] {
        const Table seeds = batch.table(tables::seeds);
        std::vector<std::uint32_t> rows;
        for (std::uint32_t row = 0; row < seeds.rowCount(); ++row)
            if (std::abs(seeds["eta"].number(row)) > batch.study()[minEta])
                rows.push_back(row);
        return Table{{"event", seeds["event"]}, {"eta", seeds["eta"]}}.gather(rows);
    });
}

const DeclaredStage forwardStage{{
    .id = forward,
    .reads = {stages::matching},
    .job = &jobs::booklet,
    .tables = {{.name = "forward",
                .rows = [](auto& batch) { return forwardSeeds(batch); },
                .schema =
                    [](const Study&, const Dataset&) {
                        return Schema{{"event", ColumnType::UInt64}, {"eta", ColumnType::Real}};
                    }}},
    .metrics = {{.key = "forward_seeds", .label = "Forward seeds"},
                {.key = "forward_share",
                 .label = "Forward share",
                 .kind = MetricKind::Ratio,
                 .part = "forward_seeds",
                 .whole = "seeds"}},
    .counts = [](auto& batch) { return Counts{{"forward_seeds", forwardSeeds(batch).rowCount()}}; },
}};

} // namespace
} // namespace seedbed
