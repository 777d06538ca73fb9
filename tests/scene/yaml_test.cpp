#include <fmt/core.h>

#include <locale>

#include "tests/support/reader_test.h"

namespace goldlight::test {
namespace {

class Yaml : public ReaderTest {
 protected:
  [[nodiscard]] Field parse(const std::string& bytes) const { return readYaml(box().write("a.yaml", bytes)); }
};

std::string inUtf16(std::u16string_view text, bool bigEndian) {
  std::string bytes;
  for (const char16_t unit : text)
    for (const int shift : {bigEndian ? 8 : 0, bigEndian ? 0 : 8}) bytes += static_cast<char>(unit >> shift);
  return bytes;
}

TEST_F(Yaml, EveryEncodingAndLineEndGivesTheSameText) {
  for (const std::string& bytes : std::vector<std::string>{
           "a: 1\nb: é😀\n", "\uFEFFa: 1\r\nb: é😀", "a: 1\rb: é😀\r", "# caf\xE9 in Latin-1\na: 1\nb: é😀",
           inUtf16(u"\uFEFFa: 1\r\nb: é😀\r\n", false), inUtf16(u"\uFEFFa: 1\nb: é😀", true),
           "---\na: 1\nb: 'é😀'\n...\n", "%YAML 1.2\n---\na:\t1\t# tabs\nb: \"é😀\"\n---\n",
           "  a: 1\t\n\t# note\n  b: é😀\t\n\t\n", "{\n\t\"a\": 1,\n\t\"b\": \"é😀\",\n}"}) {
    const Field document = parse(bytes);
    EXPECT_EQ(document.required("a").number(), 1) << bytes;
    EXPECT_EQ(document.required("b").text(), "é😀") << bytes;
  }
}

TEST_F(Yaml, PlacesInJsonAreWhereTheUserSeesThem) {
  const Field document = parse("{\"a\": 1,\n \"b\": 2}");
  EXPECT_THAT(document.required("a").place(), HasSubstr("a.yaml:1:7"));
  EXPECT_THAT(document.required("b").place(), HasSubstr("a.yaml:2:7"));
}

TEST_F(Yaml, JsonMayEscapeAnyCharacter) {
  const Field document = parse(R"({"a": "\u00e9\ud83d\uDE00!", "b": "\\ud83d\\ude00"})");
  EXPECT_EQ(document.required("a").text(), "é😀!");
  EXPECT_EQ(document.required("b").text(), R"(\ud83d\ude00)");
  EXPECT_THAT(errorOf([&] { return parse(R"({"a": "\ud83d"})"); }), HasSubstr("invalid unicode"));
}

TEST_F(Yaml, NumbersAreDecimal) {
  EXPECT_THAT(parse("[010, 1e1, +10, 10., 1.0E+1, .5, -.5, '2', 00.25]").numbers(9),
              ElementsAre(10, 10, 10, 10, 10, 0.5, -0.5, 2, 0.25));
  EXPECT_EQ(parse("1.28e2").integer(0, 200), 128);
  for (const char* text : {"0x10", "1_000", "1,5", "1 000", ".inf", "inf", "nan", "1e999", "1.0f", "5%",
                           "+-1", "−1", "1:30", "true"})
    EXPECT_THAT(errorOf([&] { return parse(text).number(); }),
                HasSubstr("a.yaml:1:1: expected a finite decimal number"))
        << text;
}

TEST_F(Yaml, ADecimalCommaLocaleChangesNothing) {
  struct DecimalComma : std::numpunct<char> {
    [[nodiscard]] char do_decimal_point() const override { return ','; }
    [[nodiscard]] char do_thousands_sep() const override { return '.'; }
    [[nodiscard]] std::string do_grouping() const override { return "\3"; }
  };
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new DecimalComma));
  const double value = parse("0.125").number();
  std::locale::global(before);
  EXPECT_EQ(value, 0.125);
}

TEST_F(Yaml, AMapsOwnKeysWinOverMergedOnesAndTheFirstMergedOverTheSecond) {
  const Field merged =
      parse("a: &a {x: 1, y: 1, n: {p: 1}}\nb: &b {y: 2, z: 2}\nc: {x: 3, <<: [*a, *b], n: {q: 3}}")
          .required("c");
  EXPECT_EQ(merged.required("x").number(), 3);
  EXPECT_EQ(merged.required("y").number(), 1);
  EXPECT_EQ(merged.required("z").number(), 2);
  EXPECT_FALSE(merged.required("n").find("p"));
}

