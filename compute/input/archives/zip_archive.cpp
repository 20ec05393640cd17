#include "compute/input/archives/archive.h"
#include "compute/input/archives/size_limits.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <libdeflate.h>
#include <unistd.h>
#include <zip.h>

#include <mutex>

namespace seedbed {
namespace {

class ZipArchive : public Archive {
public:
    explicit ZipArchive(const OpenFile& file) : m_size(file.size()), m_zip(open(file), zip_discard) {
        std::uint64_t total = 0;
        for (zip_int64_t i = 0; i < zip_get_num_entries(m_zip.get(), 0); ++i) {
            const zip_stat_t entry = describe(i, {file.name()});
            requirePackingRatio(m_size, std::max(entry.size, total += entry.size), {file.name()});
            if (std::string path = memberPath(entry.name); !path.empty() && !path.ends_with('/'))
                m_members[std::move(path)] = {entry.index, entry.size};
        }
    }

    const Members& members() const override { return m_members; }

    std::string read(const Member& member, const Place& place) const override {
        std::unique_lock lock(m_mutex);
        const zip_stat_t entry = describe(member.position, place);
        if (entry.encryption_method != ZIP_EM_NONE)
            throw InputError(place, "is encrypted", "Unpack it, or pack it again without a password");
        if (!zip_compression_method_supported(entry.comp_method, 0))
            throw InputError(place, fmt::format("is packed by zip's rare method {}", entry.comp_method),
                             "Unpack it, or pack it again with deflate");
        if (entry.comp_method != ZIP_CM_DEFLATE || entry.size == 0)
            return fetch(entry.index, entry.size, 0, place);
        if (entry.comp_size > m_size)
            throw damagedArchive(place, "it is larger than its archive");
        // libzip serves one thread at a time, so it only fetches, and the inflating is done on all cores.
        const std::string packed = fetch(entry.index, entry.comp_size, ZIP_FL_COMPRESSED, place);
        lock.unlock();
        return inflate(packed, entry, place);
    }

private:
    static zip_t* open(const OpenFile& file) {
        const int copy = fcntl(file.descriptor(), F_DUPFD_CLOEXEC, 0);
        int code = 0;
        if (zip_t* zip = zip_fdopen(copy, 0, &code))
            return zip;
        close(copy);
        if (code == ZIP_ER_MULTIDISK)
            throw InputError({file.name()}, "is one part of a split zip archive", "Join the parts with zip -s 0");
        if (!file.read(0, 2).starts_with("PK"))
            throw InputError({file.name()}, "is no zip archive, whatever its name says",
                             "Fetch it again, or rename it");
        throw damagedArchive({file.name()}, "the list of its files, which comes last, cannot be read");
    }

    static std::string inflate(std::string_view packed, const zip_stat_t& entry, const Place& place) {
        const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
            libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
        std::string bytes(entry.size, '\0');
        if (libdeflate_deflate_decompress(inflater.get(), packed.data(), packed.size(), bytes.data(), bytes.size(),
                                          nullptr) != LIBDEFLATE_SUCCESS ||
            libdeflate_crc32(0, bytes.data(), bytes.size()) != entry.crc)
            throw damagedArchive(place, "it does not match its checksum");
        return bytes;
    }

    zip_stat_t describe(std::uint64_t index, const Place& place) const {
        zip_stat_t entry;
        if (zip_stat_index(m_zip.get(), index, 0, &entry) != 0)
            throw damagedArchive(place, zip_strerror(m_zip.get()));
        return entry;
    }

    std::string fetch(std::uint64_t index, std::uint64_t size, zip_flags_t flags, const Place& place) const {
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(m_zip.get(), index, flags),
                                                                      zip_fclose);
        if (!file)
            throw damagedArchive(place, zip_strerror(m_zip.get()));
        // The checksum is compared only when a read meets the end.
        std::string bytes(size, '\0');
        if (char beyond = 0; zip_fread(file.get(), bytes.data(), size) != static_cast<zip_int64_t>(size) ||
                             zip_fread(file.get(), &beyond, 1) != 0)
            throw damagedArchive(place, "it does not match its size or checksum");
        return bytes;
    }

    std::uint64_t m_size;
    std::unique_ptr<zip_t, decltype(&zip_discard)> m_zip;
    Members m_members;
    mutable std::mutex m_mutex;
};

} // namespace

std::unique_ptr<Archive> openZip(const OpenFile& file) {
    return std::make_unique<ZipArchive>(file);
}

} // namespace seedbed
