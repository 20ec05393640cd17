#pragma once

#include <QWidget>

class QCheckBox;
class QLabel;
class QPushButton;

namespace seedbed::ui {

/// Whether a page may run.
struct Gate {
    QString reason;         ///< why not; empty if it may
    QString key;            ///< the setting at fault, if one is
    bool elsewhere = false; ///< that setting is not on this page
};

/// Live, Preview and Go, and what blocks them from another page.
class RunControls : public QWidget {
    Q_OBJECT

public:
    RunControls();

    void present(const Gate& gate, bool live, const QString& whyNoGo);

signals:
    void liveToggled(bool on);
    void previewWanted();
    void goWanted();
    void fieldWanted(const QString& key);

private:
    QString m_blockingKey;
    QLabel* m_blocked;
    QPushButton* m_showField;
    QCheckBox* m_live;
    QPushButton* m_preview;
    QPushButton* m_go;
};

} // namespace seedbed::ui
