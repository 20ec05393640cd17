#include "compute/input/archives/tar_stream.h"

#include "compute/input/archives/archive.h"

#include <archive.h>
#include <zlib.h>

#include <algorithm>
#include <vector>

namespace seedbed {
namespace {

constexpr std::size_t tarPieceBytes = 1 << 16;

class PlainTarStream : public TarStream {
public:
    explicit PlainTarStream(const OpenFile& file) : m_file(file), m_size(file.size()) {}

    std::uint64_t packedPosition() const override { return position(); }
    std::unique_ptr<TarStream> fork() const override { return std::make_unique<PlainTarStream>(*this); }

private:
    std::size_t readSome(std::span<char> buffer) override { return m_file.read(position(), buffer); }
    std::uint64_t pass(std::uint64_t count) override { return std::min(count, m_size - std::min(m_size, position())); }

    const OpenFile& m_file;
    std::uint64_t m_size;
};

/// zlib can copy its state, of 40 KiB, so a gzipped file can be entered wherever a copy was kept.
class GzipTarStream : public TarStream {
public:
    explicit GzipTarStream(const OpenFile& file) : m_file(file) {
        constexpr int gzipWrapping = 16;
        if (inflateInit2(&m_state, MAX_WBITS + gzipWrapping) != Z_OK)
            throw std::bad_alloc();
    }

    GzipTarStream(const GzipTarStream& other)
        : TarStream(other), m_file(other.m_file), m_fetched(other.packedPosition()), m_between(other.m_between) {
        if (inflateCopy(&m_state, const_cast<z_stream*>(&other.m_state)) != Z_OK)
            throw std::bad_alloc();
        m_state.avail_in = 0;
    }

    ~GzipTarStream() override { inflateEnd(&m_state); }

    std::uint64_t packedPosition() const override { return m_fetched - m_state.avail_in; }
    std::unique_ptr<TarStream> fork() const override { return std::make_unique<GzipTarStream>(*this); }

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
        m_packed.resize(tarPieceBytes);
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

/// zstd, xz and bzip2, which can only be read from the start.
class SolidTarStream : public TarStream {
public:
    explicit SolidTarStream(const OpenFile& file) : m_file(file), m_reader(archive_read_new(), archive_read_free) {
        archive_read_support_filter_zstd(m_reader.get());
        archive_read_support_filter_xz(m_reader.get());
        archive_read_support_filter_bzip2(m_reader.get());
        archive_read_support_format_raw(m_reader.get());
        archive_entry* entry = nullptr;
        require(archive_read_open(m_reader.get(), this, nullptr, fetch, nullptr) == ARCHIVE_OK &&
                archive_read_next_header(m_reader.get(), &entry) == ARCHIVE_OK);
    }

    std::uint64_t packedPosition() const override { return archive_filter_bytes(m_reader.get(), -1); }
    std::unique_ptr<TarStream> fork() const override { return nullptr; }

private:
    static la_ssize_t fetch(archive*, void* stream, const void** bytes) try {
        auto& self = *static_cast<SolidTarStream*>(stream);
        const std::size_t count = self.m_file.read(self.m_fetched, self.m_packed);
        self.m_fetched += count;
        *bytes = self.m_packed.data();
        return count;
    } catch (const InputError&) {
        return ARCHIVE_FATAL;
    }

    std::size_t readSome(std::span<char> buffer) override {
        const la_ssize_t count = archive_read_data(m_reader.get(), buffer.data(), buffer.size());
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
    std::vector<char> m_packed = std::vector<char>(tarPieceBytes);
    std::uint64_t m_fetched = 0;
    std::unique_ptr<archive, decltype(&archive_read_free)> m_reader;
};

} // namespace

std::unique_ptr<TarStream> TarStream::open(const OpenFile& file) {
    const std::string start = file.read(0, 10);
    if (start.starts_with("\x1f\x8b"))
        return std::make_unique<GzipTarStream>(file);
    if (start.starts_with("\x28\xb5\x2f\xfd") || start.starts_with("\x50\x2a\x4d\x18") ||
        start.starts_with("\3757zXZ") || (start.starts_with("BZh") && start.ends_with("1AY&SY")))
        return std::make_unique<SolidTarStream>(file);
    return std::make_unique<PlainTarStream>(file);
}

std::size_t TarStream::read(std::span<char> buffer) {
    std::size_t done = 0;
    for (std::size_t count = 1; count > 0 && done < buffer.size(); done += count) {
        count = readSome(buffer.subspan(done));
        m_position += count;
    }
    return done;
}

std::uint64_t TarStream::skip(std::uint64_t count) {
    const std::uint64_t passed = pass(count);
    m_position += passed;
    return passed;
}

std::uint64_t TarStream::pass(std::uint64_t count) {
    std::vector<char> scratch(std::min<std::uint64_t>(count, 4 * tarPieceBytes));
    std::uint64_t done = 0;
    for (std::size_t step = 1; step > 0 && done < count; done += step)
        step = readSome(std::span(scratch).first(std::min<std::uint64_t>(scratch.size(), count - done)));
    return done;
}

} // namespace seedbed
