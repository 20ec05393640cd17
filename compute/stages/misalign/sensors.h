// Layers and modules that are switched off, or that record only a share of their hits.
#pragma once

#include "compute/base/settings/study.h"
#include "compute/input/dataset/dataset.h"
#include "kernels/stages/misalign/sensors.h"

namespace seedbed {

/// `input.efficiency` and `input.sensors`, for one dataset. A hit's efficiency is its layer's times its module's.
struct SensorPlan {
    std::vector<float> layers; ///< for each of the layout's
    /// With a geometry, by their indices there, and all under layer 0. Otherwise by the hits' `module_id`.
    std::vector<shared::ModuleEfficiency> modules;
    std::uint64_t seed = 0;

    bool losesHits() const;
};

/// The settings must be within their ranges. Throws SettingError.
SensorPlan planSensors(const Study& study, const Dataset& data);

/// A whole layer, or one of its modules.
struct SensorKey {
    LayerKey layer;
    std::optional<std::uint64_t> moduleId;

    bool operator==(const SensorKey&) const = default;
};

/// What the rows of `input.sensors` that are for this one alone give it; 1 without any.
double ownEfficiencyOf(const SettingRows& rows, const SensorKey& sensor);
/// With one such row in their place, or none for an efficiency of 1.
SettingRows withOwnEfficiency(SettingRows rows, const SensorKey& sensor, double efficiency);

} // namespace seedbed
