#include "app/outputs.h"

#include "compute/base/settings/paths.h"
#include "compute/engine/results/result_folder.h"

#include <fmt/core.h>

namespace seedbed::app {
namespace {

namespace fs = std::filesystem;

bool liesInResult(const Options& options, const fs::path& file) {
    return !options.out.empty() && fullPathOf(file).parent_path() == fullPathOf(options.out);
}

void requireApartFromResult(const Options& options, std::string_view option, const fs::path& file) {
    const std::string name = fullPathOf(file).filename();
    if ((!options.out.empty() && fullPathOf(file) == fullPathOf(options.out)) ||
        (liesInResult(options, file) && (name == fileListName || possibleResultFiles().contains(name))))
        throw InputError({file.string()}, fmt::format("both {} and --out would write this", option),
                         "Choose another name");
}

} // namespace

WriteGuard guardOf(const Options& options, const Study& study) {
    WriteGuard guard(study);
    guard.protect(options.preset);
    for (const std::string& input : options.inputs)
        if (isStudyFile(input))
            guard.protect(input);
    return guard;
}

void requireFolderOf(const fs::path& file) {
    if (std::error_code absent; !fs::is_directory(fs::absolute(file).parent_path(), absent))
        throw InputError({file.string()}, "its folder does not exist", "Create it, or choose another");
}

void requireRoomForFiles(const Options& options, const WriteGuard& guard) {
    if (!options.trace.empty()) {
        requireApartFromResult(options, "--trace", options.trace);
        requireFolderOf(options.trace);
        const Destination trace(options.trace, OutputKind::Trace, guard);
    }
    if (options.uhi.empty())
        return;
    if (std::error_code absent; !options.trace.empty() && fullPathOf(options.trace) == fullPathOf(options.uhi) &&
                                !fs::is_other(options.uhi, absent))
        throw InputError({options.uhi}, "both --trace and --uhi would write this", "Choose another name");
    requireApartFromResult(options, "--uhi", options.uhi);
    // The histograms follow the result, whose folder then exists and is no part of the input.
    const bool inResult = liesInResult(options, options.uhi);
    if (!inResult)
        requireFolderOf(options.uhi);
    const Destination histograms(options.uhi, OutputKind::Histograms, inResult ? WriteGuard() : guard);
}

void requireRoomForOutputs(const Options& options, const Study& study, std::span<const TableId> tables) {
    const WriteGuard guard = guardOf(options, study);
    if (!options.out.empty()) {
        requireResultFolder(options.out, overwriteFrom(options));
        requireRoomForResult(options.out, tables, guard);
    }
    requireRoomForFiles(options, guard);
}

} // namespace seedbed::app
