package shop

import shop.Invoice as Bill

fun latest() = listOf(Bill(1)).first()

fun checkout(carts: List<Cart>): Int {
    val label = "é😀"; val due = withTax(latest().total())
    return carts.map { it.total() }.map(::rounded).sum() + due + label.length
}

fun grown(cart: Cart) = cart + Rates.vat()
