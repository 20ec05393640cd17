#include "compute/engine/results/moved_inputs.h"

#include "compute/base/settings/paths.h"
#include "compute/input/archives/input_tree.h"

namespace seedbed {
namespace {

namespace fs = std::filesystem;

std::size_t sharedLastNames(fs::path one, fs::path other) {
    std::size_t count = 0;
    for (; one.has_filename() && one.filename() == other.filename(); ++count) {
        one = one.parent_path();
        other = other.parent_path();
    }
    return count;
}

fs::path placeWhereRead(const fs::path& lost, std::span<const InputFile> read) {
    const fs::path name = lost.has_filename() ? lost : lost.parent_path();
    fs::path best = lost;
    std::size_t mostShared = 0;
    for (const InputFile& file : read) {
        for (fs::path place = file.path; place.is_absolute() && place.has_filename(); place = place.parent_path()) {
            if (const std::size_t shared = sharedLastNames(name, place); shared > mostShared) {
                mostShared = shared;
                best = place;
            }
        }
    }
    return best;
}

} // namespace

Study withInputsFound(const Study& study, std::span<const InputFile> read) {
    return withEachPath(study,
                        [&](const fs::path& path) { return inputExists(path) ? path : placeWhereRead(path, read); });
}

} // namespace seedbed
