// What `src/os/` must do alike on every system. `make test-platforms` runs it on others.

#include "os/os.hpp"

#include <atomic>
#include <thread>

#include "files.hpp"
#include "io/byte_stream.hpp"
#include "os/per_thread.hpp"

namespace truemap::io {
namespace {

using namespace std::string_literals;
using System = Files;

struct Encoded {
  const char* encoding;
  std::string bytes;
  std::string text;
};

TEST(Decoder, TakesBytesThatAreCutAnywhere) {
  const std::string all = "a\u00FC\u20AC\U0001F600z";
  for (const Encoded& sample :
       std::vector<Encoded>{{"UTF-8", all, all},
                            {"utf-16le", "a\0\xFC\0\xAC\x20\x3D\xD8\0\xDEz\0"s, all},
                            {"utf-16be", "\0a\0\xFC\x20\xAC\xD8\x3D\xDE\0\0z"s, all},
                            {"utf-32le", "a\0\0\0\xFC\0\0\0\xAC\x20\0\0\0\xF6\x01\0z\0\0\0"s, all},
                            {"utf-32be", "\0\0\0a\0\0\0\xFC\0\0\x20\xAC\0\x01\xF6\0\0\0\0z"s, all},
                            {"windows-1252", "a\xFC\x80z", "a\u00FC\u20ACz"},
                            {"ISO-8859-15", "a\xFC\xA4z", "a\u00FC\u20ACz"},
                            {"Shift_JIS", "a\x92\x6E\x90\x7Dz", "a\u5730\u56F3z"}}) {
    for (std::size_t cut = 0; cut <= sample.bytes.size(); ++cut) {
      const auto decoder = os::Decoder::of(sample.encoding);
      ASSERT_NE(decoder, nullptr) << sample.encoding;
      std::string text;
      std::string bytes = sample.bytes.substr(0, cut);
      EXPECT_TRUE(decoder->decode(bytes, false, text));
      bytes += sample.bytes.substr(cut);
      EXPECT_TRUE(decoder->decode(bytes, true, text));
      EXPECT_EQ(text, sample.text) << sample.encoding << " cut at " << cut;
    }
  }
}

TEST(Decoder, StopsWhereTheBytesAreNoText) {
  for (Encoded sample : std::vector<Encoded>{{"utf-8", "z\xC3\xBC\xFCzzzzzzzzz", "z\u00FC"},
                                             {"utf-8", "z\xE2\x82", "z"},
                                             {"utf-8", "z\xED\xA0\x80zzzz", "z"},
                                             {"utf-16le", "z\0\x3D\xD8z\0z\0z\0"s, "z"},
                                             {"utf-32le", "z\0\0\0\0\0\x11\0"s, "z"}}) {
    const auto decoder = os::Decoder::of(sample.encoding);
    ASSERT_NE(decoder, nullptr) << sample.encoding;
    std::string text;
    EXPECT_FALSE(decoder->decode(sample.bytes, true, text));
    EXPECT_EQ(text, sample.text) << sample.encoding;
  }
}

TEST_F(System, Utf16GoesByItsMarkOrElseIsLittleEndian) {
  std::string little;
  std::string big;
  for (const char letter : "id,a\nZ\xFCrich,1\nb,2\nc,3\n"s) {
    little += {letter, '\0'};
    big += {'\0', letter};
  }
  for (const std::string& content : {little, "\xFF\xFE" + little, "\xFE\xFF" + big}) {
    EXPECT_EQ(load(content, {.encoding = "UTF-16"}).annotations.ids[0], "Z\u00FCrich");
  }
}

TEST_F(System, NamesAreUtf8) {
  save("\u00FC\u5730\U0001F600", "");
  const os::Path found = std::filesystem::directory_iterator(folder_)->path().filename();
  EXPECT_TRUE(found.u16string() == u"\u00FC\u5730\U0001F600");
  EXPECT_EQ(os::name_of(found), "\u00FC\u5730\U0001F600");
}

TEST_F(System, TheSizeOfAFileMayPass32Bits) {
  constexpr std::uint64_t kBytes = (std::uint64_t{1} << 32U) + 7;
  const os::Path file = os::path_of(save("large", "ab"));
  std::ofstream(file, std::ios::binary | std::ios::in).seekp(kBytes - 1).put('z');
  truemap::Run run({.threads = 1});
  ByteStream bytes = ByteStream::open(file, run);
  EXPECT_EQ(bytes.peek(2), "ab");
  EXPECT_EQ(bytes.bytes_left(), kBytes);
}

TEST(PerThread, EachHasItsOwnUntilItEnds) {
  static std::atomic<int> released;
  struct Counted {
    std::vector<int> values{0};
    ~Counted() { released += values[0]; }
  };
  released = 0;
  for (int i = 0; i < 3; ++i) {
    std::thread([] {
      for (int use = 1; use <= 2; ++use) EXPECT_EQ(++os::per_thread<Counted>().values[0], use);
    }).join();
  }
  EXPECT_EQ(released, 6);
}

}  // namespace
}  // namespace truemap::io
