import com.sun.tools.javac.code.Symbol.MethodSymbol;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.code.Types;
import com.sun.tools.javac.comp.Attr;
import com.sun.tools.javac.tree.JCTree.JCFieldAccess;
import com.sun.tools.javac.tree.JCTree.JCMethodInvocation;
import com.sun.tools.javac.tree.TreeInfo;
import com.sun.tools.javac.util.Context;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * javac gives up the type of a call that has an argument of a missing type, and with it all that follows, as in
 * `pets.named(request.text()).forEach(pet -> …)`. This keeps what the method is declared to return.
 */
final class TolerantAttr extends Attr {
  private static final VarHandle RESULT = resultField();

  private final Types knownTypes;

  private TolerantAttr(Context context) {
    super(context);
    knownTypes = Types.instance(context);
  }

  static void register(Context context) {
    context.put(attrKey, (Context.Factory<Attr>) TolerantAttr::new);
  }

  private static VarHandle resultField() {
    try {
      return MethodHandles.privateLookupIn(Attr.class, MethodHandles.lookup())
          .findVarHandle(Attr.class, "result", Type.class);
    } catch (ReflectiveOperationException error) {
      throw new IllegalStateException(error);
    }
  }

  @Override
  public void visitApply(JCMethodInvocation call) {
    super.visitApply(call);
    if (!(call.type instanceof Type.ErrorType && TreeInfo.symbol(call.meth) instanceof MethodSymbol method)) return;
    Type site = call.meth instanceof JCFieldAccess access ? access.selected.type : null;
    if (method.isConstructor() || method.getReturnType().containsAny(method.type.getTypeArguments())) return;
    if (site == null && method.getReturnType().containsAny(method.owner.type.allparams())) return;
    Type signature = site == null ? method.type : knownTypes.memberType(site, method);
    if (MissingTypes.isLost(signature) || MissingTypes.isLost(signature.getReturnType())) return;
    call.type = knownTypes.capture(signature.getReturnType());
    RESULT.set((Attr) this, call.type);
  }
}
