#include "compute/io/text_file.h"

#include "compute/core/error.h"
#include "compute/core/files.h"
#include "compute/core/machine.h"
#include "compute/core/text.h"

#include <fmt/core.h>
#include <iconv.h>
#include <libdeflate.h>

#include <algorithm>
#include <array>

namespace seedbed {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view gzipMark = "\x1f\x8b";
constexpr std::uint64_t mostUnpackingRatio = 100; // tables of hits reach about 4
constexpr std::uint64_t unpackedAtAnyRatio = 64 << 20;

/// A table can take four times the memory of its text.
std::uint64_t mostTextBytes() {
    static const std::uint64_t limit = std::min<std::uint64_t>(hostMemoryBytes() / 8, 8ULL << 30);
    return limit;
}

InputError tooLarge(const Place& place, std::string_view verb, std::uint64_t limit) {
    return {place, fmt::format("{} more than the limit of {}", verb, bytesText(limit)), "Split it into smaller files"};
}

std::string gunzip(std::string_view packed, const Place& place) {
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    const std::uint64_t limit =
        std::min(mostTextBytes(), std::max(unpackedAtAnyRatio, mostUnpackingRatio * packed.size()));
    std::uint64_t lastMemberSize = 0;
    for (std::size_t i = 1; i <= 4 && i <= packed.size(); ++i)
        lastMemberSize = lastMemberSize << 8 | static_cast<std::uint8_t>(packed[packed.size() - i]);
    std::string text(lastMemberSize <= limit ? lastMemberSize : 0, '\0');
    std::size_t size = 0;
    while (packed.find_first_not_of('\0') != std::string_view::npos) {
        std::size_t read = 0, written = 0;
        const libdeflate_result result = libdeflate_gzip_decompress_ex(
            inflater.get(), packed.data(), packed.size(), text.data() + size, text.size() - size, &read, &written);
        if (result == LIBDEFLATE_SUCCESS) {
            packed.remove_prefix(read);
            size += written;
        } else if (result != LIBDEFLATE_INSUFFICIENT_SPACE) {
            throw InputError(place, "is a damaged or incomplete gzip file", "Fetch or pack it again");
        } else if (text.size() < limit) {
            text.resize(std::min<std::uint64_t>(limit, std::max(2 * text.size(), 4 * packed.size())));
        } else {
            throw tooLarge(place, "is damaged, or unpacks to", limit);
        }
    }
    text.resize(size);
    return text;
}

std::optional<std::string> convertToUtf8(std::string bytes, const char* encoding) {
    const std::unique_ptr<void, decltype(&iconv_close)> converter(iconv_open("UTF-8", encoding), iconv_close);
    std::string text(bytes.size() * 3 / 2, '\0');
    char *from = bytes.data(), *to = text.data();
    std::size_t fromLeft = bytes.size(), toLeft = text.size();
    if (iconv(converter.get(), &from, &fromLeft, &to, &toLeft) != 0)
        return std::nullopt;
    text.resize(text.size() - toLeft);
    return text;
}

void refuseBinary(std::string_view bytes, const Place& place) {
    struct Kind {
        std::size_t offset;
        std::string_view mark;
        std::string_view name;
        std::string_view remedy;
    };
    constexpr std::string_view unpack = "Unpack it first; only gzip is read in place";
    constexpr std::array kinds{
        Kind{0, "PAR1", "a Parquet file", "Write its hits as CSV, a row for each hit, with pandas or pyarrow"},
        Kind{0, "root\0"sv, "a ROOT file", "Write its hits as CSV, a row for each hit, with uproot"},
        Kind{0, "\x89HDF", "an HDF5 file", "Write its hits as CSV, a row for each hit"},
        Kind{0, "PK\3\4", "a zip archive or a spreadsheet", "Unpack it, or save the sheet as CSV"},
        Kind{0, "\x28\xb5\x2f\xfd", "a zstd file", unpack},
        Kind{0, "\3757zXZ", "an xz file", unpack},
        Kind{4, "1AY&SY", "a bzip2 file", unpack},
        Kind{257, "ustar", "a tar archive", unpack}};
    if (bytes.substr(0, 4096).find('\0') == std::string_view::npos && !bytes.starts_with("BZh"))
        return;
    for (const Kind& kind : kinds)
        if (bytes.size() > kind.offset && bytes.substr(kind.offset).starts_with(kind.mark))
            throw InputError(place, fmt::format("is {}, which Seedbed does not read", kind.name), kind.remedy);
    throw InputError(place, "is not text in UTF-8", "Save it as CSV in UTF-8");
}

} // namespace

TextFile readTextFile(const std::filesystem::path& path) {
    const Place place{path.string()};
    std::error_code noSize;
    if (const std::uintmax_t size = std::filesystem::file_size(path, noSize); !noSize && size > mostTextBytes())
        throw tooLarge(place, "holds", mostTextBytes());
    std::string bytes = readFile(path);
    InputFile source{place.file, bytes.size(), checksum(bytes)};
    if (bytes.starts_with(gzipMark))
        bytes = gunzip(bytes, place);
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
        std::optional<std::string> text = convertToUtf8(std::move(bytes), "UTF-16");
        if (!text)
            throw InputError(place, "is damaged UTF-16 text", "Save it as UTF-8");
        bytes = std::move(*text);
    }
    if (bytes.starts_with("\xef\xbb\xbf"))
        bytes.erase(0, 3);
    refuseBinary(bytes, place);
    return {std::move(source), std::move(bytes)};
}

bool isUtf8(std::string_view text) {
    return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; }) ||
           convertToUtf8(std::string(text), "UTF-8").has_value();
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 40;
    std::string shown(text.substr(0, longest));
    const bool readable = isUtf8(shown);
    std::ranges::replace_if(shown, [&](unsigned char byte) { return byte < ' ' || (byte >= 0x7f && !readable); }, '?');
    return fmt::format("'{}{}'", shown, text.size() > longest ? "…" : "");
}

} // namespace seedbed
