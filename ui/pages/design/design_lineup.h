#pragma once

#include "ui/kit/basics/worker.h"
#include "ui/pages/design/design_plots.h"

namespace seedbed::ui {

class Workbench;

/// The present design beside those of the scenarios, and their ideal resolutions. These come from a thread of their
/// own, so that they wait neither for a preview nor make a drag wait.
class DesignLineup : public QObject {
    Q_OBJECT

public:
    DesignLineup(Workbench& bench, const LayerList& list);

    /// Catches up with the study and the scenarios.
    void follow();

    /// The scenarios that have another design, and then the present one. Empty for recorded data.
    const std::vector<NamedDesign>& designs() const { return m_designs; }
    /// Of designs(), or for a moment of earlier ones. Empty while the present design has a problem.
    const std::vector<IdealCurves>& ideals() const { return m_ideals; }
    bool isBusy() const { return m_worker.isBusy(); }

signals:
    void designsChanged();
    void idealsChanged();

private:
    std::vector<NamedDesign> lineUp() const;
    void findIdeals(const TruthCuts& cuts);

    Workbench& m_bench;
    const LayerList& m_list;
    std::vector<std::pair<Study, NamedDesign>> m_pinned;
    std::vector<NamedDesign> m_designs;
    Study m_idealsStudy; ///< that they were last asked for
    std::vector<IdealCurves> m_ideals;
    Worker m_worker;
};

} // namespace seedbed::ui
