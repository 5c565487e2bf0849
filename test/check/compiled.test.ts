import { testWith } from "../support/engines.js";
import { expectProblems } from "./edited-project.js";

testWith("javac")("Java: overloads, constructors, interfaces, and classes named in XML", () =>
  expectProblems(
    `
-- src/shop/Mailer.java => src/shop/mail/Mailer.java --
-package shop;
+package shop.mail;
public class Mailer {}
-- src/shop/Cart.java --
package shop;
public class Cart {
-  public Cart() {}
+  public Cart(int limit) {}
  public void add(String item) {}
-  public void add(String item, int count) {}
-  public int total(int tax) { return tax; }
+  public int total(int tax, int tip) { return tax; }
-  public int size() { return 0; }
+  public int count() { return 0; }
}
-- src/shop/Store.java --
package shop;
public interface Store {
-  default void load() {}
+  void save(int id);
+  default void flush() { return; }
}
-- src/web/Disk.java --
package web;
import shop.Cart;
import shop.Mailer;  ⇐ was moved
import shop.Store;
public class Disk implements Store {  ⇐ lacks \`save\`
  @Override public void load() {  ⇐ was removed
    Cart cart = new Cart();  ⇐ lacks \`limit\`
    cart.add("a");
    cart.add("a", 2);  ⇐ 1 too many
    cart.total(1);  ⇐ lacks \`tip\`
    cart.size();  ⇐ renamed to \`count\`
    new java.util.ArrayList<String>().size();
    new Mailer();
  }
}
-- beans.xml --
<bean class="shop.Mailer"/>  ⇐ was moved
-- src/shop/Order.java --
package shop;
import lombok.Data;
@Data
public class Order {
  private final String id;
+  private final int size;
-  private String mail;
+  private String address;
-  public void ship() {}
+  void ship() {}
-  public void pay(String card) {}
+  public void pay(java.util.UUID card) {}
}
-- src/shop/Line.java --
package shop;
-import java.util.List;
-public record Line(String name) {}
+public record Line(String title) {}
class Lines { List<String> all; }  ⇐ \`List\` is no longer imported
class Packer { void pack(Order order) { order.ship(); } }
-- src/web/Orders.java --
package web;
import shop.Line;
import shop.Order;
class Orders {
  void show(Line line, String card) {
    Order order = new Order("a");  ⇐ lacks \`size\`
    order.getMail();  ⇐ \`Order.mail\` was renamed
    order.ship();  ⇐ open only to its own package
    order.pay(card);  ⇐ passes the String \`card\`
    line.name();  ⇐ \`Line.name\` was
  }
}
-- src/shop/Parcel.java --
package shop;
public class Parcel {
+  Parcel(int weight) {}
-  public static enum Size { SMALL, LARGE }
+  public enum Size { SMALL, LARGE, HUGE }
}
-- src/shop/Post.java --
package shop;
class Box extends Parcel {}  ⇐ constructor of \`Parcel\` with no arguments
class Tube extends Parcel {
  Tube() { this(1); }
  Tube(int length) {}  ⇐ constructor of \`Parcel\` with no arguments
  int price(Parcel.Size size) {
    switch (size) { case SMALL: return 0; }
    int tax = switch (size) { case SMALL -> 1; default -> 2; };
    return switch (size) {  ⇐ lacks \`HUGE\`
      case SMALL, LARGE -> tax;
    };
  }
}
abstract class Shelf implements Store {}
`,
    { isIndexed: true },
  ),
);

