package shop;

public class Till {
  int close(Invoice invoice) {
    return invoice.total();
  }
}
