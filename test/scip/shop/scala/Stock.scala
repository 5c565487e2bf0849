package depot

trait Counted {
  def count: Int
}

/** The goods on one shelf. */
case class Shelf(name: String, boxes: List[Int]) extends Counted {
  def count: Int = boxes.sum

  def add(box: Int): Shelf =
    Shelf(name, box :: boxes)
}

class Pallet(size: Int) extends Counted {
  def count: Int = size
}

object Stock {
  def double(amount: Int): Int = amount * 2
}
