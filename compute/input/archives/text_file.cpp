#include "compute/input/archives/text_file.h"

#include "compute/base/core/error.h"
#include "compute/input/archives/foreign_formats.h"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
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
    if (const std::optional<InputError> refusal = refusalOfBytes(bytes, place))
        throw InputError(*refusal);
    if (bytes.substr(0, 4096).find('\0') == std::string_view::npos)
        return;
    for (const auto& [mark, format] : {std::pair("PAR1"sv, "Parquet"), std::pair("root\0"sv, "ROOT")})
        if (bytes.starts_with(mark))
            throw InputError(place, fmt::format("is a {} file, where text is needed", format), "Write it as CSV");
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
    const auto isUnfit = [&](unsigned char byte) { return byte < ' ' || byte == 0x7f || (byte > 0x7f && !readable); };
    std::ranges::replace_if(shown, isUnfit, '?');
    return fmt::format("'{}{}'", shown, text.size() > longest ? "…" : "");
}

} // namespace seedbed
