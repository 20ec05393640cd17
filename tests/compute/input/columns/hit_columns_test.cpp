#include "compute/input/columns/column_guess.h"
#include "compute/input/columns/hit_columns.h"
#include "compute/input/columns/unknown_columns.h"
#include "compute/input/tables/csv_reader.h"
#include "compute/input/tables/decoded_file.h"
#include "tests/compute/input/loading/loading.h"

using namespace seedbed;
using namespace seedbed::test;

namespace {

FileRows hitRowsOf(const std::string& text, Edits edits = {}) {
    return readHitRows(CsvFile(TextFile{{"hits.csv"}, text}), studyWith(edits), {}).rows;
}

std::string guessFor(const std::string& text, Edits edits = {}) {
    const CsvFile file(TextFile{{"hits.csv"}, text});
    std::string options = asSetOptions(withGuessedColumns(studyWith(edits), file, sampleOf(file)), studyWith(edits));
    for (const std::string_view common : {"--set ", "input.", "columns."})
        for (std::size_t at = 0; (at = options.find(common)) != std::string::npos;)
            options.erase(at, common.size());
    return options;
}

} // namespace

class HitColumnsTest : public QObject {
    Q_OBJECT
private slots:
    void readsDecodedColumnsAsItReadsCsv() {
        const std::vector<double> reals{1.5, -2};
        const DecodedFile file({"hits.parquet"},
                               {{"X", reals},
                                {"y", std::vector<std::int64_t>{3, -4}},
                                {"z", reals},
                                {"Layer ID", std::vector<std::int64_t>{2, 4}},
                                {"particle_id", std::vector{4503599644147713.0, double{NAN}}},
                                {"parent", std::vector{16777217.0, -1.0}},
                                {"good", Column::flags({1, 0})}},
                               "Parquet");
        const HitRows hits = readHitRows(file, studyWith({{"input.unit", "cm"}}), {});
        QCOMPARE(hits.format, "Parquet");
        COMPARE_TABLES(hits.rows.table,
                       hitRowsOf("x,y,z,layer_id,particle_id,parent,good\n"
                                 "15,30,15,2,4503599644147713,16777217,True\n-20,-40,-20,4,,-1,False\n")
                           .table);
        const DecodedFile rounded(
            {"hits.root"}, {{"x", reals}, {"y", reals}, {"z", reals}, {"hit_id", std::vector{1.0F, 1e9F}}}, "ROOT");
        VERIFY_CONTAINS(errorOf([&] { readHitRows(rounded, {}, {}); }),
                        "hits.root:2: '1e+09' in column hit_id is not an exact");
        const DecodedFile worded({"hits.root"},
                                 {{"x", reals}, {"y", reals}, {"z", Column::text(std::vector<std::string>{"a", "b"})}},
                                 "ROOT");
        VERIFY_CONTAINS(errorOf([&] { readHitRows(worded, {}, {}); }), "hits.root:1: 'a' in column z is text");
    }

    void packsTheBarcodesOfActsTrees() {
        const Table hits = hitRowsOf("x,y,z,barcode_vertex_primary,barcode_vertex_secondary,barcode_particle,"
                                     "barcode_generation,barcode_sub_particle\n1,2,3,1,0,1,0,0\n")
                               .table;
        QCOMPARE(spelled(hits["particle_id"]), "4503599644147712");
    }

    void neverRoundsIntegersInSilence() {
        QVERIFY(
            hitRowsOf("x,y,z,energy\n1,2,3,16777216\n1,2,3,0.5\n1,2,3,123456789.25\n1,2,3,1e30\n").warnings.empty());
        const FileRows gaps = hitRowsOf("x,y,z,parent\n1,2,3,7.0\n1,2,3,\n1,2,3,123456789.0\n");
        QCOMPARE(spelled(gaps.table["parent"]), "7 _ 123456789");
        QVERIFY(gaps.warnings.empty());
    }

