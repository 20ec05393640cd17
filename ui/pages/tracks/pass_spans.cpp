#include "ui/pages/tracks/pass_spans.h"

#include "compute/base/settings/row_reader.h"
#include "compute/base/settings/value_text.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/tracks/passes.h"
#include "compute/stages/tracks/settings.h"
#include "ui/forms/form.h"
#include "ui/kit/basics/plain_text.h"

#include <QStringList>

#include <algorithm>
#include <set>

namespace seedbed::ui {
namespace {

/// "0.125 to 0.2 GeV"; empty if no pass has a number for it.
QString spanOverPasses(const SettingInfo& setting, const std::vector<Pass>& passes) {
    std::set<double> used;
    for (const Pass& pass : passes)
        for (const double number : numbersIn(pass.study.value(setting.key)))
            used.insert(number);
    if (used.empty())
        return {};
    const QString least = QString::number(*used.begin()), most = QString::number(*used.rbegin());
    return ((least == most ? least : least + " to " + most) + " " + toQt(setting.unit)).trimmed();
}

QString remarkOnField(const SettingInfo& setting, const Study& study, const std::vector<Pass>& passes) {
    const auto isAsInForm = [&](const Pass& pass) { return pass.study.value(setting.key) == study.value(setting.key); };
    if (!setting.parts.empty() || std::ranges::all_of(passes, isAsInForm))
        return {};
    const auto lacksIt = [&](const Pass& pass) { return pass.study.value(setting.key) == Value(); };
    const QString span = spanOverPasses(setting, passes);
    return span.isEmpty() ? span
                          : (std::ranges::any_of(passes, lacksIt) ? "in some passes: " : "in the passes: ") + span;
}

QString remarkOnPasses(const Study& study, const std::vector<Pass>& passes) {
    QStringList lines;
    for (const SettingInfo* cut : mainSeedingCuts())
        if (const QString span = spanOverPasses(*cut, passes); isOnlyABase(*cut, study) && !span.isEmpty())
            lines << toQt(cut->label) + ": " + span;
    return lines.join('\n');
}

std::vector<Pass> passesIfValid(const Study& study) try {
    return planPasses(study);
} catch (const SettingError&) { // the form shows it as a problem
    return {};
}

} // namespace

std::vector<const SettingInfo*> mainSeedingCuts() {
    return {&settings::minPt, &settings::impactMax, &settings::sigmaScattering};
}

bool isOnlyABase(const SettingInfo& cut, const Study& study) {
    const std::string cell(cut.key.substr(cut.key.find('.') + 1));
    return std::ranges::all_of(study[settings::trackPasses], [&](const SettingRow& row) { return row.contains(cell); });
}

void showPassSpans(Form& form, const Study& study) {
    const std::vector<Pass> passes = passesIfValid(study);
    form.setRemarks([&](const SettingInfo& setting) {
        return &setting == &settings::trackPasses ? remarkOnPasses(study, passes)
                                                  : remarkOnField(setting, study, passes);
    });
}

} // namespace seedbed::ui
