#pragma once

#include "compute/base/settings/study.h"

#include <QWidget>

class QCheckBox;
class QComboBox;

namespace seedbed {
struct HitRole;
class TableFile;
} // namespace seedbed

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
    QComboBox* m_unit;
    QCheckBox* m_infer;
    bool m_hasGeometryIds = false;
};

} // namespace seedbed::ui
