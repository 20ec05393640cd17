#pragma once

#include "tests/support/test.h"
#include "ui/pages/common/page.h"
#include "ui/shell/main_window.h"

namespace seedbed::ui {
class Plot;
}

namespace seedbed::test {

/// A study of a few small events of example:silicon.
Study smallExample();

/// The real window at 1366 × 768, worked as a user would. Widgets are found by their object names.
class Driver : public ui::MainWindow {
public:
    /// Returns once the first picture is on show, or it is clear that none will come.
    explicit Driver(const ui::WindowOptions& options = {.study = smallExample()}, const QString& profileFolder = {});

    /// Looks on the current page first. Throws if there is no such widget.
    template <class T>
    T& find(const QString& name = {}) const {
        T* found = currentPage() ? currentPage()->findChild<T*>(name) : nullptr;
        return *static_cast<T*>(required(found ? found : findChild<T*>(name), name));
    }

    /// Replaces the text of a setting's field, key by key, and does not wait for the preview.
    void type(const QString& key, const QString& text);
    /// Picks an entry of a combo box, or of the one in a setting's field.
    void choose(const QString& name, const QString& entry);
    /// Chooses a tab among the current page's views, and waits for its picture.
    void showTab(const QString& text);
    void click(const QString& buttonName);
    static void click(const ui::Plot& plot, QPointF point);
    /// With the left button, through these pixels of the plot's canvas.
    static void drag(const ui::Plot& plot, const QList<QPoint>& path);
    void drop(const std::filesystem::path& path);
    /// Presses keys wherever the focus is.
    void press(QKeyCombination keys);
    /// Chooses a menu's entry, named without its &.
    void trigger(const QString& entry);

    /// The text of the question that is on show; empty if there is none.
    std::string question() const;
    /// Presses the button of that question, named without its &.
    void answer(const QString& reply);
    /// Types a path into the file dialog that is on show, and accepts it.
    void choosePath(const std::filesystem::path& path);

    void settle();
    /// Presses Go and waits for it to end.
    void goAndWait();

    /// A label's text; empty if it is not on show.
    std::string textOf(const QString& labelName) const;
    std::string problemOf(const QString& key) const { return textOf("problem:" + key); }
    /// How many of Preview and Go can be pressed.
    int enabledButtons() const;

private:
    static QObject* required(QObject* found, const QString& name);
};

/// Waits as long as a first compile of the kernels may take. Throws if that is not enough.
void waitUntil(const std::function<bool()>& condition);
/// Waits until nothing is being read, opened or previewed. A Go may still be running.
void settle(ui::Workbench& bench);

} // namespace seedbed::test
