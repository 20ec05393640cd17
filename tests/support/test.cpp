#include "tests/support/test.h"

#include <QTemporaryDir>

#include <cstdio>
#include <map>

namespace seedbed::test {
namespace {

std::map<std::string, TestMain>& suites() {
    static std::map<std::string, TestMain> registered;
    return registered;
}

const Device* openDevice(std::optional<DeviceKind> posingAs) {
    const char* choice = std::getenv("SEEDBED_TEST_DEVICE");
    std::optional<DeviceInfo> info = chooseDevice(choice ? choice : "auto");
    if (!info)
        return nullptr;
    info->kind = posingAs.value_or(info->kind);
    // Never closed: drivers may be unloaded before static objects are destroyed.
    return new Device(*info, {.exactBuffers = info->platform == "Oclgrind"});
}

} // namespace

bool registerTest(std::string_view file, TestMain main) noexcept {
    const std::string stem = std::filesystem::path(file).stem();
    return suites().emplace(stem.substr(0, stem.rfind("_test")), main).second;
}

const Device* device() {
    static const Device* const opened = openDevice(std::nullopt);
    return opened;
}

const Device* deviceAsGpu() {
    static const Device* const opened = openDevice(DeviceKind::Gpu);
    return opened;
}

const Device* deviceAsCpu() {
    static const Device* const opened = openDevice(DeviceKind::Cpu);
    return opened;
}

std::filesystem::path sourcePath(std::string_view relative) {
    const auto programs = std::filesystem::canonical("/proc/self/exe").parent_path();
    return (programs / SOURCE_FROM_PROGRAMS / relative).lexically_normal();
}

std::filesystem::path publicData(std::string_view name) {
    const char* folder = std::getenv("SEEDBED_DATA");
    const std::filesystem::path path = (folder ? folder : sourcePath("../shared/data")) / name;
    return std::filesystem::exists(path) ? path : std::filesystem::path();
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
