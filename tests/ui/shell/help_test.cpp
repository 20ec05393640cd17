#include "compute/base/core/files.h"
#include "tests/support/test.h"
#include "ui/shell/help_window.h"

#include <QApplication>
#include <QDir>
#include <QListWidget>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextLayout>

namespace seedbed::test {

class HelpTest : public QObject {
    Q_OBJECT

    const QDir m_docs{sourcePath("docs")};
    QWidget m_owner;

    QStringList listedPages() {
        const QListWidget& contents = *ui::HelpWindow::open(m_owner, "window.md").findChild<QListWidget*>();
        QStringList pages;
        for (int row = 0; row < contents.count(); ++row)
            pages << contents.item(row)->data(Qt::UserRole).toString();
        return pages;
    }

    QStringList headingsOf(const QString& page) {
        const QTextDocument& text = *ui::HelpWindow::open(m_owner, page).findChild<QTextBrowser*>()->document();
        QStringList places;
        for (QTextBlock block = text.begin(); block.isValid(); block = block.next())
            for (const QTextLayout::FormatRange& range : block.textFormats())
                for (const QString& anchor : range.format.anchorNames())
                    places << page + "#" + anchor;
        return places;
    }

private slots:
    void listsEveryPageOnceAndTheTutorialFirst() {
        QStringList pages = listedPages();
        QCOMPARE(pages.mid(0, 2), QStringList({"tutorial.md", "window.md"}));
        pages.sort();
        QCOMPARE(pages, m_docs.entryList({"*.md"}));
    }

    void everyLinkLeadsToAFileOrAHeading() {
        const QStringList pages = listedPages();
        QStringList headings;
        for (const QString& page : pages)
            headings << headingsOf(page);
        const QRegularExpression link(R"(\]\((?:docs/)?([^)#:]*)(#[^)]*)?\))");
        int links = 0;
        for (const QString& page : pages + QStringList("../README.md")) {
            const QString text = QString::fromStdString(readFile(m_docs.filePath(page).toStdString()));
            for (const QRegularExpressionMatch& match : link.globalMatch(text)) {
                const QString file = match.captured(1).isEmpty() ? page : match.captured(1);
                const bool leadsSomewhere = match.captured(2).isEmpty() ? m_docs.exists(file) || file == "CHANGELOG.md"
                                                                        : headings.contains(file + match.captured(2));
                QVERIFY2(leadsSomewhere, qPrintable(page + ": " + match.captured()));
                ++links;
            }
        }
        QVERIFY(links > 100);
    }
};

SEEDBED_TEST_IN(HelpTest, QApplication)

} // namespace seedbed::test

#include "help_test.moc"
