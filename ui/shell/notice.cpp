#include "ui/shell/notice.h"

#include "ui/kit/basics/fitted_text.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QPainter>
#include <QPlainTextEdit>

#include <utility>

namespace seedbed::ui {
namespace {

/// About two lines of a small screen.
constexpr int longestNotice = 340;

void showInFull(const QStringList& messages, QWidget* parent) {
    auto* dialog = new QDialog(parent);
    auto* text = new QPlainTextEdit(messages.join("\n\n"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    columnIn(dialog, {text, buttons});
    text->setReadOnly(true);
    text->setAccessibleName("Details");
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Details");
    dialog->resize(760, 420);
    dialog->show();
}

} // namespace

Notice::Notice(const QString& name, Ink ink)
    : m_ink(ink), m_text(noteLabel(name)), m_details(flatButton("Details…", "Details")) {
    QToolButton* close = named("close:" + name, flatButton("✕", "Close this notice"));
    rowIn(this, {{m_text, 1}, m_details, close})->setContentsMargins(12, 2, 4, 2);
    connect(m_details, &QToolButton::clicked, this, [this] { showInFull(m_messages, this); });
    connect(close, &QToolButton::clicked, this, &Notice::hide);
    connect(close, &QToolButton::clicked, this, &Notice::closed);
    hide();
}

void Notice::setMessages(const QStringList& messages) {
    if (std::exchange(m_messages, messages) == messages)
        return;
    const QString first = messages.value(0);
    const QString brief = abridged(first.simplified(), longestNotice);
    const bool cut = first.size() > longestNotice;
    const QString more = messages.size() > 1 ? QString(" (and %1 more)").arg(messages.size() - 1) : "";
    m_text->setText(brief + more);
    m_details->setVisible(cut || messages.size() > 1);
    setVisible(!messages.isEmpty());
}

void Notice::announce(const QString& message) {
    setMessages({message});
    show();
}

void Notice::addTool(QWidget* tool) {
    static_cast<QBoxLayout*>(layout())->insertWidget(layout()->indexOf(m_details), tool);
}

void Notice::gatherTools() {
    auto* row = static_cast<QBoxLayout*>(layout());
    m_text->setWordWrap(false);
    m_text->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    row->setStretchFactor(m_text, 0);
    row->insertStretch(row->indexOf(m_details), 1);
}

void Notice::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    QColor colour = colourOf(m_ink);
    painter.fillRect(0, 0, 4, height(), colour);
    colour.setAlpha(36);
    painter.fillRect(rect(), colour);
}

} // namespace seedbed::ui
