#include "ui/shell/notices.h"

#include "ui/kit/basics/fitted_text.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/theme.h"
#include "ui/kit/basics/widgets.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPainter>
#include <QPlainTextEdit>
#include <QToolButton>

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

QStringList listOf(const std::vector<std::string>& messages) {
    QStringList list;
    std::ranges::transform(messages, std::back_inserter(list), toQt);
    return list;
}

QStringList listOf(const QString& message) {
    return message.isEmpty() ? QStringList() : QStringList(message);
}

/// One message above the pages, which stays until its cause goes or the user closes it.
class Notice : public QWidget {
public:
    Notice(const QString& name, Ink ink) : m_ink(ink), m_text(noteLabel(name)) {
        QToolButton* close = flatButton("✕", "Close this notice");
        rowIn(this, {{m_text, 1}, m_details, close})->setContentsMargins(12, 2, 4, 2);
        connect(m_details, &QToolButton::clicked, this, [this] { showInFull(m_messages, this); });
        connect(close, &QToolButton::clicked, this, &Notice::hide);
        hide();
    }

    /// No messages hide it. The same messages do not bring back one that was closed.
    void setMessages(const QStringList& messages) {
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

    /// Shows it even if it was closed.
    void announce(const QString& message) {
        setMessages({message});
        show();
    }

    /// Puts a button beside the message.
    void addTool(QWidget* tool) { static_cast<QBoxLayout*>(layout())->insertWidget(1, tool); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        QColor colour = colourOf(m_ink);
        painter.fillRect(0, 0, 4, height(), colour);
        colour.setAlpha(36);
        painter.fillRect(rect(), colour);
    }

private:
    Ink m_ink;
    QStringList m_messages;
    QLabel* m_text;
    QToolButton* m_details = flatButton("Details…", "Details");
};

} // namespace

Notices::Notices(Workbench& bench, const StudyKeeper& keeper) {
    QBoxLayout* column = tightColumnIn(this, {}, 1);
    const auto add = [column](const QString& name, Ink ink) {
        auto* notice = new Notice(name, ink);
        column->addWidget(notice);
        return notice;
    };
    Notice* studyFailure = add("studyFailure", Ink::Bad);
    Notice* readFailure = add("readFailure", Ink::Bad);
    Notice* previewFailure = add("previewFailure", Ink::Bad);
    Notice* jobFailure = add("jobFailure", Ink::Bad);
    Notice* dataWarnings = add("dataWarnings", Ink::Caution);
    Notice* deviceAdvice = add("deviceAdvice", Ink::Caution);

    QToolButton* insist = named("insist", flatButton("Open it anyway", "Open it anyway"));
    insist->setToolTip("Close the present data and turn to this, so that its settings can be mended.");
    readFailure->addTool(insist);

    connect(insist, &QToolButton::clicked, &bench.source(), &DataSource::insist);
    connect(&bench.source(), &DataSource::changed, this, [=, &source = bench.source()] {
        readFailure->setMessages(listOf(source.failure() + (source.wentBack() ? " The earlier data stays open." : "")));
        insist->setVisible(source.wentBack());
        dataWarnings->setMessages(source.data() ? listOf(source.data()->warnings) : QStringList());
    });
    connect(&bench.previewer(), &Previewer::changed, this, [=, &previewer = bench.previewer()] {
        previewFailure->setMessages(listOf(previewer.report() ? previewer.report()->failure : QString()));
    });
    connect(&bench.devices(), &DeviceKeeper::changed, this,
            [=, &devices = bench.devices()] { deviceAdvice->setMessages(listOf(devices.state().warnings)); });
    connect(&keeper, &StudyKeeper::failed, studyFailure, &Notice::announce);
    connect(&keeper, &StudyKeeper::succeeded, this, [studyFailure] { studyFailure->setMessages({}); });
    connect(&bench.runner(), &Runner::failed, jobFailure, &Notice::announce);
    connect(&bench.runner(), &Runner::finished, this, [jobFailure] { jobFailure->setMessages({}); });
    connect(&bench.runner(), &Runner::saved, this, [jobFailure] { jobFailure->setMessages({}); });
}

} // namespace seedbed::ui
