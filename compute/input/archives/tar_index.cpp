#include "compute/input/archives/tar_index.h"

#include "compute/base/core/machine.h"
#include "compute/input/archives/size_limits.h"

#include <archive.h>
#include <archive_entry.h>

#include <array>
#include <limits>
#include <vector>

namespace seedbed {
namespace {

/// libarchive parses the headers. It is fed a block at a time, so the stream stands at a member's first byte when
/// its header has been read.
class TarIndexer {
public:
    explicit TarIndexer(const OpenFile& file)
        : m_place{file.name()},
          m_stream(UnpackedStream::open(file)),
          m_parser(archive_read_new(), archive_read_free),
          m_spacing(std::max<std::uint64_t>(32 << 10, file.size() / (hostMemoryBytes() / 64 / tarEntranceBytes))) {}

    TarIndex run() {
        archive_read_support_format_tar(m_parser.get());
        archive_read_set_skip_callback(m_parser.get(), skip);
        archive_read_set_read_callback(m_parser.get(), read);
        archive_read_set_callback_data(m_parser.get(), this);
        if (archive_read_open1(m_parser.get()) != ARCHIVE_OK) {
            rethrowFailure();
            throw InputError(m_place, "is no tar archive, whatever its name says", "Fetch it again, or rename it");
        }
        archive_entry* entry = nullptr;
        // A warning is about a name that the locale cannot spell, which is then kept as it is.
        for (int result = 0; (result = archive_read_next_header(m_parser.get(), &entry)) != ARCHIVE_EOF;) {
            require(result == ARCHIVE_OK || result == ARCHIVE_WARN);
            add(entry);
        }
        // A file that was cut between two members shows it only by lacking the block of zeros that ends a tar.
        require(m_metEndMark);
        skipWithinLimit(std::numeric_limits<std::uint64_t>::max());
        for (const auto& [name, target] : m_links)
            if (const auto found = m_index.members.find(target); found != m_index.members.end())
                m_index.members[name] = found->second;
            else
                m_index.members[name] = {.position = tarBrokenLink};
        return std::move(m_index);
    }

private:
    void add(archive_entry* entry) {
        require(archive_entry_pathname(entry) != nullptr);
        std::string path = memberPath(archive_entry_pathname(entry));
        if (const char* target = archive_entry_hardlink(entry)) {
            m_links.emplace_back(std::move(path), memberPath(target));
        } else if (const char* relative = archive_entry_symlink(entry)) {
            m_links.emplace_back(path, memberPath((std::filesystem::path(path).parent_path() / relative).string()));
        } else if (archive_entry_filetype(entry) == AE_IFREG && !path.empty()) {
            if (archive_entry_sparse_count(entry) > 0)
                throw InputError({m_place.file + "/" + path}, "is stored with holes", "Pack it again without --sparse");
            m_index.members[std::move(path)] = {static_cast<std::uint64_t>(archive_filter_bytes(m_parser.get(), 0)),
                                                static_cast<std::uint64_t>(archive_entry_size(entry))};
            keepEntrance();
        }
    }

    void keepEntrance() {
        if (m_stream->packedPosition() < m_nextEntrance)
            return;
        m_nextEntrance = m_stream->packedPosition() + m_spacing;
        if (std::unique_ptr<UnpackedStream> fork = m_stream->fork())
            m_index.entrances[m_stream->position()] = std::move(fork);
    }

    std::uint64_t skipWithinLimit(std::uint64_t count) {
        std::uint64_t done = 0;
        for (std::uint64_t step = 1; step > 0 && done < count; done += step) {
            step = m_stream->skip(std::min<std::uint64_t>(count - done, 4 << 20));
            requirePackingRatio(m_stream->packedPosition(), m_stream->position(), m_place);
        }
        return done;
    }

    std::size_t readBlock() {
        const std::size_t count = m_stream->read(m_block);
        requirePackingRatio(m_stream->packedPosition(), m_stream->position(), m_place);
        if (count > 0)
            m_metEndMark = count == m_block.size() && m_block == decltype(m_block){};
        return count;
    }

    /// An exception must not pass through libarchive, so it waits until that has returned.
    template <class Action>
    la_int64_t guarded(const Action& action) {
        try {
            return m_failure ? ARCHIVE_FATAL : static_cast<la_int64_t>(action());
        } catch (...) {
            m_failure = std::current_exception();
            return ARCHIVE_FATAL;
        }
    }

    static la_ssize_t read(archive*, void* indexer, const void** bytes) {
        auto& self = *static_cast<TarIndexer*>(indexer);
        *bytes = self.m_block.data();
        return self.guarded([&] { return self.readBlock(); });
    }

    static la_int64_t skip(archive*, void* indexer, la_int64_t count) {
        auto& self = *static_cast<TarIndexer*>(indexer);
        // libarchive takes no failure from a skip, so the read that follows it has to fail.
        return std::max<la_int64_t>(0, self.guarded([&] { return self.skipWithinLimit(count); }));
    }

    void rethrowFailure() const {
        if (m_failure)
            std::rethrow_exception(m_failure);
    }

    void require(bool done) const {
        rethrowFailure();
        if (done)
            return;
        const char* detail = archive_error_string(m_parser.get());
        throw damagedArchive(m_place, detail ? detail : "it ends early");
    }

    Place m_place;
    std::unique_ptr<UnpackedStream> m_stream;
    std::array<char, 512> m_block{};
    std::unique_ptr<archive, decltype(&archive_read_free)> m_parser;
    std::uint64_t m_spacing; ///< of entrances, in packed bytes
    std::uint64_t m_nextEntrance = 0;
    bool m_metEndMark = false;
    std::exception_ptr m_failure;
    std::vector<std::pair<std::string, std::string>> m_links;
    TarIndex m_index;
};

} // namespace

TarIndex indexTar(const OpenFile& file) {
    return TarIndexer(file).run();
}

} // namespace seedbed
