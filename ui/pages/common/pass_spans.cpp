#include "ui/pages/common/pass_spans.h"

#include "compute/base/settings/row_reader.h"
#include "compute/base/settings/value_text.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/tracks/passes.h"
#include "compute/stages/tracks/settings.h"
#include "ui/forms/form.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/state/setting_words.h"
#include "ui/state/workbench.h"

#include <QEvent>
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
            used.insert(shownValue(setting, number));
    if (used.empty())
        return {};
    const QString least = QString::number(*used.begin(), 'g', 4), most = QString::number(*used.rbegin(), 'g', 4);
    return ((least == most ? least : least + " to " + most) + " " + toQt(setting.unit)).trimmed();
}

QString remarkOnField(const SettingInfo& setting, const Study& study, const std::vector<Pass>& passes,
                      const QString& passesName) {
    const auto isAsInForm = [&](const Pass& pass) { return pass.study.value(setting.key) == study.value(setting.key); };
    if (!setting.parts.empty() || std::ranges::all_of(passes, isAsInForm))
        return {};
    if (setting.stage == stages::seeding && everyPassOverrides(setting, study)) // so an edit is for Booklet alone
        return {};
    const auto lacksIt = [&](const Pass& pass) { return pass.study.value(setting.key) == Value(); };
    const QString span = spanOverPasses(setting, passes);
    if (span.isEmpty())
        return {};
    return (std::ranges::any_of(passes, lacksIt) ? "in some of " : "in ") + passesName + ": " + span;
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

class PassSpanKeeper : public QObject {
public:
    PassSpanKeeper(Form& form, Workbench& bench, QString passesName)
        : QObject(&form), m_form(form), m_bench(bench), m_passesName(std::move(passesName)) {
        form.installEventFilter(this);
        // Queued, so that the preview of an edit does not wait for it.
        connect(&bench, &Workbench::changed, this, &PassSpanKeeper::present, Qt::QueuedConnection);
    }

protected:
    bool eventFilter(QObject* /*form*/, QEvent* event) override {
        if (event->type() == QEvent::Show)
            present();
        return false;
    }

private:
    void present() {
        if (!m_form.isVisible())
            return;
        const Study& study = m_bench.study();
        const std::vector<Pass> passes = passesIfValid(study);
        m_form.setRemarks([&](const SettingInfo& setting) {
            return &setting == &settings::trackPasses ? remarkOnPasses(study, passes)
                                                      : remarkOnField(setting, study, passes, m_passesName);
        });
    }

    Form& m_form;
    Workbench& m_bench;
    QString m_passesName;
};

} // namespace

std::vector<const SettingInfo*> mainSeedingCuts() {
    return {&settings::minPt, &settings::impactMax, &settings::sigmaScattering};
}

void followPassSpans(Form& form, Workbench& bench, const QString& passesName) {
    new PassSpanKeeper(form, bench, passesName);
}

} // namespace seedbed::ui
