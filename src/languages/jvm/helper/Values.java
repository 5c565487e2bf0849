import com.sun.tools.javac.code.Kinds;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Symbol.MethodSymbol;
import com.sun.tools.javac.code.Symbol.VarSymbol;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.code.TypeTag;
import com.sun.tools.javac.code.Types;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCArrayAccess;
import com.sun.tools.javac.tree.JCTree.JCBinary;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.tree.JCTree.JCConditional;
import com.sun.tools.javac.tree.JCTree.JCFieldAccess;
import com.sun.tools.javac.tree.JCTree.JCFunctionalExpression;
import com.sun.tools.javac.tree.JCTree.JCIdent;
import com.sun.tools.javac.tree.JCTree.JCNewClass;
import com.sun.tools.javac.tree.JCTree.JCTypeCast;
import com.sun.tools.javac.tree.TreeInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The types of one file's expressions. Where javac lost one, it is worked out from the declarations. */
final class Values {
  private final JCCompilationUnit file;
  private final Types types;
  private final MissingTypes missing;
  private final Map<JCTree, Value> results = new HashMap<>();
  private final Map<Symbol, Value> locals = new HashMap<>();

  Values(JCCompilationUnit file, Types types, MissingTypes missing) {
    this.file = file;
    this.types = types;
    this.missing = missing;
  }

  static boolean isFound(Symbol symbol) {
    return symbol != null && symbol.kind != Kinds.Kind.ERR && symbol.kind.isValid();
  }

  void setLocal(Symbol local, Value value) {
    locals.put(local, value);
  }

  void setResult(JCTree call, Value value) {
    results.put(call, value);
  }

  Value ofType(JCTree written) {
    return Value.of(written.type, MissingTypes.isLost(written.type) ? missing.written(written, file) : null);
  }

  /** Calls must have been scanned before they are asked about. */
  Value of(JCTree written) {
    JCTree tree = TreeInfo.skipParens(written);
    Value result = results.get(tree);
    if (result != null) return result;
    if (tree instanceof JCTypeCast cast) return ofType(cast.clazz);
    if (tree instanceof JCNewClass made && MissingTypes.isLost(made.type)) return ofType(made.clazz);
    if (tree instanceof JCArrayAccess item) return ofInferred(tree.type).shaky(of(item.indexed).isShaky());
    if (tree instanceof JCConditional choice) {
      Value one = of(choice.truepart);
      Value other = of(choice.falsepart);
      if (one.type() == null || other.type() == null) return Value.LOST;
      return ofInferred(tree.type).shaky(one.isShaky() || other.isShaky());
    }
    if (tree instanceof JCBinary sum && sum.hasTag(JCTree.Tag.PLUS) && MissingTypes.isLost(tree.type))
      return Stream.of(sum.rhs, sum.lhs).map(this::of).filter(Values::isString).findFirst().orElse(Value.LOST);
    Symbol symbol = tree instanceof JCIdent || tree instanceof JCFieldAccess ? TreeInfo.symbol(tree) : null;
    if (locals.containsKey(symbol)) return locals.get(symbol);
    boolean isShaky = tree instanceof JCFieldAccess access && of(access.selected).isShaky();
    if (!MissingTypes.isLost(tree.type)) return Value.of(tree.type, null).shaky(isShaky);
    if (symbol instanceof VarSymbol field && field.owner instanceof ClassSymbol)
      return ofMember(field, field.type, field.type).shaky(isShaky);
    if (symbol instanceof ClassSymbol && isFound(symbol)) return Value.of(symbol.type, null);
    // `Missing`, `Missing.Inner` or `org.library.Missing`.
    return isPath(tree) && MissingTypes.isCapitalised(TreeInfo.name(tree)) ? ofType(tree) : Value.LOST;
  }

  /** Where no type can stand, `Headers.ACCEPT` is a constant, and nothing is known of its type. */
  Value ofOperand(JCTree written) {
    Value value = of(written);
    return value.type() == null && isPath(TreeInfo.skipParens(written)) ? Value.LOST : value;
  }

  private static boolean isPath(JCTree tree) {
    return !(TreeInfo.symbol(tree) instanceof VarSymbol)
        && (tree instanceof JCIdent || tree instanceof JCFieldAccess access && isPath(access.selected));
  }

  private static boolean isString(Value value) {
    return value.type() != null && value.type().tsym.getQualifiedName().contentEquals("java.lang.String");
  }

  /** A missing type keeps its name when it passes through a type variable, as in `List<Missing>`. */
  Value ofInferred(Type type) {
    boolean isNamed = type instanceof Type.ErrorType && MissingTypes.isCapitalised(type.tsym.name);
    return Value.of(type, isNamed ? missing.named(type.tsym.name.toString(), file) : null);
  }

  private Value ofMember(Symbol member, Type declared, Type asMember) {
    if (declared instanceof Type.ErrorType) return Value.of(null, missing.declaredFor(member));
    return asMember.hasTag(TypeTag.TYPEVAR) ? Value.LOST : ofInferred(asMember);
  }

  /** What a call of a method gives. `found` is the type that javac has for it, if javac took the same method. */
  Value resultOf(MethodSymbol method, Type site, Type found, List<Value> arguments) {
    Type declared = method.getReturnType();
    boolean isGeneric = declared.containsAny(method.type.getTypeArguments());
    if (!MissingTypes.isLost(found)) {
      boolean restsOnGuess =
          arguments.stream().anyMatch(each -> each != null && (each.isShaky() || each.type() == null));
      return Value.of(found, null).shaky(isGeneric && restsOnGuess);
    }
    if (isGeneric)
      return declared.hasTag(TypeTag.CLASS) ? Value.of(types.erasure(declared), null).shaky(true) : Value.LOST;
    return ofMember(method, declared, types.memberType(site, method).getReturnType());
  }

  /** A lambda or a method reference has no type of its own, and is given as null. */
  List<Value> ofArguments(List<? extends JCTree> arguments) {
    List<Value> values = new ArrayList<>();
    for (JCTree each : arguments)
      values.add(TreeInfo.skipParens(each) instanceof JCFunctionalExpression ? null : ofOperand(each));
    return values;
  }

  /** The class whose members a value has, or null. */
  Type classOf(Value value) {
    Type type = value.type();
    while (type != null && type.hasTag(TypeTag.TYPEVAR)) type = type.getUpperBound();
    return type != null && type.hasTag(TypeTag.CLASS) && !MissingTypes.isLost(type) ? type : null;
  }
}
