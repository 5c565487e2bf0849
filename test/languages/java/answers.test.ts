import { expect } from "vitest";
import { GitProject } from "../../git/repository.js";
import { testWith } from "../../support/engines.js";
import { descendantsOf, serve } from "../../support/server.js";

const pom = (name, more = "") => `<project><groupId>g</groupId><artifactId>${name}</artifactId>${more}</project>`;
const ON_CORE =
  "<dependencies><dependency><groupId>g</groupId><artifactId>core</artifactId></dependency></dependencies>";

const FILES = `-- core/pom.xml --
${pom("core")}
-- core/src/main/java/shop/Cart.java --
package shop;
public class Cart implements java.io.Serializable {
  public Cart() {}
  public int total() { int total = 1; total: for (;;) break total; return total; }
  public int getWeight() { return 2; }
  public void empty() {}
  @Override public String toString() { return "" + getWeight(); }
}
-- core/src/test/java/shop/CartContract.java --
package shop;
import org.junit.jupiter.api.Test;
public abstract class CartContract { @Test void sums() { new Cart().total(); } }
-- core/src/test/java/shop/BigCartIT.java --
package shop;
class BigCartIT extends CartContract {}
-- core/src/test/java/shop/WeightTest.java --
package shop;
class WeightTest {
  static Object[] weights() { return new Object[] { new Cart().getWeight() }; }
  @ParameterizedTest @MethodSource("weights") void weighs(int weight) {}
}
-- web/pom.xml --
${pom("web", ON_CORE)}
-- web/src/main/java/shop/Till.java --
package shop;
import org.absent.*;
@lombok.Data class Line { int price; }
class Receipt { Line line; int sum; public int getSum() { return sum; } }
class Till {
  @PostMapping Receipt pay(Session session) { session.cart().empty(); session.line().getPrice(); return print(); }
  Receipt print() { var receipt = new Receipt(); receipt.getSum(); return receipt; }
  Object spare() { return new Cart() { public void empty() { beep(); } }; }
  void beep() { int times = 1; }
  @Scheduled void close() {}
  public static void main(String[] arguments) { new Cart(); }
}
-- web/src/test/java/shop/SpareTest.java --
package shop;
class SpareTest { @Test void spares() { new Till().spare(); } }
-- web/src/test/java/shop/TillCheck.java --
package shop;
public class TillCheck { @org.testng.annotations.Test public void prints() { new Till().print(); } }
`;

testWith("javac")(
  "Java's callers are certain unless a library may be one, and its changes select their tests, and a killed javac is replaced",
  async () => {
    const project = new GitProject(FILES);
    project.env.TRUEGRAPH_ENGINES = "javac";
    project.commit("First");
    const server = await serve(project);
    await server.settled();
    const about = (symbol) => server.json("relations", { symbol });
    const certain = ["Cart.total", "Cart.getWeight", "Till.print", "Cart.Cart"];
    const uncertain = ["Cart.empty", "Cart.toString", "Receipt.getSum", "Line.price", "Till.close", "Till.main"];
    for (const symbol of [...certain, ...uncertain])
      expect((await about(symbol)).callers_certain, symbol).toBe(certain.includes(symbol));
    expect((await about("Line.price")).mentions).toMatchObject([{ line: 6, why: "unresolved" }]);
    expect((await about("Cart.Cart")).callers.map(({ id }) => id.split("#")[1])).toContain("Till.main");

    expect((await about("Cart")).callers.map(({ id }) => id.split("#")[1])).toContain("Till.spare.new");

    const selectedAfter = async (path, from, to) => {
      const before = project.read(path);
      project.write({ [path]: before.replace(from, to) });
      const selected = await project.text("impact", "--tests");
      project.write({ [path]: before });
      return selected.match(/\w+(?=\.java)/g).sort();
    };
    const cart = "core/src/main/java/shop/Cart.java";
    expect(await selectedAfter(cart, "total = 1", "total = 3")).toEqual(["BigCartIT"]);
    expect(await selectedAfter("web/pom.xml", "</project>", "<name>Web</name></project>")).toEqual([
      "SpareTest",
      "TillCheck",
    ]);
    expect(await selectedAfter(cart, "Cart() {}", "Cart() { int size; }")).toContain("SpareTest");
    const till = "web/src/main/java/shop/Till.java";
    expect(await selectedAfter(till, "times = 1", "times = 2")).toContain("SpareTest");

    const helpers = descendantsOf(server.pid).filter(({ name }) => name === "java");
    expect(helpers).toHaveLength(1);
    process.kill(helpers[0].pid, "SIGKILL");
    project.write({
      [till]: project.read(till).replace("void close() {}", "void close() { var it = this; it.beep(); }"),
    });
    const { callers, callers_certain } = await about("Till.beep");
    expect([callers.map(({ id }) => id.split("#")[1]).sort(), callers_certain]).toEqual([
      ["Till.close", "Till.spare.new.empty"],
      true,
    ]);
  },
);
