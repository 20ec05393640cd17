#include "ui/shell/run_window.h"

#include "compute/base/core/machine.h"
#include "ui/kit/basics/theme.h"
#include "ui/shell/main_window.h"

#include <QApplication>

#include <clocale>

namespace seedbed::ui {

void runWindow(const WindowOptions& options, const std::stop_token& ending) {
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
    DeviceKeeper& devices = window.bench().devices();
    const std::stop_callback stopTesting(ending,
                                         [&] { QMetaObject::invokeMethod(&devices, &DeviceKeeper::stopTesting); });
    window.show();
    QApplication::exec();
}

} // namespace seedbed::ui