TEST_F(Yaml, WordsThatYamlGivesAMeaningStayText) {
  for (const std::string word : {"no", "007", "null", "NULL", "1e3", "~"})
    EXPECT_EQ(parse(fmt::format("{0}: {0}", word)).required(word).text(), word);
  EXPECT_THAT(errorOf([&] { return parse("a:\nnull: 1").required("a").text(); }),
              HasSubstr("1:1: a: expected text, got nothing"));
}

TEST_F(Yaml, MistakesThatYamlCppLetsThroughOrMisnamesAreNamed) {
  std::string aliases = "a0: &a0 x\n";
  for (int i = 1; i < 30; ++i) aliases += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", i, i - 1);
  for (const auto& [text, says] : std::vector<Refusal>{
           {"a: 1\nb: 2\na: 3", "a.yaml:3:1: the key \"a\" is repeated; it is already on line 1"},
           {"a: \"x\nb: 2\n", "1:4: the quote that opens here is never closed"},
           {"a: &n 'it''s\nb: 2", "1:4: the quote that opens here is never closed"},
           {"a: \"x\nb: \"y\"\n", "1:4: the quote that opens here is not closed on its line"},
           {" a: 1\nb: 2", "2:1: unexpected text after the end of the document"},
           {"a: 1\n---\nb: 2", "3:1: a second document"},
           {"{a: 1},", "stray comma"},
           {",", "comma"},
           {"a: &a [*a]", "inside its own anchor"},
           {aliases, "limit of 10 million"},
           {"a:\n\tb: 1", "indented with a tab"},
           {"a:\n  b: 1\n \tc: 2", "indented with a tab"},
           {"a:\n\t- 1", "indented with a tab"},
           {"a: [1, 2\nb: 3\nc: 4", "1:4: the bracket that opens here is not closed"},
           {"a: 1\n  b: 2", "check the indentation"},
           {"a: \"C:\\Users\"", "backslash"},
           {"a: 1\nb:\u00A02\nc: 3", "line 2 has a no-break space"},
           {"// note\n{\n\"a\": 1}", "a.yaml:1:1: a comment starts with #"},
           {"a: 1\n// note\nb: 2", "a.yaml:2:1: a comment starts with #"},
           {"```yaml\na: 1\n```", "Markdown fence"},
           {"a: 1\n#\x04\nb: 2", "a.yaml:2: this line holds the control character 4"},
           {"a: *.yaml", "put quotes around"},
           {"a: caf\xE9", "not UTF-8"},
           {std::string("a\0:\0", 4), "not text"},
           {"{[a]: 1}", "expected a key"},
           {"<<: 1", "<< merges a map"},
           {std::string(100, '[') + std::string(100, ']'), "nest deeper than the limit of 64"},
           {std::string(1'000'000, '['), "nest deeper than the limit of 64"},
           {std::string((32 << 20) + 1, '#'), "limit of 32 MiB"}}) {
    const std::string& bytes = text;
    EXPECT_THAT(errorOf([&] { return parse(bytes); }), HasSubstr(says)) << text.substr(0, 80);
  }
}

TEST_F(Yaml, AMessageGivesThePlaceThePathAndAHint) {
  expectRefused(
      {{"lights:\n  - type: spot\n    outer_angle: 120",
        "scene.yaml:3:18: lights[0].outer_angle: expected at most 90 degrees from the axis, got 120\n"
        "  hint: this is the half angle; a 120-degree cone is 60"},
       {"image: {szie: [1, 1]}", "1:9: image: unknown key \"szie\"\n  hint: did you mean \"size\"?"},
       {"Frames: 2", "did you mean \"frames\"?"},
       {"image: {samples:4}", "put a space after the colon"},
       {"resolve: {exposure: 0,5}", "write decimal numbers with a point"},
       {"ambient: #102030", "put quotes around"},
       {"profile: three", "expected one of gltf, threejs, skyx, got \"three\""},
       {"version: 2\nnew_key: 1", "version 2 is later than this goldlight reads"}});
}

}  // namespace
}  // namespace goldlight::test
