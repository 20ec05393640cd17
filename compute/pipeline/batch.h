// The pipeline as a stage sees it.
#pragma once

#include "compute/base/device/device.h"
#include "compute/base/table/device_table.h"
#include "compute/base/table/host.h"
#include "compute/pipeline/pipeline.h"

namespace seedbed {

/// A pipeline whose backend is known: the Host or a Stream.
template <class Backend>
class Batch final : public Pipeline {
public:
    explicit Batch(std::shared_ptr<Engine> shared) : Pipeline(std::move(shared)) {}

    Backend& backend();

    /// What `make` returns, made at most once for the settings that the stage depends on. Each lambda in the source is
    /// a result of its own, so it may use nothing but this batch. It throws logic_error if it asks for a result of a
    /// stage that is not declared as read. Time is counted for the stage, less that of the results which it asks for.
    template <class Make>
    const auto& keep(StageId stage, const Make& make, Lifetime lifetime = Lifetime::Batch) {
        using Made = decltype(make());
        static char key = 0;
        const auto makeShared = [&] { return std::make_shared<const Made>(make()); };
        return *static_cast<const Made*>(resultOf({&key, stage, lifetime}, makeShared));
    }

    /// A table where kernels can read it.
    const typename Backend::Table& resident(TableId id);

    Batch& branch(const std::string& name, const Study& other) {
        return static_cast<Batch&>(Pipeline::branch(name, other));
    }
};

/// Calls `work` with the pipeline as the Batch that it is.
template <class Work>
decltype(auto) onBatch(Pipeline& pipeline, const Work& work) {
    if (auto* onHost = dynamic_cast<Batch<Host>*>(&pipeline))
        return work(*onHost);
    return work(static_cast<Batch<Stream>&>(pipeline));
}

/// Holds a function that is written once for both backends, as `[](auto& batch) { … }`.
template <class Made>
class OnBatch {
public:
    OnBatch() = default;
    template <std::invocable<Batch<Host>&> Work>
    OnBatch(Work work)
        : m_call([work](Pipeline& pipeline) {
              return onBatch(pipeline, [&](auto& batch) -> Made { return work(batch); });
          }) {}

    explicit operator bool() const { return static_cast<bool>(m_call); }
    Made operator()(Pipeline& pipeline) const { return m_call(pipeline); }

private:
    std::function<Made(Pipeline&)> m_call;
};

} // namespace seedbed
