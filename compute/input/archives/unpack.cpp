#include "compute/input/archives/unpack.h"

#include "compute/base/core/files.h"
#include "compute/input/archives/input_tree.h"
#include "compute/input/archives/size_limits.h"
#include "compute/input/archives/unpacked_stream.h"

#include <libdeflate.h>

#include <algorithm>

namespace seedbed {
namespace {

void requireUnpackedSize(std::uint64_t packedBytes, std::uint64_t bytes, const Place& place) {
    requirePackingRatio(packedBytes, bytes, place);
    requireFileSize(bytes, place);
}

std::string unpackStream(const OpenFile& file) {
    const std::unique_ptr<UnpackedStream> stream = UnpackedStream::open(file);
    std::string bytes, piece(1 << 18, '\0');
    bytes.reserve(std::min(mostFileBytes(), 4 * file.size()));
    while (const std::size_t count = stream->read(piece)) {
        requireUnpackedSize(file.size(), bytes.size() + count, {file.name()});
        bytes.append(piece, 0, count);
    }
    return bytes;
}

/// A gzip file ends with the size of its last frame, which is mostly its only one.
std::uint64_t lastFrameSize(std::string_view packed) {
    std::uint64_t size = 0;
    for (std::size_t i = 1; i <= 4 && i <= packed.size(); ++i)
        size = size << 8 | static_cast<std::uint8_t>(packed[packed.size() - i]);
    return size;
}

/// Most public data is gzipped, so it has a path of its own. On an x86-64 core, 4.4 MB of TrackML's truth take 6 ms
/// with libdeflate and 14 with libarchive, which also lets a wrong checksum pass.
std::string unpackGzip(std::string_view packed, const Place& place) {
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    const std::uint64_t packedSize = packed.size(), limit = std::min(mostFileBytes(), mostBytesFrom(packedSize));
    std::string bytes(lastFrameSize(packed) <= limit ? lastFrameSize(packed) : 0, '\0');
    std::size_t size = 0;
    while (packed.find_first_not_of('\0') != std::string_view::npos) {
        std::size_t read = 0, written = 0;
        const libdeflate_result result = libdeflate_gzip_decompress_ex(
            inflater.get(), packed.data(), packed.size(), bytes.data() + size, bytes.size() - size, &read, &written);
        if (result == LIBDEFLATE_SUCCESS) {
            packed.remove_prefix(read);
            size += written;
        } else if (result == LIBDEFLATE_INSUFFICIENT_SPACE) {
            requireUnpackedSize(packedSize, bytes.size() + 1, place);
            bytes.resize(std::min<std::uint64_t>(limit, 4 * std::max(bytes.size(), packed.size())));
        } else {
            throw InputError(place, "is a damaged or incomplete gzip file", "Fetch or pack it again");
        }
    }
    bytes.resize(size);
    return bytes;
}

} // namespace

UnpackedFile readUnpacked(const std::filesystem::path& path) {
    const Place place{path.string()};
    std::string bytes = readInput(path);
    InputFile source{place.file, bytes.size(), checksum(bytes)};
    if (const Compression compression = compressionOf(bytes); compression == Compression::Gzip)
        bytes = unpackGzip(bytes, place);
    else if (compression == Compression::Solid)
        bytes = unpackStream(OpenFile::holding(bytes, place.file));
    return {std::move(source), std::move(bytes)};
}

} // namespace seedbed
