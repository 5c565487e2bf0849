import { dirname } from "node:path";
import { expect } from "vitest";
import { findJdks } from "../../../src/languages/jvm/jdk.js";
import { projectFor, testWith } from "../../support/engines.js";
import { edgesIn, linesIn } from "../../support/project.js";

const LANGUAGE = `-- Parts.java --
package mill;
interface Turns { void turn(); }
interface Sized { int size(); }
class Wheel { Wheel() {} Wheel(int spokes) { this(); } public void turn() {} }
class Stone extends Wheel implements Turns { Stone() {} int weight() { return 1; } }
record Sack(int size) implements Sized { Sack() { this(1); } int weight() { return size; } }
enum Grain {
  RYE(1) { int days() { return super.days(); } }, OAT(2);
  Grain(int rank) {}
  int days() { return 0; }
}
@interface Grade { int value(); int rank() default 0; }
-- Miller.java --
package mill;
import static mill.Grain.OAT;
import java.util.List;
import java.util.function.Supplier;
class Miller {
  int generic(List<Stone> all) { return all.get(0).weight(); }
  void lambda(List<Sack> all) { all.forEach(each -> each.weight()); }
  void reference(List<Stone> all) { all.forEach(Stone::weight); Supplier<Wheel> maker = Wheel::new; }
  int accessor(Object any) { return any instanceof Sack sack ? sack.size() : OAT.days(); }
  Object anonymous() { return new Wheel(2) { public void turn() { super.turn(); } }; }
  void local() { class Stone { void weight() {} } new Stone().weight(); }
  @Grade(3) int pick(Grain grain) { return switch (grain) { case RYE -> 1; default -> 0; }; }
}
-- Sorter.java --
package mill;
class Sorter {
  int newer(Object any) { return switch (any) { case Sack(int size) -> size; case Stone one -> one.weight(); default -> 0; }; }
  int older(Sack sack) { return sack.weight(); }
}
`;

const MISSING_TYPES = `-- Clinic.java --
package vet;
import java.util.List;
import org.absent.*;
import org.springframework.data.jpa.repository.JpaRepository;
import static org.mockito.Mockito.verify;
class Pet { String name() { return ""; } void feed() {} }
class Toy { String name() { return ""; } void feed() {} }
interface Pets extends JpaRepository<Pet, Integer> { List<Pet> findByName(String name); }
class Log { Toy note(String text) { return null; } void file(Ticket ticket) {} }
class Diary extends Log { Pet note(Integer day) { return null; } void file(Letter letter) {} }
class Desk extends Counter { void ring(Object any) {} void seat(Pet pet) {} }
class Clinic {
  void found(Pets pets) { pets.findById(1).orElseThrow().feed(); }
  void derived(Pets pets, Ticket ticket) { pets.findByName(ticket.text()).forEach(each -> each.name()); }
  void mocked(Toy toy) { verify(toy).feed(); }
  void foreign(Ticket ticket) { ticket.feed(); }
  void lost(Diary diary, Ticket ticket) { diary.note(ticket.text()).feed(); }
  void named(Diary diary, Ticket ticket) { diary.file(ticket); }
  void inherited(Desk desk, Pet pet) { desk.seat(pet); desk.ring("now"); desk.feed(); }
  void inLambda(Ticket ticket, Pet pet) { ticket.later(() -> pet.feed()); ticket.each(Toy::name); }
}
`;

const IMPORTS = `-- post/Letter.java --
package post;
public class Letter {
  public void send() {}
  public static Letter check(Letter letter) { return letter; }
  public static void weigh(String grams) {}
  public static String stamp() { return ""; }
}
class Scale { static void weigh(Integer grams) {} }
class Tray { void put(String text) {} }
class Slot extends Tray { void put(Object any) {} }
-- post/Abroad.java --
package post;
import org.absent.Letter;
class Abroad extends Letter { public void send() {} void namesake(Letter letter) { letter.send(); Letter.stamp(); new Letter(); } }
-- post/Office.java --
package post;
import org.absent.*;
import static org.absent.Checks.check;
import static post.Letter.check;
import static post.Letter.*;
import static post.Scale.*;
class Office extends Building {
  Office() { super(Letter.stamp(), () -> new Letter()); }
}
class Clerk {
  void constant(Slot slot) { slot.put(Headers.ACCEPT); }
  void joined(Slot slot, Form form) { slot.put("No. " + form.number()); }
  void theirs(Form form) { check(form.body()); }
  void ours(Letter letter) { check(letter); weigh(1); }
  void either(Form form) { weigh(form.weight()); }
}
`;

