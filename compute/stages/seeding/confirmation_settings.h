// Seed confirmation. It is off by default, and the other defaults are those of ATLAS's ITk.
#pragma once

#include "compute/base/settings/study.h"
#include "compute/stages/seeding/optional_settings.h"

namespace seedbed::settings {

/// A triplet's own, and as many supporters as can be counted.
constexpr double mostTops = 9;

inline const Setting<bool> confirm{
    false,
    {.key = "booklet.confirm",
     .stage = stages::seeding,
     .label = "Confirm seeds",
     .group = "Confirmation",
     .help = "Seed confirmation, as in ACTS: a triplet needs supporters, by where it starts, and a seed is dropped if "
             "each of its hits is in one of higher weight."}};

inline const Setting<std::optional<std::int64_t>> confirmedPerMiddle{
    std::nullopt,
    {.key = "booklet.confirmed_per_middle",
     .stage = stages::seeding,
     .label = "Confirmed per middle hit",
     .group = confirm.group,
     .range = {1, 1e9},
     .slider = Slider{1, 20},
     .whenUnset = "as seeds per middle hit",
     .rare = true,
     .help = "A middle hit with confirmed triplets keeps this many of those, and no others."}};

inline const Setting<double> confirmZ0Weight{1,
                                             {.key = "booklet.confirm_z0_weight",
                                              .stage = stages::seeding,
                                              .label = "Weight of z0",
                                              .group = confirm.group,
                                              .unit = "1/mm",
                                              .range = {0, largestCut},
                                              .slider = Slider{0, 10},
                                              .rare = true,
                                              .help = "What a triplet loses for each mm of |z0|, under confirmation."}};

inline const Setting<double> confirmSplitR{
    140,
    {.key = "booklet.confirm_split_r",
     .stage = stages::seeding,
     .label = "Inner up to r",
     .group = confirm.group,
     .unit = "mm",
     .range = {0, infinity},
     .slider = Slider{0, 300},
     .rare = true,
     .help = "A triplet is an inner one if its bottom hit is at this r or inside it, and else an outer one."}};

inline const Setting<std::int64_t> confirmInnerTops{
    2,
    {.key = "booklet.confirm_inner_tops",
     .stage = stages::seeding,
     .label = "Tops of an inner triplet",
     .group = confirm.group,
     .range = {0, mostTops},
     .slider = Slider{0, mostTops},
     .rare = true,
     .help = "The top hits that an inner triplet needs: its own and its supporters'. With one more it is confirmed."}};

inline const Setting<std::int64_t> confirmOuterTops{
    1,
    {.key = "booklet.confirm_outer_tops",
     .stage = stages::seeding,
     .label = "Tops of an outer triplet",
     .group = confirm.group,
     .range = {0, mostTops},
     .slider = Slider{0, mostTops},
     .rare = true,
     .help = "The top hits that an outer triplet needs: its own and its supporters'. With one more it is confirmed."}};

inline const Setting<double> confirmImpactMax{
    1,
    {.key = "booklet.confirm_impact_max",
     .stage = stages::seeding,
     .label = "Largest unconfirmed d0",
     .group = confirm.group,
     .unit = "mm",
     .range = {0, infinity},
     .slider = Slider{0.1, 30, true},
     .rare = true,
     .help = "The largest d0 of an unconfirmed triplet that starts near the beam or far along it."}};

inline const Setting<double> confirmBottomRMin{
    60,
    {.key = "booklet.confirm_bottom_r_min",
     .stage = stages::seeding,
     .label = "Near the beam below r",
     .group = confirm.group,
     .unit = "mm",
     .range = {0, infinity},
     .slider = Slider{0, 200},
     .rare = true,
     .help = "An unconfirmed triplet whose bottom hit is inside this r must meet booklet.confirm_impact_max."}};

inline const Setting<double> confirmZ0Max{
    150,
    {.key = "booklet.confirm_z0_max",
     .stage = stages::seeding,
     .label = "Far along beyond z0",
     .group = confirm.group,
     .unit = "mm",
     .range = {0, infinity},
     .slider = Slider{0, 300},
     .rare = true,
     .help = "An unconfirmed triplet whose |z0| is above this must meet booklet.confirm_impact_max."}};

inline const Setting<double> centralZMin{-500,
                                         {.key = "booklet.confirm_central_z_min",
                                          .stage = stages::seeding,
                                          .label = "Central from z",
                                          .group = confirm.group,
                                          .unit = "mm",
                                          .range = {-infinity, infinity},
                                          .slider = Slider{-3000, 0},
                                          .rare = true,
                                          .help = "A triplet whose bottom hit is below this z is a forward one."}};

inline const Setting<double> centralZMax{500,
                                         {.key = "booklet.confirm_central_z_max",
                                          .stage = stages::seeding,
                                          .label = "Central to z",
                                          .group = confirm.group,
                                          .unit = "mm",
                                          .range = {-infinity, infinity},
                                          .slider = Slider{0, 3000},
                                          .rare = true,
                                          .help = "A triplet whose bottom hit is above this z is a forward one."}};

/// A setting of confirmation, with the one that takes its place for forward triplets if it is set.
template <class T>
class RangeSetting {
public:
    RangeSetting(const Setting<T>& usual, std::string_view key, std::string_view label)
        : central(usual), forward(std::nullopt, forwardInfo(usual, key, label)) {}

    T in(const Study& study, bool isForward) const {
        return isForward ? study[forward].value_or(study[central]) : study[central];
    }
    const SettingInfo& inForce(const Study& study, bool isForward) const {
        return isForward && study[forward] ? static_cast<const SettingInfo&>(forward) : central;
    }

    const Setting<T>& central;
    const Setting<std::optional<T>> forward;

private:
    static SettingInfo forwardInfo(SettingInfo info, std::string_view key, std::string_view label) {
        info.key = key;
        info.label = label;
        info.whenUnset = "as central";
        info.help = "For forward triplets, this takes the place of the setting without forward_ in its key.";
        return info;
    }
};

namespace byRange {
inline const RangeSetting splitR{confirmSplitR, "booklet.confirm_forward_split_r", "Forward: inner up to r"};
inline const RangeSetting innerTops{confirmInnerTops, "booklet.confirm_forward_inner_tops", "Forward: inner tops"};
inline const RangeSetting outerTops{confirmOuterTops, "booklet.confirm_forward_outer_tops", "Forward: outer tops"};
inline const RangeSetting impactMax{confirmImpactMax, "booklet.confirm_forward_impact_max",
                                    "Forward: unconfirmed d0 to"};
inline const RangeSetting bottomRMin{confirmBottomRMin, "booklet.confirm_forward_bottom_r_min",
                                     "Forward: near below r"};
inline const RangeSetting z0Max{confirmZ0Max, "booklet.confirm_forward_z0_max", "Forward: far beyond z0"};
} // namespace byRange

} // namespace seedbed::settings
