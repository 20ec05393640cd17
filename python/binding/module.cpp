// seedbed._core: the public header as it is, but for arrays, exceptions and Ctrl-C. Keep _core.pyi in step.
#include "python/binding/columns.h"
#include "python/binding/interruptible.h"

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/variant.h>

namespace seedbed::python {
namespace {

namespace nb = nanobind;
using namespace nb::literals;
using Path = std::filesystem::path;
using Stop = const std::stop_token&;

/// A message may quote a file's name or its bytes, which need not be UTF-8.
nb::object readable(std::string_view text) {
    return nb::steal(PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace"));
}

void translateError(const std::exception_ptr& thrown, void* /*payload*/) {
    try {
        std::rethrow_exception(thrown);
    } catch (const Error& error) {
        const char* type = error.kind() == Error::Kind::Input          ? "InputError"
                           : error.kind() == Error::Kind::Verification ? "VerificationError"
                                                                       : "RunError";
        const nb::object raised = nb::module_::import_("seedbed._errors").attr(type);
        PyErr_SetObject(raised.ptr(), readable(error.what()).ptr());
    }
}

RunOptions withStop(RunOptions options, Stop stop) {
    options.stop = stop;
    return options;
}

void bindArguments(nb::module_& core) {
    using Kind = ColumnView::Kind;
    using Number = std::optional<std::uint64_t>;
    nb::enum_<Kind>(core, "Kind").value("number", Kind::Number).value("flag", Kind::Flag).value("text", Kind::Text);
    nb::enum_<Of>(core, "Of").value("seeds", Of::Seeds).value("tracks", Of::Tracks);
    nb::enum_<Job>(core, "Job")
        .value("grid", Job::Grid)
        .value("booklet", Job::Booklet)
        .value("tracks", Job::Tracks)
        .value("fold", Job::Fold)
        .value("detector", Job::Detector);
    nb::class_<RunOptions>(core, "RunOptions")
        .def(nb::init<std::size_t, Number, std::vector<std::string>, bool>(), "first_event"_a, "end_event"_a.none(),
             "tables"_a, "verify"_a);
    nb::class_<Focus>(core, "Focus").def(nb::init<Number, Number>(), "event"_a.none(), "particle"_a.none());
    nb::class_<SweepOptions>(core, "SweepOptions")
        .def(nb::init<decltype(SweepOptions::vary), std::size_t, std::uint64_t, std::size_t, std::size_t>());
    nb::class_<TuneOptions>(core, "TuneOptions")
        .def(nb::init<std::string, std::string, std::string, std::vector<std::string>, decltype(TuneOptions::vary),
                      std::size_t, std::uint64_t, bool, std::size_t, std::size_t, bool, std::string>());
    nb::class_<InputTable>(core, "InputTable").def("path", &InputTable::path);
}

/// Each change gives a new study, so that threads can share any.
void bindStudy(nb::module_& core) {
    nb::class_<Study>(core, "Study")
        .def(nb::init<>())
        .def("with_text", [](Study study, std::string_view key, std::string_view text) { return study.set(key, text); })
        .def("with_paths", [](Study study, std::string_view key,
                              const std::vector<Path>& paths) { return study.setPaths(key, paths); })
        .def("with_preset", [](Study study, std::string_view preset) { return study.apply(preset); })
        .def("with_file", [](Study study, const Path& file) { return study.applyFile(file); })
        .def("toml", [](const Study& study, std::string_view key) { return readable(study.getToml(key)); })
        .def("keys", &Study::keys)
        .def("given_keys", &Study::givenKeys)
        .def("serialize",
             [](const Study& study) {
                 const std::string bytes = study.serialize();
                 return nb::bytes(bytes.data(), bytes.size());
             })
        .def_static("deserialize",
                    [](const nb::bytes& bytes) { return Study::deserialize({bytes.c_str(), bytes.size()}); })
        .def("save", &Study::save);
}

void bindResult(nb::module_& core) {
    nb::class_<Result>(core, "Result")
        .def("table_names", &Result::tableNames)
        .def("table",
             [](const Result& result, std::string_view name) {
                 return arraysOf(interruptible([&](Stop stop) { return result.table(name, stop); }));
             })
        .def("summary_json", &Result::summaryJson)
        .def("summary_text", [](const Result& result) { return readable(result.summaryText()); })
        .def("histograms_json",
             [](const Result& result) { return interruptible([&](Stop /*stop*/) { return result.histogramsJson(); }); })
        .def("study", &Result::study)
        .def("save", [](const Result& result, const Path& folder, bool force) {
            runInterruptibly([&](Stop stop) { result.save(folder, {force, stop}); });
        });
}

void bindSession(nb::module_& core) {
    nb::class_<Session>(core, "Session")
        .def("__init__",
             [](Session* session, const Study& study, std::string_view devices) {
                 new (session) Session(interruptible([&](Stop stop) { return Session(study, devices, stop); }));
             })
        .def("study", &Session::study)
        .def("event_count", &Session::eventCount)
        .def("run",
             [](Session& session, Job job, const Study& study, const RunOptions& options) {
                 return interruptible([&](Stop stop) { return session.run(job, study, withStop(options, stop)); });
             })
        .def("explain",
             [](Session& session, Of of, const Study& study, const Focus& focus, const RunOptions& options) {
                 return interruptible(
                     [&](Stop stop) { return session.explain(of, study, focus, withStop(options, stop)); });
             })
        .def("tune",
             [](Session& session, Of of, const Study& study, const TuneOptions& tune, const RunOptions& options) {
                 return interruptible(
                     [&](Stop stop) { return session.tune(of, study, tune, withStop(options, stop)); });
             })
        .def("sweep", [](Session& session, Of of, const Study& study, const SweepOptions& sweep,
                         const RunOptions& options) {
            return interruptible([&](Stop stop) { return session.sweep(of, study, sweep, withStop(options, stop)); });
        });
}

void bindAll(nb::module_& core) {
    nb::set_leak_warnings(false); // a notebook's last results live until the process ends
    nb::register_exception_translator(translateError);
    nb::module_::import_("atexit").attr("register")(nb::cpp_function(abandonOtherThreads));
    bindArguments(core);
    bindStudy(core);
    bindResult(core);
    bindSession(core);
    core.def("version", version)
        .def("input_table", inputTableOf)
        .def("list_settings", [] { return arraysOf(listSettings()); })
        .def("list_devices", [] { return arraysOf(interruptible([](Stop /*stop*/) { return listDevices(); })); })
        .def("compare", [](const std::vector<ResultOrFolder>& results) {
            return interruptible([&](Stop stop) { return compare(results, stop); });
        });
}

} // namespace
} // namespace seedbed::python

NB_MODULE(_core, core) { // NOLINT(readability-identifier-naming, performance-unnecessary-value-param): its own names
    seedbed::python::bindAll(core);
}
