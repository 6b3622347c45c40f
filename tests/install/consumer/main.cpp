#include <cstdio>
#include <truemap/check.hpp>
#include <truemap/generate.hpp>
#include <truemap/map.hpp>

int main() {
  const truemap::Generated box = truemap::generate("open-box");
  const truemap::Data data(box.points.view());
  const truemap::MapResult map = truemap::make_map(data);
  std::printf("%.17g\n", truemap::check(data, map.coordinates).trustworthiness);
}
