#include "ui/shell/help_window.h"

#include "ui/kit/basics/theme.h"

#include <QDesktopServices>
#include <QFile>
#include <QGridLayout>
#include <QLineEdit>
#include <QRegularExpression>
#include <QScreen>
#include <QScrollBar>
#include <QShortcut>
#include <QTextBlock>
#include <QTextTable>

namespace seedbed::ui {
namespace {

QString builtInText(const QString& path) {
    QFile file(":/" + path);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

/// Without its pictures, which show the window that the reader already has.
QString manualPage(const QString& file) {
    static const QRegularExpression picture(R"(!\[[^\]]*\]\([^)]*\))");
    return builtInText("docs/" + file).remove(picture);
}

/// The README's tables of contents start each row with a link to a page.
QStringList pagesInReadingOrder() {
    static const QRegularExpression row(R"(\n\| \[[^\]]*\]\(docs/([\w-]+\.md)\))");
    QStringList files;
    for (const QRegularExpressionMatch& match : row.globalMatch(builtInText("README.md")))
        files << match.captured(1);
    return files;
}

/// As links name a heading: "The Grid page" is "the-grid-page".
QString anchorOf(const QString& heading) {
    static const QRegularExpression punctuation(R"([^\w -])", QRegularExpression::UseUnicodePropertiesOption);
    return heading.toLower().remove(punctuation).replace(' ', '-');
}

void dressTables(QTextDocument& document) {
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        auto* table = qobject_cast<QTextTable*>(frame);
        if (!table)
            continue;
        QTextTableFormat format = table->format();
        format.setBorderCollapse(true);
        format.setBorder(1);
        format.setBorderBrush(colourOf(Ink::Muted));
        format.setCellPadding(4);
        format.setTopMargin(6);
        format.setBottomMargin(6);
        table->setFormat(format);
    }
}

/// Qt's Markdown reader gives headings neither an anchor nor room.
void dressHeadings(QTextDocument& document) {
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() == 0)
            continue;
        QTextBlockFormat room;
        room.setTopMargin(block == document.begin() ? 0 : 18);
        room.setBottomMargin(6);
        QTextCharFormat anchor;
        anchor.setAnchor(true);
        anchor.setAnchorNames({anchorOf(block.text())});
        QTextCursor cursor(block);
        cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        cursor.mergeBlockFormat(room);
        cursor.mergeCharFormat(anchor);
    }
}

} // namespace

HelpWindow& HelpWindow::open(QWidget& owner, const QString& place) {
    auto* help = owner.findChild<HelpWindow*>();
    if (!help)
        help = new HelpWindow(owner);
    help->show();
    help->raise();
    help->activateWindow();
    help->turnTo(QUrl(place));
    return *help;
}

HelpWindow::HelpWindow(QWidget& owner) : QWidget(&owner, Qt::Window) {
    setWindowTitle("Manual – Seedbed");
    auto* search = new QLineEdit;
    search->setPlaceholderText("Find on this page (Ctrl+F)");
    search->setAccessibleName("Find on this page");
    m_contents->setAccessibleName("Contents");
    m_contents->setFixedWidth(13 * fontMetrics().height());
    m_contents->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_text->setAccessibleName("Manual");
    m_text->setOpenLinks(false);
    m_text->document()->setDocumentMargin(14);
    auto* grid = new QGridLayout(this);
    grid->addWidget(search, 0, 0);
    grid->addWidget(m_contents, 1, 0);
    grid->addWidget(m_text, 0, 1, 2, 1);
    grid->setColumnStretch(1, 1);
    listPages();

    connect(m_contents, &QListWidget::currentItemChanged, this,
            [this](const QListWidgetItem* item) { showPage(item->data(Qt::UserRole).toString()); });
    connect(m_text, &QTextBrowser::anchorClicked, this, &HelpWindow::turnTo);
    connect(search, &QLineEdit::returnPressed, this, [this, search] { findNext(search->text()); });
    new QShortcut(QKeySequence::Find, this, search, qOverload<>(&QWidget::setFocus));
    for (const QKeySequence::StandardKey keys : {QKeySequence::Close, QKeySequence::Cancel})
        new QShortcut(keys, this, this, &HelpWindow::close);
    m_text->setFocus();
    resize(QSize(1080, 820).boundedTo(screen()->availableSize() - QSize(0, 60)));
}

void HelpWindow::listPages() {
    for (const QString& file : pagesInReadingOrder()) {
        auto* item = new QListWidgetItem(manualPage(file).section('\n', 0, 0).remove("# "), m_contents);
        item->setData(Qt::UserRole, file);
    }
}

void HelpWindow::showPage(const QString& file) {
    QTextDocument& document = *m_text->document();
    document.setLayoutEnabled(false); // or else a table is laid out again for each of its cells
    m_text->setMarkdown(manualPage(file));
    dressHeadings(document);
    dressTables(document);
    document.setLayoutEnabled(true);
}

void HelpWindow::turnTo(const QUrl& place) {
    if (!place.isRelative()) {
        QDesktopServices::openUrl(place);
        return;
    }
    for (int row = 0; row < m_contents->count(); ++row)
        if (m_contents->item(row)->data(Qt::UserRole) == place.fileName())
            m_contents->setCurrentRow(row);
    m_text->verticalScrollBar()->setValue(0);
    m_text->scrollToAnchor(place.fragment());
}

void HelpWindow::findNext(const QString& words) {
    if (m_text->find(words))
        return;
    m_text->moveCursor(QTextCursor::Start);
    m_text->find(words);
}

} // namespace seedbed::ui
