import com.sun.tools.javac.code.Type;

/**
 * What is known of an expression: its type, or else the missing type that was written for it, or nothing. It is shaky
 * if its type rests on a guess, such as the choice of an overload for an argument whose type was lost.
 */
record Value(Type type, MissingTypes.Missing missing, boolean isShaky) {
  static final Value LOST = new Value(null, null, false);

  static Value of(Type type, MissingTypes.Missing missing) {
    return MissingTypes.isLost(type) ? new Value(null, missing, false) : new Value(type, null, false);
  }

  Value shaky(boolean isNowShaky) {
    return isNowShaky && !isShaky ? new Value(type, missing, true) : this;
  }
}
