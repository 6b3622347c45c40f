#include "files.hpp"
#include "io/reshape.hpp"

namespace truemap::io {
namespace {

/// Two genes and an antibody, in four cells.
class TenX : public Files {
 protected:
  TenX() {
    save("matrix.mtx", banner_ + "3 4 4\n1 1 4\n2 2 900\n3 3 5\n3 4 6\n");
    save("barcodes.tsv", barcodes_);
    save("features.tsv", features_);
  }

  DataSet cells(const std::string& type = "") const {
    return load_data(folder() + type, {.transpose = true});
  }
  static Values counts_of(const DataSet& set) { return to_matrix(set.numbers).values; }
  void expect_the_genes(const DataSet& set) const {
    EXPECT_EQ(set.annotations.ids, (Texts{"AA-1", "AC-1", "AG-1", "AT-1"}));
    EXPECT_EQ(set.options.column_names, (Texts{"G1", "G2"}));
    EXPECT_EQ(counts_of(set), (Values{4, 0, 0, 0, 0, 5, 0, 6}));
  }

  std::string banner_ = "%%MatrixMarket matrix coordinate integer general\n";
  std::string barcodes_ = "AA-1\nAC-1\nAG-1\nAT-1\n";
  std::string features_ =
      "G1\tone\tGene Expression\nCD3\tCD3\tAntibody Capture\nG2\ttwo\tGene Expression\n";
};

TEST_F(TenX, OnlyTheGenesAreReadUnlessATypeIsNamed) {
  expect_the_genes(cells());
  EXPECT_THAT(cells().notes, Contains(HasSubstr("left out 1 feature of 'Antibody Capture'")));
  EXPECT_EQ(counts_of(cells(":Antibody Capture")), (Values{0, 900, 0, 0}));
  EXPECT_EQ(cells(":all").options.column_names, (Texts{"G1", "CD3", "G2"}));
  EXPECT_THAT(error_of([&] { cells(":Peaks"); }),
              HasSubstr("'Antibody Capture', 'Gene Expression', 'all'"));
  EXPECT_THAT(load_data(path("matrix.mtx"), {}).notes, Contains(HasSubstr("--transpose")));
}

TEST_F(TenX, AThirdColumnNeedNotHoldTypes) {
  save("features.tsv", "G1\tone\tchr1\nG2\ttwo\tchr2\nG3\tthree\tchr2\n");
  EXPECT_EQ(cells().options.column_names, (Texts{"G1", "G2", "G3"}));
}

TEST_F(TenX, TheListsMayHaveHeaders) {
  save("features.tsv", "gene_ids\tsymbol\tfeature_types\n" + features_);
  for (const std::string& form :
       Texts{"barcode\n" + barcodes_, "x\n" + barcodes_, "Cell barcodes\r\n" + barcodes_,
             "\t0\n0\tAA-1\n1\tAC-1\n2\tAG-1\n3\tAT-1\n",
             "\tbatch\nAA-1\t1\nAC-1\t1\nAG-1\t2\nAT-1\t2\n",
             "\"x\"\n\"1\" \"AA-1\"\n\"2\" \"AC-1\"\n\"3\" \"AG-1\"\n\"4\" \"AT-1\"\n"}) {
    SCOPED_TRACE(form);
    save("barcodes.tsv", form);
    expect_the_genes(cells());
  }
}

TEST_F(TenX, AListOfAnotherLengthIsNoted) {
  for (const std::string& form : Texts{"AA-1\nAC-1\n", "CC-1\n" + barcodes_}) {
    save("barcodes.tsv", form);
    EXPECT_THAT(cells().annotations.ids, IsEmpty());
    EXPECT_THAT(cells().notes, Contains(HasSubstr("barcodes.tsv is not used")));
  }
}

TEST_F(TenX, TheCellsMayBeTheRows) {
  save("matrix.mtx", banner_ + "4 3 4\n1 1 4\n2 2 900\n3 3 5\n4 3 6\n");
  expect_the_genes(load_data(folder(), {}));
  EXPECT_THAT(cells().notes, Contains(HasSubstr("leaving out --transpose")));
}

}  // namespace
}  // namespace truemap::io
