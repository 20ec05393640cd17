#include "ui/shell/welcome.h"

#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/paths.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/seeding/settings.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/pages/common/page.h"
#include "ui/shell/main_window.h"
#include "ui/shell/notice.h"

#include <QAction>
#include <QPushButton>

#include <algorithm>

namespace seedbed::ui {
namespace {

void showSeedLosses(MainWindow& window) {
    window.showPage(jobs::booklet);
    for (QTabWidget* tabs : window.currentPage()->findChildren<QTabWidget*>())
        for (int i = 0; i < tabs->count(); ++i)
            if (tabs->tabText(i) == "Losses")
                tabs->setCurrentIndex(i);
}

} // namespace

QWidget* makeWelcome(MainWindow& window) {
    auto* strip = new Notice("welcome", Ink::Primary);
    const auto offer = [strip](const QString& name, const QString& text, const auto& action) {
        QPushButton* button = named(name, new QPushButton(text));
        QObject::connect(button, &QPushButton::clicked, strip, action);
        strip->addTool(button);
    };
    offer("tryCut", "1. Raise Least pT past 1 GeV, and watch the efficiency",
          [&window] { window.showField(settings::minPt.key); });
    offer("tryLosses", "2. See why particles are lost", [&window] { showSeedLosses(window); });
    offer("tryData", "3. Open your own events…", [&window] { window.findChild<QAction*>("openFolder")->trigger(); });
    strip->gatherTools();
    QObject::connect(strip, &Notice::closed, strip,
                     [&window] { window.userFolder().settings().setValue("welcomed", true); });
    if (window.userFolder().isLasting() && !window.userFolder().settings().value("welcomed").toBool())
        strip->announce("New to Seedbed? Three things to try:");
    // They are steps through the example, and would lead astray whoever has come with a task.
    QObject::connect(&window.bench(), &Workbench::changed, strip, [strip, &bench = window.bench()] {
        if (!strip->isHidden() && !std::ranges::all_of(bench.study()[settings::inputPaths], isExample))
            strip->hide();
    });
    return strip;
}

} // namespace seedbed::ui
