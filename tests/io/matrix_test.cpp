#include <cmath>

#include "files.hpp"
#include "io/reshape.hpp"
#include "io/write.hpp"

namespace truemap::io {
namespace {

using Matrices = Files;

const InputOptions kDistances{.distances = true};
const Values kSquare{0, 1.5, 2, 3, 1.5, 0, 4, 5, 2, 4, 0, 0, 3, 5, 0, 0};

TEST_F(Matrices, EveryFormOfDissimilaritiesGivesTheSquare) {
  const Texts none;
  const Texts names{"p", "q", "r", "s"};
  const Texts numbers{"1", "2", "3", "4"};
  for (const auto& [form, ids] : std::vector<std::pair<std::string, Texts>>{
           {"0,1.5,2,3\n1.5,0,4,5\n2,4,0,0\n3,5,0,0\n", none},
           {"0,1.5,2,3,\n1.5,0,4,5,\n2,4,0,0,\n3,5,0,0,\n", none},
           {"NA,1.5,2,3\n1.5,NA,4,5\n2,4,NA,0\n3,5,0,NA\n", none},
           {"0,1.5,2,3\n,0,4,5\n,,0,0\n,,,0\n", none},
           {"0\n1.5 0\n2 4 0\n3 5 0 0\n", none},
           {"1.5\n2 4\n3 5 0\n", none},
           {"1.5,2,3,4,5,0\n", none},
           {"1.5\n2\n3\n4\n5\n0\n", none},
           {"x\n1.5\n2\n3\n4\n5\n0\n", none},
           {"rownames,x\n1,1.5\n2,2\n3,3\n4,4\n5,5\n6,0\n", none},
           {"\tp\tq\tr\ts\np\t0\t1.5\t2\t3\nq\t1.5\t0\t4\t5\nr\t2\t4\t0\t0\ns\t3\t5\t0\t0\n",
            names},
           {"Title\n# note\n;p;q;r;s\np;0;1,5;2;3\nq;1,5;0;4;5\nr;2;4;0;0\ns;3;5;0;0\n", names},
           {"city,q,p,r,s\np,1.5,0,2,3\nq,0,1.5,4,5\nr,4,2,0,0\ns,5,3,0,0\n", names},
           {"p q r s\np 0 1.5 2 3\nq 1.5 0 4 5\nr 2 4 0 0\ns 3 5 0 0\n", names},
           {"p,q,r,s\n0,1.5,2,3\n1.5,0,4,5\n2,4,0,0\n3,5,0,0\n", names},
           {"p,0,1.5,2,3\nq,1.5,0,4,5\nr,2,4,0,0\ns,3,5,0,0\n", names},
           {",p,q,r,s\np,0,,,\nq,1.5,0,,\nr,2,4,0,\ns,3,5,0,0\n", names},
           {",p,q,r,s\np,,,,\nq,1.5,,,\nr,2,4,,\ns,3,5,0,\n", names},
           {"p\nq,1.5\nr,2,4\ns,3,5,0\n", names},
           {"  p q r\nq 1.5\nr 2 4\ns 3 5 0\n", names},
           {",1,2,3,4\n1,0,1.5,2,3\n2,1.5,0,4,5\n3,2,4,0,0\n4,3,5,0,0\n", numbers},
           {",1,2,3,4\n1,NA,NA,NA,NA\n2,1.5,NA,NA,NA\n3,2,4,NA,NA\n4,3,5,0,NA\n", numbers},
           {",1,2,3,4\n1,,1.5,2,3\n2,,,4,5\n3,,,,0\n4,,,,\n", numbers},
           {",1,2,3,4\n1,,1.5,2,3\n2,1.5,,4,5\n3,2,4,,0\n4,3,5,0,\n", numbers},
           {"1 2 3 4\n1 NA NA NA NA\n2 1.5 NA NA NA\n3 2 4 NA NA\n4 3 5 0 NA\n", numbers},
           {",1.5,2,3\n1.5,,4,5\n2,4,,0\n3,5,0,\n", none},
           {"0\n1.5\n2\n3\n4\n5\n0\n", none},
           {",0\n0,1.5\n1,2\n2,3\n3,4\n4,5\n5,0\n", none},
           {"1 2 3 4\n1 0 1.5 2 3\n2 1.5 0 4 5\n3 2 4 0 0\n4 3 5 0 0\n", numbers},
           {"1,2,3,4\n0,1.5,2,3\n1.5,0,4,5\n2,4,0,0\n3,5,0,0\n", numbers},
           {"   4\np\nq  1.5\nr  2 4\ns  3 5 0\n", names},
           {"4\np\t0\t1.5\t2\t3\nq\t1.5\t0\t4\t5\nr\t2\t4\t0\t0\ns\t3\t5\t0\t0\n", names},
           {"4\np 0 1.5\n 2.0 3\nq 1.5 0\n 4 5\nr 2 4\n 0 0\ns 3 5\n 0 0\n", names},
           {"4\n1\n2 1.5\n3 2 4\n4 3 5 0\n", numbers},
           {"4\nSeq 1     \nSeq 2       1.5\nSquir Monk  2.0 4.0\ns           3.0 5.0 0.0\n",
            {"Seq 1", "Seq 2", "Squir Monk", "s"}},
           {"4\np          0.0\nq          1.5 0.0\nChimpanzee2.0 4.0 0.0\ns          3 5 0 0\n",
            {"p", "q", "Chimpanzee", "s"}},
           {"4\nChimpanzee0.0\nSquir Monk1.5 0.0\nr 2.0 4.0 0.0\nSequence_13.0 5.0\n 0.0 0.0\n",
            {"Chimpanzee", "Squir Monk", "r", "Sequence_1"}},
           {"4\nChimpanzee\nSequence_11.5\nr          2 4\nSequence_23 5 0\n",
            {"Chimpanzee", "Sequence_1", "r", "Sequence_2"}},
           {"4\nChimpanzee0 1.5 2 3\nq 1.5 0 4 5\nSequence_12 4 0 0\ns 3 5 0 0\n",
            {"Chimpanzee", "q", "Sequence_1", "s"}},
           {"4\nSequence_00\nNC_000913.3 1.5\nSequence_12 2 4\nChimpanzee2.0 3 5 0\n",
            {"Sequence_00", "NC_000913.3", "Sequence_12", "Chimpanzee2.0"}},
           {"4\nsp|P1|A\nsp|P2|B 1.5\nsp|P3|C 2 4\nsp|P4|D 3 5 0\n",
            {"sp|P1|A", "sp|P2|B", "sp|P3|C", "sp|P4|D"}},
           {"4\ngi|1234567|a\ngi|2345678|b\t1.5\ngi|3456789|c\t2\t4\ngi|4567890|d e\t3\t5\t0\n",
            {"gi|1234567|a", "gi|2345678|b", "gi|3456789|c", "gi|4567890|d e"}},
           {"4\np;n=1\nq;n=2 1.5\nr;n=3 2 4\ns;n=4 3 5 0\n", {"p;n=1", "q;n=2", "r;n=3", "s;n=4"}},
           {"4\np, 0, 1.5, 2, 3\nq, 1.5, 0, 4, 5\nr, 2, 4, 0, 0\ns, 3, 5, 0, 0\n", names},
       }) {
    SCOPED_TRACE(form);
    const std::string error = refusal(form, kDistances);
    EXPECT_EQ(error, "no error");
    if (error != "no error") continue;
    const DataSet set = load(form, kDistances);
    EXPECT_EQ(values_of(set), kSquare);
    EXPECT_EQ(set.annotations.ids, ids);
    EXPECT_EQ(set.options.metric, Metric::Precomputed);
  }
  const Values pairs{1.5, 2, 3, 4, 5, 0};
  EXPECT_EQ(values_of(load(npy_file({pairs, 6, 1}), kDistances)), kSquare);
}

TEST_F(Matrices, AMissingPairStaysMissing) {
  const DataSet set = load("0,NA,2\nNA,0,4\n2,4,0\n", kDistances);
  EXPECT_THAT(values_of(set), testing::Pointwise(testing::NanSensitiveDoubleEq(),
                                                 Values{0, NAN, 2, NAN, 0, 4, 2, 4, 0}));
}

TEST_F(Matrices, WhatIsNoMatrixOfDissimilaritiesIsRefused) {
  for (const auto& [content, words] : std::vector<std::pair<std::string, std::string>>{
           {"1\n2\n3\n4\n", "4 values are no condensed matrix"},
           {",7,5,9\n7,,4,5\n5,4,,6\n9,5,6,\n", "--header or --no-header"},
           {"0,1,2\n1,0\n2,4,0\n", "line 2 has 2 values"},
           {"0,1,2\n1,0,x\n2,4,0\n", "line 2, column 3: 'x'"},
           {"0,x,2\n1,0,4\n2,4,0\n", "line 1, column 2: 'x'"},
           {"a,b\n1.5,2\n3.5,4\n5.5,6\n", "square matrix"},
           {"5\np\nq 1.5\nr 2 4\n", "counts 5 rows, but 3 follow"},
           {"4\np 0\nq 1.5 0\nr 4 0\ns 3 5 1 0\n", "line 4 has 2 values"},
           {"p,0\nq,1.5,0\nr,4,0\ns,3,5,1,0\n", "line 3 has 2 values"},
           {",p,q,r\np,0,1,2\nq,1,0,4\nr,2,4,0\nTotal,3,5,6\n", "line 5 ('Total') has no column"},
           {"1000000000000\np\nq 1.5\n", "limit"},
       }) {
    EXPECT_THAT(refusal(content, kDistances), HasSubstr(words)) << content;
  }
  EXPECT_THROW(load("0", {.distances = true, .data = {.standardize = true}}), OptionError);
}

TEST_F(Matrices, MatrixMarketStaysSparse) {
  const std::string content =
      "%%MatrixMarket matrix coordinate real general\n%{\"a\": 2, \"b\": \"c\"}\n2 3 4\n2 3 5\n1 2 "
      "1\n2 1 -2\n1 2 "
      "0.5\n";
  const DataSet set = load(content);
  const auto& matrix = std::get<SparseMatrix>(set.numbers);
  EXPECT_EQ(matrix.row_starts, (std::vector<std::int64_t>{0, 1, 3}));
  EXPECT_EQ(matrix.columns, (std::vector<std::int32_t>{1, 0, 2}));
  EXPECT_EQ(matrix.values, (Values{1.5, -2, 5}));
  EXPECT_EQ(to_matrix(load(content, {.transpose = true}).numbers).values,
            (Values{0, -2, 1.5, 0, 0, 5}));
  EXPECT_EQ(to_matrix(load(content, {.columns = {"3", "1"}}).numbers).values,
            (Values{0, 0, 5, -2}));
}

TEST_F(Matrices, BrokenArraysAreRefused) {
  const std::string banner = "%%MatrixMarket matrix coordinate real general\n";
  const Values values{1, 2, 3, 4, 5, NAN};
  const std::string npy = npy_file({values, 3, 2});
  for (const auto& [content, words] : std::vector<std::pair<std::string, std::string>>{
           {banner + "2 2 2\n1 1 1\n", "ends before"},
           {banner + "2 2 1\n1 1 1\n2 2 1\n", "line 4 is past"},
           {banner + "2 2 1\n0 1 1\n", "line 3: row 0 is not from 1 to 2"},
           {banner + "1000000000000 2 1\n1 1 1\n", "limit"},
           {banner + "2 2 1000000000000000\n1 1 1\n", "memory"},
           {"%%MatrixMarket matrix coordinate complex general\n", "'complex'"},
           {npy, "row 3, column 2"},
           {npy.substr(0, npy.size() - 1), "ends before"},
           {npy.substr(0, 40), "header is damaged"},
           {npy_file({values, 1'000'000'000'000, 2}), "limit"},
       }) {
    EXPECT_THAT(refusal(content), HasSubstr(words));
  }
}

}  // namespace
}  // namespace truemap::io
