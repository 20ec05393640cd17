#include "ui/pages/design/layer_model.h"

#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/theme.h"

#include <QLocale>

#include <array>

namespace seedbed::ui {
namespace {

struct LayerColumn {
    const char* heading;
    const char* help;
    std::string_view ofBarrel; ///< with the next, a cell's name
    std::string_view ofDisc = ofBarrel;
};

constexpr auto layerColumns = std::to_array<LayerColumn>(
    {{"r or z\nmm", "A barrel's radius, or a disc's z.", "r", "z"},
     {"from\nmm", "A disc's inner radius. A barrel is as long on this side as on the other.", "", "r_min"},
     {"to\nmm", "A barrel's half-length, or a disc's outer radius.", "half_z", "r_max"},
     {"x\nX₀", "The material, in radiation lengths, for a track that crosses it straight.", "material"},
     {"σ rφ\nmm", "The resolution around the beam.", "resolution_around"},
     {"σ z, r\nmm", "The resolution along a barrel's z, or a disc's r.", "resolution_along"},
     {"hit\neff.", "The hit efficiency: the share of crossings that leave a hit.", "efficiency"},
     {"over-\nlap", "The share of crossings that meet a second sensor.", "overlap"}});

} // namespace

LayerModel::LayerModel(LayerList& list) : m_list(list), m_layers(list.layers()) {
    connect(&list, &LayerList::changed, this, &LayerModel::follow);
}

/// A table that keeps its length also keeps the user's place in it.
void LayerModel::follow() {
    const bool keepsLength = m_list.layers().size() == m_layers.size();
    if (!keepsLength)
        beginResetModel();
    m_layers = m_list.layers();
    if (!keepsLength) {
        endResetModel();
    } else if (rowCount() > 0) {
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        emit headerDataChanged(Qt::Vertical, 0, rowCount() - 1);
    }
}

const LayerCell* LayerModel::cellAt(const QModelIndex& index) const {
    if (!index.isValid())
        return nullptr;
    const ExampleLayer& layer = m_layers.at(index.row());
    const LayerColumn& column = layerColumns.at(index.column());
    const std::string_view name = layer.isDisc() ? column.ofDisc : column.ofBarrel;
    return !name.empty() && cellNamed(name).read(layer) ? &cellNamed(name) : nullptr;
}

int LayerModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_layers.size());
}

int LayerModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(layerColumns.size());
}

Qt::ItemFlags LayerModel::flags(const QModelIndex& index) const {
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable, cellAt(index) != nullptr);
}

QVariant LayerModel::data(const QModelIndex& index, int role) const {
    if (role == Qt::TextAlignmentRole)
        return QVariant::fromValue(Qt::AlignRight | Qt::AlignVCenter);
    const std::size_t row = index.row();
    const ExampleLayer& layer = m_layers.at(row);
    const LayerCell* cell = cellAt(index);
    const DescriptionFault* fault = m_list.faultOf(row);
    if (role == Qt::ForegroundRole && (fault || !cell))
        return colourOf(fault ? Ink::Bad : Ink::Muted);
    if (role == Qt::ToolTipRole && (fault || cell))
        return plainTip(toQt(fault ? fault->problem.message : keyOfLayerValue(row, *cell)));
    if (role == Qt::EditRole && cell)
        return QString::number(*cell->read(layer), 'g', QLocale::FloatingPointShortest);
    if (role != Qt::DisplayRole)
        return {};
    if (cell)
        return layerNumberText(*cell->read(layer));
    return layerColumns.at(index.column()).ofBarrel.empty() ? layerNumberText(layer.from) : "–";
}

QVariant LayerModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole)
        return {};
    if (orientation == Qt::Horizontal) {
        const LayerColumn& column = layerColumns.at(section);
        return role == Qt::DisplayRole ? QString(column.heading) : plainTip(column.help);
    }
    if (section >= rowCount())
        return {};
    const ExampleLayer& layer = m_layers[section];
    if (role == Qt::DisplayRole)
        return QString("%1 %2")
            .arg(section + 1)
            .arg(layer.isPassive() ? "passive"
                 : layer.isDisc()  ? "disc"
                                   : "barrel");
    return plainTip(m_list.describe(section) +
                    QString(". Its hits have volume_id %1 and layer_id %2.").arg(layer.volumeId).arg(layer.layerId));
}

bool LayerModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    const LayerCell* cell = cellAt(index);
    if (!cell || role != Qt::EditRole)
        return false;
    m_list.setText(index.row(), *cell, value.toString());
    return true;
}

} // namespace seedbed::ui
