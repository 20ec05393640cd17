#include "ui/studies/study_words.h"

#include "compute/base/core/text.h"
#include "compute/base/expression/settings.h"
#include "compute/base/settings/input_settings.h"
#include "compute/input/simulate/description.h"
#include "compute/input/simulate/settings.h"
#include "compute/stages/misalign/settings.h"
#include "compute/stages/outside/settings.h"

#include <filesystem>

namespace seedbed::ui {

std::string nameOfPaths(const std::vector<std::string>& paths) {
    if (paths.empty())
        return {};
    // So that "." and "events/" have names too.
    std::error_code ignored;
    const std::filesystem::path first = (std::filesystem::absolute(paths.front(), ignored) / "").lexically_normal();
    const std::string more = paths.size() > 1 ? " and " + withCommas(paths.size() - 1) + " more" : "";
    return first.parent_path().filename().string() + more;
}

std::string inputName(const Study& study) {
    const bool hasOwnLayers = exampleOf(study) && study[settings::exampleLayers];
    return hasOwnLayers ? "simulated detector" : nameOfPaths(study[settings::inputPaths]);
}

std::string outsideName(const Study& study, bool ofSeeds) {
    return nameOfPaths(
        outsidePaths(study, ofSeeds || !hasOutsideTracks(study) ? settings::inputSeeds : settings::inputTracks));
}

std::string outsideSeedsNote(const Study& study) {
    return "The seeds come from " + outsideName(study, true) + ", so the seeding cuts do not apply.";
}

std::vector<std::string> alterationsOf(const Study& study) {
    const auto isChanged = [&](const SettingInfo& info) { return study.changes().contains(info.key); };
    // The seed and the choice of modules move nothing by themselves.
    const auto moves = [&](const SettingInfo* info) {
        return info->key.starts_with("misalign.") && info != &settings::misalignSeed &&
               info != &settings::misalignWhere && isChanged(*info);
    };
    std::vector<std::string> words;
    if (std::ranges::any_of(allSettings(), moves))
        words.emplace_back("misaligned");
    if (isChanged(settings::inputSmear))
        words.emplace_back("smeared");
    if (isChanged(settings::inputEfficiency) || isChanged(settings::inputSensors))
        words.emplace_back("with lost hits");
    if (isChanged(settings::inputWhere))
        words.emplace_back("filtered");
    if (hasOutsideSeeds(study))
        words.push_back("seeds from " + outsideName(study, true));
    if (hasOutsideTracks(study))
        words.push_back("tracks from " + outsideName(study, false));
    return words;
}

std::vector<std::string> selectionOf(const Study& study) {
    std::vector<std::string> words = alterationsOf(study);
    std::ranges::replace(words, "filtered", "hits where " + study[settings::inputWhere]);
    return words;
}

std::string sampleLine(const Study& study, const std::string& events) {
    std::vector<std::string> parts = selectionOf(study);
    parts.insert(parts.begin(), inputName(study) + ", " + events);
    return joined(parts, " · ");
}

} // namespace seedbed::ui
