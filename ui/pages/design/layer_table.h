#pragma once

#include "ui/forms/editor.h"
#include "ui/pages/design/layer_model.h"

class QPushButton;
class QTableView;

namespace seedbed::ui {

/// The field of `example.layers`: the table, and the buttons that add and remove its rows. It owns the list.
class LayerTable : public Editor {
public:
    explicit LayerTable(Document& document);

    LayerList& list() { return m_list; }
    /// Asks for a sweep of the current cell, or else of the place of the chosen layer, or of the first.
    void sweep();

    bool isWide() const override { return true; }
    bool isTall() const override { return true; }

protected:
    void showValue() override {} // the list follows the document by itself

private:
    void setUpView();
    QLayout* makeButtons();
    void showChoice();

    LayerList m_list;
    LayerModel m_model{m_list};
    QTableView* m_view;
    QPushButton* m_remove;
};

} // namespace seedbed::ui
