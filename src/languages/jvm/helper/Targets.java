import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Symbol.MethodSymbol;
import com.sun.tools.javac.code.Symbol.PackageSymbol;
import com.sun.tools.javac.code.Symbol.VarSymbol;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCAnnotation;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.tree.JCTree.JCFieldAccess;
import com.sun.tools.javac.tree.JCTree.JCIdent;
import com.sun.tools.javac.tree.JCTree.JCMemberReference;
import com.sun.tools.javac.tree.JCTree.JCMethodInvocation;
import com.sun.tools.javac.tree.TreeInfo;
import com.sun.tools.javac.util.Name;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Decides where a name leads, and how far javac's answer can be trusted when types are missing. */
final class Targets {
  record Target(Reading.Place place, boolean isSure) {
    static final Target OUTSIDE = new Target(Reading.Place.OUTSIDE, true);
    static final Target MISSING = new Target(Reading.Place.MISSING, true);
    static final Target LOCAL = new Target(Reading.Place.LOCAL, true);
    static final Target UNKNOWN = new Target(Reading.Place.UNKNOWN, false);

    /** A member of the JDK stays one, even if the type of its receiver is only likely. */
    Target sureIf(boolean condition) {
      return condition || !place.isInProject() ? this : new Target(place, false);
    }
  }

  record Call(Target target, Value result, boolean isCall, boolean areParametersSure) {}

  /** The classes around the present place, the innermost first. */
  final Deque<ClassSymbol> around = new ArrayDeque<>();

  private final JCCompilationUnit file;
  private final Declarations declarations;
  private final MissingTypes missing;
  private final Overrides overrides;
  private final Values values;
  private final Overloads overloads;

  Targets(JCCompilationUnit file, Declarations declarations, MissingTypes missing, Overrides overrides, Values values,
      Overloads overloads) {
    this.file = file;
    this.declarations = declarations;
    this.missing = missing;
    this.overrides = overrides;
    this.values = values;
    this.overloads = overloads;
  }

  Target of(Symbol symbol) {
    boolean isDeclared = symbol instanceof ClassSymbol || symbol instanceof MethodSymbol
        || symbol instanceof VarSymbol && symbol.owner instanceof ClassSymbol;
    return isDeclared ? new Target(declarations.placeOf(symbol), true) : Target.LOCAL;
  }

  /** Null unless the project writes one out. */
  Target ofConstructor(Symbol type) {
    if (!Values.isFound(type) || declarations.of(type) == null) return null;
    for (Symbol each : type.members().getSymbolsByName(type.name.table.names.init))
      if (isWritten(each)) return of(each);
    return null;
  }

  boolean isWritten(Symbol constructor) {
    Reading.Place place = declarations.placeOf(constructor);
    return place.isInProject() && !place.equals(declarations.placeOf(constructor.owner));
  }

  /** javac takes a name that it cannot find before a dot for a package. */
  private static boolean isKnown(Symbol symbol) {
    return Values.isFound(symbol) && !(symbol instanceof PackageSymbol && MissingTypes.isCapitalised(symbol.name));
  }

  Target ofName(JCIdent tree) {
    Symbol symbol = tree.sym;
    if (isKnown(symbol)) {
      boolean mayBeHidden = symbol instanceof VarSymbol && symbol.owner instanceof ClassSymbol && !symbol.isPrivate();
      return of(symbol).sureIf(!mayBeHidden || !mayBeHidden(symbol));
    }
    return missing.isImportedByName(tree.name, file) ? Target.OUTSIDE : Target.UNKNOWN;
  }

  /** Whether a class between here and the member's own has a missing base, whose namesake would come first. */
  private boolean mayBeHidden(Symbol member) {
    boolean isPassed = false;
    for (ClassSymbol type : around) {
      if (overrides.lineageOf(type).contains(member.owner)) return isPassed;
      isPassed |= missing.mayHideMethods(type);
    }
    return false;
  }

  Target ofMember(JCFieldAccess tree) {
    Value receiver = values.of(tree.selected);
    if (isKnown(tree.sym)) return of(tree.sym).sureIf(!receiver.isShaky());
    Type site = values.classOf(receiver);
    if (site != null)
      for (Symbol type : overrides.lineageOf(site.tsym))
        for (Symbol each : type.members().getSymbolsByName(tree.name))
          if (each instanceof VarSymbol || each instanceof ClassSymbol && Values.isFound(each))
            return of(each).sureIf(!receiver.isShaky());
    Value whole = values.of(tree);
    return site == null && whole.missing() != null && whole.missing().isForeign() ? Target.OUTSIDE : ofAbsent(receiver);
  }

