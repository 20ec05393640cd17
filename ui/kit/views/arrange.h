#pragma once

#include <QSplitter>

#include <array>
#include <initializer_list>

namespace seedbed::ui {

/// A view, and the share of the room that it starts with.
struct Pane {
    QWidget* view;
    int percent;
};

/// Views with borders that the user can drag. One of them may cover the others for a while.
class Panes : public QSplitter {
    Q_OBJECT

public:
    explicit Panes(Qt::Orientation orientation, std::initializer_list<Pane> panes = {});

    /// In place of setVisible(), for a pane that comes and goes. A covered one waits until it is uncovered.
    static void setShown(QWidget& pane, bool shown);
    /// Whether the view is in a pane, however deep.
    static bool hold(const QWidget& view);
    /// Lets the view cover the other panes at every level, or ends that.
    static void setFilling(QWidget& view, bool fills);

private:
    void coverAllBut(QWidget* pane);

    QWidget* m_covering = nullptr;
    QWidgetList m_covered;
};

QWidget* sideBySide(std::initializer_list<Pane> panes);
QWidget* stacked(std::initializer_list<Pane> panes);
/// The first two above the last two.
QWidget* twoByTwo(const std::array<QWidget*, 4>& views);
/// The header keeps its height, and the body takes the rest.
QWidget* beneath(QWidget* header, QWidget* body);

} // namespace seedbed::ui
