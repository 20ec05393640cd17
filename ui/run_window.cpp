#include "ui/run_window.h"

#include "compute/core/machine.h"
#include "ui/main_window.h"
#include "ui/theme.h"

#include <QApplication>

#include <clocale>

namespace seedbed::ui {

void runWindow(const WindowOptions& options) {
    std::string name = "seedbed";
    int argumentCount = 1;
    std::array<char*, 2> arguments{name.data(), nullptr};
    const QApplication application(argumentCount, arguments.data());
    // Qt has adopted the user's locale, in which some OpenCL compilers misread decimal points.
    std::setlocale(LC_NUMERIC, "C");
    keepFreedMemory();
    adoptStyle();
    QApplication::setDesktopFileName("seedbed");
    MainWindow window(options, UserFolder::usualPath());
    window.show();
    QApplication::exec();
}

} // namespace seedbed::ui
