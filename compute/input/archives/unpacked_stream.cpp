#include "compute/input/archives/unpacked_stream.h"

#include "compute/input/archives/archive.h"

#include <archive.h>
#include <zlib.h>

#include <algorithm>
#include <vector>

namespace seedbed {
namespace {

constexpr std::size_t streamPieceBytes = 1 << 16;

class PlainStream : public UnpackedStream {
public:
    explicit PlainStream(const OpenFile& file) : m_file(file), m_size(file.size()) {}

    std::uint64_t packedPosition() const override { return position(); }
    std::unique_ptr<UnpackedStream> fork() const override { return std::make_unique<PlainStream>(*this); }

private:
    std::size_t readSome(std::span<char> buffer) override { return m_file.read(position(), buffer); }
    std::uint64_t pass(std::uint64_t count) override { return std::min(count, m_size - std::min(m_size, position())); }

    const OpenFile& m_file;
    std::uint64_t m_size;
};

/// zlib can copy its state, of 40 KiB, so a gzipped file can be entered wherever a copy was kept.
class GzipStream : public UnpackedStream {
public:
    explicit GzipStream(const OpenFile& file) : m_file(file) {
        constexpr int gzipWrapping = 16;
        if (inflateInit2(&m_state, MAX_WBITS + gzipWrapping) != Z_OK)
            throw std::bad_alloc();
    }

    GzipStream(const GzipStream& other)
        : UnpackedStream(other), m_file(other.m_file), m_fetched(other.packedPosition()), m_between(other.m_between) {
        if (inflateCopy(&m_state, const_cast<z_stream*>(&other.m_state)) != Z_OK)
            throw std::bad_alloc();
        m_state.avail_in = 0;
    }

    ~GzipStream() override { inflateEnd(&m_state); }

    std::uint64_t packedPosition() const override { return m_fetched - m_state.avail_in; }
    std::unique_ptr<UnpackedStream> fork() const override { return std::make_unique<GzipStream>(*this); }

private:
    std::size_t readSome(std::span<char> buffer) override {
        const auto room = static_cast<uInt>(std::min<std::size_t>(buffer.size(), 1 << 30));
        m_state.next_out = reinterpret_cast<Bytef*>(buffer.data());
        m_state.avail_out = room;
        while (m_state.avail_out == room) {
            if (m_state.avail_in == 0)
                fetch();
            if (m_between && (m_state.avail_in == 0 || *m_state.next_in == 0))
                break;
            if (m_between)
                inflateReset(&m_state);
            const int result = inflate(&m_state, Z_NO_FLUSH);
            if (result != Z_OK && result != Z_STREAM_END)
                throw damagedArchive({m_file.name()}, m_state.msg ? m_state.msg : "it ends early");
            m_between = result == Z_STREAM_END;
        }
        return room - m_state.avail_out;
    }

    void fetch() {
        m_packed.resize(streamPieceBytes);
        m_state.next_in = reinterpret_cast<Bytef*>(m_packed.data());
        m_state.avail_in = m_file.read(m_fetched, m_packed);
        m_fetched += m_state.avail_in;
    }

    const OpenFile& m_file;
    z_stream m_state{};
    std::vector<char> m_packed;
    std::uint64_t m_fetched = 0;
    bool m_between = false; ///< one gzip frame has ended, and another may follow
};

/// zstd, xz and bzip2, through libarchive.
class SolidStream : public UnpackedStream {
public:
    explicit SolidStream(const OpenFile& file) : m_file(file), m_reader(archive_read_new(), archive_read_free) {
        archive_read_support_filter_zstd(m_reader.get());
        archive_read_support_filter_xz(m_reader.get());
        archive_read_support_filter_bzip2(m_reader.get());
        archive_read_support_format_raw(m_reader.get());
        archive_read_support_format_empty(m_reader.get());
        require(archive_read_open(m_reader.get(), this, nullptr, fetch, nullptr) == ARCHIVE_OK);
        archive_entry* entry = nullptr;
        const int header = archive_read_next_header(m_reader.get(), &entry);
        m_isEmpty = header == ARCHIVE_EOF;
        require(header == ARCHIVE_OK || m_isEmpty);
    }

    std::uint64_t packedPosition() const override { return archive_filter_bytes(m_reader.get(), -1); }
    std::unique_ptr<UnpackedStream> fork() const override { return nullptr; }

private:
    static la_ssize_t fetch(archive*, void* stream, const void** bytes) try {
        auto& self = *static_cast<SolidStream*>(stream);
        const std::size_t count = self.m_file.read(self.m_fetched, self.m_packed);
        self.m_fetched += count;
        *bytes = self.m_packed.data();
        return count;
    } catch (const InputError&) {
        return ARCHIVE_FATAL;
    }

    std::size_t readSome(std::span<char> buffer) override {
        const la_ssize_t count = m_isEmpty ? 0 : archive_read_data(m_reader.get(), buffer.data(), buffer.size());
        require(count >= 0);
        return count;
    }

    void require(bool done) const {
        if (done)
            return;
        const char* detail = archive_error_string(m_reader.get());
        throw damagedArchive({m_file.name()}, detail ? detail : "it ends early");
    }

    const OpenFile& m_file;
    std::vector<char> m_packed = std::vector<char>(streamPieceBytes);
    std::uint64_t m_fetched = 0;
    bool m_isEmpty = false;
    std::unique_ptr<archive, decltype(&archive_read_free)> m_reader;
};

} // namespace

Compression compressionOf(std::string_view start) {
    const bool isZstd = start.starts_with("\x28\xb5\x2f\xfd") || start.starts_with("\x50\x2a\x4d\x18"); // or pzstd
    const bool isBzip2 = start.starts_with("BZh") && start.substr(0, 10).ends_with("1AY&SY");
    if (isZstd || isBzip2 || start.starts_with("\3757zXZ"))
        return Compression::Solid;
    return start.starts_with("\x1f\x8b") ? Compression::Gzip : Compression::None;
}

std::unique_ptr<UnpackedStream> UnpackedStream::open(const OpenFile& file) {
    const Compression compression = compressionOf(file.read(0, 10));
    if (compression == Compression::Gzip)
        return std::make_unique<GzipStream>(file);
    if (compression == Compression::Solid)
        return std::make_unique<SolidStream>(file);
    return std::make_unique<PlainStream>(file);
}

std::size_t UnpackedStream::read(std::span<char> buffer) {
    std::size_t done = 0;
    for (std::size_t count = 1; count > 0 && done < buffer.size(); done += count) {
        count = readSome(buffer.subspan(done));
        m_position += count;
    }
    return done;
}

std::uint64_t UnpackedStream::skip(std::uint64_t count) {
    const std::uint64_t passed = pass(count);
    m_position += passed;
    return passed;
}

std::uint64_t UnpackedStream::pass(std::uint64_t count) {
    std::vector<char> scratch(std::min<std::uint64_t>(count, 4 * streamPieceBytes));
    std::uint64_t done = 0;
    for (std::size_t step = 1; step > 0 && done < count; done += step)
        step = readSome(std::span(scratch).first(std::min<std::uint64_t>(scratch.size(), count - done)));
    return done;
}

} // namespace seedbed
