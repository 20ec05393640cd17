#include "compute/engine/results/destination.h"

#include "compute/base/core/open_file.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/study_file.h"
#include "compute/engine/results/result_folder.h"
#include "compute/input/experiments/file_names.h"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <fstream>

namespace seedbed {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

/// In the order of OutputKind.
constexpr std::array outputNouns{"trace of Seedbed's",    "file of Seedbed's histograms",
                                 "exported table",        "study",
                                 "file of exported cuts", "PNG image",
                                 "SVG drawing",           "PDF document",
                                 "report of Seedbed's"};

bool readsAsStudy(const fs::path& file) try {
    Study study;
    applyStudyFile(study, file);
    return true;
} catch (const Error&) {
    return false;
}

/// CSV has no mark of its maker, so the name must tell a table from an event's file.
bool isNamedAsTable(const fs::path& file) {
    const FileName name = parseFileName(file);
    return lowerCase(file.extension().string()) == ".csv" &&
           (name.kind == FileKind::Table || !name.prefix.starts_with("event"));
}

bool holdsKind(const fs::path& file, OutputKind kind) {
    const std::string head = OpenFile::forReading(file).read(0, 1 << 16);
    const auto has = [&](std::string_view mark) { return head.find(mark) != std::string::npos; };
    switch (kind) {
    case OutputKind::Trace:
        return head.starts_with(R"({"displayTimeUnit":"ms","traceEvents":)");
    case OutputKind::Histograms:
        return head.starts_with('{') && has(R"("uhi_schema":1,"writer_info":{"seedbed")");
    case OutputKind::Table:
        return isNamedAsTable(file) && !has("\0"sv);
    case OutputKind::Study:
        return readsAsStudy(file);
    case OutputKind::Cuts:
        return has("# Written by Seedbed ");
    case OutputKind::Png:
        return head.starts_with("\x89PNG");
    case OutputKind::Svg:
        return head.starts_with('<') && has("<svg");
    case OutputKind::Pdf:
        return head.starts_with("%PDF");
    case OutputKind::Report:
        return head.starts_with("%PDF") && has("/Creator (\xfe\xff\0S\0e\0e\0d\0b\0e\0d"sv);
    }
    return false;
}

/// Whoever started the program has opened it for writing, and has chosen whether to empty it.
bool namesOutputStream(const fs::path& path) {
    return path == "/dev/stdout" || path == "/dev/stderr" || path.parent_path() == "/dev/fd" ||
           path.parent_path() == "/proc/self/fd";
}

void appendTo(const fs::path& path, const std::function<void(const ByteSink&)>& produce) {
    std::ofstream stream(path, std::ios::app);
    produce([&](std::string_view piece) { stream << piece; });
    if (!stream.flush())
        throw unwritableFile(path);
}

} // namespace

Destination::Destination(fs::path path, OutputKind kind, const WriteGuard& guard)
    : m_path(std::move(path)), m_kind(kind) {
    if (std::error_code absent; !m_path.has_filename() || fs::is_directory(m_path, absent))
        throw InputError({m_path.string()}, "this is a folder", "Name a file");
    guard.requireRoomForFile(m_path);
    requireSameKind();
}

void Destination::requireSameKind() const {
    std::error_code absent;
    const fs::file_status status = fs::status(m_path, absent);
    if (!fs::exists(status) || namesOutputStream(m_path) || fs::is_fifo(status) || fs::is_character_file(status))
        return;
    const fs::path file = fullPathOf(m_path);
    const Place place{m_path.string()};
    if (filesOfResultIn(file.parent_path()).contains(file.filename()))
        throw InputError(place, "this file is part of a result", "Choose another name");
    if (!fs::is_regular_file(status) || (!fs::is_empty(m_path, absent) && !holdsKind(file, m_kind)))
        throw InputError(
            place,
            fmt::format("this file would be lost, and it is no {}", outputNouns.at(static_cast<std::size_t>(m_kind))),
            "Choose another name, or remove it first");
    if (access(m_path.c_str(), W_OK) != 0)
        throw InputError(place, "this file is write-protected", "Choose another name, or change its permissions");
}

void Destination::write(std::string_view bytes) const {
    write([&](const ByteSink& append) { append(bytes); });
}

void Destination::write(const std::function<void(const ByteSink&)>& produce) const {
    if (namesOutputStream(m_path))
        return appendTo(m_path, produce);
    requireSameKind();
    std::error_code absent;
    // The file behind a link is replaced in one step, like any other.
    writeFile(fs::is_symlink(m_path, absent) ? fullPathOf(m_path) : m_path, produce);
}

} // namespace seedbed
