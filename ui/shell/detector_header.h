#pragma once

#include <QWidget>

class QLabel;
class QPushButton;

namespace seedbed::ui {

class Workbench;

/// The top of the Detector panel: which geometry is in use, how well the hits fit it, and a way back to nominal.
class DetectorHeader : public QWidget {
public:
    explicit DetectorHeader(Workbench& bench);

private:
    void follow();

    Workbench& m_bench;
    QLabel* m_geometry;
    QPushButton* m_reset;
};

} // namespace seedbed::ui
