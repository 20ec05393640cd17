#pragma once

#include "compute/base/settings/study.h"
#include "compute/input/columns/hit_roles.h"
#include "compute/input/tables/table_file.h"

#include <QCheckBox>
#include <QComboBox>
#include <QWidget>

namespace seedbed::ui {

/// A box for each role of a file's columns, with the unit and whether to infer layers. A control's object name is
/// "import:" and its setting's key.
class RoleForm : public QWidget {
    Q_OBJECT

public:
    RoleForm();

    void present(const TableFile& file, const Study& study);
    /// The study that was presented, with the choices made since.
    Study study() const;

signals:
    void changed();

private:
    struct Row {
        const HitRole* role;
        QComboBox* box;
        QString recognised;
    };

    bool namesLayers() const;

    Study m_presented;
    std::vector<Row> m_rows;
    QComboBox* m_unit = new QComboBox;
    QCheckBox* m_infer = new QCheckBox("&Infer layers");
    bool m_hasGeometryIds = false;
};

} // namespace seedbed::ui
