#include "compute/analysis/tune/space.h"

#include "compute/analysis/sweep/varied.h"
#include "compute/base/core/mapped.h"
#include "compute/base/core/repeatable.h"
#include "compute/base/settings/value_text.h"
#include "compute/input/simulate/description.h"
#include "compute/stages/seeding/confirmation_settings.h"
#include "compute/stages/tracks/cell_name.h"
#include "compute/stages/tracks/idle_settings.h"
#include "compute/stages/tracks/passes.h"
#include "compute/stages/tracks/settings.h"
#include "compute/stages/truth/settings.h"

#include <fmt/core.h>

#include <set>

namespace seedbed {
namespace {

using SettingList = std::vector<const SettingInfo*>;

SettingList seedCutsOf(const Study& start) {
    using namespace settings;
    if (start[bookletMethod] == Method::Links)
        return {&linkPhi, &linkReach, &linkKink, &rowGap};
    SettingList cuts{&minPt,           &impactMax,  &cotThetaMax, &deltaRMin, &deltaRMax,
                     &sigmaScattering, &vertexZMin, &vertexZMax,  &rMax};
    for (const auto* side : {&bottomDeltaRMin, &bottomDeltaRMax, &topDeltaRMin, &topDeltaRMax})
        if (std::isnormal(start[*side].value_or(0)))
            cuts.push_back(side);
    return cuts;
}

std::vector<Dimension> seedDimensions(const Study& start) {
    using namespace settings;
    const auto own = [&](const SettingInfo* info) { return ownDimension(info->key, start); };
    std::vector<Dimension> dimensions = mapped(seedCutsOf(start), own);
    if (start[bookletMethod] == Method::Links)
        return dimensions;
    for (const SettingInfo* info :
         SettingList{&deltaZMax, &middleRMin, &middleRMax, &seedsPerMiddle, &kinkWeight, &supportWeight,
                     &supportCurvature, &supportDeltaR, &supportLimit, &confirm})
        dimensions.push_back(own(info));
    for (const SettingInfo* info :
         SettingList{&confirmInnerTops, &confirmedPerMiddle, &confirmZ0Weight, &confirmImpactMax})
        dimensions.emplace_back(own(info)).needs = confirm.key;
    return dimensions;
}

/// The cells that a pass has, among those that decide what it looks for and what it keeps.
std::vector<Dimension> cellDimensions(const Study& start) {
    std::vector<Dimension> dimensions;
    const SettingRows passes = start[settings::trackPasses];
    for (std::size_t pass = 0; pass < passes.size(); ++pass)
        for (const char* name :
             {"min_pt", "impact_max", "kink_weight", "seeds_per_middle", "min_layers", "min_quality"})
            if (const auto cell = passes[pass].find(name); cell != passes[pass].end())
                dimensions.push_back(
                    ownDimension(keyOfCell(pass, name, isFactorCell(*settingOfPassCell(name), cell->second)), start));
    return dimensions;
}

std::vector<Dimension> trackDimensions(const Study& start) {
    using namespace settings;
    SettingList all = seedCutsOf(start);
    all.insert(all.end(), {&maxChi2, &maxHoles, &hitsPerLayer, &trackBranches, &minLayers, &minQuality, &holeCost,
                           &edgeCost, &overlapCost, &residualTails});
    const auto leavesToStudy = [](std::string_view name) {
        return [name](const SettingRow& pass) { return !pass.contains(name); };
    };
    if (start[bookletMethod] == Method::Triplets)
        for (const SettingInfo* info : SettingList{&seedsPerMiddle, &kinkWeight})
            if (std::ranges::any_of(start[trackPasses], leavesToStudy(cellNameOf(*info))))
                all.push_back(info);
    std::vector<Dimension> dimensions =
        mapped(all, [&](const SettingInfo* info) { return ownDimension(info->key, start); });
    std::ranges::move(cellDimensions(start), std::back_inserter(dimensions));
    return dimensions;
}

void requireTunable(std::string_view key, const Study& start, const Product& of) {
    const StageId stage = findSetting(holderOf(key)).stage;
    if (!of.job.stages().contains(stage))
        throw InputError(fmt::format("{} changes no {}", key, of.name),
                         &of == &products::seeds ? "Tune the tracks, with --of tracks" : "Vary another setting");
    const bool isOfDesign = findSetting(holderOf(key)).group == settings::exampleLayers.group && exampleOf(start);
    if (stage == stages::run || (stage == stages::input && !isOfDesign) || key.starts_with("truth."))
        throw InputError(fmt::format("{} says what is read, run or counted, and not how to find it", key),
                         "Sweep it instead");
    Study study = start;
    setVaried(study, key, variedValue(start, key)); // refuses a pass that the study lacks
}

/// Outside results leave some settings nothing to change. That is refused if they were named, or if no other is left.
void dropBypassed(std::vector<Dimension>& dimensions, const Study& start, const Product& of, bool wereNamed) {
    const bool ofTracks = &of == &products::tracks;
    const auto isBypassed = [&](const Dimension& dimension) {
        return !outsideKeyBypassing(settingVariedBy(dimension.key), start, ofTracks).empty();
    };
    if (wereNamed || std::ranges::all_of(dimensions, isBypassed))
        for (const Dimension& dimension : dimensions)
            requireNotBypassed(dimension.key, settingVariedBy(dimension.key), start, ofTracks);
    std::erase_if(dimensions, isBypassed);
}

/// No cut may stand between the search and its targets, or it would have to find that way out by chance.
Study openedToTargets(Study study) {
    using namespace settings;
    constexpr double ptResolution = 0.1;
    constexpr double mostEta = 6;
    if (study[truthMinPt] > 0)
        study.set(minPt, std::min(study[minPt], (1 - ptResolution) * study[truthMinPt]));
    if (study[truthMaxEta] <= mostEta)
        study.set(cotThetaMax, std::max(study[cotThetaMax], repeatable::sinh(study[truthMaxEta])));
    return study;
}

/// It drops no triplet for want of supporters, so that it starts from about the same efficiency.
Study withOtherConfirmation(Study study) {
    using namespace settings;
    if (!study[confirm])
        study.set(confirmInnerTops, 1)
            .set(confirmOuterTops, 1)
            .set(confirmZ0Weight, 0)
            .set(confirmImpactMax, study[impactMax]);
    return study.set(confirm, !study[confirm]);
}

} // namespace

Study Space::studyAt(const Point& point, const Study& start) const {
    Study study = start;
    for (std::size_t i = 0; i < dimensions.size(); ++i)
        if (point[i] != variedValue(study, dimensions[i].key))
            setVaried(study, dimensions[i].key, point[i]);
    return study;
}

Point Space::pointOf(const Study& study) const {
    return mapped(dimensions, [&](const Dimension& dimension) { return variedValue(study, dimension.key); });
}

bool Space::isInForce(std::size_t dimension, const Point& point) const {
    return dimensions[dimension].needs.empty() || std::get<bool>(point[*fork]);
}

Space planSpace(const Study& start, const Product& of, const VariedRanges& varied) {
    Space space;
    std::set<std::string> keys;
    for (const auto& [key, range] : varied) {
        requireTunable(key, start, of);
        if (!keys.insert(key).second)
            throw InputError(fmt::format("{} is varied twice", key), "Give it one range");
        space.dimensions.push_back(parseDimension(key, range, start));
    }
    if (varied.empty())
        space.dimensions = &of == &products::seeds ? seedDimensions(start) : trackDimensions(start);
    dropBypassed(space.dimensions, start, of, !varied.empty());

    const Point first = space.pointOf(start);
    const auto opening = [&](const Study& study) {
        Point point = space.pointOf(study);
        for (std::size_t i = 0; i < point.size(); ++i)
            if (const Dimension& dimension = space.dimensions[i]; !dimension.allows(point[i]) || point[i] != first[i])
                point[i] = dimension.valueAt(dimension.placeOf(point[i]));
        return point;
    };
    const Study opened = &of == &products::seeds ? openedToTargets(start) : start;
    space.openings = {{opening(start)}};
    if (opening(opened) != opening(start))
        space.openings.front().push_back(opening(opened));
    const auto flag = std::ranges::find(space.dimensions, settings::confirm.key, &Dimension::key);
    if (flag != space.dimensions.end() && space.dimensions.size() > 1) {
        space.fork = flag - space.dimensions.begin();
        space.openings.push_back({opening(withOtherConfirmation(opened))});
    }
    return space;
}

} // namespace seedbed
