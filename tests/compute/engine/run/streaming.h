#pragma once

#include "compute/base/settings/run_settings.h"
#include "compute/engine/results/stored_result.h"
#include "compute/engine/run/run.h"
#include "compute/input/loading/load.h"
#include "tests/support/test.h"

namespace seedbed::test {

/// Twelve small events, on so fine a grid that `run.memory` = 64 MiB cuts them into several batches.
inline RunRequest streamedRequest(const Job& job) {
    Study study;
    study.setText("input.paths", "example:silicon").setText("example.events", "12").setText("example.particles", "40");
    static const std::shared_ptr<const Dataset> data = loadDataset(study);
    study.setText("grid.bins", "128").setText("grid.phi_bins", "256").setText("run.memory", "64 MiB");
    study.setText("fold.by", "layer")
        .setText("fold.values", R"x(["count()", "sum(z)", "std(r)", "quantile(cell, 0.5)"])x");
    return {job, study, data, {0, data->events.size()}, job.tables()};
}

/// The test device, opened afresh.
inline Device anotherDevice(std::shared_ptr<DeviceMonitor> monitor = {}) {
    return {device()->info(), {.monitor = std::move(monitor)}};
}

/// Each file's bytes, by name. A summary holds times and a study holds `run.memory`, so those two are only listed.
using FolderContents = std::map<std::string, std::string>;

inline FolderContents contentsOf(const std::filesystem::path& folder) {
    FolderContents files;
    for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder))
        files[entry.path().filename()] = entry.path().extension() == ".csv" ? readFile(entry) : "";
    return files;
}

/// As the command line does it.
inline Summary runInto(const std::filesystem::path& folder, RunRequest request, std::span<const Device> devices,
                       const Progress& progress = {}) {
    StagedResult staged(folder, Overwrite::Yes, request.data->files);
    request.folder = staged.path();
    return saveResult(run(request, devices, progress), staged);
}

/// From the reference, with the tables held whole and written afterwards.
inline FolderContents expectedContents(RunRequest request) {
    request.study.setText("run.memory", "8 GiB");
    const Folder folder;
    saveResult(run(request, nullptr), folder.path(), Overwrite::No);
    return contentsOf(folder.path());
}

} // namespace seedbed::test
