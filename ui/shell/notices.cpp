#include "ui/shell/notices.h"

#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"
#include "ui/shell/notice.h"

#include <QBoxLayout>
#include <QToolButton>

namespace seedbed::ui {
namespace {

QStringList listOf(const std::vector<std::string>& messages) {
    QStringList list;
    std::ranges::transform(messages, std::back_inserter(list), toQt);
    return list;
}

QStringList listOf(const QString& message) {
    return message.isEmpty() ? QStringList() : QStringList(message);
}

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
