#pragma once

#include <QSplitter>

class QLabel;

class QPushButton;
class QTabWidget;
class QTextEdit;

namespace seedbed::ui {

class Workbench;

/// The summary and the tables of the last Go.
class ResultTab : public QSplitter {
public:
    explicit ResultTab(Workbench& bench);

    /// Asks for a folder.
    void save();

private:
    void present();
    void followStudy();

    Workbench& m_bench;
    QLabel* m_heading;
    QTextEdit* m_summary;
    QLabel* m_changed;
    QLabel* m_saved;
    QPushButton* m_save;
    QTabWidget* m_tables;
};

} // namespace seedbed::ui
