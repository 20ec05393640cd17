#include "compute/stages/fit/fit.h"

#include "compute/base/core/parallel.h"
#include "compute/base/device/tuning.h"
#include "kernels/stages/fit/fit_track.h"
#include "kernels/stages/fit/module_axes.h"

namespace seedbed {
namespace {

Kernel fitKernel(const Stream& stream, std::string_view name) {
    return {"stages/fit/fit.cl", name, registerOption(tuningFor(stream.info()).follow.fitRegisters)};
}

} // namespace

bool hasModuleAxes(const Dataset& data) {
    return data.geometry && data.hitsOffModule == 0;
}

void turnToModules(Host& /*host*/, std::vector<shared::TrackHit>& hits, const std::vector<std::uint32_t>& modules,
                   const Detector<Host>& detector) {
    for (std::size_t row = 0; row < hits.size(); ++row)
        hits[row] =
            shared::withModuleAxes(hits[row], &detector.transforms[modules[row]], &detector.masks[modules[row]]);
}

void turnToModules(Stream& stream, const Buffer<shared::TrackHit>& hits, const Buffer<std::uint32_t>& modules,
                   const Detector<Stream>& detector) {
    const std::uint32_t count = hits.size();
    stream.launch(fitKernel(stream, "turnToModules"), Shape::items(count), hits, count, modules, detector.transforms,
                  detector.masks);
}

FittedTracks<Host> fitTracks(Host& /*host*/, const FoundTracks<Host>& found, const std::vector<shared::TrackHit>& hits,
                             const Tracker<Host>& tracker) {
    constexpr std::size_t tracksPerTask = 256;
    FittedTracks<Host> fitted{std::vector<FittedTrack>(found.tracks.size()),
                              std::vector<UnbiasedResidual>(found.hits.size())};
    parallelForRuns(found.tracks.size(), tracksPerTask, [&](std::size_t first, std::size_t end) {
        std::vector<shared::FitStep> steps;
        for (std::size_t i = first; i < end; ++i) {
            const FoundTrack& track = found.tracks[i];
            steps.resize(track.hitCount);
            const shared::Fitter fitter{tracker.model->view(),       tracker.model->material, hits.data(),
                                        &found.hits[track.firstHit], track.hitCount,          steps.data()};
            fitted.tracks[i] =
                shared::fitTrack(&fitter, shared::withAssumedPt(&fitter, track.start, tracker.model->assumedQOverPt));
            shared::findResiduals(&fitter, fitted.tracks[i].ndf, &fitted.residuals[track.firstHit]);
        }
    });
    for (std::size_t i = 0; i < found.tracks.size(); ++i)
        fitted.failures += fitted.tracks[i].ndf == 0 && found.tracks[i].hitCount >= FEWEST_FITTED_HITS ? 1 : 0;
    return fitted;
}

FittedTracks<Stream> fitTracks(Stream& stream, const FoundTracks<Stream>& found, const Buffer<shared::TrackHit>& hits,
                               const Tracker<Stream>& tracker) {
    constexpr std::uint32_t groupSize = 32; // an event has only some thousand tracks, to spread over all the units
    const std::uint32_t count = found.tracks.size();
    FittedTracks<Stream> fitted{stream.allocate<FittedTrack>(count),
                                stream.allocate<UnbiasedResidual>(found.hits.size())};
    const auto failures = stream.zeros<std::uint32_t>(1);
    stream.launch(fitKernel(stream, "fitTracks"), Shape::groups(divideUp(count, groupSize), groupSize),
                  tracker.model->material, tracker.model->shape(), tracker.fieldNodes, tracker.layers, tracker.order,
                  hits, found.tracks, count, found.hits, stream.allocate<shared::FitStep>(found.hits.size()),
                  fitted.tracks, fitted.residuals, failures, tracker.model->assumedQOverPt);
    fitted.failures = stream.download(failures).front();
    return fitted;
}

} // namespace seedbed
