#pragma once

#include "ui/pages/design/layer_list.h"

#include <QAbstractTableModel>

namespace seedbed::ui {

/// A row for each layer, as in `example.layers`. Barrels and discs share the columns of their place and their ends.
class LayerModel : public QAbstractTableModel {
public:
    explicit LayerModel(LayerList& list);

    /// Null where the layer has no such value.
    const LayerCell* cellAt(const QModelIndex& index) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    void follow();

    LayerList& m_list;
    std::vector<ExampleLayer> m_layers; ///< the list's, as of the last signal to the views
};

} // namespace seedbed::ui
