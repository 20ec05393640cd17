#include "readers/podio_event.h"
#include "readers/senders.h"

#include <algorithm>
#include <span>

namespace seedbed::readers {
namespace {

/// Sends records of one kind as a list for each of their members.
template <class Record>
class RecordSender {
public:
    RecordSender(TableWriter& table, const std::string& name)
        : m_table(table), m_stem(std::string(edm4hep::streamPrefix) + name + '.') {}

    template <class T>
    RecordSender& with(const std::string& name, T Record::* member) {
        using Sent = std::conditional_t<std::is_enum_v<T>, std::uint32_t, T>;
        ColumnWriter& column = m_table.addColumn(m_stem + name, valueTypeOf<Sent>(), true);
        m_senders.emplace_back([&column, member](std::span<const Record> records) {
            column.addLength(records.size());
            for (const Record& record : records)
                column.add(static_cast<Sent>(record.*member));
        });
        return *this;
    }

    void send(std::span<const Record> records) const {
        for (const auto& sendMember : m_senders)
            sendMember(records);
    }

private:
    TableWriter& m_table;
    std::string m_stem;
    std::vector<std::function<void(std::span<const Record>)>> m_senders;
};

struct Described {
    std::string name;
    edm4hep::HitKind kind;
    edm4hep::Shape shape;
    std::string encoding;
};

std::vector<Described> describeCollections(const PodioLayout& layout, const PodioMetadata& metadata) {
    std::vector<Described> described;
    described.reserve(layout.hits.size());
    for (const HitCollection& hits : layout.hits)
        described.push_back({hits.name, hits.kind, hits.shape,
                             metadata.encodings.contains(hits.name) ? metadata.encodings.at(hits.name) : ""});
    return described;
}

} // namespace

void sendPodio(Entries& events, const PodioLayout& layout, const PodioMetadata& metadata, const Request& request,
               TableWriter& table) {
    using Header = PodioEvent::Header;
    using Hit = PodioEvent::Hit;
    using Origin = PodioEvent::Origin;
    using Particle = PodioEvent::Particle;
    RecordSender<Described> collections(table, "collection");
    collections.with("name", &Described::name).with("encoding", &Described::encoding);
    collections.with("kind", &Described::kind).with("shape", &Described::shape);
    RecordSender<Header> header(table, "event");
    header.with("number", &Header::number).with("run", &Header::run);
    RecordSender<Hit> hits(table, "hit");
    hits.with("collection", &Hit::collection).with("x", &Hit::x).with("y", &Hit::y).with("z", &Hit::z);
    hits.with("cell_id", &Hit::cellId).with("time", &Hit::time).with("edep", &Hit::edep);
    hits.with("var_r", &Hit::varR).with("var_z", &Hit::varZ);
    hits.with("maker", &Hit::maker).with("particle", &Hit::particle);
    RecordSender<Origin> origins(table, "origin");
    origins.with("hit", &Origin::hit).with("sim", &Origin::sim);
    RecordSender<Particle> particles(table, "particle");
    particles.with("id", &Particle::id).with("q", &Particle::q);
    particles.with("px", &Particle::px).with("py", &Particle::py).with("pz", &Particle::pz);
    particles.with("vx", &Particle::vx).with("vy", &Particle::vy).with("vz", &Particle::vz);

    for (std::uint64_t entry = 0; entry < std::min(events.count(), request.mostEntries); ++entry) {
        const PodioEvent event = readPodioEvent(events, entry, layout, metadata);
        collections.send(entry == 0 ? describeCollections(layout, metadata) : std::vector<Described>());
        header.send(event.header);
        hits.send(event.hits);
        origins.send(event.origins);
        particles.send(event.particles);
    }
}

} // namespace seedbed::readers
