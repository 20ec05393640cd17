#pragma once

#include <QWidget>

class QComboBox;
class QPushButton;

namespace seedbed::ui {

class Workbench;

/// Names the preset that the study follows, and applies another. Where the user's own settings keep away the one made
/// for newly opened data, it offers that.
class PresetChooser : public QWidget {
public:
    explicit PresetChooser(Workbench& bench);

private:
    void follow();

    Workbench& m_bench;
    QComboBox* m_list;
    QPushButton* m_offer;
};

} // namespace seedbed::ui
