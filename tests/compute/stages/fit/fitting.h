// Runs the stage, or the fit alone on a track that is given.
#pragma once

#include "compute/stages/fit/fit_stage.h"
#include "tests/compute/stages/tracks/tracking.h"

#include <numeric>

namespace seedbed::test {

/// With all the input's events selected. A null device means the reference.
inline std::unique_ptr<Pipeline> pipelineOn(const Device* device, const TrackInput& input) {
    std::unique_ptr<Pipeline> pipeline = Pipeline::create(device);
    pipeline->select(input.data, {0, input.data->events.size()}, input.study);
    return pipeline;
}

struct GivenTrack {
    TrackerModel model;
    std::vector<shared::TrackHit> hits; ///< in the order of flight
    shared::TrackPoint guess{};

    /// In the order of TrackerModel::order. Its hit has this σ around the beam, and ten times that along the layer.
    void addLayer(bool isDisc, float position, float material, float sigma) {
        model.layers.push_back({.position = position,
                                .from = isDisc ? 0.0F : -1e4F,
                                .to = 1e4F,
                                .phiHalfWidth = INFINITY,
                                .material = material,
                                .sigmaAround = sigma,
                                .sigmaAlong = 10 * sigma,
                                .isDisc = isDisc,
                                .rank = static_cast<int>(model.order.size())});
        model.order.push_back(model.order.size());
        model.barrelCount += isDisc ? 0 : 1;
    }

    void addHit(std::uint32_t layer, double x, double y, double z) {
        const shared::InputHit input{
            static_cast<float>(x), static_cast<float>(y), static_cast<float>(z), NAN, NAN, NAN};
        shared::TrackHit& hit = hits.emplace_back(shared::placedHit(input, &model.layers[layer]));
        hit.layer = layer;
        hit.varianceW = hit.isOnDisc ? hit.varianceW : 0; // true cylinders
    }

    template <class Backend>
    FittedTracks<Host> fitOn(Backend& backend) const {
        std::vector<std::uint32_t> rows(hits.size());
        std::iota(rows.begin(), rows.end(), 0);
        const std::vector<FoundTrack> tracks{{.start = guess, .hitCount = static_cast<std::uint32_t>(hits.size())}};
        const FittedTracks<Backend> fitted = fitTracks(backend, {backend.upload(tracks), backend.upload(rows)},
                                                       backend.upload(hits), uploadTracker(backend, model));
        return {backend.download(fitted.tracks), backend.download(fitted.residuals), fitted.failures};
    }

    FittedTracks<Host> fit() const {
        Host host;
        return fitOn(host);
    }
};

/// Three hits on the beam itself, which show no direction across it.
inline GivenTrack trackAlongTheBeam() {
    GivenTrack track{.model = {.field = {.grid = {.central = 2, .longestStep = INFINITY}}},
                     .guess = {0, 0, 100, 1, 0, 1e6F, 1, -6e-4F}};
    for (std::uint32_t layer = 0; layer < 3; ++layer) {
        track.addLayer(true, 100.0F * static_cast<float>(layer + 1), 0.01F, 0.01F);
        track.addHit(layer, 0, 0, track.model.layers[layer].position);
    }
    return track;
}

} // namespace seedbed::test
