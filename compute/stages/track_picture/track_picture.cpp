#include "compute/stages/track_picture/track_picture.h"

#include "compute/base/table/device_table.h"
#include "compute/base/table/host.h"
#include "compute/stages/grid/grid_stage.h"
#include "compute/stages/tracks/following_stage.h"

#include <algorithm>
#include <cmath>

namespace seedbed {
namespace {

using shared::RasterPoint;
using shared::TrackRaster;

shared::HitPlaces placesOf(const Table& hits) {
    return {hits["x"].values<float>().data(), hits["y"].values<float>().data(), hits["z"].values<float>().data()};
}

std::uint64_t pixelCountOf(const TrackView& view) {
    return std::uint64_t{view.camera.viewport.width} * view.camera.viewport.height;
}

std::vector<Colour> rasteriseTracks(Host& /*host*/, const Table& hits, const FoundTracks<Host>& found,
                                    const TrackView& view) {
    const TrackRaster raster = view.camera.raster(view.beam);
    const std::uint64_t pixelCount = pixelCountOf(view);
    const shared::HitPlaces places = placesOf(hits);
    std::vector<std::uint32_t> covers(view.strokes.size() * pixelCount);
    for (std::size_t i = 0; i < found.tracks.size(); ++i) {
        const FoundTrack& track = found.tracks[i];
        const std::uint32_t stroke = view.strokeOfTrack[i];
        for (std::uint32_t hit = 0; stroke != NO_STROKE && hit < track.hitCount; ++hit)
            shared::coverArc(raster, arcToEntry(track, view.beam, places, found.hits.data(), track.firstHit + hit),
                             view.strokes[stroke].width, &covers[stroke * pixelCount]);
    }
    if (const std::optional<std::uint32_t> stroke = view.strokeOfHits)
        for (std::uint32_t row = 0; row < hits.rowCount(); ++row)
            shared::coverDot(raster, placeOfRow(places, row), view.strokes[*stroke].width,
                             &covers[*stroke * pixelCount]);
    std::vector<Colour> pixels(pixelCount);
    for (std::size_t pixel = 0; pixel < pixelCount; ++pixel)
        pixels[pixel] =
            shared::colourOfCover(view.strokes.data(), view.strokes.size(), covers.data(), pixelCount, pixel);
    return pixels;
}

std::vector<Colour> rasteriseTracks(Stream& stream, const DeviceTable& hits, const FoundTracks<Stream>& found,
                                    const TrackView& view) {
    constexpr std::string_view file = "stages/track_picture/track_raster.cl";
    const std::uint64_t pixelCount = pixelCountOf(view);
    const auto strokes = stream.upload(view.strokes);
    const auto covers = stream.zeros<std::uint32_t>(strokes.size() * pixelCount);
    const auto cover = [&](std::string_view kernel, std::uint32_t count, const auto&... own) {
        stream.launch({file, kernel}, Shape::items(count), view.camera.raster(view.beam), hits.words(),
                      hits.offset("x"), hits.offset("y"), hits.offset("z"), count, own..., strokes, covers);
    };
    cover("coverTracks", found.hits.size(), found.tracks, found.hits, static_cast<std::uint32_t>(found.tracks.size()),
          stream.upload(view.strokeOfTrack));
    if (view.strokeOfHits)
        cover("coverHits", hits.rowCount(), *view.strokeOfHits);
    const auto pixels = stream.allocate<Colour>(pixelCount);
    stream.launch({file, "colourCovers"}, Shape::items(pixelCount), strokes, static_cast<std::uint32_t>(strokes.size()),
                  covers, pixelCount, pixels);
    return stream.download(pixels);
}

float pixelsToLine(RasterPoint point, RasterPoint from, RasterPoint to) {
    const float across = to.across - from.across;
    const float down = to.down - from.down;
    const float reach = (point.across - from.across) * across + (point.down - from.down) * down;
    const float share = shared::atMost(shared::atLeast(reach / (across * across + down * down), 0), 1);
    return shared::radiusOf(from.across + share * across - point.across, from.down + share * down - point.down);
}

float pixelsToArc(const TrackRaster& raster, RasterPoint point, const shared::TrackArc& arc) {
    const int pieces = piecesInArc(raster, arc);
    float least = HUGE_VALF;
    for (int piece = 0; piece < pieces; ++piece)
        least = std::min(least, pixelsToLine(point, endOfPiece(raster, arc, piece, pieces),
                                             endOfPiece(raster, arc, piece + 1, pieces)));
    return least;
}

} // namespace

template <class Backend>
Picture drawTracks(Backend& backend, const typename Backend::Table& hits, const FoundTracks<Backend>& found,
                   const TrackView& view) {
    const Viewport& port = view.camera.viewport;
    if (port.width == 0 || port.height == 0 || !(port.right > port.left && port.top > port.bottom))
        return {};
    return {port.width, port.height, rasteriseTracks(backend, hits, found, view)};
}

template Picture drawTracks(Host&, const Table&, const FoundTracks<Host>&, const TrackView&);
template Picture drawTracks(Stream&, const DeviceTable&, const FoundTracks<Stream>&, const TrackView&);

Picture drawTracks(Pipeline& pipeline, const TrackView& view) {
    return onBatch(pipeline, [&](auto& batch) {
        return drawTracks(batch.backend(), gridOf(batch).hits.table, foundTracksOf(batch), view);
    });
}

std::optional<std::uint32_t> trackNear(const Table& hits, std::span<const FoundTrack> tracks,
                                       std::span<const std::uint32_t> trackHits, const TrackView& view,
                                       std::array<float, 2> point, float pixels) {
    const TrackRaster raster = view.camera.raster(view.beam);
    const RasterPoint wanted{(point[0] - raster.left) * raster.pixelsAcross,
                             (raster.top - point[1]) * raster.pixelsDown};
    const shared::HitPlaces places = placesOf(hits);
    std::optional<std::uint32_t> nearest;
    for (std::uint32_t i = 0; i < tracks.size(); ++i) {
        for (std::uint32_t hit = 0; view.strokeOfTrack[i] != NO_STROKE && hit < tracks[i].hitCount; ++hit) {
            const auto arc = arcToEntry(tracks[i], view.beam, places, trackHits.data(), tracks[i].firstHit + hit);
            if (const float apart = pixelsToArc(raster, wanted, arc); apart < pixels) {
                pixels = apart;
                nearest = i;
            }
        }
    }
    return nearest;
}

std::optional<std::uint32_t> trackNear(Pipeline& pipeline, const TrackView& view, std::array<float, 2> point,
                                       float pixels) {
    return onBatch(pipeline, [&](auto& batch) {
        const auto& found = foundTracksOf(batch);
        return trackNear(pipeline.table(tables::hits), batch.backend().download(found.tracks),
                         batch.backend().download(found.hits), view, point, pixels);
    });
}

} // namespace seedbed
