#include "compute/stages/fit/track_tables.h"

#include "compute/base/core/mapped.h"
#include "compute/stages/seeding/booklet_tables.h"

#include <array>

namespace seedbed {
namespace {

using shared::PerigeeParameters;

constexpr std::array<std::pair<const char*, float PerigeeParameters::*>, 5> perigeeColumns{
    {{"phi", &PerigeeParameters::phi},
     {"theta", &PerigeeParameters::theta},
     {"qop", &PerigeeParameters::qOverP},
     {"d0", &PerigeeParameters::d0},
     {"z0", &PerigeeParameters::z0}}};

constexpr std::array columnsOfFollowing{"found_in_pass", "holes"};

/// `event` and `track`.
Table trackNames(const Segments& segments, const FoundTracks<Host>& found) {
    std::vector<std::uint64_t> events;
    std::vector<std::uint32_t> numbers;
    for (const FoundTrack& track : found.tracks) {
        numbers.push_back(events.size() - found.eventStarts[track.event]);
        events.push_back(segments.eventNumbers[track.event]);
    }
    return {{"event", std::move(events)}, {"track", std::move(numbers)}};
}

template <class... Arguments>
DeviceTable describeOnDevice(Stream& stream, std::string_view kernel, DeviceTable table, const Segments& segments,
                             const FoundTracks<Stream>& found, const Arguments&... arguments) {
    stream.launch({"stages/fit/track_tables.cl", kernel}, Shape::items(table.rowCount()), found.tracks,
                  table.rowCount(), stream.upload(segments.eventNumbers), stream.upload(found.eventStarts),
                  table.words(), table.stride(), arguments...);
    return table;
}

} // namespace

Schema tracksSchema() {
    using enum ColumnType;
    Schema schema{{"event", UInt64}, {"track", UInt32},  {"found_in_pass", UInt32},
                  {"hits", UInt32},  {"layers", UInt32}, {"holes", UInt32},
                  {"quality", Real}, {"chi2", Real},     {"ndf", UInt32},
                  {"charge", Real},  {"pt", Real},       {"eta", Real}};
    for (const std::string prefix : {"", "sigma_"})
        for (const auto& [name, member] : perigeeColumns)
            schema.push_back({prefix + name, Real});
    return schema;
}

Table tracksTable(Host& /*host*/, const Segments& segments, const FoundTracks<Host>& found,
                  const FittedTracks<Host>& fitted) {
    Table table = trackNames(segments, found);
    table.set("found_in_pass", mapped(found.tracks, [](const FoundTrack& track) { return track.pass + 1; }));
    table.set("hits", mapped(found.tracks, &FoundTrack::hitCount));
    table.set("layers", mapped(found.tracks, &FoundTrack::layerCount));
    table.set("holes", mapped(found.tracks, &FoundTrack::holes));
    table.set("quality", mapped(found.tracks, &FoundTrack::quality));
    table.set("chi2", mapped(fitted.tracks, &FittedTrack::chi2));
    table.set("ndf", mapped(fitted.tracks, &FittedTrack::ndf));
    table.set("charge", mapped(fitted.tracks, &FittedTrack::charge));
    table.set("pt", mapped(fitted.tracks, &FittedTrack::pt));
    table.set("eta", mapped(fitted.tracks, &FittedTrack::eta));
    const auto addParameters = [&](const std::string& prefix, const std::vector<PerigeeParameters>& parameters) {
        for (const auto& [name, member] : perigeeColumns)
            table.set(prefix + name, mapped(parameters, member));
    };
    addParameters("", mapped(fitted.tracks, &FittedTrack::value));
    addParameters("sigma_", mapped(fitted.tracks, &FittedTrack::sigma));
    return table;
}

DeviceTable tracksTable(Stream& stream, const Segments& segments, const FoundTracks<Stream>& found,
                        const FittedTracks<Stream>& fitted) {
    return describeOnDevice(stream, "describeTracks", DeviceTable(stream, tracksSchema(), found.tracks.size()),
                            segments, found, fitted.tracks);
}

Schema outsideTracksSchema() {
    Schema schema = tracksSchema();
    for (const char* name : columnsOfFollowing)
        schema[*findField(schema, name)].mayBeMissing = true;
    schema.push_back({"input_track", ColumnType::UInt64});
    return schema;
}

Table outsideTracksTable(Table tracks, std::vector<std::uint64_t> ids) {
    const Column none =
        Column(std::vector<std::uint32_t>(ids.size())).withMissing(std::vector<std::uint8_t>(ids.size(), 1));
    for (const char* name : columnsOfFollowing)
        tracks.set(name, none);
    tracks.set("input_track", std::move(ids));
    return tracks;
}

Schema trackHitsSchema(const Schema& hits) {
    using enum ColumnType;
    return {{"event", UInt64}, {"track", UInt32},    {"hit_id", hitIdType(hits)},
            {"layer", UInt32}, {"residual_u", Real}, {"residual_v", Real},
            {"sigma_u", Real}, {"sigma_v", Real},    {"chi2", Real}};
}

Table trackHitsTable(Host& /*host*/, const Hits<Host>& gridHits, const std::vector<shared::TrackHit>& hits,
                     const FoundTracks<Host>& found, const FittedTracks<Host>& fitted) {
    std::vector<std::uint32_t> trackOfEntry;
    for (std::uint32_t track = 0; track < found.tracks.size(); ++track)
        trackOfEntry.insert(trackOfEntry.end(), found.tracks[track].hitCount, track);
    Table table = trackNames(gridHits.segments, found).gather(trackOfEntry);
    table.set("hit_id", gridHits.table["hit_id"].gather(found.hits));
    table.set("layer", mapped(found.hits, [&](std::uint32_t row) { return hits[row].layer; }));
    table.set("residual_u", mapped(fitted.residuals, &UnbiasedResidual::u));
    table.set("residual_v", mapped(fitted.residuals, &UnbiasedResidual::v));
    table.set("sigma_u", mapped(fitted.residuals, &UnbiasedResidual::sigmaU));
    table.set("sigma_v", mapped(fitted.residuals, &UnbiasedResidual::sigmaV));
    table.set("chi2", mapped(fitted.residuals, &UnbiasedResidual::chi2));
    return table;
}

DeviceTable trackHitsTable(Stream& stream, const Hits<Stream>& gridHits, const Buffer<shared::TrackHit>& hits,
                           const FoundTracks<Stream>& found, const FittedTracks<Stream>& fitted) {
    const Schema& columns = gridHits.table.schema();
    const std::uint32_t hasWideIds = isWide(hitIdType(columns)) ? 1 : 0;
    return describeOnDevice(stream, "describeTrackHits",
                            DeviceTable(stream, trackHitsSchema(columns), found.hits.size()), gridHits.segments, found,
                            found.hits, static_cast<std::uint32_t>(found.tracks.size()), hits, hasWideIds,
                            fitted.residuals);
}

} // namespace seedbed
