#include "readers/podio_event.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <stdexcept>

namespace seedbed::readers {
namespace {

using edm4hep::HitKind;
using edm4hep::Maker;
using Hit = PodioEvent::Hit;

/// The simulation gives such a hit to the nearest ancestor that it stored, on whose track it does not lie.
constexpr std::uint64_t madeByUnstoredSecondary = 1U << 30;

std::uint64_t integerOf(Number value) {
    if (std::isnan(value))
        return 0;
    return value < 0 ? static_cast<std::uint64_t>(static_cast<std::int64_t>(value)) : static_cast<std::uint64_t>(value);
}

/// A collection in one entry.
class Members {
public:
    Members(Entries& events, std::uint64_t entry, const Collection& collection)
        : m_events(events), m_entry(entry), m_collection(collection) {}

    /// The first of these members that there is, or else NaNs. The first call tells the collection's size.
    std::vector<Number> read(std::initializer_list<std::string_view> names, std::size_t width = 1) {
        const Leaf* leaf = m_collection.find(names);
        if (!leaf || m_size == 0)
            return std::vector<Number>(m_size.value_or(0) * width, NAN);
        Values values;
        m_events.read(*leaf, m_entry, values);
        m_size = m_size.value_or(values.numbers.size());
        if (values.numbers.size() != *m_size * width)
            throw std::runtime_error(leaf->name + " has the wrong length in entry " + std::to_string(m_entry));
        return std::move(values.numbers);
    }

private:
    Entries& m_events;
    std::uint64_t m_entry;
    const Collection& m_collection;
    std::optional<std::size_t> m_size;
};

/// Variances that were left at zero are not given.
void setVariances(Hit& hit, Number varR, Number varZ) {
    hit.varR = varR > 0 || varZ > 0 ? varR : NAN;
    hit.varZ = varR > 0 || varZ > 0 ? varZ : NAN;
}

void setVariances(Hit& hit, Number xx, Number xy, Number yy, Number zz) {
    const Number phi = std::atan2(hit.y, hit.x), c = std::cos(phi), s = std::sin(phi);
    setVariances(hit, std::max(c * c * xx + 2 * c * s * xy + s * s * yy, Number{0}), zz);
}

void readCovariances(Members& members, std::span<Hit> hits) {
    const auto lower = members.read({"covMatrix.values", "covMatrix"}, 6);
    for (std::size_t i = 0; i < hits.size(); ++i)
        setVariances(hits[i], lower[6 * i], lower[6 * i + 1], lower[6 * i + 2], lower[6 * i + 5]);
}

/// A plane measures along u and v, each given by its θ and φ. Its matrix is seldom filled.
void readPlaneErrors(Members& members, std::span<Hit> hits) {
    const std::array theta{members.read({"u.a"}), members.read({"v.a"})},
        phi{members.read({"u.b"}), members.read({"v.b"})}, error{members.read({"du"}), members.read({"dv"})};
    for (std::size_t i = 0; i < hits.size(); ++i) {
        Number varR = 0, varZ = 0;
        for (std::size_t axis = 0; axis < 2; ++axis) {
            const Number fromRadial = phi[axis][i] - std::atan2(hits[i].y, hits[i].x);
            varR += std::pow(error[axis][i] * std::sin(theta[axis][i]) * std::cos(fromRadial), 2);
            varZ += std::pow(error[axis][i] * std::cos(theta[axis][i]), 2);
        }
        if (varR > 0 || varZ > 0)
            setVariances(hits[i], varR, varZ);
    }
}

/// EICrecon gives the variances along the sensor's own two axes, and no third. A barrel's second is along the beam.
void readEicErrors(Members& members, edm4hep::Shape shape, std::span<Hit> hits) {
    const auto xx = members.read({"positionError.xx"}), yy = members.read({"positionError.yy"}),
               zz = members.read({"positionError.zz"});
    for (std::size_t i = 0; i < hits.size(); ++i) {
        if (zz[i] > 0)
            setVariances(hits[i], xx[i], 0, yy[i], zz[i]);
        else if (shape == edm4hep::Shape::Barrel)
            setVariances(hits[i], 0, yy[i]);
        else
            setVariances(hits[i], std::max(xx[i], yy[i]), shape == edm4hep::Shape::Disc ? 0 : yy[i]);
    }
}

class EventReader {
public:
    EventReader(Entries& events, std::uint64_t entry, const PodioLayout& layout, const PodioMetadata& metadata)
        : m_events(events), m_entry(entry), m_layout(layout), m_metadata(metadata) {}

