#include "compute/stages/tracks/passes.h"

#include "compute/base/core/number_text.h"
#include "compute/base/settings/row_reader.h"
#include "compute/base/settings/value_text.h"
#include "compute/stages/seeding/row_settings.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/tracks/cell_name.h"
#include "compute/stages/tracks/settings.h"
#include "compute/stages/tracks/tracker_model.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

static_assert(MOST_BRANCHES == 4, "it is the end of the range of tracks.branches");

/// The 0.5 of the cell "x0.5".
std::optional<double> factorIn(std::string_view cell) {
    for (const std::string_view sign : {"\"x", "\"×"})
        if (cell.starts_with(sign))
            return parseDouble(cell.substr(sign.size(), cell.size() - sign.size() - 1), '.');
    return std::nullopt;
}

Value valueOfCell(const SettingInfo& info, std::string_view cell, const Study& study) {
    if (info.type != ValueType::Real || !factorIn(cell))
        return parseValue(info.key, cell);
    const std::optional<double> multiple = multipleInCell(info, cell, study);
    return multiple ? Value(*multiple) : Value();
}

Study overriddenBy(const RowReader& reader, const SettingRow& row, const Study& study) {
    using namespace settings;
    Study overridden = study;
    for (const auto& [name, cell] : row) {
        const SettingInfo* info = settingOfPassCell(name);
        if (!info)
            reader.allowOnly(passCellNames());
        try {
            overridden.setValue(info->key, valueOfCell(*info, cell, study));
        } catch (const InputError& error) {
            reader.refuse(error.what());
        }
    }
    for (const Problem& problem : findRangeProblems(overridden, {stages::seeding, stages::sorting, stages::following}))
        reader.refuse(toText(problem));
    overridden.set(minLayers, std::max(study[minLayers], overridden[minLayers]));
    overridden.set(minQuality, std::max(study[minQuality], overridden[minQuality]));
    return overridden;
}

shared::FollowRules followRulesOf(const Study& study) {
    using namespace settings;
    const auto real = [&](const Setting<double>& setting) { return static_cast<float>(study[setting]); };
    const auto count = [&](const Setting<std::int64_t>& setting) { return static_cast<std::uint32_t>(study[setting]); };
    const std::vector<double> spot = study[beamSpotSize];
    return {.material = materialModelOf(study),
            .beamSpot = {.varianceAcross = static_cast<float>(spot[0] * spot[0]),
                         .varianceZ = static_cast<float>(spot[1] * spot[1]),
                         .displacedShare = real(displacedShare),
                         .displacedD0 = real(displacedD0)},
            .assumedQOverPt = 1 / real(assumedPt),
            .maxChi2 = real(maxChi2),
            .tails = real(residualTails),
            .widestWindow = real(widestWindow),
            .holeCost = real(holeCost),
            .edgeCost = real(edgeCost),
            .overlapCost = real(overlapCost),
            .overlapDepth = real(overlapDepth),
            .branchMargin = real(branchMargin),
            .minQuality = real(minQuality),
            .maxHoles = count(maxHoles),
            .hitsPerLayer = count(hitsPerLayer),
            .branches = count(trackBranches),
            .minLayers = count(minLayers),
            .dropsTwins = study[dropTwins]};
}

} // namespace

/// All passes share one detector and one field.
bool passCanOverride(const SettingInfo& info) {
    using namespace settings;
    if (info.stage == stages::seeding || info.stage == stages::sorting)
        return &info != &field && info.type != ValueType::Rows; // a cell cannot hold a table
    return info.stage == stages::following &&
           (info.group == maxChi2.group || info.group == minQuality.group || info.group == beamSpotSize.group ||
            &info == &assumedPt || &info == &assumedMostP);
}

std::optional<double> multipleInCell(const SettingInfo& info, std::string_view cell, const Study& study) {
    const std::optional<double> factor = factorIn(cell);
    const auto* usual = std::get_if<double>(&study.value(info.key));
    return factor && usual ? std::optional(*usual * *factor) : std::nullopt;
}

bool isOnlyABase(const SettingInfo& info, const Study& study) {
    return std::ranges::all_of(study[settings::trackPasses],
                               [&](const SettingRow& row) { return row.contains(cellNameOf(info)); });
}

bool everyPassOverrides(const SettingInfo& info, const Study& study) {
    if (!passCanOverride(info) || &info == &settings::minLayers || &info == &settings::minQuality) // those are floors
        return false;
    return std::ranges::all_of(study[settings::trackPasses], [&](const SettingRow& row) {
        const auto cell = row.find(cellNameOf(info));
        return cell != row.end() && !factorIn(cell->second);
    });
}

const SettingInfo* settingOfPassCell(std::string_view name) {
    for (const SettingInfo* info : allSettings())
        if (cellNameOf(*info) == name && passCanOverride(*info))
            return info;
    return nullptr;
}

std::vector<std::string> passCellNames() {
    std::vector<std::string> names;
    for (const SettingInfo* info : allSettings())
        if (passCanOverride(*info))
            names.emplace_back(cellNameOf(*info));
    return names;
}

SettingRows withThinningPasses(const SettingRows& rows) {
    // Slower tracks scatter more, so they seem to pass the beam at a greater distance.
    constexpr std::array<std::pair<double, double>, 6> ptAndImpact{
        {{2, 0.05}, {1.2, 0.07}, {0.8, 0.1}, {0.5, 0.15}, {0.27, 0.25}, {0.25, 0.5}}};
    std::vector<SettingRow> thinning;
    for (const auto& [pt, impact] : ptAndImpact) {
        SettingRow& row = thinning.emplace_back(rows.front());
        // The first pass may leave forward tracks to later ones, which a crowded event may never get to.
        for (const char* reach : {"delta_r_min", "delta_z_max"})
            if (const auto loosest = rows.back().find(reach); loosest != rows.back().end())
                row[reach] = loosest->second;
        row["min_pt"] = fmt::format("\"x{}\"", pt);
        row["impact_max"] = fmt::format("\"x{}\"", impact);
        row["sigma_scattering"] = "\"x0.4\"";
        row["kink_weight"] = "1";
        row["seeds_per_middle"] = "16";
        row["min_layers"] = "5";
        row["min_quality"] = "8";
        row["drop_twins"] = "true";
    }
    // The usual loose passes leave out a very crowded event, so the last of these takes its short tracks.
    thinning.back()["min_layers"] = "3";
    thinning.back()["min_quality"] = "5";
    thinning.insert(thinning.end(), rows.begin(), rows.end());
    return thinning;
}

std::vector<Pass> planPasses(const Study& study) {
    const SettingRows rows = study[settings::trackPasses];
    if (rows.empty())
        throw SettingError(settings::trackPasses, "There is no pass. Give one; [{}] follows Booklet's own seeds.");
    std::vector<Pass> passes;
    for (const SettingRow& row : rows) {
        Study overridden = overriddenBy({settings::trackPasses, row, passes.size()}, row, study);
        const shared::FollowRules rules = followRulesOf(overridden);
        passes.push_back({std::move(overridden), rules});
    }
    return passes;
}

} // namespace seedbed
