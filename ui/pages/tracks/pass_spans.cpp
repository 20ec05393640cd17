#include "ui/pages/tracks/pass_spans.h"

#include "compute/base/settings/row_reader.h"
#include "compute/base/settings/value_text.h"
#include "compute/stages/tracks/passes.h"
#include "ui/forms/form.h"
#include "ui/kit/basics/plain_text.h"

#include <set>

namespace seedbed::ui {
namespace {

QString spanOverPasses(const SettingInfo& setting, const Study& study, const std::vector<Pass>& passes) {
    std::set<double> used;
    for (const Pass& pass : passes)
        for (const double number : numbersIn(pass.study.value(setting.key)))
            used.insert(number);
    const auto isAsInForm = [&](const Pass& pass) { return pass.study.value(setting.key) == study.value(setting.key); };
    if (used.empty() || !setting.parts.empty() || std::ranges::all_of(passes, isAsInForm))
        return {};
    const QString least = QString::number(*used.begin()), most = QString::number(*used.rbegin());
    const auto lacksIt = [&](const Pass& pass) { return pass.study.value(setting.key) == Value(); };
    const QString lead = std::ranges::any_of(passes, lacksIt) ? "in some passes: " : "in the passes: ";
    return (lead + (least == most ? least : least + " to " + most) + " " + toQt(setting.unit)).trimmed();
}

std::vector<Pass> passesIfValid(const Study& study) try {
    return planPasses(study);
} catch (const SettingError&) { // the form shows it as a problem
    return {};
}

} // namespace

void showPassSpans(Form& form, const Document& document) {
    const auto follow = [&form, &document] {
        const std::vector<Pass> passes = passesIfValid(document.study());
        form.setRemarks([&](const SettingInfo& setting) { return spanOverPasses(setting, document.study(), passes); });
    };
    QObject::connect(&document, &Document::changed, &form, follow);
    follow();
}

} // namespace seedbed::ui
