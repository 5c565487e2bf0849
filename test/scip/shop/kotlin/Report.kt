package shop

fun report(): Int {
    return latest().total() + latest().print().length
}
