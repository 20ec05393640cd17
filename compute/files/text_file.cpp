#include "compute/files/text_file.h"

#include "compute/core/error.h"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <optional>

namespace seedbed {
namespace {

using namespace std::string_view_literals;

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
    constexpr std::string_view unpack = "Unpack it, or pack it with gzip or zstd";
    constexpr std::array kinds{
        Kind{0, "PAR1", "a Parquet file, where text is needed", "Write it as CSV"},
        Kind{0, "root\0"sv, "a ROOT file, where text is needed", "Write it as CSV"},
        Kind{0, "\x89HDF", "an HDF5 file, which Seedbed does not read", "Write its hits as CSV or Parquet"},
        Kind{0, "PK\3\4", "a spreadsheet, or a zip archive under another name",
             "Save the sheet as CSV, or end the name in .zip"},
        Kind{0, "\3757zXZ", "an xz file, which Seedbed does not read", unpack},
        Kind{4, "1AY&SY", "a bzip2 file, which Seedbed does not read", unpack},
        Kind{257, "ustar", "a tar archive under another name", "End the name in .tar"}};
    if (bytes.substr(0, 4096).find('\0') == std::string_view::npos && !bytes.starts_with("BZh"))
        return;
    for (const Kind& kind : kinds)
        if (bytes.size() > kind.offset && bytes.substr(kind.offset).starts_with(kind.mark))
            throw InputError(place, fmt::format("is {}", kind.name), kind.remedy);
    throw InputError(place, "is not text in UTF-8", "Save it as CSV in UTF-8");
}

} // namespace

TextFile readTextFile(const std::filesystem::path& path) {
    return decodeText(readUnpacked(path));
}

TextFile decodeText(UnpackedFile file) {
    auto& [source, bytes] = file;
    const Place place{source.path};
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
