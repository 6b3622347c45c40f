#include <utility>

#include "files.hpp"

namespace truemap::io {
namespace {

using Table = Files;
using Cases = std::vector<std::pair<std::string, std::string>>;

const Values kValues{1.5, -2, 0.25, 1000, 7, 8.125};

TEST_F(Table, EverySavedFormGivesItsCleanTwin) {
  const DataSet clean = load("id,a,b,kind\np,1.5,-2,u\nq,0.25,1e3,v\nr,7,8.125,u\n");
  ASSERT_EQ(values_of(clean), kValues);
  ASSERT_EQ(clean.annotations, (Annotations{{"p", "q", "r"}, {{"kind", {"u", "v", "u"}}}}));
  const std::string rows = "p,1.5,-2,u\nq,0.25,1e3,v\nr,7,8.125,u\n";
  for (const std::string& form : Texts{
           "id;a;b;kind\np;1,5;-2;u\nq;0,25;1e3;v\nr;7;8,125;u\n",
           "id;a;b;kind\np;1.5;-2;u\nq;0.25;1e3;v\nr;7;8.125;u\n",
           "id;a;b;kind\np;1,5;-2;u\nq;0,25;1.000,0;v\nr;7;8,125;u\n",
           "id,a,b,kind\np,\"1,5\",-2,u\nq,\"0,25\",1000,v\nr,7,\"8,125\",u\n",
           "id,a,b,kind\np,+1.5,\u22122,u\nq,.25,\"1,000\",v\nr,7.,8.125,u\n",
           "id\ta\tb\tkind\np\t1.5\t-2\tu\nq\t0.25\t1e3\tv\nr\t7\t8.125\tu",
           "id|a|b|kind\np|1.5|-2|u\nq|0.25|1e3|v\nr|7|8.125|u",
           " id  a     b  kind\n p 1.5    -2  u \n q 0.25  1e3 v\n r 7  8.125 u\n",
           "id a b kind\np 1,5 -2 u\nq 0,25 1e3 v\nr 7 8,125 u\n",
           "id, a, b, kind\np, 1.5, -2, u\nq, 0.25, 1e3, \"v\"\nr, 7, 8.125, u\n",
           "\xEF\xBB\xBFid,a,b,kind\r\np,1.5,-2,u\r\nq,0.25,1e3,v\r\nr,7,8.125,u\r\n",
           "id,a,b,kind\rp,1.5,-2,u\rq,0.25,1e3,v\rr,7,8.125,u\r",
           "\nid,a,b,kind\n\np,1.5,-2,u\n,,,\nq,0.25,1e3,v\n# later\nr,7,8.125,u\n\n,,,\n",
           "id,a,b,kind,\np,1.5,-2,u,\nq,0.25,1e3,v,\nr,7,8.125,u,\n",
           "id,a,b,kind\np,1.5,-2,u,\nq,0.25,1e3,v,\nr,7,8.125,u,\n",
           ",id,a,b,kind\n,p,1.5,-2,u\n,q,0.25,1e3,v\n,r,7,8.125,u\n",
           ",id,a,b,kind\n0,p,1.5,-2,u\n1,q,0.25,1e3,v\n2,r,7,8.125,u\n",
           "\"a\" \"b\" \"kind\"\n\"p\" 1.5 -2 \"u\"\n\"q\" 0.25 1000 \"v\"\n\"r\" 7 8.125 \"u\"\n",
           "a,b,kind\n" + rows,
           ",a,b,kind\n" + rows,
           "name,a,b,kind\n" + rows,
           "#SampleID,a,b,kind\n#q2:types,numeric,numeric,categorical\n" + rows,
           "# id,a,b,kind\n" + rows,
           "# made by hand, on day 3\n#\nid,a,b,kind\n" + rows,
           "My results\nExported,2024\n\nid,a,b,kind\n" + rows,
           "My results,,,\nBy,me,,\n,,,\nid,a,b,kind\n" + rows,
           "sep=,\nid,a,b,kind\n" + rows,
           "# from,\"a quote that stays open\nid,a,b,kind\n" + rows,
           "id,a,b,kind\n" + rows + "Total,8.75,1006.125,\n",
       }) {
    SCOPED_TRACE(form);
    ASSERT_EQ(refusal(form), "no error");
    const DataSet set = load(form);
    EXPECT_EQ(values_of(set), kValues);
    EXPECT_EQ(set.annotations, clean.annotations);
    EXPECT_EQ(set.options.column_names, (Texts{"a", "b"}));
  }
}

TEST_F(Table, TellsHeadersOfNumbersFromRows) {
  const std::string rows = "1.5,-2\n0.25,1e3\n7,8.125\n";
  for (const std::string& form :
       Texts{rows, "0,1\n" + rows, "# x,y\n" + rows, ",0,1\n0,1.5,-2\n1,0.25,1e3\n2,7,8.125\n",
             "land,2001,2002\np,1.5,-2\nq,0.25,1e3\nr,7,8.125\n", "25%,50%\n" + rows,
             "1.5 -2\n0.25 1e3\n7 8.125\n", "p,1.5,-2\nq,0.25,1e3\nr,7,8.125\n",
             "1,5;-2\n0,25;1e3\n7;8,125\n"}) {
    SCOPED_TRACE(form);
    const InputOptions options{.header =
                                   form.starts_with("land") ? std::optional(true) : std::nullopt};
    EXPECT_EQ(values_of(load(form, options)), kValues);
  }
  EXPECT_EQ(load("1,2,3\n4,5,6\n7,8,10\n").rows(), 3);
  EXPECT_EQ(load("0,1\n" + rows, {.header = false}).rows(), 4);
  EXPECT_THAT(refusal("land,2001,2002\np,1.5,-2\nq,0.25,1e3\nr,7,8.125\n"), HasSubstr("--header"));
}

TEST_F(Table, NumbersThatMayBeNamesAreNeverGuessedAt) {
  std::string rows;
  for (int row = 0; row < 10; ++row) rows += std::to_string(row) + ".5,0.25,7,1.5\n";
  for (const std::string head :
       {"400.5,403.0,405.5,408.0\n", "4000,3950,3900,3850\n", "1,2,3,4\n"}) {
    EXPECT_THAT(refusal(head + rows), HasSubstr("--header or --no-header")) << head;
    EXPECT_EQ(load(head + rows, {.header = true}).rows(), 10);
    EXPECT_EQ(load(head + rows, {.header = false}).rows(), 11);
  }
  EXPECT_EQ(load("0.1,0.25,1.3,2.9\n" + rows).rows(), 11);
}

TEST_F(Table, AnEmptyCornerHeadsAnIndex) {
  for (const std::string form :
       {"\"\",\"4\",\"6\"\n\"1\",5,2\n\"4\",6,0\n\"8\",0,3\n", ",950,900\n0,5,2\n1,6,0\n2,0,3\n"}) {
    EXPECT_EQ(values_of(load(form)), (Values{5, 2, 6, 0, 0, 3})) << form;
  }
  const DataSet set =
      load(",a\n1,5\n2,6\n3,8\n",
           {.labels = {"kind"}, .metadata = save("meta", ",kind\n1,u\n2,v\n3,u\n")});
  EXPECT_EQ(set.annotations.labels.at(0).values, (Texts{"u", "v", "u"}));
  EXPECT_THAT(refusal(",9,7\n4,5,2\n1,6,0\n8,0,3\n"), HasSubstr("--header or --no-header"));
  EXPECT_THAT(refusal(",9,7\n4.5,5,2\n1,6,0\n8,0,3\n"), HasSubstr("1 missing value"));
}

TEST_F(Table, AFullLineAfterAHashIsNeverLostSilently) {
  const DataSet named = load("id,a,b\np,1.5,-2\n# y,0.25,1e3\nr,7,8.125\n");
  EXPECT_EQ(values_of(named), kValues);
  EXPECT_EQ(named.annotations.ids, (Texts{"p", "# y", "r"}));
  EXPECT_THAT(named.notes,
              Contains(HasSubstr("Kept 1 full line with # at the start, from line 3")));
  for (const std::string form :
       {"a,b\n1.5,-2\n# 3,4\n0.25,1e3\n7,8.125\n", "# y,3,4\np,1.5,-2\nq,0.25,1e3\nr,7,8.125\n"}) {
    EXPECT_EQ(values_of(load(form)), kValues);
    EXPECT_THAT(load(form).notes, Contains(HasSubstr("put its first cell in quotes")));
  }
}

TEST_F(Table, QuotesHoldDelimitersAndLineBreaks) {
  const DataSet set =
      load("id,a,note\n007,1,\"x, \"\"y\"\"\"\n008,2,\"two\nlines\"\n009,3,5\" nail\n");
  EXPECT_EQ(set.annotations, (Annotations{{"007", "008", "009"},
                                          {{"note", {"x, \"y\"", "two\nlines", "5\" nail"}}}}));
}

TEST_F(Table, AQuoteMayHaveABackslashBeforeItAsInR) {
  const auto note_in = [&](const std::string& cell, char delimiter) {
    std::string content = "\"a\"|\"note\"|\"b\"\n\"p\"|1|@|4\n\"q\"|2|\"\"|5\n\"r\"|3|\"v\"|7\n";
    std::ranges::replace(content, '|', delimiter);
    const DataSet set = load(content.replace(content.find('@'), 1, cell));
    EXPECT_EQ(values_of(set), (Values{1, 4, 2, 5, 3, 7}));
    return set.annotations.labels.at(0).values[0];
  };
  for (const auto& [cell, text] : Cases{
           {R"("5\" nail")", R"(5" nail)"},
           {R"("5\"")", R"(5")"},
           {R"("\"a\", \"b\"")", R"("a", "b")"},
           {R"("a\", b")", R"(a", b)"},
           {R"("C:\dir\")", R"(C:\dir\)"},
           {R"("a\"", b")", R"(a\", b)"},
           {R"("a\""")", R"(a\")"},
       }) {
    for (const char delimiter : {' ', ',', '\t'}) EXPECT_EQ(note_in(cell, delimiter), text) << cell;
  }
}

TEST_F(Table, DatesAreLabelsAndNoMeasures) {
  for (const std::string rest :
       {"/03/2021", "/3/21", "/3", "/03/2021 9 AM", "MAR2021", " March 2021", " Mar"}) {
    const DataSet set = load(fmt::format("a,day\n1,10{0}\n2,11{0}\n4,12{0}\n", rest));
    EXPECT_EQ(set.annotations.labels.at(0).values, (Texts{"10" + rest, "11" + rest, "12" + rest}));
  }
  for (const std::string unit : {" m2", "/min", " mg/100g"}) {
    EXPECT_THAT(refusal(fmt::format("a,b\n1,10{0}\n2,11{0}\n4,12{0}\n", unit)),
                HasSubstr("is not a number"));
  }
}

TEST_F(Table, ALabelOfSeveralWordsStaysWhole) {
  const auto labels_of = [&](const std::string& list) {
    return load("id,a\np,1\nq,2\nr,4\ns,8\n", {.metadata = save("list", list)}).annotations.labels;
  };
  using Labels = std::vector<LabelColumn>;
  const Texts cells{"B cell", "T cell", "B cell", "NK cell"};
  const std::string lines = "B cell\nT cell\nB cell\nNK cell\n";
  EXPECT_EQ(labels_of(lines), (Labels{{"label", cells}}));
  EXPECT_EQ(labels_of("type\n" + lines), (Labels{{"type", cells}}));
  EXPECT_EQ(labels_of("cell type\n" + lines), (Labels{{"cell type", cells}}));
  EXPECT_EQ(labels_of("Stage 1\nStage 2\nStage 1\nStage 3\n"),
            (Labels{{"label", {"Stage 1", "Stage 2", "Stage 1", "Stage 3"}}}));
  EXPECT_EQ(labels_of("Homo sapiens\nMus musculus\nDanio rerio\nBos taurus\n"),
            (Labels{{"label", {"Homo sapiens", "Mus musculus", "Danio rerio", "Bos taurus"}}}));

  const Texts kinds{"u", "v", "u", "w"};
  for (const std::string table : {"id kind\ns w\nr u\nq v\np u\n", "kind\ns w\nr u\nq v\np u\n",
                                  "\"kind\"\n\"s\" \"w\"\n\"r\" \"u\"\n\"q\" \"v\"\n\"p\" \"u\"\n",
                                  "s w\nr u\nq v\np u\n", "kind sex\nu M\nv F\nu F\nw M\n"}) {
    EXPECT_EQ(labels_of(table).at(0).values, kinds) << table;
  }
}

TEST_F(Table, DecodesTheEncodingThatItIsTold) {
  const std::string latin = "id,a\nZ\xFCrich,1\nb,2\nc,3\n";
  EXPECT_THAT(refusal(latin), AllOf(HasSubstr("line 2"), HasSubstr("--encoding")));
  EXPECT_EQ(load(latin, {.encoding = "latin1"}).annotations.ids[0], "Z\u00FCrich");
  std::string wide = "\xFF\xFE";
  for (const char c : latin) wide += {c, '\0'};
  EXPECT_THAT(refusal(wide), HasSubstr("--encoding"));
  EXPECT_EQ(load(wide, {.encoding = "utf-16"}).annotations.ids[0], "Z\u00FCrich");
  EXPECT_THROW(load(latin, {.encoding = "no-such"}), OptionError);
}

TEST_F(Table, BadInputNamesItsCauseAndPlace) {
  for (const auto& [content, words] : Cases{
           {"", "the file is empty"},
           {"\n \n", "the file is empty"},
           {"a,b\n", "no rows below line 1"},
           {"a,b\n1,2\n3,oops\n5,6\n", "line 3, column 'b': 'oops' is not a number"},
           {"a,b\n1,oops\n3,4\n5,6\n", "line 2, column 'b': 'oops' is not a number"},
           {"1,oops\n3,4\n5,6\n", "line 1 has the text 'oops'"},
           {"a,b\n1,2\n3,\x1b[2J\n5,6\n", "'\\x1b[2J'"},
           {"a,b\n1,2%\n3,4%\n5,6%\n", "line 2, column 'b': '2%'"},
           {"a,b\n1,2.5 mm\n3,4 mm\n5,6 mm\n", "line 2, column 'b': '2.5 mm'"},
           {"#SampleID,a\n#q2:types,numeric\n", "no rows below"},
           {"a,b\n1.5,2,3\n2.5,3,4\n3.5,4,6\n", "line 2 has 3 cells"},
           {"#N/A,2\n3,4\n5,6\n", "missing value"},
           {"a,b\n1,2\n3,TRUE\n5,6\n", "'TRUE' is not a number"},
           {"a,b\nmm,kg\n1,2\n3,4\n5,6\n", "line 2, column 'a': 'mm'"},
           {"a,b\n1,2\n\n3,-inf\n5,6\n", "line 4, column 'b': '-inf' is infinite"},
           {"a,b\n1,2\n3,1e999\n5,6\n", "is infinite"},
           {"a,b\n1,2\n3,NaN\n,6\n", "2 missing values in 2 rows"},
           {"a,b\n1,2\n3,NA\n5,6\n", "line 3, column 'b'; give --missing drop"},
           {"a,b,c\n1,2,3\n4,5\n6,7,8\n", "line 3 has 2 cells, but the header has 3"},
           {"a,b\n1,2\n3,4,5\n6,7\n", "line 3 has 3 cells, but the header has 2"},
           {"a,b,c\n1,2\n3,4\n5,6\n", "line 2 has 2 cells"},
           {"a,b\n1,2,3,4\n3,4,5,6\n5,6,7,8\n", "line 2 has 4 cells"},
           {"1,2\n3,4,5\n6,7,8\n9,1,2\n", "line 1 has 2 cells"},
           {"p,,\nq,4,5\nr,7,8\ns,1,2\n", "missing values"},
           {"a,b\n1,\"u\n2,v\n3,\"w\"\n", "line 2 opens a quote"},
           {"a\tb\n1,234\t2\n5\t3\n7,000\t4\n", "'1,234' on line 2 may be a fraction"},
           {"a,b\nx,y\nz,w\n", "no column of numbers"},
           {"3\np\nq 1.5\nr 2.5 3.5\n", "--distances"},
           {"0\n1,0\n2,3,0\n", "--distances"},
           {"a,b\n1," + std::string(1'100'000, 'x') + "\n", "limit"},
           {"PK\x03\x04", "Python package"},
       }) {
    EXPECT_THAT(refusal(content), HasSubstr(words)) << content.substr(0, 80);
  }
  EXPECT_THAT(error_of([&] { load_data(path("absent.csv"), {}); }), HasSubstr("No such file"));
  EXPECT_THAT(error_of([&] { load_data(folder(), {}); }), HasSubstr("folder"));
}

TEST_F(Table, AStrayWordFarDownIsStillNamed) {
  std::string content = "a,b\n";
  for (int row = 0; row < 200'000; ++row) content += "1.25,2.5\n";
  EXPECT_THAT(refusal(content + "3,oops\n"), HasSubstr("line 200002, column 'b'"));
}

TEST_F(Table, OptionsChooseColumns) {
  const std::string content = "n,PC1,PC2,year,kind\n5,1,2,2001,u\n3,3,4,2002,v\n9,5,6,2001,u\n";
  for (const Texts& columns : {Texts{"PC1", "PC2"}, {"2-3"}, {"PC1:PC2"}, {"PC*"}, {"2", "3"}}) {
    EXPECT_EQ(values_of(load(content, {.columns = columns})), (Values{1, 2, 3, 4, 5, 6}));
  }
  const DataSet set = load(content, {.id = "n", .labels = {"year"}, .ignore = {"PC1"}});
  EXPECT_EQ(values_of(set), (Values{2, 4, 6}));
  EXPECT_EQ(set.annotations,
            (Annotations{{"5", "3", "9"},
                         {{"year", {"2001", "2002", "2001"}}, {"kind", {"u", "v", "u"}}}}));
  EXPECT_THAT(set.summary, HasSubstr("3 rows, 1 feature ('PC2'), id 'n', labels 'year', 'kind'"));
  EXPECT_THAT(refusal(content, {.labels = {"Year"}}), HasSubstr("no column 'Year' for --label"));
}

TEST_F(Table, AnIndexIsNeverAFeature) {
  for (const std::string name : {"", "Unnamed: 0", "rownames", "id", "ID", "patient_id", "X"}) {
    const DataSet set = load(name + ",a\n1,0.5\n2,0.25\n3,4\n");
    EXPECT_EQ(values_of(set), (Values{0.5, 0.25, 4})) << name;
    EXPECT_EQ(set.annotations.ids, (Texts{"1", "2", "3"}));
  }
  EXPECT_EQ(column_count(load("acid,lipid,index\n1,2,1.3\n2,3,1.5\n3,5,1\n").view()), 3);
}

TEST_F(Table, TruthsAreFeaturesOnlyWhereNothingElseIs) {
  EXPECT_EQ(values_of(load("a,b\nTRUE,False\nFALSE,True\nTRUE,true\n")),
            (Values{1, 0, 0, 1, 1, 1}));
  EXPECT_EQ(values_of(load("a,b\nTRUE,5\nFALSE,7\nTRUE,9\n")), (Values{5, 7, 9}));
  EXPECT_EQ(values_of(load("a,b\nTRUE,5\nFALSE,7\n", {.columns = {"a", "b"}})),
            (Values{1, 5, 0, 7}));
}

TEST_F(Table, NotesCodesAndCounters) {
  std::string content = "n,a,b,c,stage\n";
  for (int row = 0; row < 20; ++row) {
    content += std::to_string(row) + ",0.5,1.5,2.5," + std::to_string(row % 3) + "\n";
  }
  EXPECT_THAT(load(content).notes, testing::ElementsAre(HasSubstr("'n' counts the rows"),
                                                        HasSubstr("'stage' looks like a class")));
  EXPECT_THAT(load(content, {.id = "n", .labels = {"stage"}}).notes, IsEmpty());
}

TEST_F(Table, MissingValuesAreDroppedOrFilledIn) {
  const std::string content = "a,b,kind\n1,2,u\nNA,4,v\n3,,u\n8,6,w\n";
  const DataSet dropped = load(content, {.missing = Missing::Drop});
  EXPECT_EQ(values_of(dropped), (Values{1, 2, 8, 6}));
  EXPECT_EQ(dropped.annotations, (Annotations{{"1", "4"}, {{"kind", {"u", "w"}}}}));
  EXPECT_THAT(dropped.notes, Contains(HasSubstr("'2', '3'")));
  EXPECT_EQ(values_of(load(content, {.missing = Missing::Mean})), (Values{1, 2, 4, 4, 3, 4, 8, 6}));
}

TEST_F(Table, TransposingMakesTheHeaderTheIds) {
  const std::string content = "gene,p,q,r\na,1.5,0.25,7\nb,-2,1000,8.125\n";
  const DataSet set = load(content, {.transpose = true});
  EXPECT_EQ(values_of(set), kValues);
  EXPECT_EQ(set.annotations.ids, (Texts{"p", "q", "r"}));
  EXPECT_EQ(values_of(load(content, {.columns = {"b"}, .transpose = true})),
            (Values{-2, 1000, 8.125}));
}

TEST_F(Table, ReadingCanBeCancelled) {
  const RunOptions run{.on_progress = [](const Progress&) { return false; }};
  EXPECT_THROW(load_data(save("data", "1,2\n3,4\n"), {}, run), Cancelled);
}

}  // namespace
}  // namespace truemap::io
