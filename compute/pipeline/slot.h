#pragma once

#include "compute/base/settings/setting.h"

namespace seedbed {

/// A result holds for the selected events only, or for all of their dataset.
enum class Reach { Batch, Dataset };

/// Where a pipeline keeps one result of a stage, until a setting of that stage or an earlier one changes.
class SlotBase {
public:
    SlotBase(std::vector<SlotBase*>& slots, Stage stage, Reach reach = Reach::Batch) : m_stage(stage), m_reach(reach) {
        slots.push_back(this);
    }
    SlotBase(const SlotBase&) = delete;
    SlotBase& operator=(const SlotBase&) = delete;
    virtual ~SlotBase() = default;

    Stage stage() const { return m_stage; }
    Reach reach() const { return m_reach; }
    virtual void forget() = 0;

    double ms = 0; ///< the time that the result took to make

private:
    Stage m_stage;
    Reach m_reach;
};

template <class T>
struct Slot final : SlotBase {
    using SlotBase::SlotBase;

    void forget() override {
        result.reset();
        ms = 0;
    }

    std::optional<T> result;
};

} // namespace seedbed
