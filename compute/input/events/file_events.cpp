#include "compute/input/events/file_events.h"

#include "compute/base/core/mapped.h"
#include "compute/base/settings/input_settings.h"
#include "compute/input/tables/table_file.h"

#include <numeric>

namespace seedbed {

Column inMillimetres(const Column& column, const Study& study, int power) {
    const double unit = millimetresIn(study[settings::inputUnit]);
    Column reals = toReals(column);
    if (unit == 1)
        return reals;
    const double scale = std::pow(unit, power);
    return mapped(reals.values<float>(), [&](float value) -> float { return value * scale; });
}

Table withRowsAsHitIds(const Table& hits) {
    std::vector<std::uint32_t> ids(hits.rowCount());
    std::iota(ids.begin(), ids.end(), 0);
    Table table{{"hit_id", std::move(ids)}};
    for (const auto& [name, column] : hits.columns())
        table.set(name, column);
    return table;
}

} // namespace seedbed
