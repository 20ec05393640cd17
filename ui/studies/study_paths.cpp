#include "ui/studies/study_paths.h"

#include <span>

namespace seedbed::ui {

Study withEachPath(Study study, const std::function<std::filesystem::path(const std::filesystem::path&)>& change) {
    for (auto [key, value] : Study::Values(study.changes())) {
        if (findSetting(key).role != TextRole::Path)
            continue;
        auto* several = std::get_if<std::vector<std::string>>(&value);
        for (std::string& path : several ? std::span(*several) : std::span(&std::get<std::string>(value), 1))
            if (!path.empty() && !path.starts_with("example:"))
                path = change(path).string();
        study.setValue(key, value);
    }
    return study;
}

} // namespace seedbed::ui
