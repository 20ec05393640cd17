#include "ui/pages/design/design_lineup.h"

#include "compute/base/core/error.h"
#include "compute/stages/misalign/recorded_description.h"
#include "compute/stages/truth/settings.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/pages/compare/lineup.h"
#include "ui/state/workbench.h"

namespace seedbed::ui {
namespace {

bool hasSoundDesign(const Study& study) {
    return exampleOf(study) && findRangeProblems(study, {stages::input, stages::truth}).empty() &&
           findDescriptionFaults(study).empty();
}

} // namespace

DesignLineup::DesignLineup(Workbench& bench, const LayerList& list) : m_bench(bench), m_list(list) {
    const auto readPins = [this] {
        m_pinned.clear();
        for (std::size_t place = 0; const auto& [name, input] : m_bench.scenarios().pins())
            if (const Ink ink = scenarioInk(place++); hasSoundDesign(input.study))
                m_pinned.emplace_back(
                    input.study, NamedDesign{toQt(name), ink, asRecorded(descriptionOf(input.study), input.study)});
    };
    connect(&bench.scenarios(), &ScenarioList::changed, this, readPins);
    readPins();
}

/// The inks are those of the fitted points.
std::vector<NamedDesign> DesignLineup::lineUp() const {
    std::vector<NamedDesign> designs;
    if (!exampleOf(m_bench.study()))
        return designs;
    NamedDesign present{"current", Ink::Primary, asRecorded(m_list.description(), m_bench.study())};
    for (const auto& [study, pinned] : m_pinned) {
        if (pinned.description != present.description)
            designs.push_back(pinned);
        else if (m_bench.scenarios().pins().size() > 1 && study == m_bench.study())
            present = pinned;
    }
    designs.push_back(std::move(present));
    return designs;
}

void DesignLineup::follow() {
    const Study& study = m_bench.study();
    const std::vector<NamedDesign> before = std::exchange(m_designs, lineUp());
    if (before == m_designs && !differIn({stages::input, stages::truth}, m_idealsStudy, study))
        return;
    m_idealsStudy = study;
    if (hasSoundDesign(study)) {
        findIdeals(truthCuts(study));
    } else {
        m_worker.cancel();
        m_ideals.clear();
        emit idealsChanged();
    }
    emit designsChanged();
}

void DesignLineup::findIdeals(const TruthCuts& cuts) {
    const auto task = [this, cuts, designs = m_designs, known = m_ideals](const Progress& progress) -> Delivery {
        std::vector<IdealCurves> ideals;
        for (const NamedDesign& design : designs) {
            throwIfStopped(progress.stop);
            const auto same = std::ranges::find_if(known, [&](const IdealCurves& one) {
                return one.design == design && toText(one.cuts) == toText(cuts);
            });
            ideals.push_back(same == known.end() ? IdealCurves(design, cuts) : *same);
        }
        return [this, ideals] {
            m_ideals = ideals;
            emit idealsChanged();
        };
    };
    m_worker.submit(task, std::chrono::seconds(1)); // so that curves flow during a drag
}

} // namespace seedbed::ui
