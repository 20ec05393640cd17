#include "compute/stages/seeding/middle_ranges.h"

#include "compute/base/settings/row_reader.h"
#include "compute/base/settings/value_text.h"
#include "compute/stages/seeding/optional_settings.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

MiddleRange readMiddleRange(const RowReader& reader) {
    reader.allowOnly({"z_min", "z_max", "r_min", "r_max"});
    const MiddleRange open;
    const MiddleRange range{reader.number("z_min", {-infinity, infinity}).value_or(open.zMin),
                            reader.number("z_max", {-infinity, infinity}).value_or(open.zMax),
                            reader.number("r_min", {0, settings::largestCut}).value_or(open.rMin),
                            reader.number("r_max", {0, infinity}).value_or(open.rMax)};
    if (range.zMin >= range.zMax || range.rMin > range.rMax)
        reader.refuse("Its limits leave no room for a hit. Put z_min below z_max, and r_min below r_max.");
    return range;
}

} // namespace

std::vector<MiddleRange> middleRangesOf(const Study& study) {
    std::vector<MiddleRange> ranges;
    for (const SettingRow& row : study[settings::middleRanges]) {
        const RowReader reader(settings::middleRanges, row, ranges.size());
        const MiddleRange range = readMiddleRange(reader);
        for (std::size_t i = 0; i < ranges.size(); ++i)
            if (range.zMin < ranges[i].zMax && ranges[i].zMin < range.zMax)
                reader.refuse(fmt::format("It overlaps row {} in z. Give each z one range of r.", i + 1));
        ranges.push_back(range);
    }
    std::ranges::sort(ranges, {}, &MiddleRange::zMin);
    return ranges;
}

SettingRow toRow(const MiddleRange& range) {
    SettingRow row;
    for (const auto& [name, limit] : {std::pair("z_min", &MiddleRange::zMin), std::pair("z_max", &MiddleRange::zMax),
                                      std::pair("r_min", &MiddleRange::rMin), std::pair("r_max", &MiddleRange::rMax)})
        if (range.*limit != MiddleRange().*limit)
            row[name] = toToml(range.*limit);
    return row;
}

} // namespace seedbed