    void givesIdsToNegativeAndNamedLayers() {
        const FileRows negative = hitRowsOf("x,y,z,volume\n1,2,3,-2\n1,2,3,0\n1,2,3,2\n");
        QCOMPARE(spelled(negative.table["volume_id"]), "1000000002 0 2");
        VERIFY_CONTAINS(negative.warnings.at(0), "has negative values");
        QCOMPARE(
            spelled(
                hitRowsOf("x,y,z\n1,2,-30\n1,2,30\n", {{"input.columns.layer", "floor(z / 20)"}}).table["layer_id"]),
            "1000000002 1");

        const Table named = hitRowsOf("x,y,z,layer_id\n1,2,3,L10\n1,2,3,L2\n1,2,3,disc\n").table;
        QCOMPARE(spelled(named["input_layer_id"]), "L10 L2 disc");
        QCOMPARE(named["layer_id"].integer(0) - named["layer_id"].integer(1), 8U);
        QCOMPARE(hitRowsOf("x,y,z,layer\n1,2,3,disc\n").table["layer_id"].integer(0), named["layer_id"].integer(2));

        VERIFY_CONTAINS(errorLoading("x,y,z,layer\n1,2,3,2O\n1,2,3,20\n"), "hits.csv:2: layer is '2O' here");
        VERIFY_CONTAINS(errorLoading("x,y,z,layer\n1,2,3,20\n1,2,3,2O\n"), "hits.csv:3: '2O' in column layer");
        VERIFY_CONTAINS(errorLoading("x,y,z,layer\n1,2,3,L1\n1,2,3,L01\n"), "would get the same id");
        VERIFY_CONTAINS(errorLoading("x,y,z,layer\n1,2,3,L1\n1,2,3,\n"), "hits.csv:3: layer is missing");
        VERIFY_CONTAINS(errorLoading("x,y,z,layer\n1,2,3,-1\n1,2,3,1000000001\n"), "hits.csv:3: layer is '1000000001'");
    }

    void guessesUnfamiliarColumns() {
        QCOMPARE(guessFor("px,py,pz,PosX,PosY,PosZ,LayerNo,EvtKey,TrackID\n.1,.2,.3,30.5,1,2,1,7,9\n"),
                 "event=evtkey layer=layerno particle=trackid x=posx y=posy z=posz");
        QCOMPARE(guessFor("X [cm],Y [cm],Z [cm],layer\n85,0,1,1\n"), "x=x_cm y=y_cm z=z_cm unit=cm");
        QCOMPARE(guessFor("r,phi,z,plane\n0.032,170,0.1,1\n"),
                 "layer=plane 'x=r * cos(phi * pi / 180)' 'y=r * sin(phi * pi / 180)' unit=m");
        QCOMPARE(guessFor("1 3.2 0.5 7.5\n2 7.2 0.5 7.5\n"), "x=column_2 y=column_3 z=column_4 unit=cm");
        QCOMPARE(guessFor("x,y,z,layer_id\n3,0,1,1\n"), "");
        QCOMPARE(guessFor("a,b,c\n3,0,1\n", {{"input.columns.z", "-c"}, {"input.unit", "m"}}), "x=a y=b");
    }

    void suggestsItsGuessInTheError() {
        const std::string text = "PosX,PosY,PosZ,layer\n30,1,2,1\n";
        VERIFY_CONTAINS(errorLoading(text), "--set input.columns.x=posx --set input.columns.y=posy");
        QVERIFY_THROWS_EXCEPTION(UnknownColumns, loadText(text));
    }

    void readsRowsWithoutAHeaderByPosition() {
        const FileRows rows = hitRowsOf(
            "1;2,5;3\n4;5;6\n",
            {{"input.columns.x", "column_2"}, {"input.columns.y", "column_1"}, {"input.columns.z", "column_3"}});
        QCOMPARE(spelled(rows.table["x"]), "2.5 5");
    }
};

SEEDBED_TEST(HitColumnsTest)
#include "hit_columns_test.moc"
