#include "ui/shell/data_bar.h"

#include "compute/base/core/text.h"
#include "compute/base/device/device.h"
#include "compute/base/settings/input_settings.h"
#include "ui/kit/basics/fitted_text.h"
#include "ui/kit/basics/theme.h"
#include "ui/studies/study_words.h"

#include <QStandardItemModel>
#include <QToolButton>

namespace seedbed::ui {

DataBar::DataBar(Workbench& bench, const QList<QAction*>& panels) : QToolBar("Data"), m_bench(bench) {
    setMovable(false);
    setIconSize({12, 12});
    toggleViewAction()->setVisible(false);
    m_name->setContentsMargins(8, 0, 16, 0);
    addWidget(m_name);
    addStepper();
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    addWidget(gap);
    addDeviceControls();
    addSeparator();
    addActions(panels);
    for (QAction* panel : panels)
        static_cast<QToolButton*>(widgetForAction(panel))->setAutoRaise(false);
    connect(&bench.source(), &DataSource::changed, this, &DataBar::followData);
    connect(&bench.devices(), &DeviceKeeper::changed, this, &DataBar::followDevices);
    followData();
    followDevices();
}

void DataBar::addStepper() {
    DataSource& source = m_bench.source();
    const auto addStep = [&](const QString& name, const QKeySequence& keys, Qt::ArrowType arrow, int step) {
        QAction* action =
            addAction(name, keys, this, [&source, step] { source.showEvent(source.shownEvent() + step); });
        action->setObjectName(name);
        auto* button = static_cast<QToolButton*>(widgetForAction(action));
        button->setArrowType(arrow);
        button->setAutoRepeat(true);
        return action;
    };
    addWidget(plainLabel("Event "));
    m_previous = addStep("Previous event", Qt::ALT | Qt::Key_Left, Qt::LeftArrow, -1);
    addWidget(m_event);
    m_next = addStep("Next event", Qt::ALT | Qt::Key_Right, Qt::RightArrow, 1);
    addWidget(m_position);
    setInk(*m_position, Ink::Muted);
    m_event->setMinimumContentsLength(7);
    m_event->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(m_event, &QComboBox::activated, &source, &DataSource::showEvent);
}

void DataBar::addDeviceControls() {
    addWidget(plainLabel("Device "));
    addWidget(m_device);
    addWidget(plainLabel(" "));
    addWidget(m_verify);
    m_device->setMinimumContentsLength(26);
    m_device->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_verify->setChecked(m_bench.previewer().verifies());
    connect(m_device, &QComboBox::activated, this,
            [this] { m_bench.devices().choose(m_device->currentData().toString().toStdString()); });
    connect(m_verify, &QCheckBox::toggled, &m_bench.previewer(), &Previewer::setVerifies);
}

void DataBar::followData() {
    const std::shared_ptr<const Dataset>& opened = m_bench.source().data();
    const std::size_t position = m_bench.source().shownEvent();
    std::vector<std::uint64_t> numbers;
    if (opened)
        std::ranges::transform(opened->events, std::back_inserter(numbers), &EventEntry::number);
    if (std::exchange(m_eventNumbers, numbers) != numbers) {
        QStringList texts;
        int digits = 7;
        for (const std::uint64_t number : numbers)
            digits = std::max(digits, static_cast<int>(texts.emplace_back(QString::number(number)).size()) + 2);
        m_event->clear();
        m_event->addItems(texts);
        m_event->setMinimumContentsLength(digits);
    }
    m_event->setCurrentIndex(static_cast<int>(position));
    m_event->setEnabled(numbers.size() > 1);
    m_previous->setEnabled(opened && position > 0);
    m_next->setEnabled(position + 1 < numbers.size());
    m_position->setText(numbers.empty() ? ""
                                        : toQt(" " + withCommas(position + 1) + " of " + withCommas(numbers.size())));
    m_name->setText(fitted(m_name->fontMetrics(), toQt(inputName(m_bench.study())), 280, Qt::ElideMiddle));
    const std::string format = opened ? opened->format + ", " + counted(opened->layout.size(), "layer") + "\n" : "";
    m_name->setToolTip(plainTip(abridged(toQt(format + joined(m_bench.study()[settings::inputPaths], "\n")), 2000)));
}

void DataBar::followDevices() {
    const DeviceKeeper::State& state = m_bench.devices().state();
    const bool opening = m_bench.devices().isOpening();
    m_verify->setEnabled(state.info.has_value());
    m_verify->setToolTip(state.info ? "Also run the plain C++ reference, and compare the results exactly."
                                    : "The reference is running, so there is nothing to compare it with.");
    m_device->setPlaceholderText(state.testing ? "Plain C++, until the device is ready" : "Looking for devices…");
    if (opening)
        return;
    m_device->clear();
    for (const DeviceInfo& info : state.available) {
        const QString number = QString::number(info.number);
        const bool hasTwin = std::ranges::count(state.available, info.name, &DeviceInfo::name) > 1;
        m_device->addItem((hasTwin ? number + ": " : "") + toQt(info.name), number);
        QStandardItem* item = static_cast<QStandardItemModel*>(m_device->model())->item(m_device->count() - 1);
        item->setEnabled(info.usable());
        item->setToolTip(plainTip(toQt(info.name + "\n" + (info.usable() ? info.version : info.whyUnusable))));
    }
    const auto usable = std::ranges::count_if(state.available, &DeviceInfo::usable);
    const QString choice = toQt(m_bench.devices().choice());
    const bool several = state.inUse && state.inUse->size() > 1;
    if (usable > 1) {
        m_device->addItem(QString("All %1 devices").arg(usable), "all");
        m_device->setItemData(m_device->count() - 1, "Go shares the events among them. Previews use the best one.",
                              Qt::ToolTipRole);
    }
    if (several && choice != "all")
        m_device->addItem("Devices " + choice, choice);
    m_device->addItem("Reference (plain C++)", referenceName);
    const QString single = state.info ? QString::number(state.info->number) : referenceName;
    m_device->setCurrentIndex(m_device->findData(several ? choice : single));
    m_device->setToolTip(m_device->currentData(Qt::ToolTipRole).toString());
}

} // namespace seedbed::ui