testWith("dotnet")("C#: named and optional arguments, extension methods, properties and overrides", () =>
  expectProblems(`
-- Shop.csproj --
<Project Sdk="Microsoft.NET.Sdk"></Project>
-- Cart.cs --
namespace Shop;
public interface IStore {
  void Load();
+  int Limit { get; }
}
public class Cart {
-  public int Size { get; set; }
+  public int Count { get; set; }
-  public void Add(string item, int count = 1) {}
+  public void Add(string item, int amount = 1, params int[] more) {}
-  public virtual void Clear() {}
}
public static class Sums {
-  public static int Total(this Cart cart) => 1;
+  public static int Total(this Cart cart, int tax) => 1;
}
-- Disk.cs --
namespace Shop;
public class Disk : Cart, IStore {  ⇐ lacks \`Limit\`
  public override void Clear() {}  ⇐ was removed
  public void Load() {
    var cart = new Cart();
    cart.Add("a");
    cart.Add("a", count: 2);  ⇐ passes \`count\`
    cart.Total();  ⇐ lacks \`tax\`
    Sums.Total(cart, 1);
    cart.Add("b", cart.Size);  ⇐ renamed to \`Count\`
  }
}
-- Mailer.cs --
-namespace Shop.Mail;
+namespace Shop.Post;
public class Mailer {}
-- Order.cs --
namespace Shop;
public partial class Order {
-  public int Weight { get; set; }
+  protected int Weight { get; set; }
-  public void Ship() {}
-  public int Total { get; set; }
+  [ObservableProperty] private int _total;
}
-- Orders.cs --
using Shop.Mail;
namespace Shop;
class Orders {
  int Show(Order order) {
    new Mailer();  ⇐ no longer imported
    var total = order.Total;
    order.Ship();  ⇐ \`Order.Ship\` was removed
    return order.Weight;  ⇐ its type and the heirs
  }
}
-- Parcel.cs --
namespace Shop;
public class Parcel {
+  public required string Label { get; init; }
  int weight;
-  public void SetWeight(int value) {
+  public int Weight { set {
    weight = value;
-  }
+  } }
}
public class Tube {
+  public Tube(int length) {}
}
-- Post.cs --
namespace Shop;
abstract class Shelf : IStore { public abstract void Load(); }  ⇐ lacks \`Limit\`
abstract class Rack : IStore { public abstract void Load(); public abstract int Limit { get; } }
abstract class TallRack : Rack {}
class Roll : Tube {  ⇐ constructor of \`Tube\` with no arguments
  object Send() {
    Parcel first = new();  ⇐ lacks \`Label\`
+    var second = new Parcel { Label = "a" };
    return new Parcel { };  ⇐ lacks \`Label\`
  }
}
-- Views/Cart.cshtml --
@model Shop.Cart
<p>@Model.Size</p>  ⇐ renamed to \`Count\`
`),
);

testWith("clangd")("C++: headers, default arguments and pure virtual methods", () =>
  expectProblems(`
-- old.h => --
inline int convert() { return 1; }
-- cart.h --
-int total(int a, int b = 1);
+int total(int a, int b = 1, int c = 2);
-inline int weigh(int a) { return a; }
+inline int weigh(int a, int b) { return a; }
-inline int clear() { return 0; }
+inline int empty() { return 0; }
struct Store {
  virtual void load() = 0;
+  virtual void save() = 0;
};
-- cart.cpp --
#include "cart.h"
-int total(int a, int b) { return a; }
+int total(int a, int b, int c) { return a; }
-- old.cpp --
#include "old.h"  ⇐ old.h was deleted
-- pay.cpp --
#include "cart.h"
struct Disk : Store {  ⇐ lacks \`save\`
  void load() override {}
};
void pay() {
  total(1);
  weigh(1);  ⇐ lacks \`b\`
  clear();  ⇐ renamed to \`empty\`
}
-- tax.h => money/tax.h --
inline int rate() { return 2; }
-- tax.cpp --
#include "tax.h"  ⇐ was moved to money/tax.h
-- order.h --
-int send(int id, char *to);
+int send(char *to, int id);
int ship(int id);  ⇐ The body of \`ship\` is gone
class Order {
 public:
-  Order();
+  Order(int id, int size);
-  void close();
+  void finish();
-  int size;
 private:
+  int size;
};
-- order.cpp --
#include "order.h"
-int ship(int id) { return id; }
int send(int id, char *to) { return id; }  ⇐ The declaration of \`send\` now takes (to, id)
int resend() { return send(0, 0); }
void Order::close() {}  ⇐ The declaration of \`Order.close\` is gone
int open() {
  Order order;  ⇐ fits none
  return ship(order.size);  ⇐ open only to its own type
}
`),
);
