#include "compute/base/settings/row_reader.h"

#include "compute/base/core/number_text.h"
#include "compute/base/core/suggestion.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/value_text.h"

#include <fmt/core.h>

#include <set>

namespace seedbed {

SettingError::SettingError(const SettingInfo& setting, std::string message)
    : Error(Failure::Input, fmt::format("{}: {}", setting.key, message)),
      m_problem{std::string(setting.key), std::move(message)} {}

void RowReader::allowOnly(const std::vector<std::string>& names) const {
    for (const auto& [name, text] : m_row)
        if (std::ranges::find(names, name) == names.end())
            refuse(fmt::format("It can have no cell '{}'. {}", name,
                               suggestion(name, names, "Its cells are " + joined(names) + ".")));
}

std::optional<double> RowReader::number(std::string_view name, Range range) const {
    return has(name) ? std::optional(numbers(name, 1, range).front()) : std::nullopt;
}

std::optional<std::pair<double, double>> RowReader::pair(std::string_view name, Range range) const {
    if (!has(name))
        return std::nullopt;
    const std::vector<double> both = numbers(name, 2, range);
    return std::pair(both[0], both[1]);
}

std::optional<std::vector<std::uint64_t>> RowReader::ids(std::string_view name) const {
    if (!has(name))
        return std::nullopt;
    std::set<std::uint64_t> found;
    for (std::string item : itemsOf(name)) {
        std::erase(item, '"'); // TOML's integers stop at 2^63
        const std::optional<SignedInteger> listed = parseDigits(item);
        if (!listed || listed->negative)
            refuse(fmt::format("{} cannot be {}. Give an id, or a list of them.", name, m_row.find(name)->second));
        found.insert(listed->magnitude);
    }
    return std::vector(found.begin(), found.end());
}

bool RowReader::picks(std::string_view name, std::uint64_t id) const {
    const std::optional<std::vector<std::uint64_t>> listed = ids(name);
    return !listed || std::ranges::binary_search(*listed, id);
}

void RowReader::refuse(std::string_view message) const {
    throw SettingError(m_table, fmt::format("Row {}: {}", m_position + 1, message));
}

std::vector<std::string> RowReader::itemsOf(std::string_view name) const {
    const std::string_view text = m_row.find(name)->second;
    return splitOutsideBrackets(text.starts_with('[') ? text.substr(1, text.size() - 2) : text, ',');
}

std::vector<double> RowReader::numbers(std::string_view name, std::size_t count, Range range) const {
    const std::vector<std::string> items = itemsOf(name);
    std::vector<double> values;
    for (const std::string& item : items)
        if (const std::optional<double> value = parseDouble(item, '.'); value >= range.low && value <= range.high)
            values.push_back(*value);
    if (items.size() != count || values.size() != count)
        refuse(fmt::format("{} cannot be {}. Give {} from {} to {}.", name, m_row.find(name)->second,
                           count == 1 ? "a number" : "two numbers", range.low, range.high));
    return values;
}

} // namespace seedbed
