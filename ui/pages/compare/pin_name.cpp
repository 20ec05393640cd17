#include "ui/pages/compare/pin_name.h"

#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/presets.h"
#include "compute/base/settings/value_text.h"
#include "compute/engine/run/suited_study.h"
#include "compute/stages/outside/settings.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/truth/settings.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/state/setting_words.h"
#include "ui/studies/study_words.h"

#include <QRegularExpression>

#include <algorithm>

namespace seedbed::ui {
namespace {

std::string withoutEndings(const std::string& file) {
    static const QRegularExpression endings(R"((?<=.)\.[a-z]+(\.(gz|zst|xz|bz2))?(?=( and [\d,]+ more)?$))");
    return toQt(file).remove(endings).toStdString();
}

/// "Least pT 0.3, Largest d0 2", or `otherwise` if there are no keys, or too many for a legend.
std::string nameOfChanges(const Study& study, const std::vector<std::string>& keys, const std::string& otherwise) {
    constexpr qsizetype longestName = 40;
    QStringList changes;
    for (const std::string& key : keys) {
        const Value& value = study.value(key);
        const auto* number = std::get_if<double>(&value);
        changes << labelsOfFields({&key, 1}) + (numbersIn(value).empty() ? ": " : " ") +
                       (number ? shownText(findSetting(key), *number) : toQt(describeValue(findSetting(key), value)));
    }
    const QString name = changes.join(", ");
    return name.isEmpty() || name.size() > longestName ? otherwise : name.toStdString();
}

std::string nameOfFirstPin(const PreviewInput& input, const Job& job) {
    const Study& study = input.study;
    const std::string name =
        input.data ? originOf(study, traitsOf(*input.data), false).preset : study.namedPreset().name;
    const Preset* preset = findPreset(name);
    std::vector<std::string> keys;
    for (const auto& [key, value] : study.changes()) {
        const StageId stage = findSetting(key).stage;
        const bool isPresets = preset && preset->values.contains(key) && preset->values.at(key) == value;
        // The sample and the targets are in a figure's own line.
        if (study.isGiven(key) && !isPresets && job.stages().contains(stage) && stage != stages::input &&
            stage != stages::truth)
            keys.push_back(key);
    }
    const std::string base = name.empty() ? "defaults" : name + " preset";
    return keys.empty() ? base : nameOfChanges(study, keys, base + ", edited");
}

} // namespace

std::string suggestedPinName(const PreviewInput& input, const std::vector<Pin>& pins, const Job& job) {
    const Study& study = input.study;
    if (const std::string outside = outsideName(study, job == jobs::booklet); !outside.empty())
        return withoutEndings(outside);
    const auto firstOwn =
        std::ranges::find_if(pins, [](const Pin& pin) { return !hasOutsideResults(pin.input.study); });
    if (firstOwn == pins.end())
        return nameOfFirstPin(input, job);
    const Study& reference = firstOwn->input.study;
    if (study[settings::inputPaths] != reference[settings::inputPaths])
        return withoutEndings(inputName(study));
    std::vector<std::string> keys = editedKeys(reference, study);
    std::erase_if(keys, [&](const std::string& key) { return !job.stages().contains(findSetting(key).stage); });
    return nameOfChanges(study, keys, "scenario " + std::to_string(pins.size() + 1));
}

} // namespace seedbed::ui
