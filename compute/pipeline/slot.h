#pragma once

#include "compute/study/setting.h"

namespace seedbed {

/// Where a pipeline keeps one result of a stage, until a setting of that stage or an earlier one changes.
class SlotBase {
public:
    SlotBase(std::vector<SlotBase*>& slots, Stage stage) : m_stage(stage) { slots.push_back(this); }
    SlotBase(const SlotBase&) = delete;
    SlotBase& operator=(const SlotBase&) = delete;
    virtual ~SlotBase() = default;

    Stage stage() const { return m_stage; }
    virtual void forget() = 0;

private:
    Stage m_stage;
};

template <class T>
struct Slot final : SlotBase {
    using SlotBase::SlotBase;

    void forget() override {
        result.reset();
        ms = 0;
    }

    std::optional<T> result;
    double ms = 0; ///< the time that it took to make
};

} // namespace seedbed
