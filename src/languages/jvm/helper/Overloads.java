import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symbol.MethodSymbol;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.code.TypeTag;
import com.sun.tools.javac.code.Types;
import com.sun.tools.javac.util.Name;
import java.util.ArrayList;
import java.util.List;

/**
 * Checks javac's choice of a method where types are missing. To javac a missing type fits everything, so it takes any
 * overload, or none. A class's overloads are one symbol, so it is enough to know the class.
 */
final class Overloads {
  /** `isResultSure` says that every overload that may be meant returns the same type. */
  record Choice(MethodSymbol method, boolean isSure, boolean isResultSure, boolean areParametersSure) {}

  private enum Fit {
    NO,
    MAYBE,
    /** It fits, and a method of a missing base might fit better. */
    LOOSELY,
    /** It fits, and no method of a dependency can fit better. */
    WELL,
    EXACTLY
  }

  private final Types types;
  private final Declarations declarations;
  private final MissingTypes missing;
  private final Overrides overrides;

  Overloads(Types types, Declarations declarations, MissingTypes missing, Overrides overrides) {
    this.types = types;
    this.declarations = declarations;
    this.missing = missing;
    this.overrides = overrides;
  }

  /** Null if no known method can be meant. A null argument is a lambda or a method reference. */
  Choice choose(Type site, Name name, List<Value> arguments, MethodSymbol picked, Symbol caller) {
    boolean isOpen = missing.mayHideMethods(site.tsym);
    if (picked != null && !isOpen && !hasLostParameter(picked) && arguments.stream().allMatch(this::isWhollyKnown))
      return new Choice(picked, true, true, true);
    List<MethodSymbol> fitting = new ArrayList<>();
    for (MethodSymbol method : methodsOf(site, name, caller)) {
      Fit fit = fit(site, method, arguments);
      if (fit == Fit.EXACTLY) return new Choice(method, true, true, true);
      if (fit != Fit.NO) fitting.add(method);
    }
    if (fitting.isEmpty()) return picked == null || isOpen ? null : new Choice(picked, false, false, false);
    MethodSymbol best = fitting.contains(picked) ? picked : fitting.get(0);
    boolean isClosed = !isOpen || fit(site, best, arguments) == Fit.WELL;
    Type result = types.erasure(best.getReturnType());
    return new Choice(best, isClosed && fitting.stream().allMatch(each -> each.owner == best.owner),
        isClosed && fitting.stream().allMatch(each -> types.erasure(each.getReturnType()).tsym == result.tsym),
        isClosed && fitting.size() == 1);
  }

  /** For `Cart::total` where the interface that it is to serve is missing, so that any number of arguments may come. */
  Choice chooseByName(Type site, Name name, Symbol caller) {
    List<MethodSymbol> all = methodsOf(site, name, caller);
    if (all.isEmpty()) return null;
    MethodSymbol first = all.get(0);
    return new Choice(first, all.stream().allMatch(each -> each.owner == first.owner), false, false);
  }

  /** The nearest come first, and hide those that they override. */
  List<MethodSymbol> methodsOf(Type site, Name name, Symbol caller) {
    List<MethodSymbol> found = new ArrayList<>();
    for (Symbol type : overrides.lineageOf(site.tsym))
      for (Symbol member : type.members().getSymbolsByName(name)) {
        if (!(member instanceof MethodSymbol method) || (method.flags() & Flags.SYNTHETIC) != 0) continue;
        boolean isHidden = method.isPrivate() && method.outermostClass() != caller.outermostClass();
        if (!isHidden
            && found.stream().noneMatch(each -> each.owner != type && overrides.haveSameParameters(site, each, method)))
          found.add(method);
      }
    return found;
  }

  private static boolean hasLostParameter(MethodSymbol method) {
    for (Type parameter : method.type.getParameterTypes())
      if (parameter.isErroneous()) return true;
    return false;
  }

  boolean isWhollyKnown(Value value) {
    return value == null || value.type() != null && !value.isShaky() && missing.basesOf(value.type().tsym).isEmpty();
  }

  private Fit fit(Type site, MethodSymbol method, List<Value> arguments) {
    List<Type> parameters = types.memberType(site, method).getParameterTypes();
    int count = parameters.size();
    if (method.isVarArgs() ? arguments.size() < count - 1 : arguments.size() != count) return Fit.NO;
    Fit worst = method.isVarArgs() ? Fit.WELL : Fit.EXACTLY;
    for (int at = 0; at < arguments.size(); at++) {
      Value argument = arguments.get(at);
      Type parameter = parameters.get(Math.min(at, count - 1));
      Fit fit = fit(argument, Value.of(parameter, missing.parameterOf(method, at)));
      if (fit == Fit.NO && method.isVarArgs() && at >= count - 1)
        fit = fit(argument, Value.of(types.elemtype(parameter), null));
      if (fit.compareTo(worst) < 0) worst = fit;
    }
    return worst;
  }

  private Fit fit(Value argument, Value parameter) {
    Type wanted = parameter.type() == null ? null : types.erasure(parameter.type());
    if (argument == null)
      return wanted == null || wanted.isInterface() || parameter.type().hasTag(TypeTag.TYPEVAR) ? Fit.WELL : Fit.NO;
    if (argument.isShaky()) return Fit.MAYBE;
    if (argument.type() == null) {
      if (argument.missing() == null) return Fit.MAYBE;
      if (wanted == null)
        return parameter.missing() != null && parameter.missing().name().equals(argument.missing().name()) ? Fit.EXACTLY
                                                                                                           : Fit.MAYBE;
      boolean isOurs = declarations.placeOf(wanted.tsym).isInProject();
      boolean isFinal = wanted.isPrimitive() || wanted.hasTag(TypeTag.ARRAY) || wanted.isFinal();
      return isFinal || isOurs && argument.missing().isForeign() ? Fit.NO : Fit.MAYBE;
    }
    if (argument.type().hasTag(TypeTag.BOT)) return wanted != null && wanted.isPrimitive() ? Fit.NO : Fit.WELL;
    Type given = types.erasure(argument.type());
    boolean hasMissingBase = !missing.basesOf(given.tsym).isEmpty();
    if (wanted == null) {
      // A class from a jar may have bases in one that is missing.
      boolean isClosed = given.isPrimitive() || given.tsym.packge().fullname.toString().startsWith("java.")
          || declarations.placeOf(given.tsym).isInProject();
      return hasMissingBase || !isClosed ? Fit.MAYBE : Fit.NO;
    }
    if (types.isSameType(given, wanted)) return Fit.EXACTLY;
    boolean isOurs = declarations.placeOf(wanted.tsym).isInProject();
    if (types.isAssignable(given, wanted)) return isOurs ? Fit.WELL : Fit.LOOSELY;
    return hasMissingBase && !wanted.isPrimitive() && !wanted.isFinal()
            && !(isOurs && missing.inheritsFromOutside(given.tsym))
        ? Fit.MAYBE
        : Fit.NO;
  }
}
