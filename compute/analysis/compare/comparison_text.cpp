#include "compute/analysis/compare/compare.h"
#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/stages/track_truth/judging.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

using TextRows = std::vector<std::vector<std::string>>;

/// Left-aligned columns, then a blank line. The first row is the heading, and alone it prints nothing.
std::string textBlock(const TextRows& rows) {
    if (rows.size() < 2)
        return {};
    std::vector<std::size_t> widths(rows.front().size());
    for (const auto& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::size_t letters = std::ranges::count_if(row[i], [](char byte) { return (byte & 0xC0) != 0x80; });
            widths[i] = std::max(widths[i], letters);
        }
    }
    std::string text;
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i)
            line += fmt::format("{:<{}}", row[i], widths[i] + 2);
        text += line.erase(line.find_last_not_of(' ') + 1) + "\n";
    }
    return text + "\n";
}

TextRows tableRows(const Table& table) {
    TextRows rows(table.rowCount() + 1);
    for (const auto& [name, column] : table.columns()) {
        rows[0].push_back(name);
        for (std::size_t row = 0; row < table.rowCount(); ++row) {
            const bool rounded = column.type() == ColumnType::Real && !column.toText(row).empty();
            rows[row + 1].push_back(rounded ? fmt::format("{:.4g}", column.number(row)) : column.toText(row));
        }
    }
    return rows;
}

std::vector<MetricChange> shownChanges(const Comparison& comparison) {
    const Metrics shown = shownMetrics(Metrics(mapped(comparison.metrics, &MetricChange::current)));
    std::vector<MetricChange> changes = comparison.metrics;
    std::erase_if(changes, [&](const MetricChange& change) { return !shown.has(change.metric().key); });
    return changes;
}

TextRows settingRows(const Comparison& comparison) {
    TextRows rows{{"setting", "reference", "current", "key"}};
    for (const auto& [key, label, values] : comparison.differences)
        rows.push_back({label, values[0], values[1], key});
    return rows;
}

TextRows figureRows(const Comparison& comparison) {
    TextRows rows{{"", "reference", "current", "change"}};
    const auto text = [](const Measurement& measured) { return toText(Measurement{measured.metric, measured.counts}); };
    for (const MetricChange& change : shownChanges(comparison))
        rows.push_back({change.metric().label, text(change.reference), text(change.current), changeText(change)});
    return rows;
}

std::string particleLines(const ParticleChanges& changes) {
    constexpr std::size_t mostListed = 10;
    std::string text = fmt::format("Of {}, {} gained and {} lost.\n\n", counted(changes.sharedTargets, "shared target"),
                                   withCommas(changes.gained.rowCount()), withCommas(changes.lost.rowCount()));
    for (const auto& [title, table] : {std::pair("Gained", &changes.gained), std::pair("Lost", &changes.lost)})
        if (const std::size_t count = table->rowCount(); count > 0)
            text += fmt::format("{}{}:\n{}", title,
                                count > mostListed ? fmt::format(" (the first {}; --json lists all)", mostListed) : "",
                                textBlock(tableRows(table->slice(0, std::min(count, mostListed)))));
    return text;
}

/// "95.0% → 97.1%" for the bin that starts at `low`.
std::string binCell(const Profile& profile, double low, bool isShare) {
    const auto bin = std::ranges::find(profile, low, &ProfileBin::low);
    const auto valueText = [&](const std::optional<Estimate>& estimate) -> std::string {
        if (!estimate)
            return "–";
        return isShare ? fmt::format("{:.1f}%", 100 * estimate->value) : fmt::format("{:.2f}", estimate->value);
    };
    return bin == profile.end() ? "" : fmt::format("{:>6} → {:>6}", valueText(bin->reference), valueText(bin->current));
}

std::string binEdges(const ProfileBin& bin) {
    return fmt::format("{:.3g} to {:.3g}", bin.low, bin.high);
}

TextRows etaRows(const Comparison& comparison) {
    TextRows rows{{"η", "efficiency", "acceptance", "layers hit"}};
    for (const ProfileBin& bin : comparison.acceptance)
        rows.push_back({binEdges(bin), binCell(comparison.efficiencyEta, bin.low, true),
                        binCell(comparison.acceptance, bin.low, true), binCell(comparison.layers, bin.low, false)});
    return rows;
}

TextRows lossRows(const Comparison& comparison) {
    TextRows rows{{"targets lost to", "η", "reference → current"}};
    for (const auto& [reason, before, after, profile] : comparison.losses) {
        rows.push_back({reason, "all", fmt::format("{:>6} → {:>6}", withCommas(before), withCommas(after))});
        for (const ProfileBin& bin : profile)
            if (bin.reference.value_or(Estimate()).value != bin.current.value_or(Estimate()).value)
                rows.push_back({"", binEdges(bin), binCell(profile, bin.low, true)});
    }
    return rows;
}

/// A column for each result. A figure that one lacks has a dash there.
TextRows overviewRows(std::span<const Comparison> comparisons) {
    TextRows rows{{"", comparisons.front().referenceName}};
    for (const Comparison& comparison : comparisons) {
        for (const MetricChange& change : shownChanges(comparison)) {
            auto row = std::ranges::find(rows, change.metric().label, [](const auto& cells) { return cells.front(); });
            if (row == rows.end())
                row = rows.insert(row, {change.metric().label, briefText(change.reference)});
            row->resize(rows.front().size(), "–");
            row->push_back(briefText(change.current) + " (" + changeText(change) + ")");
        }
        rows.front().push_back(comparison.currentName);
    }
    for (std::vector<std::string>& row : rows)
        row.resize(rows.front().size(), "–");
    return rows;
}

} // namespace

std::string toText(std::span<const Comparison> comparisons) {
    if (comparisons.size() == 1)
        return toText(comparisons.front());
    const auto parts = mapped(comparisons, [](const Comparison& comparison) { return toText(comparison); });
    return textBlock(overviewRows(comparisons)) + joined(parts, "\n");
}

std::string toText(const Comparison& comparison) {
    std::string text = textBlock({{"reference", comparison.referenceName}, {"current", comparison.currentName}});
    text += textBlock(figureRows(comparison));
    text += comparison.differences.empty() ? "No setting differs.\n\n" : textBlock(settingRows(comparison));
    if (comparison.particles)
        text += particleLines(*comparison.particles);
    text += textBlock(etaRows(comparison));
    text += textBlock(lossRows(comparison));
    for (const std::string& note : comparison.notes)
        text += note + "\n";
    return text.erase(text.find_last_not_of('\n') + 1) + "\n";
}

} // namespace seedbed
