#include "ui/pages/booklet/blocks_tab.h"

#include "compute/stages/seeding/seeding_stage.h"
#include "ui/kit/views/arrange.h"
#include "ui/pages/booklet/booklet_plots.h"
#include "ui/pages/compare/compare_plots.h"

#include <QTableView>

#include <algorithm>

namespace seedbed::ui {

BlocksTab::BlocksTab(const BookletScene& scene) : m_scene(scene) {
    m_rows->addTool(m_logRows);
    m_rows->setHistograms([this] { return std::vector{seedsByRow(m_scene)}; });
    m_seeds->addTool(m_back);
    m_seeds->addTool(m_forward);
    m_seeds->view()->setToolTip("A double click or Enter shows the seed in the Event tab.");
    tightColumnIn(this, {stacked({{sideBySide({{m_rows, 50}, {m_blocks, 50}}), 52}, {m_seeds, 48}})});

    connect(m_logRows, &QCheckBox::toggled, this, [this](bool logarithmic) {
        PlotContent content = m_rows->content();
        content.y.logarithmic = logarithmic;
        m_rows->setContent(std::move(content));
    });
    connect(m_back, &QToolButton::clicked, this, [this] { turnTo(m_page - 1); });
    connect(m_forward, &QToolButton::clicked, this, [this] { turnTo(m_page + 1); });
    connect(m_blocks, &Plot::datumClicked, this,
            [this](std::size_t series, std::size_t index) { turnTo(series == 0 ? index : m_scene.pages.size() - 1); });
    connect(m_rows, &Plot::datumClicked, this, [this](std::size_t /*series*/, std::size_t row) {
        if (m_scene.rows["count"].integer(row) == 0)
            return;
        const std::uint32_t seed = m_scene.rows["start"].integer(row);
        turnTo(m_scene.pageOf(seed));
        m_seeds->view()->sortByColumn(-1, Qt::AscendingOrder);
        m_seeds->view()->selectRow(static_cast<int>(seed - m_scene.pages[m_page].start));
    });
    connect(m_seeds->view(), &QTableView::activated, this, [this](const QModelIndex& index) {
        emit seedPicked(m_scene.pages[m_page].start +
                        static_cast<const TableModel*>(index.model())->tableRow(index.row()));
    });
}

void BlocksTab::present(const Lineup* lineup) {
    PlotContent rows = rowsPlot(m_scene);
    if (lineup)
        addScenarioRows(rows, *lineup);
    rows.y.logarithmic = m_logRows->isChecked();
    m_rows->setContent(std::move(rows));
    if (m_scene.display.input.agreesWith(m_listed, jobs::booklet.stages())) // the table keeps its place
        return;
    m_listed = m_scene.display.input;
    m_blocks->setTitle("Blocks", describeSchedule(m_scene));
    m_page = std::min(m_page, std::max<std::size_t>(m_scene.pages.size(), 1) - 1);
    presentPage();
}

void BlocksTab::presentPage() {
    const SeedPage page = m_scene.pages.empty() ? SeedPage() : m_scene.pages[m_page];
    m_blocks->setContent(blocksPlot(m_scene, m_page));
    m_seeds->setTitle(page.count > 0 ? describePage(page) : "Seeds");
    m_seeds->setTable(listing(m_scene, page));
    m_back->setEnabled(m_page > 0);
    m_forward->setEnabled(m_page + 1 < m_scene.pages.size());
}

void BlocksTab::turnTo(std::size_t page) {
    if (page == m_page || page >= m_scene.pages.size())
        return;
    m_page = page;
    presentPage();
}

} // namespace seedbed::ui
