import static java.util.stream.Collectors.joining;

import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCMethodDecl;
import com.sun.tools.javac.tree.JCTree.JCTypeApply;
import com.sun.tools.javac.tree.JCTree.JCTypeParameter;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import com.sun.tools.javac.tree.TreeInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What Lombok's annotations add to one class. Methods are `native`, so that they need no body. */
final class LombokClass {
  private static final Map<String, String> LOGGERS = Map.of("Slf4j", "org.slf4j.Logger", "XSlf4j",
      "org.slf4j.ext.XLogger", "Log", "java.util.logging.Logger", "Log4j", "org.apache.log4j.Logger", "Log4j2",
      "org.apache.logging.log4j.Logger", "CommonsLog", "org.apache.commons.logging.Log", "JBossLog",
      "org.jboss.logging.Logger", "Flogger", "com.google.common.flogger.FluentLogger");

  private final Lombok lombok;
  private final JCClassDecl type;
  private final String self;
  private final List<JCVariableDecl> fields = new ArrayList<>();

  LombokClass(Lombok lombok, JCClassDecl type) {
    this.lombok = lombok;
    this.type = type;
    self = type.name + angled(namesOf(type.typarams));
  }

  void addMembers() {
    if (type.name.length() == 0) return;
    List<JCTree> written = List.copyOf(type.defs);
    for (JCTree member : written) {
      if (has("UtilityClass") && TreeInfo.getModifiers(member) != null)
        TreeInfo.getModifiers(member).flags |= Flags.STATIC;
      if (!(member instanceof JCVariableDecl field) || field.vartype == null || (field.mods.flags & Flags.ENUM) != 0)
        continue;
      if (!Lombok.isStatic(field.mods)) fields.add(field);
      addAccessors(field);
    }
    LOGGERS.forEach((name, logger) -> {
      if (has(name)) lombok.add(type, null, "private static " + logger + " log;");
    });
    if (has("Data") || has("Value") || has("ToString")) lombok.add(type, null, "public native String toString();");
    if (has("Data") || has("Value") || has("EqualsAndHashCode")) {
      lombok.add(type, null, "public native boolean equals(Object other);");
      lombok.add(type, null, "public native int hashCode();");
    }
    if (has("FieldNameConstants")
        && lombok.add(type, type, "public static class Fields {}") instanceof JCClassDecl names)
      for (JCVariableDecl field : fields)
        lombok.add(names, field, "public static final String " + field.name + " = \"\";");
    addConstructors(written.stream().anyMatch(TreeInfo::isConstructor));
    addBuilder(lombok.find(type.mods, "Builder"), self, type.typarams, fields, type);
    addSuperBuilder(lombok.find(type.mods, "SuperBuilder"));
    for (JCTree member : written)
      if (member instanceof JCMethodDecl maker) {
        boolean isConstructor = maker.restype == null;
        var variables = Lombok.isStatic(maker.mods) ? maker.typarams : type.typarams;
        addBuilder(lombok.find(maker.mods, "Builder"), isConstructor ? self : maker.restype.toString(), variables,
            maker.params, isConstructor ? type : maker);
      }
  }

  private boolean has(String annotation) {
    return lombok.find(type.mods, annotation) != null;
  }

  /** A field's own annotation goes before that of its class. */
  private boolean wants(JCVariableDecl field, String annotation, boolean isImplied) {
    var own = lombok.find(field.mods, annotation);
    if (own == null && Lombok.isStatic(field.mods)) return false;
    var nearest = own == null ? lombok.find(type.mods, annotation) : own;
    return nearest == null ? isImplied : !nearest.getOrDefault("value", "").endsWith("NONE");
  }

  private void addAccessors(JCVariableDecl field) {
    Map<String, String> style = new HashMap<>();
    for (var modifiers : List.of(type.mods, field.mods))
      if (lombok.find(modifiers, "Accessors") != null) style.putAll(lombok.find(modifiers, "Accessors"));
    String name = withoutPrefix(field.name.toString(), style.getOrDefault("prefix", ""));
    boolean isFluent = "true".equals(style.get("fluent"));
    boolean isFlag = field.vartype.toString().equals("boolean");
    String stem = isFlag && name.matches("is\\p{Lu}.*") ? name.substring(2) : capitalised(name);
    boolean isStatic = Lombok.isStatic(field.mods);
    String start = isStatic ? "public static native " : "public native ";
    String parameter = "(" + field.vartype + " value);";
    if (wants(field, "Getter", has("Data") || has("Value")))
      lombok.add(type, field, start + field.vartype + " " + (isFluent ? name : (isFlag ? "is" : "get") + stem) + "();");
    // Any setter may be chained, since a `lombok.config` can say so.
    if (wants(field, "Setter", has("Data")) && !isFinal(field))
      lombok.add(type, field, start + (isStatic ? "void" : self) + " " + (isFluent ? name : "set" + stem) + parameter);
    if (wants(field, "With", false) || wants(field, "Wither", false))
      lombok.add(type, field, start + self + " with" + stem + parameter);
  }

  /** With the prefix `m`, the field `mSize` has the accessors of `size`. */
  private static String withoutPrefix(String name, String prefixes) {
    for (String prefix : prefixes.split("[{}, ]+")) {
      if (prefix.isEmpty() || !name.startsWith(prefix) || name.equals(prefix)) continue;
      char first = name.charAt(prefix.length());
      if (!Character.isLowerCase(first) || !Character.isLetter(prefix.charAt(prefix.length() - 1)))
        return Character.toLowerCase(first) + name.substring(prefix.length() + 1);
    }
    return name;
  }

