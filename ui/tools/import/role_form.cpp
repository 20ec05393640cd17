#include "ui/tools/import/role_form.h"

#include "ui/kit/basics/plain_text.h"

#include <QFormLayout>
#include <QLineEdit>

namespace seedbed::ui {
namespace {

void describeControl(QWidget& control, const SettingInfo& info) {
    control.setObjectName("import:" + toQt(info.key));
    control.setAccessibleName(toQt(info.label));
    control.setToolTip(plainTip(toQt(info.help) + "\n" + toQt(info.key)));
}

} // namespace

RoleForm::RoleForm() {
    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    const auto addRole = [&](const HitRole& role) {
        auto* box = new QComboBox;
        box->setEditable(true);
        box->setInsertPolicy(QComboBox::NoInsert);
        box->setCompleter(nullptr); // it would turn the start of an expression into a name
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(22);
        describeControl(*box, *role.setting);
        form->addRow(toQt(role.setting->label), box);
        connect(box, &QComboBox::currentTextChanged, this, &RoleForm::changed);
        m_rows.push_back({&role, box});
    };
    for (const HitRole& role : hitRoles())
        if (role.isPosition())
            addRole(role);
    form->addRow(toQt(settings::inputUnit.label), m_unit);
    for (const HitRole& role : hitRoles()) {
        if (!role.isPosition())
            addRole(role);
        if (role.setting == &settings::inputColumnLayer)
            form->addRow(QString(), m_infer);
    }

    for (const std::string_view unit : settings::inputUnit.choices)
        m_unit->addItem(toQt(unit));
    describeControl(*m_unit, settings::inputUnit);
    describeControl(*m_infer, settings::inputInferLayers);
    connect(m_unit, &QComboBox::currentIndexChanged, this, &RoleForm::changed);
    connect(m_infer, &QCheckBox::toggled, this, &RoleForm::changed);
    connect(this, &RoleForm::changed, m_infer, [this] { m_infer->setEnabled(!namesLayers()); });
    setEnabled(false);
}

void RoleForm::present(const TableFile& file, const Study& study) {
    m_presented = study;
    m_hasGeometryIds = file.has("geometry_id");
    QSignalBlocker quiet(this);
    QStringList names{""};
    for (const std::string& name : file.header().names)
        if (!name.empty())
            names.push_back(toQt(name));
    for (Row& row : m_rows) {
        row.recognised = toQt(row.role->recognisedIn(file).value_or(""));
        const QString text = study[*row.role->setting] ? toQt(*study[*row.role->setting]) : row.recognised;
        row.box->addItems(names);
        row.box->setCurrentIndex(std::max<int>(0, names.indexOf(text)));
        row.box->setEditText(text);
        row.box->lineEdit()->setPlaceholderText(!row.recognised.isEmpty() ? row.recognised
                                                : row.role->isPosition()  ? "a column, or an expression"
                                                                          : "none");
    }
    m_unit->setCurrentIndex(static_cast<int>(study[settings::inputUnit]));
    m_infer->setChecked(study[settings::inputInferLayers]);
    setEnabled(true);
    quiet.unblock();
    emit changed();
}

Study RoleForm::study() const {
    Study study = m_presented;
    for (const Row& row : m_rows) {
        const QString text = row.box->currentText().trimmed();
        study.set(*row.role->setting,
                  text.isEmpty() || text == row.recognised ? std::nullopt : std::optional(text.toStdString()));
    }
    return study.set(settings::inputUnit, static_cast<LengthUnit>(m_unit->currentIndex()))
        .set(settings::inputInferLayers, m_infer->isChecked());
}

bool RoleForm::namesLayers() const {
    return m_hasGeometryIds || std::ranges::any_of(m_rows, [](const Row& row) {
               return (row.role->name == "volume_id" || row.role->name == "layer_id") &&
                      !(row.box->currentText().trimmed() + row.recognised).isEmpty();
           });
}

} // namespace seedbed::ui
