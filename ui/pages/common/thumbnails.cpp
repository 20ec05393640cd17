#include "ui/pages/common/thumbnails.h"

#include "ui/kit/basics/fitted_text.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/theme.h"

#include <QPainter>
#include <QStyledItemDelegate>

namespace seedbed::ui {
namespace {

constexpr QSize thumbnailSize(44, 32);

} // namespace

class Thumbnails::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(Thumbnails& list) : QStyledItemDelegate(&list), m_list(list) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return thumbnailSize + QSize(6, option.fontMetrics.height() + 2);
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const bool chosen = option.state & QStyle::State_Selected;
        const QRect picture(option.rect.topLeft() + QPoint(3, 3), thumbnailSize);
        const QImage& strip = m_list.m_strip;
        const int height = strip.height() / m_list.count();
        if (chosen)
            painter->fillRect(option.rect, option.palette.highlight());
        painter->fillRect(picture, option.palette.window());
        painter->drawImage(picture, strip, QRect(0, index.row() * height, strip.width(), height));
        QFont small = unshaped(option.font);
        small.setPointSizeF(QFontInfo(small).pointSizeF() * 0.85);
        painter->setFont(small);
        painter->setPen(chosen ? option.palette.highlightedText().color() : colourOf(Ink::Muted));
        painter->drawText(option.rect, Qt::AlignHCenter | Qt::AlignBottom,
                          fitted(painter->fontMetrics(), index.data().toString(), picture.width(), Qt::ElideLeft));
    }

private:
    Thumbnails& m_list;
};

Thumbnails::Thumbnails() {
    setItemDelegate(new Delegate(*this));
    setFlow(LeftToRight);
    setWrapping(true);
    setResizeMode(Adjust);
    setUniformItemSizes(true);
    setFrameShape(NoFrame);
    setViewportMargins(5, 0, 0, 0);
    setVerticalScrollMode(ScrollPerPixel);
}

QSize Thumbnails::pictureSize() const {
    return thumbnailSize * devicePixelRatioF();
}

void Thumbnails::present(const QImage& strip, const QStringList& names, const QStringList& tips, int chosen) {
    const QSignalBlocker quiet(this);
    m_strip = strip;
    if (count() != names.size()) {
        clear();
        addItems(names);
    }
    for (int row = 0; row < count(); ++row) {
        item(row)->setText(names[row]);
        item(row)->setToolTip(plainTip(tips[row]));
    }
    if (currentRow() != chosen)
        setCurrentRow(chosen);
    viewport()->update();
}

} // namespace seedbed::ui
