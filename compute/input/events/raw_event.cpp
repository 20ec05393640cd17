#include "compute/input/events/raw_event.h"

#include "compute/base/core/mapped.h"
#include "compute/input/tables/table_file.h"
#include "compute/input/true_tracks/estimates.h"
#include "compute/input/true_tracks/evidence.h"

#include <algorithm>
#include <numeric>

namespace seedbed {
namespace {

/// The last of the rising ids that is not above this one. Unlike std::lower_bound, its search has no branch to
/// mispredict.
std::uint32_t particleRowOf(std::span<const std::uint64_t> ids, std::uint64_t id) {
    if (const std::uint64_t step = id - ids.front(); step < ids.size() && ids[step] == id) // as where ids have no gaps
        return step;
    std::size_t row = 0;
    for (std::size_t count = ids.size(); count > 1; count -= count / 2)
        row += ids[row + count / 2] <= id ? count / 2 : 0;
    return row;
}

std::vector<std::uint64_t> listedIdsOf(const Table& listed) {
    if (listed.rowCount() == 0)
        return {};
    return listed["particle_id"].visit(
        [](const auto& ids) { return std::vector<std::uint64_t>(ids.begin(), ids.end()); });
}

/// The listed `ids` and those that only the links name, rising.
std::vector<std::uint64_t> allParticleIds(std::vector<std::uint64_t> ids, std::span<const RawTruth::Link> links) {
    std::ranges::sort(ids);
    const std::size_t listed = ids.size();
    for (const RawTruth::Link& link : links)
        if (listed == 0 || ids[particleRowOf(std::span(ids).first(listed), link.particleId)] != link.particleId)
            ids.push_back(link.particleId);
    if (ids.size() > listed)
        std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
}

/// `places` says where among the ids each listed particle is.
Table particlesById(const Table& listed, const std::vector<std::uint64_t>& ids, std::span<const std::uint32_t> places) {
    Table particles{{"particle_id", ids}};
    std::vector<std::string> names{"pt", "eta", "phi", "charge", "vz", "vr"};
    for (const auto& [name, column] : listed.columns())
        if (name != "particle_id" && std::ranges::count(names, name) == 0)
            names.push_back(name);
    for (const std::string& name : names) {
        const std::vector<float> given = realsOf(listed, name);
        std::vector<float> values(ids.size(), std::numeric_limits<float>::quiet_NaN());
        for (std::size_t row = 0; row < places.size(); ++row)
            values[places[row]] = given[row];
        particles.set(name, std::move(values));
    }
    return particles;
}

ParticleListing listingOf(const Table& listed, std::size_t particleCount, std::span<const std::uint32_t> places) {
    if (listed.rowCount() == 0)
        return {};
    ParticleListing listing{.isListed = std::vector<std::uint8_t>(particleCount),
                            .hasVertices = listed.find("vr") != nullptr};
    for (const std::uint32_t place : places)
        listing.isListed[place] = 1;
    return listing;
}

/// The rising rows of the hits that have this id. Nothing once a layer has more than `mostInLayer` of them.
std::optional<std::vector<std::uint32_t>> uncrowdedHitsOf(std::uint64_t id, std::size_t mostInLayer,
                                                          const RawTruth& raw, const LayeredHits& hits,
                                                          std::span<const std::uint32_t> rows) {
    std::vector<std::uint8_t> isOwn(raw.labelled.size());
    for (const RawTruth::Link& link : raw.links)
        if (link.particleId == id)
            isOwn[link.row] = 1;
    std::vector<std::uint32_t> own;
    for (std::uint32_t row = 0; row < rows.size(); ++row) {
        if (!isOwn[rows[row]])
            continue;
        if (own.size() >= mostInLayer && hits.layerOf(own[own.size() - mostInLayer]) == hits.layerOf(row))
            return std::nullopt;
        own.push_back(row);
    }
    return own;
}

/// TrackML gives noise the id 0, while many others count their particles from 0. Only the hits can tell which.
bool isZeroNoise(const RawTruth& raw, const LayeredHits& hits, std::span<const std::uint32_t> rows) {
    constexpr std::size_t overlappingModules = 4;
    if (!raw.zeroMayBeNoise)
        return false;
    const auto own = uncrowdedHitsOf(0, overlappingModules, raw, hits, rows);
    const std::optional<TrueTrack> track = own ? TrueTrack::through(hits, *own) : std::nullopt;
    return !own || !track || !track->holds(*own);
}

/// An id such as 999999, or −1 without its sign: above all others, not listed, and with more hits than a track has.
std::optional<std::uint64_t> findNoiseMark(const RawTruth& raw, std::span<const std::uint64_t> listedIds,
                                           const LayeredHits& hits, std::span<const std::uint32_t> rows) {
    constexpr std::size_t loopsThroughLayer = 16;
    if (raw.links.empty())
        return std::nullopt;
    const std::uint64_t highest = std::ranges::max(raw.links, {}, &RawTruth::Link::particleId).particleId;
    if (std::ranges::any_of(listedIds, [&](std::uint64_t id) { return id >= highest; }))
        return std::nullopt;
    return uncrowdedHitsOf(highest, loopsThroughLayer, raw, hits, rows) ? std::nullopt : std::optional(highest);
}

} // namespace

Table describeParticles(const Table& listed, Beam beam) {
    const auto given = [&](std::string_view name) { return realsOf(listed, name); };
    const std::vector<float> px = given("px"), py = given("py"), pz = given("pz");
    std::vector<float> vx = given("vx"), vy = given("vy");
    std::vector<float> pt = given("pt"), eta = given("eta"), phi = given("phi"), vr(listed.rowCount());
    for (std::size_t row = 0; row < vr.size(); ++row) {
        vx[row] -= beam.x;
        vy[row] -= beam.y;
        vr[row] = shared::radiusOf(vx[row], vy[row]);
        if (!std::isfinite(px[row]) || !std::isfinite(py[row]))
            continue;
        pt[row] = shared::radiusOf(px[row], py[row]);
        eta[row] = std::asinh(double{pz[row]} / pt[row]);
        phi[row] = shared::azimuthOf(px[row], py[row]);
    }
    Table described{{"particle_id", listed["particle_id"]},
                    {"pt", pt},
                    {"eta", eta},
                    {"phi", phi},
                    {"charge", given(listed.find("q") ? "q" : "charge")},
                    {"vz", given("vz")},
                    {"vr", vr},
                    {"vx", vx},
                    {"vy", vy}};
    if (listed.find("nhits"))
        described.set("nhits", given("nhits"));
    return described;
}

Truth arrangeTruth(const RawTruth& raw, const Event& event, std::span<const std::uint32_t> rows, Beam beam) {
    const LayeredHits hits(event, beam);
    const std::vector<std::uint64_t> listedIds = listedIdsOf(raw.particles);
    std::vector<RawTruth::Link> links = raw.links;
    std::erase_if(links, [zero = isZeroNoise(raw, hits, rows),
                          mark = findNoiseMark(raw, listedIds, hits, rows)](const RawTruth::Link& link) {
        return (zero && link.particleId == 0) || link.particleId == mark;
    });
    const std::vector<std::uint64_t> ids = allParticleIds(listedIds, links);
    const std::vector<std::uint32_t> places =
        mapped(listedIds, [&](std::uint64_t id) { return particleRowOf(ids, id); });
    std::vector<std::uint32_t> starts(raw.labelled.size() + 1);
    for (const RawTruth::Link& link : links)
        ++starts[link.row];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<std::uint32_t> owners(links.size());
    for (const RawTruth::Link& link : links)
        owners[--starts[link.row]] = particleRowOf(ids, link.particleId);

    Truth truth{.particles = particlesById(raw.particles, ids, places)};
    truth.owners.resize(owners.size());
    truth.ownerStarts.resize(rows.size() + 1);
    std::uint32_t kept = 0;
    for (std::size_t hit = 0; hit < rows.size(); ++hit) {
        std::span own(owners.data() + starts[rows[hit]], owners.data() + starts[rows[hit] + 1]);
        if (own.size() > 1) {
            std::ranges::sort(own);
            own = own.first(own.size() - std::ranges::unique(own).size());
        }
        for (const std::uint32_t owner : own)
            truth.owners[kept++] = owner;
        truth.ownerStarts[hit + 1] = kept;
    }
    truth.owners.resize(kept);
    truth.labelled = mapped(rows, [&](std::uint32_t row) { return raw.labelled[row]; });
    if (!raw.weights.empty())
        truth.weights = mapped(rows, [&](std::uint32_t row) { return raw.weights[row]; });
    truth.evidence = examineTruth(truth, hits);
    estimateFromHits(truth, hits, listingOf(raw.particles, ids.size(), places));
    return truth;
}

} // namespace seedbed
