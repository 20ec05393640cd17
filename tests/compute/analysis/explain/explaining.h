#pragma once

#include "compute/analysis/explain/explain.h"
#include "compute/pipeline/pipeline.h"
#include "tests/compute/stages/seeding/triplet_fixtures.h"

namespace seedbed::test {

using triplets::studyWith;

/// All the events of some data, searched on a device or by the reference.
class Searched {
public:
    Searched(std::shared_ptr<const Dataset> data, Study study, const Device* device = nullptr)
        : m_data(std::move(data)), m_study(std::move(study)), m_pipeline(Pipeline::create(device)) {}

    SearchedBatch with(const Study& study) {
        const EventRange range{0, m_data->events.size()};
        m_pipeline->select(m_data, range, study);
        return SearchedBatch(*m_pipeline);
    }
    SearchedBatch batch() { return with(m_study); }
    Pipeline& pipeline() { return *m_pipeline; }

private:
    std::shared_ptr<const Dataset> m_data;
    Study m_study;
    std::unique_ptr<Pipeline> m_pipeline;
};

} // namespace seedbed::test