const LOMBOK = `-- Hotel.java --
package hotel;
import java.util.List;
import lombok.*;
import lombok.experimental.*;
import lombok.extern.slf4j.Slf4j;
class Room { void clean() {} void info() {} }
@Data @Builder class Stay { private Room room; private boolean paid; @Singular List<Room> extras; }
@Value @With @Accessors(fluent = true) class Key { Room door; }
@Getter @SuperBuilder class Guest { Room home; }
@SuperBuilder class Regular extends Guest { int visits; }
@Slf4j class Front {
  void data(Stay stay) { stay.getRoom().clean(); stay.setPaid(stay.isPaid()); log.info(); }
  void built() { val stay = Stay.builder().extra(null).build(); stay.getRoom(); }
  void value(Room room) { new Key(room).withDoor(room).door().clean(); }
  void inherited() { Regular.builder().home(null).visits(1).build().getHome().clean(); }
}
`;

const EXPECTED = `
  calls Wheel.Wheel -> Wheel.Wheel
  calls Sack.Sack -> Sack
  calls Stone.Stone -> Wheel.Wheel
  calls Grain.RYE -> Grain.Grain
  calls Grain.OAT -> Grain.Grain
  calls Grain.RYE.days -> Grain.days
  calls Miller.generic -> Stone.weight
  calls Miller.lambda -> Sack.weight
  calls Miller.accessor -> Sack.size
  calls Miller.accessor -> Grain.days
  calls Miller.anonymous.new -> Wheel
  calls Miller.anonymous.new.turn -> Wheel.turn
  calls Miller.local -> Miller.local.Stone
  calls Miller.local -> Miller.local.Stone.weight
  calls Sorter.newer -> Stone.weight
  calls Sorter.older -> Sack.weight
  extends Stone -> Wheel
  extends Miller.anonymous.new -> Wheel
  implements Stone -> Turns
  implements Sack -> Sized
  overrides Wheel.turn -> Turns.turn
  overrides Sack.size -> Sized.size
  overrides Grain.RYE.days -> Grain.days
  overrides Miller.anonymous.new.turn -> Wheel.turn

  calls Clinic.found -> Pet.feed
  calls Clinic.derived -> Pets.findByName
  calls Clinic.derived -> Pet.name
  calls Clinic.mocked -> Toy.feed
  calls Clinic.lost -> Log.note ?
  calls Clinic.named -> Log.file
  calls Clinic.inherited -> Desk.seat
  calls Clinic.inherited -> Desk.ring ?
  calls Clinic.inLambda -> Pet.feed
  extends Diary -> Log

  calls Office.Office -> Letter.stamp
  calls Office.Office -> Letter
  calls Clerk.constant -> Tray.put ?
  calls Clerk.joined -> Tray.put
  calls Clerk.theirs -> Letter.check ?
  calls Clerk.ours -> Letter.check
  calls Clerk.ours -> Scale.weigh
  calls Clerk.either -> Letter.weigh ?
  extends Slot -> Tray

  calls Front.data -> Stay.room
  calls Front.data -> Room.clean
  calls Front.data -> Stay.paid
  calls Front.built -> Stay.extras
  calls Front.built -> Stay
  calls Front.built -> Stay.room
  calls Front.value -> Key
  calls Front.value -> Key.door
  calls Front.value -> Room.clean
  calls Front.inherited -> Guest.home
  calls Front.inherited -> Regular.visits
  calls Front.inherited -> Regular
  calls Front.inherited -> Room.clean
  extends Regular -> Guest`;

const REFERENCES = `
  references Miller.reference -> Stone.weight
  references Miller.reference -> Wheel
  references Miller.accessor -> Grain.OAT
  references Miller.pick -> Grain.RYE
  references Miller.pick -> Grade.value
  references Clinic.inLambda -> Toy.name`;

const jdks = findJdks(import.meta.dirname);

for (const jdk of new Set([jdks[0], jdks.at(-1)]))
  testWith("javac")(`Java's edges, with missing types and Lombok (JDK ${jdk?.version})`, async () => {
    const project = projectFor("javac", LANGUAGE + MISSING_TYPES + IMPORTS + LOMBOK);
    project.env.TRUEGRAPH_ENGINE_JDK = dirname(dirname(jdk.program));
    const rows = await project.graph();
    const found = (...kinds) => [...new Set(edgesIn(rows, ...kinds).map((edge) => edge.replace(/\S+#/g, "")))].sort();
    // The result of an overload that is only likely may be guessed at, but is never exact.
    const edges = found("calls", "extends", "implements", "overrides").filter(
      (edge) => !/lost -> \w+\.feed \?/.test(edge),
    );
    // Where a JDK cannot read a record's pattern, the name rules guess.
    const isOld = Number.parseInt(jdk.version, 10) < 21;
    expect(edges).toEqual(linesIn(isOld ? EXPECTED.replace(/Sorter\.newer.*/, "$& ?") : EXPECTED).sort());
    expect(found("references")).toEqual(expect.arrayContaining(linesIn(REFERENCES)));
    expect(rows.filter(({ type, status }) => type === "file" && status !== "ok")).toEqual([]);
  });
