#include "tests/support/test.h"

#include <QTemporaryDir>

#include <cstdio>
#include <map>
#include <utility>

namespace seedbed::test {
namespace {

std::map<std::string, TestMain>& suites() {
    static std::map<std::string, TestMain> registered;
    return registered;
}

const std::optional<DeviceInfo>& chosenDevice() {
    static const std::optional<DeviceInfo> chosen =
        chooseDevice(qEnvironmentVariable("SEEDBED_TEST_DEVICE", "auto").toStdString());
    return chosen;
}

const Device* openDevice(std::optional<DeviceKind> posingAs) {
    std::optional<DeviceInfo> info = chosenDevice();
    if (!info)
        return nullptr;
    info->kind = posingAs.value_or(info->kind);
    // Never closed: drivers may be unloaded before static objects are destroyed.
    return new Device(*info, {.exactBuffers = info->platform == "Oclgrind"});
}

std::filesystem::path publicDataFolder() {
    const char* folder = std::getenv("SEEDBED_DATA");
    return folder ? folder : sourcePath("../shared/data");
}

} // namespace

bool registerTest(std::string_view file, TestMain main) noexcept {
    const std::string stem = std::filesystem::path(file).stem();
    return suites().emplace(stem.substr(0, stem.rfind("_test")), main).second;
}

bool hasDevice() {
    return chosenDevice().has_value();
}

void wantDevice() {
    if (hasDevice())
        return;
    // Not QSKIP, after which Qt Test would no longer count a failure of the function. note-skips reads this line.
    static std::string lastSkipped;
    const char* row = QTest::currentDataTag();
    const std::string running = std::string(QTest::currentTestFunction()) + "(" + (row ? row : "") + ")";
    if (std::exchange(lastSkipped, running) != running)
        std::printf("SKIP   : %s there is no OpenCL device, so only the reference ran\n", running.c_str());
}

const Device* device() {
    wantDevice();
    static const Device* const opened = openDevice(std::nullopt);
    return opened;
}

const Device* deviceAsGpu() {
    wantDevice();
    static const Device* const opened = openDevice(DeviceKind::Gpu);
    return opened;
}

const Device* deviceAsCpu() {
    wantDevice();
    static const Device* const opened = openDevice(DeviceKind::Cpu);
    return opened;
}

std::filesystem::path sourcePath(std::string_view relative) {
    const auto programs = std::filesystem::canonical("/proc/self/exe").parent_path();
    return (programs / SOURCE_FROM_PROGRAMS / relative).lexically_normal();
}

std::filesystem::path publicData(std::string_view name) {
    const std::filesystem::path path = publicDataFolder() / name;
    return std::filesystem::exists(path) ? path : std::filesystem::path();
}

std::string whyDataIsAbsent(std::string_view name) {
    return std::filesystem::exists(publicDataFolder()) ? publicDataFolder().string() + " lacks " + std::string(name)
                                                       : "the public data is absent; set SEEDBED_DATA to its folder";
}

Folder::Folder() {
    QTemporaryDir folder;
    folder.setAutoRemove(false);
    m_path = std::filesystem::canonical(folder.path().toStdString());
}

Folder::~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(m_path, ignored);
}

std::filesystem::path Folder::write(std::string_view name, std::string_view bytes) const {
    std::filesystem::path file = m_path / name;
    std::filesystem::create_directories(file.parent_path());
    writeFile(file, bytes);
    return file;
}

} // namespace seedbed::test

/// The first argument names the test; Qt Test takes the rest.
int main(int argc, char** argv) {
    const auto& suites = seedbed::test::suites();
    if (const auto suite = suites.find(argc > 1 ? argv[1] : ""); suite != suites.end()) {
        argv[1] = argv[0];
        return suite->second(argc - 1, argv + 1);
    }
    std::fprintf(stderr, "usage: %s TEST [Qt Test options]\nThe tests are:\n", argv[0]);
    for (const auto& [name, main] : suites)
        std::fprintf(stderr, "  %s\n", name.c_str());
    return 2;
}
