#include "ui/state/setting_words.h"

#include "compute/analysis/compare/setting_differences.h"
#include "compute/analysis/explain/cut_words.h"
#include "compute/analysis/sweep/varied.h"
#include "compute/base/settings/value_text.h"
#include "compute/input/simulate/layer_cells.h"
#include "compute/input/simulate/settings.h"
#include "compute/stages/seeding/settings.h"
#include "ui/kit/basics/plain_text.h"

#include <QRegularExpression>
#include <QStringList>

#include <cmath>

namespace seedbed::ui {
namespace {

bool isShownAsEta(const SettingInfo& setting) {
    return &setting == &settings::cotThetaMax;
}

SettingInfo etaField() {
    SettingInfo eta = settings::cotThetaMax;
    eta.label = etaCutLabel;
    eta.range = {0, std::floor(std::asinh(eta.range.high))};
    eta.slider = Slider{0, 5};
    eta.help = "The largest pseudorapidity of a pair of hits. The study holds its sinh, which is cot θ.";
    return eta;
}

QString distinctLabel(const SettingInfo& setting) {
    return toQt(std::string(setting.label) + groupSuffixOf(setting));
}

} // namespace

const SettingInfo& asShown(const SettingInfo& setting) {
    static const SettingInfo eta = etaField();
    return isShownAsEta(setting) ? eta : setting;
}

double shownValue(const SettingInfo& setting, double stored) {
    return isShownAsEta(setting) ? std::asinh(stored) : stored;
}

double storedValue(const SettingInfo& setting, double shown) {
    // The kernels' floats hold no more digits.
    return isShownAsEta(setting) ? QString::number(std::sinh(shown), 'g', 7).toDouble() : shown;
}

QString shownText(const SettingInfo& setting, double stored) {
    return isShownAsEta(setting) ? QString::number(std::asinh(stored), 'g', 5) : toQt(toText(Value(stored)));
}

QString labelOfKey(std::string_view key) {
    const SettingInfo& setting = settingVariedBy(key);
    const QString place = toQt(key).section('.', 2, 2);
    if (holderOf(key) != key)
        return "Pass " + place + ": " + toQt(setting.label) + (isFactorKey(key) ? ", as a factor" : "");
    if (&setting == &settings::exampleLayerValues)
        return "Layer " + place + ": " + toQt(parseLayerValueKey(key).cell->label);
    return setting.isFamily() ? toQt(key) : distinctLabel(setting);
}

QString messageOf(const Problem& problem) {
    QString message = toQt(problem.message);
    if (problem.span) // it quotes the user's text
        return message;
    static const QRegularExpression keys(R"((?<![\w./"])(grid|booklet|tracks|truth|misalign)\.\w+)");
    const QString original = message;
    for (const QRegularExpressionMatch& match : keys.globalMatch(original)) {
        const auto setting = std::ranges::find(allSettings(), match.captured().toStdString(), &SettingInfo::key);
        if (setting != allSettings().end() && !isShownAsEta(**setting))
            message.replace(message.size() - (original.size() - match.capturedStart()), match.capturedLength(),
                            "“" + distinctLabel(**setting) + "”");
    }
    return message;
}

std::vector<std::string> editedKeys(const Study& before, const Study& after) {
    std::vector<std::string> keys = differingKeys(before, after);
    const auto followed = [&](const std::string& key) { return !before.isGiven(key) && !after.isGiven(key); };
    if (!std::ranges::all_of(keys, followed))
        std::erase_if(keys, followed);
    return keys;
}

QString labelsOfFields(std::span<const std::string> keys) {
    QStringList labels;
    for (const std::string& key : keys)
        labels << (findSetting(key).isFamily() ? toQt(key) : distinctLabel(asShown(findSetting(key))));
    return labels.join(", ");
}

} // namespace seedbed::ui
