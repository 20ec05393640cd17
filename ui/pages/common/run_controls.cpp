#include "ui/pages/common/run_controls.h"

#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/theme.h"
#include "ui/kit/basics/widgets.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

namespace seedbed::ui {

RunControls::RunControls()
    : m_blocked(noteLabel("blocked")),
      m_showField(named("showField", new QPushButton("Show that setting"))),
      m_live(named("live", new QCheckBox("&Live"))),
      m_preview(named("preview", new QPushButton("&Preview"))),
      m_go(named("go", new QPushButton("&Go"))) {
    setInk(*m_blocked, Ink::Bad);
    m_live->setToolTip("Preview after every edit.");
    m_go->setDefault(true);
    auto* grid = new QGridLayout(this);
    grid->addWidget(m_blocked, 0, 0, 1, 3);
    grid->addWidget(m_showField, 1, 0, 1, 3, Qt::AlignLeft);
    grid->addWidget(m_live, 2, 0);
    grid->addWidget(m_preview, 2, 1);
    grid->addWidget(m_go, 2, 2);
    connect(m_showField, &QPushButton::clicked, this, [this] { emit fieldWanted(m_blockingKey); });
    connect(m_live, &QCheckBox::clicked, this, &RunControls::liveToggled);
    connect(m_preview, &QPushButton::clicked, this, &RunControls::previewWanted);
    connect(m_go, &QPushButton::clicked, this, &RunControls::goWanted);
}

void RunControls::present(const Gate& gate, bool live, const QString& whyNoGo) {
    const auto allow = [](QPushButton* button, const QString& whyNot, const QString& purpose) {
        button->setEnabled(whyNot.isEmpty());
        button->setToolTip(plainTip(whyNot.isEmpty() ? purpose : whyNot));
    };
    allow(m_preview, gate.reason, "Run the shown event (F5).");
    allow(m_go, gate.reason.isEmpty() ? whyNoGo : gate.reason, "Run all events and keep the result (Ctrl+Return).");
    m_live->setChecked(live);
    m_blockingKey = gate.key;
    m_blocked->setText(gate.elsewhere ? gate.reason : QString());
    m_blocked->setVisible(gate.elsewhere);
    m_showField->setVisible(gate.elsewhere && !gate.key.isEmpty());
}

} // namespace seedbed::ui