    PodioEvent read() && {
        if (m_layout.header) {
            Members header = membersOf(*m_layout.header);
            if (const auto numbers = header.read({"eventNumber"}); !numbers.empty() && numbers[0] >= 0)
                m_event.header.push_back({integerOf(numbers[0]), integerOf(header.read({"runNumber"})[0])});
        }
        for (const HitCollection& collection : m_layout.hits)
            addHits(collection);
        for (const auto& [one, other] : m_layout.links)
            addOrigins(one, other);
        for (const Collection& collection : m_layout.particles)
            addParticles(collection);
        return std::move(m_event);
    }

private:
    struct ObjectId {
        std::uint32_t collection = 0;
        std::int32_t index = 0; ///< negative if it refers to nothing

        auto operator<=>(const ObjectId&) const = default;
    };

    Members membersOf(const Collection& collection) const { return {m_events, m_entry, collection}; }

    std::runtime_error brokenLink(const std::string& name) const {
        return std::runtime_error("links do not fit " + name + " in entry " + std::to_string(m_entry));
    }

    std::vector<ObjectId> readIds(const Collection& relation) const {
        Members members = membersOf(relation);
        const auto indices = members.read({"index"}), collections = members.read({"collectionID"});
        std::vector<ObjectId> ids(indices.size());
        for (std::size_t i = 0; i < ids.size(); ++i)
            ids[i] = {std::uint32_t(integerOf(collections[i])), std::int32_t(integerOf(indices[i]))};
        return ids;
    }

    void addHits(const HitCollection& collection) {
        Members members = membersOf(collection);
        const auto x = members.read({"position.x"}), y = members.read({"position.y"}), z = members.read({"position.z"}),
                   cells = members.read({"cellID"}), times = members.read({"time"}),
                   deposits = members.read({"eDep", "EDep", "edep"});
        const std::uint32_t first = m_event.hits.size(), index = m_starts.size() - 1;
        for (std::size_t i = 0; i < x.size(); ++i)
            m_event.hits.push_back({index, float(x[i]), float(y[i]), float(z[i]), integerOf(cells[i]), float(times[i]),
                                    float(deposits[i]), NAN, NAN});
        m_starts.push_back(m_event.hits.size());
        const std::span<Hit> hits = std::span(m_event.hits).subspan(first);
        if (collection.kind == HitKind::Eic)
            readEicErrors(members, collection.shape, hits);
        else if (collection.kind != HitKind::Simulated)
            readCovariances(members, hits);
        if (collection.kind == HitKind::Plane)
            readPlaneErrors(members, hits);
        if (!collection.relation)
            return;
        const std::vector<ObjectId> related = readIds(*collection.relation);
        if (related.size() != hits.size())
            throw brokenLink(collection.name);
        const auto qualities = members.read({"quality"});
        for (std::uint32_t i = 0; i < hits.size(); ++i) {
            if (collection.kind != HitKind::Simulated)
                m_hitsByRawHit.emplace(related[i], first + i);
            else if (related[i].index < 0 || (integerOf(qualities[i]) & madeByUnstoredSecondary) != 0)
                hits[i].maker = Maker::Noise;
            else
                setParticle(hits[i], related[i]);
        }
    }

