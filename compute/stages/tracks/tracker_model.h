#pragma once

#include "compute/input/dataset/dataset.h"
#include "compute/stages/tracks/field_map.h"
#include "kernels/stages/tracks/material.h"

namespace seedbed {

using shared::TrackLayer;

/// The detector as following and fitting see it. It depends on the whole input, and not on the events at hand.
struct TrackerModel {
    FieldMap field;
    std::vector<TrackLayer> layers;   ///< those of the layout under their own numbers, then the passive ones
    std::vector<std::uint32_t> order; ///< the barrels by rising r, then the discs by rising z
    int barrelCount = 0;
    shared::MaterialModel material{};
    bool usesHitVariances = true;
    float assumedQOverPt = 0; ///< for the fit, without a field

    shared::TrackerShape shape() const {
        return {field.grid, barrelCount, static_cast<int>(order.size()) - barrelCount};
    }
    shared::TrackerView view() const {
        return shared::trackerViewOf(shape(), field.nodes.data(), layers.data(), order.data());
    }
};

/// The settings must be within their ranges. Throws SettingError, and InputError for a map that cannot be read.
TrackerModel modelTracker(const Study& study, const Dataset& data);

DetectorExtent extentOf(const Dataset& data);
shared::MaterialModel materialModelOf(const Study& study);

/// A model, with its arrays where kernels can read them.
template <class Backend>
struct Tracker {
    std::shared_ptr<const TrackerModel> model;
    typename Backend::template Array<shared::FieldValue> fieldNodes;
    typename Backend::template Array<TrackLayer> layers;
    typename Backend::template Array<std::uint32_t> order;
};

template <class Backend>
Tracker<Backend> uploadTracker(Backend& backend, TrackerModel model) {
    const auto kept = std::make_shared<const TrackerModel>(std::move(model));
    return {kept, backend.upload(kept->field.nodes), backend.upload(kept->layers), backend.upload(kept->order)};
}

} // namespace seedbed