  private boolean isFinal(JCVariableDecl field) {
    var defaults = lombok.find(type.mods, "FieldDefaults");
    boolean areAllFinal = has("Value") || defaults != null && "true".equals(defaults.get("makeFinal"));
    return (field.mods.flags & Flags.FINAL) != 0 || areAllFinal && lombok.find(field.mods, "NonFinal") == null;
  }

  private void addConstructors(boolean hasOwn) {
    if ((type.mods.flags & Flags.RECORD) != 0) return;
    var all = fields.stream()
                  .filter(each -> each.init == null || !isFinal(each) || lombok.find(each.mods, "Default") != null)
                  .toList();
    var required =
        fields.stream()
            .filter(each -> each.init == null && (isFinal(each) || lombok.find(each.mods, "NonNull") != null))
            .toList();
    addConstructor("NoArgsConstructor", List.of());
    addConstructor("RequiredArgsConstructor", required);
    addConstructor("AllArgsConstructor", all);
    if (hasOwn) return;
    addConstructor("Value", all);
    addConstructor("Builder", all);
    addConstructor("Data", required);
  }

  private void addConstructor(String annotation, List<JCVariableDecl> taken) {
    var options = lombok.find(type.mods, annotation);
    if (options == null) return;
    String parameters = taken.stream().map(each -> each.vartype + " " + each.name).collect(joining(", ", "(", ")"));
    lombok.add(type, type, ((type.mods.flags & Flags.ENUM) == 0 ? "public " : "") + type.name + parameters + "{}");
    String factory = options.getOrDefault("staticName", options.get("staticConstructor"));
    if (factory != null)
      lombok.add(type, type, "public static native " + angled(type.typarams) + self + " " + factory + parameters + ";");
  }

  private void addBuilder(Map<String, String> options, String built, List<JCTypeParameter> variables,
      List<JCVariableDecl> parts, JCTree maker) {
    if (options == null) return;
    String name = options.getOrDefault("builderClassName", built.replaceAll("<.*|.*\\.", "") + "Builder");
    String builder = name + angled(namesOf(variables));
    JCTree holder = lombok.add(type, type, "public static class " + name + angled(variables) + "{}");
    fillBuilder(holder, options, builder, built, parts, maker);
    addStarters(options, angled(variables), builder);
  }

  private void addSuperBuilder(Map<String, String> options) {
    if (options == null) return;
    String name = type.name + "Builder";
    String own = name + angled(namesOf(type.typarams), "C$", "B$");
    String base = "";
    if (type.extending != null) {
      JCTree parent = type.extending instanceof JCTypeApply generic ? generic.clazz : type.extending;
      List<?> arguments = type.extending instanceof JCTypeApply generic ? generic.arguments : List.of();
      base = " extends " + parent + "." + TreeInfo.name(parent) + "Builder" + angled(arguments, "C$", "B$");
    }
    String variables = angled(type.typarams, "C$ extends " + self, "B$ extends " + own);
    fillBuilder(lombok.add(type, type, "public abstract static class " + name + variables + base + "{}"), options, "B$",
        "C$", fields, type);
    addStarters(options, angled(type.typarams), name + angled(namesOf(type.typarams), "?", "?"));
  }

  private void addStarters(Map<String, String> options, String variables, String builder) {
    String name = options.getOrDefault("builderMethodName", "builder");
    List<String> starters = new ArrayList<>();
    if (!name.isEmpty()) starters.add("public static native " + variables + builder + " " + name + "();");
    if ("true".equals(options.get("toBuilder"))) starters.add("public native " + builder + " toBuilder();");
    for (String code : starters) lombok.markAsReferring(lombok.add(type, type, code));
  }

  private void fillBuilder(JCTree holder, Map<String, String> options, String builder, String built,
      List<JCVariableDecl> parts, JCTree maker) {
    if (!(holder instanceof JCClassDecl target)) return;
    String prefix = options.getOrDefault("setterPrefix", "");
    for (JCVariableDecl part : parts) {
      String name = part.name.toString();
      JCTree origin =
          fields.stream().filter(each -> each.name == part.name).<JCTree>map(each -> each).findFirst().orElse(null);
      String start = "public native " + builder + " ";
      lombok.add(target, null, "private " + part.vartype + " " + name + ";");
      lombok.add(target, origin, start + prefixed(prefix, name) + "(" + part.vartype + " value);");
      var singular = lombok.find(part.mods, "Singular");
      if (singular == null) continue;
      String one =
          singular.getOrDefault("value", name.replaceAll("ies$", "ys").replaceAll("(?<=ss|x|ch|sh|us)es$|s$", ""));
      lombok.add(target, origin, start + prefixed(prefix, one) + "(Object... value);");
      lombok.add(target, origin, start + prefixed("clear", name) + "();");
    }
    lombok.add(
        target, maker, "public native " + built + " " + options.getOrDefault("buildMethodName", "build") + "();");
  }

  private static String prefixed(String prefix, String name) {
    return prefix.isEmpty() ? name : prefix + capitalised(name);
  }

  private static String capitalised(String name) {
    return name.isEmpty() ? name : Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }

  private static List<?> namesOf(List<JCTypeParameter> variables) {
    return variables.stream().map(each -> each.name).toList();
  }

  private static String angled(List<?> items, String... more) {
    List<Object> all = new ArrayList<>(items);
    all.addAll(List.of(more));
    return all.isEmpty() ? "" : all.stream().map(Object::toString).collect(joining(", ", "<", ">"));
  }
}
