#include <seedbed/seedbed.h>

#include <iostream>

int main(int argc, char** argv) {
    seedbed::Study study;
    study.set("input.paths", argc > 1 ? argv[1] : "example:silicon").set("grid.bins", 64);
    const seedbed::Result result = seedbed::Runner().run(seedbed::Job::Grid, study, seedbed::Data(study));
    std::cout << *result.figure("hits") << " hits in " << result.table("cells").rowCount() << " cells\n";
}
