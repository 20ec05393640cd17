#include "compute/input/archives/unpack.h"

#include "compute/base/core/files.h"
#include "compute/input/archives/input_tree.h"
#include "compute/input/archives/size_limits.h"

#include <fmt/core.h>
#include <libdeflate.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <optional>
#include <span>

namespace seedbed {
namespace {

/// A packed file is a run of frames. A codec unpacks the first, or gives nothing if there is too little room for it.
struct UnpackedFrame {
    std::size_t read = 0;
    std::size_t written = 0;
};

InputError damagedPacking(const Place& place, std::string_view format) {
    return {place, fmt::format("is a damaged or incomplete {} file", format), "Fetch or pack it again"};
}

struct GzipCodec {
    static bool recognises(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

    static std::uint64_t likelySize(std::string_view packed) {
        std::uint64_t lastFrameSize = 0;
        for (std::size_t i = 1; i <= 4 && i <= packed.size(); ++i)
            lastFrameSize = lastFrameSize << 8 | static_cast<std::uint8_t>(packed[packed.size() - i]);
        return lastFrameSize;
    }

    static std::optional<UnpackedFrame> unpack(std::string_view packed, std::span<char> room, const Place& place) {
        const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
            libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
        UnpackedFrame frame;
        const libdeflate_result result = libdeflate_gzip_decompress_ex(
            inflater.get(), packed.data(), packed.size(), room.data(), room.size(), &frame.read, &frame.written);
        if (result == LIBDEFLATE_INSUFFICIENT_SPACE)
            return std::nullopt;
        if (result != LIBDEFLATE_SUCCESS)
            throw damagedPacking(place, "gzip");
        return frame;
    }
};

struct ZstdCodec {
    /// pzstd starts with a frame that only holds a size.
    static bool recognises(std::string_view bytes) {
        return bytes.starts_with("\x28\xb5\x2f\xfd") || bytes.starts_with("\x50\x2a\x4d\x18");
    }

    static std::uint64_t likelySize(std::string_view packed) {
        return ZSTD_getFrameContentSize(packed.data(), packed.size());
    }

    static std::optional<UnpackedFrame> unpack(std::string_view packed, std::span<char> room, const Place& place) {
        const std::size_t read = ZSTD_findFrameCompressedSize(packed.data(), packed.size());
        const std::size_t written =
            ZSTD_isError(read) ? read : ZSTD_decompress(room.data(), room.size(), packed.data(), read);
        if (ZSTD_getErrorCode(written) == ZSTD_error_dstSize_tooSmall)
            return std::nullopt;
        if (ZSTD_isError(written))
            throw damagedPacking(place, "zstd");
        return UnpackedFrame{read, written};
    }
};

template <class Codec>
std::string unpackFrames(std::string_view packed, const Place& place) {
    const std::uint64_t packedSize = packed.size(), limit = std::min(mostFileBytes(), mostBytesFrom(packedSize));
    const std::uint64_t likely = Codec::likelySize(packed);
    std::string bytes(likely <= limit ? likely : 0, '\0');
    std::size_t size = 0;
    while (packed.find_first_not_of('\0') != std::string_view::npos) {
        if (const std::optional<UnpackedFrame> frame = Codec::unpack(packed, std::span(bytes).subspan(size), place)) {
            packed.remove_prefix(frame->read);
            size += frame->written;
            continue;
        }
        requirePackingRatio(packedSize, bytes.size() + 1, place);
        requireFileSize(bytes.size() + 1, place);
        bytes.resize(std::min<std::uint64_t>(limit, 4 * std::max(bytes.size(), packed.size())));
    }
    bytes.resize(size);
    return bytes;
}

} // namespace

UnpackedFile readUnpacked(const std::filesystem::path& path) {
    const Place place{path.string()};
    std::string bytes = readInput(path);
    InputFile source{place.file, bytes.size(), checksum(bytes)};
    if (GzipCodec::recognises(bytes))
        bytes = unpackFrames<GzipCodec>(bytes, place);
    else if (ZstdCodec::recognises(bytes))
        bytes = unpackFrames<ZstdCodec>(bytes, place);
    return {std::move(source), std::move(bytes)};
}

} // namespace seedbed
