#include "ui/pages/tracks/track_rows.h"

#include "compute/base/settings/row_reader.h"
#include "compute/base/settings/value_text.h"
#include "compute/stages/tracks/passes.h"
#include "compute/stages/tracks/settings.h"
#include "kernels/stages/track_truth/track_match.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/quantities.h"
#include "ui/pages/common/page.h"

namespace seedbed::ui {
namespace {

RowsGuide guideToPasses() {
    RowsGuide guide{.noun = "pass",
                    .plural = "passes",
                    .hasManyCells = true,
                    .legend =
                        "Each cell gives the value in force; double-click to change it. (×2) marks one that is twice "
                        "the setting on the Booklet page, and follows it. A grey one is not set for this pass."};
    for (const std::string& name : passCellNames()) {
        const SettingInfo& info = *settingOfPassCell(name);
        guide.cells.push_back({name, withUnit(toQt(info.label), toQt(info.unit)),
                               toQt(info.help) + "\n\nType a value for this pass alone. An empty cell takes the “" +
                                   toQt(info.label) + "” of " + placeOf(info.stage) +
                                   (info.type == ValueType::Real ? ", and one such as x0.5 multiplies that." : ".")});
    }
    return guide;
}

QString effectiveText(const Value& value) {
    const auto* real = std::get_if<double>(&value);
    return real ? QString::number(*real, 'g', 4) : toQt(toText(value));
}

} // namespace

RowsGuide guideTo(const SettingInfo& setting) {
    const CellKind material{"material", "Material [X₀]", "What a track crosses on its way straight through."};
    if (&setting == &settings::trackPasses)
        return guideToPasses();
    if (&setting == &settings::passiveLayers)
        return {.cells = {{"r", "Tube's r [mm]", "Give this or z."},
                          {"half_z", "Its half-length [mm]", "Without it, the tube has no ends."},
                          {"z", "Disc's z [mm]", "Give this or r."},
                          {"r_min", "Its inner r [mm]", "Without it, the disc has no hole."},
                          {"r_max", "Its outer r [mm]", "Without it, the disc has no rim."},
                          material}};
    return {.cells = {{"volume_id", "Volumes", "One id or several. An empty cell picks all."},
                      {"layer_id", "Layers", "One id or several. An empty cell picks all."},
                      {"resolution", "σ around, along [mm]", "Two numbers."},
                      material,
                      {"phi", "φ from, to [rad]", "For layers that do not go all round."},
                      {"active", "Active from, to [mm]", "For layers that have gaps beyond this z or r."}}};
}

Editor* trackRowsEditor(Document& document, const SettingInfo& info) {
    return info.type == ValueType::Rows ? new RowsEditor(document, info, guideTo(info)) : nullptr;
}

std::vector<RowsRemarks::Figure> passFigures(std::span<const PassYield> yields, const Table& tracks, bool hasTruth) {
    std::vector<std::uint64_t> fakes(yields.size());
    const auto passes = tracks["found_in_pass"].values<std::uint32_t>();
    const auto kinds = tracks["match"].values<std::uint32_t>();
    for (std::size_t track = 0; track < kinds.size() && !yields.empty(); ++track) // outside tracks have no pass
        fakes.at(passes[track] - 1) += kinds[track] == shared::FakeTrack;
    std::vector<RowsRemarks::Figure> figures{
        {"Free hits", "The hits that the passes before it leave."},
        {"Seeds", "Those that it finds among the free hits."},
        {"Candidates", "The seeds that become a track of enough layers and quality."},
        {"Tracks", "The candidates that win all their hits."},
        {"Time: seeds + following", "For the shown event, on the device in use."}};
    if (hasTruth)
        figures.insert(figures.end() - 1, {"Fakes among them", "Its tracks that match no particle."});
    for (std::size_t pass = 0; pass < yields.size(); ++pass) {
        const PassYield& yield = yields[pass];
        const std::array counts{yield.freeHits, yield.seeds, yield.candidates, yield.tracks, fakes[pass]};
        for (std::size_t i = 0; i + 1 < figures.size(); ++i)
            figures[i].values.push_back(countText(counts.at(i)));
        figures.back().values.push_back(durationText(yield.seedingMs) + " + " + durationText(yield.followingMs));
    }
    return figures;
}

RowsRemarks passRemarks(const Study& study, std::vector<RowsRemarks::Figure> figures) try {
    const auto passes = std::make_shared<const std::vector<Pass>>(planPasses(study));
    return {figures, [passes](std::size_t row, const std::string& name) {
                const SettingInfo* info = settingOfPassCell(name);
                return info && row < passes->size() ? effectiveText((*passes)[row].study.value(info->key)) : QString();
            }};
} catch (const SettingError&) { // the table shows it as a problem
    return {std::move(figures)};
}

} // namespace seedbed::ui
