#include "compute/base/settings/setting_rows.h"

namespace seedbed {

SettingRows::Rows& SettingRows::edit() {
    // As in Study::own(), releasing `held` orders this thread after one that has just dropped its copy.
    if (const std::shared_ptr<const Rows> held = m_rows; held.use_count() != 2)
        m_rows = std::make_shared<Rows>(read());
    return *m_rows;
}

const SettingRows::Rows& SettingRows::read() const {
    static const Rows none;
    return m_rows ? *m_rows : none;
}

} // namespace seedbed
