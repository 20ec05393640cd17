#pragma once

#include "compute/stages/hits/hits.h"
#include "compute/stages/misalign/misalignment.h"
#include "kernels/stages/misalign/hit_planes.h"

namespace seedbed {

/// A dataset's geometry, and how its layers relate to it, where kernels can read them. Upload it once for a dataset.
/// Without a geometry, only `alongR` is filled.
template <class Backend>
struct Detector {
    template <class T>
    using Array = typename Backend::template Array<T>;

    std::shared_ptr<const Geometry> geometry;
    Beam beam{};
    Array<std::uint32_t> alongR;       ///< for each layer of the layout
    Array<std::uint32_t> moduleLayers; ///< the geometry's layer for each of them
    Array<shared::LayerNode> tree;
    Array<ModuleLayer> layers;
    Array<std::uint32_t> moduleIds;
    Array<Transform> transforms;
    Array<Mask> masks;
    Array<float> edges;
    Array<std::uint32_t> binStarts;
    Array<std::uint32_t> binModules;
};

/// What a misaligned detector does not share with the nominal one.
template <class Backend>
struct Misaligned {
    std::shared_ptr<const Misalignment> plan;
    typename Backend::template Array<Transform> motions;
};

template <class Backend>
Detector<Backend> uploadDetector(Backend& backend, const Dataset& data);

template <class Backend>
Misaligned<Backend> uploadMisalignment(Backend& backend, Misalignment plan) {
    const auto kept = std::make_shared<const Misalignment>(std::move(plan));
    return {kept, backend.upload(kept->motions)};
}

/// Reads every array back, and names the first that does not hold the host's bytes.
template <class Backend>
std::optional<std::string> findReadBackDifference(Backend& backend, const Dataset& data,
                                                  const Detector<Backend>& detector,
                                                  const Misaligned<Backend>& misaligned);

/// An empty `idColumn` means none.
shared::HitPlanes hitPlanesOf(const DeviceTable& table, std::string_view idColumn);

/// Each hit's index in the geometry, which must exist: the module that it names, or else the nearest.
std::vector<std::uint32_t> findModules(Host& host, const Hits<Host>& hits, const Detector<Host>& detector);
Buffer<std::uint32_t> findModules(Stream& stream, const Hits<Stream>& hits, const Detector<Stream>& detector);

/// The Detector stage: smears the hits, then moves them with their modules. If the plan changes nothing, it returns
/// them as they are. The device version returns before the device has finished.
Hits<Host> moveHits(Host& host, const Hits<Host>& hits, const Detector<Host>& detector,
                    const Misaligned<Host>& misaligned);
Hits<Stream> moveHits(Stream& stream, const Hits<Stream>& hits, const Detector<Stream>& detector,
                      const Misaligned<Stream>& misaligned);

} // namespace seedbed
