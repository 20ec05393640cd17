#include "ui/kit/basics/time_left.h"

#include "ui/kit/basics/plain_text.h"

namespace seedbed::ui {

QString TimeLeft::after(std::size_t done, std::size_t total) {
    if (m_firstDone == 0 || done < m_firstDone) {
        m_firstDone = done;
        m_sinceFirst = {};
    }
    if (done == m_firstDone || done >= total)
        return {};
    const double leftMs = m_sinceFirst.elapsedMs() * (total - done) / (done - m_firstDone);
    return ", " + (leftMs < 1000 ? "under 1 s" : durationText(leftMs)) + " left";
}

} // namespace seedbed::ui
