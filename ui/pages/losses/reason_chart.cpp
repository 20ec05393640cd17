#include "ui/pages/losses/reason_chart.h"

#include "compute/base/core/text.h"
#include "compute/input/tables/uhi.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/theme.h"
#include "ui/kit/views/plot_export.h"
#include "ui/kit/views/quantities.h"

#include <QPainter>
#include <QStyledItemDelegate>

namespace seedbed::ui {
namespace {

class ReasonBars : public QStyledItemDelegate {
public:
    explicit ReasonBars(ReasonChart* chart) : QStyledItemDelegate(chart), m_chart(*chart) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return {1, option.fontMetrics.height() + 6};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const auto [reason, count] = m_chart.counts().at(index.row());
        const std::uint64_t most = m_chart.counts().front().count;
        const bool chosen = option.state.testFlag(QStyle::State_Selected);
        const QFontMetrics& metrics = option.fontMetrics;
        QRect label = option.rect.adjusted(8, 0, 0, 0);
        label.setWidth(std::min(10 * metrics.height(), label.width() * 3 / 5));
        QRect bar =
            option.rect.adjusted(label.right() + 6, 4, -metrics.horizontalAdvance(toQt(withCommas(most))) - 12, -4);
        bar.setWidth(std::max(2, static_cast<int>(bar.width() * count / most)));
        QColor tint = option.palette.color(QPalette::Highlight);
        tint.setAlpha(chosen ? 50 : 0);
        painter->fillRect(option.rect, tint);
        painter->fillRect(bar, colourOf(chosen ? Ink::Picked : Ink::Primary));
        painter->setPen(colourOf(Ink::Text));
        painter->drawText(label, Qt::AlignVCenter,
                          metrics.elidedText(titleOfReason(reason), Qt::ElideRight, label.width()));
        painter->drawText(option.rect.adjusted(bar.right() + 5, 0, 0, 0), Qt::AlignVCenter, toQt(withCommas(count)));
    }

private:
    const ReasonChart& m_chart;
};

Histogram histogramOfReasons(std::span<const ReasonCount> counts) {
    HistogramAxis::Words reasons;
    std::vector<double> lost;
    for (const auto& [reason, count] : counts) {
        reasons.emplace_back(reason);
        lost.push_back(static_cast<double>(count));
    }
    return {.name = "targets lost", .axes = {{"reason", "reason", reasons}}, .values = lost};
}

} // namespace

QString titleOfReason(std::string_view reason) {
    return reason == reasonNotKnown ? "Not known" : toQt(labelOfReason(reason));
}

Table particleListing(const Table& particles, std::span<const std::uint32_t> rows) {
    Table table;
    for (const char* name : {"pt", "eta", "particle_id"})
        table.set(headingOf(name), particles[name].gather(rows));
    return table;
}

Table unfoundTargets(const Table& particles) {
    std::vector<std::uint32_t> rows;
    for (std::uint32_t row = 0; row < particles.rowCount(); ++row)
        if (particles["target"].integer(row) != 0 && particles["found"].integer(row) == 0)
            rows.push_back(row);
    return particleListing(particles, rows);
}

ReasonChart::ReasonChart() {
    setAccessibleName("Losses by reason");
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setItemDelegate(new ReasonBars(this));
    auto* exported = new PlotExport(*this, *this, [this] { return asPlot(); });
    exported->setHistograms([this] { return std::vector{histogramOfReasons(m_counts)}; });
}

TitledPlot ReasonChart::asPlot() const {
    PlotContent content{.x = {.title = "reason"}, .y = {.title = "targets lost", .whole = true}};
    Series bars;
    for (const auto& [reason, count] : m_counts) {
        const auto middle = static_cast<double>(bars.data.size());
        content.x.names.push_back(titleOfReason(reason));
        bars.data.push_back({{middle - 0.5, middle + 0.5}, static_cast<double>(count)});
    }
    if (bars.data.empty())
        content.message = "No target is lost.";
    else
        content.series.push_back(std::move(bars));
    return {accessibleName(), {}, content};
}

void ReasonChart::setCounts(std::vector<ReasonCount> counts) {
    const QSignalBlocker quiet(this);
    const auto kept = std::ranges::find(counts, chosen(), &ReasonCount::reason);
    const int row = kept == counts.end() ? 0 : static_cast<int>(kept - counts.begin());
    clear();
    m_counts = std::move(counts);
    for (const auto& [reason, lost] : m_counts) {
        auto* entry = new QListWidgetItem(titleOfReason(reason) + ": " + toQt(withCommas(lost)), this);
        entry->setToolTip(plainTip(toQt(reason)));
    }
    setCurrentRow(row);
}

void ReasonChart::setUnexplained(std::uint64_t lost) {
    setCounts(std::vector(lost > 0 ? 1 : 0, ReasonCount{reasonNotKnown, lost}));
}

QString ReasonChart::total() const {
    std::uint64_t lost = 0;
    for (const ReasonCount& some : m_counts)
        lost += some.count;
    return toQt(counted(lost, "target") + " lost");
}

std::string_view ReasonChart::chosen() const {
    return currentRow() < 0 ? std::string_view() : m_counts.at(currentRow()).reason;
}

void ReasonChart::choose(std::string_view reason) {
    if (const auto bar = std::ranges::find(m_counts, reason, &ReasonCount::reason); bar != m_counts.end())
        setCurrentRow(static_cast<int>(bar - m_counts.begin()));
}

} // namespace seedbed::ui
