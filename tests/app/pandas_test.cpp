#include "tests/app/program.h"
#include "tests/support/python.h"

namespace seedbed::test {

class PandasTest : public QObject {
    Q_OBJECT

    static std::string script();

private slots:
    /// The script reads as docs/output.md advises. Neither id survives a double. One seed joins three hits of noise, so
    /// its `particle_id` is empty.
    void readsEveryTableWithItsIdsIntact() {
        const Folder folder;
        const std::string hits = folder.write("hits.csv", "hit_id,x,y,z,volume_id,layer_id,particle_id,=note\n"
                                                          "9007199254740993,30,0,30,1,1,900719925490876417,=1+1\n"
                                                          "9007199254740995,70,0,70,1,2,900719925490876417,\"a,b\"\n"
                                                          "9007199254740997,120,0,120,1,3,900719925490876417,c\n"
                                                          "4,0,30,60,1,1,18446744073709551613,c\n"
                                                          "5,0,70,140,1,2,18446744073709551613,c\n"
                                                          "6,0,120,240,1,3,18446744073709551613,c\n"
                                                          "7,-30,0,0,1,1,0,c\n8,-70,0,0,1,2,0,c\n9,-120,0,0,1,3,0,c\n"
                                                          "10,0,-70,55,1,2,0,c\n");
        const std::vector<std::vector<std::string>> commands{
            {"grid", hits},
            {"booklet", hits, "--tables", "seeds,events,rows,blocks,particles,middles"},
            {"explain", hits},
            {"fold", hits, "--set", "fold.table=seeds", "--set", "fold.by=particle_id"},
            {"sweep", hits, "--vary", "grid.bins=4,8"},
            {"detector", "example:silicon", "--set", "example.events=1", "--set", "example.particles=5"}};
        for (std::vector<std::string> words : commands) {
            words.insert(words.end(), {"--device", "reference", "--out", folder.path() / words.front()});
            Program program(words);
            QVERIFY2(program.status() == 0, program.errors().c_str());
        }
        const auto printed = runPython("/usr/bin/python3", "pandas", script(), folder.path());
        if (!printed)
            QSKIP("there is no Python with pandas");
        QCOMPARE(*printed,
                 "12 tables\n4 7 9007199254740993 18446744073709551613 <NA> 900719925490876417\n'=1+1 a,b c\n");
    }
};

/// It stands after the class, since moc loses its way in it.
std::string PandasTest::script() {
    return R"(
import csv, pathlib
paths = [path for path in pathlib.Path().rglob("*.csv") if path.parent.name]
ids = ["particle_id", "hit_id", "module_id", "bottom", "middle", "top"]
def read(path):
    table = pandas.read_csv(path, dtype={"particle_id": "string"})
    return table.astype({"particle_id": "UInt64"}) if "particle_id" in table else table
for path in paths:
    rows, table = list(csv.DictReader(open(path))), read(path)
    assert len(rows) == len(table) > 0 and list(rows[0]) == list(table), path
    for name in set(ids) & set(table):
        cells = [row[name] for row in rows]
        assert ["" if id is pandas.NA else str(id) for id in table[name]] == cells, (path, name)
        if all(cells):
            assert [str(id) for id in pandas.read_csv(path)[name]] == cells, (path, name)
print(len({path.name for path in paths}), "tables")
seeds = read("booklet/seeds.csv").sort_values("bottom")
print(*seeds["bottom"], *seeds["particle_id"])
print(*sorted(set(read("grid/hits.csv")["note"])))
)";
}

SEEDBED_TEST(PandasTest)

} // namespace seedbed::test

#include "pandas_test.moc"
