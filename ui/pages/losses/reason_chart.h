#pragma once

#include "compute/analysis/explain/loss.h"
#include "compute/base/table/table.h"
#include "ui/kit/views/plot_content.h"

#include <QListWidget>

#include <span>

namespace seedbed::ui {

/// The one reason for all that another program has lost.
inline constexpr std::string_view reasonNotKnown = "not_known";

QString titleOfReason(std::string_view reason);
/// The columns that a list of lost particles shows.
Table particleListing(const Table& particles, std::span<const std::uint32_t> rows);
/// Lists the targets that are not `found`.
Table unfoundTargets(const Table& particles);

/// A bar for each reason. It is a list underneath, so it takes keys and screen readers.
class ReasonChart : public QListWidget {
public:
    ReasonChart();

    /// The chosen reason stays chosen while it has losses; else the commonest is. It emits no signal.
    void setCounts(std::vector<ReasonCount> counts);
    /// One bar, for reasonNotKnown.
    void setUnexplained(std::uint64_t lost);
    /// "12 targets lost".
    QString total() const;
    const std::vector<ReasonCount>& counts() const { return m_counts; }
    /// Empty if nothing is lost.
    std::string_view chosen() const;
    /// If it has a bar.
    void choose(std::string_view reason);

private:
    TitledPlot asPlot() const;

    std::vector<ReasonCount> m_counts;
};

} // namespace seedbed::ui
