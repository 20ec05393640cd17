#include "compute/engine/run/report_format.h"

#include "compute/base/core/machine.h"
#include "compute/base/core/text.h"
#include "compute/base/device/device_info.h"

#include <cmath>

namespace seedbed {
namespace {

Json jsonOfCell(const Column& column, std::size_t row) {
    std::string text = column.toText(row);
    if (text.empty())
        return nullptr;
    if (column.type() == ColumnType::Text || !std::isfinite(column.number(row)))
        return text;
    if (column.type() == ColumnType::Flag)
        return column.integer(row) != 0;
    // Going through its text keeps an id whole, and a float short.
    return column.type() == ColumnType::Double ? Json(column.number(row)) : Json::parse(text);
}

} // namespace

Json jsonHead(std::string_view command, std::span<const InputFile> inputs) {
    Json json{{"format", summaryFormat}, {"version", version()}, {"command", command}, {"inputs", Json::array()}};
    for (const InputFile& file : inputs)
        json["inputs"].push_back({{"path", file.path}, {"bytes", file.bytes}, {"checksum", file.checksum}});
    return json;
}

Json jsonOfRows(const Table& table) {
    Json rows = Json::array();
    for (std::size_t row = 0; row < table.rowCount(); ++row)
        for (const auto& [name, column] : table.columns())
            rows[row][name] = jsonOfCell(column, row);
    return rows;
}

std::string jsonText(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string verifiedLine(bool same, std::string_view device) {
    return labelled("verified", !same                     ? "NO"
                                : device == referenceName ? "only against a second run of the reference itself"
                                                          : "the same bytes as the reference");
}

} // namespace seedbed
