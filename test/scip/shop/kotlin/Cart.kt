package shop

interface Priced {
    fun total(): Int
}

/** What a customer is about to buy. */
class Cart(val items: List<Int>) : Priced {
    override fun total(): Int = items.sum()

    operator fun plus(item: Int): Cart = Cart(items + item)

    override fun toString(): String = "cart"
}

class Invoice(private val amount: Int) {
    fun total(): Int = amount

    fun print(): String = "due"
}

fun withTax(amount: Int): Int = amount * 2

fun rounded(amount: Int): Int = amount
