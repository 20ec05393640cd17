#include "compute/base/settings/paths.h"

#include "compute/base/core/text.h"

#include <span>

namespace seedbed {

bool isExample(std::string_view input) {
    return input.starts_with("example:");
}

bool isInMemory(const std::filesystem::path& path) {
    return path.native().starts_with(memoryPrefix);
}

bool isStudyFile(std::string_view path) {
    return lowerCase(path).ends_with(".toml");
}

Study withEachPath(Study study, const std::function<std::filesystem::path(const std::filesystem::path&)>& change) {
    for (auto [key, value] : Study::Values(study.changes())) {
        if (findSetting(key).role != TextRole::Path)
            continue;
        auto* several = std::get_if<std::vector<std::string>>(&value);
        for (std::string& path : several ? std::span(*several) : std::span(&std::get<std::string>(value), 1))
            if (!path.empty() && !isExample(path) && !isInMemory(path))
                path = change(path).string();
        study.setValue(key, value);
    }
    return study;
}

} // namespace seedbed