  /** For a member that the receiver is not known to have. */
  private Target ofAbsent(Value receiver) {
    if (receiver.isShaky()) return Target.UNKNOWN;
    Type site = values.classOf(receiver);
    if (site == null)
      return receiver.missing() != null && receiver.missing().isForeign() ? Target.OUTSIDE : Target.UNKNOWN;
    boolean isForeign = missing.inheritsFromOutside(site.tsym)
        || missing.basesOf(site.tsym).isEmpty()
            && overrides.lineageOf(site.tsym).stream().anyMatch(declarations::isStandIn);
    return isForeign ? Target.MISSING : Target.UNKNOWN;
  }

  Call ofCall(JCMethodInvocation tree, JCTree qualifier, Name name) {
    MethodSymbol picked =
        TreeInfo.symbol(tree.meth) instanceof MethodSymbol method ? (MethodSymbol) method.baseSymbol() : null;
    List<Value> arguments = values.ofArguments(tree.args);
    Value receiver = qualifier == null ? implicitReceiver(name, picked, arguments) : values.of(qualifier);
    Type site = values.classOf(receiver);
    Overloads.Choice choice = site == null ? null : overloads.choose(site, name, arguments, picked, around.peek());
    if (choice == null) {
      // An array has the methods of Object.
      if (site == null && picked != null && receiver.type() != null)
        return new Call(of(picked), values.ofInferred(tree.type), true, true);
      return new Call(qualifier == null ? ofAbsentFunction(name) : ofAbsent(receiver), Value.LOST, true, false);
    }
    MethodSymbol method = choice.method();
    boolean isReached = !receiver.isShaky() && (qualifier != null || !mayBeHidden(method));
    Value result = values.resultOf(method, site, method == picked ? tree.type : null, arguments);
    // An overload outside the project may stand beside one inside.
    boolean mayBeOurs = !choice.isSure() && declarations.placeOf(site.tsym).isInProject();
    Target target = mayBeOurs && !of(method).place.isInProject() ? Target.UNKNOWN : of(method);
    return new Call(target.sureIf(isReached && choice.isSure()), result.shaky(!isReached || !choice.isResultSure()),
        !declarations.lombok.onlyRefers(declarations.of(method)),
        isReached && method == picked && choice.areParametersSure());
  }

  /** The innermost class that has a method of this name, or else the one from which it is imported. */
  private Value implicitReceiver(Name name, MethodSymbol picked, List<Value> arguments) {
    for (ClassSymbol type : around)
      if (!overloads.methodsOf(type.type, name, type).isEmpty()) return Value.of(type.type, null);
    Set<Symbol> lenders = new LinkedHashSet<>();
    if (picked != null) lenders.add(picked.owner);
    for (var scope : List.of(file.namedImportScope, file.starImportScope))
      for (Symbol each : scope.getSymbolsByName(name))
        if (each instanceof MethodSymbol) lenders.add(each.owner);
    if (lenders.isEmpty()) return Value.LOST;
    // With the project's `assertThat` beside a library's, only the arguments tell which is meant.
    boolean hasRival = lenders.size() > 1
        || MissingTypes.importsOf(name, file, true).stream().anyMatch(path -> MissingTypes.isLost(path.selected.type));
    boolean isTold = picked != null && arguments.stream().allMatch(overloads::isWhollyKnown);
    return Value.of(lenders.iterator().next().type, null).shaky(hasRival && !isTold);
  }

  private Target ofAbsentFunction(Name name) {
    for (ClassSymbol type : around)
      if (!missing.basesOf(type).isEmpty()) return ofAbsent(Value.of(type.type, null));
    return missing.isImportedFromOutside(name.toString(), file, true) ? Target.OUTSIDE : Target.UNKNOWN;
  }

  Target ofReference(JCMemberReference tree, boolean isInGuess) {
    Value receiver = values.of(tree.expr);
    Type site = values.classOf(receiver);
    boolean isTyped = !isInGuess && !MissingTypes.isLost(tree.type) && !tree.type.isErroneous();
    if (isTyped && tree.sym instanceof MethodSymbol method) return of(method).sureIf(!receiver.isShaky());
    Overloads.Choice choice = site == null ? null : overloads.chooseByName(site, tree.name, around.peek());
    return choice == null ? ofAbsent(receiver) : of(choice.method()).sureIf(choice.isSure() && !receiver.isShaky());
  }

  Target ofElement(JCAnnotation annotation, JCIdent key) {
    if (key.sym instanceof MethodSymbol) return of(key.sym);
    return ofAbsent(values.ofType(annotation.annotationType));
  }
}