    /// A particle's id is its index, with its collection's id above that if it is not in the first collection.
    void setParticle(Hit& hit, ObjectId particle) {
        const auto named = m_metadata.names.find(particle.collection);
        const std::string first = m_layout.particles.empty() ? "" : m_layout.particles.front().name;
        const bool isInFirst = named != m_metadata.names.end()
                                   ? named->second == first
                                   : !m_metadata.listsIds && (first == "MCParticles" || first == "MCParticle");
        hit.maker = Maker::Particle;
        hit.particle = (isInFirst ? 0 : std::uint64_t{particle.collection} << 32) | particle.index;
        if (isInFirst || named != m_metadata.names.end())
            m_makers[isInFirst ? first : named->second][particle.index] = hit.particle;
    }

    /// The tracker hit that an id refers to, or those that were made from it if it is a raw hit.
    std::vector<std::uint32_t> hitsOf(ObjectId id) const {
        std::vector<std::uint32_t> rows;
        if (id.index < 0)
            return rows;
        for (auto [hit, end] = m_hitsByRawHit.equal_range(id); hit != end; ++hit)
            rows.push_back(hit->second);
        const auto named = m_metadata.names.find(id.collection);
        if (named == m_metadata.names.end())
            return rows;
        const std::size_t index =
            std::ranges::find(m_layout.hits, named->second, &Collection::name) - m_layout.hits.begin();
        if (index == m_layout.hits.size())
            return rows;
        if (m_starts[index] + id.index >= m_starts[index + 1])
            throw brokenLink(named->second);
        return {m_starts[index] + id.index};
    }

    void addOrigins(const Collection& oneEnd, const Collection& otherEnd) {
        const auto isSimulated = [&](std::uint32_t row) {
            return m_layout.hits[m_event.hits[row].collection].kind == HitKind::Simulated;
        };
        const std::vector<ObjectId> ones = readIds(oneEnd), others = readIds(otherEnd);
        if (ones.size() != others.size())
            throw brokenLink(oneEnd.name);
        for (std::size_t i = 0; i < ones.size(); ++i)
            for (const std::uint32_t one : hitsOf(ones[i]))
                for (const std::uint32_t other : hitsOf(others[i]))
                    if (isSimulated(one) != isSimulated(other))
                        m_event.origins.push_back({isSimulated(one) ? other : one, isSimulated(one) ? one : other});
    }

    void addParticles(const Collection& collection) {
        const bool isFirst = &collection == &m_layout.particles.front();
        const std::map<std::uint32_t, std::uint64_t>& makers = m_makers[collection.name];
        if ((!isFirst && makers.empty()) || !collection.find({"momentum.x"}))
            return;
        Members members = membersOf(collection);
        const auto px = members.read({"momentum.x"}), py = members.read({"momentum.y"}),
                   pz = members.read({"momentum.z"}), vx = members.read({"vertex.x"}), vy = members.read({"vertex.y"}),
                   vz = members.read({"vertex.z"}), q = members.read({"charge"}),
                   status = members.read({"generatorStatus"});
        if (!makers.empty() && makers.rbegin()->first >= px.size())
            throw brokenLink(collection.name);
        for (std::uint32_t i = 0; i < px.size(); ++i) {
            const bool couldLeaveHits = isFirst && q[i] != 0 && (status[i] == 1 || std::isnan(status[i]));
            if (couldLeaveHits || makers.contains(i))
                m_event.particles.push_back({isFirst ? i : makers.at(i), float(px[i]), float(py[i]), float(pz[i]),
                                             float(vx[i]), float(vy[i]), float(vz[i]), float(q[i])});
        }
    }

    Entries& m_events;
    std::uint64_t m_entry;
    const PodioLayout& m_layout;
    const PodioMetadata& m_metadata;
    PodioEvent m_event;
    std::vector<std::uint32_t> m_starts{0}; ///< of each collection's hits
    std::multimap<ObjectId, std::uint32_t> m_hitsByRawHit;
    std::map<std::string, std::map<std::uint32_t, std::uint64_t>> m_makers; ///< ids, by collection and index
};

} // namespace

PodioEvent readPodioEvent(Entries& events, std::uint64_t entry, const PodioLayout& layout,
                          const PodioMetadata& metadata) {
    return EventReader(events, entry, layout, metadata).read();
}

} // namespace seedbed::readers
