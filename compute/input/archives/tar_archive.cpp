#include "compute/base/core/text.h"
#include "compute/input/archives/tar_index.h"

#include <fmt/core.h>

#include <deque>
#include <mutex>
#include <vector>

namespace seedbed {
namespace {

std::string takeMember(UnpackedStream& stream, const Archive::Member& member, const Place& place) {
    std::string bytes(member.size, '\0');
    stream.skip(member.position - stream.position());
    if (stream.read(bytes) != bytes.size())
        throw damagedArchive(place, "it has changed since it was opened");
    return bytes;
}

/// A stream that cannot fork is read in batches: members that are neighbours by name, as they will be asked for, are
/// fetched in one pass. The last two batches are kept, since threads work on both sides of a boundary.
class TarBatches {
public:
    TarBatches(const OpenFile& file, const Archive::Members& members, std::uint64_t batchBytes) : m_file(file) {
        std::uint64_t filled = 0;
        for (const auto& [name, member] : members) {
            if (member.size == 0 || m_batchOf.contains(member.position))
                continue;
            if (m_plans.empty() || filled + member.size > batchBytes) {
                m_plans.emplace_back();
                filled = 0;
            }
            filled += member.size;
            m_plans.back()[member.position] = member;
            m_batchOf[member.position] = m_plans.size() - 1;
            m_bytes = std::min(m_bytes + member.size, 2 * batchBytes);
        }
    }

    std::uint64_t mostBytesKept() const { return m_bytes; }

    /// How often the file is started when its members are read by name.
    std::size_t passCount() const {
        std::size_t count = 1;
        for (std::size_t i = 1; i < m_plans.size(); ++i)
            count += m_plans[i].begin()->first < m_plans[i - 1].rbegin()->first ? 1 : 0;
        return count;
    }

    std::string read(const Archive::Member& member) {
        const std::scoped_lock lock(m_mutex);
        for (const Batch& batch : m_kept)
            if (const auto found = batch.find(member.position); found != batch.end())
                return found->second;
        if (m_kept.size() == 2)
            m_kept.pop_front();
        return m_kept.emplace_back(fetch(m_plans[m_batchOf.at(member.position)])).at(member.position);
    }

private:
    using Plan = std::map<std::uint64_t, Archive::Member>; ///< by position, as is a batch
    using Batch = std::map<std::uint64_t, std::string>;

    Batch fetch(const Plan& plan) {
        if (!m_stream || m_stream->position() > plan.begin()->first)
            m_stream = UnpackedStream::open(m_file);
        Batch batch;
        for (const auto& [position, member] : plan)
            batch[position] = takeMember(*m_stream, member, {m_file.name()});
        return batch;
    }

    const OpenFile& m_file;
    std::vector<Plan> m_plans;
    std::map<std::uint64_t, std::size_t> m_batchOf;
    std::uint64_t m_bytes = 0;
    std::mutex m_mutex;
    std::unique_ptr<UnpackedStream> m_stream;
    std::deque<Batch> m_kept;
};

class TarArchive : public Archive {
public:
    TarArchive(OpenFile file, std::uint64_t batchBytes) : m_file(std::move(file)), m_index(indexTar(m_file)) {
        if (m_index.entrances.empty())
            m_batches = std::make_unique<TarBatches>(m_file, m_index.members, batchBytes);
    }

    const Members& members() const override { return m_index.members; }

    std::string read(const Member& member, const Place& place) const override {
        if (member.position == tarBrokenLink)
            throw InputError(place, "is a link to a file outside its archive", "Pack it again with tar --dereference");
        if (member.size == 0)
            return {};
        if (m_batches)
            return m_batches->read(member);
        return takeMember(*std::prev(m_index.entrances.upper_bound(member.position))->second->fork(), member, place);
    }

    std::uint64_t mostBytesKept() const override {
        return m_batches ? m_batches->mostBytesKept() : m_index.entrances.size() * tarEntranceBytes;
    }

    std::string warning() const override {
        if (!m_batches || m_batches->passCount() <= 2)
            return {};
        return fmt::format(
            "{} is too large to hold and is not in the order of its names, so it is unpacked {}. A zip, a "
            ".tar.gz or one made with tar --sort=name is quicker.",
            m_file.name(), counted(m_batches->passCount(), "time"));
    }

private:
    OpenFile m_file;
    TarIndex m_index;
    std::unique_ptr<TarBatches> m_batches;
};

} // namespace

std::unique_ptr<Archive> openTar(OpenFile file, std::uint64_t batchBytes) {
    return std::make_unique<TarArchive>(std::move(file), batchBytes);
}

} // namespace seedbed
