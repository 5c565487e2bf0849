// Without its macros, code that uses a missing library does not even parse. These take their place.

const cases = (names: string, head: string): string =>
  names
    .split(" ")
    .map((name) => `#define ${name}(...) ${head}\n`)
    .join("");
const TEST_BODY = "static void TRUEGRAPH_JOIN(truegraph_test_, __COUNTER__)()";
const JOIN = "#define TRUEGRAPH_PASTE(a, b) a##b\n#define TRUEGRAPH_JOIN(a, b) TRUEGRAPH_PASTE(a, b)\n";

const GOOGLE_TEST = `#ifndef TEST_F
${JOIN}${cases("TEST TYPED_TEST TYPED_TEST_P", TEST_BODY)}
namespace testing {
struct Test { virtual ~Test(); virtual void SetUp(); virtual void TearDown(); };
template <class T> struct TestWithParam : Test { static const T& GetParam(); };
}
#define TEST_F(fixture, name) struct fixture##_##name##_Test : fixture { void TestBody(); }; void fixture##_##name##_Test::TestBody()
#define TEST_P TEST_F
#endif`;

const CATCH = `${JOIN}${cases("TEST_CASE TEST_CASE_METHOD TEST_CASE_FIXTURE SCENARIO", TEST_BODY)}
${cases("SECTION SUBCASE GIVEN WHEN THEN AND_GIVEN AND_WHEN AND_THEN", "if (true)")}`;

const QT = `${["Q_OBJECT", "Q_GADGET", "Q_INVOKABLE", "Q_SLOTS", "Q_EMIT", "slots", "emit", "QT_BEGIN_NAMESPACE", "QT_END_NAMESPACE"].map((name) => `#define ${name}\n`).join("")}
#define signals public
#define Q_SIGNALS public
${cases("Q_PROPERTY Q_ENUM Q_FLAG Q_INTERFACES Q_DISABLE_COPY Q_DECLARE_METATYPE Q_DECLARE_TR_FUNCTIONS", "")}`;

const STAND_INS: readonly (readonly [header: RegExp, text: string])[] = [
  [/^(gtest\/gtest|gmock\/gmock)\.h$/, GOOGLE_TEST],
  [/(^|\/)(catch\w*\.hpp|doctest\.h)$/, CATCH],
  [/^(Qt\w+\/)?Q[A-Zt]\w+$/, QT],
];

export const standInFor = (header: string): string => STAND_INS.find(([name]) => name.test(header))?.[1] ?? "";
