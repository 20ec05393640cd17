#pragma once

#include "ui/kit/basics/step_button.h"
#include "ui/kit/basics/widgets.h"
#include "ui/kit/views/plot.h"
#include "ui/kit/views/table_view.h"
#include "ui/pages/booklet/booklet_scene.h"

#include <QCheckBox>
#include <QToolButton>

namespace seedbed::ui {

struct Lineup;

/// How the seeds fall into rows and work blocks, and the seeds of one block.
class BlocksTab : public QWidget {
    Q_OBJECT

public:
    /// The scene is the page's.
    explicit BlocksTab(const BookletScene& scene);

    /// The lineup may be null.
    void present(const Lineup* lineup);

signals:
    void seedPicked(std::uint32_t seed);

private:
    void presentPage();
    void turnTo(std::size_t page);

    const BookletScene& m_scene;
    Plot* m_rows = named("seedRows", new Plot("Seeds by row"));
    QCheckBox* m_logRows = new QCheckBox("Log");
    Plot* m_blocks = named("blocks", new Plot("Blocks"));
    TableView* m_seeds = named("seeds", new TableView("Seeds"));
    QToolButton* m_back = stepButton("previousBlock", Qt::LeftArrow, "Previous block", Qt::ALT | Qt::Key_Up);
    QToolButton* m_forward = stepButton("nextBlock", Qt::RightArrow, "Next block", Qt::ALT | Qt::Key_Down);
    PreviewInput m_listed;
    std::size_t m_page = 0;
};

} // namespace seedbed::ui
