package depot

import depot.Stock.{double => twice}

object Audit {
  def run(shelves: List[Shelf]): Int = {
    val label = "é😀"; val spare = new Pallet(3).count
    // A count is taken once.
    shelves.map(_.add(1).count).map(Stock.double).sum + twice(spare) + label.length
  }

  def taxed: Int = shop.Rates.vat()
}
