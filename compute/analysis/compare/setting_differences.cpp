#include "compute/analysis/compare/setting_differences.h"

#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/value_text.h"
#include "compute/stages/tracks/idle_settings.h"
#include "compute/stages/tracks/passes.h"
#include "compute/stages/tracks/settings.h"

#include <fmt/core.h>

#include <set>

namespace seedbed {
namespace {

std::string labelWithUnit(const SettingInfo& info) {
    return info.unit.empty() ? std::string(info.label) : fmt::format("{} [{}]", info.label, info.unit);
}

std::string distinctLabel(const std::string& key) {
    const SettingInfo& info = findSetting(key);
    return info.isFamily() ? key : labelWithUnit(info) + groupSuffixOf(info);
}

/// Lists the differences of one setting.
class DifferenceLister {
public:
    DifferenceLister(const std::string& key, std::span<const Study> all, const Stages& stages,
                     std::vector<SettingDifference>& list)
        : m_key(key), m_info(findSetting(key)), m_all(all), m_list(list) {
        for (const Study& study : all)
            if (outsideKeyBypassing(m_info, study, stages.contains(stages::following)).empty())
                m_studies.push_back(&study);
    }

    void add() {
        if (std::ranges::all_of(m_studies, [&](const Study* one) { return valueIn(*one) == valueIn(*m_studies[0]); }))
            return;
        if (m_info.type != ValueType::Rows)
            return addRow(distinctLabel(m_key), [&](const Study& study) { return settingText(m_key, valueIn(study)); });
        addIfUnlike(distinctLabel(m_key), [&](const Study& study) { return counted(rowsIn(study).size(), "row"); });
        const std::vector sizes = mapped(m_studies, [&](const Study* study) { return rowsIn(*study).size(); });
        const auto [fewest, most] = std::ranges::minmax(sizes);
        if (fewest == 0)
            return;
        // The rows after one that was put in or taken out have moved, and not changed.
        while (fewest < most && m_sharedTail < fewest && agreeFromTheEnd(m_sharedTail))
            ++m_sharedTail;
        for (std::size_t row = 0; row < most - m_sharedTail; ++row)
            addCellsOf(row);
    }

private:
    using TextOf = std::function<std::string(const Study&)>;

    const Value& valueIn(const Study& study) const { return study.value(m_key); }

    SettingRows rowsIn(const Study& study) const {
        const auto* rows = std::get_if<SettingRows>(&valueIn(study));
        return rows ? *rows : SettingRows();
    }

    bool agreeFromTheEnd(std::size_t back) const {
        const auto rowOf = [&](const Study* study) { return rowsIn(*study)[rowsIn(*study).size() - 1 - back]; };
        return std::ranges::all_of(m_studies, [&](const Study* study) { return rowOf(study) == rowOf(m_studies[0]); });
    }

    bool hasRow(const Study& study, std::size_t row) const { return row + m_sharedTail < rowsIn(study).size(); }

    void addCellsOf(std::size_t row) {
        std::set<std::string> names;
        for (const Study* study : m_studies)
            if (const SettingRows rows = rowsIn(*study); hasRow(*study, row))
                for (const auto& cell : rows[row])
                    names.insert(cell.first);
        for (const std::string& name : names) {
            // The same multiple of a setting that differs is told by that setting's own row.
            if (agreeOn([&](const Study& study) { return cellText(study, row, name, nullptr); }))
                continue;
            const SettingInfo* overridden = &m_info == &settings::trackPasses ? settingOfPassCell(name) : nullptr;
            addIfUnlike(overridden ? fmt::format("Pass {}, {}", row + 1, labelWithUnit(*overridden))
                                   : fmt::format("{}, row {}, {}", distinctLabel(m_key), row + 1, name),
                        [&](const Study& study) { return cellText(study, row, name, overridden); });
        }
    }

    /// A pass without the cell has the value of the setting that it would override.
    std::string cellText(const Study& study, std::size_t row, const std::string& name,
                         const SettingInfo* overridden) const {
        if (!hasRow(study, row))
            return "–";
        const SettingRow cells = rowsIn(study)[row];
        const auto cell = cells.find(name);
        if (cell == cells.end())
            return overridden ? describeValue(*overridden, study.value(overridden->key)) : "–";
        if (const auto multiple = overridden ? multipleInCell(*overridden, cell->second, study) : std::nullopt)
            return fmt::format("{:.6g}", *multiple);
        return withEachReplaced(cell->second, '"', "");
    }

    bool agreeOn(const TextOf& textOf) const {
        return std::ranges::all_of(m_studies,
                                   [&](const Study* study) { return textOf(*study) == textOf(*m_studies[0]); });
    }

    void addIfUnlike(std::string label, const TextOf& textOf) {
        if (!agreeOn(textOf))
            addRow(std::move(label), textOf);
    }

    void addRow(std::string label, const TextOf& textOf) {
        std::vector<std::string> values = mapped(
            m_all, [&](const Study& study) { return std::ranges::count(m_studies, &study) > 0 ? textOf(study) : "–"; });
        m_list.push_back({m_key, std::move(label), std::move(values)});
    }

    const std::string& m_key;
    const SettingInfo& m_info;
    std::span<const Study> m_all;
    std::vector<const Study*> m_studies; ///< those in which the setting acts
    std::size_t m_sharedTail = 0;        ///< rows at the end that are alike, in tables of unlike lengths
    std::vector<SettingDifference>& m_list;
};

} // namespace

std::vector<SettingDifference> settingDifferences(std::span<const Study> studies, const Stages& stages) {
    std::set<std::string> keys;
    for (const Study& study : studies)
        std::ranges::copy(differingKeys(studies.front(), study), std::inserter(keys, keys.end()));
    std::vector<SettingDifference> differences;
    for (const std::string& key : keys)
        if (stages.contains(findSetting(key).stage))
            DifferenceLister(key, studies, stages, differences).add();
    return differences;
}

std::string groupSuffixOf(const SettingInfo& info) {
    const bool isShared = std::ranges::count(allSettings(), info.label, &SettingInfo::label) > 1;
    return isShared && !info.group.empty() && info.group != info.label ? fmt::format(" ({})", info.group) : "";
}

std::string settingText(const std::string& key, const Value& value) {
    if (const auto* layout = std::get_if<Layout>(&value))
        return counted(layout->size(), "layer");
    return describeValue(findSetting(key), value);
}

} // namespace seedbed
