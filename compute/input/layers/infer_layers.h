// Layers for hits that name none.
#pragma once

#include "compute/input/events/raw_event.h"
#include "compute/input/layers/layer_shapes.h"

#include <map>

namespace seedbed {

/// More hits than this teach nothing new.
constexpr std::size_t inferenceSampleHits = 300'000;

struct InferredLayers {
    std::shared_ptr<const Geometry> geometry; ///< if it is set, its modules decide, and there are no shapes
    std::vector<LayerShape> shapes;           ///< by rising key; none if the hits show no layers
    Beam beam{};
    std::vector<std::string> warnings;

    std::map<LayerKey, Axis> axes() const;
};

std::vector<ZrPoint> zrPointsOf(const Table& hits, Beam beam);

/// Takes the geometry's layers if there is one, and else finds barrels and discs in the sample's `x`, `y` and `z`.
InferredLayers inferLayers(const Table& sample, Beam beam, std::shared_ptr<const Geometry> geometry = nullptr);

/// The hits with the `volume_id` and `layer_id` of their nearest layer. From a geometry they get `module_id` too.
/// Where no layers were found, they stay as they are.
Table withInferredLayers(const Table& hits, const InferredLayers& layers);

/// Two values that give any hit different ids differ in their text, or in their geometry's files.
std::string toText(const InferredLayers& layers);

/// Whether no column gives the hits a layer or a volume.
bool lacksLayers(const Table& hits);

} // namespace seedbed
