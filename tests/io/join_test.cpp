#include "files.hpp"
#include "io/write.hpp"

namespace truemap::io {
namespace {

const std::string kNamed = "id,a\np,1.5\nq,2.5\nr,4\n";
const std::string kUnnamed = "a\n1.5\n2.5\n4\n";
const Values kMap{1, 2, 3, 4, 5, 6.5};

class Joins : public Files {
 protected:
  LoadedMap map_of(const std::string& data, const std::string& map,
                   const InputOptions& options = {}) {
    return load_map(save("map.csv", map), load(data, options), options);
  }
  std::string map_refusal(const std::string& data, const std::string& map) {
    return error_of([&] { map_of(data, map); });
  }
  DataSet described(const std::string& data, const std::string& metadata, Texts labels = {}) {
    return load(data, {.labels = std::move(labels), .metadata = save("meta", metadata)});
  }
};

TEST_F(Joins, MapsJoinByIdOrElseByPosition) {
  for (const std::string map : {
           "id,x,y\nr,5,6.5\np,1,2\nq,3,4\n",
           "id,x,y,year,kind\nr,5,6.5,2001,u\np,1,2,2002,v\nq,3,4,,u\n",
           "map,id,x,y,pressure\nm,r,5,6.5,0\nm,p,1,2,0\nm,q,3,4,1\n",
           "cell,UMAP1,UMAP2\nr,5,6.5\np,1,2\nq,3,4\n",
           ",0,1\n0,1,2\n1,3,4\n2,5,6.5\n",
           "1,2\n3,4\n5,6.5\n",
           "y,x,id\n6.5,5,r\n2,1,p\n4,3,q\n",
       }) {
    EXPECT_EQ(map_of(kNamed, map).coordinates.values, kMap) << map;
  }
  EXPECT_EQ(map_of(kUnnamed, "id,x,y\nr,1,2\np,3,4\nq,5,6.5\n").coordinates.values, kMap);
  EXPECT_EQ(
      map_of(kNamed, "id,x,y\nr,1,2\np,3,4\nq,5,6.5\n", {.by_position = true}).coordinates.values,
      kMap);
}

TEST_F(Joins, SharedNamesComeBeforeRowNumbers) {
  const std::string indexed = ",gene,a\n0,p,1.5\n1,q,2.5\n2,r,4\n";
  for (const std::string& data : {indexed, kNamed, std::string("a,gene\n1.5,p\n2.5,q\n4,r\n")}) {
    for (const std::string map :
         {",gene,u,v\n0,r,5,6.5\n1,p,1,2\n2,q,3,4\n", "name,u,v\nr,5,6.5\np,1,2\nq,3,4\n",
          "u,v,name\n5,6.5,r\n1,2,p\n3,4,q\n"}) {
      EXPECT_EQ(map_of(data, map).coordinates.values, kMap) << data << map;
    }
    EXPECT_EQ(described(data, ",gene,kind\n0,r,v\n1,p,u\n2,q,u\n", {"kind"})
                  .annotations.labels.at(0)
                  .values,
              (Texts{"u", "u", "v"}))
        << data;
  }
  const LoadedMap map =
      map_of(indexed + "3,z,NA\n", ",gene,u,v\n0,z,0,0\n1,r,5,6.5\n2,p,1,2\n3,q,3,4\n",
             {.labels = {"gene"}, .missing = Missing::Drop});
  EXPECT_EQ(map.coordinates.values, kMap);
  EXPECT_THAT(map.summary, HasSubstr("joined by 'gene'"));
}

TEST_F(Joins, SharedNumbersAreNamesToo) {
  const std::string data = "Sample,a\n412,1.5\n907,2.5\n135,4\n";
  const std::string indexed = ",Sample,a\n0,412,1.5\n1,907,2.5\n2,135,4\n";
  for (const InputOptions& options : std::vector<InputOptions>{{},
                                                               {.id = "Sample"},
                                                               {.labels = {"Sample"}},
                                                               {.columns = {"a"}},
                                                               {.ignore = {"Sample"}}}) {
    for (const std::string map : {"Sample,x,y\n135,5,6.5\n412,1,2\n907,3,4\n",
                                  "x,y,sample\n5,6.5,135.0\n1,2,412.0\n3,4,907.0\n",
                                  "id,x,y\n0135,5,6.5\n0412,1,2\n0907,3,4\n"}) {
      EXPECT_EQ(map_of(data, map, options).coordinates.values, kMap) << map;
      EXPECT_EQ(map_of(indexed, map, options).coordinates.values, kMap) << map;
    }
  }
  const DataSet set = described(data, "kind,Sample\nw,135\nz,7\nu,412\nv,907\n", {"kind"});
  EXPECT_EQ(set.annotations.labels.at(0).values, (Texts{"u", "v", "w"}));
  EXPECT_THAT(set.notes, Contains(HasSubstr("'Sample', which is also a feature")));
  EXPECT_EQ(
      map_of("id,a\n1,1.5\n2,2.5\n3,4\n", "who,x,y\n3,5,6.5\n1,1,2\n2,3,4\n").coordinates.values,
      kMap);
}

TEST_F(Joins, NumbersThatAgreeByChanceAreNoNames) {
  for (const std::string map :
       {"x,y,order\n1,2,2\n3,4,3\n5,6.5,1\n", "n,x,y\n7,1,2\n1,3,4\n2,5,6.5\n"}) {
    EXPECT_EQ(map_of("rank,a\n1,1.5\n2,2.5\n3,4\n", map).coordinates.values, kMap) << map;
    EXPECT_EQ(map_of("id,a\n1,1.5\n2,2.5\n3,4\n", map).coordinates.values, kMap) << map;
  }
  EXPECT_EQ(map_of("x,a\n5,1.5\n3,2.5\n1,4\n", "x,y\n1,2\n3,4\n5,6.5\n").coordinates.values, kMap);
}

TEST_F(Joins, AColumnOfRowNumbersMayBeTheIdsOrARanking) {
  const std::string map = "x,y,n\n5,6.5,1\n1,2,2\n3,4,3\n";
  const std::string shuffled = "id,a\n2,1.5\n3,2.5\n1,4\n";
  EXPECT_THAT(map_refusal(shuffled, map), HasSubstr("'n' and the data's ids have the same values"));
  EXPECT_EQ(map_of(shuffled, map, {.by_id = true}).coordinates.values, kMap);
  EXPECT_THAT(map_of("id,a\n1,1.5\n2,2.5\n3,4\n", "x,y,n\n1,2,2\n3,4,3\n5,6.5,1\n").notes,
              Contains(HasSubstr("--by-id joins by that")));
}

TEST_F(Joins, NumbersNeverOverruleIdsOrPositionUnasked) {
  for (const auto& [data, map] : std::vector<std::pair<std::string, std::string>>{
           {",a,rank\n1,1.5,1\n2,2.5,2\n3,4,3\n", ",x,y,rank\n1,1,2,3\n2,3,4,2\n3,5,6.5,1\n"},
           {"a,score\n1.5,10\n2.5,20\n4,30\n", "x,y,score\n1,2,20\n3,4,10\n5,6.5,77\n"}}) {
    EXPECT_EQ(map_of(data, map).coordinates.values, kMap) << data;
  }
  const std::pair disputed{"id,a,n\n1,1.5,7\n2,2.5,8\n3,4,9\n",
                           ",x,y,n\n1,1,2,9\n2,3,4,8\n3,5,6.5,7\n"};
  EXPECT_THAT(map_refusal(disputed.first, disputed.second), HasSubstr("'n' have the same values"));
  EXPECT_EQ(map_of(disputed.first, disputed.second, {.by_id = true}).coordinates.values, kMap);
  const std::string data = "Sample,a\n412,1.5\n907,2.5\n135,4\n";
  const std::string map = "x,y,tube\n5,6.5,135\n1,2,412\n3,4,907\n";
  EXPECT_THAT(map_refusal(data, map), HasSubstr("'tube' and the data's column 'Sample'"));
  EXPECT_EQ(map_of(data, map, {.by_id = true}).coordinates.values, kMap);
}

TEST_F(Joins, AnotherOrderIsSeenInUnreadColumnsAndPastDroppedRows) {
  const std::string map = "x,y,visit\n0,0,1\n1,2,1\n3,4,2\n5,6.5,2\n";
  for (const InputOptions& options :
       std::vector<InputOptions>{{.ignore = {"visit"}, .missing = Missing::Drop},
                                 {.columns = {"a"}, .missing = Missing::Drop}}) {
    EXPECT_THAT(error_of([&] { map_of("a,visit\nNA,1\n1.5,2\n2.5,1\n4,2\n", map, options); }),
                HasSubstr("'visit' has the values"));
    EXPECT_EQ(map_of("a,visit\nNA,1\n1.5,1\n2.5,2\n4,2\n", map, options).coordinates.values, kMap);
  }
}

TEST_F(Joins, EmptyRowsInDifferentPlacesShiftNothing) {
  const InputOptions drop{.missing = Missing::Drop};
  DataSet set = load("a,b\n1.5,1\n,\n2.5,1\n9,1\n4,1\n", drop);
  const auto maps = load_maps({save("m.csv", "x,y\n1,2\n0,0\n3,4\n,\n5,6.5\n")}, set, drop);
  EXPECT_EQ(maps.at(0).coordinates.values, kMap);
  EXPECT_EQ(std::get<Matrix>(set.numbers).values, (Values{1.5, 1, 2.5, 1, 4, 1}));
}

TEST_F(Joins, ALabelInAnotherOrderStopsAJoinByPosition) {
  for (const auto& [data, map] : std::vector<std::pair<std::string, std::string>>{
           {"a,kind\n1.5,u\n2.5,v\n4,u\n", "x,y,kind\n1,2,u\n3,4,u\n5,6.5,v\n"},
           {",a,kind\n0,1.5,u\n1,2.5,v\n2,4,u\n", ",x,y,kind\n0,1,2,u\n1,3,4,u\n2,5,6.5,v\n"}}) {
    EXPECT_THAT(map_refusal(data, map),
                HasSubstr("'kind' has the values of the data's in another"));
    EXPECT_EQ(map_of(data, map, {.by_position = true}).coordinates.values, kMap);
  }
}

TEST_F(Joins, RowsThatAMapLacksLeaveTheDataAndEveryMap) {
  const InputOptions drop{.missing = Missing::Drop};
  for (const std::string holed :
       {"x,y\n1,2\n0,0\nNA,7\n3,4\n5,6.5\n", "x,y\n1,2\n,\n,\n3,4\n5,6.5\n",
        "x,y\n1,2\nnan,nan\n3,4\n5,6.5\n", "id,x,y\nr,5,6.5\ny,,\nz,,\nq,3,4\np,1,2\n"}) {
    DataSet set = load("id,a\np,1.5\ny,NA\nz,9\nq,2.5\nr,4\n", drop);
    const Texts paths{save("whole.csv", "x,y\n1,2\n0,0\n0,0\n3,4\n5,6.5\n"),
                      save("holed.csv", holed)};
    for (const LoadedMap& map : load_maps(paths, set, drop)) {
      EXPECT_EQ(map.coordinates.values, kMap) << holed;
    }
    EXPECT_EQ(set.annotations.ids, (Texts{"p", "q", "r"}));
    EXPECT_EQ(std::get<Matrix>(set.numbers).values, (Values{1.5, 2.5, 4}));
    EXPECT_THAT(set.notes, Contains(HasSubstr("without coordinates in a map: 'z'")));
    EXPECT_EQ(load_map(paths[0], set, drop).coordinates.values, kMap);
  }
}

TEST_F(Joins, QuotedNumbersAmongBareOnesAreFactors) {
  const std::string from_r =
      "\"\",\"weight\",\"Chick\",\"dose\"\n\"1\",42,\"1\",\"0.5\"\n\"2\",51,\"2\",\"0.5\"\n"
      "\"3\",59,\"3\",\"2\"\n\"4\",64,\"4\",\"2\"\n";
  const DataSet set = load(from_r);
  EXPECT_EQ(set.options.column_names, Texts{"weight"});
  EXPECT_EQ(set.annotations.categories, (Texts{"Chick", "dose"}));
  EXPECT_THAT(set.notes, Contains(HasSubstr("'Chick' holds numbers, but is taken as a label")));
  EXPECT_EQ(load(from_r, {.columns = {"weight", "dose"}}).options.column_names.size(), 2);
  for (const std::string measures : {"\"a\",\"b\"\n\"1\",\"2\"\n\"3\",\"5\"\n\"4\",\"7\"\n",
                                     "a,b\n1.5,\"2,000\"\n3,\"5,100\"\n4,\"7,000\"\n",
                                     "a,b\n1,\"2.25\"\n3,\"5.50\"\n4,\"7.75\"\n"}) {
    EXPECT_EQ(load(measures).options.column_names, (Texts{"a", "b"})) << measures;
  }
}

TEST_F(Joins, AFreshIndexNeverReordersUnasked) {
  const Values reordered{5, 6.5, 1, 2, 3, 4};
  const std::string sorted = ",a\n3,1.5\n1,2.5\n2,4\n";
  const std::string counting = ",a\n1,1.5\n2,2.5\n3,4\n";
  for (const auto& [data, map] : std::vector<std::pair<std::string, std::string>>{
           {sorted, ",u,v\n1,1,2\n2,3,4\n3,5,6.5\n"},
           {"id,a\n2,1.5\n0,2.5\n1,4\n", ",u,v\n0,1,2\n1,3,4\n2,5,6.5\n"},
           {counting, ",u,v\n2,1,2\n3,3,4\n1,5,6.5\n"}}) {
    EXPECT_THAT(map_refusal(data, map), AllOf(HasSubstr("--by-position"), HasSubstr("--by-id")));
    EXPECT_EQ(map_of(data, map, {.by_position = true}).coordinates.values, kMap);
    EXPECT_EQ(map_of(data, map, {.by_id = true}).coordinates.values, reordered);
  }
  EXPECT_EQ(map_of(counting, "id,x,y\n2,1,2\n3,3,4\n1,5,6.5\n").coordinates.values, reordered);
  EXPECT_EQ(map_of(sorted, "id,x,y\n1,1,2\n2,3,4\n3,5,6.5\n").coordinates.values, reordered);
  EXPECT_THAT(error_of([&] { described(sorted, ",k\n1,u\n2,v\n3,u\n"); }), HasSubstr("--by-id"));
  EXPECT_EQ(described(sorted, ",k\n1,u\n2,v\n3,w\n4,u\n", {"k"}).annotations.labels.at(0).values,
            (Texts{"w", "u", "v"}));
}

TEST_F(Joins, EachFileHasItsOwnEncoding) {
  const std::string latin = "id,x,y\n\xFC,1,2\nq,3,4\nr,5,6.5\n";
  const std::string utf8 = "id,x,y\n\u00FC,1,2\nq,3,4\nr,5,6.5\n";
  EXPECT_EQ(map_of(latin, utf8, {.encoding = "latin1"}).coordinates.values, kMap);
  EXPECT_THAT(map_refusal(utf8, latin), HasSubstr("--map-encoding"));
  EXPECT_EQ(map_of(utf8, latin, {.map_encoding = "latin1"}).coordinates.values, kMap);
  EXPECT_THAT(error_of([&] { described(utf8, latin); }), HasSubstr("--metadata-encoding"));
  EXPECT_EQ(load(utf8, {.metadata = save("meta", latin), .metadata_encoding = "latin1"})
                .annotations.labels.at(0)
                .values,
            (Texts{"1", "3", "5"}));
}

TEST_F(Joins, AMapMayHaveTheRowsOfEmptyCells) {
  const std::string data = "a,b\n,\n1,1\nNA,1\n,\n2,1\n4,1\n,\n";
  const std::string map = "x,y\n0,0\n1,2\n0,0\n0,0\n3,4\n5,6.5\n";
  for (const std::string& form : {map, map + "0,0\n", std::string("x,y\n1,2\n3,4\n5,6.5\n")}) {
    EXPECT_EQ(map_of(data, form, {.missing = Missing::Drop}).coordinates.values, kMap) << form;
  }
  EXPECT_THAT(map_refusal("a,b\n1,1\n,\n2,1\n", "x,y\n1,2\n3,4\n5,6\n"),
              AllOf(HasSubstr("1 row of empty cells"), HasSubstr("--missing drop")));
}

TEST_F(Joins, AWiderTableNeedsItsColumnsChosen) {
  const std::string map = "size,u,v\n9,1,2\n8,3,4\n9,5,6.5\n";
  EXPECT_THAT(map_refusal(kNamed, map), HasSubstr("--map-columns"));
  EXPECT_EQ(map_of(kNamed, map, {.map_columns = {"u", "v"}}).coordinates.values, kMap);
}

TEST_F(Joins, MismatchesAreCountedAndNamed) {
  EXPECT_THAT(map_refusal(kNamed, "id,x,y\np,1,2\nq,3,4\nz,5,6\n"),
              HasSubstr("lacks 1 id ('r') and has 1 id too many ('z')"));
  EXPECT_THAT(map_refusal(kNamed, "id,x,y\np,1,2\nq,3,4\nq,5,6\n"), HasSubstr("'q' comes twice"));
  EXPECT_THAT(map_refusal(kUnnamed, "x,y\n1,2\n3,4\n"), HasSubstr("the map has 2 rows"));
  EXPECT_THAT(map_refusal(kUnnamed, "x,y\n1,2\n3,\n5,6\n"), HasSubstr("line 3, column 'y'"));
  EXPECT_THAT(map_refusal("id,a\n1,5\n2,6\n3,8\n", ",x,y\n0,1,2\n1,3,4\n2,5,6\n"),
              HasSubstr("--by-position"));
}

TEST_F(Joins, DroppedRowsLeaveTheMapToo) {
  const InputOptions drop{.missing = Missing::Drop};
  for (const std::string data :
       {"id,a,b\np,1,1\nz,NA,1\nq,2,1\nr,4,1\n", "a,b\n1,1\nNA,1\n2,1\n4,1\n"}) {
    for (const std::string map : {"id,x,y\np,1,2\nz,NA,NA\nq,3,4\nr,5,6.5\n",
                                  "x,y\n1,2\n0,0\n3,4\n5,6.5\n", "x,y\n1,2\n3,4\n5,6.5\n"}) {
      EXPECT_EQ(map_of(data, map, drop).coordinates.values, kMap) << data << map;
    }
  }
}

TEST_F(Joins, MetadataJoinsByIdWithItsMismatchesNoted) {
  const std::string metadata =
      "#SampleID\tsite\tday\r\nr\tgut\t007\r\nz\tgut\t1\r\np\tleft palm\t2\r\n";
  const DataSet set = described(kNamed, metadata);
  EXPECT_EQ(set.annotations.labels, (std::vector<LabelColumn>{{"site", {"left palm", "", "gut"}},
                                                              {"day", {"2", "", "007"}}}));
  EXPECT_THAT(set.notes, AllOf(Contains(HasSubstr("lacks 1 id")), Contains(HasSubstr("'z'"))));
  EXPECT_EQ(described(kNamed, metadata, {"day"}).annotations.labels.size(), 1);
  EXPECT_THAT(error_of([&] { described(kNamed, metadata, {"Day"}); }),
              HasSubstr("no column 'Day'"));
  EXPECT_THAT(error_of([&] { described(kNamed, "id,k\nx,u\ny,v\nz,w\n"); }), HasSubstr("none of"));
}

TEST_F(Joins, MetadataComesInManyForms) {
  for (const std::string& data : {kNamed, kUnnamed}) {
    for (const std::string metadata : {"kind\nT cell\nB\nT cell\n", "T cell\nB\nT cell\n",
                                       "id;kind\np;T cell\nq;B\nr;T cell\n"}) {
      EXPECT_EQ(described(data, metadata).annotations.labels.at(0).values,
                (Texts{"T cell", "B", "T cell"}))
          << data << metadata;
    }
  }
  for (const std::string metadata : {"q,v\nr,w\np,u\n", "kind,who\nv,q\nw,r\nu,p\n"}) {
    EXPECT_EQ(described(kNamed, metadata).annotations.labels.at(0).values, (Texts{"u", "v", "w"}));
  }
  const Values codes{7, 0, 7};
  EXPECT_EQ(described(kNamed, npy_file({codes, 3, 1})).annotations.labels.at(0).values,
            (Texts{"7", "0", "7"}));
  EXPECT_THAT(error_of([&] { described(kUnnamed, "1\n2\n"); }), HasSubstr("it has 2 rows"));
}

TEST_F(Joins, ForeignReadersFeedTheSameCode) {
  const Readers readers{[](const ForeignRequest& request) {
    return ForeignData{.table = ",kind,n\np,1,5\nq,2,6\nr,1,7\n",
                       .has_header = true,
                       .text_columns = {"kind"},
                       .array = FloatMatrix{{1, 2, 3}, 3, 1},
                       .notes = {request.format + " " + request.part}};
  }};
  const DataSet set = load_data(save("cells.h5ad", "\x89HDF") + ":X_pca", {}, {}, readers);
  EXPECT_EQ(set.annotations, (Annotations{{"p", "q", "r"}, {{"kind", {"1", "2", "1"}}}}));
  EXPECT_THAT(set.notes, Contains("h5ad X_pca"));
}

TEST_F(Joins, ALoneColumnOfRowNamesIsKept) {
  const Readers readers{[](const ForeignRequest&) {
    return ForeignData{
        .table = "\"\"\np\nq\nr\n", .has_header = true, .array = FloatMatrix{{1, 2, 3}, 3, 1}};
  }};
  EXPECT_EQ(load_data(save("cells.h5ad", "\x89HDF"), {}, {}, readers).annotations.ids,
            (Texts{"p", "q", "r"}));
}

}  // namespace
}  // namespace truemap::io
