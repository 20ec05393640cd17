// The editors of a setting that is a table.
#pragma once

#include "ui/forms/editor.h"
#include "ui/forms/rows_model.h"

class QLabel;
class QMenu;
class QPushButton;
class QTableView;

namespace seedbed::ui {

/// The whole table, with buttons that add, remove and move its rows. Each change is a step of the history. It follows
/// the document by itself. Its view is named "table:" and the key.
class RowsTable : public Editor {
public:
    RowsTable(Document& document, const SettingInfo& setting, RowsGuide guide);

    RowsModel& model() const { return *m_model; }
    void markProblems(const std::vector<Problem>& problems) override;

protected:
    void showValue() override;

private:
    void addButtons(QLayout& row);
    QMenu* makeCellMenu();
    /// Past the end if there are no rows.
    std::size_t currentRow() const;
    void goTo(std::size_t row, int column);
    void change(const SettingRows& rows, std::size_t current);
    void enableButtons();

    RowsModel* m_model;
    QTableView* m_view;
    QLabel* m_problems;
    QPushButton* m_remove = nullptr;
    QPushButton* m_earlier = nullptr;
    QPushButton* m_later = nullptr;
};

/// For a form, which is too narrow for a table: the number of rows, and a button that opens a RowsTable.
class RowsEditor : public Editor {
public:
    RowsEditor(Document& document, const SettingInfo& setting, RowsGuide guide = {});

    /// For a page that has the table among its views. Otherwise it gets a window of its own.
    void useTable(RowsTable& table, std::function<void()> open);
    void markProblems(const std::vector<Problem>& problems) override;

protected:
    void showValue() override;

private:
    void openWindow();

    RowsGuide m_guide;
    QLabel* m_count;
    std::function<void()> m_open;
    RowsTable* m_table = nullptr;
    std::vector<Problem> m_problems;
};

} // namespace seedbed::ui
