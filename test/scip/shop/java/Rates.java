package shop;

public class Rates {
  public static int vat() {
    return 19;
  }
}
