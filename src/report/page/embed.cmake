# Writes the bytes of INPUT to OUTPUT as the definition of `viewer_template`.
file(READ "${INPUT}" digits HEX)
string(REGEX REPLACE "(................................)" "\\1\n" digits "${digits}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${digits}")
file(
  WRITE "${OUTPUT}"
  "#include \"report/page/viewer_template.hpp\"

std::string_view truemap::page::viewer_template() {
  static constexpr unsigned char kBytes[] = {\n${bytes}};
  return {reinterpret_cast<const char*>(kBytes), sizeof kBytes};
}
")
