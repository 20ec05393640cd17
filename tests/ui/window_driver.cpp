#include "tests/ui/window_driver.h"

#include "ui/kit/views/plot.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QSettings>
#include <QTabWidget>
#include <QtTest/qtestkeyboard.h>
#include <QtTest/qtestmouse.h>

namespace seedbed::test {
namespace {

template <class Dialog>
Dialog* dialogOnShow(const QWidget& window) {
    const QList<Dialog*> dialogs = window.findChildren<Dialog*>();
    const auto shown = std::ranges::find_if(dialogs, &QWidget::isVisible);
    return shown == dialogs.end() ? nullptr : *shown;
}

} // namespace

Study smallExample() {
    return Study()
        .setText("input.paths", "example:silicon")
        .setText("example.events", "3")
        .setText("example.particles", "200");
}

void waitUntil(const std::function<bool()>& condition) {
    if (!QTest::qWaitFor(condition, 300'000))
        throw std::runtime_error("the window never came to the expected state");
}

void settle(ui::Workbench& bench) {
    // A picture can resize a view, which asks for another a few turns of the event loop later.
    int quietTurns = 0;
    waitUntil([&] {
        const bool busy = bench.source().isReading() || bench.devices().isOpening() || bench.previewer().isBusy();
        quietTurns = busy ? 0 : quietTurns + 1;
        return quietTurns > 4;
    });
}

Driver::Driver(const ui::WindowOptions& options, const QString& profileFolder) : MainWindow(options, profileFolder) {
    // Qt's file dialog keeps its history among the user's settings.
    static const Folder qtSettings;
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, qtSettings.path().c_str());
    resize(1366, 768);
    show();
    activateWindow();
    waitUntil([this] { return isActiveWindow() || !question().empty(); });
    settle();
}

QObject* Driver::required(QObject* found, const QString& name) {
    if (!found)
        throw std::runtime_error("there is no such widget as '" + name.toStdString() + "'");
    return found;
}

void Driver::type(const QString& key, const QString& text) {
    showField(key.toStdString());
    QWidget* box = &find<QWidget>(key);
    while (box->focusProxy())
        box = box->focusProxy();
    QTest::keyClick(box, Qt::Key_A, Qt::ControlModifier);
    if (text.isEmpty())
        QTest::keyClick(box, Qt::Key_Delete);
    QTest::keyClicks(box, text);
}

void Driver::choose(const QString& name, const QString& entry) {
    auto& named = find<QWidget>(name);
    auto* list = named.inherits("QComboBox") ? static_cast<QComboBox*>(&named) : named.findChild<QComboBox*>();
    required(list && list->findText(entry) >= 0 ? list : nullptr, name + ": " + entry);
    list->setCurrentText(entry);
    emit list->activated(list->currentIndex());
    emit list->textActivated(entry);
}

void Driver::showTab(const QString& text) {
    for (QTabWidget* views : currentPage()->findChildren<QTabWidget*>()) {
        for (int tab = 0; tab < views->count(); ++tab) {
            if (views->tabText(tab) == text) {
                views->setCurrentIndex(tab);
                return settle();
            }
        }
    }
    required(nullptr, text);
}

void Driver::click(const QString& buttonName) {
    auto& button = find<QAbstractButton>(buttonName);
    QTest::mouseClick(&button, Qt::LeftButton, {}, {8, button.height() / 2});
}

void Driver::click(const ui::Plot& plot, QPointF point) {
    QTest::mouseClick(plot.canvas(), Qt::LeftButton, {}, plot.pixelOf(point));
}

void Driver::drag(const ui::Plot& plot, const QList<QPoint>& path) {
    QTest::mousePress(plot.canvas(), Qt::LeftButton, {}, path.front());
    for (const QPoint pixel : path)
        QTest::mouseMove(plot.canvas(), pixel);
    QTest::mouseRelease(plot.canvas(), Qt::LeftButton, {}, path.back());
}

void Driver::drop(const std::filesystem::path& path) {
    QMimeData dragged;
    dragged.setUrls({QUrl::fromLocalFile(path.c_str())});
    QDragEnterEvent enter({}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
    QDropEvent release({}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
    QApplication::sendEvent(this, &enter);
    if (enter.isAccepted())
        QApplication::sendEvent(this, &release);
    waitUntil([this] { return !resultsOpener().isBusy(); });
}

void Driver::press(QKeyCombination keys) {
    activateWindow();
    waitUntil([this] { return QApplication::activeWindow() == this; });
    QTest::keyClick(focusWidget() ? focusWidget() : this, keys.key(), keys.keyboardModifiers());
}

void Driver::trigger(const QString& entry) {
    for (QAction* action : findChildren<QAction*>())
        if (action->text().remove('&') == entry)
            return action->trigger();
    required(nullptr, entry);
}

std::string Driver::question() const {
    const auto* box = dialogOnShow<QMessageBox>(*this);
    return box ? box->text().toStdString() : std::string();
}

void Driver::answer(const QString& reply) {
    const auto* box = static_cast<QMessageBox*>(required(dialogOnShow<QMessageBox>(*this), "a question"));
    const QList<QAbstractButton*> buttons = box->buttons();
    const auto found = std::ranges::find(buttons, reply, [](const auto* one) { return one->text().remove('&'); });
    static_cast<QAbstractButton*>(
        required(found == buttons.end() ? nullptr : *found, reply + " in answer to: " + box->text()))
        ->click();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void Driver::choosePath(const std::filesystem::path& path) {
    auto* dialog = static_cast<QDialog*>(required(dialogOnShow<QFileDialog>(*this), "a file dialog"));
    dialog->findChild<QAbstractItemView*>("listView")->clearSelection();
    dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path.c_str());
    dialog->accept();
}

void Driver::settle() {
    test::settle(bench());
}

void Driver::goAndWait() {
    click("go");
    waitUntil([this] { return !bench().runner().isRunning(); });
}

std::string Driver::textOf(const QString& labelName) const {
    const auto& label = find<QLabel>(labelName);
    return label.isVisible() ? label.text().toStdString() : std::string();
}

int Driver::enabledButtons() const {
    return find<QWidget>("preview").isEnabled() + find<QWidget>("go").isEnabled();
}

} // namespace seedbed::test
