#include "ui/studies/moved_data.h"

#include "compute/base/settings/paths.h"
#include "compute/input/outside/result_paths.h"
#include "ui/kit/basics/dialogs.h"
#include "ui/kit/basics/plain_text.h"

namespace seedbed::ui {
namespace {

namespace fs = std::filesystem;

/// What cannot be looked at, for want of permission, has not moved.
bool isNotOnDisk(const fs::path& path) {
    std::error_code ignored;
    return fs::status(path, ignored).type() == fs::file_type::not_found;
}

fs::path nearestOnDisk(fs::path path) {
    while (path.has_relative_path() && isNotOnDisk(path))
        path = path.parent_path();
    return path;
}

/// A path may lead into an archive, and then only reading can tell.
bool isMissing(const fs::path& path) {
    std::error_code ignored;
    return isNotOnDisk(path) && !is_regular_file(nearestOnDisk(path), ignored) && filesMatching(path).empty();
}

fs::path withoutLastSlash(const fs::path& path) {
    return path.has_filename() ? path : path.parent_path();
}

/// In the study and in its scenarios.
void followMove(Workbench& bench, const fs::path& missing, const fs::path& found) {
    std::vector<Pin> pins = bench.scenarios().pins();
    for (Pin& pin : pins)
        pin.input.study = withMovedData(pin.input.study, missing, found);
    bench.scenarios().replace(std::move(pins));
    bench.document().replace(withMovedData(bench.study(), missing, found));
}

} // namespace

std::optional<fs::path> findMissingPath(const Study& study) {
    std::optional<fs::path> missing;
    withEachPath(study, [&](const fs::path& path) {
        if (!missing && isMissing(path))
            missing = path;
        return path;
    });
    return missing;
}

Study withMovedData(const Study& study, const fs::path& missing, const fs::path& found) {
    const fs::path before = withoutLastSlash(missing);
    const fs::path after = isNotOnDisk(found / before.filename()) ? found : found / before.filename();
    return withEachPath(study, [&](const fs::path& path) {
        const fs::path followed = withoutLastSlash((after / path.lexically_relative(before)).lexically_normal());
        return path == missing || (isMissing(path) && !isNotOnDisk(followed)) ? followed : path;
    });
}

void askWhereDataWent(Workbench& bench, QWidget& window) {
    const std::optional<fs::path> missing = findMissingPath(bench.study());
    if (!missing)
        return;
    const auto lookFor = [&bench, &window, missing = *missing](PathKind kind) {
        askForPaths(window, "Where is " + toQt(withoutLastSlash(missing).filename().string()) + "?", kind,
                    toQt(nearestOnDisk(missing).string()), [&bench, &window, missing](const QStringList& chosen) {
                        followMove(bench, missing, chosen.front().toStdString());
                        askWhereDataWent(bench, window);
                    });
    };
    askUser(window, "The data has moved",
            "This study needs\n\n" + toQt(missing->string()) + "\n\nwhich is not there. Where is it now?",
            {{"Choose a &folder…", QMessageBox::AcceptRole, [lookFor] { lookFor(PathKind::Folder); }},
             {"Choose a fi&le…", QMessageBox::AcceptRole, [lookFor] { lookFor(PathKind::File); }},
             {"Not now", QMessageBox::RejectRole}});
}

} // namespace seedbed::ui
