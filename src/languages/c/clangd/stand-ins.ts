// Without its macros, code that uses a missing library does not even parse. These take their place.

const cases = (names: string, head: string): string =>
  names
    .split(" ")
    .map((name) => `#define ${name}(...) ${head}\n`)
    .join("");
const UNIQUE = "TRUEGRAPH_JOIN(truegraph_test_, __COUNTER__)";
const TEST_BODY = `static void ${UNIQUE}()`;
const HELPERS = `#define TRUEGRAPH_PASTE(a, b) a##b
#define TRUEGRAPH_JOIN(a, b) TRUEGRAPH_PASTE(a, b)
#define TRUEGRAPH_METHOD(name, base) struct name : base { void TestBody(); }; void name::TestBody()
#define TRUEGRAPH_FIXTURE(fixture, ...) TRUEGRAPH_METHOD(${UNIQUE}, fixture)
`;
const withFixture = (names: string): string => cases(names, "TRUEGRAPH_FIXTURE(__VA_ARGS__)");

const GOOGLE_TEST = `#ifndef TEST_F
${HELPERS}${cases("TEST TYPED_TEST TYPED_TEST_P", TEST_BODY)}${withFixture("TEST_F TEST_P")}
namespace testing {
struct Test { virtual ~Test(); virtual void SetUp(); virtual void TearDown(); };
template <class T> struct TestWithParam : Test { static const T& GetParam(); };
}
#endif`;

const CATCH = `${HELPERS}${cases("TEST_CASE SCENARIO", TEST_BODY)}${withFixture("TEST_CASE_METHOD TEST_CASE_FIXTURE")}
${cases("TEST_SUITE", "namespace")}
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

/** The names that these stand-ins, Catch2 and doctest number for the body of a test. No code can use them. */
export const NUMBERED_TEST = /^(truegraph_test_|_?DOCTEST_ANON_|CATCH2_INTERNAL_|_*C_A_T_C_H_)/;
