import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Symbol.MethodSymbol;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.code.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Links methods to those that they override. */
final class Overrides {
  private final Types types;
  private final Declarations declarations;
  private final MissingTypes missing;
  private final Map<Symbol, Set<Symbol>> lineages = new HashMap<>();

  Overrides(Types types, Declarations declarations, MissingTypes missing) {
    this.types = types;
    this.declarations = declarations;
    this.missing = missing;
  }

  /** `offset` is where the class is named. */
  void addAllOf(ClassSymbol type, int offset, Reading reading) {
    for (Symbol member : type.members().getSymbols()) {
      if (!(member instanceof MethodSymbol method) || !isVirtual(method)) continue;
      Reading.Place from = declarations.placeOf(method);
      for (Symbol base : basesOf(type))
        for (MethodSymbol above : nearest(base, method, type))
          reading.addOverride(from.offset(), from, declarations.placeOf(above));
    }
    // In `class C extends A implements I`, a method that C inherits from A may implement one of I.
    Symbol parent = types.supertype(type.type).tsym;
    if (parent == null || type.isInterface()) return;
    for (Symbol base : lineageOf(type)) {
      if (!base.isInterface() || lineageOf(parent).contains(base) || declarations.of(base) == null) continue;
      for (Symbol member : base.members().getSymbols()) {
        if (!(member instanceof MethodSymbol method) || !isVirtual(method)) continue;
        for (MethodSymbol serving : nearest(type, method, type))
          if (serving.owner != type && !serving.owner.isInterface())
            reading.addOverride(offset, declarations.placeOf(serving), declarations.placeOf(method));
      }
    }
  }

  private static boolean isVirtual(MethodSymbol method) {
    return !method.isStatic() && !method.isPrivate() && !method.isConstructor();
  }

  /** The methods with the same signature in a type, or else the nearest in each of its bases. */
  private List<MethodSymbol> nearest(Symbol type, MethodSymbol method, ClassSymbol heir) {
    List<MethodSymbol> found = new ArrayList<>();
    for (Symbol member : type.members().getSymbolsByName(method.name))
      if (member instanceof MethodSymbol other && isVirtual(other) && other.isInheritedIn(heir, types)
          && haveSameParameters(heir.type, method, other))
        found.add(other);
    if (found.isEmpty())
      for (Symbol base : basesOf(type)) found.addAll(nearest(base, method, heir));
    return found;
  }

  /** To javac a missing type equals any other, so those are compared by their names. */
  boolean haveSameParameters(Type site, MethodSymbol method, MethodSymbol other) {
    Type signature = types.memberType(site, method);
    Type otherSignature = types.memberType(site, other);
    List<Type> own = signature.getParameterTypes();
    List<Type> others = otherSignature.getParameterTypes();
    if (own.size() != others.size()) return false;
    for (int at = 0; at < own.size(); at++) {
      boolean isLost = MissingTypes.isLost(own.get(at));
      if (isLost != MissingTypes.isLost(others.get(at))) return false;
      if (!isLost && !types.isSameType(types.erasure(own.get(at)), types.erasure(others.get(at)))
          && !isErasureOf(own.get(at), other, at))
        return false;
      if (isLost && !mayBeSame(nameOf(method, at, own.get(at)), nameOf(other, at, others.get(at)))) return false;
    }
    return true;
  }

  /** `put(Object item)` overrides `put(T item)`, whatever T is. */
  private boolean isErasureOf(Type type, MethodSymbol method, int position) {
    Type declared = method.type.getParameterTypes().get(position);
    return !MissingTypes.isLost(declared) && types.isSameType(type, types.erasure(declared));
  }

  private static boolean mayBeSame(String name, String other) {
    return name.equals(other) || !MissingTypes.isCapitalised(name) || !MissingTypes.isCapitalised(other);
  }

  private String nameOf(MethodSymbol method, int position, Type asMember) {
    var written = MissingTypes.isLost(method.type.getParameterTypes().get(position))
        ? missing.parameterOf(method, position)
        : null;
    return written == null ? asMember.tsym.name.toString() : written.name();
  }

  private List<Symbol> basesOf(Symbol type) {
    List<Symbol> bases = new ArrayList<>();
    for (Type base : types.interfaces(type.type).prepend(types.supertype(type.type)))
      if (!MissingTypes.isLost(base) && base.tsym instanceof ClassSymbol) bases.add(base.tsym);
    return bases;
  }

  /** A class, its superclasses, and then its interfaces, each before those that it extends. */
  Set<Symbol> lineageOf(Symbol type) {
    Set<Symbol> lineage = lineages.get(type);
    if (lineage != null) return lineage;
    lineage = new LinkedHashSet<>(List.of(type));
    lineages.put(type, lineage);
    for (Symbol base : basesOf(type))
      for (Symbol each : List.copyOf(lineageOf(base))) {
        if (each.isInterface() || type.isInterface()) lineage.remove(each);
        lineage.add(each);
      }
    return lineage;
  }
}
