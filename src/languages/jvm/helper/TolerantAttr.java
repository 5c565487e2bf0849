import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Symbol.MethodSymbol;
import com.sun.tools.javac.code.Symbol.PackageSymbol;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.code.TypeTag;
import com.sun.tools.javac.code.Types;
import com.sun.tools.javac.comp.Attr;
import com.sun.tools.javac.comp.AttrContext;
import com.sun.tools.javac.comp.Env;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCFieldAccess;
import com.sun.tools.javac.tree.JCTree.JCIdent;
import com.sun.tools.javac.tree.JCTree.JCMethodInvocation;
import com.sun.tools.javac.tree.TreeInfo;
import com.sun.tools.javac.util.Context;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Corrects how javac goes on after a missing type. */
final class TolerantAttr extends Attr {
  private static final VarHandle RESULT = field("result", Type.class);
  private static final VarHandle ENVIRONMENT = field("env", Env.class);

  private final Types knownTypes;

  private TolerantAttr(Context context) {
    super(context);
    knownTypes = Types.instance(context);
  }

  static void register(Context context) {
    context.put(attrKey, (Context.Factory<Attr>) TolerantAttr::new);
  }

  private static VarHandle field(String name, Class<?> type) {
    try {
      return MethodHandles.privateLookupIn(Attr.class, MethodHandles.lookup()).findVarHandle(Attr.class, name, type);
    } catch (ReflectiveOperationException error) {
      throw new IllegalStateException(error);
    }
  }

  @SuppressWarnings("unchecked")
  private Env<AttrContext> environment() {
    return (Env<AttrContext>) ENVIRONMENT.get((Attr) this);
  }

  private void settle(JCTree tree, Type type) {
    tree.type = type;
    RESULT.set((Attr) this, type);
  }

  /** javac passes over `import org.absent.Order`, and takes the `Order` of the file's package or of a wildcard. */
  @Override
  public void visitIdent(JCIdent tree) {
    super.visitIdent(tree);
    if (!(tree.sym instanceof ClassSymbol type && type.owner instanceof PackageSymbol && Values.isFound(type))) return;
    for (JCFieldAccess path : MissingTypes.importsOf(tree.name, environment().toplevel, false))
      if (TreeInfo.fullName(path) != type.fullname) {
        settle(tree, knownTypes.createErrorType(tree.name, type.packge(), Type.noType));
        tree.sym = tree.type.tsym;
      }
  }

  @Override
  public void visitApply(JCMethodInvocation call) {
    super.visitApply(call);
    if (call.meth instanceof JCIdent callee && callee.sym == null) checkArguments(call);
    if (call.type instanceof Type.ErrorType && TreeInfo.symbol(call.meth) instanceof MethodSymbol method)
      keepResult(call, method);
  }

  /** javac leaves the arguments of `super(Codes.text())` unchecked if the base is missing. */
  private void checkArguments(JCMethodInvocation call) {
    for (JCTree each : call.args)
      if (each.type == null || each.type.hasTag(TypeTag.DEFERRED)) attribExpr(each, environment());
    settle(call, call.type);
  }

  /**
   * javac gives up the type of a call that has an argument of a missing type, and with it all that follows, as in
   * `pets.named(request.text()).forEach(pet -> …)`. This keeps what the method is declared to return.
   */
  private void keepResult(JCMethodInvocation call, MethodSymbol method) {
    Type site = call.meth instanceof JCFieldAccess access ? access.selected.type : null;
    if (method.isConstructor() || method.getReturnType().containsAny(method.type.getTypeArguments())) return;
    if (site == null && method.getReturnType().containsAny(method.owner.type.allparams())) return;
    Type signature = site == null ? method.type : knownTypes.memberType(site, method);
    if (MissingTypes.isLost(signature) || MissingTypes.isLost(signature.getReturnType())) return;
    settle(call, knownTypes.capture(signature.getReturnType()));
  }
}
